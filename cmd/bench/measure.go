package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"strings"
	"time"
)

// Usage is what one process took.
type Usage struct {
	Seconds float64 // Wall time, from start to exit.
	CPU     float64 // User and system seconds.
	PeakMB  float64 // Resident, in 10^6 bytes. Zero where the system doesn't tell.
}

// Best runs a command n times and returns the usage of the fastest run, with
// the highest peak memory of any. Standard output is discarded. To set
// variables or redirect, run "env" or "sh -c".
func (b *Bench) Best(n int, command ...string) Usage {
	self, err := os.Executable()
	b.Check(err)
	best, peak := Usage{Seconds: math.Inf(1)}, 0.0
	for range n {
		var u Usage
		b.Check(json.Unmarshal(b.Output(append([]string{self, launchArg}, command...)...), &u))
		if peak = max(peak, u.PeakMB); u.Seconds < best.Seconds {
			best = u
		}
	}
	best.PeakMB = peak
	return best
}

// BestCall returns the seconds that the fastest of n calls of f took.
func (b *Bench) BestCall(n int, f func()) float64 {
	best := math.Inf(1)
	for range n {
		start := time.Now()
		f()
		best = min(best, time.Since(start).Seconds())
	}
	return best
}

// Output runs a command and returns its standard output. Its messages are shown
// only if it fails.
func (b *Bench) Output(command ...string) []byte {
	var messages bytes.Buffer
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stderr = &messages
	out, err := cmd.Output()
	if err != nil {
		b.Check(fmt.Errorf("%.300s: %w\n%s", strings.Join(command, " "), err, &messages))
	}
	return out
}

// launchArg makes this program a launcher. A child's peak memory starts from
// that of the process that forked it, and a suite may hold gigabytes, so each
// measured command is forked from a new process of a few megabytes.
const launchArg = "-launch"

// launch runs the command in its arguments and prints the Usage as JSON.
func launch() error {
	cmd := exec.Command(os.Args[2], os.Args[3:]...)
	cmd.Stderr = os.Stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(usageOf(cmd, start))
}

// usageOf describes a command that has just ended. Its memory is right only in
// the launcher.
func usageOf(cmd *exec.Cmd, start time.Time) Usage {
	state := cmd.ProcessState
	return Usage{
		Seconds: time.Since(start).Seconds(),
		CPU:     (state.UserTime() + state.SystemTime()).Seconds(),
		PeakMB:  peakBytes(state) / 1e6,
	}
}

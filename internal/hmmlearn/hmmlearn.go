// Package hmmlearn runs the Python library of that name, which tests and
// benchmarks hold package hmmcore against.
package hmmlearn

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"

	"github.com/cistron-hmm/cistron/hmmcore"
)

//go:embed peer.py
var script string

// A Task is an algorithm to run.
type Task string

// The tasks.
const (
	Viterbi   Task = "viterbi"
	Forward   Task = "forward"
	Posterior Task = "posterior"
	BaumWelch Task = "baum-welch"
)

// A Request is some work on a model of order 0 with up to 256 symbols.
type Request struct {
	Model       *hmmcore.Model
	Sequences   [][]hmmcore.Symbol `json:"-"`
	Tasks       []Task
	Iterations  int
	Pseudocount float64
	Repeats     int // Each task is timed by its fastest run.
}

// A Reply has the results of the tasks that were asked for, over all sequences.
type Reply struct {
	PathLogProb, LogProb float64
	Posterior            [][]float64
	Fit                  hmmcore.Parameters

	ViterbiSeconds, ForwardSeconds, BaumWelchSeconds float64
}

// Run answers the requests with the given Python, on one core.
func Run(python string, requests ...Request) (replies []Reply, err error) {
	type packed struct {
		Request
		Symbols []byte
		Lengths []int
	}
	all := make([]packed, len(requests))
	for i, r := range requests {
		all[i].Request = r
		for _, seq := range r.Sequences {
			all[i].Lengths = append(all[i].Lengths, len(seq))
			for _, symbol := range seq {
				all[i].Symbols = append(all[i].Symbols, byte(symbol))
			}
		}
	}
	input, err := json.Marshal(all)
	if err != nil {
		return nil, err
	}
	var messages bytes.Buffer
	// -P keeps a folder named hmmlearn, such as this one, from being imported.
	cmd := exec.Command(python, "-P", "-c", script)
	cmd.Stdin, cmd.Stderr, cmd.Env = bytes.NewReader(input), &messages, append(os.Environ(), "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1")
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("hmmlearn (set CISTRON_PYTHON to a Python that has it): %w\n%s", err, &messages)
	}
	err = json.Unmarshal(output, &replies)
	return replies, err
}

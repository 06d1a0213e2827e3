//go:build unix

package main

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/cistron-hmm/cistron/internal/testenv"
)

// annotateIn returns a run of annotate with two files as outputs, in a new folder.
func annotateIn(t *testing.T, args ...string) (*exec.Cmd, *bytes.Buffer) {
	cmd := exec.Command("cistron", append([]string{"annotate", "--proteins", "p.faa", "--nucleotides", "n.fna.gz"}, args...)...)
	var messages bytes.Buffer
	cmd.Dir, cmd.Stderr = t.TempDir(), &messages
	return cmd, &messages
}

func wantNothingLeft(t *testing.T, cmd *exec.Cmd, messages *bytes.Buffer) {
	t.Helper()
	if left, err := os.ReadDir(cmd.Dir); err != nil || len(left) > 0 || messages.Len() > 0 {
		t.Errorf("left the files %v and the messages %q; %v", left, messages, err)
	}
}

func TestSignalLeavesNothing(t *testing.T) {
	for _, stop := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		t.Run(stop.String(), func(t *testing.T) {
			t.Parallel()
			cmd, messages := annotateIn(t, "-o", "g.gff3", "-")
			input, err := cmd.StdinPipe()
			if err != nil || cmd.Start() != nil {
				t.Fatal("cannot start cistron", err)
			}
			// More than a pipe holds, so by now the outputs are open. The input stays open too.
			if _, err := io.WriteString(input, ">c\n"+strings.Repeat("ACGT", 1<<19)); err != nil {
				t.Fatal(err)
			}
			_ = cmd.Process.Signal(stop)
			_ = cmd.Wait()
			if status, _ := cmd.ProcessState.Sys().(syscall.WaitStatus); status.Signal() != stop {
				t.Errorf("ended with %v", cmd.ProcessState)
			}
			wantNothingLeft(t, cmd, messages)
		})
	}
}

func TestClosedPipeEndsQuietly(t *testing.T) {
	cmd, messages := annotateIn(t, filepath.Join(testenv.Root(t), "testdata", "genome.fna.gz"))
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	r.Close()
	cmd.Stdout = w
	if _ = cmd.Run(); cmd.ProcessState.ExitCode() != exitClosedPipe {
		t.Errorf("ended with %v", cmd.ProcessState)
	}
	wantNothingLeft(t, cmd, messages)
}

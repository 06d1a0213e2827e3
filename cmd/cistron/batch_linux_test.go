package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/cistron-hmm/cistron/internal/testenv"
)

// linkGenomes moves to a new folder whose subfolder "in" has n genomes.
func linkGenomes(t *testing.T, n int) {
	contig := filepath.Join(testenv.Root(t), "testdata/contig.gbk.gz")
	t.Chdir(t.TempDir())
	if err := os.Mkdir("in", 0o777); err != nil {
		t.Fatal(err)
	}
	for i := range n {
		if err := os.Symlink(contig, fmt.Sprintf("in/s%02d.gbk.gz", i)); err != nil {
			t.Fatal(err)
		}
	}
}

func runShell(t *testing.T, script string) string {
	t.Helper()
	out, err := exec.Command("sh", "-ec", script).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, out)
	}
	return string(out)
}

// batchResults returns all that is in an output folder but the state, by name.
func batchResults(t *testing.T, dir string) map[string]string {
	t.Helper()
	texts := map[string]string{}
	entries, _ := os.ReadDir(dir) // A run may die before it makes the folder.
	for _, entry := range entries {
		if entry.Name() != ".cistron" {
			data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			if err != nil {
				t.Fatal(err)
			}
			texts[entry.Name()] = string(data)
		}
	}
	return texts
}

// checkWhole sees that each file is whole, and that a sample's files are all
// from the same one of the finished batches.
func checkWhole(t *testing.T, got map[string]string, finished ...map[string]string) {
	t.Helper()
	source := map[string]int{}
	for name, text := range got {
		if name == "summary.tsv" {
			if want := strings.Count(finished[0][name], "\n"); strings.Count(text, "\n") != want {
				t.Fatalf("the summary is cut short:\n%s", text)
			}
			continue
		}
		from := 0
		for from < len(finished) && (finished[from][name] != text || text == "") {
			from++
		}
		sample, extension, _ := strings.Cut(name, ".")
		if earlier, seen := source[sample]; from == len(finished) || seen && earlier != from {
			t.Fatalf("%s is half-written, or from another run than its companions", name)
		}
		source[sample] = from
		if extension == "gff3" && (got[sample+".faa"] == "" || got[sample+".ffn"] == "") {
			t.Fatalf("%s lacks its companions", name)
		}
	}
	for line := range strings.Lines(got["summary.tsv"]) {
		if sample, _, ok := strings.Cut(line, "\tok\t"); ok && got[sample+".gff3"] == "" {
			t.Fatalf("the summary calls %s done, but it has no genes", sample)
		}
	}
}

// Runs with two sets of options take turns in one folder, so that kills also
// fall on the replacing of old results.
func TestBatchResumesAfterKills(t *testing.T) {
	linkGenomes(t, 12)
	began := time.Now()
	runShell(t, "cistron batch -o A --locus-tag A in; cistron batch -o B --locus-tag B in")
	length := time.Since(began) / 2
	want := map[string]map[string]string{"A": batchResults(t, "A"), "B": batchResults(t, "B")}

	random := rand.New(rand.NewPCG(1, 2))
	killed := 0
	for round := range 10 {
		tag := string("AB"[round%2])
		for range 3 {
			cmd := exec.Command("cistron", "batch", "-o", "out", "--locus-tag", tag, "in")
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			time.Sleep(time.Duration(random.Int64N(int64(length * 2 / 3))))
			_ = cmd.Process.Signal([]os.Signal{syscall.SIGKILL, syscall.SIGKILL, syscall.SIGINT, syscall.SIGTERM}[random.IntN(4)])
			if err := cmd.Wait(); cmd.ProcessState.ExitCode() > 0 {
				t.Fatalf("a run ended with %v", err)
			} else if err != nil {
				killed++
			}
			checkWhole(t, batchResults(t, "out"), want["A"], want["B"])
		}
		runShell(t, "cistron batch -o out --locus-tag "+tag+" in")
		if !maps.Equal(batchResults(t, "out"), want[tag]) {
			t.Fatal("the resumed batch differs from an undisturbed one")
		}
		if litter, _ := filepath.Glob("out/.cistron/shards/*/work/*"); len(litter) > 0 {
			t.Fatalf("unfinished files remain: %v", litter)
		}
	}
	if killed == 0 {
		t.Error("no run was killed")
	}
}

// The disk is a tmpfs in a private mount namespace.
func TestBatchResumesAfterFullDisk(t *testing.T) {
	linkGenomes(t, 12)
	if out, err := exec.Command("unshare", "--map-root-user", "--mount", "mount", "-t", "tmpfs", "disk", "in").CombinedOutput(); err != nil {
		t.Skipf("cannot mount a small disk: %v: %s", err, out)
	}
	out := runShell(t, `cistron batch -q -o want in; mkdir disk; unshare --map-root-user --mount sh -ec '
		mount -t tmpfs -o size=600k disk disk
		cistron batch -q -o disk in || echo "status $?"
		cp -r disk full
		mount -o remount,size=50m disk
		cistron batch -o disk in
		cp -r disk resumed'`)
	for _, want := range []string{"no space left on device; free some space", "status 1", "resuming: "} {
		if !strings.Contains(out, want) {
			t.Errorf("the messages lack %q:\n%s", want, out)
		}
	}
	want := batchResults(t, "want")
	checkWhole(t, batchResults(t, "full"), want)
	if !maps.Equal(batchResults(t, "resumed"), want) {
		t.Error("the resumed batch differs from an undisturbed one")
	}
}

func TestBatchIsRedoneByAnotherProgram(t *testing.T) {
	linkGenomes(t, 1)
	out := runShell(t, `cistron batch -q -o out in; cp "$(command -v cistron)" .
		./cistron batch -o out in; echo >> cistron; ./cistron batch -o out in`)
	if copied, changed, _ := strings.Cut(out, "\n"); !strings.Contains(copied, "1 up to date") || !strings.Contains(changed, "1 annotated") {
		t.Errorf("want a copy of the program to reuse, and a changed one to redo:\n%s", out)
	}
}

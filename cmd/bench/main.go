// Bench measures cistron beside its peers, and prints each figure with its
// target. It exits with status 1 if a suite fails or a target is missed.
//
//	go run ./cmd/bench [-shared DIR] [-cistron BINARY] [SUITE...]
//
// A suite is a file of this package that registers itself:
//
//	func init() { register("phage", "start-up on a small genome", benchPhage) }
//
//	func benchPhage(b *Bench) {
//		phage := b.Glob("genomes/small/*.fna.gz")[0]
//		ours := b.Best(5, b.Cistron, "annotate", phage)
//		peer := b.Best(3, "prodigal", "-p", "meta", "-i", b.Plain(phage))
//		b.Report("speed against Prodigal", peer.Seconds/ours.Seconds, "×", AtLeast(10))
//		b.Report("peak memory", ours.PeakMB, "MB", NoTarget)
//	}
package main

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
)

type suite struct {
	about string
	run   func(*Bench)
}

// suites is written only while the package initialises.
var suites = map[string]suite{}

func register(name, about string, run func(*Bench)) { suites[name] = suite{about, run} }

func main() {
	run := runSuites
	if len(os.Args) > 1 && os.Args[1] == launchArg {
		run = launch
	}
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func runSuites() error {
	shared := flag.String("shared", "../shared", "the `folder` of genomes and other data to measure on")
	binary := flag.String("cistron", "", "measure this `binary` instead of building one")
	all := slices.Sorted(maps.Keys(suites))
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: go run ./cmd/bench [flags] [SUITE...]")
		flag.PrintDefaults()
		fmt.Fprintln(os.Stderr, "suites (default: all):")
		for _, name := range all {
			fmt.Fprintf(os.Stderr, "  %-12s%s\n", name, suites[name].about)
		}
	}
	flag.Parse()
	names := flag.Args()
	if len(names) == 0 {
		names = all
	}
	for _, name := range names {
		if _, ok := suites[name]; !ok {
			return fmt.Errorf("no suite %q; choose from %v", name, all)
		}
	}

	temp, err := os.MkdirTemp("", "cistron-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(temp)
	if *binary == "" {
		if *binary, err = build(temp); err != nil {
			return err
		}
	}

	fmt.Printf("%s/%s, %d cores, %s\n", runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0), runtime.Version())
	var failures []error
	for _, name := range names {
		fmt.Printf("\n%s: %s\n", name, suites[name].about)
		printRow("measure", "figure", "target")
		b := &Bench{Cistron: *binary, shared: *shared, temp: filepath.Join(temp, name)}
		if err := b.run(suites[name].run); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", name, err))
		}
	}
	return errors.Join(failures...)
}

// build compiles cistron into dir, without cgo, as it is installed and released.
func build(dir string) (string, error) {
	cmd := exec.Command("go", "build", "-o", dir, "github.com/cistron-hmm/cistron/cmd/cistron")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	cmd.Stderr = os.Stderr
	if err := cmd.Run(); err != nil {
		return "", fmt.Errorf("building cistron: %w", err)
	}
	return exec.LookPath(filepath.Join(dir, "cistron"))
}

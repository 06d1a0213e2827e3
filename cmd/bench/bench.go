package main

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// A Bench is what a suite works with. As with testing.T, a method that fails
// ends the suite, and must be called from the suite's own goroutine.
type Bench struct {
	Cistron string // The path of the binary under test.

	shared, temp string
	failures     []error
}

func (b *Bench) run(suite func(*Bench)) error {
	defer os.RemoveAll(b.temp)
	done := make(chan struct{})
	go func() {
		defer close(done)
		b.Check(os.Mkdir(b.temp, 0o777))
		suite(b)
	}()
	<-done
	return errors.Join(b.failures...)
}

// Check ends the suite if err is not nil.
func (b *Bench) Check(err error) {
	if err != nil {
		b.failures = append(b.failures, err)
		runtime.Goexit()
	}
}

// Shared returns the absolute path of a file or folder in the data folder.
func (b *Bench) Shared(name string) string { return b.Glob(name)[0] }

// Glob returns the absolute paths, at least one, that match a pattern in the
// data folder.
func (b *Bench) Glob(pattern string) []string {
	pattern, err := filepath.Abs(filepath.Join(b.shared, pattern))
	b.Check(err)
	paths, err := filepath.Glob(pattern)
	b.Check(err)
	if len(paths) == 0 {
		b.Check(fmt.Errorf("%s is missing; name the data folder with -shared", pattern))
	}
	return paths
}

// Temp returns a path in a folder that is removed when the suite ends.
func (b *Bench) Temp(name string) string { return filepath.Join(b.temp, name) }

// Plain returns the path of an uncompressed copy of a gzipped file.
func (b *Bench) Plain(path string) string {
	in, err := os.Open(path)
	b.Check(err)
	defer in.Close()
	text, err := gzip.NewReader(in)
	b.Check(err)
	out, err := os.Create(b.Temp(strings.TrimSuffix(filepath.Base(path), ".gz")))
	b.Check(err)
	_, err = io.Copy(out, text)
	b.Check(errors.Join(err, out.Close()))
	return out.Name()
}

package hmmfile

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/cistron-hmm/cistron/hmmcore/profile"
	"github.com/cistron-hmm/cistron/seqio"
)

// BuildOptions control BuildProfiles. The zero value suits most alignments.
type BuildOptions struct {
	Alphabet *profile.Alphabet // If nil, each alignment's letters decide.
	Name     string            // For the only profile, in place of its own.
	Threads  int               // Zero means all cores.
	Warn     func(string)      // May be nil.
}

// BuildProfiles builds a profile from every alignment in the files at paths, and
// passes them to emit in order. A profile is named by its alignment or else by
// its file. It is an error if two get the same name.
func BuildProfiles(ctx context.Context, paths []string, opt BuildOptions, emit func(*profile.Profile) error) error {
	type outcome struct {
		profile *profile.Profile
		err     error
	}
	g, running := errgroup.WithContext(ctx)
	pending := make(chan chan outcome, max(cmp.Or(opt.Threads, runtime.GOMAXPROCS(0))-1, 0))
	sources := map[string]string{}
	start := func(path string, a *Alignment) error {
		a.ID = cmp.Or(opt.Name, a.ID, stem(path))
		if first, ok := sources[a.ID]; ok {
			return fmt.Errorf("alignments in %s and %s would both be named %q; give each its own #=GF ID line or file name, and no --name", first, path, a.ID)
		}
		sources[a.ID] = path
		done := make(chan outcome, 1)
		select {
		case pending <- done:
		case <-running.Done():
			return running.Err()
		}
		g.Go(func() error {
			p, err := profile.Build(a.Multi, opt.Alphabet)
			if err != nil {
				err = fmt.Errorf("%s: alignment %q: %w", path, a.ID, err)
			} else {
				p.Accession, p.Gathering = a.Accession, a.Gathering
			}
			done <- outcome{p, err}
			return nil
		})
		return nil
	}
	g.Go(func() error {
		for done := range pending {
			o := <-done
			if o.err != nil {
				return o.err
			} else if err := emit(o.profile); err != nil {
				return err
			}
		}
		return nil
	})
	var err error
	for i := 0; i < len(paths) && err == nil; i++ {
		err = eachAlignment(paths[i], opt.Warn, start)
	}
	close(pending)
	return cmp.Or(g.Wait(), err) // The earlier alignment's error comes first.
}

func eachAlignment(path string, warn func(string), visit func(path string, a *Alignment) error) error {
	text, err := seqio.OpenText(path)
	if err != nil {
		return err
	}
	defer text.Close()
	return ReadAlignments(text, path, warn, func(a *Alignment) error { return visit(path, a) })
}

// stem returns the name of a file without its folder, compression and extension.
func stem(path string) string {
	name := filepath.Base(path)
	switch ext := filepath.Ext(name); strings.ToLower(ext) {
	case ".gz", ".bgz", ".xz", ".bz2", ".zst", ".lz4":
		name = strings.TrimSuffix(name, ext)
	}
	if name = strings.TrimSuffix(name, filepath.Ext(name)); name == "" || path == "-" {
		return "profile"
	}
	return name
}

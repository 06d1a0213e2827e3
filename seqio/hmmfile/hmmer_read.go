package hmmfile

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/cistron-hmm/cistron/hmmcore/profile"
	"github.com/cistron-hmm/cistron/seqio"
)

// maxProfileText is above the text of a profile with the most nodes.
const maxProfileText = 64 << 20

// LoadProfiles reads the file at path, or standard input for "-", as
// [ReadProfiles] does. The file may be compressed.
func LoadProfiles(ctx context.Context, path string) ([]*profile.Profile, error) {
	text, err := seqio.OpenText(path)
	if err != nil {
		return nil, err
	}
	defer text.Close()
	return ReadProfiles(ctx, text, path)
}

// ReadProfiles reads all the profiles of a file in HMMER3's text format, such
// as Pfam-A.hmm, on all cores. Messages call the file name. Insert emissions,
// which HMMER's scores ignore too, and the annotation of nodes are not kept.
func ReadProfiles(ctx context.Context, r io.Reader, name string) ([]*profile.Profile, error) {
	records := bufio.NewScanner(r)
	records.Buffer(make([]byte, 256<<10), maxProfileText)
	records.Split(splitProfiles)

	workers := runtime.GOMAXPROCS(0)
	spare := make(chan []byte, 4*workers)
	for range cap(spare) {
		spare <- nil
	}
	g, running := errgroup.WithContext(ctx)
	var parsers []*profileParser
	for line := 0; running.Err() == nil && records.Scan(); {
		text := append(<-spare, records.Bytes()...)
		p := &profileParser{rest: text, name: name, line: line}
		parsers, line = append(parsers, p), line+bytes.Count(text, []byte{'\n'})
		g.Go(func() error {
			p.err, p.rest, p.fields = p.parse(), nil, nil
			spare <- text[:0]
			return p.err
		})
	}
	_ = g.Wait() // The first error in the file is reported, not the first in time.

	if err := records.Err(); errors.Is(err, bufio.ErrTooLong) {
		return nil, fmt.Errorf("%s: a profile runs past %d MB without its // line; check the file", name, maxProfileText>>20)
	} else if err != nil {
		return nil, err
	}
	profiles := make([]*profile.Profile, len(parsers))
	for i, p := range parsers {
		if profiles[i] = p.profile; p.err != nil {
			return nil, p.err
		}
	}
	if len(profiles) == 0 && ctx.Err() == nil {
		return nil, fmt.Errorf("%s holds no profiles; make one with 'cistron profile build'", name)
	}
	return profiles, ctx.Err()
}

// splitProfiles cuts after each "//" that begins a line. It hands over at once
// what is plainly no profile, so that the parser can say what it is.
func splitProfiles(data []byte, atEOF bool) (advance int, token []byte, err error) {
	for from := 0; ; from += 2 {
		i := bytes.Index(data[from:], []byte("//"))
		if i < 0 {
			break
		}
		from += i
		if before := bytes.TrimRight(data[:from], " \t"); bytes.HasSuffix(before, []byte{'\n'}) {
			return from + 2, data[:from+2], nil
		}
	}
	first := profileParser{rest: data}
	if first.next() && (atEOF || len(data) >= 64<<10 && !bytes.Contains(data, []byte("HMMER3"))) {
		return len(data), data, nil
	}
	return 0, nil, nil
}

package profile

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/biogo/biogo/alphabet"
	"github.com/biogo/biogo/seq/linear"
	"golang.org/x/sync/errgroup"

	"github.com/cistron-hmm/cistron/internal/parallel"
)

// A Source gives sequences one by one, then io.EOF.
type Source interface {
	Read() (*linear.Seq, error)
}

// ErrNotProtein reports DNA where proteins were expected.
var ErrNotProtein = errors.New("the sequences are DNA, but the profiles are for proteins")

// BatchSize returns how many residues a call to Search needs to run at full
// speed. A larger library needs more, to repay laying out each profile.
func (l *Library) BatchSize() int { return min(1<<18+l.tiles<<16, 1<<21) }

// A library of a few profiles is through a batch too soon to share it out, so
// each worker gets small batches of its own.
const (
	fewTiles   = 4
	smallBatch = 1 << 16
)

type batch struct {
	targets []*linear.Seq
	before  int // Targets in earlier batches.
}

// SearchStream is Search for any number of targets. It reads on while it
// searches, and keeps only the hits.
func (l *Library) SearchStream(ctx context.Context, src Source, opt Options) ([]Hit, error) {
	searchers, threads, size := 1, parallel.Threads(opt.Threads), l.BatchSize()
	if l.tiles <= fewTiles {
		searchers, threads, size = threads, 1, smallBatch
	}
	// E-values only grow with more targets, so nothing is dropped too early.
	optionsAfter := func(targets int) *Options {
		current := opt
		current.Comparisons = cmp.Or(opt.Comparisons, float64(targets*l.strands()))
		return &current
	}
	g, ctx := errgroup.WithContext(ctx)
	batches, hits := make(chan batch, searchers-1), make([][]Hit, searchers)
	for i := range searchers {
		g.Go(func() error {
			s := l.newSearcher(threads)
			for b := range batches {
				found, err := s.search(ctx, b.targets, optionsAfter(b.before+len(b.targets)))
				if err != nil {
					return err
				}
				for j := range found {
					found[j].Index += b.before
				}
				hits[i] = append(hits[i], found...)
			}
			return nil
		})
	}
	count, err := l.readBatches(ctx, src, size, &opt, batches)
	close(batches)
	if err := cmp.Or(g.Wait(), err); err != nil {
		return nil, err
	}
	return rank(slices.Concat(hits...), optionsAfter(count)), nil
}

func (l *Library) readBatches(ctx context.Context, src Source, size int, opt *Options, batches chan<- batch) (count int, err error) {
	const (
		overhead  = 32      // Makes a batch of tiny sequences end too.
		mostPairs = 1 << 22 // Bounds the memory of a search without filters.
	)
	for more := true; more; {
		var targets []*linear.Seq
		for room := size; room > 0 && (!opt.NoPrefilter || len(targets) <= mostPairs/l.Len()); {
			target, err := src.Read()
			if more = !errors.Is(err, io.EOF); !more {
				break
			} else if err != nil {
				return 0, err
			}
			targets, room = append(targets, target), room-target.Len()-overhead
		}
		if count == 0 && l.Alphabet() == Protein() && looksLikeDNA(targets) {
			return 0, ErrNotProtein
		}
		select {
		case batches <- batch{targets, count}:
			count += len(targets)
		case <-ctx.Done():
			return 0, ctx.Err()
		}
	}
	return count, nil
}

func looksLikeDNA(targets []*linear.Seq) bool {
	var c census
	for _, t := range targets[:min(len(targets), 100)] {
		c.add(alphabet.LettersToBytes(t.Seq))
	}
	return c.surelyDNA()
}

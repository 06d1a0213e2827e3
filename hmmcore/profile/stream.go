package profile

import (
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/biogo/biogo/alphabet"
	"github.com/biogo/biogo/seq/linear"
	"golang.org/x/sync/errgroup"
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

// SearchStream is Search for any number of targets. It reads the next batch
// while it searches one, and keeps only the hits.
func (l *Library) SearchStream(ctx context.Context, src Source, opt Options) ([]Hit, error) {
	g, ctx := errgroup.WithContext(ctx)
	batches := make(chan []*linear.Seq)
	g.Go(func() error {
		defer close(batches)
		return l.readBatches(ctx, src, &opt, batches)
	})
	var hits []Hit
	current, seen := opt, 0
	g.Go(func() error {
		for batch := range batches {
			// E-values only grow with more targets, so nothing is dropped too early.
			current.Comparisons = cmp.Or(opt.Comparisons, float64((seen+len(batch))*l.strands()))
			found, err := l.search(ctx, batch, &current)
			if err != nil {
				return err
			}
			for i := range found {
				found[i].Index += seen
			}
			hits, seen = append(hits, found...), seen+len(batch)
		}
		return nil
	})
	if err := g.Wait(); err != nil {
		return nil, err
	}
	return rank(hits, &current), nil
}

func (l *Library) readBatches(ctx context.Context, src Source, opt *Options, batches chan<- []*linear.Seq) error {
	const (
		overhead  = 32      // Makes a batch of tiny sequences end too.
		mostPairs = 1 << 22 // Bounds the memory of a search without filters.
	)
	for first, more := true, true; more; first = false {
		var batch []*linear.Seq
		for size := 0; size < l.BatchSize() && (!opt.NoPrefilter || len(batch) <= mostPairs/l.Len()); {
			target, err := src.Read()
			if more = !errors.Is(err, io.EOF); !more {
				break
			} else if err != nil {
				return err
			}
			batch, size = append(batch, target), size+target.Len()+overhead
		}
		if first && l.Alphabet() == Protein() && looksLikeDNA(batch) {
			return ErrNotProtein
		}
		select {
		case batches <- batch:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func looksLikeDNA(targets []*linear.Seq) bool {
	var c census
	for _, t := range targets[:min(len(targets), 100)] {
		c.add(alphabet.LettersToBytes(t.Seq))
	}
	return c.surelyDNA()
}

package annotate

import (
	"context"
	"errors"
	"io"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// A batch is some consecutive contigs, enough work to be worth handing to a thread.
type batch struct {
	contigs []*gene.Contig
	weight  int // Bases, and an allowance for each contig.
	results []Result
	totals  totals
	done    chan struct{}
}

type batchWork func(ctx context.Context, contigs []*gene.Contig, threads int) ([]Result, error)

const (
	batchWeight  = 1 << 16
	contigWeight = 64
	// A batch this heavy has a long contig, which all threads then share.
	sharedWeight = 1 << 20
	// backlog is the weight for each thread that may be read and not yet delivered.
	backlog = 1 << 20
)

// inBatches reads src in batches, works on several at once, and delivers them in order.
func inBatches(ctx context.Context, src Source, threads int, work batchWork, deliver func(*batch) error) error {
	group, inner := errgroup.WithContext(ctx)
	room, cores := semaphore.NewWeighted(int64(threads*backlog)), semaphore.NewWeighted(int64(threads))
	share := func(b *batch) int64 { return int64(min(b.weight, threads*backlog)) }
	queue := make(chan *batch, threads*backlog/batchWeight+1)
	group.Go(func() error {
		for b := range queue {
			select {
			case <-b.done:
			case <-inner.Done():
				return inner.Err()
			}
			if err := deliver(b); err != nil {
				return err
			}
			room.Release(share(b))
		}
		return nil
	})
	group.Go(func() error {
		defer close(queue)
		for {
			b, err := readBatch(src)
			if b == nil {
				return err
			}
			use := 1
			if b.weight >= sharedWeight {
				use = threads
			}
			if err := errors.Join(room.Acquire(inner, share(b)), cores.Acquire(inner, int64(use))); err != nil {
				return inner.Err()
			}
			queue <- b // Never blocks: room runs out first.
			group.Go(func() (err error) {
				defer cores.Release(int64(use))
				if b.results, err = work(inner, b.contigs, use); err == nil {
					b.count()
					close(b.done)
				}
				return err
			})
		}
	})
	return group.Wait()
}

// readBatch returns the next batch, or nil at the end or with an error.
func readBatch(src Source) (*batch, error) {
	b := &batch{done: make(chan struct{})}
	for b.weight < batchWeight {
		c, err := src.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		b.contigs, b.weight = append(b.contigs, c), b.weight+c.Len()+contigWeight
	}
	if len(b.contigs) == 0 {
		return nil, nil
	}
	return b, nil
}

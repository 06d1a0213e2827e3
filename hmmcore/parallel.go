package hmmcore

import (
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

func threadCount(threads int) int {
	if threads <= 0 {
		return runtime.GOMAXPROCS(0)
	}
	return threads
}

// parallel calls work for 0 to count-1, starting the calls in that order, and
// starts no more after one fails. It returns the error of the lowest that did.
func parallel(count, threads int, work func(i int) error) error {
	if threads = min(threadCount(threads), count); threads <= 1 {
		for i := range count {
			if err := work(i); err != nil {
				return err
			}
		}
		return nil
	}
	var (
		g    errgroup.Group
		next atomic.Int64
	)
	errs := make([]error, count)
	for range threads {
		g.Go(func() error {
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				if errs[i] = work(i); errs[i] != nil {
					next.Store(int64(count))
					return errs[i]
				}
			}
			return nil
		})
	}
	if g.Wait() != nil {
		for _, err := range errs {
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// batchBounds cuts seqs into runs of at least size symbols, and returns the
// index at which each begins, followed by len(seqs).
func batchBounds(seqs [][]Symbol, size int) []int {
	bounds, symbols := []int{0}, 0
	for i, seq := range seqs {
		if symbols += len(seq) + 1; symbols >= size || i == len(seqs)-1 {
			bounds, symbols = append(bounds, i+1), 0
		}
	}
	return bounds
}

// batchSymbols is enough work to outweigh handing it to a goroutine.
const batchSymbols = 1 << 13

// ForEach calls work with the index of each sequence, on the given number of
// threads, or on all cores if that is zero. It returns the error of the first
// sequence that has one.
func ForEach(seqs [][]Symbol, threads int, work func(i int) error) error {
	bounds := batchBounds(seqs, batchSymbols)
	return parallel(len(bounds)-1, threads, func(batch int) error {
		for i := bounds[batch]; i < bounds[batch+1]; i++ {
			if err := work(i); err != nil {
				return err
			}
		}
		return nil
	})
}

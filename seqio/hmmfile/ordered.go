package hmmfile

import (
	"cmp"
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// inOrder runs the jobs that produce starts, at most threads at once, and passes
// their results to consume in the same order. Zero threads means all cores.
func inOrder[T any](ctx context.Context, threads int, produce func(start func(job func() (T, error)) error) error, consume func(T) error) error {
	type outcome struct {
		result T
		err    error
	}
	g, running := errgroup.WithContext(ctx)
	pending := make(chan chan outcome, max(cmp.Or(threads, runtime.GOMAXPROCS(0))-1, 0))
	g.Go(func() error {
		for done := range pending {
			o := <-done
			if o.err != nil {
				return o.err
			} else if err := consume(o.result); err != nil {
				return err
			}
		}
		return nil
	})
	err := produce(func(job func() (T, error)) error {
		done := make(chan outcome, 1)
		select {
		case pending <- done:
		case <-running.Done():
			return running.Err()
		}
		g.Go(func() error {
			result, err := job()
			done <- outcome{result, err}
			return nil
		})
		return nil
	})
	close(pending)
	return cmp.Or(g.Wait(), err) // An earlier job's error comes first.
}

package parallel

import (
	"errors"
	"slices"
	"testing"
)

func TestEveryJobIsDoneOnce(t *testing.T) {
	for _, count := range []int{0, 1, 5, 1001} {
		for threads := range 5 {
			done, byThread := make([]int, count), make([]int, Threads(threads))
			err := Each(count, threads, func(thread, job int) error {
				done[job]++
				byThread[thread]++ // A race, if two threads shared a number.
				return nil
			})
			Ranges(count, threads, func(from, to int) {
				for job := from; job < to; job++ {
					done[job]++
				}
			})
			if err != nil || !slices.Equal(done, slices.Repeat([]int{2}, count)) {
				t.Errorf("%d jobs on %d threads: %v, %v", count, threads, err, done)
			}
		}
	}
}

func TestTheLowestFailureIsReported(t *testing.T) {
	low, high, highFailed := errors.New("low"), errors.New("high"), make(chan struct{})
	err := Each(100, 2, func(_, job int) error {
		switch job {
		case 3:
			<-highFailed
			return low
		case 7:
			close(highFailed)
			return high
		case 8:
			t.Error("a job began after a failure")
		}
		return nil
	})
	if !errors.Is(err, low) {
		t.Errorf("got %v", err)
	}
}

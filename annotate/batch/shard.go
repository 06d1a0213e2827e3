package batch

import (
	"fmt"
	"strconv"
	"strings"
)

// A Shard is part Index of Count of a batch, from 1. The zero Shard is the
// whole batch.
type Shard struct{ Index, Count int }

// maxShards bounds the files that merging the summary opens.
const maxShards = 100_000

// ParseShard reads a Shard written as "I/N".
func ParseShard(text string) (Shard, error) {
	index, count, _ := strings.Cut(text, "/")
	i, errIndex := strconv.Atoi(index)
	n, errCount := strconv.Atoi(count)
	if errIndex != nil || errCount != nil {
		return Shard{}, fmt.Errorf("%q is not a shard; write I/N, such as 3/10", text)
	}
	s := Shard{i, n}
	return s, s.check()
}

func (s Shard) check() error {
	if s.Count < 1 || s.Count > maxShards {
		return fmt.Errorf("a batch can have 1 to %d shards, not %d", maxShards, s.Count)
	}
	if s.Index < 1 || s.Index > s.Count {
		return fmt.Errorf("there is no shard %d of %d; number the shards, and a job array's tasks, from 1 to %[2]d", s.Index, s.Count)
	}
	return nil
}

// Select returns the samples of this shard. They are dealt out in turn, so that
// a run of large genomes in a sorted list is spread over all shards.
func (s Shard) Select(samples []Sample) []Sample {
	if s.Count <= 1 {
		return samples
	}
	var own []Sample
	for i := s.Index - 1; i < len(samples); i += s.Count {
		own = append(own, samples[i])
	}
	return own
}

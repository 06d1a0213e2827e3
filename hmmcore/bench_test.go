package hmmcore

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"
)

func BenchmarkAlgorithms(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 1))
	models := map[string]*Model{"chain": chainModel(r, 0), "left-to-right": leftToRight(r, 64)}
	for _, states := range []int{2, 4, 8, 16, 64} {
		models[fmt.Sprint(states)] = randomModel(r, states, 4)
	}
	for _, name := range []string{"2", "4", "8", "16", "64", "chain", "left-to-right"} {
		h := mustNew(b, models[name])
		seq, _ := h.Sample(r, 150_000)
		measure := func(algorithm string, run func() error) {
			b.Run(name+"/"+algorithm, func(b *testing.B) {
				best := time.Hour
				for b.Loop() {
					start := time.Now()
					if err := run(); err != nil {
						b.Fatal(err)
					}
					best = min(best, time.Since(start))
				}
				b.ReportMetric(float64(best)/float64(len(seq)), "best-ns/symbol")
			})
		}
		measure("viterbi", func() error { _, _, err := h.Decode(b.Context(), seq, Options{Threads: 1}); return err })
		measure("forward", func() error { _, err := h.Score(b.Context(), seq); return err })
		measure("posterior", func() error { _, _, err := h.PosteriorDecode(b.Context(), seq); return err })
		measure("expect", func() error { _, _, err := h.expect(b.Context(), [][]Symbol{seq}, 1, true); return err })
	}
}

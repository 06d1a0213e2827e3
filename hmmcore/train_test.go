package hmmcore

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestCounterAgreesWithPlainCounting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, r := drawModel(t, 9), drawRand(t)
		seq := drawSequence(t, mustNew(t, m), 9000)
		path, want := make([]State, len(seq)), m.zeros()
		for i := range path {
			if path[i] = State(r.IntN(len(m.States))); r.IntN(20) == 0 {
				path[i] = Missing
				continue
			}
			previous := path[max(i-1, 0)]
			move, emit := plainCells(m, &want, seq, i, int(previous)%len(m.States), int(path[i]))
			if emit != nil {
				*emit++
			}
			if previous != Missing {
				*move++
				if i > 0 && move != &want.Transition[previous][path[i]] {
					want.Transition[previous][path[i]]++
				}
			}
		}
		c, err := NewCounter(m)
		if err != nil {
			t.Fatal(err)
		}
		cut := r.IntN(len(seq) + 1)
		if err := c.Add(seq[:cut], path[:cut]); err != nil {
			t.Fatal(err)
		}
		history := min(cut, 4)
		c.AddFrom(seq[cut-history:], path[cut-history:], history)
		if got := c.Counts(); !reflect.DeepEqual(*got, want) {
			t.Fatalf("counts = %v, want %v", got, want)
		}
	})
}

func TestEstimate(t *testing.T) {
	m := &Model{States: names(2), Symbols: names(2), Order: 1}
	counts := &Parameters{Initial: []float64{1, 0}, Transition: [][]float64{{3, 1}, {0, 0}}, Emission: [][]float64{{1, 3}, {0, 0}, {0, 0}, {0, 0}}}
	half := []float64{0.5, 0.5}
	for _, c := range []struct {
		prior Prior
		want  [][]float64
	}{
		{Prior{}, [][]float64{{1, 0}, {0.75, 0.25}, half, {0.25, 0.75}, {0.25, 0.75}, half, half}},
		{Prior{Pseudocount: 2}, [][]float64{{0.6, 0.4}, {0.625, 0.375}, half, {0.375, 0.625}, half, half, half}},
		{Prior{Pseudocount: 1, Counts: counts}, [][]float64{{0.75, 0.25}, {0.7, 0.3}, half, {0.3, 0.7}, half, half, half}},
	} {
		got, err := m.Estimate(counts, c.prior)
		if err != nil || !reflect.DeepEqual(got.rows(), c.want) {
			t.Errorf("%+v: estimate = %v (%v), want %v", c.prior, got, err, c.want)
		}
	}
	for _, prior := range []Prior{{Pseudocount: -1}, {Pseudocount: math.NaN()}, {Counts: &Parameters{}}} {
		if _, err := m.Estimate(counts, prior); err == nil {
			t.Errorf("%+v was accepted", prior)
		}
	}
}

func TestSamplesFollowTheModel(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for _, m := range []*Model{(&Model{States: names(3), Symbols: names(2), Order: 2}).randomized(r), chainModel(r, 1)} {
		c, _ := NewCounter(m)
		if err := c.Add(mustNew(t, m).Sample(r, 400_000)); err != nil {
			t.Fatal(err)
		}
		got, err := m.Estimate(c.Counts(), Prior{})
		if err != nil || !allNear(got.Emission, m.Emission, 0.03) || !allNear(got.ContextTransition, m.ContextTransition, 0.03) {
			t.Errorf("estimate = %v (%v), want %v", got, err, m)
		}
	}
}

func TestBaumWelchNeverFalls(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, r := drawModel(t, 10), drawRand(t)
		h := mustNew(t, m)
		seqs := [][]Symbol{drawSequence(t, h, 200), nil, drawSequence(t, h, 200)}
		opts := TrainOptions{Iterations: 30, Tolerance: -1, Restarts: r.IntN(2), Prior: Prior{Pseudocount: float64(r.IntN(2))}}
		m.Floor = 0 // A floor lends probability that the rows do not have.
		fit, err := BaumWelch(context.Background(), m, seqs, opts)
		if _, impossible := errors.AsType[*ImpossibleError](err); impossible || m.Validate() != nil {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		for i := 1; i < len(fit.History); i++ {
			if before := fit.History[i-1]; !(fit.History[i] >= before-1e-10*(1-before)) {
				t.Fatalf("history = %v", fit.History)
			}
		}
		if err := fit.Model.Validate(); err != nil || len(fit.History) != 31 {
			t.Fatalf("after %d iterations: %v", len(fit.History)-1, err)
		}
		rows := fit.Model.rows()
		for r, row := range m.rows() {
			for i, p := range row {
				if p == 0 && rows[r][i] != 0 {
					t.Fatalf("a zero became %v", rows[r][i])
				}
			}
		}
	})
}

// The digest is the same for any threads, with and without vector kernels
// (GODEBUG=cpu.all=off), with GOAMD64=v3 and on arm64.
func TestTrainingHasTheSameBitsEverywhere(t *testing.T) {
	for _, threads := range []int{1, 3} {
		r, digest := rand.New(rand.NewPCG(6, 6)), uint64(0)
		for _, m := range []*Model{randomModel(r, 2, 4), randomModel(r, 3, 4), randomModel(r, 19, 4), chainModel(r, 1), leftToRight(r, 9)} {
			var seqs [][]Symbol
			for range 8 {
				seq, _ := mustNew(t, m).Sample(r, 3000)
				seqs = append(seqs, seq)
			}
			fit, err := BaumWelch(t.Context(), m, seqs, TrainOptions{Iterations: 2, Restarts: 1, Threads: threads, Prior: Prior{Pseudocount: 0.3}})
			if err != nil {
				t.Fatal(err)
			}
			for _, v := range append(slices.Concat(fit.Model.rows()...), fit.History...) {
				digest = digest*31 + math.Float64bits(v)
			}
		}
		if want := uint64(0xa58131553e719675); digest != want {
			t.Errorf("%d threads: digest = %#x, want %#x", threads, digest, want)
		}
	}
}

package hmmcore

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/cistron-hmm/cistron/internal/testenv/seeded"
)

func checkSums(t interface {
	Fatal(...any)
	Fatalf(string, ...any)
}, m *Model, seq []Symbol,
) {
	ctx, h, want := context.Background(), mustNew(t, m), plainForwardBackward(m, seq)
	var alpha, posterior [][]float64
	logProb, scoreErr := h.Score(ctx, seq)
	forwardErr := h.Forward(ctx, seq, func(_ int, logFiltered []float64, logProb float64) error {
		row := slices.Clone(logFiltered)
		for i := range row {
			row[i] += logProb
		}
		alpha = append(alpha, row)
		return nil
	})
	again, posteriorErr := h.Posterior(ctx, seq, func(_ int, p []float64) error {
		posterior = append(posterior, slices.Clone(p))
		return nil
	})
	counts, _, countErr := h.expect(ctx, [][]Symbol{seq}, 1, true)
	if !near(logProb, want.logProb, 1e-10) || !near(again, want.logProb, 1e-10) {
		t.Fatalf("log probability = %v and %v, want %v", logProb, again, want.logProb)
	}
	if at := slices.IndexFunc(want.alpha, func(row []float64) bool { return math.IsInf(slices.Max(row), -1) }); at >= 0 {
		for _, err := range []error{scoreErr, forwardErr, posteriorErr, countErr} {
			if e, ok := errors.AsType[*ImpossibleError](err); !ok || e.Position != at {
				t.Fatalf("error = %v, want impossible at %d", err, at)
			}
		}
		return
	}
	if err := errors.Join(scoreErr, forwardErr, posteriorErr, countErr); err != nil {
		t.Fatal(err)
	}
	if !allNear(alpha, want.alpha, 1e-10) || !allNear(posterior, want.posterior, 1e-7) {
		t.Fatal("the forward or posterior matrix differs")
	}
	if !allNear(counts.rows(), want.counts.rows(), 1e-7) {
		t.Fatalf("counts = %v, want %v", counts, want.counts)
	}
}

func TestSumsAgreeWithPlainVersion(t *testing.T) {
	for _, size := range [][2]int{{4, 50}, {20, 50}, {2, 12_000}} {
		rapid.Check(t, func(t *rapid.T) {
			m := drawModel(t, size[0])
			checkSums(t, m, drawSequence(t, mustNew(t, m), size[1]))
		})
	}
}

// Several blocks, with each kernel, and holes that make neighbours use different ones.
func TestSumsOverSeveralBlocks(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for _, m := range []*Model{randomModel(r, 3, 3), randomModel(r, 9, 3), chainModel(r, 0), chainModel(r, 2), leftToRight(r, 6)} {
		seq, _ := mustNew(t, m).Sample(r, 9000)
		seq[4096], seq[4500] = Missing, Missing
		checkSums(t, m, seq)
	}
}

func randomModel(r *rand.Rand, states, symbols int) *Model {
	return (&Model{States: names(states), Symbols: names(symbols)}).randomized(r)
}

// chainModel has eight states that each emit one of four symbols.
func chainModel(r *rand.Rand, order int) *Model {
	m := (&Model{States: names(8), Symbols: names(4), TransitionOrder: order}).randomized(r)
	for state, row := range m.Emission {
		clear(row)
		row[state%4] = 1
	}
	return m
}

func leftToRight(r *rand.Rand, states int) *Model {
	m := randomModel(r, states, 4)
	for state, row := range m.Transition {
		clear(row)
		row[state] = 0.7
		row[min(state+1, states-1)] += 0.3
	}
	return m
}

// The second coin trails by a factor of 10^4771 before it wins. Scaling alone
// would have lost it.
func TestStateFarBehindIsNotLost(t *testing.T) {
	checkSums(t, twoCoins(), slices.Concat(slices.Repeat([]Symbol{0}, 5000), slices.Repeat([]Symbol{1}, 5010)))
}

func TestVanishingProbabilities(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	for _, states := range []int{2, 4, 9} {
		for _, small := range []float64{1e-40, 1e-100, 1e-160, 1e-300} {
			m := randomModel(r, states, 3)
			for _, row := range m.rows() {
				for i := range row {
					row[i] *= []float64{1, small}[r.IntN(2)]
				}
				divideByTotal(row)
			}
			seq, _ := mustNew(t, randomModel(r, 2, 3)).Sample(r, 300)
			checkSums(t, m, seq)
		}
	}
}

func TestNoUnderflowOnLongSequence(t *testing.T) {
	m := twoCoins()
	m.Transition, m.Emission = [][]float64{{0.9, 0.1}, {0.2, 0.8}}, [][]float64{{0.25, 0.75}, {0.25, 0.75}}
	seq := make([]Symbol, 10_000_000)
	got, err := mustNew(t, m).Score(t.Context(), seq)
	if want := float64(len(seq)) * math.Log(0.25); err != nil || !near(got, want, 1e-12) {
		t.Errorf("log probability = %v (%v), want %v", got, err, want)
	}
}

func TestModelPosteriors(t *testing.T) {
	never := math.Inf(-1)
	got := ModelPosteriors([]float64{-1e6, -1e6 + math.Log(3), never}, []float64{6, 1, 1})
	if !allNear([][]float64{got}, [][]float64{{2.0 / 3, 1.0 / 3, 0}}, 1e-9) {
		t.Errorf("posteriors = %v", got)
	}
	if got := ModelPosteriors([]float64{never, never}, nil); got != nil {
		t.Errorf("posteriors of an impossible sequence = %v", got)
	}
}

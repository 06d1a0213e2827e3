package hmmcore_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/cistron-hmm/cistron/hmmcore"
	"github.com/cistron-hmm/cistron/internal/hmmlearn"
	"github.com/cistron-hmm/cistron/internal/testenv"
)

// tutorial is the three-state model of a published tutorial.
func tutorial() *hmmcore.Model {
	return &hmmcore.Model{States: []string{"S", "H", "N"}, Symbols: []string{"0", "1"}, Parameters: hmmcore.Parameters{
		Initial:    []float64{.6, .3, .1},
		Transition: [][]float64{{.5, .4, .1}, {.4, .2, .4}, {.3, .1, .6}},
		Emission:   [][]float64{{.9, .1}, {.1, .9}, {.7, .3}},
	}}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func wantNear(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %.13g, want %.13g", what, got, want)
	}
}

func TestKnownAnswers(t *testing.T) {
	const S, H, N = 0, 1, 2
	h, short, long := must(hmmcore.New(tutorial())), []hmmcore.Symbol{1, 0, 0}, []hmmcore.Symbol{1, 0, 0, 1, 1, 0, 1, 1}
	wantNear(t, "P(1 0 0)", math.Exp(must(h.Score(t.Context(), short))), 0.144114, 1e-15)
	wantNear(t, "P(1 0 0 1 1 0 1 1)", math.Exp(must(h.Score(t.Context(), long))), 0.00160016, 5e-9)

	var filtered float64
	err := h.Forward(t.Context(), short, func(_ int, logFiltered []float64, _ float64) error {
		filtered = math.Exp(logFiltered[S])
		return nil
	})
	wantNear(t, "P(S at step 3 | 1 0 0)", must(filtered, err), 0.6065, 5e-5)

	// The tutorial prints 0.000486, having taken 0.3 for b_N(0), which is 0.7.
	wantNear(t, "P(1 0 0, S N S)", math.Exp(must(h.PathLogProb(short, []hmmcore.State{S, N, S}))), 0.001134, 1e-17)

	path, logProb, err := h.Decode(t.Context(), long, hmmcore.Options{})
	if want := []hmmcore.State{H, S, S, H, H, S, H, H}; !slices.Equal(path, want) {
		t.Errorf("path = %v (%v), want %v", path, err, want)
	}
	wantNear(t, "P(best path)", math.Exp(logProb), 6.6119763456e-05, 1e-18)
}

func TestAgreesWithHmmlearn(t *testing.T) {
	python, r := testenv.Python(t, "hmmlearn.hmm"), rand.New(rand.NewPCG(7, 7))
	numbered := func(count int) (names []string) {
		for i := range count {
			names = append(names, strconv.Itoa(i))
		}
		return names
	}
	var requests []hmmlearn.Request
	for i, states := range []int{1, 2, 2, 3, 4, 5, 8, 8, 13, 16, 33, 64} {
		m := must((&hmmcore.Model{States: numbered(states), Symbols: numbered(2 + r.IntN(20))}).Randomized(r))
		for from, row := range m.Transition {
			if to := r.IntN(states); i%3 == 2 && states > 2 && to != from {
				row[from], row[to] = row[from]+row[to], 0
			}
		}
		request := hmmlearn.Request{
			Model: m, Iterations: 5, Pseudocount: float64(i%2) / 2,
			Tasks: []hmmlearn.Task{hmmlearn.Viterbi, hmmlearn.Forward, hmmlearn.Posterior, hmmlearn.BaumWelch},
		}
		for _, length := range []int{1, 40, 700} {
			seq, _ := must(hmmcore.New(m)).Sample(r, length)
			request.Sequences = append(request.Sequences, seq)
		}
		requests = append(requests, request)
	}

	for i, want := range must(hmmlearn.Run(python, requests...)) {
		request := requests[i]
		t.Run(strconv.Itoa(len(request.Model.States))+" states", func(t *testing.T) {
			h := must(hmmcore.New(request.Model))
			var (
				logProb, pathLogProb float64
				posterior            []float64
			)
			for _, seq := range request.Sequences {
				_, best, err := h.Decode(t.Context(), seq, hmmcore.Options{})
				pathLogProb += must(best, err)
				logProb += must(h.Posterior(t.Context(), seq, func(_ int, p []float64) error {
					posterior = append(posterior, p...)
					return nil
				}))
			}
			wantNear(t, "log P", logProb, want.LogProb, 1e-9)
			wantNear(t, "log P of the best paths", pathLogProb, want.PathLogProb, 1e-6)
			fit := must(hmmcore.BaumWelch(t.Context(), request.Model, request.Sequences,
				hmmcore.TrainOptions{Iterations: request.Iterations, Tolerance: -1, Prior: hmmcore.Prior{Pseudocount: request.Pseudocount}})).Model
			got := slices.Concat(posterior, fit.Initial, slices.Concat(fit.Transition...), slices.Concat(fit.Emission...))
			for i, p := range slices.Concat(slices.Concat(want.Posterior...), want.Fit.Initial, slices.Concat(want.Fit.Transition...), slices.Concat(want.Fit.Emission...)) {
				if wantNear(t, "probability "+strconv.Itoa(i), got[i], p, 1e-9); t.Failed() {
					return
				}
			}
		})
	}
}

func TestValidateNamesTheFault(t *testing.T) {
	for want, spoil := range map[string]func(*hmmcore.Model){
		`transition row 2 (state "H") sums to 1.1`: func(m *hmmcore.Model) { m.Transition[1][0] = .5 },
		`emission row 3 (state "N") has 1 numbers`: func(m *hmmcore.Model) { m.Emission[2] = []float64{1} },
		`initial holds NaN`:                        func(m *hmmcore.Model) { m.Initial[0] = math.NaN() },
		`initial holds -0.1`:                       func(m *hmmcore.Model) { m.Initial = []float64{.6, .5, -.1} },
		`transition has 2 rows; give 3`:            func(m *hmmcore.Model) { m.Transition = m.Transition[:2] },
		`emission has 3 rows; give 12`:             func(m *hmmcore.Model) { m.Order = 2 },
		`state "S" is listed twice`:                func(m *hmmcore.Model) { m.States[1] = "S" },
		`symbol "0" is listed twice`:               func(m *hmmcore.Model) { m.MissingSymbols = []string{"0"} },
		`has 0 symbols`:                            func(m *hmmcore.Model) { m.Symbols = nil },
		`lower the order`:                          func(m *hmmcore.Model) { m.Order = math.MaxInt },
		`row 4 (state "H" after 1) sums to 0;`: func(m *hmmcore.Model) {
			*m = *must(m.WithOrder(1))
			clear(m.Emission[3])
		},
	} {
		m := tutorial()
		spoil(m)
		if _, err := hmmcore.New(m); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v, want %q in it", err, want)
		}
	}
	h := must(hmmcore.New(tutorial()))
	if _, err := h.Score(t.Context(), []hmmcore.Symbol{0, 2}); err == nil {
		t.Error("a symbol that the model lacks was scored")
	}
	if _, err := h.PathLogProb([]hmmcore.Symbol{0}, []hmmcore.State{hmmcore.Missing}); err == nil {
		t.Error("a path with a hole was scored")
	}
}

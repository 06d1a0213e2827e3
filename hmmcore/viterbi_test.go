package hmmcore

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func mustNew(t interface{ Fatal(...any) }, m *Model) *HMM {
	h, err := New(m)
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func TestPlainVersionsAgreeWithEnumeration(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := drawModel(t, 5)
		seq := drawSequence(t, mustNew(t, m), 6)
		var best []State
		bestScore, logProb := math.Inf(-1), math.Inf(-1)
		eachPath(len(m.States), len(seq), func(path []State) {
			if score := sumAlong(plainScore, m, seq, path); score > bestScore {
				best, bestScore = slices.Clone(path), score
			}
			logProb = logAdd(logProb, sumAlong(plainLog, m, seq, path))
		})
		if got := plainViterbi(m, seq); !slices.Equal(got, best) {
			t.Fatalf("plain path = %v, want %v", got, best)
		}
		if got := plainForwardBackward(m, seq).logProb; !near(got, logProb, 1e-12) {
			t.Fatalf("plain log probability = %v, want %v", got, logProb)
		}
	})
}

func checkDecode(t *rapid.T, maxStates, maxLength int) {
	m := drawModel(t, maxStates)
	h := mustNew(t, m)
	seq := drawSequence(t, h, maxLength)
	want, r := plainViterbi(m, seq), drawRand(t)
	for _, size := range []int{0, 1, 2, 3, 1 + r.IntN(40), 1 + r.IntN(len(seq)), math.MaxInt} {
		opts := Options{Threads: 1 + r.IntN(4), ChunkSize: size}
		got, logProb, err := h.Decode(context.Background(), seq, opts)
		if _, impossible := errors.AsType[*ImpossibleError](err); impossible != (want == nil) || !slices.Equal(got, want) {
			t.Fatalf("%+v: path = %v (%v), want %v", opts, got, err, want)
		}
		if want != nil && !near(logProb, sumAlong(plainLog, m, seq, want), 1e-11) {
			t.Fatalf("log probability = %v, want %v", logProb, sumAlong(plainLog, m, seq, want))
		}
	}
}

func TestDecodeIsTheSerialPathForAnyChunks(t *testing.T) {
	for _, size := range [][2]int{{4, 200}, {20, 200}, {9, 100}, {6, 10_000}, {300, 3}} {
		rapid.Check(t, func(t *rapid.T) { checkDecode(t, size[0], size[1]) })
	}
}

func TestViterbiMatrixLeadsToTheSamePath(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := drawModel(t, 12)
		h := mustNew(t, m)
		seq := drawSequence(t, h, 40)
		var (
			back [][]State
			last []float64
		)
		err := h.ViterbiMatrix(context.Background(), seq, func(_ int, logProbs []float64, previous []State) error {
			back, last = append(back, slices.Clone(previous)), slices.Clone(logProbs)
			return nil
		})
		want := plainViterbi(m, seq)
		if (err != nil) != (want == nil) {
			t.Fatalf("error = %v, with path %v", err, want)
		}
		for i := 1; i < len(want); i++ {
			if got := back[i][want[i]]; got != want[i-1] {
				t.Fatalf("predecessor at %d = %d, want %d", i, got, want[i-1])
			}
		}
		if want != nil && !near(last[want[len(want)-1]], sumAlong(plainLog, m, seq, want), 1e-11) {
			t.Fatalf("last column = %v, want %v in it", last, sumAlong(plainLog, m, seq, want))
		}
	})
}

// Survivors never merge here, so every guess is wrong, and the state that wins
// trails by a long way until the end.
func TestDecodeRecoversFromWrongGuesses(t *testing.T) {
	h := mustNew(t, twoCoins())
	seq := slices.Concat(slices.Repeat([]Symbol{0}, 200_000), slices.Repeat([]Symbol{1}, 200_001))
	path, _, err := h.Decode(t.Context(), seq, Options{Threads: 3, ChunkSize: 10_000})
	if err != nil || slices.Contains(path, 0) {
		t.Errorf("the path leaves state 1 (%v)", err)
	}
}

// twoCoins picks one of two biased coins and keeps it.
func twoCoins() *Model {
	return &Model{States: names(2), Symbols: names(2), Parameters: Parameters{
		Initial: []float64{0.5, 0.5}, Transition: [][]float64{{1, 0}, {0, 1}}, Emission: [][]float64{{0.9, 0.1}, {0.1, 0.9}},
	}}
}

type zeroSource int

func (s zeroSource) Len() int                 { return int(s) }
func (s zeroSource) Read(dst []Symbol, _ int) { clear(dst) }

// At 1,380 nats a step, a score that was never normalised would pass 2^63 five
// times over.
func TestScoresDoNotOverflow(t *testing.T) {
	m := &Model{States: names(3), Symbols: names(2), Parameters: Parameters{
		Initial:    []float64{0.5, 0.5, 0},
		Transition: [][]float64{{1e-300, 1e-300, 1}, {1e-300, 2e-300, 1}, {0, 0, 1}},
		Emission:   [][]float64{{1e-300, 1}, {1e-300, 1}, {0, 1}},
	}}
	const length = 8_000_000
	wrong, err := DecodeChunks(t.Context(), mustNew(t, m), zeroSource(length), Options{ChunkSize: length}, func(_ int, states []State) bool {
		return slices.Min(states) != 1 || slices.Max(states) != 1
	})
	if err != nil || wrong[0] {
		t.Errorf("the path leaves state 1 (%v)", err)
	}
}

func TestCancelling(t *testing.T) {
	h := mustNew(t, twoCoins())
	seq, _ := h.Sample(rand.New(rand.NewPCG(1, 1)), 10_000)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, _, decodeErr := h.Decode(ctx, seq, Options{})
	_, scoreErr := h.Score(ctx, seq)
	_, _, posteriorErr := h.PosteriorDecode(ctx, seq)
	_, trainErr := BaumWelch(ctx, h.model, [][]Symbol{seq, seq}, TrainOptions{})
	for i, err := range []error{decodeErr, scoreErr, posteriorErr, trainErr} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("algorithm %d: error = %v", i, err)
		}
	}
}

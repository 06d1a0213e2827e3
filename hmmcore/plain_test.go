package hmmcore

// Slow and obvious versions of the algorithms, and random inputs for them.

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"pgregory.net/rapid"
)

func names(count int) (list []string) {
	for i := range count {
		list = append(list, strconv.Itoa(i))
	}
	return list
}

// drawModel draws models for every kernel: small, large, sparse, with few states
// to a symbol, with contexts, and with so few distinct probabilities that ties abound.
func drawModel(t *rapid.T, maxStates int) *Model {
	r := drawRand(t)
	m := &Model{
		States:  names(1 + r.IntN(maxStates)),
		Symbols: names(1 + r.IntN(5)),
	}
	ownSymbol := r.IntN(2) == 0
	if ownSymbol && len(m.States) <= slots*len(m.Symbols) {
		m.TransitionOrder = r.IntN(3)
	} else if !ownSymbol && r.IntN(2) == 0 {
		m.Order = r.IntN(3)
	}
	m.Floor = []float64{0, 0, 1e-30}[r.IntN(3)]
	zeros, levels := []float64{0, 0.3, 0.8}[r.IntN(3)], []int{1, 2, 1000}[r.IntN(3)]
	m.Parameters = m.zeros()
	for _, row := range m.rows() {
		for i := range row {
			if r.Float64() >= zeros {
				row[i] = float64(1 + r.IntN(levels))
			}
		}
		if !divideByTotal(row) {
			row[r.IntN(len(row))] = 1
		}
	}
	for state := 0; ownSymbol && state < len(m.States); state++ {
		clear(m.Emission[state])
		m.Emission[state][state%len(m.Symbols)] = 1
	}
	return m
}

func drawRand(t *rapid.T) *rand.Rand {
	return rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 1))
}

// drawSequence draws a sequence that is usually possible, and may have holes.
func drawSequence(t *rapid.T, h *HMM, maxLength int) []Symbol {
	r := drawRand(t)
	seq, _ := h.Sample(r, 1+r.IntN(1+r.IntN(maxLength)))
	if r.IntN(6) == 0 {
		seq[r.IntN(len(seq))] = Symbol(r.IntN(len(h.model.Symbols)))
	}
	for range r.IntN(2) * r.IntN(4) {
		hole := seq[r.IntN(len(seq)):]
		copy(hole, slices.Repeat([]Symbol{Missing}, 1+r.IntN(3)))
	}
	return seq
}

// plainContext returns the context of the given length that ends before seq[end].
func plainContext(m *Model, seq []Symbol, end, length int) (context int, ok bool) {
	if end < length || slices.Contains(seq[end-length:end], Missing) {
		return 0, false
	}
	for _, symbol := range seq[end-length : end] {
		context = context*len(m.Symbols) + int(symbol)
	}
	return context, true
}

// plainCells returns the cells of p for going from state i to j and emitting seq[t].
func plainCells(m *Model, p *Parameters, seq []Symbol, t, i, j int) (move, emit *float64) {
	if context, ok := plainContext(m, seq, t, m.Order); ok && seq[t] != Missing {
		emit = &p.Emission[j*m.contexts(m.Order)+context][seq[t]]
	}
	if t == 0 {
		return &p.Initial[j], emit
	}
	if context, ok := plainContext(m, seq, t-1, m.TransitionOrder); ok && m.TransitionOrder > 0 && seq[t] != Missing && seq[t-1] != Missing {
		return &p.ContextTransition[i*m.contexts(m.TransitionOrder)+context][j], emit
	}
	return &p.Transition[i][j], emit
}

func plainStep(m *Model, seq []Symbol, t, i, j int) (move, emit float64) {
	a, b := plainCells(m, &m.Parameters, seq, t, i, j)
	switch move = max(*a, m.Floor); {
	case b != nil:
		return move, *b
	case seq[t] == Missing:
		return move, 1
	}
	return move, 1 / float64(len(m.Symbols))
}

func plainLog(m *Model, seq []Symbol, t, i, j int) float64 {
	move, emit := plainStep(m, seq, t, i, j)
	return math.Log(move) + math.Log(emit)
}

// plainScore is plainLog as Viterbi rounds it. Floats hold these integers exactly.
func plainScore(m *Model, seq []Symbol, t, i, j int) float64 {
	move, emit := plainStep(m, seq, t, i, j)
	return math.Round(math.Log(move)*(1<<scoreBits)) + math.Round(math.Log(emit)*(1<<scoreBits))
}

// plainViterbi returns the best path, or nil if there is none.
func plainViterbi(m *Model, seq []Symbol) []State {
	n := len(m.States)
	scores, back := newMatrix(len(seq), n), make([]State, len(seq)*n)
	for t := range seq {
		for j := range n {
			scores[t][j] = math.Inf(-1)
			for i := range n {
				score := plainScore(m, seq, t, i, j)
				if t > 0 {
					score += scores[t-1][i]
				}
				if score > scores[t][j] {
					scores[t][j], back[t*n+j] = score, State(i)
				}
			}
		}
	}
	last := scores[len(seq)-1]
	if math.IsInf(slices.Max(last), -1) {
		return nil
	}
	path, state := make([]State, len(seq)), State(slices.Index(last, slices.Max(last)))
	for t := len(seq) - 1; t >= 0; t-- {
		path[t], state = state, back[t*n+int(state)]
	}
	return path
}

// eachPath visits every path, in the order of the tie rule.
func eachPath(states, length int, visit func([]State)) {
	path := make([]State, length)
	for number := range int(math.Pow(float64(states), float64(length))) {
		for t := range path {
			path[t], number = State(number%states), number/states
		}
		visit(path)
	}
}

func sumAlong(weight func(*Model, []Symbol, int, int, int) float64, m *Model, seq []Symbol, path []State) (total float64) {
	for t := range seq {
		total += weight(m, seq, t, int(path[max(t-1, 0)]), int(path[t]))
	}
	return total
}

func logAdd(a, b float64) float64 {
	if a, b = max(a, b), min(a, b); math.IsInf(b, -1) {
		return a
	}
	return a + math.Log1p(math.Exp(b-a))
}

type plainSums struct {
	logProb          float64
	alpha, posterior [][]float64
	counts           Parameters
}

func plainForwardBackward(m *Model, seq []Symbol) plainSums {
	n, length := len(m.States), len(seq)
	alpha, beta := newMatrix(length, n), newMatrix(length, n)
	for t := range seq {
		for j := range n {
			if alpha[t][j] = plainLog(m, seq, 0, 0, j); t == 0 {
				continue
			}
			u := length - t
			alpha[t][j], beta[u-1][j] = math.Inf(-1), math.Inf(-1)
			for i := range n {
				alpha[t][j] = logAdd(alpha[t][j], alpha[t-1][i]+plainLog(m, seq, t, i, j))
				beta[u-1][j] = logAdd(beta[u-1][j], plainLog(m, seq, u, j, i)+beta[u][i])
			}
		}
	}
	s := plainSums{math.Inf(-1), alpha, newMatrix(length, n), m.zeros()}
	for _, log := range alpha[length-1] {
		s.logProb = logAdd(s.logProb, log)
	}
	for t := range seq {
		for j := range n {
			s.posterior[t][j] = math.Exp(alpha[t][j] + beta[t][j] - s.logProb)
			for i := range n {
				move, emit := plainCells(m, &s.counts, seq, t, i, j)
				if t > 0 {
					*move += math.Exp(alpha[t-1][i] + plainLog(m, seq, t, i, j) + beta[t][j] - s.logProb)
				} else {
					*move = s.posterior[t][j]
				}
				if i == 0 && emit != nil {
					*emit += s.posterior[t][j]
				}
			}
		}
	}
	return s
}

func near(got, want, tolerance float64) bool {
	return got == want || math.Abs(got-want) <= tolerance*max(1, min(math.Abs(got), math.Abs(want)))
}

func allNear(got, want [][]float64, tolerance float64) bool {
	return slices.EqualFunc(slices.Concat(got...), slices.Concat(want...), func(a, b float64) bool { return near(a, b, tolerance) })
}

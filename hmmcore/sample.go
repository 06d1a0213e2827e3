package hmmcore

import (
	"math/rand/v2"
	"sort"

	"github.com/cistron-hmm/cistron/hmmcore/portable"
)

// Sample draws a sequence of the given length, and the path that emitted it.
func (h *HMM) Sample(r *rand.Rand, length int) (seq []Symbol, path []State) {
	m, totals := h.model, h.totals()
	draw := func(running []float64) uint16 {
		target := r.Float64() * running[len(running)-1]
		return uint16(sort.Search(len(running)-1, func(i int) bool { return running[i] > target }))
	}
	context := func(end, length int) (value int) {
		for _, symbol := range seq[end-length : end] {
			value = value*len(m.Symbols) + int(symbol)
		}
		return value
	}
	seq, path = make([]Symbol, length), make([]State, length)
	emissions, transitions := m.contexts(m.Order), m.contexts(m.TransitionOrder)
	for t := range seq {
		switch {
		case t == 0:
			path[t] = draw(totals.Initial)
		case m.TransitionOrder > 0 && t > m.TransitionOrder:
			path[t] = draw(totals.ContextTransition[int(path[t-1])*transitions+context(t-1, m.TransitionOrder)])
		default:
			path[t] = draw(totals.Transition[path[t-1]])
		}
		if t < m.Order {
			seq[t] = Symbol(r.Uint64N(uint64(len(m.Symbols))))
		} else {
			seq[t] = draw(totals.Emission[int(path[t])*emissions+context(t, m.Order)])
		}
	}
	return seq, path
}

// runningTotals returns the model's parameters summed along each row.
func (h *HMM) runningTotals() *Parameters {
	totals := h.model.Scaled(1)
	for _, row := range totals.rows() {
		empty := sum(row) == 0 // Under a floor, all are then equally likely.
		for i := range row {
			if empty {
				row[i] = float64(i + 1)
			} else if i > 0 {
				row[i] += row[i-1]
			}
		}
	}
	return totals
}

// Randomized returns a copy of m with the same zeros and random probabilities
// elsewhere. If m has no parameters yet, none are zero. States tend to stay,
// which is what most sequences call for and Baum-Welch is slow to find by itself.
func (m *Model) Randomized(r *rand.Rand) (*Model, error) {
	validate := m.Validate
	if m.Initial == nil {
		validate = m.validateShape
	}
	if err := validate(); err != nil {
		return nil, err
	}
	return m.randomized(r).sticky(), nil
}

func (m *Model) randomized(r *rand.Rand) *Model {
	random := *m
	random.Parameters = m.zeros()
	old := m.rows()
	for i, row := range random.rows() {
		for j := range row {
			if m.Initial == nil || old[i][j] > 0 {
				// A Dirichlet draw with parameter 2, which keeps clear of the edges.
				row[j] = -portable.Log((1 - r.Float64()) * (1 - r.Float64()))
			}
		}
		divideByTotal(row)
	}
	return &random
}

// sticky gives most of each row of m's transitions to staying, where that is allowed.
func (m *Model) sticky() *Model {
	for state, row := range m.Transition {
		if row[state] > 0 {
			row[state] += 3
			divideByTotal(row)
		}
	}
	return m
}

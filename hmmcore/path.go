package hmmcore

import (
	"slices"

	"github.com/cistron-hmm/cistron/hmmcore/portable"
)

// PathLogProb returns the logarithm of P(seq, path), which is -Inf if the model
// forbids the path.
func (h *HMM) PathLogProb(seq []Symbol, path []State) (float64, error) {
	if err := h.model.checkPath(seq, path, false); err != nil {
		return 0, err
	}
	return h.pathLogProb(seq, path), nil
}

func (h *HMM) pathLogProb(seq []Symbol, path []State) float64 {
	if len(seq) == 0 {
		return 0
	}
	logs := h.logs()
	total := logs.initial[path[0]] + logs.emission[int(seq[0]+1)*h.n+int(path[0])]
	var codes []uint32
	// Summing by blocks keeps the rounding error small on long sequences.
	for from := 1; from < len(seq); from += maxLeg {
		to := min(len(seq), from+maxLeg)
		if h.model.Order+h.model.TransitionOrder == 0 {
			total += logs.sumPlainSteps(seq[from:to], path[from-1:to])
			continue
		}
		subtotal := 0.0
		codes = h.emissions.encode(codes, seq, from, to)
		for i, code := range codes {
			subtotal += logs.emission[int(code)*h.n+int(path[from+i])]
		}
		s := step{transition: -1}
		if h.model.TransitionOrder > 0 {
			codes = h.steps.encode(codes, seq, from, to)
		}
		for i, code := range codes {
			if h.model.TransitionOrder > 0 {
				s = h.steps.step(int(code))
			}
			subtotal += logs.move(&s, path[from+i-1], path[from+i])
		}
		total += subtotal
	}
	return total
}

// sumPlainSteps returns the log probability of steps that have no context. The
// path opens with the state before them. This would otherwise take as long as
// finding the path does.
func (t *logTables) sumPlainSteps(seq []Symbol, path []State) (total float64) {
	n := uint64(len(t.initial))
	if len(t.steps) > 0 {
		var a, b, c, d float64
		steps := t.steps
		// One product gives the indexes of four steps, each in its field.
		for ; len(seq) >= 4 && len(path) > 4 && loadFour(seq)&highBits == 0; seq, path = seq[4:], path[4:] {
			at := (loadFour(seq)*n+loadFour(path))*n + loadFour(path[1:])
			a, b, c, d = a+steps[uint16(at)], b+steps[uint16(at>>16)], c+steps[uint16(at>>32)], d+steps[at>>48]
		}
		total = a + b + c + d
	}
	for i, symbol := range seq {
		total += t.transition[uint64(path[i])*n+uint64(path[i+1])] + t.emission[uint64(symbol+1)*n+uint64(path[i+1])]
	}
	return total
}

// logTables hold a model's logarithms.
type logTables struct {
	initial    []float64
	transition []float64 // A row for each state.
	context    []float64 // ContextTransition.
	emission   []float64 // A row of states for each code of HMM.emissions.
	// steps holds both, by symbol, previous state and state, in a small model of order 0.
	steps []float64
}

func (h *HMM) newLogTables() *logTables {
	m := h.model
	logs := func(rows ...[]float64) []float64 {
		all := slices.Concat(rows...)
		for i, p := range all {
			all[i] = portable.Log(max(p, m.Floor))
		}
		return all
	}
	t := &logTables{
		initial: logs(m.Initial), transition: logs(m.Transition...), context: logs(m.ContextTransition...),
		emission: emissionTable(h, h.n, portable.Log),
	}
	if m.Order+m.TransitionOrder == 0 && len(m.Symbols)*h.n*h.n <= 1<<12 {
		for symbol := range m.Symbols {
			for cell, log := range t.transition {
				t.steps = append(t.steps, log+t.emission[(symbol+1)*h.n+cell%h.n])
			}
		}
	}
	return t
}

// move returns the logarithm of a step's transition.
func (t *logTables) move(s *step, from, to State) float64 {
	n := len(t.initial)
	if s.transition < 0 {
		return t.transition[int(from)*n+int(to)]
	}
	return t.context[(int(from)*s.transitions+s.transition)*n+int(to)]
}

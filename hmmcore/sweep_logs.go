package hmmcore

import (
	"math"
	"slices"

	"github.com/cistron-hmm/cistron/hmmcore/portable"
)

// negligible is the logarithm of a share that leaves a float64 sum unchanged.
const negligible = -40

// normalizeLogs takes from logs the logarithm of the sum of their exponentials,
// and returns it.
func normalizeLogs(logs []float64) float64 {
	best := slices.Max(logs)
	if math.IsInf(best, -1) {
		return best
	}
	total := 0.0
	for i := range logs {
		if logs[i] -= best; logs[i] > negligible {
			total += portable.Exp(logs[i])
		}
	}
	rest := portable.Log(total)
	for i := range logs {
		logs[i] -= rest
	}
	return best + rest
}

// A logStepper takes steps in logarithms, which is slow and cannot underflow.
type logStepper struct {
	*HMM
	code            []uint32
	inContext       []edge
	totals, emitted []float64
}

// at returns the step into position t, and each state's log emission there.
func (l *logStepper) at(seq []Symbol, t int) (step, []float64) {
	l.code = l.emissions.encode(l.code, seq, t, t+1)
	emission := l.logs().emission[int(l.code[0])*l.n:][:l.n]
	l.code = l.steps.encode(l.code, seq, t, t+1)
	return l.steps.step(int(l.code[0])), emission
}

// edges returns the transitions that a step may take.
func (l *logStepper) edges(s *step) []edge {
	if s.transition < 0 {
		return l.logs().edges
	}
	l.inContext = l.inContext[:0]
	l.eachSlotPair(s, func(_ int, from, to State) {
		l.inContext = append(l.inContext, edge{from, to, l.logs().move(s, from, to)})
	})
	return l.inContext
}

// forward stores log α at t, given that at t-1.
func (l *logStepper) forward(dst, src []float64, seq []Symbol, t int) {
	s, emission := l.at(seq, t)
	l.spread(dst, src, l.edges(&s), forward)
	for state, log := range emission {
		dst[state] += log
	}
}

// backward stores log β at t-1, given that at t.
func (l *logStepper) backward(dst, src []float64, seq []Symbol, t int) {
	s, emission := l.at(seq, t)
	l.emitted = grow(l.emitted, l.n)
	for state, log := range emission {
		l.emitted[state] = src[state] + log
	}
	l.spread(dst, l.emitted, l.edges(&s), backward)
}

// spread carries src along the edges, or against them, and sums it in dst.
func (l *logStepper) spread(dst, src []float64, edges []edge, dir direction) {
	l.totals = grow(l.totals, l.n)
	totals := l.totals // In units of the largest term so far, which is in dst.
	for state := range totals {
		dst[state], totals[state] = math.Inf(-1), 1
	}
	for _, e := range edges {
		if dir == backward {
			e.from, e.to = e.to, e.from
		}
		term := src[e.from] + e.log
		switch gain := term - dst[e.to]; {
		case gain > -negligible:
			dst[e.to], totals[e.to] = term, 1
		case gain > 0:
			dst[e.to], totals[e.to] = term, 1+float64(totals[e.to]*portable.Exp(-gain))
		case gain > negligible:
			totals[e.to] += portable.Exp(gain)
		}
	}
	for state, total := range totals {
		if total != 1 {
			dst[state] += portable.Log(total)
		}
	}
}

// fillLogs fills the block's rows with logarithms, from those given.
func (s *sweeper) fillLogs(dir direction, logs []float64) {
	w, first, _ := s.ends(dir)
	steps := s.to - s.from
	w.rows = grow(w.rows, (steps+1)*s.n)
	row := func(i int) []float64 { return w.rows[i*s.n:][:s.n] }
	copy(row(first), logs)
	for i := range steps {
		if dir == forward {
			s.stepper.forward(row(i+1), row(i), s.seq, s.from+i+1)
		} else {
			s.stepper.backward(row(steps-i-1), row(steps-i), s.seq, s.to-i)
		}
	}
}

// logJoint stores log α·β at a position of the block.
func (s *sweeper) logJoint(dst []float64, t int) {
	at := (t - s.from) * s.n
	for state := range dst {
		dst[state] = s.alpha.rows[at+state] + s.beta.rows[at+state]
	}
}

// logTotal returns log Σ α·β, which is the same all along the block.
func (s *sweeper) logTotal() float64 {
	s.logJoint(s.beta.logs, s.from)
	return normalizeLogs(s.beta.logs)
}

func (s *sweeper) posteriorFromLogs(probabilities []float64, t int) {
	s.logJoint(probabilities, t)
	normalizeLogs(probabilities)
	for state, log := range probabilities {
		probabilities[state] = portable.Exp(log)
	}
}

// countFromLogs adds the expected uses of each parameter in the block's steps.
func (s *sweeper) countFromLogs(counts *Parameters) {
	total := s.logTotal()
	for t := s.from + 1; t <= s.to; t++ {
		at := (t - s.from) * s.n
		before, beta := s.alpha.rows[at-s.n:], s.beta.rows[at:]
		step, emission := s.stepper.at(s.seq, t)
		for _, e := range s.stepper.edges(&step) {
			if log := before[e.from] + e.log + emission[e.to] + beta[e.to] - total; log > logLeastEstimate {
				expected := portable.Exp(log)
				step.transitionRow(counts, e.from)[e.to] += expected
				step.countEmission(counts, e.to, expected)
			}
		}
	}
}

package hmmcore

import (
	"errors"
	"fmt"
	"slices"
)

// A Prior is a Dirichlet prior on every row of a model, given as the counts that
// it adds to those seen: a parameter α is a count of α-1. The estimate is then
// the most probable one (MAP). The zero Prior gives maximum likelihood.
type Prior struct {
	Pseudocount float64     // Added to every count.
	Counts      *Parameters // If not nil, added cell by cell.
}

// table returns the prior's count for each parameter of m.
func (p Prior) table(m *Model) (Parameters, error) {
	table := m.zeros()
	rows := table.rows()
	if p.Counts != nil {
		if !sameShape(p.Counts, &table) {
			return table, errors.New("the prior's counts are not laid out as the model's parameters are")
		}
		table.Add(p.Counts)
	}
	for _, row := range rows {
		for i := range row {
			if row[i] += p.Pseudocount; !(row[i] >= 0 && row[i] < 1e100) {
				return table, fmt.Errorf("a pseudocount is %v; use a modest number from 0 up", row[i])
			}
		}
	}
	return table, nil
}

func sameShape(p, q *Parameters) bool {
	return len(p.Transition) == len(q.Transition) && len(p.Emission) == len(q.Emission) &&
		slices.EqualFunc(p.rows(), q.rows(), func(a, b []float64) bool { return len(a) == len(b) })
}

// Add adds the counts of q, which must be laid out as p is, to p.
func (p *Parameters) Add(q *Parameters) {
	rows := p.rows()
	for r, row := range q.rows() {
		for i, v := range row {
			rows[r][i] += v
		}
	}
}

// divideByTotal makes row sum to 1, and reports whether it had anything to sum.
func divideByTotal(row []float64) bool {
	total := sum(row)
	for i := 0; i < len(row) && total > 0; i++ {
		row[i] /= total
	}
	return total > 0
}

// Estimate returns a copy of m whose probabilities are the counts, plus the
// prior's, over their row's total. It does not read those that m has.
//
// A context that was never seen takes its state's probabilities over all
// contexts. Any other empty row is uniform, or stays zero if m.Floor allows it.
func (m *Model) Estimate(counts *Parameters, prior Prior) (*Model, error) {
	if err := m.validateShape(); err != nil {
		return nil, err
	}
	p, err := prior.table(m)
	if err != nil {
		return nil, err
	}
	if !sameShape(counts, &p) {
		return nil, errors.New("the counts are not laid out as the model's parameters are")
	}
	p.Add(counts)
	settle := func(row []float64, mayBeEmpty bool) {
		if !divideByTotal(row) && !mayBeEmpty {
			copy(row, slices.Repeat([]float64{1 / float64(len(row))}, len(row)))
		}
	}
	backOff := func(rows [][]float64, overall []float64) {
		for _, row := range rows {
			if !divideByTotal(row) {
				copy(row, overall)
			}
		}
	}
	settle(p.Initial, m.Floor > 0)
	n := len(m.States)
	for state := range n {
		settle(p.Transition[state], m.Floor > 0)
		contexts := len(p.ContextTransition) / n
		backOff(p.ContextTransition[state*contexts:][:contexts], p.Transition[state])

		contexts = len(p.Emission) / n
		rows, overall := p.Emission[state*contexts:][:contexts], make([]float64, len(m.Symbols))
		for _, row := range rows {
			for symbol, count := range row {
				overall[symbol] += count
			}
		}
		settle(overall, false)
		backOff(rows, overall)
	}
	estimate := *m
	estimate.Parameters = p
	return &estimate, nil
}

// A Counter counts how often labelled paths use each parameter of a model.
type Counter struct {
	model            *Model
	emissions, steps coder
	codes            []uint32
	// States and symbols are counted from 1 here, so that Missing needs no test.
	initial, moves, emitted, inContext []uint64
}

// NewCounter returns a Counter for the states, symbols and orders of m, which
// needs no parameters yet.
func NewCounter(m *Model) (*Counter, error) {
	if err := m.validateShape(); err != nil {
		return nil, err
	}
	n := len(m.States) + 1
	c := &Counter{model: m, emissions: newCoder(m, m.Order), initial: make([]uint64, n), moves: make([]uint64, n*n)}
	c.emitted = make([]uint64, c.emissions.size()*n)
	if m.TransitionOrder > 0 {
		c.steps = newCoder(m, m.TransitionOrder-1) // Its codes are the contexts.
		c.inContext = make([]uint64, c.steps.size()*n*n)
	}
	return c, nil
}

// Add counts a sequence with its path. Steps that touch a Missing state are
// skipped, and so are the emissions of Missing symbols.
func (c *Counter) Add(seq []Symbol, path []State) error {
	if err := c.model.checkPath(seq, path, true); err != nil {
		return err
	}
	c.AddFrom(seq, path, 0)
	return nil
}

// AddFrom is Add for a long sequence given in overlapping pieces, whose values
// it does not check. The positions before from belong to the previous piece and
// are only context, so there should be more of them than the model's orders.
func (c *Counter) AddFrom(seq []Symbol, path []State, from int) {
	n, previous := len(c.initial), 0
	if from > 0 {
		previous = int(path[from-1] + 1)
	} else if len(path) > 0 {
		c.initial[path[0]+1]++
	}
	for ; from < len(seq); from += maxLeg {
		to := min(len(seq), from+maxLeg)
		c.codes = c.emissions.encode(c.codes, seq, from, to)
		moves, emitted, states := c.moves, c.emitted, path[from:to]
		for i, code := range c.codes {
			state := int(states[i] + 1)
			moves[previous*n+state]++
			emitted[int(code)*n+state]++
			previous = state
		}
		if first := max(from, 2); c.inContext != nil && first < to {
			c.codes = c.steps.encode(c.codes, seq, first-2, to-2)
			for i, context := range c.codes {
				if t := first + i; seq[t] != Missing && seq[t-1] != Missing {
					c.inContext[(int(context)*n+int(path[t-1]+1))*n+int(path[t]+1)]++
				}
			}
		}
	}
}

// Counts returns the counts so far, for Estimate.
func (c *Counter) Counts() *Parameters {
	counts, n := c.model.zeros(), len(c.initial)
	store := func(row []float64, tallies []uint64) {
		for i := range row {
			row[i] = float64(tallies[i+1])
		}
	}
	store(counts.Initial, c.initial)
	contexts := len(counts.ContextTransition) / (n - 1)
	for from, row := range counts.Transition {
		store(row, c.moves[(from+1)*n:])
		for context := range contexts {
			code := c.steps.first[c.model.TransitionOrder] + context
			store(counts.ContextTransition[from*contexts+context], c.inContext[(code*n+from+1)*n:])
		}
	}
	for code := range c.emissions.size() {
		s := c.emissions.step(code)
		for state := range State(n - 1) {
			s.countEmission(&counts, state, float64(c.emitted[code*n+int(state)+1]))
		}
	}
	return &counts
}

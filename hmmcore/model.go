// Package hmmcore evaluates, decodes, samples and trains discrete hidden Markov
// models over any alphabet.
//
// A [Model] holds the parameters. [New] prepares it as an [HMM], whose methods
// are the algorithms. A [Counter] estimates a Model from labelled paths, and
// [BaumWelch] from sequences alone.
//
// Logarithms are natural. Results have the same bits on every processor and
// for any number of threads.
package hmmcore

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
)

// A Symbol is an index into a model's Symbols, or Missing.
type Symbol = uint16

// A State is an index into a model's States.
type State = uint16

// Missing stands for a symbol that was not observed, which every state emits
// with probability 1, or for a state that was not labelled.
const Missing = math.MaxUint16

// The largest model that this package takes.
const (
	MaxStates  = 4096
	MaxSymbols = 1 << 15
	MaxCells   = 1 << 24 // Probabilities in any one matrix.
)

// tolerance is how far from 1 a row may sum. It admits 0.3333 for a third.
const tolerance = 1e-3

// A Model is a discrete hidden Markov model λ = (A, B, π).
type Model struct {
	States  []string `json:"states"`
	Symbols []string `json:"symbols"`
	// MissingSymbols are the names under which files give a Missing symbol,
	// such as N in DNA.
	MissingSymbols []string `json:"missing,omitempty"`

	// Order is the number of previous symbols that an emission depends on.
	// Each state then has a row of Emission for each such context, in the order
	// of Symbols with the oldest symbol varying slowest. Where fewer symbols
	// than that are known, all symbols are equally likely.
	Order int `json:"order,omitempty"`

	Parameters

	// TransitionOrder is the number of symbols, before a state's own, that the
	// step out of it depends on. ContextTransition is then laid out as Emission
	// is for Order, and Transition serves the steps that have too few known
	// symbols on either side. It suits Markov chains over symbols, such as the
	// codon models: Order must be 0, and at most four states may emit a symbol.
	TransitionOrder int `json:"-"`

	// Floor, if positive, stands in for initial and transition probabilities
	// below it, so that no path is forbidden. Their rows may then be all zero.
	Floor float64 `json:"-"`
}

// Parameters are the probabilities of a Model, or counts laid out like them.
type Parameters struct {
	Initial           []float64   `json:"initial"`    // π, by state.
	Transition        [][]float64 `json:"transition"` // A, from the row's state to the column's.
	Emission          [][]float64 `json:"emission"`   // B, a column for each symbol.
	ContextTransition [][]float64 `json:"-"`
}

// rows returns every distribution of p, in a fixed order.
func (p *Parameters) rows() [][]float64 {
	return slices.Concat([][]float64{p.Initial}, p.Transition, p.Emission, p.ContextTransition)
}

// zeros returns parameters of the size that m's states, symbols and orders call for.
func (m *Model) zeros() Parameters {
	n := len(m.States)
	p := Parameters{
		Initial:    make([]float64, n),
		Transition: newMatrix(n, n),
		Emission:   newMatrix(n*m.contexts(m.Order), len(m.Symbols)),
	}
	if m.TransitionOrder > 0 {
		p.ContextTransition = newMatrix(n*m.contexts(m.TransitionOrder), n)
	}
	return p
}

func newMatrix(rows, columns int) [][]float64 {
	return slices.Collect(slices.Chunk(make([]float64, rows*columns), columns))
}

// contexts returns the number of strings of the given length, or some number
// above MaxCells.
func (m *Model) contexts(length int) int {
	count := 1
	for i := 0; i < length && count <= MaxCells; i++ {
		count *= len(m.Symbols)
	}
	return count
}

// Context returns the symbols of the given length that a row of Emission or
// ContextTransition is for, oldest first.
func (m *Model) Context(row, length int) []string {
	names := make([]string, length)
	for i := length - 1; i >= 0; i-- {
		names[i] = m.Symbols[row%len(m.Symbols)]
		row /= len(m.Symbols)
	}
	return names
}

// Validate reports the first thing that keeps m from being an HMM.
func (m *Model) Validate() error {
	if err := m.validateShape(); err != nil {
		return err
	}
	if err := validateRow(m.Initial, len(m.States), "state", m.Floor > 0); err != nil {
		return fmt.Errorf("initial %w", err)
	}
	err := errors.Join(
		m.validateMatrix("transition", m.Transition, 0, len(m.States), "state"),
		m.validateMatrix("emission", m.Emission, m.Order, len(m.Symbols), "symbol"))
	if err != nil || m.TransitionOrder == 0 {
		return err
	}
	if m.emitters(slots) == nil {
		return fmt.Errorf("transitions can have a context only if at most %d states emit each symbol", slots)
	}
	return m.validateMatrix("context transition", m.ContextTransition, m.TransitionOrder, len(m.States), "state")
}

// validateShape checks everything but the parameters.
func (m *Model) validateShape() error {
	const maxOrder = 24
	n := len(m.States)
	switch {
	case n == 0 || n > MaxStates:
		return fmt.Errorf("the model has %d states; list from 1 to %d", n, MaxStates)
	case len(m.Symbols) == 0 || len(m.Symbols) > MaxSymbols:
		return fmt.Errorf("the model has %d symbols; list from 1 to %d", len(m.Symbols), MaxSymbols)
	case m.Order < 0 || m.TransitionOrder < 0:
		return errors.New("the order is negative; use 0 or more")
	case m.Order > 0 && m.TransitionOrder > 0:
		return errors.New("both emissions and transitions have a context; choose one")
	case m.Order+m.TransitionOrder > maxOrder, n*m.contexts(m.Order+1) > MaxCells, n*n*m.contexts(m.TransitionOrder) > MaxCells,
		m.TransitionOrder > 0 && !m.fitsNarrow(slots, m.TransitionOrder+1):
		return fmt.Errorf("%d states and %d symbols at order %d need too many probabilities; lower the order",
			n, len(m.Symbols), m.Order+m.TransitionOrder)
	case !(m.Floor >= 0 && m.Floor < 1):
		return fmt.Errorf("the floor is %v; use a small probability, or 0", m.Floor)
	}
	return errors.Join(validateNames("state", m.States), validateNames("symbol", slices.Concat(m.Symbols, m.MissingSymbols)))
}

func validateNames(what string, names []string) error {
	seen := make(map[string]bool, len(names))
	for _, name := range names {
		if name == "" {
			return fmt.Errorf("a %s has an empty name; give it one", what)
		}
		if seen[name] {
			return fmt.Errorf("%s %q is listed twice; rename or remove one", what, name)
		}
		seen[name] = true
	}
	return nil
}

func (m *Model) validateMatrix(name string, matrix [][]float64, order, columns int, column string) error {
	contexts := m.contexts(order)
	if want := len(m.States) * contexts; len(matrix) != want && order == 0 {
		return fmt.Errorf("%s has %d rows; give %d, one for each state", name, len(matrix), want)
	} else if len(matrix) != want {
		return fmt.Errorf("%s has %d rows; give %d, one for each of %d contexts of each state", name, len(matrix), want, contexts)
	}
	for r, row := range matrix {
		if err := validateRow(row, columns, column, m.Floor > 0 && column == "state"); err != nil {
			whose := fmt.Sprintf("state %q", m.States[r/contexts])
			if order > 0 {
				whose += " after " + strings.Join(m.Context(r, order), " ")
			}
			return fmt.Errorf("%s row %d (%s) %w", name, r+1, whose, err)
		}
	}
	return nil
}

func validateRow(row []float64, columns int, column string, mayBeEmpty bool) error {
	if len(row) != columns {
		return fmt.Errorf("has %d numbers; give %d, one for each %s", len(row), columns, column)
	}
	if i := slices.IndexFunc(row, func(p float64) bool { return !(p >= 0 && p <= 1) }); i >= 0 {
		return fmt.Errorf("holds %v; a probability lies between 0 and 1", row[i])
	}
	if total := sum(row); math.Abs(total-1) >= tolerance*0.999 && (total != 0 || !mayBeEmpty) {
		return fmt.Errorf("sums to %.6g; make it sum to 1", total)
	}
	return nil
}

func sum(values []float64) (total float64) {
	for _, v := range values {
		total += v
	}
	return total
}

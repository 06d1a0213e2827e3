package genemodel

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/cistron-hmm/cistron/hmmcore"
)

// A Chain holds the parameters of an 8-state or 12-state model. Each state is a
// base in a Class and emits only that base, so the model is a Markov chain over
// labelled bases.
type Chain struct {
	// Order is the number of previous bases that a transition depends on.
	Order       int     `json:"order"`
	Pseudocount float64 `json:"pseudocount"` // Was added to every count, for the probabilities.
	// Iterations of Baum-Welch refined the model; the counts are then expected ones.
	Iterations int `json:"iterations,omitempty"`

	States        []string    `json:"states"`
	InitialCounts []float64   `json:"initial_counts"` // Bases in each state.
	Initial       []float64   `json:"initial"`
	Counts        [][]float64 `json:"counts"` // Steps from the row's state to the column's.
	Transition    [][]float64 `json:"transition"`

	// Above order 1, each state has a row for each string of Order-1 bases that
	// may precede it, in alphabetical order. Transition then serves only the
	// steps near an unknown base or the start of a sequence.
	ContextCounts     [][]float64 `json:"context_counts,omitempty"`
	ContextTransition [][]float64 `json:"context_transition,omitempty"`
}

// MaxOrder is the highest Order of a Chain.
const MaxOrder = 8

// floor stands in for a zero probability in decoding, so that every sequence
// has a path.
const floor = 1e-30

// A Class is what a state says of its base: Noncoding, or else its codon
// position from 1 to 3. All coding bases of the 8-state model are of class 1.
type Class uint8

// Noncoding states come first, so that ties go to them.
const Noncoding Class = 0

// State returns the state of class c for a base, as gene.BaseIndex numbers it.
func (c Class) State(base uint8) hmmcore.State { return hmmcore.State(c)<<2 | hmmcore.State(base) }

// ClassOf returns the class of a state.
func ClassOf(state hmmcore.State) Class { return Class(state >> 2) }

// NewChain returns a chain with the states of the given kind and no parameters.
func NewChain(kind Kind, order int) (*Chain, error) {
	classes := map[Kind]string{EightState: "nc", TwelveState: "n123"}[kind]
	if classes == "" {
		return nil, fmt.Errorf("a model of kind %s is not a chain of bases; use %s or %s", kind, EightState, TwelveState)
	}
	if order < 1 || order > MaxOrder {
		return nil, fmt.Errorf("the order is %d; use 1 to %d", order, MaxOrder)
	}
	c := &Chain{Order: order}
	for _, class := range classes {
		for _, base := range "ACGT" {
			c.States = append(c.States, string(base)+string(class))
		}
	}
	return c, nil
}

// HMM returns c as a general HMM over A, C, G and T, which shares its matrices.
func (c *Chain) HMM() *hmmcore.Model {
	m := &hmmcore.Model{
		States: c.States, Symbols: []string{"A", "C", "G", "T"}, MissingSymbols: []string{"N"},
		Parameters:      hmmcore.Parameters{Initial: c.Initial, Transition: c.Transition, ContextTransition: c.ContextTransition},
		TransitionOrder: c.Order - 1, Floor: floor,
	}
	for state := range c.States {
		row := make([]float64, len(m.Symbols))
		row[state%len(row)] = 1
		m.Emission = append(m.Emission, row)
	}
	return m
}

func (c *Chain) validate(kind Kind) error {
	blank, err := NewChain(kind, c.Order)
	if err != nil {
		return err
	}
	if !slices.Equal(c.States, blank.States) {
		return fmt.Errorf("the states are not those of kind %s", kind)
	}
	if err := c.HMM().Validate(); err != nil {
		return err
	}
	if c.Order == 1 && len(c.ContextTransition) > 0 {
		return errors.New("a model of order 1 has no contexts")
	}
	counts := slices.Concat([][]float64{c.InitialCounts}, c.Counts, c.ContextCounts)
	invalid := func(row []float64) bool {
		return len(row) != len(c.States) || !(slices.Min(row) >= 0) || math.IsInf(slices.Max(row), 0)
	}
	if len(c.Counts) != len(c.Transition) || len(c.ContextCounts) != len(c.ContextTransition) || slices.ContainsFunc(counts, invalid) {
		return errors.New("the counts are incomplete or negative")
	}
	// A trainer wrote these rows, so they get less leeway than a person's do.
	for _, row := range slices.Concat([][]float64{c.Initial}, c.Transition, c.ContextTransition) {
		total := 0.0
		for _, p := range row {
			total += p
		}
		if total != 0 && math.Abs(total-1) > 1e-6 {
			return fmt.Errorf("a row of probabilities sums to %.9g", total)
		}
	}
	if slices.Max(slices.Concat(c.Transition...)) == 0 {
		return errors.New("every transition has probability 0")
	}
	return nil
}

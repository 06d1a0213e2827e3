package network

import (
	"math"

	"github.com/cistron-hmm/cistron/hmmcore/portable"
)

// Examples are inputs in groups, each group with one answer. All inputs have
// the same shape.
type Examples struct {
	numbers []float32
	choices []uint16
	groups  []group
	count   int // Inputs so far.
	shape   Shape
	chosen  int // Choices in each input.
	narrow  int // The first narrow category, or zero.
}

type group struct {
	first, count int32
	answer       int32
	weight       float32
}

// Add appends an input to the open group.
func (e *Examples) Add(in *Input) {
	e.shape, e.chosen = Shape{Numbers: int32(in.count), Categories: int32(in.categories)}, in.chosen
	e.narrow = in.narrow
	e.numbers, e.choices = append(e.numbers, in.numbers[:in.count]...), append(e.choices, in.choices[:in.chosen]...)
	e.count++
}

// Close ends the open group. What answer means depends on the Loss.
func (e *Examples) Close(answer int, weight float32) {
	first := int32(0)
	if len(e.groups) > 0 {
		last := e.groups[len(e.groups)-1]
		first = last.first + last.count
	}
	e.groups = append(e.groups, group{first, int32(e.count) - first, int32(answer), weight})
}

// Len returns the number of groups.
func (e *Examples) Len() int { return len(e.groups) }

// logOdds returns the log-odds of the answer 1 against 0.
func (e *Examples) logOdds() float32 {
	var weights [2]float64
	for _, g := range e.groups {
		weights[g.answer] += float64(g.weight)
	}
	return float32(portable.Log(weights[1] / weights[0]))
}

func (e *Examples) input(i int32) ([]float32, []uint16) {
	n := int(e.shape.Numbers)
	return e.numbers[int(i)*n:][:n], e.choices[int(i)*e.chosen:][:e.chosen]
}

// standardise gives every number a mean of 0 and a variance of 1, so that one
// learning rate suits them all. Each x becomes (x − shift) × scale.
func (e *Examples) standardise() (shift, scale []float32) {
	n := int(e.shape.Numbers)
	sums, squares := make([]float64, n), make([]float64, n)
	for i := range int32(e.count) {
		numbers, _ := e.input(i)
		for j, x := range numbers {
			sums[j] += float64(x)
			squares[j] += float64(x * x)
		}
	}
	shift, scale = make([]float32, n), make([]float32, n)
	for j := range n {
		mean := sums[j] / float64(e.count)
		shift[j] = float32(mean)
		if variance := squares[j]/float64(e.count) - float64(mean*mean); variance > 1e-6 {
			scale[j] = float32(1 / math.Sqrt(variance))
		}
	}
	for i := range int32(e.count) {
		numbers, _ := e.input(i)
		for j, x := range numbers {
			numbers[j] = (x - shift[j]) * scale[j]
		}
	}
	return shift, scale
}

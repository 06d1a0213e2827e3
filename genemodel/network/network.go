// Package network has the small feed-forward networks that weigh the evidence
// for a gene, and their trainer.
//
// A network maps an Input through two layers of rectified units to one number.
// Every unit adds its terms in one fixed order, and no product is fused with a
// sum, so the result has the same bits on every processor.
package network

import "fmt"

// Width is the number of units in a layer.
const Width = 32

// A Row holds the weights from one input to Width units.
type Row [Width]float32

// An Input is a list of up to 192 numbers and 16 choices among categories.
type Input struct {
	numbers [192]float32
	choices [16]uint16 // The position of each chosen category among all.

	count, chosen, categories, narrow int
}

// Reset empties in.
func (in *Input) Reset() { in.count, in.chosen, in.categories, in.narrow = 0, 0, 0, 0 }

// Extend appends n numbers, and returns them for the caller to set.
func (in *Input) Extend(n int) []float32 {
	in.count += n
	return in.numbers[in.count-n : in.count]
}

// Add appends numbers.
func (in *Input) Add(numbers ...float32) {
	dst := in.Extend(len(numbers))
	for i := range dst { // Quicker than a copy for so few.
		dst[i] = numbers[i]
	}
}

// Choose appends a choice among count categories. Larger choices mean the last.
func (in *Input) Choose(choice, count int) {
	in.choices[in.chosen] = uint16(in.categories + int(min(uint(choice), uint(count-1))))
	in.chosen, in.categories = in.chosen+1, in.categories+count
}

// Narrow marks the choices that follow as weak clues, which fitting connects to a few
// units only. Connected to all, they would be enough to memorise the examples.
func (in *Input) Narrow() { in.narrow = in.categories }

// A Shape gives the size of a network's input.
type Shape struct{ Numbers, Categories int32 }

// Rows returns the number of rows of weights in a network of this shape.
func (s Shape) Rows() int { return int(s.Numbers+s.Categories) + Width + 4 }

// A Network is a Shape and its weights. The first layer has a row of biases, then a
// row for each number and category; the second follows in the same form; then come
// the output's weights, and a row with its bias.
type Network struct {
	Shape
	Weights []Row
}

func (n *Network) first() []Row { return n.Weights[:len(n.Weights)-Width-3] }

func (n *Network) second() []Row { return n.Weights[len(n.Weights)-Width-3 : len(n.Weights)-2] }

func (n *Network) output() (weights *Row, bias *float32) {
	last := n.Weights[len(n.Weights)-2:]
	return &last[0], &last[1][0]
}

// activations are the values of the units for one input.
type activations struct{ first, second Row }

// Eval returns the network's output. The input must have the network's shape.
func (n *Network) Eval(in *Input) float32 {
	if in.count != int(n.Numbers) || in.categories != int(n.Categories) {
		panic(fmt.Sprintf("network: an input of %d numbers and %d categories does not fit %+v", in.count, in.categories, n.Shape))
	}
	var units activations
	return n.forward(&units, in.numbers[:in.count], in.choices[:in.chosen])
}

func (n *Network) forward(units *activations, numbers []float32, choices []uint16) float32 {
	gather(&units.first, n.first(), numbers, choices, 0)
	gather(&units.second, n.second(), units.first[:], nil, 0)
	weights, bias := n.output()
	var a, b, c, d float32
	for i := 0; i < Width; i += 4 {
		a += float32(weights[i] * units.second[i])
		b += float32(weights[i+1] * units.second[i+1])
		c += float32(weights[i+2] * units.second[i+2])
		d += float32(weights[i+3] * units.second[i+3])
	}
	return *bias + ((a + b) + (c + d))
}

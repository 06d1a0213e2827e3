// Package network has the small feed-forward networks that weigh the evidence
// for a gene, and their trainer.
//
// A network maps an Input through two layers of rectified units to one number.
// Every unit adds its terms in one fixed order, and no product is fused with a
// sum, so the result has the same bits on every processor.
package network

import "fmt"

// Width is the number of units that the kernels handle at once.
const Width = 32

// A Row holds the weights from one input to Width units.
type Row [Width]float32

// An Input is a list of numbers and of choices among categories.
type Input struct {
	Numbers []float32
	// Choices has the position of each chosen category among all Categories.
	Choices    []uint16
	Categories int
}

// Reset empties in and keeps its memory.
func (in *Input) Reset() { in.Numbers, in.Choices, in.Categories = in.Numbers[:0], in.Choices[:0], 0 }

// Add appends numbers.
func (in *Input) Add(numbers ...float32) {
	for _, x := range numbers { // Quicker than a copy for so few.
		in.Numbers = append(in.Numbers, x)
	}
}

// Choose appends a choice among count categories. Larger choices mean the last.
func (in *Input) Choose(choice, count int) {
	in.Choices = append(in.Choices, uint16(in.Categories+int(min(uint(choice), uint(count-1)))))
	in.Categories += count
}

// A Shape gives the sizes of a network. The first layer has Blocks × Width
// units and the second has Width.
type Shape struct{ Numbers, Categories, Blocks int32 }

// MaxBlocks is the most blocks that a first layer may have.
const MaxBlocks = 4

func (s Shape) blockRows() int { return int(1 + s.Numbers + s.Categories) }

// Rows returns the number of rows of weights in a network of this shape.
func (s Shape) Rows() int { return int(s.Blocks)*(s.blockRows()+Width) + 3 }

// A Network is a Shape and its weights. Each block of the first layer has a row
// of biases, then a row for each number and category; the second layer follows
// in the same form; then come the output's weights, and a row with its bias.
type Network struct {
	Shape
	Weights []Row
}

func (n *Network) block(b int) []Row { return n.Weights[b*n.blockRows():][:n.blockRows()] }

func (n *Network) second() []Row {
	return n.Weights[int(n.Blocks)*n.blockRows() : len(n.Weights)-2]
}

func (n *Network) output() (weights *Row, bias *float32) {
	last := n.Weights[len(n.Weights)-2:]
	return &last[0], &last[1][0]
}

// activations are the values of the units for one input.
type activations struct {
	first  [MaxBlocks * Width]float32
	second Row
}

// Eval returns the network's output. The input must have the network's shape.
func (n *Network) Eval(in *Input) float32 {
	if len(in.Numbers) != int(n.Numbers) || in.Categories != int(n.Categories) {
		panic(fmt.Sprintf("network: an input of %d numbers and %d categories does not fit %+v", len(in.Numbers), in.Categories, n.Shape))
	}
	var units activations
	return n.forward(&units, in.Numbers, in.Choices)
}

func (n *Network) forward(units *activations, numbers []float32, choices []uint16) float32 {
	for b := range int(n.Blocks) {
		gather((*Row)(units.first[b*Width:]), n.block(b), numbers, choices, 0)
	}
	gather(&units.second, n.second(), units.first[:n.Blocks*Width], nil, 0)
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

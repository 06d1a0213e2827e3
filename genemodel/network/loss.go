package network

import (
	"slices"

	"github.com/cistron-hmm/cistron/hmmcore/portable"
)

// A Loss judges the outputs for a group against its answer. It replaces each
// output by the derivative of the loss with respect to it.
type Loss func(outputs []float32, answer int) float64

// Logistic takes the sum of the outputs as the log-odds that the answer is 1
// and not 0.
func Logistic(outputs []float32, answer int) float64 {
	var sum float32
	for _, output := range outputs {
		sum += output
	}
	p := Sigmoid(sum)
	for i := range outputs {
		outputs[i] = p - float32(answer)
	}
	if answer == 0 {
		p = 1 - p
	}
	return -portable.Log(float64(max(p, 1e-7)))
}

// Choice takes the answer as the position of the right input, and the softmax
// of the outputs as its probability. A share, doubt, of the answers is taken to
// be drawn at random, so that a confidently rejected answer pulls little.
func Choice(doubt float32) Loss {
	return func(outputs []float32, answer int) float64 {
		Softmax(outputs)
		sound := float32((1 - doubt) * outputs[answer])
		likelihood := sound + doubt/float32(len(outputs)) + 1e-20
		outputs[answer]--
		for i := range outputs {
			outputs[i] *= sound / likelihood
		}
		return -portable.Log(float64(likelihood))
	}
}

// Sigmoid turns log-odds into a probability.
func Sigmoid(logOdds float32) float32 { return float32(1 / (1 + portable.Exp(-float64(logOdds)))) }

// Softmax turns scores into probabilities that sum to 1, and returns the
// logarithm of the sum of their exponentials.
func Softmax(scores []float32) float32 {
	best, sum := slices.Max(scores), float32(0)
	for i, score := range scores {
		scores[i] = float32(portable.Exp(float64(score - best)))
		sum += scores[i]
	}
	for i := range scores {
		scores[i] /= sum
	}
	return best + float32(portable.Log(float64(sum)))
}

package hmmcore_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"math/rand/v2"

	"github.com/cistron-hmm/cistron/hmmcore"
)

func coins() *hmmcore.Model {
	return &hmmcore.Model{
		States:  []string{"fair", "loaded"},
		Symbols: []string{"heads", "tails"},
		Parameters: hmmcore.Parameters{
			Initial:    []float64{0.5, 0.5},
			Transition: [][]float64{{0.9, 0.1}, {0.1, 0.9}},
			Emission:   [][]float64{{0.5, 0.5}, {0.9, 0.1}},
		},
	}
}

func Example() {
	hmm, err := hmmcore.New(coins())
	if err != nil {
		log.Fatal(err)
	}
	tosses := []hmmcore.Symbol{1, 0, 1, 1, 0, 0, 0, 0, 0, 0}
	logProb, _ := hmm.Score(context.Background(), tosses)
	path, _, _ := hmm.Decode(context.Background(), tosses, hmmcore.Options{})
	fmt.Printf("P = %.5f, best path %v\n", math.Exp(logProb), path)
	// Output: P = 0.00258, best path [0 0 0 0 1 1 1 1 1 1]
}

func ExampleCounter() {
	shape := &hmmcore.Model{States: []string{"fair", "loaded"}, Symbols: []string{"heads", "tails"}}
	counter, err := hmmcore.NewCounter(shape)
	if err != nil {
		log.Fatal(err)
	}
	if err := counter.Add([]hmmcore.Symbol{0, 1, 0, 0, 0}, []hmmcore.State{0, 0, 1, 1, 1}); err != nil {
		log.Fatal(err)
	}
	m, _ := shape.Estimate(counter.Counts(), hmmcore.Prior{Pseudocount: 1})
	fmt.Println(m.Transition, m.Emission)
	// Output: [[0.5 0.5] [0.25 0.75]] [[0.5 0.5] [0.8 0.2]]
}

func ExampleBaumWelch() {
	truth, _ := hmmcore.New(coins())
	tosses, _ := truth.Sample(rand.New(rand.NewPCG(1, 1)), 50_000)

	guess := coins()
	guess.Emission = [][]float64{{0.4, 0.6}, {0.7, 0.3}}
	fit, err := hmmcore.BaumWelch(context.Background(), guess, [][]hmmcore.Symbol{tosses}, hmmcore.TrainOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.1f\n", fit.Model.Emission)
	// Output: [[0.5 0.5] [0.9 0.1]]
}

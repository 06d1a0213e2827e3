// Package fit makes the built-in parameters from annotated genomes. It takes them
// through the same steps as the finder, and fits each network where the finder
// would use it, so that later networks learn from the mistakes of earlier ones.
package fit

import (
	"math/rand/v2"
	"os"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"

	"github.com/cistron-hmm/cistron/annotate/compare"
	"github.com/cistron-hmm/cistron/annotate/finder"
	"github.com/cistron-hmm/cistron/genemodel/candidate"
	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/genemodel/network"
	"github.com/cistron-hmm/cistron/train"
)

// Knob is temporary.
func Knob[T int | float32](name string, value T) T {
	if x, err := strconv.ParseFloat(os.Getenv("K_"+name), 64); err == nil {
		return T(x)
	}
	return value
}

// Params fits all parameters, the same for the same genomes in the same order.
// It reports its progress to logf, from several goroutines.
func Params(genomes []train.Genome, logf func(format string, args ...any)) *candidate.Params {
	var wholes []sample
	for i, g := range genomes {
		wholes = append(wholes, whole(i, g))
	}
	params := &candidate.Params{Tables: countTables(wholes)}
	var group errgroup.Group
	for _, f := range []*fitter{
		{name: "blind", scorer: &params.Blind, samples: blindSamples(wholes, rand.New(rand.NewPCG(1, 1)))},
		{name: "adapted", scorer: &params.Adapted, samples: adaptedSamples(wholes, rand.New(rand.NewPCG(2, 2))), together: true},
	} {
		if os.Getenv("SKIP") == f.name {
			continue
		}
		f.params, f.logf = params, logf
		group.Go(func() error { f.fit(); return nil })
	}
	_ = group.Wait() // Fitting cannot fail.
	return params
}

// A fitter fits one Scorer.
type fitter struct {
	name     string
	params   *candidate.Params
	scorer   *candidate.Scorer
	samples  []sample
	together bool
	logf     func(string, ...any)

	runs   []*finder.Run
	labels []*train.Labels
}

func (f *fitter) fit() {
	for _, s := range f.samples {
		run := finder.Begin(f.params, s.contigs, finder.Options{Together: f.together, Code: s.codes[0]})
		f.runs, f.labels = append(f.runs, run), append(f.labels, train.NewLabels(run.Set, s.genes))
	}
	seed := uint64(Knob("seed", 0))
	for round := range candidate.Rounds {
		f.scorer.Start[round] = f.network("start", round, f.addStarts, network.Plan{
			Loss: network.Choice(Knob("doubt", float32(0.02))), Blocks: Knob("sblocks", 1), Epochs: Knob("sepochs", 6), Batch: 128, Rate: Knob("srate", float32(0.003)),
			Decay: Knob("sdecay", float32(0.1)), ChoiceDecay: Knob("scdecay", float32(0.5)), Seed: seed,
		})
		for _, run := range f.runs {
			run.ScoreStarts(round)
		}
		f.scorer.Gene[round] = f.network("gene", round, f.addGenes, network.Plan{
			Loss: network.Logistic, Blocks: Knob("gblocks", 1), Epochs: Knob("gepochs", 6), Batch: 256, Rate: Knob("grate", float32(0.003)),
			Decay: Knob("gdecay", float32(0.1)), ChoiceDecay: Knob("gcdecay", float32(0.3)), Seed: seed,
		})
		for _, run := range f.runs {
			run.ScoreGenes(round)
			run.Conclude(round)
		}
	}
}

func (f *fitter) network(name string, round candidate.Round, add func(*network.Examples, int, candidate.Round), plan network.Plan) network.Network {
	var examples network.Examples
	for i := range f.runs {
		add(&examples, i, round)
	}
	groups, inputs := examples.Len()
	net, loss := network.Fit(&examples, plan)
	f.logf("%s %s network %d: %d examples, %d inputs of %d numbers, loss %.4f", f.name, name, round+1, groups, inputs, net.Numbers, loss)
	return *net
}

// addStarts adds each labelled gene of a sample whose start is one of several in play.
func (f *fitter) addStarts(examples *network.Examples, sample int, round candidate.Round) {
	run := f.runs[sample]
	var view candidate.View
	for i := range run.Frames {
		frame := &run.Frames[i]
		at, labelled := f.labels[sample].Start(frame)
		if !labelled || !frame.InPlay(round) {
			continue
		}
		view.Look(run.Set, frame, round)
		var inPlay []int
		for j := range frame.Starts {
			if view.InPlay(j) {
				inPlay = append(inPlay, j)
			}
		}
		if answer := slices.IndexFunc(inPlay, func(j int) bool { return frame.Starts[j].At == at }); answer >= 0 && len(inPlay) > 1 {
			for _, j := range inPlay {
				examples.Add(view.StartInput(j))
			}
			examples.Close(answer, 1)
		}
	}
}

// addGenes adds each frame of a sample that the scorer of record would judge.
func (f *fitter) addGenes(examples *network.Examples, sample int, round candidate.Round) {
	run := f.runs[sample]
	calls := make([]gene.Gene, len(run.Frames))
	for i := range run.Frames {
		frame := &run.Frames[i]
		calls[i] = run.Gene(frame.Piece, &frame.ORF, frame.Starts[frame.Best].At)
	}
	var view candidate.View
	for i, verdict := range compare.Genes(slices.Concat(f.samples[sample].genes...), calls, nil).Predicted {
		if frame := &run.Frames[i]; verdict != compare.NotJudged && frame.InPlay(round) {
			view.Look(run.Set, frame, round)
			examples.Add(view.GeneInput(frame.Best))
			answer := 1
			if verdict == compare.Extra {
				answer = 0
			}
			examples.Close(answer, 1)
		}
	}
}

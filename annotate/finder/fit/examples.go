package fit

import (
	"slices"

	"github.com/cistron-hmm/cistron/annotate/compare"
	"github.com/cistron-hmm/cistron/genemodel/candidate"
	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/genemodel/network"
)

// addStarts adds each labelled gene of a sample whose start is one of several contenders.
func (f *fitter) addStarts(examples *network.Examples, sample int, round candidate.Round) {
	run := f.runs[sample]
	var view candidate.View
	f.labels[sample].EachChoice(run.Set, round, func(frame *candidate.Frame, contenders []int, answer int) {
		if round == candidate.InContext && run.IsRead(frame.Piece) {
			return
		}
		view.Look(run.Set, frame, round)
		for _, i := range contenders {
			examples.Add(view.StartInput(i))
		}
		examples.Close(answer, 1)
	})
}

func (f *fitter) addORFs(examples *network.Examples, sample int) {
	run := f.runs[sample]
	var calls []gene.Gene
	var pieces []*candidate.Piece
	var orfs []*candidate.ORF
	run.EachORF(func(p *candidate.Piece, o *candidate.ORF) {
		calls, pieces, orfs = append(calls, run.Gene(p, o, o.Start)), append(pieces, p), append(orfs, o)
	})
	var in network.Input
	f.addJudged(examples, sample, calls, func(i int) *network.Input { return run.SieveInput(&in, pieces[i], orfs[i]) })
}

func (f *fitter) addGenes(examples *network.Examples, sample int) {
	const round = candidate.InContext
	frames, calls := f.frames(sample, func(frame *candidate.Frame) bool { return f.runs[sample].InPlay(frame, round) && !frame.Certain })
	var view candidate.View
	f.addJudged(examples, sample, calls, func(i int) *network.Input {
		view.Look(f.runs[sample].Set, frames[i], round)
		return view.GeneInput()
	})
}

// frames returns the wanted frames of a sample, and the genes that they would make.
func (f *fitter) frames(sample int, wanted func(*candidate.Frame) bool) (frames []*candidate.Frame, calls []gene.Gene) {
	run := f.runs[sample]
	for i := range run.Frames {
		if frame := &run.Frames[i]; wanted(frame) {
			frames, calls = append(frames, frame), append(calls, run.Gene(frame.Piece, &frame.ORF, frame.Starts[frame.Best].At))
		}
	}
	return frames, calls
}

func (f *fitter) judge(sample int, calls []gene.Gene) []compare.Verdict {
	return compare.Genes(slices.Concat(f.samples[sample].genes...), calls, nil).Predicted
}

// addJudged adds an example for each call, with its verdict against the sample's labels.
// Short pieces of pseudogenes are not genes, but count for less, since they look
// the part; long ones should be called, and flagged as broken.
func (f *fitter) addJudged(examples *network.Examples, sample int, calls []gene.Gene, input func(call int) *network.Input) {
	const longPiece, pieceWeight = 450, 0.3
	for i, verdict := range f.judge(sample, calls) {
		answer, weight := 1, float32(1)
		switch {
		case verdict == compare.Extra:
			answer = 0
		case verdict != compare.NotJudged:
		case calls[i].Len() < longPiece && !calls[i].Partial():
			answer, weight = 0, pieceWeight
		default:
			continue
		}
		examples.Add(input(i))
		examples.Close(answer, weight)
	}
}

// calibrate fits the probabilities of the final calls to their verdicts. Whether a
// piece of a pseudogene is a real gene is a matter of taste, so it counts for less.
func (f *fitter) calibrate() {
	var genes, starts network.Record
	for sample := range f.runs {
		frames, calls := f.frames(sample, func(frame *candidate.Frame) bool { return frame.Called })
		for i, verdict := range f.judge(sample, calls) {
			switch frame := frames[i]; {
			case verdict == compare.Extra:
				genes.Add(frame.LogOdds, 0, 1)
			case verdict == compare.Exact:
				genes.Add(frame.LogOdds, 1, 1)
				starts.Add(frame.StartLogOdds(), 1, 1)
			case verdict.WrongStart():
				genes.Add(frame.LogOdds, 1, 1)
				starts.Add(frame.StartLogOdds(), 0, 1)
			case !calls[i].Partial():
				genes.Add(frame.LogOdds, 0, 0.35)
			}
		}
	}
	f.scorer.GeneCalibration, f.scorer.StartCalibration = genes.Calibration(), starts.Calibration()
	f.logf("%s calibration of genes %.2f, of starts %.2f", f.name, f.scorer.GeneCalibration, f.scorer.StartCalibration)
}

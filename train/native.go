package train

import (
	"github.com/cistron-hmm/cistron/genemodel"
	"github.com/cistron-hmm/cistron/genemodel/candidate"
	"github.com/cistron-hmm/cistron/genemodel/network"
	"github.com/cistron-hmm/cistron/hmmcore/portable"
)

// longestCounted, in bases, keeps one giant or repetitive gene from shaping a table.
const longestCounted = 1500

// CountPairs adds the pairs of codons of a gene, in its own frame and in the two
// others of its strand.
func CountPairs(inFrame, shifted *[genemodel.CodonPairs]uint32, p *candidate.Piece, o *candidate.ORF) {
	// The stop is surer than the start, so a long gene is counted from that end.
	codons := p.Codons(o.Strand)[max(o.Start+3, o.End-longestCounted):o.End]
	for ; len(codons) >= 6; codons = codons[3:] {
		if codons[0]|codons[2]|codons[3]|codons[5] < 64 {
			inFrame[(uint(codons[0])<<6|uint(codons[3]))%genemodel.CodonPairs]++
			shifted[(uint(codons[1])<<6|uint(codons[4]))%genemodel.CodonPairs]++
			shifted[(uint(codons[2])<<6|uint(codons[5]))%genemodel.CodonPairs]++
		}
	}
}

// CountCodons fills in n's codon counts, from a set that has been scanned.
func CountCodons(n *genemodel.Native, set *candidate.Set, labels *Labels) {
	n.GC = set.GC()
	set.Parallel(genemodel.Folds, func(from, to int) {
		for fold := from; fold < to; fold++ {
			inFrame, shifted := (*[genemodel.CodonPairs]uint32)(n.Folds[fold].InFrame), (*[genemodel.CodonPairs]uint32)(n.Folds[fold].Shifted)
			set.Confident(fold, func(p *candidate.Piece, o *candidate.ORF) {
				if _, labelled := labels.Start(p, o); !labelled {
					CountPairs(inFrame, shifted, p, o)
				}
			})
			labels.Each(func(p *candidate.Piece, o *candidate.ORF) {
				if int(o.Fold) == fold {
					CountPairs(inFrame, shifted, p, o)
				}
			})
		}
	})
}

// CountSignals fills in n's start signals, from a set that has been decoded once.
func CountSignals(n *genemodel.Native, set *candidate.Set, labels *Labels) {
	var labelled, called [genemodel.Folds]int
	set.Parallel(genemodel.Folds, func(from, to int) {
		for i := range set.Frames {
			f := &set.Frames[i]
			if int(f.Fold) < from || int(f.Fold) >= to || !f.Piece.Owns(&f.ORF) {
				continue
			}
			if at, ok := labels.Start(f.Piece, &f.ORF); ok {
				labelled[f.Fold]++
				countStarts(&n.Folds[f.Fold], f, at)
			} else if f.Posterior > 0.8 {
				called[f.Fold]++
				countStarts(&n.Folds[f.Fold], f, 0)
			}
		}
	})
	for fold := range genemodel.Folds {
		n.Labelled, n.Called = n.Labelled+labelled[fold], n.Called+called[fold]
	}
}

// countStarts counts each start of f as far as it is probable, and as a rival for
// the rest. A label, if not zero, is as good as certain.
func countStarts(counts *genemodel.Fold, f *candidate.Frame, label int32) {
	var slots candidate.Signals
	near := f.Neighbours()
	starts, rivals := (*[genemodel.SignalSlots]uint32)(counts.Starts), (*[genemodel.SignalSlots]uint32)(counts.Rivals)
	add := func(counts *[genemodel.SignalSlots]uint32, weight uint32) {
		if weight > 0 {
			for i := range candidate.SignalCount {
				counts[slots.Slot(i)] += weight
			}
		}
	}
	for i := range f.Starts {
		start := &f.Starts[i]
		weight := uint32(float32(start.Probability*genemodel.StartWeight) + 0.5)
		if label == start.At {
			weight = genemodel.StartWeight
		} else if label != 0 {
			weight = 0
		}
		if f.HasSignals(start.At) {
			slots.Read(f, start, &near)
			add(starts, weight)
			add(rivals, genemodel.StartWeight-weight)
		}
	}
}

// FitLean sets how much further n leans toward upstream starts, to suit the labels
// best, from a set that has been through both rounds. Annotators differ in this
// more than organisms do: many once took the longest frame on principle.
func FitLean(n *genemodel.Native, set *candidate.Set, labels *Labels) {
	const steps, step = 21, 0.1
	lean := func(i int) float32 { return float32(i-steps/2) * step }
	var likelihoods [steps]float64
	labels.EachChoice(set, candidate.InContext, func(f *candidate.Frame, contenders []int, answer int) {
		scores := make([]float32, len(contenders))
		for i := range likelihoods {
			for rank, start := range contenders {
				scores[rank] = float32(portable.Log(float64(f.Starts[start].Probability))) - float32(float32(lean(i))*float32(rank))
			}
			network.Softmax(scores)
			const mislabelled = 0.1
			likelihoods[i] += portable.Log(float64(scores[answer]) + mislabelled)
		}
	})
	best := steps / 2
	for i := range likelihoods {
		const priorWeight = 20 // A few labels move nothing.
		if likelihoods[i] -= float64(priorWeight * float64(lean(i)*lean(i))); i == 0 || likelihoods[i] > likelihoods[best] {
			best = i
		}
	}
	n.Lean = lean(best)
}

package train

import (
	"hash/maphash"
	"sync/atomic"

	"github.com/cistron-hmm/cistron/genemodel"
	"github.com/cistron-hmm/cistron/genemodel/candidate"
	"github.com/cistron-hmm/cistron/genemodel/network"
	"github.com/cistron-hmm/cistron/hmmcore/portable"
)

// counted returns the codons of a gene that count. A limit keeps one giant from
// shaping a table, and the stop is surer than the start.
func counted(p *candidate.Piece, o *candidate.ORF) []byte {
	const longest = 1500
	return p.Codons(o.Strand)[max(o.Start+3, o.End-longest):o.End]
}

// CountPairs adds the pairs of codons of a gene, in its own frame and in the two
// others of its strand.
func CountPairs(inFrame, shifted *[genemodel.CodonPairs]uint32, p *candidate.Piece, o *candidate.ORF) {
	for codons := counted(p, o); len(codons) >= 6; codons = codons[3:] {
		if codons[0]|codons[2]|codons[3]|codons[5] < 64 {
			inFrame[(uint(codons[0])<<6|uint(codons[3]))%genemodel.CodonPairs]++
			shifted[(uint(codons[1])<<6|uint(codons[4]))%genemodel.CodonPairs]++
			shifted[(uint(codons[2])<<6|uint(codons[5]))%genemodel.CodonPairs]++
		}
	}
}

// CountCodons fills in n's codon counts, from a set that has been scanned. Copies of
// a gene, as in a transposon or an amplified region, say nothing new and count once.
// It returns how many copies the average gene has.
func CountCodons(n *genemodel.Native, set *candidate.Set, labels *Labels) (copies int) {
	n.GC = set.GC()
	var all, distinct atomic.Int64
	seed := maphash.MakeSeed()
	set.Parallel(genemodel.Folds, func(from, to int) {
		for fold := from; fold < to; fold++ {
			seen := map[uint64]bool{}
			count := func(p *candidate.Piece, o *candidate.ORF) {
				all.Add(1)
				if hash := maphash.Bytes(seed, counted(p, o)); !seen[hash] {
					seen[hash] = true
					CountPairs((*[genemodel.CodonPairs]uint32)(n.Folds[fold].InFrame), (*[genemodel.CodonPairs]uint32)(n.Folds[fold].Shifted), p, o)
				}
			}
			set.Confident(fold, func(p *candidate.Piece, o *candidate.ORF) {
				if _, labelled := labels.Start(p, o); !labelled {
					count(p, o)
				}
			})
			labels.Each(func(p *candidate.Piece, o *candidate.ORF) {
				if int(o.Fold) == fold {
					count(p, o)
				}
			})
			distinct.Add(int64(len(seen)))
		}
	})
	return int(all.Load() / max(distinct.Load(), 1))
}

// CountSignals fills in n's start signals, from a set that has been decoded once
// and has so many copies of the average gene.
func CountSignals(n *genemodel.Native, set *candidate.Set, labels *Labels, copies int) {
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
		for _, counts := range [][]uint32{n.Folds[fold].Starts, n.Folds[fold].Rivals} {
			for i := 0; i < len(counts) && copies > 1; i++ {
				counts[i] /= uint32(copies)
			}
		}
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
		// Most starts lie deep in their gene, and are no rivals at all.
		if f.HasSignals(start.At) && (weight > 0 || start.Probability > 1e-4) {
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

package adapt

import (
	"hash/maphash"
	"slices"
	"sync/atomic"

	"github.com/cistron-hmm/cistron/genemodel"
	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/internal/cds/coding"
	"github.com/cistron-hmm/cistron/internal/cds/orf"
	"github.com/cistron-hmm/cistron/internal/parallel"
)

// counted returns the codons of a gene that count. A limit keeps one giant from
// shaping a table, and the stop is surer than the start.
func counted(r *orf.Region, o *orf.ORF) []byte {
	const longest = 1500
	return r.Codons[o.Strand][max(o.Start+3, o.End-longest):o.End]
}

// CountPairs adds the pairs of codons of a gene, in its own frame and in the two
// others of its strand.
func CountPairs(inFrame, shifted *[genemodel.CodonPairs]uint32, r *orf.Region, o *orf.ORF) {
	for codons := counted(r, o); len(codons) >= 6; codons = codons[3:] {
		if codons[0]|codons[2]|codons[3]|codons[5] < 64 {
			inFrame[(uint(codons[0])<<6|uint(codons[3]))%genemodel.CodonPairs]++
			shifted[(uint(codons[1])<<6|uint(codons[4]))%genemodel.CodonPairs]++
			shifted[(uint(codons[2])<<6|uint(codons[5]))%genemodel.CodonPairs]++
		}
	}
}

// Confident is the built-in coding score of a high-confidence gene.
const Confident = 10 * coding.Nat

// CountCodons returns the codon counts of the labels and of the other high-confidence
// genes of one genetic code in a scanned list. Copies of a gene, as in a transposon or an amplified region,
// say nothing new and count once. It also returns how many copies the average gene has.
func CountCodons(list *orf.List, labels *Labels, code gene.Code) (n *genemodel.Native, copies int) {
	n = genemodel.NewNative(code)
	gc, bases := 0, 0
	for i := range list.Regions {
		some, all := list.Regions[i].CountGC()
		gc += some
		bases += all
	}
	n.GC = float64(gc) / float64(max(bases, 1))
	genes := orf.Gather(list, func(genes []label, r *orf.Region, o *orf.ORF) []label {
		if !o.Dominates(Confident) || o.Code != code || !r.Counts(o) {
			return genes
		}
		if _, labelled := labels.Start(r, o); labelled {
			return genes
		}
		return append(genes, label{r, *o})
	})
	labels.Each(func(r *orf.Region, o *orf.ORF) { genes = append(genes, label{r, *o}) })
	var distinct atomic.Int64
	seed := maphash.MakeSeed()
	parallel.Ranges(genemodel.Folds, list.Threads, func(from, to int) {
		seen := make(map[uint64]bool, len(genes)*(to-from)/genemodel.Folds)
		for i := range genes {
			r, o := genes[i].region, &genes[i].orf
			if int(o.Fold) < from || int(o.Fold) >= to {
				continue
			}
			if hash := maphash.Bytes(seed, counted(r, o)); !seen[hash] {
				seen[hash] = true
				fold := &n.Folds[o.Fold]
				CountPairs((*[genemodel.CodonPairs]uint32)(fold.InFrame), (*[genemodel.CodonPairs]uint32)(fold.Shifted), r, o)
			}
		}
		distinct.Add(int64(len(seen)))
	})
	return n, len(genes) / int(max(distinct.Load(), 1))
}

// CountSignals returns n with the start signals of candidates that have been decoded once,
// among which the average gene has so many copies.
func CountSignals(n genemodel.Native, candidates []orf.Candidate, labels *Labels, copies, threads int) *genemodel.Native {
	n.Folds = slices.Clone(n.Folds)
	var labelled, called [genemodel.Folds]int
	parallel.Ranges(genemodel.Folds, threads, func(from, to int) {
		for fold := from; fold < to; fold++ {
			n.Folds[fold].Starts, n.Folds[fold].Rivals = newCounts(), newCounts()
		}
		for i := range candidates {
			c := &candidates[i]
			if int(c.Fold) < from || int(c.Fold) >= to || !c.Region.Counts(&c.ORF) {
				continue
			}
			if at, ok := labels.Start(c.Region, &c.ORF); ok {
				labelled[c.Fold]++
				countStarts(&n.Folds[c.Fold], c, at)
			} else if c.Posterior > 0.8 {
				called[c.Fold]++
				countStarts(&n.Folds[c.Fold], c, 0)
			}
		}
	})
	n.Labelled, n.Called = 0, 0
	for fold := range genemodel.Folds {
		n.Labelled += labelled[fold]
		n.Called += called[fold]
		for _, counts := range [][]uint32{n.Folds[fold].Starts, n.Folds[fold].Rivals} {
			for i := 0; i < len(counts) && copies > 1; i++ {
				counts[i] /= uint32(copies)
			}
		}
	}
	return &n
}

// newCounts returns counts of signals. A fresh page that is read before it is written
// faults twice, the second time at a cost to every thread, so they are written at once.
func newCounts() []uint32 { return slices.Repeat([]uint32{0}, genemodel.SignalSlots) }

// countStarts counts each start of c as far as it is probable, and as a rival for
// the rest. A label, if not zero, is as good as certain.
func countStarts(counts *genemodel.Fold, c *orf.Candidate, label int32) {
	var slots signals
	near := c.Neighbours()
	starts, rivals := (*[genemodel.SignalSlots]uint32)(counts.Starts), (*[genemodel.SignalSlots]uint32)(counts.Rivals)
	add := func(counts *[genemodel.SignalSlots]uint32, weight uint32) {
		if weight > 0 {
			for _, slot := range slots[:signalCount] {
				counts[slot] += weight
			}
		}
	}
	for i := range c.Starts {
		start := &c.Starts[i]
		weight := uint32(float32(start.Probability*genemodel.StartWeight) + 0.5)
		if label == start.At {
			weight = genemodel.StartWeight
		} else if label != 0 {
			weight = 0
		}
		// Most starts lie deep in their gene, and are no rivals at all.
		if hasSignals(start.At) && (weight > 0 || start.Probability > 1e-4) {
			slots.read(c, start, &near)
			add(starts, weight)
			add(rivals, genemodel.StartWeight-weight)
		}
	}
}

package candidate

import "github.com/cistron-hmm/cistron/genemodel"

// NativeTables are the scores that a genemodel.Native implies. Each fold's are
// made from the counts of the other folds.
type NativeTables struct {
	coding  [genemodel.Folds]CodingTable
	signals [genemodel.Folds][]int16
	profile profile
}

// A profile sums up the organism that a piece comes from.
type profile struct {
	gc   float32
	size float32 // Logarithm of the codons counted, or of the bases of a lone piece.
	// The Shine-Dalgarno strength summed over some starts, and their number.
	pairing, genes float32
	packing        float32 // Share of genes that start within 20 bases of a stop on their strand.
}

func (s *Set) profileOf(p *Piece) *profile {
	if s.Adapted {
		return &s.Native.profile
	}
	return &p.profile
}

// codonPrior is the weight of the prior, in codons, behind each row of a native table.
const codonPrior = 300

// NewNativeTables returns the coding tables that n implies.
func NewNativeTables(params *Params, n *genemodel.Native, opts Options) *NativeTables {
	t := &NativeTables{}
	opts.Parallel(genemodel.Folds, func(from, to int) {
		for fold := from; fold < to; fold++ {
			var inFrame, sixFrames [64 * 64]float32
			for other := range n.Folds {
				if other == fold {
					continue
				}
				counts := &n.Folds[other]
				for pair := range inFrame {
					inFrame[pair] += float32(counts.InFrame[pair])
					sixFrames[pair] += float32(counts.InFrame[pair] + counts.Shifted[pair])
				}
			}
			AddOtherStrand(&sixFrames)
			Condition(&inFrame, &params.Affinity[0], codonPrior)
			Condition(&sixFrames, &params.Affinity[1], 6*codonPrior)
			t.coding[fold].Fill(&inFrame, &sixFrames)
		}
	})
	t.profile.gc = float32(n.GC)
	t.profile.size = logCount(int(min(n.Codons(), 1<<20)) + 300)
	return t
}

// NativeCoding returns a native coding table, or nil if the set has none.
func (s *Set) NativeCoding() *CodingTable {
	if !s.Adapted {
		return nil
	}
	return &s.Native.coding[0]
}

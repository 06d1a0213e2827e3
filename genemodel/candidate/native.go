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
	// pairing is the summed Shine-Dalgarno strength of genes starts.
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

// AddOtherStrand adds to the count of each pair of codons that of its reverse complement.
func AddOtherStrand(counts *[64 * 64]float32) {
	opposite := func(codon int) int { return (codon&3<<4 | codon&12 | codon>>4) ^ 63 }
	for pair := range counts {
		if other := opposite(pair&63)<<6 | opposite(pair>>6); other >= pair {
			sum := counts[pair] + counts[other]
			counts[pair], counts[other] = sum, sum
		}
	}
}

// Condition turns counts of pairs into the probability of each codon given the
// one before. The Dirichlet prior of a row, of the given weight, is the overall
// frequency of each codon times its affinity for the row's codon.
func Condition(counts, affinity *[64 * 64]float32, weight float32) {
	var usage [64]float32
	for pair, count := range counts {
		usage[pair&63] += count
	}
	for previous := range 64 {
		row, affinities := (*[64]float32)(counts[previous<<6:]), (*[64]float32)(affinity[previous<<6:])
		var prior [64]float32
		var priorSum, sum float32
		for codon := range row {
			prior[codon] = float32((usage[codon] + 2) * affinities[codon])
			priorSum, sum = priorSum+prior[codon], sum+row[codon]
		}
		share, scale := weight/priorSum, 1/(sum+weight)
		for codon := range row {
			row[codon] = (row[codon] + float32(share*prior[codon])) * scale
		}
	}
}

// Fill sets t from the probabilities that Condition gives. Stops stay in the
// background, which is what rewards a frame for being long.
func (t *CodingTable) Fill(inFrame, sixFrames *[64 * 64]float32) {
	for pair := range t {
		if pair>>6 == taa || pair&63 == taa {
			t[pair] = 0
		} else {
			t[pair] = LogOdds(inFrame[pair] / sixFrames[pair])
		}
	}
}

// NativeCoding returns a native coding table, or nil if the set has none.
func (s *Set) NativeCoding() *CodingTable {
	if !s.Adapted {
		return nil
	}
	return &s.Native.coding[0]
}

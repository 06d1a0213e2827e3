package fit

import "github.com/cistron-hmm/cistron/genemodel/candidate"

// peptideCounts has the counts in genes, then those in their five other frames.
type peptideCounts [2][len(candidate.PeptideTable{})]float32

func countPeptides(genomes []labelled, gap uint) *peptideCounts {
	counts := &peptideCounts{}
	for _, g := range genomes {
		g.labels.Each(func(p *candidate.Piece, o *candidate.ORF) {
			end := min(o.End, o.Start+900) // Short genes are the doubtful ones, so they weigh more.
			from, to := p.Opposite(o.Start, end)
			for shift := range int32(3) {
				p.Peptides(o.Strand, o.Start+3+shift, end, gap, func(index uint) { counts[min(shift, 1)][index]++ })
				p.Peptides(1-o.Strand, from+shift, to, gap, func(index uint) { counts[1][index]++ })
			}
		})
	}
	return counts
}

func fillPeptides(table *candidate.PeptideTable, counts *peptideCounts) {
	const aminoAcids, prior = 20, 5
	for context := 0; context < len(table); context += 32 {
		coding, other := counts[0][context:][:aminoAcids], counts[1][context:][:aminoAcids]
		var codingSum, otherSum float32
		for i := range aminoAcids {
			codingSum, otherSum = codingSum+coding[i]+prior, otherSum+other[i]+prior
		}
		for i := range aminoAcids {
			table[context+i] = candidate.LogOdds((coding[i] + prior) / codingSum / ((other[i] + prior) / otherSum))
		}
	}
}

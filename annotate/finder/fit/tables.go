package fit

import (
	"github.com/cistron-hmm/cistron/genemodel"
	"github.com/cistron-hmm/cistron/genemodel/candidate"
	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/train"
)

type pairCounts = [genemodel.CodonPairs]float32

// countTables counts the coding and peptide tables from the labelled genes.
func countTables(genomes []sample) *candidate.Tables {
	const steps = 4 // Of GC, between two tables.
	var byGC [steps * candidate.GCBins][2][genemodel.CodonPairs]uint32
	var peptides [2][1 << 15]float32
	for _, g := range genomes {
		set := candidate.NewSet(nil, g.contigs, candidate.Options{})
		set.SetCodes(g.codes)
		train.NewLabels(set, g.genes).Each(func(p *candidate.Piece, o *candidate.ORF) {
			counts := &byGC[int(float32(candidate.GCPosition(p.GC(o))*steps)+0.5)]
			train.CountPairs(&counts[0], &counts[1], p, o)
			countPeptides(&peptides, p, o)
		})
	}

	// sum adds up the counts, in frame and in all six frames, with a weight for each GC.
	sum := func(weight func(position float32) float32) (counts [2]pairCounts) {
		for step := range byGC {
			w := weight(float32(step) / steps)
			for pair := range genemodel.CodonPairs {
				counts[0][pair] += float32(w * float32(byGC[step][0][pair]))
				counts[1][pair] += float32(w * float32(byGC[step][0][pair]+byGC[step][1][pair]))
			}
		}
		candidate.AddOtherStrand(&counts[1])
		return counts
	}
	near := func(bin int) func(float32) float32 {
		return func(position float32) float32 {
			return max(1-max(position-float32(bin), float32(bin)-position)/1.25, 0)
		}
	}

	t := &candidate.Tables{}
	var observed, expected [2]pairCounts
	for bin := range candidate.GCBins { // Within one GC, or affinity would only say that GC follows GC.
		for kind, counts := range sum(near(bin)) {
			addIndependent(&expected[kind], &counts)
			for pair, count := range &counts {
				observed[kind][pair] += count
			}
		}
	}
	for kind := range t.Affinity {
		for pair := range genemodel.CodonPairs {
			t.Affinity[kind][pair] = (observed[kind][pair] + 20) / (expected[kind][pair] + 20)
		}
	}
	for bin := range t.Coding {
		counts := sum(near(bin))
		for kind := range counts {
			candidate.Condition(&counts[kind], &t.Affinity[kind], 300)
		}
		readThrough(&counts[0], "TGA", 0.8, "TGG")
		readThrough(&counts[0], "TAG", 0.35, "CAG", "CAA")
		t.Coding[bin].Fill(&counts[0], &counts[1])
	}
	fillPeptides(t, &peptides)
	return t
}

// addIndependent adds the counts to expect if a codon did not depend on the one before.
func addIndependent(expected, counts *pairCounts) {
	var first, second [64]float32
	total := float32(1)
	for pair, count := range counts {
		first[pair>>6], second[pair&63], total = first[pair>>6]+count, second[pair&63]+count, total+count
	}
	for pair := range expected {
		expected[pair] += first[pair>>6] * second[pair&63] / total
	}
}

// readThrough gives a stop codon the probabilities that it has where it is
// reassigned: a share of those of its amino acid. Frames under the usual code
// never hold it, so one table serves every code.
func readThrough(probabilities *pairCounts, stop string, share float32, synonyms ...string) {
	codon := int(gene.CodonOf(stop))
	copy(probabilities[codon<<6:][:64], probabilities[int(gene.CodonOf(synonyms[0]))<<6:])
	for previous := range 64 {
		row := probabilities[previous<<6:]
		for _, synonym := range synonyms {
			row[codon] += row[gene.CodonOf(synonym)]
		}
		row[codon] *= share
	}
}

// countPeptides counts a gene's tripeptides, and those of its five other frames.
func countPeptides(counts *[2][1 << 15]float32, p *candidate.Piece, o *candidate.ORF) {
	end := min(o.End, o.Start+900) // Short genes are the doubtful ones, so they weigh more.
	from, to := p.Opposite(o.Start, end)
	for shift := range int32(3) {
		p.Peptides(o.Strand, o.Start+3+shift, end, func(index int) { counts[min(shift, 1)][index]++ })
		p.Peptides(1-o.Strand, from+shift, to, func(index int) { counts[1][index]++ })
	}
}

func fillPeptides(t *candidate.Tables, counts *[2][1 << 15]float32) {
	const aminoAcids, prior = 20, 5
	for context := 0; context < len(t.Peptides); context += 32 {
		coding, other := counts[0][context:][:aminoAcids], counts[1][context:][:aminoAcids]
		var codingSum, otherSum float32
		for i := range aminoAcids {
			codingSum, otherSum = codingSum+coding[i]+prior, otherSum+other[i]+prior
		}
		for i := range aminoAcids {
			t.Peptides[context+i] = candidate.LogOdds((coding[i] + prior) / codingSum / ((other[i] + prior) / otherSum))
		}
	}
}

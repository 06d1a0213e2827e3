package cds

import (
	"slices"

	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/internal/cds/adapt"
	"github.com/cistron-hmm/cistron/internal/cds/coding"
	"github.com/cistron-hmm/cistron/internal/cds/orf"
	"github.com/cistron-hmm/cistron/internal/cds/piece"
)

// Fragments returns nil, unless the ORFs look broken by errors. It then returns, for each
// contig, a rough gene for every ORF that is the strongest in its place; or none, if so few
// are strong that they would tell nothing. It must be called before Finish.
func (s *Scan) Fragments() [][]gene.Gene {
	if s.sparse {
		return make([][]gene.Gene, len(s.Codes))
	}
	if !s.hasShortORFs() {
		return nil
	}
	// These scores were tuned on damaged training genomes.
	const least, strong = 4 * coding.Nat, 30 * coding.Nat
	type fragment struct {
		region *orf.Region
		*orf.ORF
	}
	fragments := orf.GatherChunks(s.list, func(found []fragment, r *orf.Region, o *orf.ORF) []fragment {
		if o.Dominates(least) && r.Counts(o) {
			found = append(found, fragment{r, o})
		}
		return found
	}, func(found []fragment) { // Genes that are nearly in order are much quicker to sort.
		slices.SortFunc(found, func(a, b fragment) int { return int(a.region.Stop(a.ORF) - b.region.Stop(b.ORF)) })
	})
	all := make([]gene.Gene, len(fragments))
	for i, f := range fragments {
		g := f.region.Gene(f.ORF, f.Start)
		// Even a strong one may be the wrong frame of a broken gene.
		g.Score, g.Probability, g.StartProbability = 8, 0.95, 0.5
		if f.Best[orf.BuiltIn] < strong {
			g.Probability = 0.8
		}
		all[i] = g
	}
	return sortOut(all, len(s.Codes), func(i int) int { return fragments[i].region.Contig })
}

// hasShortORFs reports whether there are many high-confidence ORFs, and they are shorter than a sound genome's.
func (s *Scan) hasShortORFs() bool {
	// Their mean is 820 bases or more in the training genomes, and 620 to 780 with an indel in 1000.
	const shortMean, fewest = 780, 500
	bases, stops := 0, 0
	s.list.Each(func(r *orf.Region, o *orf.ORF) {
		if !o.Dominates(adapt.Confident) || !r.Counts(o) {
			return
		}
		bases += int(o.End - o.Start)
		if r.Codons[o.Strand][o.End] != piece.Outside { // Or short contigs would make short genes.
			stops++
		}
	})
	return stops >= fewest && bases < shortMean*stops
}

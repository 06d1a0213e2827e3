package cds

import (
	"slices"

	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/hmmcore/portable"
	"github.com/cistron-hmm/cistron/internal/cds/adapt"
	"github.com/cistron-hmm/cistron/internal/cds/coding"
	"github.com/cistron-hmm/cistron/internal/cds/orf"
	"github.com/cistron-hmm/cistron/internal/cds/piece"
)

// Genes returns the calls on each contig, in the order of gene.Compare.
func (r *Run) Genes() [][]gene.Gene {
	count := 0
	for i := range r.List.Regions {
		count += len(r.List.Regions[i].Calls)
	}
	return r.byContig(count, func(genes []gene.Gene, region *orf.Region) []gene.Gene {
		for _, call := range region.Calls {
			if region.Counts(&call.ORF) {
				genes = append(genes, r.describe(call.Candidate, int(call.Chosen)))
			}
		}
		return genes
	})
}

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
	all, byContig := make([]gene.Gene, 0, len(fragments)), make([][]gene.Gene, len(s.Codes))
	for _, f := range fragments {
		g := f.region.Gene(f.ORF, f.Start)
		// Even a strong one may be the wrong frame of a broken gene.
		g.Score, g.Probability, g.StartProbability = 8, 0.95, 0.5
		if f.Best[orf.BuiltIn] < strong {
			g.Probability = 0.8
		}
		all = append(all, g)
		byContig[f.region.Contig] = slices.Clip(all[len(all)-1-len(byContig[f.region.Contig]):])
	}
	sortEach(byContig)
	return byContig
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

// AllStarts returns, for each contig, a gene for every start of every candidate, in the
// order of gene.Compare.
func (r *Run) AllStarts() [][]gene.Gene {
	count := 0
	for i := range r.Candidates {
		count += len(r.Candidates[i].Starts)
	}
	return r.byContig(count, func(genes []gene.Gene, region *orf.Region) []gene.Gene {
		for i := range region.Candidates {
			c := &region.Candidates[i]
			for j := 0; j < len(c.Starts) && region.Counts(&c.ORF); j++ {
				genes = append(genes, r.describe(c, j))
			}
		}
		return genes
	})
}

// byContig sorts out the genes, at most count, that are appended for each region.
func (r *Run) byContig(count int, appendGenes func([]gene.Gene, *orf.Region) []gene.Gene) [][]gene.Gene {
	all, byContig := make([]gene.Gene, 0, count), make([][]gene.Gene, len(r.Codes))
	for i := range r.List.Regions {
		region := &r.List.Regions[i]
		from := len(all) - len(byContig[region.Contig])
		all = appendGenes(all, region)
		byContig[region.Contig] = all[from:len(all):len(all)]
	}
	sortEach(byContig)
	return byContig
}

// sortEach puts the genes of each contig in the order of gene.Compare.
func sortEach(byContig [][]gene.Gene) {
	for _, genes := range byContig {
		// A region's genes are nearly in order already, from one end or the other.
		if len(genes) > 1 && genes[0].Left > genes[len(genes)-1].Left {
			slices.Reverse(genes)
		}
		slices.SortFunc(genes, gene.Compare)
	}
}

func (r *Run) describe(c *orf.Candidate, start int) gene.Gene {
	g := c.Region.Gene(&c.ORF, c.Starts[start].At)
	g.Score, g.Probability = r.Regime.GeneCalibration.Apply(c.LogOdds)
	// The chosen start has its calibrated probability, and the others share the rest.
	chosen := c.Starts[c.Chosen].Probability
	_, g.StartProbability = r.Regime.StartCalibration.Apply(portable.Logit(chosen))
	if r.Native != nil && g.HasStart() {
		g.StartScore = r.Native.ScoreStart(c, &c.Starts[start])
	}
	if start != int(c.Chosen) {
		g.StartProbability = (1 - g.StartProbability) * min(c.Starts[start].Probability/max(1-chosen, 1e-3), 1)
	}
	return g
}

// Best returns, for each contig, every candidate with its best start, called or not.
func (r *Run) Best() [][]gene.Gene {
	return r.byContig(len(r.Candidates), func(genes []gene.Gene, region *orf.Region) []gene.Gene {
		for i := range region.Candidates {
			if c := &region.Candidates[i]; region.Counts(&c.ORF) {
				genes = append(genes, r.describe(c, int(c.Chosen)))
			}
		}
		return genes
	})
}

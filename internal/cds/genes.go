package cds

import (
	"slices"

	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/hmmcore/portable"
	"github.com/cistron-hmm/cistron/internal/cds/orf"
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
	for _, genes := range byContig {
		// A region's genes are nearly in order already, from one end or the other.
		if len(genes) > 1 && genes[0].Left > genes[len(genes)-1].Left {
			slices.Reverse(genes)
		}
		slices.SortFunc(genes, gene.Compare)
	}
	return byContig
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

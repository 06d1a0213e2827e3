package cds

import (
	"slices"

	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/hmmcore/portable"
	"github.com/cistron-hmm/cistron/internal/cds/orf"
	"github.com/cistron-hmm/cistron/internal/parallel"
)

// A pick is a candidate with one of its starts.
type pick struct {
	*orf.Candidate
	start int
}

// Genes returns the calls on each contig, in the order of gene.Compare.
func (r *Run) Genes() [][]gene.Gene {
	picks := make([]pick, 0, len(r.Candidates))
	for i := range r.List.Regions {
		for _, call := range r.List.Regions[i].Calls {
			picks = append(picks, pick{call.Candidate, int(call.Chosen)})
		}
	}
	return r.byContig(picks)
}

// Best returns, for each contig, every candidate with its best start, called or not.
func (r *Run) Best() [][]gene.Gene {
	picks := make([]pick, len(r.Candidates))
	for i := range r.Candidates {
		picks[i] = pick{&r.Candidates[i], int(r.Candidates[i].Chosen)}
	}
	return r.byContig(picks)
}

// AllStarts returns, for each contig, a gene for every start of every candidate, in the
// order of gene.Compare.
func (r *Run) AllStarts() [][]gene.Gene {
	var picks []pick
	for i := range r.Candidates {
		for start := range r.Candidates[i].Starts {
			picks = append(picks, pick{&r.Candidates[i], start})
		}
	}
	return r.byContig(picks)
}

// byContig makes genes of the picks that count, which must come in the order of their regions.
func (r *Run) byContig(picks []pick) [][]gene.Gene {
	picks = slices.DeleteFunc(picks, func(p pick) bool { return !p.Region.Counts(&p.ORF) })
	all := make([]gene.Gene, len(picks))
	parallel.Ranges(len(picks), min(r.List.Threads, 1+len(picks)/256), func(from, to int) {
		for i := from; i < to; i++ {
			all[i] = r.describe(picks[i].Candidate, picks[i].start)
		}
	})
	return sortOut(all, len(r.Codes), func(i int) int { return picks[i].Region.Contig })
}

// sortOut returns the genes of each contig, in the order of gene.Compare. Those of one
// contig must follow each other in all, whose memory they keep.
func sortOut(all []gene.Gene, contigs int, contigOf func(i int) int) [][]gene.Gene {
	byContig := make([][]gene.Gene, contigs)
	for i := range all {
		genes := &byContig[contigOf(i)]
		*genes = all[i-len(*genes) : i+1 : i+1]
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

package annotate

import (
	"context"
	"slices"

	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/internal/cds"
)

// A scope is what a stage is told about the contigs that it is given.
type scope struct {
	*Options
	// together says that the contigs come from one organism. If not, none may affect another.
	together bool
	threads  int
	buffer   *cds.Buffer // Serves both runs of the finder on noisy DNA.
}

func (o *Options) scope(together bool, threads int) scope {
	return scope{Options: o, together: together, threads: threads}
}

// A stage takes over the annotation so far, a Result for each contig, and returns it with
// its own part done. Each Result's Genes stay in the order of gene.Compare.
type stage func(ctx context.Context, s scope, results []Result) ([]Result, error)

// stages lead from bare contigs to their annotation. Those that find features keep out
// of the features that earlier ones found.
var stages = []stage{
	keepKnown,
	findRNA,
	findProteins,
	admitWeak,
	followReferences,
	dropDoubtful,
	nameProteins,
	addNoncoding,
}

// annotate takes contigs through every stage.
func (s scope) annotate(ctx context.Context, contigs []*gene.Contig) (results []Result, err error) {
	results = bareResults(contigs)
	for _, stage := range stages {
		results, err = stage(ctx, s, results)
		if err != nil {
			return nil, err
		}
	}
	return results, ctx.Err()
}

// bareResults returns a Result with no features for each contig.
func bareResults(contigs []*gene.Contig) []Result {
	results := make([]Result, len(contigs))
	for i, c := range contigs {
		results[i].Contig = c
	}
	return results
}

// annotateApart lets each long contig adapt to itself. Short ones have nothing to do
// with each other either, but it is quicker to take them in one go.
func (o *Options) annotateApart(ctx context.Context, contigs []*gene.Contig, threads int) ([]Result, error) {
	isLong := func(c *gene.Contig) bool { return c.Len() >= cds.MinAdapted }
	short, err := o.scope(false, threads).annotate(ctx, slices.DeleteFunc(slices.Clone(contigs), isLong))
	if err != nil || len(short) == len(contigs) {
		return short, err
	}
	results := make([]Result, 0, len(contigs))
	for i, c := range contigs {
		if !isLong(c) {
			results = append(results, short[0])
			short = short[1:]
			continue
		}
		long, err := o.scope(true, threads).annotate(ctx, contigs[i:i+1])
		if err != nil {
			return nil, err
		}
		results = append(results, long...)
	}
	return results, nil
}

// add puts more features among those of r. It takes over their memory.
func (r *Result) add(features []gene.Gene) {
	if !slices.IsSortedFunc(features, gene.Compare) {
		slices.SortFunc(features, gene.Compare)
	}
	if len(features) == 0 {
		return
	}
	if len(r.Genes) == 0 {
		r.Genes = features
		return
	}
	merged := make([]gene.Gene, 0, len(r.Genes)+len(features))
	for _, g := range r.Genes {
		before, _ := slices.BinarySearchFunc(features, g, gene.Compare)
		merged = append(append(merged, features[:before]...), g)
		features = features[before:]
	}
	r.Genes = append(merged, features...)
}

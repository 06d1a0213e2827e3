package annotate

import (
	"context"
	"slices"
	"sync"

	"github.com/cistron-hmm/cistron/annotate/finder"
	"github.com/cistron-hmm/cistron/genemodel/candidate"
	"github.com/cistron-hmm/cistron/genemodel/gene"
)

func (o *Options) finderOptions(together bool, threads int) finder.Options {
	return finder.Options{
		Options:  candidate.Options{Closed: o.Closed, Mask: o.Mask, Threads: threads, ChunkSize: o.ChunkSize},
		Together: together, Code: o.Code, Frozen: o.frozen,
	}
}

// scratches serve short contigs only, whose batches are small and alike.
var scratches = sync.Pool{New: func() any { return &candidate.Scratch{} }}

// find returns the genes of contigs that are taken together or each on its own.
func (o *Options) find(contigs []*gene.Contig, together bool, threads int) []Result {
	opts := o.finderOptions(together, threads)
	if !together {
		opts.Scratch = scratches.Get().(*candidate.Scratch)
		defer scratches.Put(opts.Scratch)
	}
	run := finder.Find(candidate.BuiltIn(), contigs, opts)
	results := make([]Result, len(contigs))
	for i, genes := range run.Genes() {
		if o.MinLength > 0 || o.MinProbability > 0 {
			genes = slices.DeleteFunc(genes, func(g gene.Gene) bool {
				return g.Len() < o.MinLength || g.Probability < float32(o.MinProbability)
			})
		}
		if o.Noncoding {
			genes = withNoncoding(contigs[i], genes)
		}
		results[i] = Result{Contig: contigs[i], Genes: genes, Code: run.Codes[i], coding: run.NativeCoding()}
	}
	return results
}

// findApart lets each long contig adapt to itself. Short ones have nothing to do
// with each other either, but it is quicker to score them in one set.
func (o *Options) findApart(_ context.Context, contigs []*gene.Contig, threads int) ([]Result, error) {
	isLong := func(c *gene.Contig) bool { return c.Len() >= finder.MinAdapted }
	short := o.find(slices.DeleteFunc(slices.Clone(contigs), isLong), false, threads)
	if len(short) == len(contigs) {
		return short, nil
	}
	results := make([]Result, len(contigs))
	for i, c := range contigs {
		if isLong(c) {
			results[i] = o.find(contigs[i:i+1], true, threads)[0]
		} else {
			results[i], short = short[0], short[1:]
		}
	}
	return results, nil
}

// withNoncoding adds a gap or an intergenic region wherever the sorted genes leave
// the contig uncovered.
func withNoncoding(c *gene.Contig, genes []gene.Gene) []gene.Gene {
	rows := slices.Clone(genes)
	for _, gap := range gene.Gaps(gene.Bases(c)) {
		rows = append(rows, gene.Gene{Seqid: c.ID, Span: gap, Kind: gene.Gap})
	}
	slices.SortFunc(rows, gene.Compare)
	eachUncovered(rows, c.Len(), func(span gene.Span) {
		rows = append(rows, gene.Gene{Seqid: c.ID, Span: span, Kind: gene.Intergenic})
	})
	slices.SortFunc(rows, gene.Compare)
	return rows
}

// eachUncovered calls visit with each span of a contig that none of the sorted rows covers.
func eachUncovered(rows []gene.Gene, length int, visit func(gene.Span)) {
	covered := 0
	for i := range rows {
		covered = max(covered, rows[i].Right-length) // By a gene across the origin.
	}
	for i := range rows {
		if rows[i].Left > covered {
			visit(gene.Span{Left: covered, Right: rows[i].Left})
		}
		covered = max(covered, rows[i].Right)
	}
	if covered < length {
		visit(gene.Span{Left: covered, Right: length})
	}
}

package seqio

import (
	"cmp"
	"slices"

	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// A gene of GTF or BED can have rows that begin to the right of the next gene,
// or, if it crosses the origin, to the left of all others. Tabix needs rows in
// order, so these formats hold each row in GeneWriter.scratch until none can
// come before it. Without an index, GTF keeps the rows of each gene together
// and in reading order, which gffread relies on to find the phase.

// A heldRow is a line in GeneWriter.scratch.
type heldRow struct{ left, from, to int }

// hold takes as a row the text that was appended to w.scratch.
func (w *GeneWriter) hold(left int, scratch []byte) {
	w.rows = append(w.rows, heldRow{left, len(w.scratch), len(scratch)})
	w.scratch = scratch
}

// writeRows has format hold the rows of each gene, and writes them.
func (w *GeneWriter) writeRows(c *gene.Contig, genes []gene.Gene, format func(*gene.Contig, *gene.Gene)) {
	wraps := gene.IsCircular(c) && slices.ContainsFunc(genes, func(g gene.Gene) bool { return g.Right > c.Len() })
	reach := 0
	for i := range genes {
		if !wraps && genes[i].Left >= reach {
			w.release()
		}
		format(c, &genes[i])
		reach = max(reach, genes[i].Right)
	}
	w.release()
}

func (w *GeneWriter) release() {
	if w.options.Format == OutputBED || w.options.ForIndex {
		slices.SortStableFunc(w.rows, func(a, b heldRow) int { return cmp.Compare(a.left, b.left) })
	}
	for _, row := range w.rows {
		w.buf = append(w.buf, w.scratch[row.from:row.to]...)
		w.spill()
	}
	w.rows, w.scratch = w.rows[:0], w.scratch[:0]
}

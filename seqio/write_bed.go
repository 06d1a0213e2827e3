package seqio

import "github.com/cistron-hmm/cistron/genemodel/gene"

// BED6, with the probability in thousandths as the score. A gene in pieces, or
// across the origin, has a row for each piece. (biogo's writer formats every
// field by reflection, which is too slow for reads; its reader checks our rows.)

func (w *GeneWriter) bed(c *gene.Contig, genes []gene.Gene) {
	w.seqid = appendSeqid(w.seqid[:0], c.ID, &oneWord)
	w.writeRows(c, genes, w.bedRows)
}

func (w *GeneWriter) bedRows(c *gene.Contig, g *gene.Gene) {
	var name []byte
	if g.Kind == gene.CDS {
		name = w.nextName(c, g, &oneWord)
	} else {
		name = []byte(g.Kind.String())
	}
	w.spans = appendPlainSpans(w.spans[:0], g, c.Len())
	for _, span := range w.spans {
		b := appendInt(append(append(w.scratch, w.seqid...), '\t'), span.Left)
		b = append(append(appendInt(append(b, '\t'), span.Right), '\t'), name...)
		b = appendInt(append(b, '\t'), int(float64(float64(g.Probability)*1000)+0.5))
		w.hold(span.Left, append(b, '\t', g.Strand.Symbol(), '\n'))
	}
}

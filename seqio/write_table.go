package seqio

import "github.com/cistron-hmm/cistron/genemodel/gene"

// NCBI's five-column feature table gives each piece of a feature from 5' to 3'.
// So '<' marks an open 5' end and '>' an open 3' end, on either strand.

func (w *GeneWriter) table(c *gene.Contig, genes []gene.Gene) {
	w.buf = append(oneWord.append(append(w.buf, ">Feature "...), c.ID), '\n')
	w.insdcFeatures(c, genes, &insdcLayout{feature: (*GeneWriter).tableFeature, qualifier: (*GeneWriter).tableQualifier})
}

func (w *GeneWriter) tableFeature(key string, g *gene.Gene) {
	b := w.buf
	for i, span := range w.spans {
		first, last := span.Left+1, span.Right
		if g.Strand == gene.Reverse {
			first, last = last, first
		}
		if i == 0 && !g.HasStart() {
			b = append(b, '<')
		}
		b = append(appendInt(b, first), '\t')
		if i == len(w.spans)-1 && !g.HasStop() {
			b = append(b, '>')
		}
		if b = appendInt(b, last); i == 0 {
			b = append(append(b, '\t'), key...)
		}
		b = append(b, '\n')
	}
	w.buf = b
}

func (w *GeneWriter) tableQualifier(key string, value []byte) {
	b := append(append(w.buf, "\t\t\t"...), key...)
	if value != nil {
		b = append(append(b, '\t'), value...)
	}
	w.buf = append(b, '\n')
}

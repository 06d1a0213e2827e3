package seqio

import "github.com/cistron-hmm/cistron/genemodel/gene"

// fastaWidth is the length of a line of sequence.
const fastaWidth = 60

var (
	oneWord = controlsAnd(" ")
	oneLine = controlsAnd("")
)

func (w *GeneWriter) proteins(c *gene.Contig, genes []gene.Gene)    { w.fasta(c, genes, w.proteinOf) }
func (w *GeneWriter) nucleotides(c *gene.Contig, genes []gene.Gene) { w.fasta(c, genes, w.basesOf) }

func (w *GeneWriter) fasta(c *gene.Contig, genes []gene.Gene, sequence func(*gene.Contig, *gene.Gene) []byte) {
	w.seqid = oneWord.append(w.seqid[:0], c.ID)
	for i := range genes {
		g := &genes[i]
		if g.Kind != gene.CDS {
			continue
		}
		b := append(append(append(w.buf, '>'), w.nextName(c, g, &oneWord)...), ' ')
		b = append(appendRange(append(append(b, w.seqid...), ':'), g.Span, '-'), '(', g.Strand.Symbol(), ')')
		if g.Partial() {
			b = appendPartial(append(b, " partial="...), g)
		}
		if g.Phase != 0 {
			b = append(append(b, " phase="...), '0'+g.Phase)
		}
		for _, a := range g.Attributes {
			if a.Key == "family" || a.Key == "product" {
				b = oneLine.append(append(append(append(b, ' '), a.Key...), '='), a.Value)
			}
		}
		w.buf = appendWrapped(append(b, '\n'), sequence(c, g), fastaWidth)
		w.spill()
	}
}

// basesOf returns the bases of g from 5' to 3', valid until the next call.
func (w *GeneWriter) basesOf(c *gene.Contig, g *gene.Gene) []byte {
	if g.Strand != gene.Reverse && g.Parts == nil && g.Right <= c.Len() {
		return gene.Bases(c)[g.Left:g.Right]
	}
	w.bases = g.AppendBases(w.bases[:0], gene.Bases(c))
	return w.bases
}

// proteinOf returns the protein of g, valid until the next call.
func (w *GeneWriter) proteinOf(c *gene.Contig, g *gene.Gene) []byte {
	w.protein = g.AppendProtein(w.protein[:0], w.basesOf(c, g))
	return w.protein
}

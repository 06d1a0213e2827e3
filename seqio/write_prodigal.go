package seqio

import (
	"cmp"

	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// The layouts that Prodigal 2.6.3 writes, for pipelines that parse them. They
// have only CDS in one piece, on linear contigs, and they ignore locus tags.
const (
	ProdigalGFF         OutputFormat = "prodigal-gff"
	ProdigalGBK         OutputFormat = "prodigal-gbk"
	ProdigalSCO         OutputFormat = "prodigal-sco"
	ProdigalStarts      OutputFormat = "prodigal-starts" // Lists only the start of each gene.
	ProdigalProteins    OutputFormat = "prodigal-proteins"
	ProdigalNucleotides OutputFormat = "prodigal-nucleotides"
)

func (w *GeneWriter) prodigal(c *gene.Contig, genes []gene.Gene) {
	switch w.options.Format {
	case ProdigalGFF, ProdigalSCO:
		w.prodigalHeading(c, genes, "# Sequence Data: ", "\n# Model Data: ", "\n")
	case ProdigalGBK:
		w.prodigalHeading(c, genes, "DEFINITION  ", ";", "\nFEATURES             Location/Qualifiers\n")
	case ProdigalStarts:
		w.prodigalHeading(c, genes, "# Sequence Data: ", "\n# Run Data: ",
			"\n\nBeg\tEnd\tStd\tTotal\tCodPot\tStrtSc\tCodon\tRBSMot\tSpacer\tRBSScr\tUpsScr\tTypeScr\tGCCont\n\n")
	}
	w.seqid = appendSeqid(w.seqid[:0], c.ID, &oneWord)
	for _, g := range genes {
		if g.Kind == gene.CDS {
			w.number++
			trimToCodons(&g)
			w.prodigalGene(c, &g)
			w.spill()
		}
	}
	if w.options.Format == ProdigalGBK {
		w.buf = append(w.buf, "//\n"...)
	}
}

// trimToCodons drops the odd bases at the ends of a partial gene, because
// Prodigal's users take the frame from the coordinates alone.
func trimToCodons(g *gene.Gene) {
	left, right := int(g.Phase), (g.Len()-int(g.Phase))%3
	if g.Strand == gene.Reverse {
		left, right = right, left
	}
	g.Left, g.Right, g.Phase = g.Left+left, g.Right-right, 0
}

func (w *GeneWriter) prodigalHeading(c *gene.Contig, genes []gene.Gene, before, between, after string) {
	b := appendInt(append(append(w.buf, before...), "seqnum="...), w.contigs)
	b = appendInt(append(b, ";seqlen="...), c.Len())
	b = oneLine.append(append(b, `;seqhdr="`...), c.ID)
	if c.Desc != "" {
		b = oneLine.append(append(b, ' '), c.Desc)
	}
	b = append(append(append(b, '"'), between...), "version=Prodigal.v2.6.3;run_type="...)
	if w.options.Metagenome {
		b = append(b, "Metagenomic"...)
	} else {
		b = append(b, "Single"...)
	}
	b = appendDecimal(append(b, `;model="cistron";gc_cont=`...), 100*shareGC(gene.Bases(c)), 2)
	code := w.options.Code
	if code == 0 && len(genes) > 0 {
		code = genes[0].Code
	}
	b = appendInt(append(b, ";transl_table="...), int(cmp.Or(code, gene.Bacterial)))
	w.buf = append(append(b, ";uses_sd=1"...), after...)
}

func shareGC(bases []byte) float32 {
	gc, known := gene.CountGC(bases)
	return float32(gc) / float32(max(known, 1))
}

func (w *GeneWriter) prodigalGene(c *gene.Contig, g *gene.Gene) {
	b := w.buf
	switch w.options.Format {
	case ProdigalGFF:
		b = appendRange(append(append(b, w.seqid...), "\tProdigal_v2.6.3\tCDS\t"...), g.Span, '\t')
		b = append(appendDecimal(append(b, '\t'), g.Score, 1), '\t', g.Strand.Symbol(), '\t', '0', '\t')
		b = append(appendProdigalScores(w.appendProdigalFacts(b, c, g), g), '\n')
	case ProdigalGBK:
		w.spans = append(w.spans[:0], g.Span)
		w.genbankFeature("CDS", g)
		b = append(w.buf, featureIndent+`/note="`...)
		b = append(appendProdigalScores(w.appendProdigalFacts(b, c, g), g), "\"\n"...)
	case ProdigalSCO:
		b = append(appendInt(append(b, '>'), w.number), '_')
		b = append(appendRange(b, g.Span, '_'), '_', g.Strand.Symbol(), '\n')
	case ProdigalStarts:
		b = append(appendRange(b, g.Span, '\t'), '\t', g.Strand.Symbol(), '\t')
		b = appendDecimal(append(appendDecimal(b, g.Score, 2), '\t'), g.Score, 2)
		b = append(appendStartType(append(b, "\t0.00\t"...), c, g), "\tNone\tNone\t0.00\t0.00\t0.00\t"...)
		b = append(appendGeneGC(b, c, g), "\n\n"...)
	case ProdigalProteins:
		protein := w.proteinOf(c, g)
		if g.HasStop() {
			protein = append(protein, gene.Stop)
		}
		b = appendWrapped(w.appendProdigalTitle(b, c, g), protein, 60)
	case ProdigalNucleotides:
		b = appendWrapped(w.appendProdigalTitle(b, c, g), w.basesOf(c, g), 70)
	}
	w.buf = b
}

func (w *GeneWriter) appendProdigalTitle(dst []byte, c *gene.Contig, g *gene.Gene) []byte {
	dst = append(append(append(dst, '>'), w.seqid...), '_')
	for _, n := range []int{w.number, g.Left + 1, g.Right, int(g.Strand)} {
		dst = append(appendInt(dst, n), " # "...)
	}
	return append(w.appendProdigalFacts(dst, c, g), '\n')
}

func (w *GeneWriter) appendProdigalFacts(dst []byte, c *gene.Contig, g *gene.Gene) []byte {
	dst = appendInt(append(appendInt(append(dst, "ID="...), w.contigs), '_'), w.number)
	dst = appendStartType(append(appendPartial(append(dst, ";partial="...), g), ";start_type="...), c, g)
	return appendGeneGC(append(dst, ";rbs_motif=None;rbs_spacer=None;gc_cont="...), c, g)
}

// appendProdigalScores keeps the keys of the partial scores, which parsers may
// expect. Our score has no such parts, so all of it counts as the coding score.
func appendProdigalScores(dst []byte, g *gene.Gene) []byte {
	dst = appendDecimal(append(dst, ";conf="...), min(100*g.Probability, 99.99), 2)
	dst = appendDecimal(append(dst, ";score="...), g.Score, 2)
	dst = appendDecimal(append(dst, ";cscore="...), g.Score, 2)
	return append(dst, ";sscore=0.00;rscore=0.00;uscore=0.00;tscore=0.00;"...)
}

func appendStartType(dst []byte, c *gene.Contig, g *gene.Gene) []byte {
	if !g.HasStart() {
		return append(dst, "Edge"...)
	}
	return appendStartCodon(dst, c, g)
}

func appendGeneGC(dst []byte, c *gene.Contig, g *gene.Gene) []byte {
	return appendDecimal(dst, shareGC(gene.Bases(c)[g.Left:min(g.Right, c.Len())]), 3)
}

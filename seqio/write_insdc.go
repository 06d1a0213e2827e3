package seqio

import (
	"bytes"
	"cmp"

	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// GenBank files and NCBI's feature tables hold the same features, those of the
// INSDC Feature Table Definition, and differ only in layout.

// An insdcLayout writes the parts of a feature to the GeneWriter's buffer.
type insdcLayout struct {
	// feature begins a feature of g, whose pieces are in GeneWriter.spans.
	feature   func(w *GeneWriter, key string, g *gene.Gene)
	qualifier func(w *GeneWriter, key string, value []byte)
	// translation says whether a CDS includes its protein.
	translation bool
}

// These formats are ASCII, and a value cannot hold a quote that readers agree on.
var insdcName = controlsAnd(` "`).andBeyondASCII()

func appendINSDCText(dst []byte, text string) []byte {
	for _, r := range text {
		switch {
		case r == '"':
			r = '\''
		case r < ' ':
			r = ' '
		case r > '~':
			r = '?'
		}
		dst = append(dst, byte(r))
	}
	return dst
}

func (w *GeneWriter) insdcFeatures(c *gene.Contig, genes []gene.Gene, layout *insdcLayout) {
	for i := range genes {
		g := &genes[i]
		w.spans = appendPlainSpans(w.spans[:0], g, c.Len())
		switch g.Kind {
		case gene.CDS:
			w.insdcGene(c, g, layout)
		case gene.Gap:
			layout.feature(w, "gap", g)
			layout.qualifier(w, "estimated_length", appendInt(w.text[:0], g.Len()))
		default:
			layout.feature(w, "misc_feature", g)
			if w.text = append(w.text[:0], g.Kind.String()...); g.Strand != gene.NoStrand {
				w.text = append(append(w.text, "; phase="...), '0'+g.Phase)
			}
			layout.qualifier(w, "note", w.text)
		}
		w.spill()
	}
}

func (w *GeneWriter) insdcGene(c *gene.Contig, g *gene.Gene, layout *insdcLayout) {
	name := w.nextName(c, g, &insdcName)
	for _, key := range []string{"gene", "CDS"} {
		layout.feature(w, key, g)
		layout.qualifier(w, "locus_tag", name)
		if g.Pseudo {
			layout.qualifier(w, "pseudo", nil)
		}
	}
	product := ""
	note := appendFacts(w.text[:0], c, g, "", "=", "; ")
	for _, a := range g.Attributes {
		if a.Key == "product" {
			product = a.Value
		} else if a.Key != "Name" { // It is GFF3's label for browsers.
			note = append(appendINSDCText(append(appendINSDCText(note, a.Key), '='), a.Value), "; "...)
		}
	}
	if w.text = note; len(note) > 0 {
		layout.qualifier(w, "note", bytes.TrimSuffix(note, []byte("; ")))
	}
	layout.qualifier(w, "codon_start", appendInt(w.text[:0], int(g.Phase)+1))
	layout.qualifier(w, "transl_table", appendInt(w.text[:0], int(cmp.Or(g.Code, gene.Bacterial))))
	w.text = appendINSDCText(w.text[:0], cmp.Or(product, "hypothetical protein"))
	layout.qualifier(w, "product", w.text)
	if layout.translation && !g.Pseudo {
		if protein := w.proteinOf(c, g); len(protein) > 0 {
			layout.qualifier(w, "translation", protein)
		}
	}
}

package seqio

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// The layout is that of section 3.4 of NCBI's GenBank release notes.

const (
	genbankWidth  = 79
	headingIndent = "            "
	featureIndent = "                     "
	// A real date would make equal runs give different files.
	genbankDate = "01-JAN-1980"
)

func (w *GeneWriter) genbank(c *gene.Contig, genes []gene.Gene) {
	w.seqid = insdcName.append(w.seqid[:0], c.ID)
	b := append(append(w.buf, "LOCUS       "...), w.seqid...)
	// The name and the length share 28 columns, and push the rest along if they need more.
	b = append(appendPadded(append(b, ' '), c.Len(), 27-len(w.seqid), ' '), " bp    DNA     "...)
	if gene.IsCircular(c) {
		b = append(b, "circular"...)
	} else {
		b = append(b, "linear  "...)
	}
	b = append(b, " UNK "+genbankDate+"\nDEFINITION  "...)
	w.text = bytes.TrimSuffix(bytes.TrimSpace(appendINSDCText(w.text[:0], cmp.Or(c.Desc, c.ID))), []byte("."))
	b = appendFolded(b, append(w.text, '.'), headingIndent)
	b = append(append(b, "ACCESSION   "...), w.seqid...)
	b = append(append(b, "\nVERSION     "...), w.seqid...)
	b = append(b, "\nKEYWORDS    .\nSOURCE      .\n  ORGANISM  .\n"+headingIndent+".\n"+
		"COMMENT     Genes predicted by cistron.\nFEATURES             Location/Qualifiers\n     source          1.."...)
	w.buf = append(appendInt(b, c.Len()), "\n"+featureIndent+"/mol_type=\"genomic DNA\"\n"...)
	w.insdcFeatures(c, genes, &insdcLayout{
		feature: (*GeneWriter).genbankFeature, qualifier: (*GeneWriter).genbankQualifier, translation: true,
	})
	w.genbankSequence(gene.Bases(c))
}

// appendFolded ends a line that has reached the indent with text, breaking it
// at spaces. A longer word stays whole, since readers put a space at each break.
func appendFolded(dst, text []byte, indent string) []byte {
	for width := genbankWidth - len(indent); len(text) > width; {
		end := bytes.LastIndexByte(text[:width+1], ' ')
		if end <= 0 {
			if end = width + bytes.IndexByte(text[width:], ' '); end < width {
				break
			}
		}
		dst = append(append(append(dst, text[:end]...), '\n'), indent...)
		text = bytes.TrimLeft(text[end:], " ")
	}
	return append(append(dst, text...), '\n')
}

func (w *GeneWriter) genbankFeature(key string, g *gene.Gene) {
	b := append(append(append(w.buf, "     "...), key...), featureIndent[5+len(key):]...)
	spans := w.spans
	if g.Strand == gene.Reverse {
		b = append(b, "complement("...)
		if len(spans) > 1 { // A complement reads its list backwards.
			spans = slices.Clone(spans)
			slices.Reverse(spans)
		}
	}
	if len(spans) > 1 {
		b = append(b, "join("...)
	}
	for i, span := range spans {
		if i > 0 {
			if b = append(b, ','); i%2 == 0 {
				b = append(b, "\n"+featureIndent...)
			}
		} else if g.OpenLeft {
			b = append(b, '<')
		}
		b = append(appendInt(b, span.Left+1), ".."...)
		if i == len(spans)-1 && g.OpenRight {
			b = append(b, '>')
		}
		b = appendInt(b, span.Right)
	}
	if len(spans) > 1 {
		b = append(b, ')')
	}
	if g.Strand == gene.Reverse {
		b = append(b, ')')
	}
	w.buf = append(b, '\n')
}

func (w *GeneWriter) genbankQualifier(key string, value []byte) {
	text := append(append(w.scratch[:0], '/'), key...)
	switch key {
	case "pseudo":
	case "codon_start", "transl_table", "estimated_length":
		text = append(append(text, '='), value...)
	default:
		text = append(append(append(text, `="`...), value...), '"')
	}
	w.scratch = text
	if key != "translation" {
		w.buf = appendFolded(append(w.buf, featureIndent...), text, featureIndent)
		return
	}
	for line := range slices.Chunk(text, genbankWidth-len(featureIndent)) {
		w.buf = append(append(append(w.buf, featureIndent...), line...), '\n')
	}
}

// genbankSequence writes numbered lines of six groups of ten lower-case bases.
func (w *GeneWriter) genbankSequence(bases []byte) {
	w.buf = append(w.buf, "ORIGIN\n"...)
	for at := 0; at < len(bases); at += 60 {
		b := appendPadded(w.buf, at+1, 9, ' ')
		line := bases[at:min(at+60, len(bases))]
		for ; len(line) >= 10; line = line[10:] {
			b = binary.LittleEndian.AppendUint64(append(b, ' '), binary.LittleEndian.Uint64(line)|0x20202020_20202020)
			b = append(b, line[8]|0x20, line[9]|0x20)
		}
		if len(line) > 0 {
			b = append(append(b, ' '), bytes.ToLower(line)...)
		}
		w.buf = append(b, '\n')
		w.spill()
	}
	w.buf = append(w.buf, "//\n"...)
}

package seqio

import (
	"cmp"

	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// GFF3Header is the first line of a GFF3 file.
const GFF3Header = "##gff-version 3\n"

var gff3Value = controlsAnd("%;=&,")

// gff3Seqid is the specification's set, less '/', '#' and '~'. These are common
// in the names of reads and contigs, and most tools do not undo the escapes
// before they look a name up in the FASTA file.
var gff3Seqid = controlsAnd(" \"%&'(),;<=>[\\]`{}").andBeyondASCII()

// appendSeqid appends the first column of a row, which must not begin a comment.
func appendSeqid(dst []byte, seqid string, escape *escapeSet) []byte {
	if seqid != "" && seqid[0] == '#' {
		dst, seqid = append(dst, "%23"...), seqid[1:]
	}
	return escape.append(dst, seqid)
}

// A GFF3Row is a feature of any type, for files other than a GeneWriter's.
type GFF3Row struct {
	Seqid, Source, Type string
	gene.Span
	Strand     gene.Strand
	Phase      uint8 // Written only if Type is CDS.
	Attributes []gene.Attribute
}

// Append appends the row as one line to dst, with all its text escaped.
func (r *GFF3Row) Append(dst []byte) []byte {
	dst = append(appendSeqid(dst, r.Seqid, &gff3Seqid), '\t')
	dst = append(gff3Value.append(dst, cmp.Or(r.Source, ".")), '\t')
	dst = append(gff3Value.append(dst, r.Type), '\t')
	phase := byte('.')
	if r.Type == "CDS" {
		phase = '0' + r.Phase
	}
	dst = append(appendRange(dst, r.Span, '\t'), '\t', '.', '\t', r.Strand.Symbol(), '\t', phase, '\t')
	return append(appendGFF3Attributes(dst, r.Attributes, false), '\n')
}

// appendRange appends the 1-based first and last position of s.
func appendRange(dst []byte, s gene.Span, separator byte) []byte {
	return appendInt(append(appendInt(dst, s.Left+1), separator), s.Right)
}

// appendGFF3Attributes ends the ninth column, which may be begun already.
// Empty values are left out, as GFF3 does not allow them.
func appendGFF3Attributes(dst []byte, attributes []gene.Attribute, begun bool) []byte {
	for _, a := range attributes {
		if a.Value == "" {
			continue
		}
		if begun {
			dst = append(dst, ';')
		}
		dst = gff3Value.append(append(gff3Value.append(dst, a.Key), '='), a.Value)
		begun = true
	}
	if !begun {
		dst = append(dst, '.')
	}
	return dst
}

func (w *GeneWriter) gff3(c *gene.Contig, genes []gene.Gene) {
	if c.Len() == 0 {
		return
	}
	w.seqid = appendSeqid(w.seqid[:0], c.ID, &gff3Seqid)
	b := append(append(w.buf, "##sequence-region "...), w.seqid...)
	b = append(appendInt(append(b, " 1 "...), c.Len()), '\n')
	if gene.IsCircular(c) {
		// Only under this row may a feature end beyond the contig's length.
		b = appendInt(append(append(b, w.seqid...), "\tcistron\tregion\t1\t"...), c.Len())
		b = gff3Value.append(append(b, "\t.\t.\t.\tID="...), c.ID)
		b = append(b, ":region;Is_circular=true\n"...)
	}
	w.buf = b
	for i := range genes {
		if g := &genes[i]; g.Kind == gene.CDS {
			w.gff3Gene(c, g)
		} else {
			w.buf = append(appendGFF3Attributes(w.appendSegmentColumns(w.buf, g), g.Attributes, false), '\n')
		}
		w.spill()
	}
}

// appendSegmentColumns appends the eight columns that GFF3 and GTF share.
func (w *GeneWriter) appendSegmentColumns(dst []byte, g *gene.Gene) []byte {
	dst = append(append(append(dst, w.seqid...), "\tcistron\t"...), g.Kind.String()...)
	phase := byte('.')
	if g.Kind == gene.CodingRegion && g.Strand != gene.NoStrand {
		phase = '0' + g.Phase
	}
	return append(appendRange(append(dst, '\t'), g.Span, '\t'), '\t', '.', '\t', g.Strand.Symbol(), '\t', phase, '\t')
}

// appendScore appends the sixth column of GFF3 and GTF.
func appendScore(dst []byte, g *gene.Gene) []byte {
	if !isScored(g) {
		return append(dst, '.')
	}
	return appendDecimal(dst, g.Score, 1)
}

func (w *GeneWriter) gff3Gene(c *gene.Contig, g *gene.Gene) {
	name := w.nextName(c, g, &gff3Value)

	// Text that both rows have is formatted once, and copied from the first.
	b := append(append(w.buf, w.seqid...), "\tcistron\tgene\t"...)
	from := len(b)
	b = append(appendRange(b, g.Span, '\t'), '\t')
	b = append(appendScore(b, g), '\t', g.Strand.Symbol(), '\t')
	columns := b[from:]
	b = append(append(append(b, ".\tID="...), name...), "_gene;Name="...)
	b = append(b, name...)
	from = len(b)
	if w.options.LocusTag != "" {
		b = append(append(b, ";locus_tag="...), name...)
	}
	b = appendGFF3Flags(b, g)
	flags := b[from:]
	b = append(b, '\n')

	for part, phase := range piecesOf(g) {
		b = append(append(b, w.seqid...), "\tcistron\tCDS\t"...)
		if part == g.Span {
			b = append(b, columns...)
		} else {
			b = append(appendScore(append(appendRange(b, part, '\t'), '\t'), g), '\t', g.Strand.Symbol(), '\t')
		}
		b = append(append(append(b, '0'+phase), "\tID="...), name...)
		b = append(append(append(append(b, ";Parent="...), name...), "_gene"...), flags...)
		if g.Code != 0 {
			b = appendInt(append(b, ";transl_table="...), int(g.Code))
		}
		b = appendFacts(b, c, g, ";", "=", "")
		b = append(appendGFF3Attributes(b, g.Attributes, true), '\n')
	}
	w.buf = b
}

// appendGFF3Flags marks partial genes and pseudogenes as NCBI does. Its start
// and end are the columns, so left and right on either strand.
func appendGFF3Flags(dst []byte, g *gene.Gene) []byte {
	if g.Partial() {
		dst = append(dst, ";partial=true"...)
	}
	if g.OpenLeft {
		dst = appendInt(append(dst, ";start_range=.,"...), g.Left+1)
	}
	if g.OpenRight {
		dst = append(appendInt(append(dst, ";end_range="...), g.Right), ",."...)
	}
	if g.Pseudo {
		dst = append(dst, ";pseudo=true"...)
	}
	return dst
}

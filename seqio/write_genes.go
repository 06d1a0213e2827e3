package seqio

import (
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// An OutputFormat is a way of writing genes.
type OutputFormat string

// The formats of a GeneWriter.
const (
	OutputGFF3        OutputFormat = "gff3"
	OutputGTF         OutputFormat = "gtf"
	OutputBED         OutputFormat = "bed"
	OutputGenBank     OutputFormat = "genbank"
	OutputTable       OutputFormat = "tbl"         // NCBI's five-column feature table.
	OutputProteins    OutputFormat = "proteins"    // FASTA.
	OutputNucleotides OutputFormat = "nucleotides" // FASTA.
)

// OutputFormatOf returns the format that the extension of path stands for, or
// else GFF3.
func OutputFormatOf(path string) OutputFormat {
	path = trimCompression(path)
	switch strings.ToLower(path[max(0, strings.LastIndexByte(path, '.')):]) {
	case ".gtf":
		return OutputGTF
	case ".bed":
		return OutputBED
	case ".gb", ".gbk", ".gbf", ".gbff", ".genbank":
		return OutputGenBank
	case ".tbl":
		return OutputTable
	}
	return OutputGFF3
}

// Extension returns the usual ending, with its dot, of a file in this format.
func (f OutputFormat) Extension() string {
	switch f {
	case OutputGenBank:
		return ".gbk"
	case OutputProteins:
		return ".faa"
	case OutputNucleotides:
		return ".fna"
	}
	return "." + string(f)
}

// CheckLocusTag returns an error unless prefix is empty or can begin a gene's
// name in every format.
func CheckLocusTag(prefix string) error {
	if strings.ContainsFunc(prefix, func(r rune) bool { return !isAlphanumeric(r) && r != '_' && r != '-' && r != '.' }) {
		return fmt.Errorf("the locus tag %q may hold only letters, digits, '_', '-' and '.'; NCBI asks for 3 to 12 letters and digits", prefix)
	}
	return nil
}

func isAlphanumeric(r rune) bool { return r >= '0' && r <= '9' || r|0x20 >= 'a' && r|0x20 <= 'z' }

// WriterOptions control a GeneWriter. The zero value writes GFF3.
type WriterOptions struct {
	Format OutputFormat
	// LocusTag, if set, names the genes LocusTag_00001 and onwards through the
	// file. Otherwise they are SEQID_1 and onwards on each contig.
	LocusTag string
}

// A GeneWriter writes annotated contigs in one format. It names the genes that
// have no ID by their order, so writers with the same LocusTag that are given
// the same contigs agree on every name.
type GeneWriter struct {
	w       io.Writer
	options WriterOptions
	format  func(*GeneWriter, *gene.Contig, []gene.Gene)
	err     error

	buf     []byte // Text that is yet to be written.
	contigs int    // Contigs so far, counting the current one.
	total   int    // Genes named so far.
	number  int    // Genes named on the current contig.

	// The rest is reused from gene to gene.
	seqid, name, bases, protein, scratch []byte
	stem                                 int // The bytes of name that the contig's genes share.
}

// NewGeneWriter returns a writer to w. Call Flush after the last Write.
func NewGeneWriter(w io.Writer, options WriterOptions) (*GeneWriter, error) {
	g := &GeneWriter{w: w, options: options}
	switch options.Format {
	case OutputGFF3, "":
		g.format, g.buf = (*GeneWriter).gff3, []byte(GFF3Header)
	case OutputProteins:
		g.format = (*GeneWriter).proteins
	case OutputNucleotides:
		g.format = (*GeneWriter).nucleotides
	default:
		return nil, fmt.Errorf("%q is not an output format; use gff3, gtf, bed, genbank or tbl", options.Format)
	}
	return g, CheckLocusTag(options.LocusTag)
}

// Write adds a contig and its genes, which lie on it in the order of gene.Compare.
func (w *GeneWriter) Write(c *gene.Contig, genes []gene.Gene) error {
	w.contigs++
	w.number, w.stem = 0, 0
	w.format(w, c, genes)
	w.spill()
	return w.err
}

// Flush writes what is buffered, and returns the first error of any write.
func (w *GeneWriter) Flush() error {
	if w.err == nil && len(w.buf) > 0 {
		_, w.err = w.w.Write(w.buf)
	}
	w.buf = w.buf[:0]
	return w.err
}

// spill flushes a buffer that is worth a system call and still in the cache.
func (w *GeneWriter) spill() {
	if len(w.buf) >= 128<<10 {
		_ = w.Flush() // The error is kept.
	}
}

// nextName returns the escaped name of g, the next CDS of c. The name is valid
// until the next call. Its number follows the last underscore, so the names on
// different contigs cannot collide.
func (w *GeneWriter) nextName(c *gene.Contig, g *gene.Gene, escape *escapeSet) []byte {
	w.total++
	w.number++
	if g.ID != "" {
		w.name, w.stem = escape.append(w.name[:0], g.ID), 0
		return w.name
	}
	stem, number, width := c.ID, w.number, 1
	if w.options.LocusTag != "" {
		stem, number, width = w.options.LocusTag, w.total, 5
	}
	if w.stem == 0 {
		w.name = append(escape.append(w.name[:0], stem), '_')
		w.stem = len(w.name)
	}
	w.name = appendPadded(w.name[:w.stem], number, width, '0')
	return w.name
}

// appendStartCodon appends the first three bases of g.
func appendStartCodon(dst []byte, c *gene.Contig, g *gene.Gene) []byte {
	first := g.Span
	if len(g.Parts) > 0 {
		first = g.Parts[0]
	}
	bases := gene.Bases(c)
	for i := range min(3, first.Len()) {
		at, letters := first.Left+i, "ACGTN"
		if g.Strand == gene.Reverse {
			at, letters = first.Right-1-i, "TGCAN"
		}
		if at >= len(bases) {
			at %= len(bases)
		}
		dst = append(dst, letters[gene.BaseIndex(bases[at])])
	}
	return dst
}

// isScored reports whether g is one of cistron's own calls, with probabilities.
func isScored(g *gene.Gene) bool { return g.Probability != 0 || g.Score != 0 }

// appendPartial appends a digit each for the left and the right end, 1 if it is open.
func appendPartial(dst []byte, g *gene.Gene) []byte {
	digits := [2]byte{'0', '0'}
	if g.OpenLeft {
		digits[0] = '1'
	}
	if g.OpenRight {
		digits[1] = '1'
	}
	return append(dst, digits[0], digits[1])
}

// piecesOf yields the parts of g in reading order, or its one span, with the
// phase of each.
func piecesOf(g *gene.Gene) iter.Seq2[gene.Span, uint8] {
	return func(yield func(gene.Span, uint8) bool) {
		parts, phase := g.Parts, g.Phase
		if len(parts) == 0 {
			parts = []gene.Span{g.Span}
		}
		for _, part := range parts {
			if !yield(part, phase) {
				return
			}
			phase = (phase + 3 - uint8(part.Len()%3)) % 3
		}
	}
}

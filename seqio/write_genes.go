package seqio

import (
	"fmt"
	"io"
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

// OutputFormatOf returns the format that the extension of path stands for. It is
// empty for an extension that promises something else, such as .faa or .html,
// and GFF3 for any other.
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
	case ".fa", ".faa", ".fas", ".fasta", ".ffn", ".fna", ".fastq", ".fq", ".embl", ".html", ".htm", ".json":
		return ""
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
	// ForIndex sorts the rows of GTF by start, as those of GFF3 and BED always are.
	ForIndex bool

	// Prodigal's formats state how each contig was annotated: whether as part
	// of a metagenome and with which code. A zero Code is taken from the genes.
	Metagenome bool
	Code       gene.Code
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
	seqid, name, text, bases, protein, scratch []byte
	stem                                       int // The bytes of name that the contig's genes share.
	spans                                      []gene.Span
	rows                                       []heldRow
}

// NewGeneWriter returns a writer to w. Call Flush after the last Write.
func NewGeneWriter(w io.Writer, options WriterOptions) (*GeneWriter, error) {
	g := &GeneWriter{w: w, options: options, buf: make([]byte, 0, spillSize+spillSize/4)}
	switch options.Format {
	case OutputGFF3, "":
		g.format, g.buf = (*GeneWriter).gff3, append(g.buf, GFF3Header...)
	case OutputGTF:
		g.format = (*GeneWriter).gtf
	case OutputBED:
		g.format = (*GeneWriter).bed
	case OutputGenBank:
		g.format = (*GeneWriter).genbank
	case OutputTable:
		g.format = (*GeneWriter).table
	case OutputProteins:
		g.format = (*GeneWriter).proteins
	case OutputNucleotides:
		g.format = (*GeneWriter).nucleotides
	case ProdigalGFF:
		g.format, g.buf = (*GeneWriter).prodigal, append(g.buf, "##gff-version  3\n"...)
	case ProdigalGBK, ProdigalSCO, ProdigalStarts, ProdigalProteins, ProdigalNucleotides:
		g.format = (*GeneWriter).prodigal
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
	w.send(len(w.buf))
	return w.err
}

// spillSize is enough text to be worth a system call, and still in the cache.
// Linux takes whole multiples of it a third faster than ragged amounts.
const spillSize = 128 << 10

func (w *GeneWriter) spill() {
	if len(w.buf) >= spillSize {
		w.send(len(w.buf) &^ (spillSize - 1))
	}
}

// send writes the first n bytes of the buffer.
func (w *GeneWriter) send(n int) {
	if w.err == nil && n > 0 {
		_, w.err = w.w.Write(w.buf[:n])
	}
	w.buf = append(w.buf[:0], w.buf[n:]...)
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

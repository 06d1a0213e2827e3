package seqio

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/seqio/internal/format"
)

// An OutputFormat is a way of writing genes.
type OutputFormat string

// The formats of a GeneWriter.
const (
	OutputGFF3        OutputFormat = "gff3"
	OutputGTF         OutputFormat = "gtf"
	OutputBED         OutputFormat = "bed"
	OutputTSV         OutputFormat = "tsv"
	OutputGenBank     OutputFormat = "genbank"
	OutputEMBL        OutputFormat = "embl"
	OutputTable       OutputFormat = "tbl"         // NCBI's five-column feature table.
	OutputContigs     OutputFormat = "contigs"     // The FASTA that goes with that table.
	OutputProteins    OutputFormat = "proteins"    // FASTA.
	OutputNucleotides OutputFormat = "nucleotides" // FASTA.
	OutputCandidates  OutputFormat = "candidates"  // A table of a Record's Candidates.
)

// The layouts that Prodigal 2.6.3 writes, for pipelines that parse them. They
// have only CDS in one piece, on linear contigs, and they ignore locus tags.
const (
	ProdigalGFF         OutputFormat = "prodigal-gff"
	ProdigalGBK         OutputFormat = "prodigal-gbk"
	ProdigalSCO         OutputFormat = "prodigal-sco"
	ProdigalStarts      OutputFormat = "prodigal-starts" // Of a Record's Candidates, or else its Genes.
	ProdigalProteins    OutputFormat = "prodigal-proteins"
	ProdigalNucleotides OutputFormat = "prodigal-nucleotides"
)

var formats = map[OutputFormat]format.Format{
	OutputGFF3: format.GFF3, OutputGTF: format.GTF, OutputBED: format.BED, OutputTSV: format.TSV,
	OutputGenBank: format.GenBank, OutputEMBL: format.EMBL, OutputTable: format.Table, OutputContigs: format.Contigs,
	OutputProteins: format.Proteins, OutputNucleotides: format.Nucleotides, OutputCandidates: format.Candidates,
	ProdigalGFF: format.ProdigalGFF, ProdigalGBK: format.ProdigalGBK, ProdigalSCO: format.ProdigalSCO,
	ProdigalStarts: format.ProdigalStarts, ProdigalProteins: format.ProdigalProteins, ProdigalNucleotides: format.ProdigalNucleotides,
}

// OutputFormatOf returns the format that the extension of path stands for. It is
// empty for an extension that promises something else, such as .faa or .html,
// and GFF3 for any other.
func OutputFormatOf(path string) OutputFormat {
	path = trimCompression(path)
	switch extension := strings.ToLower(path[max(0, strings.LastIndexByte(path, '.')):]); extension {
	case ".gtf", ".bed", ".tsv", ".embl", ".tbl":
		return OutputFormat(extension[1:])
	case ".gb", ".gbk", ".gbf", ".gbff", ".genbank":
		return OutputGenBank
	case ".fa", ".faa", ".fas", ".fasta", ".ffn", ".fna", ".fsa", ".fastq", ".fq", ".html", ".htm", ".json", ".csv", ".xls", ".xlsx":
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
	case OutputContigs:
		return ".fsa"
	case OutputCandidates:
		return ".candidates.tsv"
	}
	return "." + string(f)
}

// IsSubmitted reports whether f is a format that NCBI or ENA takes, with their
// rules for locus tags.
func (f OutputFormat) IsSubmitted() bool { return f == OutputTable || f == OutputEMBL }

// CheckLocusTag returns an error unless prefix is empty or can begin a gene's
// name in all the given formats.
func CheckLocusTag(prefix string, in ...OutputFormat) error {
	const rule = "3 to 12 letters and digits, beginning with a letter"
	rest := strings.Trim(prefix, letters+digits)
	switch {
	case strings.Trim(rest, letters+digits+"_-.") != "":
		return fmt.Errorf("the locus tag %q may hold only letters, digits, '_', '-' and '.'; NCBI asks for %s", prefix, rule)
	case prefix == "", !slices.ContainsFunc(in, OutputFormat.IsSubmitted):
		return nil
	case rest != "", len(prefix) < 3, len(prefix) > 12, strings.Contains(digits, prefix[:1]):
		return fmt.Errorf("NCBI and ENA would refuse the locus tag %q; give the prefix that you registered, of %s", prefix, rule)
	}
	return nil
}

const (
	letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	digits  = "0123456789"
)

// A Namer names features as every GeneWriter does. Set its fields LocusTag and
// Taken as in WriterOptions, and call
//
//	Next(c *gene.Contig, g *gene.Gene) []byte
//
// for each feature in the order of the output. It returns the name, which is valid
// until the next call and empty for a segment.
type Namer = format.Namer

// WriterOptions control a GeneWriter. The zero value writes GFF3.
type WriterOptions struct {
	Format OutputFormat
	// LocusTag, if set, names the genes LocusTag_00001 and onwards through the
	// file. Otherwise they are SEQID_1 and onwards on each contig.
	LocusTag string
	// Taken has the names that features bring with them, on any contig. The
	// numbering skips these.
	Taken map[string]bool
	// Header says how the annotation was made, in the formats that have a header.
	Header []gene.Attribute
	// Organism and Strain, if set, replace those in each contig's description.
	Organism, Strain string
	// ForIndex sorts the rows of GTF by start, as those of GFF3 and BED always are.
	ForIndex bool
	// EmbedFASTA ends GFF3 with the contigs, which are held until Flush.
	EmbedFASTA bool
	// CDSOnly says that no names were sought. A call without a product is then not
	// termed hypothetical unless the format needs a product, and BED has six columns.
	CDSOnly bool

	// Metagenome and Code are for the formats that say how a contig was annotated.
	// Code counts where a Record has none; if zero, it is taken from the genes.
	Metagenome bool
	Code       gene.Code
}

// A Record is a contig and what was found on it, in the order of gene.Compare.
type Record struct {
	Contig     *gene.Contig
	Genes      []gene.Gene
	Candidates []gene.Gene // Every start that was weighed, called or not.
	Code       gene.Code   // That of most of the contig, or zero.
	// Last promises that no record follows, which spares GFF3 holding this one back for its header.
	Last bool
}

// A GeneWriter writes annotated contigs in one format. It names the features that
// bring no name by their order, so writers with the same options that are given
// the same contigs agree on every name.
type GeneWriter struct{ w *format.Writer }

// NewGeneWriter returns a writer to w. Call Flush after the last Write.
func NewGeneWriter(w io.Writer, o WriterOptions) (*GeneWriter, error) {
	layout, known := formats[cmp.Or(o.Format, OutputGFF3)]
	if !known {
		return nil, fmt.Errorf("%q is not an output format; use gff3, gtf, bed, tsv, genbank, embl or tbl", o.Format)
	}
	writer := format.NewWriter(w, layout, format.Options{
		Names: Namer{LocusTag: o.LocusTag, Taken: o.Taken}, Header: o.Header, Organism: o.Organism, Strain: o.Strain,
		ForIndex: o.ForIndex, EmbedFASTA: o.EmbedFASTA, CDSOnly: o.CDSOnly, Metagenome: o.Metagenome, Code: o.Code,
	})
	return &GeneWriter{writer}, CheckLocusTag(o.LocusTag, o.Format)
}

// Write adds a contig and its genes, which lie on it in the order of gene.Compare.
func (w *GeneWriter) Write(c *gene.Contig, genes []gene.Gene) error {
	return w.WriteRecord(Record{Contig: c, Genes: genes})
}

// WriteRecord is Write with more to say about the contig.
func (w *GeneWriter) WriteRecord(r Record) error {
	return w.w.Write(format.Record{Contig: r.Contig, Genes: r.Genes, Candidates: r.Candidates, Code: r.Code, Last: r.Last})
}

// Flush writes all that is held, and returns the first error of any write.
func (w *GeneWriter) Flush() error { return w.w.Flush() }

// Package format has a Writer for each layout of annotation that cistron writes.
package format

import (
	"bytes"
	"cmp"
	"io"

	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// Options are those of seqio.WriterOptions that bear on the text.
type Options struct {
	Names            Namer
	Header           []gene.Attribute
	Organism, Strain string
	ForIndex         bool
	EmbedFASTA       bool
	CDSOnly          bool
	Metagenome       bool
	Code             gene.Code
}

// A Record is a contig and what was found on it.
type Record struct {
	Contig            *gene.Contig
	Genes, Candidates []gene.Gene
	Code              gene.Code
	Last              bool

	bases      []byte
	hasUnknown bool // Spares most genes a search for Ns.
}

// A layout adds records to the stream that it was made with.
type layout interface {
	write(*Record)
}

// A closer is a layout that holds text back until the end.
type closer interface {
	close()
}

// A Format is one way of laying out records.
type Format func(*stream) layout

// A Writer writes records in one Format.
type Writer struct {
	stream stream
	layout layout
	record Record
}

// NewWriter returns a Writer to w. Call Flush after the last Write.
func NewWriter(w io.Writer, format Format, options Options) *Writer {
	writer := &Writer{stream: stream{Options: options, to: w, text: make(text, 0, spillSize+spillSize/4)}}
	writer.layout = format(&writer.stream)
	return writer
}

// Write adds a record, and returns the first error of any write.
func (w *Writer) Write(r Record) error {
	r.bases = gene.Bases(r.Contig)
	r.hasUnknown = bytes.IndexByte(r.bases, 'N') >= 0
	w.record = r
	w.layout.write(&w.record)
	w.stream.spill()
	return w.stream.err
}

// Flush writes all that is held, and returns the first error of any write.
func (w *Writer) Flush() error {
	if c, ok := w.layout.(closer); ok {
		c.close()
	}
	w.stream.send(len(w.stream.text))
	return w.stream.err
}

// A stream is the text on its way to a file, and the options for it.
type stream struct {
	Options
	text text // Yet to be written.
	to   io.Writer
	err  error
}

// spillSize is enough text to be worth a system call, and still in the cache.
// Linux takes whole multiples of it a third faster than ragged amounts.
const spillSize = 128 << 10

// spill writes the text if there is enough of it.
func (s *stream) spill() {
	if len(s.text) >= spillSize {
		s.send(len(s.text) &^ (spillSize - 1))
	}
}

// send writes the first n bytes of the text.
func (s *stream) send(n int) {
	if s.err == nil && n > 0 {
		_, s.err = s.to.Write(s.text[:n])
	}
	s.text = append(s.text[:0], s.text[n:]...)
}

// source returns the organism and strain of a contig, for which the options come
// first, and the rest of its description.
func (s *stream) source(c *gene.Contig) (organism, strain, description string) {
	organism, description = gene.CutModifier(c.Desc, gene.Organism)
	strain, description = gene.CutModifier(description, gene.Strain)
	return cmp.Or(s.Organism, organism), cmp.Or(s.Strain, strain), description
}

// code returns the genetic code of most of a record.
func (s *stream) code(r *Record) gene.Code {
	r.Code = cmp.Or(r.Code, s.Code)
	for i := 0; r.Code == 0 && i < len(r.Genes); i++ {
		r.Code = r.Genes[i].Code
	}
	r.Code = cmp.Or(r.Code, gene.Bacterial)
	return r.Code
}

const hypothetical = "hypothetical protein"

// product returns the product of g. A call of ours that naming was tried on has one.
func (s *stream) product(g *gene.Gene) string {
	product := g.Attribute(gene.Product)
	if product == "" && g.Kind == gene.CDS && isScored(g) && !s.CDSOnly {
		return hypothetical
	}
	return product
}

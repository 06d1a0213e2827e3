package format

import (
	"bytes"
	"cmp"
	"io"
	"slices"

	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// GFF3Header is the first line of a GFF3 file.
const GFF3Header = "##gff-version 3\n"

var (
	gff3Syntax = &syntax{before: ";", between: "=", comma: "%2C"}
	gff3Value  = controlsAnd("%;=&,")
	// gff3Seqid is the specification's set, less '/', '#' and '~'. These are common
	// in the names of reads and contigs, and most tools do not undo the escapes
	// before they look a name up in the FASTA file.
	gff3Seqid = controlsAnd(" \"%&'(),;<=>[\\]`{}").andBeyondASCII()
)

// GFF3 follows the specification, and NCBI where that leaves a choice.
func GFF3(out *stream) layout {
	w := &gff3{stream: out, header: &lateHeader{to: out.to}}
	w.header.text = w.header.text.add(GFF3Header).pragmas(out.Header)
	out.to = w.header
	return w
}

type gff3 struct {
	*stream
	sorter   sorter
	header   *lateHeader
	embedded []*gene.Contig

	// What the rows of a feature have in common is formatted once.
	seqid, place, name, id, shared, own text
}

// pragmas appends the lines of a header as NCBI marks those that are not GFF3's own.
func (t text) pragmas(header []gene.Attribute) text {
	for _, line := range header {
		t = t.add("#!").add(line.Key).char(' ').escaped(line.Value, oneLine).newline()
	}
	return t
}

// A lateHeader holds back what is written, so that the header can still grow.
// Every ##sequence-region must stand there, since tabix of htslib 1.16 loses the
// rows that follow a comment.
type lateHeader struct {
	to   io.Writer
	text text
	held [][]byte
	size int
	sent bool
}

// mostHeld is more than the rows of any one genome.
const mostHeld = 8 << 20

func (h *lateHeader) Write(p []byte) (int, error) {
	if h.sent {
		return h.to.Write(p)
	}
	h.held = append(h.held, bytes.Clone(p))
	h.size += len(p)
	if h.size+len(h.text) < mostHeld {
		return len(p), nil
	}
	return len(p), h.send()
}

func (h *lateHeader) send() error {
	pieces := slices.Insert(h.held, 0, []byte(h.text))
	*h = lateHeader{to: h.to, sent: true}
	for _, piece := range pieces {
		if _, err := h.to.Write(piece); err != nil {
			return err
		}
	}
	return nil
}

func (w *gff3) sendHeader() {
	if w.err == nil && !w.header.sent {
		w.err = w.header.send()
	}
}

func (w *gff3) close() {
	w.sendHeader()
	if len(w.embedded) > 0 {
		w.text = w.text.add("##FASTA\n")
	}
	for _, c := range w.embedded {
		w.text = w.text.char('>').seqid(c.ID, gff3Seqid).newline()
		w.sequence(gene.Bases(c))
	}
	w.embedded = nil
}

func (w *gff3) write(r *Record) {
	if len(r.bases) == 0 {
		return
	}
	if w.EmbedFASTA {
		w.embedded = append(w.embedded, r.Contig)
	}
	w.seqid = w.seqid[:0].seqid(r.Contig.ID, gff3Seqid)
	w.region(r)
	if r.Last {
		w.sendHeader()
	}
	w.sorter.each(w.stream, r, false, w.feature)
}

// region states the length of a contig and what else is known of it.
func (w *gff3) region(r *Record) {
	circular := gene.IsCircular(r.Contig)
	organism, strain, _ := w.source(r.Contig)
	if !w.header.sent {
		w.header.text = w.header.text.add("##sequence-region ").bytes(w.seqid).add(" 1 ").int(len(r.bases)).newline()
		if !circular && organism == "" && strain == "" {
			return
		}
	}
	t := w.text.bytes(w.seqid).add("\tcistron\tregion\t1\t").int(len(r.bases))
	t = t.add("\t.\t.\t.\tID=").escaped(r.Contig.ID, gff3Value).add(":region")
	if circular { // Only then may a feature end beyond the contig's length.
		t = t.add(";Is_circular=true")
	}
	if overlap := gene.Trimmed(r.Contig); overlap > 0 {
		t = t.add(";terminal_overlap=").int(overlap)
	}
	w.text = t.gff3Attribute("organism", organism).gff3Attribute("strain", strain).newline()
}

func (w *gff3) feature(r *Record, g *gene.Gene) {
	w.place = w.place[:0].place(g.Span, g)
	if g.Kind.IsSegment() {
		w.end(g.Span, w.begin(g.Kind.String(), g.Span, g, segmentPhase(g)).char('.'))
		return
	}
	w.name = w.name[:0].escapedName(w.Names.Next(r.Contig, g), gff3Value)
	id := w.name
	if g.ID != "" && g.ID != g.Attribute(gene.LocusTag) && w.Names.hasLocusTag(g) {
		w.id = w.id[:0].escaped(g.ID, gff3Value)
		id = w.id
	}
	w.shared = w.sharedAttributes(w.shared[:0], g)
	if g.Kind.IsGene() {
		t := w.begin("gene", g.Span, g, '.').add("ID=").bytes(id).add("_gene;Name=").bytes(w.name)
		w.end(g.Span, t.bytes(w.shared).gff3Attribute(gene.Symbol, g.Attribute(gene.Symbol)))
	}
	w.own = w.ownAttributes(w.own[:0], id, r, g)
	if !g.Kind.IsRNA() {
		for part, phase := range g.Pieces() {
			column := byte('.')
			if g.Kind == gene.CDS {
				column = '0' + phase
			}
			w.end(part, w.begin(typeOf(g), part, g, column).bytes(w.own))
		}
		return
	}
	w.end(g.Span, w.begin(g.Kind.String(), g.Span, g, '.').bytes(w.own))
	for _, exon := range g.Parts {
		w.end(exon, w.begin("exon", exon, g, '.').add("Parent=").bytes(id))
	}
}

// segmentPhase returns the eighth column of a segment's row.
func segmentPhase(g *gene.Gene) byte {
	if g.Kind == gene.CodingRegion && g.Strand != gene.NoStrand {
		return '0' + g.Phase
	}
	return '.'
}

// source appends the three columns that begin a row of GFF3 or GTF.
func (t text) source(seqid []byte, kind string, g *gene.Gene) text {
	t = t.bytes(seqid).add("\tcistron\t")
	if g.Kind == gene.Other {
		return t.escaped(kind, oneLine).tab()
	}
	return t.add(kind).tab()
}

// place appends the next four: the ends, the score and the strand.
func (t text) place(span gene.Span, g *gene.Gene) text {
	return append(t.span(span, '\t').tab().score(g), '\t', g.Strand.Symbol(), '\t')
}

func (w *gff3) begin(kind string, span gene.Span, g *gene.Gene, phase byte) text {
	t := w.text.source(w.seqid, kind, g)
	if span == g.Span {
		return t.bytes(w.place).char(phase).tab()
	}
	return t.place(span, g).char(phase).tab()
}

func (w *gff3) end(span gene.Span, t text) {
	t = t.newline()
	w.sorter.add(span.Left, len(w.text), t)
	w.text = t
}

// sharedAttributes appends what a gene's row and its child's both have. The start
// and end of NCBI's ranges are the columns, so left and right on either strand.
func (w *gff3) sharedAttributes(t text, g *gene.Gene) text {
	if w.Names.hasLocusTag(g) {
		t = t.add(";locus_tag=").bytes(w.name)
	} else if !g.Kind.IsGene() {
		t = t.gff3Attribute(gene.LocusTag, g.Attribute(gene.LocusTag))
	}
	if g.Partial() {
		t = t.add(";partial=true")
	}
	if g.OpenLeft {
		t = t.add(";start_range=.,").int(g.Left + 1)
	}
	if g.OpenRight {
		t = t.add(";end_range=").int(g.Right).add(",.")
	}
	if g.Pseudo {
		t = t.add(";pseudo=true")
	}
	return t
}

func (w *gff3) ownAttributes(t, id text, r *Record, g *gene.Gene) text {
	t = t.add("ID=").bytes(id)
	if g.Kind.IsGene() {
		t = t.add(";Parent=").bytes(id).add("_gene")
	}
	t = t.bytes(w.shared)
	if g.Code != 0 && g.Kind == gene.CDS {
		t = t.add(";transl_table=").int(int(g.Code))
	}
	t = t.evidence(gff3Syntax, r, g)
	if hasStartCodon(g) {
		motif, spacer := RibosomeSite(r.Contig, g)
		t = t.add(";rbs_motif=").add(motif).add(";rbs_spacer=").add(spacer)
	}
	t = t.flaws(gff3Syntax, r, g).exceptions(gff3Syntax, r, g)
	if g.Kind == gene.CRISPR {
		t = t.add(";rpt_family=CRISPR;rpt_type=direct")
	}
	t = t.gff3Attribute(gene.Symbol, g.Attribute(gene.Symbol)).gff3Attribute(gene.Product, w.product(g))
	for i, a := range g.Attributes {
		if !isDerived(g, a.Key) {
			t = t.gff3List(g.Attributes, i)
		}
	}
	return t
}

// gff3Attribute takes a key that needs no escapes. It leaves out an empty value,
// which GFF3 does not allow.
func (t text) gff3Attribute(key, value string) text {
	if value == "" {
		return t
	}
	return t.char(';').add(key).char('=').escaped(value, gff3Value)
}

// gff3List appends all the values of a key at its first attribute, since GFF3
// allows a key only once.
func (t text) gff3List(attributes []gene.Attribute, i int) text {
	first := attributes[i]
	isAlike := func(a gene.Attribute) bool { return a.Key == first.Key && a.Value != "" }
	if first.Key == "" || slices.IndexFunc(attributes, isAlike) != i {
		return t
	}
	t = t.char(';').escaped(gff3Key(first.Key), gff3Value)
	separator := byte('=')
	for _, a := range attributes[i:] {
		if !isAlike(a) {
			continue
		}
		for value := range valuesOf(a) {
			t = t.char(separator).escaped(value, gff3Value)
			separator = ','
		}
	}
	return t
}

// AppendGFF3Row appends a row that has just the attributes of g.
func AppendGFF3Row(dst []byte, source, kind string, g *gene.Gene) []byte {
	phase := byte('.')
	if kind == "CDS" {
		phase = '0' + g.Phase
	}
	t := text(dst).seqid(g.Seqid, gff3Seqid).tab().escaped(cmp.Or(source, "."), gff3Value).tab()
	t = t.escaped(kind, gff3Value).tab().span(g.Span, '\t')
	t = append(t, '\t', '.', '\t', g.Strand.Symbol(), '\t', phase)
	last := len(t)
	for _, a := range g.Attributes {
		t = t.gff3Attribute(string(text{}.escaped(a.Key, gff3Value)), a.Value)
	}
	if len(t) == last {
		return t.add("\t.\n")
	}
	t[last] = '\t' // In place of the first semicolon.
	return t.newline()
}

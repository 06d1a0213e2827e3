// Package gene holds the vocabulary that every other package shares: contigs,
// spans, genes and genetic codes. It imports nothing else from cistron.
package gene

import "github.com/biogo/biogo/feat"

// A Span is a 0-based, half-open range on the forward strand. On a circular
// contig, a span across the origin has Right beyond the contig's length.
type Span struct{ Left, Right int }

// Len returns the number of bases in s.
func (s Span) Len() int { return s.Right - s.Left }

// Overlap returns the number of bases that s and t share or, negated, the
// number of bases between them.
func (s Span) Overlap(t Span) int { return min(s.Right, t.Right) - max(s.Left, t.Left) }

// A Strand is the direction in which a gene is read.
type Strand int8

// The strands have the values of biogo's orientations.
const (
	Reverse  Strand = -1
	NoStrand Strand = 0
	Forward  Strand = 1
)

// Symbol returns the strand as GFF and BED write it.
func (s Strand) Symbol() byte { return "-.+"[s+1] }

// A Gene is a protein-coding gene, or a feature of another Kind. Readers,
// trainers, annotators and writers all use it, and *Gene is a biogo
// feat.Feature.
type Gene struct {
	Seqid string
	ID    string // As a file gave it. Empty in new calls, which are named as they are written.
	Span         // From the leftmost to the rightmost base, stop codon included.

	// Parts lists the pieces of a joined gene in reading order. It is nil for
	// a gene in one piece, even one that crosses the origin. Read one after
	// another they give the mature or mended gene, so a frameshift that lost a base
	// has parts that share one, and an intron lies between two.
	Parts      []Span
	Marks      []Mark // In reading order.
	Attributes []Attribute

	// Only cistron's own calls have these four.
	Score            float32 // Log-odds, in nats, that the gene is real.
	Probability      float32 // That the gene is real.
	StartProbability float32 // That its start is right, given that it is real.
	// StartScore sums the log-odds, in nats, of the words around its start: at the organism's
	// starts, against their rivals. It is zero where there was too little DNA to learn those.
	StartScore float32

	Kind   Kind
	Strand Strand
	Phase  uint8 // Bases to skip at the 5' end to reach the first whole codon.
	Code   Code  // Zero where the source does not say.

	OpenLeft, OpenRight bool // The gene continues past this end: it is partial.
	Pseudo              bool // The gene is broken; in our calls, Marks say where.
}

// Partial reports whether either end of g is open.
func (g *Gene) Partial() bool { return g.OpenLeft || g.OpenRight }

// HasStart reports whether g begins with its start codon.
func (g *Gene) HasStart() bool {
	if g.Strand == Reverse {
		return !g.OpenRight
	}
	return !g.OpenLeft
}

// HasStop reports whether g ends with its stop codon.
func (g *Gene) HasStop() bool {
	if g.Strand == Reverse {
		return !g.OpenLeft
	}
	return !g.OpenRight
}

// Compare orders the genes of one contig by left end, right end and strand.
func Compare(a, b Gene) int {
	if a.Left != b.Left {
		return a.Left - b.Left
	}
	return 3*(a.Right-b.Right) + int(b.Strand-a.Strand)
}

// Start returns Left, as feat.Feature asks; it is not the start codon.
func (g *Gene) Start() int { return g.Left }

// End returns Right.
func (g *Gene) End() int { return g.Right }

// Name returns ID.
func (g *Gene) Name() string { return g.ID }

// Description returns the Sequence Ontology term for the gene's Kind.
func (g *Gene) Description() string { return g.Kind.String() }

// Location returns an empty contig that bears the gene's Seqid.
func (g *Gene) Location() feat.Feature { return NewContig(g.Seqid, nil) }

// Orientation returns Strand, as feat.Orienter asks.
func (g *Gene) Orientation() feat.Orientation { return feat.Orientation(g.Strand) }

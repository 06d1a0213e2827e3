// Package piece cuts contigs at their gaps, unrolls circles, and encodes both strands
// as codons, which is the form that every later step of the gene finder reads.
package piece

import "github.com/cistron-hmm/cistron/genemodel/gene"

// A Piece is a stretch of a contig between gaps, or a whole circle unrolled.
//
// Positions count from the start of the Padding before the piece, along the
// strand that they are on. Strand 0 is whichever strand comes first in
// alphabetical order, so that a contig and its reverse complement are the same
// piece, and no rounding or tie can tell them apart.
type Piece struct {
	Contig int       // Index among the contigs.
	Codons [2][]byte // The codon, or blank, that begins at each position of each strand.
	Size   int32     // Bases and both paddings.

	margin  int32 // Bases at either end that repeat the other end of a circle.
	source  *gene.Contig
	gc      []gcBlock
	offset  int  // Of the leftmost base in the contig; negative in a margin.
	flipped bool // Strand 0 is the contig's reverse strand.
}

// Padding lets windows around a start reach past the bases without a check.
const Padding = 64

// MaxGene is the most bases in a gene. No known one comes near.
const MaxGene = 1_000_000

// appendPieces appends the pieces of a contig that have at least so many bases.
func appendPieces(pieces []Piece, index int, c *gene.Contig, shortest int) []Piece {
	letters, offset := gene.Bases(c), 0
	add := func(p Piece, bases int) {
		if bases >= shortest {
			p.Contig, p.source = index, c
			p.Size = int32(bases + 2*Padding)
			pieces = append(pieces, p)
		}
	}
	if gene.IsCircular(c) && len(letters) >= shortest {
		gaps := gene.GapsOf(c)
		if len(gaps) == 0 {
			p := unroll(letters)
			add(p, len(letters)+2*int(p.margin))
			return pieces
		}
		offset = gaps[0].Left
		letters = appendAround(nil, letters, offset, len(letters)) // A gap opens the circle.
	}
	from := 0
	for _, gap := range append(gene.Gaps(letters), gene.Span{Left: len(letters)}) {
		part := letters[from:gap.Left]
		add(Piece{offset: offset + from, flipped: reverseComesFirst(part)}, len(part))
		from = gap.Right
	}
	return pieces
}

func reverseComesFirst(letters []byte) bool {
	for i, letter := range letters {
		forward, reverse := gene.BaseIndex(letter), gene.BaseIndex(letters[len(letters)-1-i])
		if reverse != gene.Unknown {
			reverse ^= 3
		}
		if forward != reverse {
			return reverse < forward
		}
	}
	return false
}

// Len returns the number of bases in the piece, counting those of a circle once.
func (p *Piece) Len() int { return int(p.Size - 2*Padding - 2*p.margin) }

// IsCircle reports whether the piece is a whole circle.
func (p *Piece) IsCircle() bool { return p.margin > 0 }

// Span turns a range of a strand into one of strand 0, or the reverse.
func (p *Piece) Span(strand uint8, from, to int32) (left, right int32) {
	if strand == 0 {
		return from, to
	}
	return p.Size - to, p.Size - from
}

// Opposite returns where a range of a strand lies on the other strand.
func (p *Piece) Opposite(from, to int32) (int32, int32) { return p.Span(1, from, to) }

// Owns reports whether a position of strand 0 is the copy that counts: a circle's
// margins hold second copies, which only give context.
func (p *Piece) Owns(at int32) bool {
	at -= Padding + p.margin
	return p.margin == 0 || at >= 0 && int(at) < p.Len()
}

// Gene returns a gene on a range of a strand, in the coordinates of the contig.
func (p *Piece) Gene(strand uint8, from, to int32) gene.Gene {
	g := gene.Gene{Seqid: p.source.ID, Strand: gene.Forward}
	if (strand == 1) != p.flipped {
		from, to = p.Opposite(from, to)
		g.Strand = gene.Reverse
	}
	g.Left = around(int(from)-Padding+p.offset, p.source.Len())
	g.Right = g.Left + int(to-from)
	return g
}

// Places is the inverse of Gene: it calls visit with the strand of g and the position of
// its first base, for each copy of g that lies wholly in the piece.
func (p *Piece) Places(g *gene.Gene, visit func(strand uint8, from int32)) {
	var strand uint8
	if (g.Strand == gene.Reverse) != p.flipped {
		strand = 1
	}
	p.eachCopy(g.Span, func(left, right int) {
		if left < Padding || right > int(p.Size-Padding) {
			return
		}
		if g.Strand == gene.Reverse {
			left = int(p.Size) - right
		}
		visit(strand, int32(left))
	})
}

// eachCopy calls visit with where a span of the contig lies along its forward strand, on
// every turn of a circle. That may be outside the piece.
func (p *Piece) eachCopy(span gene.Span, visit func(left, right int)) {
	turns := 0
	if gene.IsCircular(p.source) {
		turns = 4 // A piece and its margins go round no farther either way.
	}
	for turn := -turns; turn <= turns; turn++ {
		shift := turn*p.source.Len() - p.offset + Padding
		visit(span.Left+shift, span.Right+shift)
	}
}

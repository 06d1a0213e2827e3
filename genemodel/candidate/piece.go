package candidate

import (
	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// A Piece is a stretch of a contig between gaps, or a whole circle unrolled.
//
// Positions count from the start of the padding before the piece, along the
// strand that they are on. Strand 0 is whichever strand comes first in
// alphabetical order, so that a contig and its reverse complement are the same
// piece, and no rounding or tie can tell them apart.
type Piece struct {
	Contig int // Index in the set.
	Frames []Frame
	Calls  []Call // From the last decoding, left to right on strand 0.

	letters []byte    // Until encoded.
	codons  [2][]byte // The codon that begins at each position of each strand.
	gc      []int32   // Running count of G and C on strand 0, by gcBlock.
	shadow  []uint8   // See castShadows.
	code    *codeTables
	profile profile

	size    int32 // Bases and both paddings.
	margin  int32 // Bases at either end that repeat the other end of a circle.
	offset  int   // Of the leftmost base in the contig; negative in a margin.
	flipped bool  // Strand 0 is the contig's reverse strand.
}

// A Call is a frame that a decoding chose, with its span on strand 0.
type Call struct {
	Frame       *Frame
	Left, Right int32
}

// padding lets windows around a start reach past the bases without a check.
const padding = 64

// appendPieces appends the pieces of a contig that are long enough for a gene.
func appendPieces(pieces []Piece, index int, c *gene.Contig) []Piece {
	letters, offset := gene.Bases(c), 0
	add := func(p Piece) {
		if len(p.letters) >= minGene {
			p.Contig, p.size, p.code = index, int32(len(p.letters)+2*padding), tablesOf(gene.Bacterial)
			pieces = append(pieces, p)
		}
	}
	if gene.IsCircular(c) && len(letters) >= minGene {
		if offset = gapOnCircle(letters); offset < 0 {
			add(unroll(letters))
			return pieces
		}
		letters = appendAround(nil, letters, offset, len(letters)) // A gap opens the circle.
	}
	from := 0
	for _, gap := range append(gene.Gaps(letters), gene.Span{Left: len(letters)}) {
		part := letters[from:gap.Left]
		add(Piece{letters: part, offset: offset + from, flipped: reverseComesFirst(part)})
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
func (p *Piece) Len() int { return int(p.size - 2*padding - 2*p.margin) }

// span turns a range of a strand into one of strand 0.
func (p *Piece) span(strand uint8, from, to int32) (left, right int32) {
	if strand == 0 {
		return from, to
	}
	return p.size - to, p.size - from
}

// Opposite returns where a range of a strand lies on the other strand.
func (p *Piece) Opposite(from, to int32) (int32, int32) { return p.span(1, from, to) }

// Span returns the bases of strand 0 that a frame's gene covers from a start.
func (p *Piece) Span(o *ORF, start int32) (left, right int32) {
	return p.span(o.Strand, start, o.End+3)
}

// Owns reports whether o is the copy that counts: a circle's margins hold
// second copies, which only give context.
func (p *Piece) Owns(o *ORF) bool {
	if p.margin == 0 {
		return true
	}
	at := o.key(p) - padding - p.margin
	return at >= 0 && int(at) < p.Len()
}

// Gene returns the gene that a frame of p makes with one of its starts, in the
// coordinates of the contig.
func (s *Set) Gene(p *Piece, o *ORF, start int32) gene.Gene {
	contig := s.Contigs[p.Contig]
	from, to := start, o.End+3
	openStart, openStop := !s.hasStartCodon(p, o, start), p.codons[o.Strand][o.End] == outside
	g := gene.Gene{Seqid: contig.ID, Strand: gene.Forward, Code: p.code.code}
	if openStart {
		from, g.Phase = padding, uint8(start-padding)
	}
	if openStop {
		to = p.size - padding
	}
	g.OpenLeft, g.OpenRight = openStart, openStop
	if (o.Strand == 1) != p.flipped {
		from, to = p.span(1, from, to)
		g.Strand, g.OpenLeft, g.OpenRight = gene.Reverse, openStop, openStart
	}
	g.Left = around(int(from)-padding+p.offset, contig.Len())
	g.Right = g.Left + int(to-from)
	return g
}

// hasStartCodon decides between a whole and a partial gene. At the first codon
// of a piece, a start codon is most often a methionine inside a longer gene, but
// not where someone has cut out one gene, or opened a replicon at one.
func (s *Set) hasStartCodon(p *Piece, o *ORF, start int32) bool {
	codons := p.codons[o.Strand]
	if !isStart(codons[start]) {
		return false
	}
	const replicon = 2000
	return s.Closed || codons[start-3] != outside ||
		start == padding && (p.Len() >= replicon || o.End+3 == p.size-padding && codons[o.End] != outside)
}

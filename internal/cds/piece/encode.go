package piece

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/internal/parallel"
)

// A strand holds a gene.Codon at each position, or one of the blanks below. The
// low six bits of a blank are those of TAA, which no coding table scores.
const (
	Unknown = 0x40 | TAA // Has an ambiguous base; neither starts nor stops a gene.
	Outside = 0x80 | TAA // Reaches past the piece; a partial gene ends here.
	Masked  = 0xc0 | TAA // Touches a mask; no gene ends here or passes.
)

// The codons with a part to play.
const (
	ATG = 0o16
	GTG = 0o56
	TTG = 0o76
	ATT = 0o17
	ATC = 0o15
	ATA = 0o14
	CTG = 0o36
	TAA = 0o60
	TAG = 0o62
	TGA = 0o70
	TGG = 0o72
)

var outsides = [Padding + 2]byte(bytes.Repeat([]byte{Outside}, Padding+2))

// ones has the lowest bit of each byte.
const ones = 0x0101010101010101

// Options say how to encode contigs.
type Options struct {
	// Mask, if not nil, gives the regions of a contig that genes keep out of.
	Mask func(contig int) []gene.Span
	// Shortest is the fewest bases that make a piece.
	Shortest int
	Threads  int
}

// A Buffer is memory that one Encode after another works in, each ending the last. A
// metagenome has thousands of small batches, and fresh memory for each would miss the
// cache and keep the collector busy.
type Buffer struct {
	pieces []Piece
	codons []byte
	gc     []gcBlock
}

// Encode returns the pieces of the contigs in order.
func Encode(contigs []*gene.Contig, opts Options, buffer *Buffer) []Piece {
	pieces := buffer.pieces[:0]
	for i, c := range contigs {
		pieces = appendPieces(pieces, i, c, opts.Shortest)
	}
	size, blocks := 0, 0
	for i := range pieces {
		size += int(pieces[i].Size)
		blocks += int(pieces[i].Size)/blockSize + 1
	}
	buffer.pieces = pieces
	if cap(buffer.codons) < 2*size || cap(buffer.gc) < blocks {
		// Fresh pages are first touched by the threads that fill them.
		buffer.codons, buffer.gc = make([]byte, 2*size+size/8), make([]gcBlock, blocks+blocks/8)
	}
	codons, counts := buffer.codons[:2*size], buffer.gc[:blocks]
	for i := range pieces {
		p := &pieces[i]
		for strand := range p.Codons {
			p.Codons[strand], codons = codons[:p.Size:p.Size], codons[p.Size:]
		}
		p.gc, counts = counts[:p.Size/blockSize+1], counts[p.Size/blockSize+1:]
	}
	const stretch = 1 << 16
	ranges := Ranges(nil, pieces, stretch)
	parallel.Items(ranges, opts.Threads, func(r *Range) {
		p := &pieces[r.Piece]
		forward, reverse := p.contigStrands()
		first, last := max(int(r.From), Padding), min(int(r.To)+Padding, int(p.Size)-Padding)
		letters := window(gene.Bases(p.source), p.offset+first-Padding, max(last-first, 0))
		encodeRange(forward, reverse, letters, int(r.From), int(r.To))
	})
	parallel.Items(ranges, opts.Threads, func(r *Range) { pieces[r.Piece].markGC(r.From, r.To) })
	parallel.Items(pieces, opts.Threads, func(p *Piece) {
		p.countGC()
		if opts.Mask != nil {
			p.mask(opts.Mask(p.Contig))
		}
	})
	return pieces
}

// Strands returns the codons of a contig and of its reverse complement. Their Padding is
// blank or, on a circle, holds the other end.
func Strands(c *gene.Contig) (forward, reverse []byte) {
	letters, margin := gene.Bases(c), 0
	if gene.IsCircular(c) && len(letters) > 0 {
		margin = Padding
		letters = appendAround(nil, letters, -margin, len(letters)+2*margin)
	}
	size := len(letters) + 2*Padding
	forward, reverse = make([]byte, size), make([]byte, size)
	encodeRange(forward, reverse, letters, 0, size)
	return forward[margin : size-margin], reverse[margin : size-margin]
}

// A Range is a share of the work on a piece: some positions of its strand 0.
type Range struct {
	Piece    int32 // Index among the pieces.
	From, To int32
}

// Ranges appends ranges of up to size positions that cover the pieces, in order.
func Ranges(dst []Range, pieces []Piece, size int) []Range {
	dst = slices.Grow(dst, len(pieces))
	for i := range pieces {
		end := int(pieces[i].Size)
		for from := 0; from < end; from += size {
			dst = append(dst, Range{int32(i), int32(from), int32(min(from+size, end))})
		}
	}
	return dst
}

func (p *Piece) contigStrands() (forward, reverse []byte) {
	if p.flipped {
		return p.Codons[1], p.Codons[0]
	}
	return p.Codons[0], p.Codons[1]
}

// encodeRange fills forward[from:to], and the codons of reverse that pair with
// those. The letters begin with the range's first base, and go on for Padding beyond it if
// there are so many. Plain Go takes eight letters at a time, which make six codons on each strand.
func encodeRange(forward, reverse, letters []byte, from, to int) {
	size := len(forward)
	blank := func(from, to int) {
		if from < to {
			copy(forward[from:to], outsides[:])
			copy(reverse[max(size-2-to, 0):max(size-2-from, 0)], outsides[:])
		}
	}
	if to == size { // These two pair with nothing.
		reverse[size-2], reverse[size-1] = Outside, Outside
	}
	blank(from, min(to, Padding))
	blank(max(from, size-Padding-2, Padding), to)
	first := max(from, Padding)
	for at, to := first, min(to, size-Padding-2); at < to; at++ {
		at += encodeBlocks(forward[at:to-1], reverse[:size-2-at], letters[at-first:])
		for i, end := at-first, min(at+256, to); at+8 <= end; i, at = i+6, at+6 {
			bases, plain := EightBases(letters[i:])
			if !plain {
				break
			}
			binary.LittleEndian.PutUint64(forward[at:], bases<<4|bases>>8<<2|bases>>16)
			binary.BigEndian.PutUint64(reverse[size-10-at:], (bases|bases>>8<<2|bases>>16<<4)^(63*ones))
		}
		forward[at], reverse[size-3-at] = encodeCodon(letters[at-first:])
	}
}

// EightBases returns a byte from 0 to 3 for each of the first eight letters, the first
// lowest, and whether all are A, C, G or T.
func EightBases(letters []byte) (bases uint64, plain bool) {
	word := binary.LittleEndian.Uint64(letters)
	// In ASCII, bits 1 to 3 of those four give the numbers, which lead back to no other letter.
	bases = (word>>1 ^ word>>2) & (3 * ones)
	low, high := bases&ones, bases>>1&ones
	return bases, word&(0xdf*ones) == 'A'*ones+2*low+6*high+11*(low&high)
}

// encodeCodon returns the codon that three letters make on either strand.
func encodeCodon(letters []byte) (forward, reverse byte) {
	x, y, z := gene.BaseIndex(letters[0]), gene.BaseIndex(letters[1]), gene.BaseIndex(letters[2])
	if x|y|z < gene.Unknown {
		return x<<4 | y<<2 | z, (z<<4 | y<<2 | x) ^ 63
	}
	text := [3]byte(letters)
	forward = ambiguousCodon(text)
	gene.ReverseComplement(text[:])
	return forward, ambiguousCodon(text)
}

// ambiguousCodon knows the two ambiguous codons that are stops however they read.
func ambiguousCodon(text [3]byte) byte {
	switch string([]byte{text[0] | 0x20, text[1] | 0x20, text[2] | 0x20}) {
	case "tar", "uar":
		return TAA
	case "tra", "ura":
		return TGA
	}
	return Unknown
}

// mask blanks every codon that touches one of the contig's Masked spans.
func (p *Piece) mask(spans []gene.Span) {
	forward, reverse := p.contigStrands()
	size := int(p.Size)
	for _, span := range spans {
		p.eachCopy(span, func(left, right int) {
			left, right = max(left, Padding), min(right, size-Padding)
			for at := left - 2; at < right && left < right; at++ {
				forward[at], reverse[size-3-at] = Masked, Masked
			}
		})
	}
}

package candidate

import (
	"bytes"
	"encoding/binary"

	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// A strand holds a gene.Codon at each position, or one of the blanks below. The
// low six bits of a blank are those of TAA, which no coding table scores.
const (
	unknown = 0x40 | taa // Has an ambiguous base; neither starts nor stops a gene.
	outside = 0x80 | taa // Reaches past the piece; a partial gene ends here.
	masked  = 0xc0 | taa // Touches a mask; no gene ends here or passes.
)

// The codons with a part to play.
const (
	atg, gtg, ttg = 0o16, 0o56, 0o76
	taa, tag, tga = 0o60, 0o62, 0o70
	tgg           = 0o72
)

var outsides = [padding + 2]byte(bytes.Repeat([]byte{outside}, padding+2))

// ones has the lowest bit of each byte.
const ones = 0x0101010101010101

func (s *Set) encode() {
	size, blocks := 0, 0
	for i := range s.Pieces {
		size, blocks = size+int(s.Pieces[i].size), blocks+int(s.Pieces[i].size)/gcBlock+1
	}
	codons, counts, shadows := reuse(&s.Scratch.codons, 2*size), make([]int32, blocks), make([]uint8, blocks)
	for i := range s.Pieces {
		p := &s.Pieces[i]
		for strand := range p.codons {
			p.codons[strand], codons = codons[:p.size:p.size], codons[p.size:]
		}
		n := p.size/gcBlock + 1
		p.gc, counts, p.shadow, shadows = counts[:n], counts[n:], shadows[:n], shadows[n:]
	}
	s.eachChunk(func(c *chunk) {
		forward, reverse := c.piece.contigStrands()
		encodeRange(forward, reverse, c.piece.letters, int(c.from), int(c.to))
	})
	s.EachPiece(func(p *Piece) {
		p.letters = nil
		p.countGC()
		if s.Mask != nil {
			contig := s.Contigs[p.Contig]
			p.mask(s.Mask(contig), contig)
		}
	})
}

func (p *Piece) contigStrands() (forward, reverse []byte) {
	if p.flipped {
		return p.codons[1], p.codons[0]
	}
	return p.codons[0], p.codons[1]
}

// encodeRange fills forward[from:to], and the codons of reverse that pair with
// those. It takes eight letters at a time, which make six codons on each strand.
func encodeRange(forward, reverse, letters []byte, from, to int) {
	size := len(forward)
	blank := func(from, to int) {
		if from < to {
			copy(forward[from:to], outsides[:])
			copy(reverse[max(size-2-to, 0):max(size-2-from, 0)], outsides[:])
		}
	}
	if to == size { // These two pair with nothing.
		reverse[size-2], reverse[size-1] = outside, outside
	}
	blank(from, min(to, padding))
	blank(max(from, size-padding-2, padding), to)
	for at, to := max(from, padding), min(to, size-padding-2); at < to; at++ {
		for i := at - padding; at+8 <= to; i, at = i+6, at+6 {
			word := binary.LittleEndian.Uint64(letters[i:])
			// In ASCII, bits 1 to 3 of A, C, G and T give 0, 1, 2 and 3. The letters
			// are all of those four if the numbers lead back to them.
			bases := (word>>1 ^ word>>2) & (3 * ones)
			low, high := bases&ones, bases>>1&ones
			if word&(0xdf*ones) != 'A'*ones+2*low+6*high+11*(low&high) {
				break
			}
			binary.LittleEndian.PutUint64(forward[at:], bases<<4|bases>>8<<2|bases>>16)
			binary.BigEndian.PutUint64(reverse[size-10-at:], (bases|bases>>8<<2|bases>>16<<4)^(63*ones))
		}
		forward[at], reverse[size-3-at] = encodeCodon(letters[at-padding:])
	}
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
		return taa
	case "tra", "ura":
		return tga
	}
	return unknown
}

// mask blanks every codon that touches one of the contig's masked spans.
func (p *Piece) mask(spans []gene.Span, contig *gene.Contig) {
	forward, reverse := p.contigStrands()
	size, turns := int(p.size), 0
	if gene.IsCircular(contig) {
		turns = 4 // A piece and its margins go round no farther either way.
	}
	for _, span := range spans {
		for turn := -turns; turn <= turns; turn++ {
			shift := turn*contig.Len() - p.offset + padding
			left, right := max(span.Left+shift, padding), min(span.Right+shift, size-padding)
			for at := left - 2; at < right && left < right; at++ {
				forward[at], reverse[size-3-at] = masked, masked
			}
		}
	}
}

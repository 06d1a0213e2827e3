package candidate

import (
	"encoding/binary"
	"math/bits"
)

// gcBlock is the number of bases between running counts of G and C.
const gcBlock = 32

func (p *Piece) countGC() {
	sum, codons := 0, p.codons[0]
	for block := 1; block < len(p.gc); block, codons = block+1, codons[gcBlock:] {
		for i := 0; i < gcBlock; i += 8 {
			word := binary.LittleEndian.Uint64(codons[i:]) // The two bits of C and of G differ.
			sum += bits.OnesCount64((word>>4 ^ word>>5) & ones)
		}
		p.gc[block] = int32(sum)
	}
	p.profile.gc, p.profile.size = p.gcShare(0, p.size), logCount(min(p.Len(), 20_000))
}

// gcShare returns the share of G and C in the blocks that a span of strand 0 touches.
func (p *Piece) gcShare(left, right int32) float32 {
	first, last := max(left, padding)/gcBlock, (min(right, p.size-padding)+gcBlock-1)/gcBlock
	return float32(p.gc[last]-p.gc[first]) / float32(min(last*gcBlock, p.size-padding-2)-first*gcBlock)
}

// GC returns the share of G and C in and just around a frame.
func (p *Piece) GC(o *ORF) float32 {
	left, right := p.span(o.Strand, o.Begin, o.End)
	return p.gcShare(left-32, right+32) // The flanks steady the estimate for short frames.
}

// GC returns the share of G and C in the whole set.
func (s *Set) GC() float64 {
	gc, bases := 0, 0
	for i := range s.Pieces {
		p := &s.Pieces[i]
		gc, bases = gc+int(p.gc[len(p.gc)-1]), bases+int(p.size)-2*padding
	}
	return float64(gc) / float64(max(bases, 1))
}

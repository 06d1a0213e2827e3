package candidate

// A gene makes the other five frames over it look a little like genes. The shadow
// of a block of bases is the score, in nats and at most 255, of the strongest
// frame that covers it.
func (s *Set) castShadows(track int) {
	s.EachPiece(func(p *Piece) { clear(p.shadow) })
	for i := range s.chunks {
		c := &s.chunks[i]
		for j := range c.orfs {
			if o := &c.orfs[j]; o.best[track] >= 8*Nat {
				left, right := c.piece.span(o.Strand, o.Start, o.End)
				blocks, score := c.piece.shadow[(left+gcBlock/2)/gcBlock:(right+gcBlock/2)/gcBlock], shade(o.best[track])
				for b, shadow := range blocks {
					blocks[b] = max(shadow, score)
				}
			}
		}
	}
}

func shade(score int32) uint8 { return uint8(min(max(score/Nat, 0), 255)) }

// shadowOver returns the strongest shadow that lies on o from end to end.
func (p *Piece) shadowOver(o *ORF) uint8 {
	left, right := p.span(o.Strand, o.Start, o.End)
	inset := (right - left) / 8
	return min(p.shadow[(left+inset)/gcBlock], p.shadow[(left+(right-left)/2)/gcBlock], p.shadow[(right-inset)/gcBlock])
}

// Confident calls visit with each frame of one fold that is plainly a gene by
// its built-in coding score. It may be called between Scan and Rescore.
func (s *Set) Confident(fold int, visit func(*Piece, *ORF)) {
	for i := range s.chunks {
		c := &s.chunks[i]
		for j := range c.orfs {
			o := &c.orfs[j]
			if o.best[builtIn] >= 10*Nat && int(o.Fold) == fold && c.piece.Owns(o) && c.piece.shadowOver(o) <= shade(o.best[builtIn]) {
				visit(c.piece, o)
			}
		}
	}
}

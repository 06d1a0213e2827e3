package parse

import (
	"cmp"
	"slices"

	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// MaxParts is the most pieces in one feature.
const MaxParts = 10_000

// SetParts gives g, whose strand is set, the extent of parts, which may come in
// any order and which it keeps. Pieces that reach both ends of the sequence
// cross its origin, provided that it is a circle or that they lie far apart;
// those after the origin are then numbered on from its length.
func SetParts(g *gene.Gene, parts []gene.Span, seq Sequence) {
	byLeft := func(a, b gene.Span) int { return cmp.Or(cmp.Compare(a.Left, b.Left), cmp.Compare(a.Right, b.Right)) }
	slices.SortFunc(parts, byLeft)
	if parts[0].Left == 0 && parts[len(parts)-1].Right == seq.Length {
		widest, at := -1, 0
		for i := 1; i < len(parts); i++ {
			if gap := parts[i].Left - parts[i-1].Right; gap > widest {
				widest, at = gap, i
			}
		}
		if seq.Circular || widest > seq.Length/4 {
			for i := range parts[:at] {
				parts[i].Left += seq.Length
				parts[i].Right += seq.Length
			}
			slices.SortFunc(parts, byLeft)
		}
	}
	g.Span, g.Parts = parts[0], nil
	for _, part := range parts {
		g.Right = max(g.Right, part.Right)
	}
	if len(parts) > 1 {
		if g.Parts = parts; g.Strand == gene.Reverse {
			slices.Reverse(parts)
		}
	}
}

// fuseAtOrigin undoes the cut that a format without positions beyond the
// sequence's length has to make in a gene across the origin.
func fuseAtOrigin(g *gene.Gene, length int) {
	for i := 1; i < len(g.Parts); i++ {
		a, b := g.Parts[i-1], g.Parts[i]
		if a.Overlap(b) == 0 && max(a.Left, b.Left) == length {
			g.Parts[i-1] = gene.Span{Left: min(a.Left, b.Left), Right: max(a.Right, b.Right)}
			if g.Parts = slices.Delete(g.Parts, i, i+1); len(g.Parts) == 1 {
				g.Parts = nil
			}
			return
		}
	}
}

// Unwrap completes a gene that crosses the origin of a sequence whose length
// its file did not state. It leaves any other gene as it is.
func Unwrap(g *gene.Gene, length int) {
	if g.Right <= g.Left {
		g.Right += length
	} else if g.Parts != nil && g.Left == 0 && g.Right == length {
		if SetParts(g, g.Parts, Sequence{Length: length}); g.Right > length {
			g.Phase = 0 // It was that of the piece after the origin.
			fuseAtOrigin(g, length)
		}
	}
}

// ExtendStop moves the 3' end of g by three bases, to take in its stop codon.
func ExtendStop(g *gene.Gene) {
	extend := func(s *gene.Span) {
		if g.Strand == gene.Reverse {
			s.Left -= 3
		} else {
			s.Right += 3
		}
	}
	if extend(&g.Span); g.Parts != nil {
		extend(&g.Parts[len(g.Parts)-1])
	}
}

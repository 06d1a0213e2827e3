package candidate

import (
	"sort"

	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// Locate is the inverse of Gene: it returns the piece of a contig that holds g,
// and g as a frame that begins at its start. The piece is nil if g is joined,
// shorter than any call, or not within one piece.
func (s *Set) Locate(contig int, g *gene.Gene) (*Piece, ORF) {
	length := (g.Len() - int(g.Phase)) / 3 * 3
	if g.Parts != nil || length < minGene {
		return nil, ORF{}
	}
	i := sort.Search(len(s.Pieces), func(i int) bool { return s.Pieces[i].Contig >= contig })
	for ; i < len(s.Pieces) && s.Pieces[i].Contig == contig; i++ {
		p, turns := &s.Pieces[i], 0
		if gene.IsCircular(s.Contigs[contig]) {
			turns = 2
		}
		for turn := -turns; turn <= turns; turn++ {
			left := g.Left + turn*s.Contigs[contig].Len() - p.offset + padding
			if left < padding || left+g.Len() > int(p.size-padding) {
				continue
			}
			o := ORF{Start: int32(left)}
			if g.Strand == gene.Reverse {
				o.Start, _ = p.span(1, int32(left), int32(left+g.Len()))
			}
			if (g.Strand == gene.Reverse) != p.flipped {
				o.Strand = 1
			}
			o.Start += int32(g.Phase)
			o.Begin, o.End = o.Start, o.Start+int32(length)
			if p.code.ends[p.codons[o.Strand][o.End-3]] == 1 {
				o.End -= 3
			}
			if o.Fold = foldOf(p.codons[o.Strand], o.End); p.Owns(&o) {
				return p, o
			}
		}
	}
	return nil, ORF{}
}

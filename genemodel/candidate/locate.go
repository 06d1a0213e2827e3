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

// Peptides calls visit with the index in Tables.Peptides of each three amino
// acids in a row, from one position of a strand to another, that hold no stop.
func (p *Piece) Peptides(strand uint8, from, to int32, visit func(index int)) {
	recent, run := 0, 0
	for at := from; at < to; at += 3 {
		aminoAcid := int(p.code.aminoAcid[p.codons[strand][at]])
		if recent, run = (recent<<5|aminoAcid)%(1<<15), run+1; aminoAcid == len(aminoAcids) {
			run = 0
		}
		if run >= 3 {
			visit(recent)
		}
	}
}

// Opposite returns where a range of a strand lies on the other strand.
func (p *Piece) Opposite(from, to int32) (int32, int32) { return p.span(1, from, to) }

// Span returns the bases of strand 0 that a frame's gene covers from a start.
func (p *Piece) Span(o *ORF, start int32) (left, right int32) {
	return p.span(o.Strand, start, o.End+3)
}

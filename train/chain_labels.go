package train

import (
	"cmp"
	"slices"

	"github.com/cistron-hmm/cistron/genemodel"
	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/hmmcore"
)

// A strandCounter turns one strand's labels into a path, and counts it.
type strandCounter struct {
	*hmmcore.Counter
	kind   genemodel.Kind
	strand gene.Strand

	strokes []stroke
	symbols []hmmcore.Symbol
	path    []hmmcore.State
}

// A stroke labels a span of the reading. Of two that overlap, the one of lower
// rank keeps the shared bases.
type stroke struct {
	gene.Span
	rank  int
	class genemodel.Class // At its first base, or unlabelled.
}

// unlabelled is the class of a pseudogene's bases.
const unlabelled = genemodel.Noncoding

func (c *strandCounter) count(bases []byte, genes []*gene.Gene) {
	reading := genemodel.Reading{Bases: bases, Strand: c.strand}
	c.strokes = c.strokes[:0]
	for _, g := range genes {
		if g.Pseudo || c.strand == gene.NoStrand || c.strand == g.Strand {
			c.addStrokes(reading, g)
		}
	}
	slices.SortStableFunc(c.strokes, func(a, b stroke) int { return cmp.Compare(a.Left, b.Left) })

	// The path is made a block at a time, so that it stays in the cache.
	const block = 1 << 14
	var active []stroke
	waiting := c.strokes
	for from := 0; from < len(bases); from += block {
		window := gene.Span{Left: max(0, from-genemodel.MaxOrder), Right: min(len(bases), from+block)}
		for ; len(waiting) > 0 && waiting[0].Left < window.Right; waiting = waiting[1:] {
			active = append(active, waiting[0])
		}
		active = slices.DeleteFunc(active, func(s stroke) bool { return s.Right <= window.Left })
		slices.SortStableFunc(active, func(a, b stroke) int { return cmp.Compare(a.rank, b.rank) })

		c.symbols = slices.Grow(c.symbols[:0], window.Len())[:window.Len()]
		reading.Read(c.symbols, window.Left)
		c.path = append(c.path[:0], c.symbols...) // A base is its own non-coding state.
		for _, s := range slices.Backward(active) {
			c.paint(s, window)
		}
		c.AddFrom(c.symbols, c.path, from-window.Left)
	}
}

// addStrokes adds those of a label. A gene ranks by its 5' end, so the upstream
// one of two wins, and a pseudogene outranks all.
func (c *strandCounter) addStrokes(reading genemodel.Reading, g *gene.Gene) {
	length := reading.Len()
	onCircle := func(s gene.Span) gene.Span {
		left := (reading.Flip(s).Left + length) % length
		return gene.Span{Left: left, Right: left + s.Len()}
	}
	class, rank, parts := genemodel.Class(1), onCircle(g.Span).Left, g.Parts
	if g.Pseudo {
		class, rank = unlabelled, -2*length
	}
	if parts == nil {
		parts = []gene.Span{g.Span}
	}
	class = c.after(class, 3-int(g.Phase%3))
	for _, part := range parts {
		s := stroke{onCircle(part), rank, class}
		if s.Left < rank { // Past the origin, the gene is upstream of all that start there.
			s.rank -= length
		}
		c.strokes = append(c.strokes, s)
		if s.Right > length {
			c.strokes = append(c.strokes, stroke{gene.Span{Left: s.Left - length, Right: s.Right - length}, rank - length, class})
		}
		class = c.after(class, part.Len())
	}
}

// after returns the class that a gene is in some bases after the given one.
func (c *strandCounter) after(class genemodel.Class, bases int) genemodel.Class {
	for range bases % 3 {
		class = c.kind.Next(class)
	}
	return class
}

// paint sets the states of the stroke's bases in the window. An unknown base
// stays Missing, whose bits are all set.
func (c *strandCounter) paint(s stroke, window gene.Span) {
	left, right := max(s.Left, window.Left), min(s.Right, window.Right)
	path, symbols := c.path[left-window.Left:right-window.Left], c.symbols[left-window.Left:]
	classes := [3]hmmcore.State{hmmcore.Missing, hmmcore.Missing, hmmcore.Missing}
	for i := 0; i < 3 && s.class != unlabelled; i++ {
		classes[i] = c.after(s.class, left-s.Left+i).State(0)
	}
	for ; len(path) >= 3 && len(symbols) >= 3; path, symbols = path[3:], symbols[3:] {
		path[0], path[1], path[2] = classes[0]|symbols[0], classes[1]|symbols[1], classes[2]|symbols[2]
	}
	for i := range path {
		path[i] = classes[i] | symbols[i]
	}
}

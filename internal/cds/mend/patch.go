package mend

import (
	"slices"
	"sort"

	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/internal/parallel"
)

// An edit undoes one error.
type edit struct {
	At   int // The base, from 0.
	Kind editKind
	// strand is that of the gene for which the edit is no error, but programmed.
	strand gene.Strand
}

// An editKind says what is done with a base. Its value is the change in length.
type editKind int8

// The kinds of edit.
const (
	skipBase   editKind = -1
	blankBase  editKind = 0 // The base becomes N, which lifts a stop codon and can make no other signal.
	repeatBase editKind = 1
)

// A Patch leads from a contig to a mended copy of it, and back.
type Patch struct {
	original []byte
	edits    []edit // From left to right, and none beside another.
	places   []int  // Where each edit falls in the copy.
	size     int    // Of the copy.
}

func newPatch(original []byte, edits []edit) *Patch {
	slices.SortFunc(edits, func(a, b edit) int { return a.At - b.At })
	p := &Patch{original: original, edits: edits, places: make([]int, len(edits))}
	growth := 0
	for i, e := range edits {
		p.places[i] = e.At + growth
		growth += int(e.Kind)
	}
	p.size = len(original) + growth
	return p
}

// Copy returns the mended bases.
func (p *Patch) Copy(threads int) []byte {
	const worthThread = 100_000 // Bases.
	bases := make([]byte, p.size)
	copy(bases, p.original[:p.edits[0].At])
	parallel.Ranges(len(p.edits), min(threads, 1+p.size/worthThread), func(from, to int) {
		for i := from; i < to; i++ {
			e, place, next := p.edits[i], p.places[i], len(p.original)
			if i+1 < len(p.edits) {
				next = p.edits[i+1].At
			}
			switch e.Kind {
			case blankBase:
				bases[place] = 'N'
			case repeatBase:
				bases[place], bases[place+1] = p.original[e.At], p.original[e.At]
			}
			copy(bases[place+1+int(e.Kind):], p.original[e.At+1:next])
		}
	})
	return bases
}

// ToCopy returns the span of the copy that stands for a span of the original.
func (p *Patch) ToCopy(span gene.Span) gene.Span {
	boundary := func(at int) int {
		laps, at := at/len(p.original), at%len(p.original)
		if i := sort.Search(len(p.edits), func(i int) bool { return p.edits[i].At >= at }) - 1; i >= 0 {
			at += p.places[i] - p.edits[i].At + int(p.edits[i].Kind)
		}
		return laps*p.size + at
	}
	return gene.Span{Left: boundary(span.Left), Right: boundary(span.Right)}
}

// source returns the base of the original that a base of the copy came from.
func (p *Patch) source(at int) int {
	laps, at := at/p.size, at%p.size
	if i := sort.SearchInts(p.places, at+1) - 1; i >= 0 {
		e := p.edits[i]
		at = e.At + max(0, at-p.places[i]-int(e.Kind))
	}
	return laps*len(p.original) + at
}

// Restore moves a plain gene of the copy to the original, with a break for each edit that
// it depends on.
func (p *Patch) Restore(g *gene.Gene) {
	copied := g.Span
	g.Span = gene.Span{Left: p.source(copied.Left), Right: p.source(copied.Right-1) + 1}
	left, first := g.Left, sort.SearchInts(p.places, copied.Left)
	if count := sort.SearchInts(p.places[first:], copied.Right); count > 1 { // Room for all at once.
		g.Parts = make([]gene.Span, 0, count+1)
		g.Marks = make([]gene.Mark, 0, count)
	}
	for k := first; ; k++ {
		laps, i := k/len(p.edits), k%len(p.edits)
		place, at, kind := p.places[i]+laps*p.size, p.edits[i].At+laps*len(p.original), p.edits[i].Kind
		if place >= copied.Right {
			break
		}
		marks := len(g.Marks)
		switch {
		case kind == blankBase:
			p.markStop(g, copied, place)
		case kind == repeatBase && place+1 < copied.Right:
			g.Parts = append(g.Parts, gene.Span{Left: left, Right: at + 1})
			g.Marks = append(g.Marks, shiftAfter(at))
			left = at
		case kind == skipBase && place > copied.Left:
			g.Parts = append(g.Parts, gene.Span{Left: left, Right: at})
			g.Marks = append(g.Marks, shiftAfter(at-int(g.Strand)))
			left = at + 1
		}
		if len(g.Marks) > marks && p.edits[i].strand == g.Strand {
			g.Marks[marks] = asProgrammed(g.Marks[marks])
		}
	}
	if len(g.Parts) > 0 {
		g.Parts = append(g.Parts, gene.Span{Left: left, Right: g.Right})
	} else {
		g.Parts = nil
	}
	if len(g.Marks) == 0 {
		g.Marks = nil
	}
	if g.Strand == gene.Reverse {
		slices.Reverse(g.Parts)
		slices.Reverse(g.Marks)
	}
	g.Pseudo = slices.ContainsFunc(g.Marks, func(m gene.Mark) bool { return m.Kind.IsBreak() })
}

func asProgrammed(m gene.Mark) gene.Mark {
	if m.Kind == gene.Frameshift {
		return gene.Mark{Span: m.Span, Kind: gene.Slippage}
	}
	return gene.Mark{Span: m.Span, Kind: gene.Recoded, AminoAcid: selenocysteine}
}

func shiftAfter(at int) gene.Mark {
	return gene.Mark{Span: gene.Span{Left: at, Right: at + 1}, Kind: gene.Frameshift}
}

// markStop marks the codon that holds a blanked base of the copy, if it was a stop.
func (p *Patch) markStop(g *gene.Gene, copied gene.Span, place int) {
	frame := copied.Left + int(g.Phase)
	if g.Strand == gene.Reverse {
		frame = copied.Right - int(g.Phase)
	}
	left := place - ((place-frame)%3+3)%3
	if left < copied.Left || left+3 > copied.Right {
		return
	}
	var codon [3]byte
	for i := range codon {
		codon[i] = p.original[p.source(left+i)%len(p.original)]
	}
	if g.Strand == gene.Reverse {
		gene.ReverseComplement(codon[:])
	}
	if g.Code.Translate(nil, codon[:])[0] == gene.Stop {
		span := gene.Span{Left: p.source(left), Right: p.source(left+2) + 1}
		g.Marks = append(g.Marks, gene.Mark{Span: span, Kind: gene.InternalStop, AminoAcid: 'X'})
	}
}

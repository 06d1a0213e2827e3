package candidate

import (
	"sort"

	"github.com/cistron-hmm/cistron/genemodel/network"
)

// Neighbours are the calls around a frame, other than itself.
type Neighbours struct {
	upstream, downstream neighbour
	// rival is the strongest call that shares over half of itself or of the frame.
	rival    *Frame
	district []Call // A few calls either way.
	strand   uint8
	covered  int32 // Bases of the frame that calls cover.
}

type neighbour struct {
	frame    *Frame // Nil at the end of a piece.
	edge     int32  // Its nearer end, on the strand of the frame beside it.
	opposite bool
}

// Neighbours finds the frame's neighbours among the calls of its piece.
func (f *Frame) Neighbours() (near Neighbours) {
	calls := f.Piece.Calls
	left, right := f.Span(f.Start)
	i := sort.Search(len(calls), func(i int) bool { return calls[i].Right > left })
	near.district, near.strand = calls[max(i-5, 0):min(i+6, len(calls))], f.Strand
	before, after := neighbour{edge: padding}, neighbour{edge: f.Piece.size - padding}
	if i > 0 {
		before = neighbour{frame: calls[i-1].Frame, edge: calls[i-1].Right}
	}
	for ; i < len(calls) && (calls[i].Left < right || after.frame == nil); i++ {
		call := calls[i]
		if call.Frame == f {
			continue
		}
		shared := min(call.Right, right) - max(call.Left, left)
		near.covered += max(shared, 0)
		switch {
		case 2*shared > min(call.Right-call.Left, right-left):
			if near.rival == nil || call.Frame.Prior > near.rival.Prior {
				near.rival = call.Frame
			}
		case call.Left < left:
			before = neighbour{frame: call.Frame, edge: call.Right}
		case after.frame == nil:
			after = neighbour{frame: call.Frame, edge: call.Left}
		}
	}
	before.opposite = before.frame != nil && before.frame.Strand != f.Strand
	after.opposite = after.frame != nil && after.frame.Strand != f.Strand
	before.edge, after.edge = f.Piece.span(f.Strand, before.edge, after.edge)
	if f.Strand == 1 {
		before.frame, before.opposite, after.frame, after.opposite = after.frame, after.opposite, before.frame, before.opposite
	}
	near.upstream, near.downstream = before, after
	return near
}

// addDistrict adds what the genes around are like. Those of phages and islands are
// short, foreign, closely packed and on one strand, and a hole there is a gene.
func (near *Neighbours) addDistrict(in *network.Input) {
	var length, foreign, along, gaps float32
	for i, call := range near.district {
		length, foreign = length+call.Frame.traits.length-6.5, foreign+call.Frame.traits.foreign
		along += flag(call.Frame.Strand == near.strand) - 0.5
		if i > 0 {
			gaps += logCount(min(max(call.Left-near.district[i-1].Right, 0), 1000)/16) - 1.5
		}
	}
	share := 1 / float32(len(near.district)+2)
	in.Add(length*share, foreign*share, along*share, gaps*share)
}

// Gaps fall into classes. On one strand, short ones are told apart exactly, since
// a stop that shares 1, 4 or 8 bases with a start couples their translation.
var sameStrandGaps, oppositeGaps = gapTable(-90, -60, -40, -27, -21, -18, -15, -12, -9, -6, -2, 0, 2, 4, 7, 10, 13, 16, 20, 25, 32, 45, 65, 100, 150, 250),
	gapTable(-90, -45, -20, -5, 0, 15, 30, 50, 75, 110, 160, 250)

const (
	oppositeClass = 27
	gapClasses    = oppositeClass + 13 + 1
)

// gapTable gives the class of each gap from −128 to 383, given where classes begin.
func gapTable(bounds ...int) (table [512]uint8) {
	for i := range table {
		table[i] = uint8(sort.SearchInts(bounds, i-128+1))
	}
	return table
}

func (n *neighbour) gapClass(gap int32) int {
	switch i := min(max(gap+128, 0), 511); {
	case n.frame == nil:
		return gapClasses - 1
	case n.opposite:
		return oppositeClass + int(oppositeGaps[i])
	default:
		return int(sameStrandGaps[i])
	}
}

// describe adds the gap to a neighbour and how sure a gene that is.
func (n *neighbour) describe(in *network.Input, gap int32) {
	in.Choose(n.gapClass(gap), gapClasses)
	var strength, length, foreign float32
	if f := n.frame; f != nil {
		strength, length, foreign = min(f.Prior, 8), f.traits.length, f.traits.foreign
	}
	in.Add(squash(float32(float32(min(gap, 2000))*0.05)), flag(n.opposite), strength, length, foreign)
}

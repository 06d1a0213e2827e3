package finder

import (
	"cmp"
	"slices"

	"github.com/cistron-hmm/cistron/genemodel/candidate"
	"github.com/cistron-hmm/cistron/hmmcore/chain"
	"github.com/cistron-hmm/cistron/hmmcore/portable"
)

// An overlap between genes costs by the base, past what is free. The second round
// has seen the neighbours and priced overlaps in, so it allows more.
var overlaps = [candidate.Rounds]struct{ free, perNat, most int32 }{{20, 20, 240}, {120, 100, 600}}

// Threshold is temporary.
var Threshold float32 = -0.75

// startBits is the room for a start's index in an item's ID, under its frame's.
const startBits = 5

// A part is a stretch of a piece that can be decoded on its own.
type part struct {
	piece *candidate.Piece
	items []chain.Item
	calls []candidate.Call
}

// decode chooses the calls of every piece, in parts that run in parallel.
func (r *Run) decode(round candidate.Round) {
	parts := make([]part, 0, len(r.Pieces))
	items := make([]chain.Item, 0, len(r.Frames))
	for i := range r.Pieces {
		p, from := &r.Pieces[i], len(items)
		items = appendItems(items, p, round)
		if p.Calls = nil; p.Len() <= r.ChunkSize {
			parts = append(parts, part{piece: p, items: items[from:]})
			continue
		}
		cuts := chain.Cuts(items[from:], r.ChunkSize)
		for c := range len(cuts) - 1 {
			parts = append(parts, part{piece: p, items: items[from+cuts[c] : from+cuts[c+1]]})
		}
	}
	r.Parallel(len(parts), func(from, to int) {
		overlap := overlaps[round]
		decoder := chain.Decoder{MaxOverlap: overlap.most, Link: func(first, second *chain.Item) chain.Score {
			return -chain.Score(max(first.Right-second.Left-overlap.free, 0) * chain.Nat / overlap.perNat)
		}}
		var calls []candidate.Call
		for i := from; i < to; i++ {
			begin := len(calls)
			calls = parts[i].decode(calls, &decoder, round)
			parts[i].calls = calls[begin:len(calls):len(calls)]
		}
	})
	for _, part := range parts {
		if part.piece.Calls == nil {
			part.piece.Calls = part.calls
		} else {
			part.piece.Calls = append(part.piece.Calls, part.calls...)
		}
	}
}

// appendItems lists the probable starts of the frames in play, by right end.
func appendItems(items []chain.Item, p *candidate.Piece, round candidate.Round) []chain.Item {
	from := len(items)
	for i := range p.Frames {
		f := &p.Frames[i]
		f.Called, f.Posterior = false, 0
		if !f.InPlay(candidate.InContext) || round == candidate.InContext && f.LogOdds <= Threshold {
			continue
		}
		// In the end a frame is called if it is probable enough, whatever the doubt
		// about its start, so the best start then costs nothing.
		logOdds, unit := f.LogOdds, float32(1)
		if round == candidate.InContext {
			logOdds, unit = f.LogOdds-Threshold, f.Starts[f.Best].Probability
		}
		for j, start := range f.Starts {
			if start.Probability >= 0.02 || round == candidate.InContext && start.Probability > 0 && f.LogOdds < 5 {
				left, right := f.Span(start.At)
				score := logOdds + float32(portable.Log(float64(start.Probability/unit)))
				items = append(items, chain.Item{Left: left, Right: right, Score: int32(score * chain.Nat), ID: int32(i<<startBits | j)})
			}
		}
	}
	slices.SortFunc(items[from:], func(a, b chain.Item) int {
		return cmp.Compare(int64(a.Right)<<32|int64(a.ID), int64(b.Right)<<32|int64(b.ID))
	})
	return items
}

// decode marks the frames of the best path, and appends them to calls.
func (p *part) decode(calls []candidate.Call, decoder *chain.Decoder, round candidate.Round) []candidate.Call {
	frames, from := p.piece.Frames, len(calls)
	if round != candidate.InContext {
		decoder.Posteriors(p.items, func(item *chain.Item, logProbability chain.Score) {
			f := &frames[item.ID>>startBits]
			f.Posterior = min(f.Posterior+float32(portable.Exp(float64(logProbability)/chain.Nat)), 1)
		})
	}
	decoder.Viterbi(p.items, func(item *chain.Item) {
		f := &frames[item.ID>>startBits]
		f.Called, f.Best = true, uint8(item.ID%(1<<startBits))
		f.Start = f.Starts[f.Best].At
		calls = append(calls, candidate.Call{Frame: f, Left: item.Left, Right: item.Right})
	})
	slices.Reverse(calls[from:])
	return calls
}

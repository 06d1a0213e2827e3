package finder

import (
	"slices"

	"github.com/cistron-hmm/cistron/genemodel/candidate"
	"github.com/cistron-hmm/cistron/hmmcore/chain"
	"github.com/cistron-hmm/cistron/hmmcore/portable"
)

// An overlap between genes costs by the base, past what is free. The second round
// has seen the neighbours and priced overlaps in, so it allows more. An overlap of most
// of either gene costs rival nats besides: each may look real, but hardly ever are both.
var overlaps = [candidate.Rounds]struct{ free, perNat, most, rival int32 }{{20, 20, 240, 2}, {120, 100, 600, 5}}

// threshold is the log-odds at which a frame is called. It lies below zero because a
// missed gene is lost to every later analysis, while an extra one states its doubt.
func (r *Run) threshold() float32 {
	if r.Adapted {
		return -0.78
	}
	return -0.45
}

// startBits is the room for a start's index in an item's ID, under its frame's.
const startBits = 5

// A part is a stretch of a piece that can be decoded on its own.
type part struct {
	piece *candidate.Piece
	items []chain.Item
	calls []candidate.Call
}

// Decode chooses the calls of every piece, in parts that run in parallel.
func (r *Run) Decode(round candidate.Round) {
	parts := make([]part, 0, len(r.Pieces))
	items := slices.Grow(r.Scratch.Items[:0], 3*len(r.Frames)/2)
	for i := range r.Pieces {
		p, from := &r.Pieces[i], len(items)
		items = r.appendItems(items, p, round)
		if p.Calls = nil; p.Len() <= r.ChunkSize {
			parts = append(parts, part{piece: p, items: items[from:]})
			continue
		}
		cuts := chain.Cuts(items[from:], r.ChunkSize)
		for c := range len(cuts) - 1 {
			parts = append(parts, part{piece: p, items: items[from+cuts[c] : from+cuts[c+1]]})
		}
	}
	r.Scratch.Items = items
	r.Parallel(len(parts), func(from, to int) {
		overlap := overlaps[round]
		decoder := chain.Decoder{MaxOverlap: overlap.most, Link: func(first, second *chain.Item) chain.Score {
			shared := first.Right - second.Left
			cost := max(shared-overlap.free, 0) * chain.Nat / overlap.perNat
			if 2*shared > min(first.Right-first.Left, second.Right-second.Left) {
				cost += overlap.rival * chain.Nat
			}
			return -chain.Score(cost)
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

// appendItems lists the probable starts of the frames that may be called, by right end.
func (r *Run) appendItems(items []chain.Item, p *candidate.Piece, round candidate.Round) []chain.Item {
	from, threshold := len(items), r.threshold()
	for i := range p.Frames {
		f := &p.Frames[i]
		logOdds, unit, least := f.LogOdds, float32(1), float32(0.02)
		if f.Called = false; round == candidate.InContext {
			// In the end a frame is called if it is probable enough, whatever the doubt
			// about its start, so its best start costs nothing. Any other may make room.
			if logOdds, unit, least = logOdds-threshold, f.Starts[f.Best].Probability, 0.001; logOdds <= 0 {
				continue
			}
		}
		for j := range f.Starts {
			if start := &f.Starts[j]; start.Probability >= least {
				left, right := f.Span(start.At)
				score := logOdds + candidate.RoughLog(start.Probability/unit)
				items = append(items, chain.Item{Left: left, Right: right, Score: int32(score * chain.Nat), ID: int32(i<<startBits | j)})
			}
		}
	}
	chain.Sort(items[from:])
	return items
}

// decode marks the frames of the best path, and appends them to calls.
func (p *part) decode(calls []candidate.Call, decoder *chain.Decoder, round candidate.Round) []candidate.Call {
	frames, from := p.piece.Frames, len(calls)
	if round == candidate.Alone {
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

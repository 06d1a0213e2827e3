package profile

// The second filter is the Viterbi algorithm for one local alignment, in the
// bytes of the first. Each node's match-to-match cost is folded into its
// emissions, where rounding does not erase it:
//
//	M(i,k)   = max(0, H(i-1,k-1) + score(k, x[i]))
//	H(i,k)   = max(M(i,k), I(i,k), D(i,k) + dm(k))
//	I(i+1,k) = max(M(i,k) + mi(k), I(i,k) + ii(k))
//	D(i,k+1) = max(M(i,k) + md(k), D(i,k) + dd(k))
//
// The nodes are striped, so a deletion may leave its lane. It is then added to
// H as the next row reads it, and may cross two lane boundaries. A longer one
// nearly always costs more than a score short of the threshold can pay.

// minStripes lets every deletion of up to eight nodes count.
const minStripes = 4

// A gappedStripe has the transition scores of one node in each lane.
type gappedStripe struct {
	mi, ii, md, dd, dm byteVector
	reach              byteVector // From a deletion that enters the lane to H.
}

type gappedCells struct{ h, insert byteVector }

// A gappedModel is a profile laid out for the second filter, with its working memory.
type gappedModel struct {
	stripes   []gappedStripe
	emissions []byteVector // By symbol, then stripe.
	through   byteVector   // Deleting the whole of a lane.
	cells     []gappedCells
}

func (g *gappedModel) load(p *Profile) {
	n, symbols := max(minStripes, (p.Len()+byteLanes-1)/byteLanes), int(p.Alphabet.stop())+1
	g.stripes, g.emissions, g.cells = resized(g.stripes, n), resized(g.emissions, n*symbols), resized(g.cells, n)
	for i := range g.emissions {
		g.emissions[i] = floorVector
	}
	score := func(c Cost) int8 { return quantize(-float32(min(max(c, 0), -impossible))) }
	var scores [maxSymbols]float32
	for lane := range byteLanes {
		var deleted Cost
		for q := range n {
			t := Transitions{0, -impossible, -impossible, -impossible, -impossible, -impossible, -impossible}
			k := lane*n + q + 1
			if k < p.Len() {
				t = p.Transitions[k]
			}
			folded := min(t[MatchMatch], 3)
			s := &g.stripes[q]
			s.mi[lane], s.ii[lane] = score(t[MatchInsert]+t[InsertMatch]-folded), score(t[InsertInsert])
			s.md[lane], s.dd[lane] = score(t[MatchDelete]-folded), score(t[DeleteDelete])
			s.dm[lane], s.reach[lane] = score(t[DeleteMatch]), score(deleted+t[DeleteMatch])
			deleted += t[DeleteDelete]
			if k <= p.Len() {
				p.Alphabet.logOdds(&scores, p.Emissions(k))
				for x, nats := range scores[:symbols] {
					g.emissions[x*n+q][lane] = quantize(nats - float32(folded))
				}
			}
		}
		g.through[lane] = score(deleted)
	}
}

// best returns the score of the best local alignment to seq, in filter units.
func (g *gappedModel) best(seq []byte) uint8 {
	for q := range g.cells {
		g.cells[q] = gappedCells{floorVector, floorVector}
	}
	var lanes byteVector
	alignGapped(g, seq, &lanes)
	top := lanes[0]
	for _, score := range lanes {
		top = max(top, score)
	}
	return uint8(int(top) - floor)
}

// alignGappedGo sets best to each lane's highest match cell.
func alignGappedGo(g *gappedModel, seq []byte, best *byteVector) {
	*best = floorVector
	entering, n := floorVector, len(g.stripes)
	for _, x := range seq {
		emissions := g.emissions[int(x)*n:][:n]
		var diagonal, previous, carried int8 = floor, floor, floor
		for lane := range byteLanes {
			var d int8 = floor
			for q := range g.stripes {
				s, c := &g.stripes[q], &g.cells[q]
				m := addBytes(diagonal, emissions[q][lane])
				diagonal = max(c.h[lane], addBytes(entering[lane], s.reach[lane]))
				best[lane] = max(best[lane], m)
				c.h[lane] = max(m, c.insert[lane], addBytes(d, s.dm[lane]))
				c.insert[lane] = max(addBytes(m, s.mi[lane]), addBytes(c.insert[lane], s.ii[lane]))
				d = max(addBytes(m, s.md[lane]), addBytes(d, s.dd[lane]))
			}
			entering[lane] = carried
			previous, carried = d, max(d, addBytes(previous, g.through[lane]))
		}
	}
}

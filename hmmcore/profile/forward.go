package profile

// The Forward algorithm sums the odds of all local alignments:
//
//	M(i,k)   = odds(k, x[i]) · (H(i-1,k-1) + B(i-1)·entry(k))
//	H(i,k)   = M(i,k)·mm(k) + I(i,k) + D(i,k)·dm(k)
//	I(i+1,k) = M(i,k)·mi(k) + I(i,k)·ii(k)
//	D(i,k+1) = M(i,k)·md(k) + D(i,k)·dd(k)
//	E(i)     = Σ M(i,k)·exit(k)
//	J(i)     = J(i-1)·loop + E(i)/2, and C is the same
//	B(i)     = (N(i) + J(i))·move
//
// mi includes the way back from the insert state, and exit the ways out through
// delete states. In this form the Backward algorithm is the Forward algorithm
// of the reversed profile on the reversed sequence, so one kernel does both.
//
// Cells are striped float32 odds. B feeds every cell of a row, which keeps them
// all in range under one power of two. Products are rounded before they are
// added, and sums have a fixed order, so that every processor agrees.

import (
	"math"

	"github.com/cistron-hmm/cistron/hmmcore/portable"
)

const floatLanes = 8

type floatVector = [floatLanes]float32

// A forwardStripe has the transition probabilities of one node in each lane.
type forwardStripe struct {
	entry, exit, mm, mi, ii, md, dd, dm floatVector
	reach                               floatVector // From a deletion that enters the lane to H.
}

// A forwardModel is a profile laid out for one direction.
type forwardModel struct {
	stripes []forwardStripe
	odds    []floatVector // By symbol, then stripe.
	// through[s] is the probability of deleting the 2^s lanes before each lane.
	through [3]floatVector
}

// An oddsModel is a profile laid out for both directions. The layout of one is
// that of the other, read from its end.
type oddsModel struct {
	forward, backward forwardModel
	occupancy         []float64
}

// flush drops what could never count, since processors are slow with subnormal numbers.
func flush(probability float64) float32 {
	if probability < 1e-15 {
		return 0
	}
	return float32(probability)
}

func (o *oddsModel) load(p *Profile) {
	nodes, symbols := p.Len(), int(p.Alphabet.stop())+1
	n := (nodes + floatLanes - 1) / floatLanes
	for _, m := range []*forwardModel{&o.forward, &o.backward} {
		m.stripes, m.odds = resized(m.stripes, n), resized(m.odds, n*symbols)
		clear(m.stripes)
		clear(m.odds)
	}
	// All fragments of the profile are equally likely, but for the occupancy of
	// their first node.
	o.occupancy = p.occupancy(o.occupancy[:0])
	var fragments float64
	for k, used := range o.occupancy {
		fragments += float64(used * float64(nodes-k))
	}
	var scores [maxSymbols]float32
	var exitDeleted float64 // The ways to E from the next node's delete state.
	for k := nodes - 1; k >= 0; k-- {
		q, lane := k%n, k/n
		f, b := &o.forward.stripes[q], &o.backward.stripes[n-1-q]
		var t [len(Transitions{})]float64
		if k+1 < nodes {
			for i, c := range p.Transitions[k+1] {
				t[i] = c.Probability()
			}
			f.mm[lane], f.mi[lane], f.ii[lane] = flush(t[MatchMatch]), flush(t[MatchInsert]*t[InsertMatch]), flush(t[InsertInsert])
			f.md[lane], f.dd[lane], f.dm[lane] = flush(t[MatchDelete]), flush(t[DeleteDelete]), flush(t[DeleteMatch])
			next, at := &o.backward.stripes[n-1-(k+1)%n], floatLanes-1-(k+1)/n
			next.mm[at], next.mi[at], next.ii[at] = f.mm[lane], f.mi[lane], f.ii[lane]
			next.md[at], next.dd[at], next.dm[at] = f.dm[lane], f.dd[lane], f.md[lane]
		}
		f.entry[lane] = float32(o.occupancy[k] / fragments)
		f.exit[lane] = float32(1 + float64(t[MatchDelete]*exitDeleted))
		exitDeleted = 1 + float64(t[DeleteDelete]*exitDeleted)
		b.entry[floatLanes-1-lane], b.exit[floatLanes-1-lane] = f.exit[lane], f.entry[lane]

		p.Alphabet.logOdds(&scores, p.Emissions(k+1))
		for x, nats := range scores[:symbols] {
			odds := flush(portable.Exp(float64(nats)))
			o.forward.odds[x*n+q][lane], o.backward.odds[x*n+n-1-q][floatLanes-1-lane] = odds, odds
		}
	}
	o.forward.chainDeletions()
	o.backward.chainDeletions()
}

// chainDeletions fills in reach and through.
func (m *forwardModel) chainDeletions() {
	m.through = [3]floatVector{}
	for lane := range floatLanes {
		deleted := 1.0
		for q := range m.stripes {
			s := &m.stripes[q]
			s.reach[lane] = flush(deleted * float64(s.dm[lane]))
			deleted = float64(flush(deleted * float64(s.dd[lane])))
		}
		m.through[0][(lane+1)%floatLanes] = float32(deleted)
	}
	for s := range 2 {
		for lane := 1 << s; lane < floatLanes; lane++ {
			m.through[s+1][lane] = flush(float64(m.through[s][lane]) * float64(m.through[s][lane-1<<s]))
		}
	}
}

func (m *forwardModel) oddsOf(symbol byte) []floatVector {
	return m.odds[int(symbol)*len(m.stripes):][:len(m.stripes)]
}

// A flank is the length model of N, J and C, which share a target's unmatched residues.
type flank struct{ loop, move float64 }

func flankFor(length int) flank {
	move := 3 / float64(length+3)
	return flank{1 - move, move}
}

// nullBits returns the log probability that an unrelated sequence has this length.
func nullBits(length int) float64 {
	n := float64(length)
	return float64(n*log2(n/(n+1))) - log2(n+1)
}

// A summary has the states outside the nodes after a row, over 2^exponent.
type summary struct {
	outside, end float32 // N+J, and E.
	exponent     int32
}

const (
	rescaleBits = 24
	// blockVectors is how much of a matrix is kept at once: 8 MB.
	blockVectors = 1 << 18
)

// A sweep is the matrix of one direction. It keeps one block of rows, and the
// cells at the start of every block, from which it computes others again.
type sweep struct {
	model *forwardModel
	seq   []byte
	flank
	summaries []summary // Before any residue, then after each.

	// cells has H and I for each stripe, then the deletions that enter each lane.
	cells       []floatVector
	checkpoints []floatVector
	arrivals    []floatVector // M before its emission, for the rows of block.
	block       int
	blockRows   int
}

// run returns the log-odds, in bits, of seq under the profile, where seq is all
// or part of a target of the given length. It keeps room vectors of the matrix,
// or enough to keep checkpoints few.
func (s *sweep) run(m *forwardModel, seq []byte, length, room int) float64 {
	n := len(m.stripes)
	s.model, s.seq, s.flank = m, seq, flankFor(length)
	s.blockRows = min(len(seq), max(room/n, int(math.Sqrt(float64(len(seq))))))
	s.summaries, s.arrivals = resized(s.summaries, len(seq)+1), resized(s.arrivals, s.blockRows*n)
	s.cells, s.checkpoints = resized(s.cells, 2*n+1), s.checkpoints[:0]
	clear(s.cells)

	before, after := 1.0, 0.0 // N, and J or C.
	row := summary{outside: 1}
	s.summaries[0] = row
	for s.block = 0; ; s.block++ {
		s.checkpoints = append(s.checkpoints, s.cells...)
		first := s.block * s.blockRows
		for i := first; i < min(first+s.blockRows, len(seq)); i++ {
			row.end = s.step(i, first)
			before, after = float64(before*s.loop), float64(after*s.loop)+float64(float64(row.end)*0.5)
			if after > 1<<rescaleBits {
				s.rescale()
				before, after, row.end = float64(before/(1<<rescaleBits)), float64(after/(1<<rescaleBits)), row.end/(1<<rescaleBits)
				row.exponent += rescaleBits
				if before < 1e-30 {
					before = 0
				}
			}
			row.outside = float32(before + after)
			s.summaries[i+1] = row
		}
		if first+s.blockRows >= len(seq) {
			return log2(after*s.move) + float64(row.exponent)
		}
	}
}

// step computes the row of residue i, in the block that starts at first, and returns its E.
func (s *sweep) step(i, first int) float32 {
	n := len(s.model.stripes)
	begin := s.summaries[i].outside * float32(s.move)
	return forwardRow(s.model, s.model.oddsOf(s.seq[i]), s.cells, s.arrivals[(i-first)*n:][:n], begin)
}

func (s *sweep) rescale() {
	for q := range s.cells {
		for lane := range floatLanes {
			s.cells[q][lane] *= 1.0 / (1 << rescaleBits)
		}
	}
}

// row returns the odds of arriving at each match state for residue i, over 2 to
// the exponent of summaries[i]. It is valid until the next call.
func (s *sweep) row(i int) []floatVector {
	block := i / s.blockRows
	first := block * s.blockRows
	if block != s.block {
		s.block = block
		copy(s.cells, s.checkpoints[block*len(s.cells):])
		for j := first; j < min(first+s.blockRows, len(s.seq)); j++ {
			s.step(j, first)
			if s.summaries[j+1].exponent != s.summaries[j].exponent {
				s.rescale()
			}
		}
	}
	n := len(s.model.stripes)
	return s.arrivals[(i-first)*n:][:n]
}

// forwardRowGo advances cells by one residue and returns E. Lanes rotate, which
// is harmless because nothing leaves the last node.
func forwardRowGo(m *forwardModel, odds, cells, arrivals []floatVector, begin float32) float32 {
	entering := &cells[2*len(m.stripes)]
	var ends, leaving floatVector
	var diagonal float32
	for lane := range floatLanes {
		var d, end float32
		for q := range m.stripes {
			s, h, insert := &m.stripes[q], &cells[2*q][lane], &cells[2*q+1][lane]
			arrivals[q][lane] = diagonal + float32(begin*s.entry[lane])
			match := float32(arrivals[q][lane] * odds[q][lane])
			diagonal = *h + float32(entering[lane]*s.reach[lane])
			end += float32(match * s.exit[lane])
			*h = float32(match*s.mm[lane]) + *insert + float32(d*s.dm[lane])
			*insert = float32(match*s.mi[lane]) + float32(*insert*s.ii[lane])
			d = float32(match*s.md[lane]) + float32(d*s.dd[lane])
		}
		ends[lane], leaving[(lane+1)%floatLanes] = end, d
	}
	for s, through := range &m.through {
		for lane, d := range leaving { // The range is over a copy.
			to := (lane + 1<<s) % floatLanes
			leaving[to] += float32(d * through[to])
		}
	}
	*entering = leaving
	return (ends[0] + ends[4] + (ends[2] + ends[6])) + (ends[1] + ends[5] + (ends[3] + ends[7]))
}

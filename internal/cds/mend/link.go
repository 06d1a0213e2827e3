package mend

// This file lists the ways in which a call could be a piece of a longer gene. It looks
// only near the ends of calls, so clean genomes cost little.

import (
	"cmp"

	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// The limits of a link.
const (
	fewestCodons = 3    // In a piece.
	longestReach = 1500 // Bases beyond a call.
	mostOverlap  = 60   // Bases of a call that the link does not take in.
	// leastEvidence is the least score, in nats, for a piece that was not called.
	leastEvidence = 3
	// leastShift is that for a frameshift between two calls.
	leastShift = 2
	leastRoom  = 40 // Bases between two calls that could hold such a piece.
	// realLeader is the score of a start that is seldom a chance codon inside a gene.
	realLeader = 2
)

// mayBeInside reports whether the start of a call could be a chance codon inside a gene.
func (s *strand) mayBeInside(p *piece) bool {
	return s.leader(p.Left) < realLeader
}

// A breach leads from one frame to the next. The first is read up to at. With no shift a
// stop codon stands there. Otherwise reading goes on at at+shift.
type breach struct {
	at, shift int
	mark      gene.MarkKind
}

// A link joins two calls, or a call and a piece that was not called. Its places are those
// of a strand.
type link struct {
	contig   int
	up, down int // The calls, or -1.
	sign     gene.Strand
	gene.Span
	upEnd, downBegin int // The ends that the calls lose.
	breaches         [2]breach
	count            int // Of breaches.

	gain    float32 // The score that the breaches gain, against reading each frame to its stop.
	beyond  float32 // That of the bases that no call held.
	leader  float32 // That of an uncalled piece's start.
	logOdds float32
	isError bool
}

func (l *link) first() breach { return l.breaches[0] }
func (l *link) last() breach  { return l.breaches[l.count-1] }

// stake returns the harm that a link does if it is false. It costs a start, a stop too if
// its first piece was called, and makes a false part with each frameshift.
func (l *link) stake() float32 {
	stake := 1 + flag(l.up >= 0)
	for _, b := range l.breaches[:l.count] {
		stake += flag(b.shift != 0)
	}
	return stake
}

// runBonus favours slips in long runs as usualNoise does, by the length of the run.
var runBonus = [longestRun + 1]float32{0, 0, 1, 1.7, 2.3, 2.9, 3.5, 4, 4.5, 5}

// bestBreach returns the best place, above limit, to leave the frame that ends at end for
// one that is shifted from it, and the score that this gains.
func (s *strand) bestBreach(end, shift, limit int) (b breach, gain float32) {
	if shift == 0 {
		return breach{end, 0, gene.InternalStop}, 0
	}
	gain = -hopeless
	var score float32
	own, other := s.codon(end-3)&63, s.codon(end+shift)&63
	for at := end; at == end || at > limit && score > gain-hopeless; at -= 3 {
		if score+runBonus[longestRun] > gain {
			var bonus float32
			if hasTriple(own<<6 | s.codon(at)&63) {
				bonus = runBonus[s.run(at)]
			}
			if score+bonus > gain {
				b, gain = breach{at, shift, gene.Frameshift}, score+bonus
			}
		}
		before, earlier := s.codon(at+shift-3), s.codon(at-6)&63
		if s.ends(before) {
			break
		}
		score += s.pair(before, other) - s.pair(earlier, own)
		own, other = earlier, before
	}
	return b, gain
}

// hasTriple reports whether a hexamer has three like bases in a row. Shorter runs are
// not worth measuring.
func hasTriple(word int) bool {
	differs := word ^ word>>2
	differs |= differs >> 1
	return ^(differs|differs>>2)&0b01010101 != 0
}

// shiftBetween returns the shift that leads from the frame of one place to that of another.
func shiftBetween(from, to int) int { return ((to-from)%3+4)%3 - 1 }

// resume returns where the frame goes on after a stop at end, if it is left by a shift.
func resume(end, shift int) int {
	if shift == 0 {
		return end + 3
	}
	return end + shift
}

// A piece is a call on a strand.
type piece struct {
	gene.Span
	index int
	call  *gene.Gene
	open  int // How far upstream its frame is known to be open.
}

// bridge looks for a breach from the frame that ends at end into that of a piece. It
// lies above limit.
func (s *strand) bridge(end, limit int, down *piece) (b breach, gain, beyond float32, found bool) {
	shift := shiftBetween(end, down.Left)
	from := resume(end, shift)
	if from < down.open || end+3*fewestCodons+6 > down.Right || end <= limit {
		return b, 0, 0, false
	}
	if from < down.Left {
		_, beyond, _ = s.back(down.Left, from)
	}
	b, gain = s.bestBreach(end, shift, limit)
	return b, gain, beyond, true
}

// appendOnward appends the best link from a call to the next, if that is on the same
// strand, and the best to an uncalled piece that ends by limit.
func (s *strand) appendOnward(links []link, up, down *piece, limit int) []link {
	end := up.Right - 3
	pair := link{up: up.index, down: -1, sign: s.sign, Span: up.Span, upEnd: up.Right, count: 1}
	alone, paired := pair, false
	if down != nil {
		pair.down, pair.Right, pair.downBegin = down.index, down.Right, down.Left
		pair.breaches[0], pair.gain, pair.beyond, paired = s.bridge(end, up.Left+3*fewestCodons, down)
	}
	direct := paired
	if limit-mostOverlap < up.Right+leastRoom && (down == nil || direct || down.Left < up.Right) {
		limit = end // The next call leaves no room for a piece.
	}
	for shift := -1; shift <= 1 && limit > end; shift++ {
		if direct && shift == shiftBetween(end, down.Left) {
			continue
		}
		from := resume(end, shift)
		stop, score := s.onward(from, limit)
		if score < 0 || stop < from+3*fewestCodons || !s.isStop(stop) {
			continue
		}
		b, gain := s.bestBreach(end, shift, up.Left+3*fewestCodons)
		if score+gain > max(leastEvidence, alone.beyond+alone.gain) {
			alone.breaches[0], alone.gain, alone.beyond, alone.Right = b, gain, score, stop+3
		}
		if down == nil || direct {
			continue
		}
		second, more, beyond, found := s.bridge(stop, b.at+3*fewestCodons, down)
		if sum := score + gain + more + beyond; found && sum > leastEvidence && (!paired || sum > pair.gain+pair.beyond) {
			pair.breaches, pair.count, pair.gain, pair.beyond = [2]breach{b, second}, 2, gain+more, score+beyond
			paired = true
		}
	}
	if paired && (pair.first().shift == 0 || pair.gain+pair.beyond > leastShift) {
		links = append(links, pair)
	}
	if alone.Right > up.Right {
		links = append(links, alone)
	}
	return links
}

// appendBack appends the best link to a call from an uncalled piece that begins at limit or later.
func (s *strand) appendBack(links []link, before, down *piece, limit int) []link {
	const furthestIn = 90 // Bases of the call that may be in the wrong frame.
	best := link{up: -1, down: down.index, sign: s.sign, Span: down.Span, downBegin: down.Left, count: 1}
	var opening float32
	down.open, _, opening = s.back(down.Left, limit)
	// promising reports whether a frame codes upstream of a place.
	promising := func(at int) bool {
		_, _, score := s.back(at, limit)
		return opening+score > leastEvidence
	}
	for shift := -1; shift <= 1; shift++ {
		end := down.open - 3
		switch {
		case shift != 0 && promising(down.open-shift):
			end, _ = s.onward(down.open-shift, min(down.Left+furthestIn, down.Right-3*fewestCodons-9))
		case shift == 0 && s.isStop(end) && promising(end):
		default:
			continue
		}
		if s.stopsAt(before, end) {
			continue // That piece is called, and has its own link.
		}
		b, gain, _, found := s.bridge(end, limit, down)
		if !found || shift != 0 && s.ends(s.codon(b.at-3)) {
			continue
		}
		start, coding, leader, found := s.bestStart(b.at, limit, hopeless)
		if !found || start >= down.Left {
			continue
		}
		var beyond float32
		if b.at < down.Left {
			_, beyond, _ = s.back(down.Left, resume(b.at, shift))
		}
		beyond += coding
		if beyond+leader > max(leastEvidence, best.beyond+best.leader) {
			best.breaches[0], best.gain, best.beyond, best.leader = b, gain, beyond, leader
			best.Left, best.upEnd = start, end+3
		}
	}
	if best.Left < down.Left {
		links = append(links, best)
	}
	return links
}

// stopsAt reports whether a piece, which may be nil, lies on the strand and has its stop codon at a place.
func (s *strand) stopsAt(p *piece, at int) bool {
	return p != nil && p.call.Strand == s.sign && p.Right == at+3
}

// strandOf returns the strand of a call.
func (g *Group) strandOf(contig int, call *gene.Gene) strand {
	return strand{g.scorer, g.params, &g.contigs[contig], call.Strand, &strandParts[(1-call.Strand)/2], cmp.Or(call.Code, gene.Bacterial).AminoAcids()}
}

// neighbour returns the call that follows one, in a direction along the contig, with the
// distance by which its places must be moved if it lies across the origin.
func (c *Contig) neighbour(index, step int) (next, lap int, found bool) {
	next = index + step
	switch n := len(c.Calls); {
	case next >= 0 && next < n:
		return next, 0, true
	case c.Circular && n > 1:
		return (next + n) % n, step * len(c.Bases), true
	}
	return 0, 0, false
}

// piece returns a call as a piece, moved by lap bases.
func (s *strand) piece(index, lap int) piece {
	call := s.contig.Calls[index]
	p := piece{Span: s.span(gene.Span{Left: call.Left + lap, Right: call.Right + lap}), index: index, call: call}
	if call.Strand == s.sign {
		p.Left += int(call.Phase)
	}
	p.open = p.Left
	return p
}

// room returns the part of the strand that a gene may take if it holds a piece: some way into
// the calls beside it.
func (s *strand) room(p, before, after *piece) gene.Span {
	room := gene.Span{Left: p.Left - longestReach, Right: p.Right + longestReach}
	if before != nil {
		room.Left = max(room.Left, before.Right-mostOverlap)
	}
	if after != nil {
		room.Right = min(room.Right, after.Left+mostOverlap)
	}
	return room
}

// repeats reports whether two calls end alike, as copies of a gene do and its pieces do not.
func (s *strand) repeats(up, down *piece) bool {
	const codons, mostChanged = 20, 6
	changed := 0
	for k := 1; k <= codons && changed <= mostChanged; k++ {
		if s.letters[s.codon(up.Right-3*k)&63] != s.letters[s.codon(down.Right-3*k)&63] {
			changed++
		}
	}
	return changed <= mostChanged
}

// mayJoin reports whether a call and the next are worth a search for a link.
func (s *strand) mayJoin(up, down *piece) bool {
	if down.call.Strand != s.sign || down.call.Code != up.call.Code || !down.call.HasStart() || down.Left >= up.Right+longestReach {
		return false
	}
	return s.mayBeInside(down) && !s.repeats(up, down)
}

// appendLinks appends the links that begin with a call, and that which ends with it alone.
func (g *Group) appendLinks(links []link, contig, index int) []link {
	c := &g.contigs[contig]
	s := g.strandOf(contig, c.Calls[index])
	own := s.piece(index, 0)
	var sides [2]*piece
	var held [2]piece
	for side, step := range [2]int{-int(s.sign), int(s.sign)} {
		if next, lap, found := c.neighbour(index, step); found {
			held[side] = s.piece(next, lap)
			sides[side] = &held[side]
		}
	}
	room, from := s.room(&own, sides[0], sides[1]), len(links)
	if own.call.HasStart() {
		links = s.appendEventBefore(links, sides[0], &own, room.Left)
		if room.Left+mostOverlap <= own.Left-leastRoom && s.mayBeInside(&own) {
			links = s.appendBack(links, sides[0], &own, room.Left)
		}
	}
	if own.call.HasStop() {
		links = s.appendEventAfter(links, &own, sides[1], room.Right)
		down := sides[1]
		if down != nil && s.mayJoin(&own, down) {
			down.open, _, _ = s.back(down.Left, own.Right-9)
		} else {
			down = nil
		}
		links = s.appendOnward(links, &own, down, room.Right)
	}
	for i := from; i < len(links); i++ {
		links[i].contig = contig
	}
	return links
}

// trespasses reports whether the bases that a link adds to its calls reach into what must be avoided.
func (g *Group) trespasses(l *link) bool {
	s := g.strandFor(l)
	added := l.Span
	if l.up >= 0 {
		added.Left = l.upEnd
	}
	if l.down >= 0 {
		added.Right = l.downBegin
	}
	return s.contig.avoids(s.span(added))
}

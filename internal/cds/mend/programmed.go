package mend

// This file recognises the breaks that are part of a working gene.

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/internal/naming"
)

const selenocysteine = 'U'

// The size of the profiles of selenoproteins.
const (
	Flank    = 8 // Residues on each side of the selenocysteine.
	Families = 32
)

// ScorePerNat is the unit of a profile's scores.
const ScorePerNat = 3

// Profiles score the residues around a stop codon, for each family of selenoproteins. They
// are indexed by place and by the low five bits of a letter. No score is over 15, so those
// of eight families add in one word.
type Profiles [2 * Flank][32][Families]uint8

// Score returns the best family's score for the residues before and after a stop.
func (p *Profiles) Score(flanks *[2 * Flank]byte) (best uint8) {
	var sums [Families / 8]uint64
	for place, letter := range flanks {
		row := &p[place][letter&31]
		for k := range sums {
			sums[k] += binary.LittleEndian.Uint64(row[8*k:])
		}
	}
	for _, sum := range sums {
		for range 8 {
			best = max(best, uint8(sum))
			sum >>= 8
		}
	}
	return best
}

// A Slip describes the genes in which the ribosome skips a base at a stop codon, as it
// does in prfB.
type Slip struct {
	Product string
	Codon   int // The last one before the stop.
	// Shortest and Longest bound the bases after that.
	Shortest, Longest int
}

// programmed is the score, in nats, of a programmed break. It outweighs any other reading.
const programmed = 30

var opal = int(gene.CodonOf("TGA"))

// selenocysteineAt reports whether the codon at a place is read as one, and by how many
// nats the evidence is more than enough.
func (s *strand) selenocysteineAt(at int) (margin float32, found bool) {
	if s.codon(at) != opal {
		return 0, false
	}
	var flanks [2 * Flank]byte
	s.appendProtein(flanks[:0], gene.Span{Left: at - 3*Flank, Right: at})
	s.appendProtein(flanks[:Flank], gene.Span{Left: at + 3, Right: at + 3 + 3*Flank})
	excess := int(s.params.Profiles.Score(&flanks)) - int(s.params.LeastProfileScore)
	return float32(excess) / ScorePerNat, excess >= 0
}

// PlainProduct returns the name of a match without the word that marks a distant one.
func PlainProduct(m naming.Match) string { return strings.TrimPrefix(m.Product, "putative ") }

// findSlip returns the stop codon, near the start of a piece, from which the ribosome slips into it.
func (s *strand) findSlip(down *piece, open int) (at int, found bool) {
	const furthestIn = 150
	slip := &s.params.Slip
	if far := down.Right - slip.Longest; open < far {
		open += (far - open + 2) / 3 * 3
	}
	for at = open - 1; at < min(down.Left+furthestIn, down.Right-slip.Shortest); at += 3 {
		if s.codon(at-3) != slip.Codon || !s.isStop(at) {
			continue
		}
		match := s.params.names().Match(s.appendProtein(nil, gene.Span{Left: at + 1, Right: down.Right - 3}))
		if match.Sure && strings.HasPrefix(slip.Product, PlainProduct(match)) { // It may be a broader name.
			return at, true
		}
	}
	return 0, false
}

// eventBefore returns the programmed event that leads into the frame of a piece, if there
// is one above limit, and the margin of its evidence.
func (s *strand) eventBefore(down *piece, limit int) (b breach, margin float32, found bool) {
	end := s.frameEnd(down.Left, -3, limit)
	if margin, found := s.selenocysteineAt(end); found {
		return breach{end, 0, gene.Recoded}, margin, true
	}
	at, found := s.findSlip(down, end+3)
	return breach{at, 1, gene.Slippage}, programmed, found
}

// appendEventBefore appends the link to a call through a programmed event. A piece that was
// not called may code poorly, by as much as the event's evidence has to spare.
func (s *strand) appendEventBefore(links []link, before, down *piece, limit int) []link {
	b, margin, found := s.eventBefore(down, limit)
	if !found {
		return links
	}
	l := link{up: -1, down: down.index, sign: s.sign, Span: down.Span, upEnd: b.at + 3, downBegin: down.Left, breaches: [2]breach{b}, count: 1}
	if s.stopsAt(before, b.at) {
		l.up = before.index
		l.Left = before.Left
		return append(links, l)
	}
	start, coding, _, found := s.bestStart(b.at, limit, programmed)
	if !found || coding+margin < 0 {
		return links
	}
	l.Left = start
	return append(links, l)
}

// appendEventAfter does the same for a call that goes on, through a selenocysteine, in a piece
// that was not called.
func (s *strand) appendEventAfter(links []link, up, after *piece, limit int) []link {
	b := breach{up.Right - 3, 0, gene.Recoded}
	margin, found := s.selenocysteineAt(b.at)
	if !found {
		return links
	}
	stop := s.frameEnd(up.Right, 3, limit)
	_, coding := s.onward(up.Right, stop)
	if !s.isStop(stop) || stop < up.Right+3*fewestCodons || s.stopsAt(after, stop) || coding+margin < 0 {
		return links
	}
	span := gene.Span{Left: up.Left, Right: stop + 3}
	return append(links, link{up: up.index, down: -1, sign: s.sign, Span: span, upEnd: up.Right, breaches: [2]breach{b}, count: 1})
}

// isProgrammed reports whether a link has no break.
func (l *link) isProgrammed() bool { return !l.first().mark.IsBreak() }

// addProgrammed puts the programmed events among the edits of each contig, in the place of
// the errors that the lattice took them for.
func (g *Group) addProgrammed(edits [][]edit) {
	const near = 45
	for _, l := range g.links {
		if !l.isProgrammed() {
			continue
		}
		s, b := g.strandFor(&l), l.first()
		n := len(s.contig.Bases)
		event := edit{At: (s.span(gene.Span{Left: b.at, Right: b.at + 1}).Left%n + n) % n, Kind: editKind(-b.shift), strand: l.sign}
		edits[l.contig] = append(slices.DeleteFunc(edits[l.contig], func(e edit) bool {
			distance := max(e.At-event.At, event.At-e.At)
			return distance < near || s.contig.Circular && n-distance < near
		}), event)
	}
}

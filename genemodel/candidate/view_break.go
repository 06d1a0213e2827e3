package candidate

import "github.com/cistron-hmm/cistron/genemodel/network"

// farthestBreak is the most bases between two pieces of a gene, and the farthest
// before the first one's stop that a frameshift is looked for.
const farthestBreak = 900

// Joinable calls visit with each two calls in a row that one frameshift or one
// changed stop would make into one gene, the upstream one first.
func (p *Piece) Joinable(visit func(first, second *Frame)) {
	for i := 1; i < len(p.Calls); i++ {
		first, second := p.Calls[i-1].Frame, p.Calls[i].Frame
		if first.Strand == 1 {
			first, second = second, first
		}
		if first.Strand == second.Strand && second.Begin <= first.End+3 && second.Start-first.End <= farthestBreak {
			visit(first, second)
		}
	}
}

// BreakInput describes two joinable calls.
func (v *View) BreakInput(s *Set, first, second *Frame) *network.Input {
	v.Look(s, second, InContext)
	in, start := &v.input, &second.Starts[second.Best]
	in.Reset()
	v.addScores(start)
	v.addSite(start)
	if s.Adapted {
		s.addSignals(in, second, start, &v.near)
	}
	(&neighbour{frame: first}).describe(in, second.Start-first.End-3)
	in.Choose(int(second.End-first.End)%3, 3)

	// If the two are one, the second frame codes before its start, and the first
	// stops coding before its stop.
	table, codons := s.secondTable(second.Piece, &second.ORF), second.Piece.codons[second.Strand]
	mine, theirs := first.End, first.End+(second.End-first.End)%3
	lead := table.Sum(codons[theirs:max(theirs, second.Start)]) - table.Sum(codons[min(theirs, second.Start):theirs])
	var gain, bestGain, tail, worstTail, shift int32
	for ; theirs-3 > second.Begin && mine-3 > max(first.Start, first.End-farthestBreak); mine, theirs = mine-3, theirs-3 {
		score := int32(table.at(codons[mine-6], codons[mine-3]))
		gain, tail = gain+int32(table.at(codons[theirs-6], codons[theirs-3]))-score, tail+score
		if worstTail = min(worstTail, tail); gain > bestGain {
			bestGain, shift = gain, first.End-mine
		}
	}
	in.Add(squash(nats(lead)), squash(nats(bestGain)), squash(nats(lead+bestGain)), squash(nats(worstTail)),
		logCount(shift), logCount(first.End+3-second.Begin), second.LogOdds, start.Probability)
	return in
}

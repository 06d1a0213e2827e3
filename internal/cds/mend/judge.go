package mend

// This file weighs links, with two networks. The first sees the bases and the calls. The
// second also sees how common sequencing errors are, and what the pieces are named.
// That costs more, so it is asked only about the links that the first leaves a chance.

import (
	"math"

	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/internal/cds/network"
	"github.com/cistron-hmm/cistron/internal/naming"
)

// squash keeps small values apart and draws large ones in.
func squash(x, scale float32) float32 { return x / (scale + max(x, -x)) }

func flag(is bool) float32 {
	if is {
		return 1
	}
	return 0
}

// strandFor returns the strand of a link.
func (g *Group) strandFor(l *link) strand {
	return g.strandOf(l.contig, g.contigs[l.contig].Calls[max(l.up, l.down)])
}

// startScores sum up those of a group's calls, which tell how much a poor one means.
type startScores struct{ mean, deviation float32 }

func newStartScores(contigs []Contig) startScores {
	var count, sum, squares int64 // Whole numbers add up the same in any order.
	for _, c := range contigs {
		for _, call := range c.Calls {
			if score := int64(call.StartScore); call.HasStart() {
				count++
				sum += score
				squares += score * score
			}
		}
	}
	const doubt, usualDeviation = 5, 10 // For groups with few calls.
	mean := float64(sum) / float64(count+doubt)
	variance := float64(squares+doubt*usualDeviation*usualDeviation)/float64(count+doubt) - float64(mean*mean)
	return startScores{float32(mean), float32(math.Sqrt(variance))}
}

// standardise returns by how many standard deviations a call's start is better than the mean.
func (s startScores) standardise(call *gene.Gene) float32 {
	return flag(call.HasStart()) * (call.StartScore - s.mean) / (s.deviation + 1)
}

// describe sets in to what the first network sees of a link.
func (g *Group) describe(in *network.Input, l *link) {
	s, first, last := g.strandFor(l), l.first(), l.last()
	in.Reset()
	in.Add(squash(l.gain, 4), squash(l.beyond, 6), squash(l.gain+l.beyond, 6), squash(l.leader, 4), float32(g.band))
	in.Add(squash(float32(first.at-l.Left), 200), squash(float32(l.Right-last.at), 200), squash(float32(last.at-first.at), 50))
	in.Add(squash(float32(l.upEnd-first.at), 40), flag(l.count > 1), runBonus[s.run(first.at)]*flag(first.shift != 0))
	// How well the codons on each side of the breaches code.
	const near = 75
	_, before, _ := s.back(first.at-3, max(l.Left, first.at-near))
	_, after := s.onward(resume(last.at, last.shift), min(l.Right, last.at+near))
	in.Add(squash(before, 6), squash(after, 6))
	for _, index := range [2]int{l.up, l.down} {
		numbers := in.Extend(5)
		clear(numbers)
		if index >= 0 {
			call := s.contig.Calls[index]
			numbers[0], numbers[1], numbers[2] = call.Probability, squash(call.Score, 4), squash(1-call.StartProbability, 0.1)
			numbers[3], numbers[4] = squash(call.StartScore, 20), g.starts.standardise(call)
		}
	}
	numbers, gap := in.Extend(4), 0
	clear(numbers)
	if l.down >= 0 {
		gap = l.downBegin - l.upEnd
		numbers[0], numbers[1], numbers[2] = squash(s.leader(l.downBegin), 4), squash(float32(l.downBegin-last.at), 50), squash(float32(gap), 30)
		numbers[3] = s.starts[s.codon(l.downBegin)&63]
		numbers[3] = max(numbers[3], -5)
	}
	in.Add(flag(gap == -4), flag(gap == -1), g.crowding(&s, l))
	in.Choose(3*(min(l.up, 0)+2*min(l.down, 0)+2)+first.shift+1, 9)
}

// crowding returns how near an uncalled piece comes to the next call, or goes into it.
func (g *Group) crowding(s *strand, l *link) float32 {
	if l.up >= 0 && l.down >= 0 {
		return 0
	}
	step := int(s.sign)
	if l.up < 0 {
		step = -step
	}
	next, lap, found := s.contig.neighbour(max(l.up, l.down), step)
	if !found {
		return -1
	}
	other := s.piece(next, lap)
	return squash(float32(other.Overlap(l.Span)), 40)
}

// chanceScore is about the most evidence, in bits, that a name gets by chance.
const chanceScore = 14

// trust returns how far a name can be relied on, from 0 to 1.
func trust(m naming.Match) float32 { return squash(max(m.Score-chanceScore+2, 0), 8) }

// excess returns by what share some residues exceed the usual length for a name, as far as that is trusted.
func excess(m naming.Match, residues int) float32 {
	return float32(trust(m) * (min(max(float32(residues)/float32(max(m.Length, 1)), 0), 1.6) - 1))
}

// describeNames adds what the names of two pieces say of their being one protein: whether
// they agree, and where each piece lies in a protein of the usual length. Of pieces with
// the given numbers of residues it is shown the parts that meet. It returns the surer name.
func (p *Params) describeNames(in *network.Input, up, down []byte, upResidues, downResidues int) naming.Match {
	names := p.names()
	proteins, residues := [2][]byte{up, down}, [2]int{upResidues, downResidues}
	matches := [2]naming.Match{names.Match(up), names.Match(down)}
	matches[0].Offset -= upResidues - len(up)
	for side, m := range matches {
		numbers := in.Extend(6)
		numbers[0] = trust(m)
		numbers[1] = excess(m, residues[side])
		numbers[2] = excess(m, upResidues+downResidues)
		numbers[3] = excess(m, m.Offset+residues[side])
		numbers[4] = excess(m, m.Offset) + trust(m)
		// The residues that it lacks toward the other piece, against those that that piece has.
		lacks := m.Offset
		if side == 0 {
			lacks = m.Length - m.Offset - upResidues
		}
		numbers[5] = trust(m) * squash(float32(max(lacks, 0)-residues[1-side]), 40)
	}

	// A piece may be too short for a name of its own, and yet bear out the other's.
	surer, other := matches[0], 1
	if matches[1].Score > surer.Score {
		surer, other = matches[1], 0
	}
	var support, astray float32
	if matches[other].ID == surer.ID {
		support = matches[other].Score
		astray = float32(matches[1].Offset-matches[0].Offset-upResidues) / float32(max(surer.Length, 1))
	} else if surer.Score > chanceScore && matches[other].ID != 0 {
		names.Rivals(proteins[other], func(name int, score int32) {
			if name == int(surer.ID) {
				support = float32(score) / naming.Bit
			}
		})
	}
	in.Add(squash(max(support, 0), 10), flag(support > 0), squash(max(matches[other].Score-max(support, chanceScore), 0), 10), squash(max(astray, -astray), 0.3))
	return surer
}

// describeWithNames sets in to what the second network sees of a link. It takes and returns a buffer.
func (g *Group) describeWithNames(in *network.Input, l *link, protein []byte) []byte {
	g.describe(in, l)
	// The more errors there are, the less a link needs. What is added stands for a finished genome.
	calls := float32(g.calls + 100)
	in.Add(log((float32(g.errors)+0.2)/calls), 100/calls)
	in.Add(squash(g.starts.mean, 20), g.scorer.usualLeader)
	s := g.strandFor(l)
	protein = s.appendProtein(protein[:0], gene.Span{Left: l.Left, Right: l.first().at})
	up := len(protein)
	protein = s.appendProtein(protein, gene.Span{Left: resume(l.last().at, l.last().shift), Right: l.Right - 3})
	down := len(protein) - up
	piece := g.params.describeNames(in, protein[:up], protein[up:], up, down)

	// A word counts for most where it lies as in a whole protein. So mending a broken gene
	// adds to the evidence for its name, and fusing two genes takes from it.
	name := g.params.names().Match(protein)
	apart := max(piece.Score, chanceScore-2)
	misfit := excess(name, len(protein))
	in.Add(trust(name), trust(name)*flag(name.ID == piece.ID), squash(name.Score-apart, 6), name.Score/apart)
	in.Add(misfit, squash(max(misfit, -misfit), 0.05), excess(name, max(up, down)))
	twoFrames := name.Score > chanceScore && g.params.TwoFrames[PlainProduct(name)]
	in.Add(flag(twoFrames), flag(twoFrames && l.first().shift == -1 && l.up >= 0 && l.down >= 0))
	return protein
}

package candidate

import (
	"math/bits"

	"github.com/cistron-hmm/cistron/genemodel/network"
)

// negligible is the probability below which a start gets no second round.
const negligible = 0.001

// A View turns one frame into inputs for the networks of a round. Fitting and
// annotating both go through it.
type View struct {
	set     *Set
	frame   *Frame
	round   Round
	profile *profile
	near    Neighbours
	top     [tracks]int32 // The best score of any start, by track.
	topBoth int32
	input   network.Input
}

// Look points the view at a frame.
func (v *View) Look(s *Set, f *Frame, round Round) {
	v.set, v.frame, v.round, v.profile = s, f, round, s.profileOf(f.Piece)
	v.top, v.topBoth = f.Starts[0].toStop, f.Starts[0].coding()
	for i := range f.Starts {
		for t, score := range f.Starts[i].toStop {
			v.top[t] = max(v.top[t], score)
		}
		v.topBoth = max(v.topBoth, f.Starts[i].coding())
	}
	if round == InContext {
		v.near = f.Neighbours()
	}
}

// InPlay reports whether start i is weighed in this round.
func (v *View) InPlay(i int) bool {
	return v.round == Alone || v.frame.Starts[i].Probability >= negligible
}

// StartInput describes start i. The input lasts until the view's next one.
func (v *View) StartInput(i int) *network.Input {
	in, f := &v.input, v.frame
	in.Reset()
	v.addStart(i)
	start := &f.Starts[i]
	before, after := f.Begin-3, f.End
	if i > 0 {
		before = f.Starts[i-1].At
	}
	if i+1 < len(f.Starts) {
		after = f.Starts[i+1].At
	}
	in.Add(logCount(min(start.At-before, 300)), logCount(min(after-start.At, 300)), logCount(start.At-f.Starts[0].At),
		float32(f.End-start.At)/float32(f.End-f.Starts[0].At))
	for t := range tracks {
		in.Add(squash(nats(start.toStop[t] - v.top[t])))
	}
	in.Add(nats(start.coding() - v.topBoth))
	in.Choose(i, 5)

	codons, aminoAcid := f.Piece.codons[f.Strand], &f.Piece.code.aminoAcid
	for at := start.At - 39; at < start.At-3; at += 2 {
		in.Choose(int(codons[at]>>2), 17)
	}
	in.Choose(int(codons[start.At-3]), 65)
	in.Choose(int(codons[start.At+3]), 65)
	for at := start.At + 6; at < start.At+6+3*11; at += 3 {
		in.Choose(int(aminoAcid[codons[at]]), len(aminoAcids)+1)
	}
	return in
}

// addStart adds what both networks want to know about a start.
func (v *View) addStart(i int) {
	in, f, profile := &v.input, v.frame, v.profile
	start, codons := &f.Starts[i], f.Piece.codons[f.Strand]
	in.Add(profile.gc, logCount(f.End-start.At), logCount(min(start.At-f.Begin, 300)), logCount(min(start.At-padding, 200)),
		squash(nats(start.toStop[builtIn])), squash(nats(start.toStop[native])))
	for t := range tracks {
		in.Add(nats(start.upstream[t]), nats(start.downstream[t]))
	}
	kind := 0
	switch codons[start.At] {
	case gtg:
		kind = 1
	case ttg:
		kind = 2
	}
	if codons[f.Begin-3] == outside {
		if kind += 3; start.At == f.Begin {
			kind = 6
		}
	}
	in.Choose(kind, 7)

	strengths := f.pairing(start.At)
	for _, strength := range strengths {
		in.Add(float32(strength))
	}
	in.Add(float32(strengths.best()))
	for _, window := range [...][2]int32{{-60, -21}, {-21, 0}, {3, 21}, {21, 42}} {
		var counts uint32
		for at := start.At + window[0]; at < start.At+window[1]; at += 3 {
			counts += baseCounts[codons[at]]
		}
		in.Add(float32(counts&255), float32(counts>>16&255), float32(counts>>24))
	}

	if v.set.Adapted() {
		in.Add(profile.size, profile.density[builtIn], profile.density[native])
	} else {
		in.Add(logCount(f.Piece.Len()))
	}
	if v.round == Alone {
		return
	}
	in.Add(logit(start.Probability), start.score)
	v.near.upstream.describe(in, start.At-v.near.upstream.edge)
	pairing, genes := profile.pairing, profile.genes
	if v.set.Adapted() {
		v.set.addSignals(in, f, start.At, &v.near)
	} else if f.informsProfile() {
		pairing, genes = pairing-float32(f.pairing(f.Start).best()), genes-1
	}
	const usualPairing, usualWeight = 8, 2
	in.Add((pairing + usualWeight*usualPairing) / (genes + usualWeight))
}

// baseCounts has a byte for the count of each base in a codon. A blank has one A,
// one G and one T.
var baseCounts = func() (table [256]uint32) {
	for codon := range table {
		table[codon] = 0x01010001
		if codon < 64 {
			table[codon] = 1<<(codon>>4*8) + 1<<(codon>>2&3*8) + 1<<(codon&3*8)
		}
	}
	return table
}()

// traits are what a frame's neighbours want to know about it.
type traits struct {
	length  float32 // Logarithm.
	foreign float32 // Built-in less native score for each codon.
}

// GeneInput describes the frame with start i. The input lasts until the view's next one.
func (v *View) GeneInput(i int) *network.Input {
	in, f, p := &v.input, v.frame, v.frame.Piece
	in.Reset()
	v.addStart(i)
	start, codons := &f.Starts[i], p.codons[f.Strand]
	perCodon := 3 / float32(f.End-start.At)
	left, right := f.Span(start.At)
	in.Add(perCodon, f.startStrength, p.gcShare(left, right), p.gcShare(left-1000, right+1000),
		logCount(int(p.shadowOver(&f.ORF))), logCount(min(p.size-padding-f.End, 200)))
	for t := range 2 {
		score := nats(start.toStop[t])
		in.Add(min(score, 25), score*perCodon, squash(nats(v.top[t])))
	}
	stop := 0
	switch codons[f.End] {
	case tag:
		stop = 1
	case tga:
		stop = 2
	case outside:
		stop = 3
	}
	in.Choose(stop, 4)
	v.addProtein(codons[start.At:min(f.End, start.At+3*proteinSample)])
	if v.round == Alone {
		return in
	}

	in.Add(f.first, logit(f.Posterior), flag(f.Called), min(float32(v.near.covered)/float32(right-left), 1))
	v.near.downstream.describe(in, v.near.downstream.edge-f.End-3)
	var strength, length, opposite float32
	if rival := v.near.rival; rival != nil {
		strength, length, opposite = rival.first+2, rival.traits.length, flag(rival.Strand != f.Strand)
	}
	in.Add(strength, length, opposite)
	return in
}

// proteinSample is the most codons whose make-up is looked at. Doubt is about
// short frames.
const proteinSample = 120

// addProtein adds the make-up of a frame's first codons.
func (v *View) addProtein(codons []byte) {
	aminoAcid, peptides := &v.frame.Piece.code.aminoAcid, &v.set.Params.Peptides
	var counts [32]uint8
	var seen [16]uint64 // Pairs of codons, hashed: repeats set few bits.
	var score int32
	var thirdGC, firstPurine, recent, pair uint
	for at := 0; at < len(codons); at += 3 {
		codon := codons[at]
		recent, pair = recent<<5|uint(aminoAcid[codon]), pair<<6&4095|uint(codon&63)
		counts[recent&31]++
		if at >= 6 {
			score += int32(peptides[recent%uint(len(peptides))])
		}
		thirdGC, firstPurine = thirdGC+uint((codon^codon>>1)&1), firstPurine+uint(^codon>>4&1)
		hash := uint32(pair) * 0x9e3779b1 >> 22
		seen[hash>>6] |= 1 << (hash & 63)
	}
	distinct := 0
	for _, word := range seen {
		distinct += bits.OnesCount64(word)
	}
	share := 3 / float32(len(codons))
	v.input.Add(nats(score), nats(score)*share, float32(thirdGC)*share, float32(firstPurine)*share, float32(distinct)*share)
	for _, count := range counts[:len(aminoAcids)] {
		v.input.Add(float32(count) * share)
	}
}

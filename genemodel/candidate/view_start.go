package candidate

import "github.com/cistron-hmm/cistron/genemodel/network"

// StartInput describes start i of the frame.
func (v *View) StartInput(i int) *network.Input {
	in, f := &v.input, v.frame
	start, codons := &f.Starts[i], f.Piece.codons[f.Strand]
	in.Reset()
	if v.round == InContext { // First, so that the wait for memory overlaps the other work.
		hits := v.set.Params.Memory.RecallOpening(f.Piece, &f.ORF, start.At)
		in.Add(float32(hits[0]), float32(hits[1]), float32(hits[2]))
	}
	v.addScores(start)
	v.addRivalry(i)
	v.addSite(start)
	if v.round == InContext {
		if v.addContext(start); v.set.Adapted {
			start.signal = v.set.addSignals(in, f, start, &v.near)
		}
	}
	in.Narrow()
	in.Choose(int(codons[start.At-3]), 65)
	in.Choose(int(codons[start.At+3]), 65)
	return in
}

// addRivalry adds how start i compares with the frame's other starts.
func (v *View) addRivalry(i int) {
	f := v.frame
	start, first, before, after := &f.Starts[i], f.Starts[0].At, f.Begin-3, f.End
	if i > 0 {
		before = f.Starts[i-1].At
	}
	if i+1 < len(f.Starts) {
		after = f.Starts[i+1].At
	}
	v.input.Add(logCount(min(start.At-before, 300)), logCount(min(after-start.At, 300)), logCount(start.At-first),
		float32(f.End-start.At)/float32(f.End-first), nats(start.coding()-v.topBoth),
		squash(nats(start.toStop[builtIn]-v.top[builtIn])), squash(nats(start.toStop[native]-v.top[native])), squash(nats(start.toStop[peptide]-v.top[peptide])))
	v.input.Choose(i, 5)
}

// addSite adds what the bases around a start offer a ribosome. Summaries do better
// here than the bases themselves, which let a network memorise its examples.
func (v *View) addSite(start *Start) {
	const before = 60
	in, window := &v.input, (*[before + 42]byte)(v.frame.Piece.codons[v.frame.Strand][start.At-before:])
	strengths := v.frame.pairing(start.At)
	numbers := (*[spacers + 15]float32)(in.Extend(spacers + 15))
	for i, strength := range strengths {
		numbers[i] = float32(strength)
	}
	count := func(from, to int) (counts uint32) {
		for at := before + from; at < before+to; at += 3 {
			counts += baseCounts[window[at]]
		}
		return counts
	}
	for i, counts := range [...]uint32{count(-60, -21), count(-21, 0), count(3, 21), count(21, 42)} {
		numbers[spacers+3*i], numbers[spacers+3*i+1], numbers[spacers+3*i+2] = float32(uint8(counts)), float32(uint8(counts>>16)), float32(counts>>24)
	}
	// A leaderless gene starts just after its promoter: a −10 box in bacteria, and
	// a TATA box further up in archaea.
	box := uint8(0)
	for at := before - 14; at < before-10; at++ {
		box = max(box, boxHead[window[at]&63]+boxTail[window[at+3]&63])
	}
	tata := count(-31, -22)
	numbers[spacers+12], numbers[spacers+13], numbers[spacers+14] = float32(start.pairing), float32(box), float32(tata&255+tata>>24)
}

// boxHead and boxTail score the two halves of TATAAT, most for the three bases
// that are seldom anything else.
var boxHead, boxTail = matchTable("TAT", [3]uint8{3, 4, 1}), matchTable("AAT", [3]uint8{1, 1, 4})

func matchTable(letters string, weights [3]uint8) (table [64]uint8) {
	for codon := range table {
		for i, weight := range weights {
			if "ACGT"[codon>>(4-2*i)&3] == letters[i] {
				table[codon] += weight
			}
		}
	}
	return table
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

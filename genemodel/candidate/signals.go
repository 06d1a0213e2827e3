package candidate

import (
	"github.com/cistron-hmm/cistron/genemodel"
	"github.com/cistron-hmm/cistron/genemodel/network"
)

// Start signals are words near a start, by their distance from it. Counting them
// at a genome's own starts and at their rivals finds its ribosome site, or the
// promoter of its leaderless genes, whatever these look like.

// A zone is a range of positions, relative to the start codon, at which words of
// one length begin. Positions in one bin share their counts.
type zone struct{ bases, from, to, bin int }

// Model files hold counts in this layout, so a change needs a new format version.
var zones = [...]zone{
	{2, -45, -21, 1}, {2, -21, -4, 1},
	{3, -3, 1, 1}, // The start codon and the bases before it.
	{2, 3, 9, 1}, {2, 9, 18, 9},
	{4, -39, -18, 3}, {4, -18, -6, 2},
	{5, -19, -7, 4}, {6, -17, -8, 9},
}

const (
	windowFrom, windowTo = -45, 18
	pairingBins          = 24
)

// A probe looks up the word at one position.
type probe struct {
	position, shift uint8
	first           uint16 // Its first slot.
}

// Slot 0 takes the words that lie off the piece.
var probes, zoneEnds, wordSlots = func() (probes []probe, ends [len(zones)]int, slots int) {
	slots = 1
	for i, z := range zones {
		for at := z.from; at < z.to; at++ {
			probes = append(probes, probe{uint8(at - windowFrom), uint8(12 - 2*z.bases), uint16(slots + (at-z.from)/z.bin<<(2*z.bases))})
		}
		slots += (z.to - z.from) / z.bin << (2 * z.bases)
		ends[i] = len(probes)
	}
	return probes, ends, slots
}()

// Signals appends the slot of each signal of a start: its words, its pairing
// with the ribosome, and its gap to the gene upstream.
func (f *Frame) Signals(slots []uint16, start int32, near *Neighbours) []uint16 {
	window := (*[windowTo - windowFrom + 3]byte)(f.Piece.codons[f.Strand][start+windowFrom:])
	var hexamers [64]uint16
	for i := range windowTo - windowFrom {
		hexamers[i] = uint16(window[i]&63)<<6 | uint16(window[i+3]&63)
	}
	firstInside := padding - start - windowFrom
	for _, p := range probes {
		slot := p.first + hexamers[p.position&63]>>(p.shift&15)
		if int32(p.position) < firstInside {
			slot = 0
		}
		slots = append(slots, slot)
	}
	return append(slots, uint16(wordSlots+min(int(f.pairing(start).best()), pairingBins-1)),
		uint16(wordSlots+pairingBins+near.upstream.gapClass(start-near.upstream.edge)))
}

// signalPrior is how many starts' worth of doubt shrinks each signal's log-odds.
const signalPrior = 3 * genemodel.StartWeight

// AddSignals adds the tables of start signals that n implies.
func (t *NativeTables) AddSignals(n *genemodel.Native, opts Options) {
	opts.Parallel(genemodel.Folds, func(from, to int) {
		for fold := from; fold < to; fold++ {
			table := make([]int16, genemodel.SignalSlots)
			a, b, c := &n.Folds[(fold+1)%genemodel.Folds], &n.Folds[(fold+2)%genemodel.Folds], &n.Folds[(fold+3)%genemodel.Folds]
			starts, rivals := float32(1), float32(1)
			for slot := wordSlots; slot < wordSlots+pairingBins; slot++ { // Each start is in one of these.
				starts += float32(a.Starts[slot] + b.Starts[slot] + c.Starts[slot])
				rivals += float32(a.Rivals[slot] + b.Rivals[slot] + c.Rivals[slot])
			}
			ratio := starts / rivals
			for slot := 1; slot < len(table); slot++ {
				expected := float32(ratio * float32(a.Rivals[slot]+b.Rivals[slot]+c.Rivals[slot]))
				table[slot] = LogOdds((float32(a.Starts[slot]+b.Starts[slot]+c.Starts[slot]) + signalPrior) / (expected + signalPrior))
			}
			t.signals[fold] = table
		}
	})
	genes, pairing := 0, 0
	for fold := range n.Folds {
		for strength, count := range n.Folds[fold].Starts[wordSlots:][:pairingBins] {
			genes, pairing = genes+int(count), pairing+strength*int(count)
		}
	}
	t.profile.genes, t.profile.pairing = float32(genes/genemodel.StartWeight), float32(pairing/genemodel.StartWeight)
}

// addSignals adds the summed log-odds of each zone, and the best in the zones of
// longer words, where one good site is what counts.
func (s *Set) addSignals(in *network.Input, f *Frame, start int32, near *Neighbours) {
	var buffer [128]uint16
	slots, table := f.Signals(buffer[:0], start, near), s.Native.signals[f.Fold]
	from := 0
	for z, to := range zoneEnds {
		sum, best := int32(0), int32(-8*Nat)
		for _, slot := range slots[from:to] {
			sum, best = sum+int32(table[slot]), max(best, int32(table[slot]))
		}
		if in.Add(nats(sum)); zones[z].bases >= 4 {
			in.Add(nats(best))
		}
		from = to
	}
	in.Add(nats(table[slots[from]]), nats(table[slots[from+1]]))
}

// HasSignals reports whether a start's ribosome site lies within its piece.
func (f *Frame) HasSignals(start int32) bool { return start >= padding+24 }

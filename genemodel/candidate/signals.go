package candidate

import (
	"encoding/binary"

	"github.com/cistron-hmm/cistron/genemodel"
	"github.com/cistron-hmm/cistron/genemodel/network"
)

// Start signals are words near a start, by their distance from it. Counting them
// at a genome's own starts and at their rivals finds its ribosome site, or the
// promoter of its leaderless genes, whatever these look like.

// A zone is a range of positions, relative to the start codon, at which words of
// one shape begin. Positions in one bin share their counts.
type zone struct {
	head, tail          int // The word is this many bases from either end of a hexamer.
	from, to, step, bin int
}

// Model files hold counts in this layout, so a change needs a new format version.
var zones = [...]zone{
	{2, 0, -45, -21, 1, 1}, {2, 0, -21, -4, 1, 1},
	{3, 0, -3, 1, 1, 1}, // The start codon and the bases before it.
	{2, 0, 3, 9, 1, 1}, {3, 0, 9, 45, 3, 12},
	{4, 0, -39, -18, 1, 3}, {4, 0, -18, -6, 1, 2},
	{5, 0, -19, -7, 1, 4}, {6, 0, -17, -8, 1, 9},
	{2, 2, -15, -9, 1, 1}, // Fits a −10 box, TAnnnT, just before a leaderless gene.
}

const (
	windowFrom  = -45
	pairingBins = 24
)

// Slot 0 takes the words that lie off the piece. The words of each zone follow, bin
// by bin, then the classes of pairing and of gap.
var firstSlots, zoneEnds, wordSlots = func() (first Signals, ends [len(zones)]int, slots int) {
	n, slots := 0, 1
	for i, z := range zones {
		words := 1 << (2 * (z.head + z.tail))
		for at := z.from; at < z.to; at, n = at+z.step, n+1 {
			first.set(n, slots+(at-z.from)/z.bin*words)
		}
		slots, ends[i] = slots+(z.to-z.from)/z.bin*words, n
	}
	return first, ends, slots
}()

// SignalCount is the number of signals of a start: its words, its pairing with the
// ribosome, and its gap to the gene upstream.
const SignalCount = 125

// Signals holds the slot of each signal of a start, in two bytes, so that four can
// be made at once.
type Signals [2 * (SignalCount + 3)]byte

// Slot returns the slot of signal i.
func (s *Signals) Slot(i int) uint16 { return binary.LittleEndian.Uint16(s[2*(i&127):]) }

func (s *Signals) set(i, slot int) { binary.LittleEndian.PutUint16(s[2*i:], uint16(slot)) }

// Read fills in the signals of a start of f.
func (s *Signals) Read(f *Frame, start *Start, near *Neighbours) {
	const lanes, width = 0x0001_0001_0001_0001, 96
	window := (*[width]byte)(f.Piece.codons[f.Strand][start.At+windowFrom:])
	var codons [2 * width]byte
	for i := 0; i < width; i += 4 {
		four := uint64(binary.LittleEndian.Uint32(window[i:]))
		four = (four | four<<16) & 0x0000_ffff_0000_ffff
		binary.LittleEndian.PutUint64(codons[2*i:], (four|four<<8)&(63*lanes))
	}
	firstInside, from := int(padding-start.At)-windowFrom, 0
	for i := range zones {
		z, to := &zones[i], zoneEnds[i]
		shift, tail := uint(12-2*(z.head+z.tail))&15, (uint64(1)<<(2*z.tail)-1)*lanes
		head, together := (4095>>shift)*uint64(lanes)&^tail, 4
		if z.step > 1 {
			together = 1 // What is written past a zone, or past one word, the next overwrites.
		}
		for n, at := from, z.from-windowFrom; n < to; n, at = n+together, at+together*z.step {
			hexamers := binary.LittleEndian.Uint64(codons[2*at:])<<6 | binary.LittleEndian.Uint64(codons[2*at+6:])
			binary.LittleEndian.PutUint64(s[2*n:], binary.LittleEndian.Uint64(firstSlots[2*n:])+(hexamers>>shift&head|hexamers&tail))
		}
		for n, at := from, z.from-windowFrom; at < firstInside && n < to; n, at = n+1, at+z.step {
			s.set(n, 0)
		}
		from = to
	}
	s.set(SignalCount-2, wordSlots+min(int(start.pairing), pairingBins-1))
	s.set(SignalCount-1, wordSlots+pairingBins+near.upstream.gapClass(start.At-near.upstream.edge))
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
	genes, pairing, packed := 0, 0, 0
	for fold := range n.Folds {
		for _, count := range n.Folds[fold].Starts[wordSlots+pairingBins:][sameStrandGaps[128-20]:sameStrandGaps[128+20]] {
			packed += int(count)
		}
		for strength, count := range n.Folds[fold].Starts[wordSlots:][:pairingBins] {
			genes, pairing = genes+int(count), pairing+strength*int(count)
		}
	}
	t.profile.packing = float32(packed+3*genemodel.StartWeight) / float32(genes+10*genemodel.StartWeight)
	t.profile.genes, t.profile.pairing = float32(genes/genemodel.StartWeight), float32(pairing/genemodel.StartWeight)
}

// addSignals adds the summed log-odds of each zone, and the best in the zones of
// longer words, where one good site is what counts. It returns the sum of all.
func (s *Set) addSignals(in *network.Input, f *Frame, start *Start, near *Neighbours) int16 {
	var slots Signals
	slots.Read(f, start, near)
	table, from, total := s.Native.signals[f.Fold], 0, int32(0)
	for z, to := range zoneEnds {
		sum, best := int32(0), int32(-8*Nat)
		for i := from; i < to; i++ {
			score := int32(table[slots.Slot(i)])
			sum, best = sum+score, max(best, score)
		}
		if in.Add(float32(sum)); zones[z].head+zones[z].tail >= 4 {
			in.Add(float32(best))
		}
		from, total = to, total+sum
	}
	in.Add(float32(table[slots.Slot(SignalCount-2)]), float32(table[slots.Slot(SignalCount-1)]))
	return int16(total / 8)
}

// HasSignals reports whether a start's ribosome site lies within its piece.
func (f *Frame) HasSignals(start int32) bool { return start >= padding+24 }

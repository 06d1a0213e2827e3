// Package adapt learns the organism at hand: it counts its codon pairs and its start
// signals, from labels or from the finder's own calls, and turns the counts into scores.
package adapt

import (
	"github.com/cistron-hmm/cistron/genemodel"
	"github.com/cistron-hmm/cistron/internal/cds/coding"
	"github.com/cistron-hmm/cistron/internal/cds/orf"
	"github.com/cistron-hmm/cistron/internal/parallel"
)

// Tables are the scores that a genemodel.Native implies. Each fold's are made from the
// counts of the other folds, or a gene would confirm itself.
type Tables struct {
	Coding  []coding.Table // By fold.
	Profile Profile
	signals [genemodel.Folds]*[tableSize]int16
}

// tableSize is a power of two that holds all slots, which spares a check of each.
const tableSize = 1 << 14

// codonPrior is the weight of the prior, in codons, behind each row of a native table.
const codonPrior = 300

// NewTables returns the coding tables that n implies.
func NewTables(builtIn *coding.Tables, n *genemodel.Native, threads int) *Tables {
	t := &Tables{Coding: make([]coding.Table, genemodel.Folds)}
	parallel.Ranges(genemodel.Folds, threads, func(from, to int) {
		for fold := from; fold < to; fold++ {
			var inFrame, sixFrames [64 * 64]float32
			for other := range n.Folds {
				if other == fold {
					continue
				}
				counts := &n.Folds[other]
				for pair := range inFrame {
					inFrame[pair] += float32(counts.InFrame[pair])
					sixFrames[pair] += float32(counts.InFrame[pair] + counts.Shifted[pair])
				}
			}
			coding.AddOtherStrand(&sixFrames)
			coding.Condition(&inFrame, &builtIn.Affinity[0], codonPrior)
			coding.Condition(&sixFrames, &builtIn.Affinity[1], 6*codonPrior)
			t.Coding[fold].Fill(&inFrame, &sixFrames)
		}
	})
	t.Profile = Profile{GC: float32(n.GC), Size: int32(min(n.Codons(), 1<<20)) + 300}
	return t
}

// signalPrior is how many starts' worth of doubt shrinks each signal's log-odds.
const signalPrior = 3 * genemodel.StartWeight

// WithSignals returns t and the tables of start signals that n implies.
func (t Tables) WithSignals(n *genemodel.Native, threads int) *Tables {
	parallel.Ranges(genemodel.Folds, threads, func(from, to int) {
		for fold := from; fold < to; fold++ {
			t.signals[fold] = signalScores(n, fold)
		}
	})
	t.Profile = t.Profile.withStarts(n)
	return &t
}

func signalScores(n *genemodel.Native, fold int) *[tableSize]int16 {
	a, b, c := &n.Folds[(fold+1)%genemodel.Folds], &n.Folds[(fold+2)%genemodel.Folds], &n.Folds[(fold+3)%genemodel.Folds]
	starts, rivals := float32(1), float32(1)
	for slot := wordSlots; slot < wordSlots+pairingBins; slot++ { // Each start is in one of these.
		starts += float32(a.Starts[slot] + b.Starts[slot] + c.Starts[slot])
		rivals += float32(a.Rivals[slot] + b.Rivals[slot] + c.Rivals[slot])
	}
	table, ratio := new([tableSize]int16), starts/rivals
	for slot := 1; slot < genemodel.SignalSlots; slot++ {
		expected := float32(ratio * float32(a.Rivals[slot]+b.Rivals[slot]+c.Rivals[slot]))
		table[slot] = coding.LogOdds((float32(a.Starts[slot]+b.Starts[slot]+c.Starts[slot]) + signalPrior) / (expected + signalPrior))
	}
	return table
}

// SignalNames names the scores that ScoreSignals gives.
func SignalNames() (names []string) {
	for _, z := range zones {
		names = append(names, z.name)
		if z.head+z.tail >= 4 {
			names = append(names, "best of "+z.name)
		}
	}
	return append(names, "pairing", "gap")
}

// SignalScores is the length of SignalNames.
const SignalScores = len(zones) + 5 + 2

// ScoreSignals sets scores to the summed log-odds of each zone of a start, and the best in
// the zones of longer words, where one good site is what counts. It returns the sum of all zones.
func (t *Tables) ScoreSignals(scores *[SignalScores]float32, c *orf.Candidate, start *orf.Start, near *orf.Neighbours) (total int32) {
	var slots signals
	slots.read(c, start, near)
	table, from, n := t.signals[c.Fold], 0, 0
	for z, to := range zoneEnds {
		sum, best := int32(0), int32(-8*coding.Nat)
		for _, slot := range slots[from:to] {
			score := int32(table[slot%tableSize])
			sum += score
			best = max(best, score)
		}
		scores[n] = float32(sum)
		n++
		if zones[z].head+zones[z].tail >= 4 {
			scores[n] = float32(best)
			n++
		}
		total += sum
		from = to
	}
	scores[n], scores[n+1] = float32(table[slots[signalCount-2]]), float32(table[slots[signalCount-1]])
	return total
}

// ScoreStart returns the summed log-odds, in nats, of the signals of a start. It leaves out the
// gap to the gene upstream.
func (t *Tables) ScoreStart(c *orf.Candidate, start *orf.Start) float32 {
	var scores [SignalScores]float32
	words := t.ScoreSignals(&scores, c, start, &orf.Neighbours{})
	pairing := int32(scores[SignalScores-2])
	return coding.Nats(words + pairing)
}

package profile

import (
	"math"

	"github.com/cistron-hmm/cistron/hmmcore/portable"
)

// The share of unrelated targets that each filter lets through. They are
// HMMER's, the first two loosened to cover our coarser arithmetic.
const (
	ungappedP = 0.025
	gappedP   = 0.0015
	forwardP  = 1e-5
)

// A filter's alignment score becomes a bit score once it has paid to enter the
// profile (entryBits) and to place itself in the target (lengthBits).
func entryBits(nodes int) float64 {
	// The constant is E→C, the loops of N and C against those of the null
	// model, and the threes in their ways out.
	return log2(float64(nodes)*float64(nodes+1)/2) + (1 + 2*math.Log2E - 3.169925001442312)
}

func lengthBits(length int) float64 {
	n := float64(length)
	return log2((n + 3) * (n + 3) / (n + 1))
}

// repeatBits is the bit score above which an alignment pays for its own way
// through J. Several such could add up to any score, so one always passes.
const repeatBits = -1.3

// A filter is the threshold of the ungapped or gapped alignment.
type filter struct{ entry, threshold float64 }

func newFilter(p *Profile, d Distribution, share float64) filter {
	return filter{entryBits(p.Len()), d.Location - portable.Log(-portable.Log(1-share))/d.Slope}
}

func ungappedFilter(p *Profile) filter { return newFilter(p, p.Stats.MSV, ungappedP) }
func gappedFilter(p *Profile) filter   { return newFilter(p, p.Stats.Viterbi, gappedP) }

// least returns the bits that an alignment needs beyond lengthBits, in a target
// with the given bias.
func (f filter) least(bias float64) float64 { return f.entry + min(f.threshold+bias, repeatBits) }

// passes takes a score in filter units, of which the highest is an overflow.
func (f filter) passes(score uint8, length, bias float64) bool {
	return score == math.MaxUint8 || float64(float64(score)/unitsPerBit)-length >= f.least(bias)
}

// A biasModel is a null model with a second state, for stretches that share the
// profile's composition. Scores must beat it to pass a filter, which stops
// membrane proteins and coiled coils from passing those of every such family.
type biasModel struct {
	odds  [256]float64
	leave float64
}

func (b *biasModel) load(p *Profile) {
	var scores [maxSymbols]float32
	p.Alphabet.logOdds(&scores, p.composition())
	for x, nats := range scores[:p.Alphabet.stop()] {
		b.odds[x] = portable.Exp(float64(nats))
	}
	b.odds[p.Alphabet.stop()] = 1
	b.leave = 8 / float64(p.Len()+8) // A stretch is an eighth of the profile.
}

// bits returns the log-odds of seq against the plain null model.
func (b *biasModel) bits(seq []byte) (bits float64) {
	const stride = 128 // No product of so many odds leaves the range of a float64.
	enter := 1 / float64(len(seq)+1)
	plain, biased := 1.0, 0.0
	for {
		for _, x := range seq[:min(stride, len(seq))] {
			odds := b.odds[x]
			plain, biased = float64(plain*(1-enter))+float64(biased*b.leave),
				float64(plain*float64(enter*odds))+float64(biased*float64((1-b.leave)*odds))
		}
		if len(seq) <= stride {
			return bits + log2(plain+biased)
		}
		seq = seq[stride:]
		if sum := plain + biased; sum > 1e20 {
			plain, biased, bits = plain/sum, biased/sum, bits+log2(sum)
		}
	}
}

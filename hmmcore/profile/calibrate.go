package profile

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/cistron-hmm/cistron/hmmcore/portable"
)

// The slope of all three score distributions is known, so random sequences are
// needed only to place them (Eddy 2008).
const (
	filterSamples, filterLength   = 400, 200
	forwardSamples, forwardLength = 1000, 100
	forwardTail                   = 0.04 // The share of Forward scores taken to be exponential.
)

// calibrate sets Stats. Its random numbers are the same every time.
func (p *Profile) calibrate() {
	// Short or vague profiles have steeper tails than ln 2, but never by much.
	slope := math.Ln2 + 1.44/max(float64(p.Len())*p.meanEntropy(), 1)
	draw := p.Alphabet.sampler()

	var scanner ungappedScanner
	var gapped gappedModel
	gapped.load(p)
	s := newShelf([]*Profile{p}, 0)
	for i := range s {
		s[i].limits = floorVector
	}
	// With a known slope, the likeliest location of a Gumbel distribution is
	// where the mean of exp(-slope·(score - location)) is 1.
	var sums [2]float64
	seq := make([]byte, filterLength)
	for range filterSamples {
		draw(seq)
		scores := [2]uint8{0, gapped.best(seq)}
		for _, c := range scanner.scan(nil, s, seq, 0, 0) {
			scores[0] = c.score
		}
		for i, score := range scores {
			sums[i] += portable.Exp(float64(-slope * float64(score) / unitsPerBit))
		}
	}
	gumbel := func(sum float64) Distribution {
		return Distribution{-portable.Log(sum/filterSamples)/slope - entryBits(p.Len()) - lengthBits(filterLength), slope}
	}

	var d decoder
	d.load(p)
	scores := make([]float64, forwardSamples)
	for i := range scores {
		draw(seq[:forwardLength])
		scores[i] = d.score(seq[:forwardLength])
	}
	slices.Sort(scores)
	tail := scores[int(forwardSamples*(1-forwardTail))]
	p.Stats = Stats{gumbel(sums[0]), gumbel(sums[1]), Distribution{tail + portable.Log(forwardTail)/slope, slope}}
}

// sampler returns a function that fills a sequence with residues drawn from the background.
func (a *Alphabet) sampler() func(seq []byte) {
	var table [1 << 12]byte
	x, below := 0, a.background[0]
	for i := range table {
		if (float64(i)+0.5)/float64(len(table)) > below && x+1 < len(a.background) {
			x++
			below += a.background[x]
		}
		table[i] = byte(x)
	}
	random := rand.NewPCG(1, 1)
	return func(seq []byte) {
		for i := range seq {
			seq[i] = table[random.Uint64()%uint64(len(table))]
		}
	}
}

package profile

import (
	"math"
	"sync"

	"github.com/biogo/biogo/align/matrix"
	"github.com/biogo/biogo/alphabet"
)

// A prior is what is known of families before seeing one. For emissions it adds
// the residues that those in a column tend to turn into (Tatusov, Altschul and
// Koonin 1994); for transitions it is a Dirichlet distribution.
type prior struct {
	substitutions [][]float64 // [x][y] is the chance that a relative has y for x.
	pseudocounts  float64     // For a column with one kind of residue.
	transitions   [len(Transitions{})]float64
	// entropy is the mean information of a node, in bits, to aim for. Sharper
	// profiles fit their own alignment and miss the rest of the family.
	entropy float64
}

func priorFor(a *Alphabet) *prior {
	if a == DNA() {
		return dnaPrior()
	}
	return proteinPrior()
}

// The pseudocounts and entropy are those that found the most relatives, among a
// dozen tried, for 68 families in training genomes that they were not built from.
var proteinPrior = sync.OnceValue(func() *prior {
	a := Protein()
	p := &prior{pseudocounts: 2.5, entropy: 0.52, transitions: [...]float64{0.8, 0.025, 0.015, 0.16, 0.14, 0.9, 0.55}}
	const bitsPerScore = 0.5 // Of BLOSUM62.
	for _, x := range a.residues {
		row, scores := make([]float64, len(a.residues)), matrix.BLOSUM62[alphabet.Protein.IndexOf(alphabet.Letter(x))]
		for i, y := range a.residues {
			row[i] = float64(a.background[i] * exp2(float64(bitsPerScore*float64(scores[alphabet.Protein.IndexOf(alphabet.Letter(y))]))))
		}
		p.substitutions = append(p.substitutions, normalize(row))
	}
	return p
})

var dnaPrior = sync.OnceValue(func() *prior {
	const same, transition, transversion = 0.55, 0.19, 0.13
	return &prior{
		pseudocounts: 2, entropy: 0.62, transitions: [...]float64{2, 0.06, 0.06, 0.15, 0.3, 0.4, 0.8},
		substitutions: [][]float64{
			{same, transversion, transition, transversion}, {transversion, same, transversion, transition},
			{transition, transversion, same, transversion}, {transversion, transition, transversion, same},
		},
	}
})

func sumOf(values []float64) (sum float64) {
	for _, v := range values {
		sum += v
	}
	return sum
}

func normalize(values []float64) []float64 {
	sum := sumOf(values)
	for i := range values {
		values[i] /= sum
	}
	return values
}

// estimate sets the probabilities of p, and the effective number of sequences
// that the counts, which sum to one row, were multiplied by.
func (r *prior) estimate(p *Profile, c counts) {
	size, nodes := len(p.Alphabet.residues), len(c.transitions)-1
	pseudocounts := make([]float64, len(c.match))
	for at := 0; at < len(c.match); at += size {
		r.setPseudocounts(pseudocounts[at:][:size], c.match[at:][:size], p.Alphabet.background)
	}
	p.Match, p.Transitions = make([]Cost, len(c.match)), make([]Transitions, nodes+1)
	column := make([]float64, size)
	emit := func(effective float64) {
		for at := 0; at < len(c.match); at += size {
			for x := range column {
				column[x] = float64(effective*c.match[at+x]) + pseudocounts[at+x]
			}
			setCosts(p.Match[at:], column)
		}
	}

	// A short profile needs sharper nodes, or no match to it could be significant.
	const leastBits = 45
	target := max(r.entropy, (leastBits+log2(float64(nodes)*float64(nodes+1)/2))/float64(nodes))
	low, high := 0.05, float64(max(p.Sequences, 5))
	for high > 1.01*low {
		middle := float64((low + high) / 2)
		if emit(middle); p.meanEntropy() > target {
			high = middle
		} else {
			low = middle
		}
	}
	emit(high)
	p.Effective = min(max(high, 0.5), float64(p.Sequences))

	for k, t := range c.transitions {
		for i := range t {
			t[i] = float64(t[i]*p.Effective) + r.transitions[i]
		}
		if k == nodes {
			t[MatchDelete] = 0
		}
		if k == 0 || k == nodes {
			t[DeleteDelete] = 0
		}
		setCosts(p.Transitions[k][:], t[:InsertMatch])
		setCosts(p.Transitions[k][InsertMatch:], t[InsertMatch:DeleteMatch])
		setCosts(p.Transitions[k][DeleteMatch:], t[DeleteMatch:])
	}
}

// setPseudocounts gives a varied column more than a conserved one, since it is
// likelier to allow residues that were not seen (Henikoff and Henikoff 1996).
func (r *prior) setPseudocounts(dst, counts, background []float64) {
	for y, f := range background {
		dst[y] = float64(1e-6 * f) // All there is, if the column holds only X.
	}
	total, entropy := sumOf(counts), 0.0
	for x, count := range counts {
		if count > 0 {
			entropy -= float64(count / total * log2(count/total))
			for y, probability := range r.substitutions[x] {
				dst[y] += float64(count * probability)
			}
		}
	}
	weight := r.pseudocounts * math.Sqrt(exp2(entropy))
	for y, share := range normalize(dst) {
		dst[y] = share * weight
	}
}

func setCosts(costs []Cost, weights []float64) {
	for i, probability := range normalize(weights) {
		costs[i] = costOf(probability)
	}
}

// meanEntropy returns the mean relative entropy of the match states, in bits.
func (p *Profile) meanEntropy() float64 {
	var nats float64
	for k := 1; k <= p.Len(); k++ {
		for x, c := range p.Emissions(k) {
			nats += float64(c.Probability() * float64(p.Alphabet.costs[x]-c))
		}
	}
	return nats * math.Log2E / float64(p.Len())
}

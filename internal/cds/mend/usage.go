package mend

import (
	"math/bits"

	"github.com/cistron-hmm/cistron/genemodel/gene"
)

const (
	hexamers = 4096
	// leaderLength is the number of bases before a start codon that are weighed. It
	// takes in the ribosome site.
	leaderLength = 21
)

// A usage says how an organism writes its genes: as counts, or as shares that sum to 1.
type usage[T int32 | float32] struct {
	pairs   [hexamers]T         // Of a codon and the next.
	starts  [64]T               // Of start codons.
	leaders [leaderLength][64]T // Of the three bases that end at each place before a start.
}

// A Tally counts the codons and starts of genes. Its counts are in sixteenths, so that
// doubtful genes can count for less and sums do not depend on their order.
type Tally usage[int32]

// A Usage holds the shares that a Tally estimates.
type Usage usage[float32]

const wholeCount = 16

// AddCodons counts the pairs of codons in bases, which are in frame.
func (t *Tally) AddCodons(bases []byte) {
	last := unknownCodon
	for ; len(bases) >= 3; bases = bases[3:] {
		codon := codonAt(bases)
		if last|codon < unknownCodon {
			t.pairs[last<<6|codon] += wholeCount
		}
		last = codon
	}
}

// AddStart counts a start codon, which bases end with, and its leader.
func (t *Tally) AddStart(bases *[2 + leaderLength + 3]byte, probability float32) {
	count := int32(probability * wholeCount)
	for i := range t.leaders {
		if word := codonAt(bases[i:]); word < unknownCodon {
			t.leaders[i][word] += count
		}
	}
	if codon := codonAt(bases[2+leaderLength:]); codon < unknownCodon {
		t.starts[codon] += count
	}
}

// unknownCodon stands for three letters of which one is ambiguous.
const unknownCodon = 64

func codonAt(bases []byte) int { return strandParts[forward].codon(bases[0], bases[1], bases[2]) }

// The weight of the prior, in observations.
const (
	priorCodons = 300
	priorPairs  = 20_000
	priorStarts = 150
)

// Estimate returns the usage that the counts and a prior give, in a genetic code. The
// prior's pairs are first bent toward the counted use of single codons, which a few
// genes are enough to show.
func (t *Tally) Estimate(prior *Usage, code gene.Code) *Usage {
	var expected, counted, wanted [64]float32
	for pair, share := range &prior.pairs {
		expected[pair&63] += share
		counted[pair&63] += float32(t.pairs[pair])
	}
	letters := code.AminoAcids()
	wanted = expected
	for codon, letter := range gene.Bacterial.AminoAcids() {
		if letter == gene.Stop {
			wanted[codon] = 0.01 // For codes that give it a meaning.
		}
	}
	for codon, letter := range letters {
		if letter == gene.Stop {
			wanted[codon], counted[codon] = 0, 0
		}
	}
	blend(wanted[:], counted[:], priorCodons)

	u := *prior
	var pairs [hexamers]float32
	for pair := range u.pairs {
		first, second := pair>>6, pair&63
		u.pairs[pair] *= wanted[first] / expected[first] * (wanted[second] / expected[second])
		if u.pairs[pair] > 0 {
			pairs[pair] = float32(t.pairs[pair])
		}
	}
	blend(u.pairs[:], pairs[:], priorPairs)
	blend(u.starts[:], t.starts[:], priorStarts)
	for i := range u.leaders {
		blend(u.leaders[i][:], t.leaders[i][:], priorStarts)
	}
	return &u
}

// blend replaces prior shares by their posterior means, given counts in sixteenths.
func blend[T int32 | float32](shares []float32, counts []T, weight float32) {
	var prior, counted float32
	for i, share := range shares {
		prior += share
		counted += float32(counts[i])
	}
	weight = float32(weight * wholeCount)
	for i, share := range shares {
		shares[i] = (float32(share*(weight/prior)) + float32(counts[i])) / (weight + counted)
	}
}

// Shares returns the usage that the counts alone give. Words that were never seen get a
// small share.
func (t *Tally) Shares() *Usage {
	u := &Usage{}
	even := func(shares []float32, counts []int32, weight float32) {
		for i := range shares {
			shares[i] = 1
		}
		blend(shares, counts, weight)
	}
	even(u.pairs[:], t.pairs[:], hexamers)
	even(u.starts[:], t.starts[:], 0)
	for i := range u.leaders {
		even(u.leaders[i][:], t.leaders[i][:], 64)
	}
	return u
}

// Add adds the counts of another tally.
func (t *Tally) Add(other *Tally) {
	add := func(sums, counts []int32) {
		for i, count := range counts {
			sums[i] += count
		}
	}
	add(t.pairs[:], other.pairs[:])
	add(t.starts[:], other.starts[:])
	for i := range t.leaders {
		add(t.leaders[i][:], other.leaders[i][:])
	}
}

// Mix adds a share of another usage to u.
func (u *Usage) Mix(other *Usage, share float32) {
	add := func(sums, shares []float32) {
		for i, x := range shares {
			sums[i] += float32(x * share)
		}
	}
	add(u.pairs[:], other.pairs[:])
	add(u.starts[:], other.starts[:])
	for i := range u.leaders {
		add(u.leaders[i][:], other.leaders[i][:])
	}
}

// otherStrand returns the reverse complement of a word of n bases.
func otherStrand(word, n int) (other int) {
	for range n {
		other = other<<2 | (3 - word&3)
		word >>= 2
	}
	return other
}

// AddGene counts the codons of a gene, and its start with a weight. It takes and returns
// a buffer.
func (t *Tally) AddGene(g *gene.Gene, contig []byte, circular bool, start float32, bases []byte) []byte {
	const before = 2 + leaderLength
	bases = g.AppendBases(bases[:0], contig)
	if len(bases) < before {
		return bases
	}
	t.AddCodons(bases[3+g.Phase : len(bases)-3])
	leader := gene.Gene{Strand: g.Strand, Span: gene.Span{Left: g.Left - before, Right: g.Left + 3}}
	if g.Strand == gene.Reverse {
		leader.Span = gene.Span{Left: g.Right - 3, Right: g.Right + before}
	}
	if circular && leader.Left < 0 {
		leader.Span = gene.Span{Left: leader.Left + len(contig), Right: leader.Right + len(contig)}
	}
	if start > 0 && g.HasStart() && leader.Left >= 0 && (circular || leader.Right <= len(contig)) {
		t.AddStart((*[before + 3]byte)(leader.AppendBases(bases[:0], contig)), start)
	}
	return bases
}

// countGC returns how many of the counted bases are G or C, and how many there are.
func (t *Tally) countGC() (gc, known int) {
	for pair, count := range &t.pairs {
		gc += int(count) * bits.OnesCount(uint(pair^pair>>1)&0b10101)
		known += int(count) * 3
	}
	return gc, known
}

package mend

import (
	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/internal/parallel"
)

// The strands of the lattice. It reads from left to right, and so meets a reverse gene's
// stop first.
const (
	forward = iota
	reverse
)

// The mean lengths of genes and of the DNA between them, as the lattice sees them.
const (
	geneCodons  = 300
	spacerBases = 75
)

// smoothing is the share of background in the chain of codons, which keeps foreign genes
// from looking hopeless; the lattice takes twice as much. startBonus stands for the starts that lie closer to the gene
// before than spacerBases allows.
const (
	smoothing  = 0.05
	startBonus = 1.4
)

// rareStart is the share of genes below which a start codon is left to the finder.
const rareStart = 0.01

// odds are the likelihoods of the ways in which a codon can end with the last base of a
// hexamer, each divided by that of the same bases between genes.
type odds struct {
	through float32 // The last three bases are a stop codon, which a substitution made.
	// The last two bases are a codon that lost a copy of the third base from the end, of
	// the second or of the last; or lost a base unlike those beside it.
	lost [4]float32
	// The last four are a codon that gained its first, second or third base.
	gained [3]float32
}

// A model is a Usage as the tables that the lattice reads.
type model struct {
	// The last of each of these is for ambiguous bases.
	codons  [2][hexamers + 1]float32 // The odds that the last three bases are a sense codon.
	rows    [2][hexamers + 1]odds
	signals [hexamers + 1]uint8 // A bit for each that ends with the hexamer.

	// These are by the last three bases, as they lie on the forward strand.
	starts, stops, startShares [2][64]float32
	letters                    [2][64]byte
	stopCosts                  [64][2]int32 // What a path pays to read through them.

	leaders [2][leaderLength / 3][1024]float32 // Three bases, after two more, from left to right.
}

// The kinds of signal.
const (
	forwardStart = iota
	reverseStart
	forwardStop
	reverseStop
	longRun // The hexamer opens with five of one base.
	signalKinds
)

// A background is a second-order Markov chain: the probability of a triplet's last base.
// It is that of the six frames of genes taken together, so that composition alone
// cannot tell a gene from what lies between. A chain counted there would take foreign
// genes, which are richer in A and T, for its own.
type background struct{ next, share [64]float32 }

func newBackground(u *Usage) *background {
	b := &background{}
	var counts [64]float32
	for pair, share := range &u.pairs {
		counts[pair&63] += share
		counts[pair>>2&63] += share
		counts[pair>>4&63] += share
	}
	for word := range b.share {
		b.share[word] = (counts[word] + counts[otherStrand(word, 3)]) / 6
	}
	b.next = conditional(&b.share)
	return b
}

// conditional returns the probability of each triplet's last base, given the other two.
func conditional(shares *[64]float32) (next [64]float32) {
	for word, share := range shares {
		alike := shares[word&^3:][:4]
		next[word] = share / (alike[0] + alike[1] + alike[2] + alike[3])
	}
	return next
}

// of returns the probability of the last n bases of a word of at least n+2.
func (b *background) of(word, n int) float32 {
	p := float32(1)
	for range n {
		p *= b.next[word&63]
		word >>= 2
	}
	return p
}

// A chain has the probability of each codon, given the bases to its left.
type chain struct {
	afterThree [hexamers]float32
	afterTwo   [1024]float32
}

// newChain takes the shares of pairs of codons, as they lie on the forward strand.
func newChain(pairs *[hexamers]float32, b *background) *chain {
	return newSmoothChain(pairs, b, smoothing)
}

func newSmoothChain(pairs *[hexamers]float32, b *background, smoothing float32) *chain {
	c := &chain{afterThree: *pairs}
	var single [64]float32
	for pair, share := range pairs {
		c.afterTwo[pair&1023] += share
		single[pair&63] += share
	}
	for _, table := range [][]float32{c.afterThree[:], c.afterTwo[:]} {
		for from := 0; from < len(table); from += 64 {
			row, sum := table[from:][:64], float32(0)
			for codon := range row {
				row[codon] += float32(single[codon] * 1e-6) // For rows that follow a stop.
				sum += row[codon]
			}
			for codon, share := range row {
				if share > 0 {
					row[codon] = float32(share/sum*(1-smoothing)) + float32(smoothing*b.of(from+codon, 3))
				}
			}
		}
	}
	return c
}

// setOdds fills in the odds for a hexamer.
func (c *chain) setOdds(o *odds, word int, b *background) {
	*o = odds{}
	if c.afterThree[word] == 0 {
		for shift := 0; shift < 6; shift += 2 {
			for change := 1; change < 4; change++ {
				o.through += c.afterThree[word^change<<shift]
			}
		}
		o.through /= 3 * b.of(word, 3)
	}

	z, x, y := word>>4&3, word>>2&3, word&3
	row, two := c.afterThree[word>>4&63<<6:][:64], b.of(word, 2)
	o.lost[0] = row[z<<4|x<<2|y] / two
	o.lost[1] = row[x<<4|x<<2|y] / two
	o.lost[2] = row[x<<4|y<<2|y] / two
	for base := range 4 {
		if base != z && base != x {
			o.lost[3] += row[base<<4|x<<2|y]
		}
		if base != x && base != y {
			o.lost[3] += row[x<<4|base<<2|y]
		}
		if base != y {
			o.lost[3] += float32(0.75 * row[x<<4|y<<2|base]) // A quarter are like the next base.
		}
	}
	o.lost[3] /= two

	w := word >> 6 & 3
	row, four := c.afterTwo[word>>8<<6:][:64], b.of(word, 4)
	o.gained = [3]float32{row[z<<4|x<<2|y] / four, row[w<<4|x<<2|y] / four, row[w<<4|z<<2|y] / four}
}

func newModel(u *Usage, code gene.Code) *model {
	m := &model{}
	m.set(u, code, 1)
	return m
}

// set makes m the model of a usage.
func (m *model) set(u *Usage, code gene.Code, threads int) {
	b := newBackground(u)
	parallel.Ranges(2, threads, func(from, to int) {
		for strand := from; strand < to; strand++ {
			m.setCodons(strand, u, b)
		}
	})
	m.setSignals(u, code, b)
	m.setLeaders(u, b)
}

func (m *model) setCodons(strand int, u *Usage, b *background) {
	var pairs [hexamers]float32
	for pair, share := range &u.pairs {
		pairs[pairOn(strand, uint16(pair))] = share
	}
	c := newSmoothChain(&pairs, b, 2*smoothing)
	for word := range hexamers {
		m.codons[strand][word] = c.afterThree[word] / b.of(word, 3)
		c.setOdds(&m.rows[strand][word], word, b)
	}
	// Any frame may follow ambiguous bases, but no gene runs far through them.
	m.codons[strand][hexamers] = 0.9
	m.rows[strand][hexamers].lost[3] = 10
}

func (m *model) setSignals(u *Usage, code gene.Code, b *background) {
	const entry = 1.0 / (2 * spacerBases)
	var signals [64]uint8
	m.starts, m.startShares, m.stops, m.stopCosts = [2][64]float32{}, [2][64]float32{}, [2][64]float32{}, [64][2]int32{}
	for codon, letter := range code.AminoAcids() {
		for strand, word := range [2]int{codon, int(otherCodon[codon])} {
			m.letters[strand][word] = letter
			if letter == gene.Stop {
				m.stops[strand][word] = 1 / (3 * geneCodons * b.share[codon])
				m.stopCosts[word][strand] = errorCost
				signals[word] |= 1 << (forwardStop + strand)
			} else if u.starts[codon] > rareStart {
				m.startShares[strand][word] = u.starts[codon]
				m.starts[strand][word] = startBonus * entry * u.starts[codon] / b.share[codon]
				signals[word] |= 1 << (forwardStart + strand)
			}
		}
	}
	for word := range hexamers {
		m.signals[word] = signals[word&63]
		if (word^word>>2)&0x3fc == 0 {
			m.signals[word] |= 1 << longRun
		}
	}
}

func (m *model) setLeaders(u *Usage, b *background) {
	for i := range leaderLength / 3 {
		var next [3][64]float32
		for j := range next {
			next[j] = conditional(&u.leaders[3*i+j])
		}
		for word := range 1024 {
			odds := next[0][word>>4] * next[1][word>>2&63] * next[2][word&63] / b.of(word, 3)
			m.leaders[forward][i][word] = odds
			m.leaders[reverse][leaderLength/3-1-i][pairOn(reverse, uint16(word))>>2] = odds
		}
	}
}

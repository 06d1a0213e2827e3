package candidate

import "github.com/cistron-hmm/cistron/genemodel/gene"

// doubt returns the log-odds that a frame loses, unless it is beyond chance, because the
// pooled DNA does not look like a genome. The networks expect one, in which a read without
// a stop most likely codes. Real DNA shows sure genes or, if its pieces are too short for
// that, the rhythm of codons; random DNA shows neither.
func (s *Set) doubt() float32 {
	if !s.Pooled {
		return 0
	}
	const most, enoughCover, enoughRhythm = 6, 0.15, 0.015
	bases, covered := 1, 0
	for i := range s.Pieces {
		bases += int(s.Pieces[i].size) - 2*padding
		for _, call := range s.Pieces[i].Calls {
			if call.Frame.Prior > 4.5 {
				covered += int(call.Right - call.Left)
			}
		}
	}
	lacking := 1 - float32(covered)/float32(bases)/enoughCover
	if lacking <= 0 {
		return 0
	}
	rhythm := 0
	for i := range s.Pieces {
		excess, _ := s.Pieces[i].rhythm()
		rhythm += excess
	}
	return float32(most * min(lacking, max(1-float32(rhythm)/rhythmUnit/float32(bases)/enoughRhythm, 0)))
}

// beyondChance reports whether a frame codes better than any in random DNA, where the
// best of 200 Mb has 14 nats.
func (o *ORF) beyondChance() bool { return o.best[builtIn] >= 20*Nat }

// IsNoise reports whether the contigs are plainly random DNA: none shows a sign of a gene,
// and the short ones together, though enough to show the rhythm of codons, do not.
func IsNoise(params *Params, contigs []*gene.Contig) bool {
	const long, enoughFreedom = 20_000, 2000
	opts, excess, freedom := Options{Scratch: &Scratch{}}, 0, 0
	for _, longOnes := range []bool{false, true} { // The short ones nearly always settle it, and sooner.
		for i, c := range contigs {
			if (c.Len() >= long) != longOnes {
				continue
			}
			set, codes := NewSet(params, contigs[i:i+1], opts), false
			set.Scan()
			set.EachORF(func(_ *Piece, o *ORF) { codes = codes || o.beyondChance() })
			for j := range set.Pieces {
				const slack = 30 * rhythmUnit // One of very many pieces reaches far into the tail.
				e, f := set.Pieces[j].rhythm()
				excess, freedom, codes = excess+e, freedom+f, codes || rhythmic(e-slack, f)
			}
			if codes {
				return false
			}
		}
		if freedom < enoughFreedom || rhythmic(excess, freedom) {
			return false
		}
	}
	return true
}

// rhythmic reports whether an excess is four standard deviations. A chi-square's variance
// is twice its degrees of freedom.
func rhythmic(excess, freedom int) bool {
	over := max(excess/rhythmUnit, 0)
	return over*over > 4*4*2*freedom
}

// Whole units add up alike in any order.
const rhythmUnit = 256

// rhythm sums, over short windows, the chi-square of base against position modulo
// three, less what chance gives, and its degrees of freedom.
func (p *Piece) rhythm() (excess, degrees int) {
	const longest = 150
	for codons := p.codons[0][padding : p.size-padding-2]; len(codons) >= 30; {
		n := min(len(codons), longest) / 3
		var counts [4][3]int
		known := true
		for i, codon := range codons[:3*n] {
			counts[codon>>4&3][i%3]++
			known = known && codon < unknown
		}
		chiSquare, freedom := 0, -2
		for _, c := range counts {
			if total := c[0] + c[1] + c[2]; total > 0 {
				chiSquare, freedom = chiSquare+rhythmUnit*(3*(c[0]*c[0]+c[1]*c[1]+c[2]*c[2])-total*total)/total, freedom+2
			}
		}
		if codons = codons[3*n:]; known {
			excess, degrees = excess+chiSquare-rhythmUnit*freedom*3*n/(3*n-1), degrees+freedom
		}
	}
	return excess, degrees
}

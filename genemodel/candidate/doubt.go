package candidate

// doubt returns the log-odds that every frame loses because the pooled DNA does not
// look like a genome. The networks expect one, in which a read without a stop most
// likely codes. Real DNA shows sure genes or, if its pieces are too short for that,
// the rhythm of codons; random DNA shows neither.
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
		rhythm += s.Pieces[i].rhythm()
	}
	return float32(most * min(lacking, max(1-float32(rhythm)/rhythmUnit/float32(bases)/enoughRhythm, 0)))
}

// Whole units add up alike in any order.
const rhythmUnit = 256

// rhythm sums, over short windows, the chi-square of base against position modulo
// three, less what chance gives.
func (p *Piece) rhythm() (sum int) {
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
			sum += chiSquare - rhythmUnit*freedom*3*n/(3*n-1)
		}
	}
	return sum
}

package candidate

// Nat is the coding score of one nat of log-odds.
const Nat = 64

// A CodingTable holds the log-odds of a codon given the one before it: in frame
// in a gene, against anywhere in the six frames of one.
type CodingTable [64 * 64]int16

func (t *CodingTable) at(previous, codon byte) int16 {
	return t[uint(previous&63)<<6|uint(codon&63)]
}

// Sum returns the score of every third codon, after the first.
func (t *CodingTable) Sum(codons []byte) (sum int32) {
	for at := 3; at < len(codons); at += 3 {
		sum += int32(t.at(codons[at-3], codons[at]))
	}
	return sum
}

// sums returns the score of each of the three frames.
func (t *CodingTable) sums(codons []byte) (a, b, c int32) {
	for ; len(codons) >= 6; codons = codons[3:] {
		a += int32(t.at(codons[0], codons[3]))
		b += int32(t.at(codons[1], codons[4]))
		c += int32(t.at(codons[2], codons[5]))
	}
	return a, b, c
}

// bestStart returns the scores of a frame from its first codon and from its best
// start. Each has the score in its upper half and the length in its lower, so that
// one maximum finds both. Inlined, the loop would run out of registers.
//
//go:noinline
func (t *CodingTable) bestStart(frame []byte) (sum, best int64) {
	_, bonus := t[0], &startBonus
	at := uint(len(frame) - 3)
	next := uint(frame[at] & 63)
	sum, best = 3, noStart
	for back := uint(3); back < minGene-6; back += 3 { // Too near the stop to start.
		codon := uint(frame[at-back] & 63)
		sum += int64(t[codon<<6|next])<<32 + 3
		next = codon
	}
	for at -= minGene - 6; at < uint(len(frame)); at -= 3 {
		codon := uint(frame[at])
		sum += int64(t[(codon<<6|next)%uint(len(t))])<<32 + 3
		best, next = max(best, sum+bonus[codon]), codon&63
	}
	return sum, best
}

// AddOtherStrand adds to the count of each pair of codons that of its reverse complement.
func AddOtherStrand(counts *[64 * 64]float32) {
	opposite := func(codon int) int { return (codon&3<<4 | codon&12 | codon>>4) ^ 63 }
	for pair := range counts {
		if other := opposite(pair&63)<<6 | opposite(pair>>6); other >= pair {
			sum := counts[pair] + counts[other]
			counts[pair], counts[other] = sum, sum
		}
	}
}

// Condition turns counts of pairs into the probability of each codon given the
// one before. The Dirichlet prior of a row, of the given weight, is the overall
// frequency of each codon times its affinity for the row's codon.
func Condition(counts, affinity *[64 * 64]float32, weight float32) {
	var usage [64]float32
	for pair, count := range counts {
		usage[pair&63] += count
	}
	for previous := range 64 {
		row, affinities := (*[64]float32)(counts[previous<<6:]), (*[64]float32)(affinity[previous<<6:])
		var prior [64]float32
		var priorSum, sum float32
		for codon := range row {
			prior[codon] = float32((usage[codon] + 2) * affinities[codon])
			priorSum, sum = priorSum+prior[codon], sum+row[codon]
		}
		share, scale := weight/priorSum, 1/(sum+weight)
		for codon := range row {
			row[codon] = (row[codon] + float32(share*prior[codon])) * scale
		}
	}
}

// Fill sets t from the probabilities that Condition gives. Stops stay in the
// background, which is what rewards a frame for being long.
func (t *CodingTable) Fill(inFrame, sixFrames *[64 * 64]float32) {
	for pair := range t {
		if pair>>6 == taa || pair&63 == taa {
			t[pair] = 0
		} else {
			t[pair] = LogOdds(inFrame[pair] / sixFrames[pair])
		}
	}
}

package mend

import (
	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/hmmcore/portable"
)

// A scorer is a Usage as log-odds, in nats, against DNA without genes.
type scorer struct {
	pairs   [hexamers]float32 // Of a codon, given the one before.
	starts  [64]float32
	leaders [leaderLength][64]float32
	// usualLeader is the mean score of the bases before a start.
	usualLeader float32
}

// noStart is the score of a codon that starts no genes.
const noStart = -100

func log(x float32) float32 { return float32(portable.Log(float64(x))) }

func newScorer(u *Usage) *scorer {
	s, b := &scorer{}, newBackground(u)
	c := newChain(&u.pairs, b)
	for pair, chance := range &c.afterThree {
		s.pairs[pair] = log(max(chance/b.of(pair, 3), 0.05))
	}
	for codon, share := range u.starts {
		s.starts[codon] = noStart
		if share > rareStart {
			s.starts[codon] = log(share)
		}
	}
	for i := range u.leaders {
		for word, chance := range conditional(&u.leaders[i]) {
			s.leaders[i][word] = log(chance / b.next[word])
			s.usualLeader += float32(u.leaders[i][word] * s.leaders[i][word])
		}
	}
	return s
}

// A strand is one strand of a contig, with places that rise as it is read: those of the
// reverse strand are negated. On a circle they may go round.
type strand struct {
	*scorer
	params  *Params
	contig  *Contig
	sign    gene.Strand
	parts   *codonParts
	letters *[64]byte // The genetic code.
}

// span turns a span of the contig into one of the strand, or back.
func (s *strand) span(span gene.Span) gene.Span {
	if s.sign == gene.Reverse {
		return gene.Span{Left: -span.Right, Right: -span.Left}
	}
	return span
}

// codon returns the codon that begins at a place, or unknownCodon.
func (s *strand) codon(at int) int {
	if s.sign == gene.Reverse {
		at = -at - 3
	}
	bases := s.contig.Bases
	if at < 0 || at >= len(bases)-2 {
		return s.codonAtEnd(at)
	}
	return s.parts.codon(bases[at], bases[at+1], bases[at+2])
}

// codonAtEnd returns the codon whose leftmost base is given, if it crosses an end of the contig.
func (s *strand) codonAtEnd(at int) int {
	bases, n := s.contig.Bases, len(s.contig.Bases)
	if !s.contig.Circular {
		return unknownCodon
	}
	at = at%n + n
	return s.parts.codon(bases[at%n], bases[(at+1)%n], bases[(at+2)%n])
}

// codonParts have what each of three letters, from left to right, adds to a codon.
type codonParts [3][256]uint8

func (p *codonParts) codon(x, y, z byte) int { return min(int(p[0][x]|p[1][y]|p[2][z]), unknownCodon) }

// strandParts has those of each strand.
var strandParts = func() (parts [2]codonParts) {
	for letter := range 256 {
		for k := range 3 {
			parts[forward][k][letter], parts[reverse][k][letter] = unknownCodon, unknownCodon
			if base := gene.BaseIndex(byte(letter)); base != gene.Unknown {
				parts[forward][k][letter], parts[reverse][k][letter] = base<<(4-2*k), (3-base)<<(2*k)
			}
		}
	}
	return parts
}()

var otherCodon = func() (table [128]uint8) {
	for codon := range 64 {
		table[codon] = uint8(otherStrand(codon, 3))
	}
	table[unknownCodon] = unknownCodon
	return table
}()

// ends reports whether a codon ends a reading frame, by being a stop or unknown.
func (s *strand) ends(codon int) bool {
	return codon == unknownCodon || s.letters[codon&63] == gene.Stop
}

func (s *strand) isStop(at int) bool {
	codon := s.codon(at)
	return codon != unknownCodon && s.ends(codon)
}

func (s *strand) pair(first, second int) float32 { return s.pairs[(first<<6|second)&(hexamers-1)] }

// hopeless is how far a score may fall below its best before a search gives up.
const hopeless = 7

// onward follows a frame downstream until it ends, falls off or reaches limit. It
// returns the place that it got to and the score up to there.
func (s *strand) onward(at, limit int) (end int, score float32) {
	var best float32
	for last := s.codon(at - 3); at < limit && score > best-hopeless; at += 3 {
		codon := s.codon(at)
		if s.ends(codon) {
			break
		}
		score += s.pair(last, codon)
		if score > best {
			best = score
		}
		last = codon
	}
	return at, score
}

// back is onward for going upstream. It also returns the best score on the way.
func (s *strand) back(at, limit int) (begin int, score, best float32) {
	for next := s.codon(at); at > limit && score > best-hopeless; at -= 3 {
		codon := s.codon(at - 3)
		if s.ends(codon) {
			break
		}
		score += s.pair(codon, next&63)
		if score > best {
			best = score
		}
		next = codon
	}
	return at, score, best
}

// frameEnd follows a frame from the codon at a place, by steps of 3 or -3, and returns the
// place of the first codon that ends it or lies beyond limit.
func (s *strand) frameEnd(at, step, limit int) int {
	for (limit-at)*step > 0 && !s.ends(s.codon(at)) {
		at += step
	}
	return at
}

// leader returns the score of a start codon and the bases before it.
func (s *strand) leader(start int) float32 {
	word := s.codon(start-leaderLength-3) & 63
	score := max(s.starts[s.codon(start)&63], -5)
	for i := 0; i < leaderLength; i += 3 {
		word = word<<6 | s.codon(start-leaderLength+i)&63
		score += s.leaders[i][word>>4&63] + s.leaders[i+1][word>>2&63] + s.leaders[i+2][word&63]
	}
	return score
}

// bestStart returns the best start codon in the frame that ends at a place, no further
// upstream than limit, with the scores of the codons from there and of its leader. It gives
// up when the first falls below its best by patience.
func (s *strand) bestStart(at, limit int, patience float32) (start int, coding, leader float32, found bool) {
	var score, best float32
	next := s.codon(at-3) & 63
	for place := at - 6; place >= limit && score > best-patience; place -= 3 {
		codon := s.codon(place)
		if s.ends(codon) {
			break
		}
		score += s.pair(codon, next)
		if score > best {
			best = score
		}
		next = codon
		if s.starts[codon&63] > noStart && place <= at-3*fewestCodons {
			if signal := s.leader(place); !found || score+signal > coding+leader {
				start, coding, leader, found = place, score, signal, true
			}
		}
	}
	return start, coding, leader, found
}

// run returns the length of the longest run of one base that touches a boundary.
func (s *strand) run(at int) int {
	length := func(from, step int) (base, count int) {
		base = s.codon(from) >> 4
		for count = 1; count < longestRun && s.codon(from+count*step)>>4 == base; {
			count++
		}
		return base, count
	}
	left, before := length(at-1, -1)
	right, after := length(at, 1)
	if left == right {
		return min(before+after, longestRun)
	}
	return max(before, after)
}

// appendProtein appends the translation of a span in one frame.
func (s *strand) appendProtein(protein []byte, span gene.Span) []byte {
	for at := span.Left; at+3 <= span.Right; at += 3 {
		letter := byte('X')
		if codon := s.codon(at); codon != unknownCodon {
			letter = s.letters[codon&63]
		}
		protein = append(protein, letter)
	}
	return protein
}

package candidate

// A Memory holds Bloom filters of words from the training proteins. A gene of 30
// codons is too short for its statistics to prove it, but its relatives can.
type Memory struct {
	small    filter // Every word of the small proteins.
	openings filter // Words at set places after the start, of all proteins.
}

// A word is eight amino acids, four bits each, with similar ones taken as the same.
const wordLength = 8

// similar groups ACDEFGHIKLMNPQRSTVWY as A, C, DE, FWY, G, H, ILMV, KR, NQ, P, ST.
var similar = [32]uint32{0, 1, 2, 2, 3, 4, 5, 6, 7, 6, 6, 8, 9, 8, 7, 10, 10, 6, 3, 3, 11}

// A filter keeps each word's three bits in one element, so a look-up is one load.
type filter [1 << 17]uint32

func (f *filter) place(word uint64) (element *uint32, bits uint32) {
	hash := word * 0x9e3779b97f4a7c15
	return &f[hash>>47], 1<<(hash>>42&31) | 1<<(hash>>37&31) | 1<<(hash>>32&31)
}

func (f *filter) add(word uint64) {
	element, bits := f.place(word)
	*element |= bits
}

// has returns 1 or 0.
func (f *filter) has(word uint64) int {
	element, bits := f.place(word)
	return int((uint64(bits&^*element) - 1) >> 63)
}

// firstWord returns all but the last amino acid of the first word, which follows
// the start codon, and the rest of the protein.
func firstWord(protein []uint8) (word uint32, rest []uint8) {
	for _, aminoAcid := range protein[1:wordLength] {
		word = word<<4 | similar[aminoAcid&31]
	}
	return word, protein[wordLength:]
}

// Add remembers a small protein.
func (m *Memory) Add(protein []uint8) {
	word, rest := firstWord(protein)
	for _, aminoAcid := range rest {
		word = word<<4 | similar[aminoAcid&31]
		m.small.add(uint64(word))
	}
}

// Recall returns how many of a protein's words are remembered, how many of those
// follow another, and how many words there are.
func (m *Memory) Recall(protein []uint8) (hits, runs, words int) {
	word, rest := firstWord(protein)
	previous := 0
	for _, aminoAcid := range rest {
		word = word<<4 | similar[aminoAcid&31]
		hit := m.small.has(uint64(word))
		hits, runs, previous = hits+hit, runs+hit&previous, hit
	}
	return hits, runs, len(rest)
}

// Opening returns words from the first 21 codons after a start, marked with their place.
func Opening(p *Piece, o *ORF, start int32) (words [3]uint64) {
	codons, word, at := (*[64]byte)(p.codons[o.Strand][start:]), uint32(0), 3
	for i, last := range [...]int{8, 14, 20} {
		for ; at <= 3*last; at += 3 {
			word = word<<4 | similar[p.code.aminoAcid[codons[at&63]]&31]
		}
		words[i] = uint64(last)<<32 | uint64(word)
	}
	return words
}

// AddOpening remembers how a protein begins.
func (m *Memory) AddOpening(words [3]uint64) {
	for _, word := range words {
		m.openings.add(word)
	}
}

// RecallOpening returns 1 for each word after a start that is known at the same place.
func (m *Memory) RecallOpening(p *Piece, o *ORF, start int32) (hits [3]int) {
	for i, word := range Opening(p, o, start) {
		hits[i] = m.openings.has(word)
	}
	return hits
}

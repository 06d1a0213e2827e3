package candidate

// repetitive reports whether the frame lies in tandem repeats from end to end. A
// repeat with no stop is as long a frame as any gene, and if its few codons are
// common ones it scores better than most. Real genes with repeats have other parts.
func (f *Frame) repetitive() bool {
	const window = 300
	codons := f.Piece.codons[f.Strand][:f.Piece.size-padding-2]
	middle := f.Start + (f.End-f.Start)/2
	for _, centre := range [...]int32{min(f.Start+window/2, middle), middle, max(f.End-window/2, middle)} {
		from := max(min(centre-window/2, int32(len(codons))-window), padding)
		if !manyRepeats(codons[from:min(int(from)+window, len(codons))]) {
			return false
		}
	}
	return true
}

// manyRepeats reports whether two in five of the 9-mers have come before. In genomes
// of 15% GC, about one in eight has.
func manyRepeats(codons []byte) bool {
	var seen [128]uint64
	repeats, words := uint64(0), len(codons)-6
	for i := range words {
		if i == words/2 && 12*int(repeats) < i { // Nearly all genes can be passed by now.
			return false
		}
		hash := (uint32(codons[i]) | uint32(codons[i+3])<<8 | uint32(codons[i+6])<<16) * 0x9e3779b1 >> 19
		repeats += seen[hash>>6] >> (hash & 63) & 1
		seen[hash>>6] |= 1 << (hash & 63)
	}
	return 5*int(repeats) > 2*words
}

package candidate

// Protein appends the first amino acids of a frame from a start, up to a limit,
// as positions in the alphabet ACDEFGHIKLMNPQRSTVWY, with 20 for a blank.
func (p *Piece) Protein(dst []uint8, o *ORF, start int32, limit int) []uint8 {
	codons, aminoAcid := p.codons[o.Strand][start:min(int(o.End), int(start)+3*limit)], &p.code.aminoAcid
	for at := 0; at < len(codons); at += 3 {
		dst = append(dst, aminoAcid[codons[at]])
	}
	return dst
}

// A PeptideTable holds the log-odds of an amino acid given a pair before it: in a
// gene, against in its five other frames.
type PeptideTable [1 << 15]int16

// blanks is what comes before a protein's first amino acid.
const blanks = uint(len(aminoAcids)) * 0b00001_00001_00001_00001_00001_00001

// peptideIndex returns the place in a PeptideTable of the last amino acid and the
// pair that ends a gap before it. Recent has five bits for each, the last lowest.
func peptideIndex(recent, gap uint) uint { return recent>>(5*gap)&(1023<<5) | recent&31 }

// Peptides calls visit with the index in Tables.Peptides[gap] of each amino acid, from
// one position of a strand to another, that has no stop between it and its pair.
func (p *Piece) Peptides(strand uint8, from, to int32, gap uint, visit func(index uint)) {
	var recent, run uint
	for at := from; at < to; at += 3 {
		aminoAcid := p.code.aminoAcid[p.codons[strand][at]]
		if recent, run = recent<<5|uint(aminoAcid), run+1; int(aminoAcid) == len(aminoAcids) {
			run = 0
		}
		if run >= 3+gap {
			visit(peptideIndex(recent, gap))
		}
	}
}

// peptideScores returns a protein's score by each of the tables.
func (t *Tables) peptideScores(protein []uint8) (a, b, c, d int32) {
	tables, recent := &t.Peptides, blanks
	for _, aminoAcid := range protein {
		recent = recent<<5 | uint(aminoAcid)
		a += int32(tables[0][peptideIndex(recent, 0)])
		b += int32(tables[1][peptideIndex(recent, 1)])
		c += int32(tables[2][peptideIndex(recent, 2)])
		d += int32(tables[3][peptideIndex(recent, 3)])
	}
	return a, b, c, d
}

package candidate

import (
	"sync"

	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// aminoAcids is the order of amino acids in tables. Stops and blanks come last.
const aminoAcids = "ACDEFGHIKLMNPQRSTVWY"

// codeTables say what each byte of a strand means under one genetic code.
type codeTables struct {
	code      gene.Code
	ends      [256]uint8 // 1 where a frame ends.
	aminoAcid [256]uint8
}

var codeCache [64]struct {
	once   sync.Once
	tables *codeTables
}

func tablesOf(code gene.Code) *codeTables {
	entry := &codeCache[code]
	entry.once.Do(func() {
		t := &codeTables{code: code}
		for i := range t.aminoAcid {
			t.aminoAcid[i] = uint8(len(aminoAcids))
		}
		t.ends[outside], t.ends[masked] = 1, 1
		for codon, letter := range code.AminoAcids() {
			if letter == gene.Stop {
				t.ends[codon] = 1
			}
			for i := range len(aminoAcids) {
				if aminoAcids[i] == letter {
					t.aminoAcid[codon] = uint8(i)
				}
			}
		}
		entry.tables = t
	})
	return entry.tables
}

// SetCodes gives each contig its genetic code, which the next Scan takes up.
func (s *Set) SetCodes(codes []gene.Code) {
	for i := range s.Pieces {
		s.Pieces[i].code = tablesOf(codes[s.Pieces[i].Contig])
	}
}

package compare

import (
	"hash/maphash"
	"slices"

	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// gffFormat is judged row by row, and by the letter of NCBI's conventions: the
// accuracy targets are stated in the terms of a scorer that reads it so.
const gffFormat = "GFF"

// isFlag recognises the two attributes that keep a row of GFF from being judged.
func isFlag(a gene.Attribute) bool {
	return a.Value == "true" && (a.Key == "pseudo" || a.Key == "partial")
}

// settleRows gives the calls of a GFF file, one for each row, their roles.
func (d *draft) settleRows() {
	repeated := d.ids.repeated()
	for _, block := range append(d.blocks, d.block) {
		for i := range block {
			c := &block[i]
			if c.role == pseudo && !c.flagged {
				d.unflagged++
			}
			if c.role != segment && !c.flagged {
				c.role = whole
			}
			if len(repeated) == 0 {
				continue
			}
			id := d.ids.of(c.number)
			if seen, shared := repeated[id]; shared {
				if c.role != pseudo {
					c.role = joined
				}
				if repeated[id] = true; seen {
					d.Calls--
				}
			}
		}
	}
}

// idHashes stands for the sequence and ID of each gene, or is zero where a gene
// has no ID. The IDs themselves would take more room than all the calls.
type idHashes [][]uint64

var idSeed = maphash.MakeSeed()

func (h *idHashes) add(sequence int32, g *gene.Gene) {
	if n := len(*h); n == 0 || len((*h)[n-1]) == callsPerBlock {
		*h = append(*h, make([]uint64, 0, callsPerBlock))
	}
	var hash uint64
	if g.ID != "" && g.Kind == gene.CDS {
		hash = maphash.String(idSeed, g.ID) + uint64(sequence)
	}
	last := &(*h)[len(*h)-1]
	*last = append(*last, hash)
}

func (h idHashes) of(number int32) uint64 { return h[number/callsPerBlock][number%callsPerBlock] }

// repeated returns the hashes that several genes have, each mapped to false.
func (h idHashes) repeated() map[uint64]bool {
	all := slices.Concat(h...)
	slices.Sort(all)
	repeated := map[uint64]bool{}
	for i := 1; i < len(all); i++ {
		if all[i] == all[i-1] && all[i] != 0 {
			repeated[all[i]] = false
		}
	}
	return repeated
}

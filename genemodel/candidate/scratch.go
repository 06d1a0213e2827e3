package candidate

import (
	"github.com/cistron-hmm/cistron/hmmcore/chain"
)

// Scratch is memory that one set after another works in, each ending the last. A
// metagenome makes thousands of small sets, and fresh memory for each would miss the
// cache and keep the collector busy.
type Scratch struct {
	Items []chain.Item // For whoever decodes the set.

	pieces  []Piece
	chunks  []chunk
	codons  []byte
	frames  []Frame
	tallies []tally
	orfs    slab[ORF]
	starts  slab[Start]
}

// reuse returns n zero values in a buffer, which grows to hold them.
func reuse[T any](buffer *[]T, n int) []T {
	if n > cap(*buffer) {
		*buffer = make([]T, n) // Fresh pages are zero already, and stay untouched.
	} else {
		clear((*buffer)[:n])
	}
	return (*buffer)[:n]
}

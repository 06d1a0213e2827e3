package compare

import (
	"cmp"
	"slices"

	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// A call is a gene, a coding segment or one piece of a joined gene, in a
// quarter of the room that a gene.Gene takes.
type call struct {
	gene.Span
	sequence int32
	number   int32 // Of its gene, in the order of the input.
	strand   gene.Strand
	role     role
	// The bases before the first whole codon and after the last. Finders differ
	// on whether a gene that runs off a contig includes them.
	head, tail uint8
	hasStop    bool    // It is the last piece, and that end is not open.
	flagged    bool    // Its row of GFF says pseudo=true or partial=true.
	verdict    Verdict // Of a predicted call, in a Comparison.
}

// A role says which figures a call takes part in.
type role uint8

const (
	whole role = iota // The only role that is judged in a reference.
	partial
	joined
	pseudo
	segment // Counts by base only.
)

// codons returns the span of the call's whole codons.
func (c *call) codons() gene.Span {
	if c.strand == gene.Forward {
		return gene.Span{Left: c.Left + int(c.head), Right: c.Right - int(c.tail)}
	}
	return gene.Span{Left: c.Left + int(c.tail), Right: c.Right - int(c.head)}
}

// A stop identifies a gene within a sequence: it holds the position of the 3'
// end, and the strand in its lowest two bits.
type stop int64

func (c *call) stop() stop {
	end := c.codons().Left
	if c.strand == gene.Forward {
		end = c.codons().Right
	}
	return stop(end)<<2 | stop(c.strand+1)
}

// reach returns the distance from start to stop, which tells apart the calls
// that share a stop.
func (c *call) reach() int { return c.codons().Len() }

// withStop returns c as it would be had its file not left out the stop codon.
func (c call) withStop() call {
	if c.hasStop && c.strand == gene.Forward {
		c.Right += 3
	} else if c.hasStop && c.Left >= 3 {
		c.Left -= 3
	}
	return c
}

// appendCalls appends the calls that stand for g.
func appendCalls(calls []call, g *gene.Gene, sequence, number int32) []call {
	c := call{sequence: sequence, number: number, strand: g.Strand, head: g.Phase}
	switch {
	case g.Kind == gene.CodingRegion:
		c.role = segment
	case g.Kind != gene.CDS:
		return calls
	case g.Pseudo:
		c.role = pseudo
	case len(g.Parts) > 1:
		c.role = joined
	case g.Partial():
		c.role = partial
	}
	parts := g.Parts
	if parts == nil {
		parts = []gene.Span{g.Span}
	}
	for i, part := range parts {
		c.Span, c.hasStop = part, i == len(parts)-1 && g.HasStop()
		c.tail = uint8((part.Len() + 3 - int(c.head)) % 3)
		calls = append(calls, c)
		c.head = (3 - c.tail) % 3
	}
	return calls
}

// A callSet holds one annotation's calls by sequence, then stop, then input order.
type callSet struct {
	calls []call
	first []int32 // Where each sequence's calls begin; one more entry ends the last.
}

// newCallSet gathers blocks of calls, whose sequence numbers are below sequences.
func newCallSet(sequences int, blocks ...[]call) callSet {
	// A counting sort. Each sequence's cursor ends up where the next begins.
	cursors := make([]int32, sequences+2)
	for _, block := range blocks {
		for i := range block {
			cursors[block[i].sequence+2]++
		}
	}
	for i := range sequences {
		cursors[i+2] += cursors[i+1]
	}
	s := callSet{calls: make([]call, cursors[sequences+1]), first: cursors[:sequences+1]}
	for _, block := range blocks {
		for _, c := range block {
			s.calls[cursors[c.sequence+1]] = c
			cursors[c.sequence+1]++
		}
	}
	for sequence := range sequences {
		slices.SortFunc(s.on(sequence), func(a, b call) int {
			if order := cmp.Compare(a.stop(), b.stop()); order != 0 {
				return order
			}
			return cmp.Compare(a.number, b.number)
		})
	}
	return s
}

// on returns the calls on one sequence.
func (s *callSet) on(sequence int) []call { return s.calls[s.first[sequence]:s.first[sequence+1]] }

// find returns the calls on c's sequence, and where c's stop is or would be among them.
func (s *callSet) find(c *call) (calls []call, at int, found bool) {
	calls = s.on(int(c.sequence))
	at, found = slices.BinarySearchFunc(calls, c.stop(), func(other call, at stop) int { return cmp.Compare(other.stop(), at) })
	return calls, at, found
}

// readsThrough reports whether a gene of s has the stop of c among its own codons.
func (s *callSet) readsThrough(c *call) bool {
	calls, at, _ := s.find(c)
	const near = 8 // Few genes end inside one other.
	for _, other := range calls[max(at-near, 0):min(at+near, len(calls))] {
		beyond := int(other.stop()>>2-c.stop()>>2) * int(c.strand)
		if other.role == whole && other.strand == c.strand && beyond > 0 && beyond < other.reach() && beyond%3 == 0 {
			return true
		}
	}
	return false
}

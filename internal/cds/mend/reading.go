package mend

import (
	"cmp"
	"slices"

	"github.com/cistron-hmm/cistron/genemodel/gene"
	pieces "github.com/cistron-hmm/cistron/internal/cds/piece"
)

// A reading is a contig as the lattice reads it: from a strand, and on a circle from a
// place, that do not depend on how the contig was written.
type reading struct {
	letters  []byte // Of the contig.
	origin   int    // The one that comes first.
	flipped  bool
	circular bool
	// avoided has what must be avoided, which reads as unknown bases. The spans are those
	// of the contig, from left to right, and neither overlap nor cross its origin.
	avoided []gene.Span
	// interiors are the middles of sure calls, in whole codons, from left to right.
	interiors []gene.Span
}

func newReading(c *Contig) *reading {
	r := &reading{letters: c.Bases, circular: c.Circular, avoided: c.flatAvoid()}
	r.origin, r.flipped = pieces.FirstBase(c.Bases, c.Circular)
	return r
}

// flatAvoid returns what must be avoided, in the form of reading.avoided.
func (c *Contig) flatAvoid() []gene.Span {
	var spans []gene.Span
	for _, span := range c.Avoid {
		spans = append(spans, span)
		if c.Circular && span.Right > len(c.Bases) {
			spans = append(spans, gene.Span{Left: span.Left - len(c.Bases), Right: span.Right - len(c.Bases)})
		}
	}
	slices.SortFunc(spans, func(a, b gene.Span) int { return a.Left - b.Left })
	flat, reached := spans[:0], 0
	for _, span := range spans {
		span = gene.Span{Left: max(span.Left, reached), Right: min(span.Right, len(c.Bases))}
		if span.Left < span.Right {
			flat = append(flat, span)
			reached = span.Right
		}
	}
	return flat
}

// An error in a true call lies near one of its ends: soon after it comes a stop codon, and
// a start seldom lies in the wrong frame before it. These distances, in bases, were tuned on
// damaged training genomes.
const callHead, callTail = 120, 180

// findInteriors lists those of the calls that are sure, given a band of GC. Where G and C
// abound, stops are rare and the wrong frames of a broken gene may be called.
func (r *reading) findInteriors(calls []*gene.Gene, band int) {
	sureCall := float32(0.99)
	if BandGC(band) < 0.46 {
		sureCall = 0.9
	}
	n := len(r.letters)
	for _, call := range calls {
		length := (call.Len() - int(call.Phase) - callHead - callTail) / 3 * 3
		if length <= 0 || call.Probability < sureCall {
			continue
		}
		left := call.Left + int(call.Phase) + callHead
		if call.Strand == gene.Reverse {
			left = call.Right - int(call.Phase) - callHead - length
		}
		at := left - r.origin
		if r.flipped {
			at = 1 - at - length
		}
		at = (at%n + n) % n
		r.interiors = append(r.interiors, gene.Span{Left: at, Right: at + length})
	}
	slices.SortFunc(r.interiors, func(a, b gene.Span) int { return cmp.Or(a.Left-b.Left, a.Right-b.Right) })
}

// appendInteriors appends the whole codons of the interiors that lie within a span, with
// their places moved by shift. None overlaps another.
func (r *reading) appendInteriors(parts []gene.Span, span gene.Span, shift int) []gene.Span {
	next, _ := slices.BinarySearchFunc(r.interiors, span.Left, func(s gene.Span, at int) int { return s.Left - at })
	for _, s := range r.interiors[max(next-1, 0):] {
		if s.Left >= span.Right {
			break
		}
		s.Left += max(span.Left-s.Left+2, 0) / 3 * 3
		s.Right -= max(s.Right-span.Right+2, 0) / 3 * 3
		if s.Left < s.Right {
			parts = append(parts, gene.Span{Left: s.Left + shift, Right: s.Right + shift})
			span.Left = s.Right
		}
	}
	return parts
}

// baseOn has the gene.BaseIndex that each letter stands for on each strand.
var baseOn = func() (bases [2][256]uint8) {
	for letter := range 256 {
		bases[forward][letter] = gene.BaseIndex(byte(letter))
		bases[reverse][letter] = [...]uint8{3, 2, 1, 0, gene.Unknown}[bases[forward][letter]]
	}
	return bases
}()

// place returns the contig's base for one of the reading, which may be on any lap.
func (r *reading) place(at int) int {
	if r.flipped {
		at = -at
	}
	n := len(r.letters)
	return ((r.origin+at)%n + n) % n
}

// fill sets bases to those of the reading from a place on, by gene.BaseIndex.
func (r *reading) fill(bases []uint8, from int) {
	for len(bases) > 0 { // Goes round again only across the origin.
		at := r.place(from)
		span, strand := gene.Span{Left: at, Right: min(len(r.letters), at+len(bases))}, forward
		if r.flipped {
			span, strand = gene.Span{Left: max(0, at+1-len(bases)), Right: at + 1}, reverse
		}
		part, table := bases[:span.Len()], &baseOn[strand]
		for i, letter := range r.letters[span.Left:][:len(part)] {
			part[i] = table[letter]
		}
		first, _ := slices.BinarySearchFunc(r.avoided, span.Left, func(s gene.Span, at int) int { return s.Right - at })
		for _, s := range r.avoided[first:] {
			if s.Left >= span.Right {
				break
			}
			for i := max(s.Left, span.Left); i < min(s.Right, span.Right); i++ {
				part[i-span.Left] = gene.Unknown
			}
		}
		if r.flipped {
			slices.Reverse(part)
		}
		bases = bases[len(part):]
		from += len(part)
	}
}

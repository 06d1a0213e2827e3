package gene

import (
	"bytes"
	"slices"

	"github.com/biogo/biogo/alphabet"
	"github.com/biogo/biogo/feat"
	"github.com/biogo/biogo/seq/linear"
)

// A Contig is a DNA sequence: biogo's own type, so that either library takes
// what the other gives. Our readers leave upper-case IUPAC letters with T for
// U; contigs from elsewhere may hold either case, and U.
type Contig = linear.Seq

// MinGap is the shortest run of N that counts as an assembly gap.
const MinGap = 50

// NewContig returns a linear contig that shares bases with the caller.
func NewContig(id string, bases []byte) *Contig {
	c := linear.NewSeq(id, nil, alphabet.DNAredundant)
	c.Seq = alphabet.BytesToLetters(bases)
	return c
}

// Bases returns the letters of c without copying them.
func Bases(c *Contig) []byte { return alphabet.LettersToBytes(c.Seq) }

// IsCircular reports whether c is known to be a circle.
func IsCircular(c *Contig) bool { return c.Conform == feat.Circular }

// Gaps returns the runs of at least MinGap Ns in bases, from left to right.
func Gaps(bases []byte) []Span {
	var gaps []Span
	// Every such run covers a multiple of MinGap, so only those are probed.
	for probe := 0; probe < len(bases); probe += MinGap {
		if !isN(bases[probe]) {
			continue
		}
		run := Span{probe, probe}
		for run.Left > 0 && isN(bases[run.Left-1]) {
			run.Left--
		}
		for run.Right < len(bases) && isN(bases[run.Right]) {
			run.Right++
		}
		if run.Len() >= MinGap {
			gaps = append(gaps, run)
		}
		probe = run.Right - run.Right%MinGap
	}
	return gaps
}

func isN(letter byte) bool { return letter|0x20 == 'n' }

// CountGC returns how many of the upper-case bases are G or C, and how many
// are A, C, G or T.
func CountGC(bases []byte) (gc, known int) {
	count := func(letter byte) int { return bytes.Count(bases, []byte{letter}) }
	gc = count('G') + count('C')
	return gc, gc + count('A') + count('T')
}

// ReverseComplement turns bases into their other strand, in place.
func ReverseComplement(bases []byte) {
	slices.Reverse(bases)
	for i, letter := range bases {
		bases[i] = complements[letter]
	}
}

// complements differs from biogo's table in knowing U.
var complements = func() (table [256]byte) {
	const from, to = "ACGTURYKMBVDHSWN", "TGCAAYRMKVBHDSWN"
	for i := range table {
		table[i] = 'N'
	}
	for i := range len(from) {
		table[from[i]], table[from[i]|0x20] = to[i], to[i]|0x20
	}
	return table
}()

// AppendBases appends the bases of g, read 5' to 3' from its contig, to dst.
func (g *Gene) AppendBases(dst, contig []byte) []byte {
	parts := g.Parts
	if parts == nil {
		parts = []Span{g.Span}
	}
	for _, part := range parts {
		begin := len(dst)
		for at := part.Left; at < part.Right; { // Goes round again only across the origin.
			rest := contig[at%len(contig):]
			rest = rest[:min(len(rest), part.Right-at)]
			dst = append(dst, rest...)
			at += len(rest)
		}
		if g.Strand == Reverse {
			ReverseComplement(dst[begin:])
		}
	}
	return dst
}

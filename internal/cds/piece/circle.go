package piece

import (
	"encoding/binary"
	"slices"

	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// around returns position modulo length, never negative.
func around(position, length int) int {
	if position >= 0 && position < length {
		return position
	}
	return (position%length + length) % length
}

// appendAround appends count letters of a circle, from any position on.
func appendAround(dst, circle []byte, from, count int) []byte {
	dst = slices.Grow(dst, count)
	for count > 0 {
		rest := circle[around(from, len(circle)):]
		rest = rest[:min(len(rest), count)]
		dst, from, count = append(dst, rest...), from+len(rest), count-len(rest)
	}
	return dst
}

// window returns count letters of a circle from any position on. It copies them only if
// they cross the origin.
func window(circle []byte, from, count int) []byte {
	from = around(from, len(circle))
	if from+count <= len(circle) {
		return circle[from : from+count]
	}
	return appendAround(nil, circle, from, count)
}

// unroll cuts a circle where its text, on either strand, comes first in
// alphabetical order: the piece is then the same wherever the file's origin was.
// Each end is extended by the other, so that genes across the cut are whole and
// have their neighbours.
func unroll(circle []byte) Piece {
	n := len(circle)
	cut, flipped := firstCut(circle)
	const context = 6000 // Several genes.
	margin := min(n, context) + max(ring{circle, false}.reach(cut), ring{circle, true}.reach(n-cut))
	return Piece{margin: int32(margin), offset: cut - margin, flipped: flipped}
}

// firstCut returns the boundary from which a circle's text comes first, and whether that is on the reverse strand.
func firstCut(circle []byte) (cut int, flipped bool) {
	forward, reverse := ring{circle, false}, ring{circle, true}
	cut, reverseCut := forward.leastRotation(), reverse.leastRotation()
	k := commonPrefix(forward, cut, reverse, reverseCut)
	if k < len(circle) && reverse.at(reverseCut+k) < forward.at(cut+k) {
		return len(circle) - reverseCut, true
	}
	return cut, false
}

// FirstBase returns the base from which a contig's text comes first in alphabetical order,
// and whether that is on the reverse strand. The contig must not be empty.
func FirstBase(letters []byte, circular bool) (at int, flipped bool) {
	cut := 0
	if circular {
		cut, flipped = firstCut(letters)
	} else {
		flipped = reverseComesFirst(letters)
	}
	if flipped {
		cut--
	}
	return around(cut, len(letters)), flipped
}

// A ring is one strand of a circle, read in place.
type ring struct {
	letters []byte
	reverse bool
}

// at returns the base at a position on any turn, as one of ACGTN.
func (r ring) at(position int) byte {
	position = around(position, len(r.letters))
	if r.reverse {
		return "TGCAN"[gene.BaseIndex(r.letters[len(r.letters)-1-position])]
	}
	return "ACGTN"[gene.BaseIndex(r.letters[position])]
}

// reach returns how far from the cut a frame across it can extend, up to once
// round the circle. It knows only TAA, the one stop of every prokaryotic code.
func (r ring) reach(cut int) int {
	farthest := 0
	for phase := range 3 {
		for _, step := range []int{3, -3} {
			distance := 0
			for at := cut + phase; distance < min(len(r.letters), MaxGene); at, distance = at+step, distance+3 {
				if r.at(at) == 'T' && r.at(at+1) == 'A' && r.at(at+2) == 'A' {
					break
				}
			}
			farthest = max(farthest, distance)
		}
	}
	return farthest
}

// commonPrefix returns for how long two rings of one size agree, read from i and j.
func commonPrefix(a ring, i int, b ring, j int) int {
	k := 0
	for k < len(a.letters) && a.at(i+k) == b.at(j+k) {
		k++
	}
	return k
}

// leastRotation returns where the alphabetically first rotation of a ring begins.
// When two rotations first differ after k letters, neither the loser nor any of
// the k after it can be first, which makes the search linear.
func (r ring) leastRotation() int {
	n, best := len(r.letters), 0
	run := r.runOfA(best)
	for rival := 1; rival < n; {
		rival = r.skipToRun(rival, run) // A rival must open with as many As.
		k := commonPrefix(r, best, r, rival)
		if k == n {
			break
		}
		if r.at(rival+k) > r.at(best+k) {
			rival += k + 1
		} else {
			best = max(rival, best+k+1)
			rival = best + 1
			run = r.runOfA(best)
		}
	}
	return best % n
}

// runOfA returns how many As there are from a position on, up to 16.
func (r ring) runOfA(from int) (run int) {
	for run < 16 && r.at(from+run) == 'A' {
		run++
	}
	return run
}

// skipToRun returns a position, from the given one on and within the ring's first turn,
// before which no run of so many As begins. It looks at four letters at a time, and only
// at as many places as make sure that one lies within any such run.
func (r ring) skipToRun(from, run int) int {
	const width, each = 4, 0x01010101
	if run < width {
		return from
	}
	// The masks drop the case, and tell T from U no more.
	at, step, mask, wanted := from+run-width, run-width+1, uint32(0xdf*each), uint32('A'*each)
	offset, stride := at, step
	if r.reverse {
		offset, stride, mask, wanted = len(r.letters)-width-at, -step, 0xde*each, 'T'*each
	}
	for ; at+step+width <= len(r.letters); at, offset = at+step, offset+stride {
		if binary.LittleEndian.Uint32(r.letters[offset:])&mask == wanted {
			break
		}
	}
	return at - (run - width)
}

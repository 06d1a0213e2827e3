package piece

import (
	"bytes"
	"slices"

	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/internal/parallel"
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

// unroll cuts a circle where its text, on either strand, comes first in
// alphabetical order: the piece is then the same wherever the file's origin was.
// Each end is extended by the other, so that genes across the cut are whole and
// have their neighbours.
func unroll(circle []byte, threads int) Piece {
	n := len(circle)
	cut, flipped := firstCut(circle, threads)
	const context = 6000 // Several genes.
	margin := min(n, context) + max(reach(circle, cut, TAA), reach(circle, cut-5, otherTAA))
	return Piece{letters: appendAround(nil, circle, cut-margin, n+2*margin), margin: int32(margin), offset: cut - margin, flipped: flipped}
}

// firstCut returns the boundary from which a circle's text comes first, and whether that is on the reverse strand.
func firstCut(circle []byte, threads int) (cut int, flipped bool) {
	n := len(circle)
	forward := circle
	if _, known := gene.CountGC(circle); known < n {
		forward = make([]byte, n)
		for i, letter := range circle {
			forward[i] = "ACGTN"[gene.BaseIndex(letter)]
		}
	}
	strands, cuts := [2][]byte{forward}, [2]int{}
	const worthThread = 100_000
	parallel.Ranges(2, min(threads, 1+n/worthThread), func(from, to int) {
		for strand := from; strand < to; strand++ {
			if strand == 1 {
				strands[1] = gene.AppendReverseComplement(make([]byte, 0, n), forward)
			}
			cuts[strand] = leastRotation(strands[strand])
		}
	})
	k := commonPrefix(strands[0], cuts[0], strands[1], cuts[1])
	if k < n && strands[1][(cuts[1]+k)%n] < strands[0][(cuts[0]+k)%n] {
		return n - cuts[1], true
	}
	return cuts[0], false
}

// FirstBase returns the base from which a contig's text comes first in alphabetical order,
// and whether that is on the reverse strand. The contig must not be empty.
func FirstBase(letters []byte, circular bool, threads int) (at int, flipped bool) {
	cut := 0
	if circular {
		cut, flipped = firstCut(letters, threads)
	} else {
		flipped = reverseComesFirst(letters)
	}
	if flipped {
		cut--
	}
	return around(cut, len(letters)), flipped
}

// otherTAA is how TAA on the reverse strand reads on the forward one.
const otherTAA = 0o74

// reach returns how far from the cut a frame across it can extend, up to once
// round the circle. It knows only one stop: TAA is that of every prokaryotic code.
func reach(circle []byte, cut int, stop uint8) int {
	n, farthest := len(circle), 0
	base := func(at int) uint8 { return gene.BaseIndex(circle[around(at, n)]) }
	for phase := range 3 {
		for _, step := range []int{3, -3} {
			distance := 0
			for at := cut + phase; distance < min(n, MaxGene); at, distance = at+step, distance+3 {
				if base(at) == stop>>4 && base(at+1) == stop>>2&3 && base(at+2) == stop&3 {
					break
				}
			}
			farthest = max(farthest, distance)
		}
	}
	return farthest
}

// commonPrefix returns for how long two circles of one size agree, read from i and j.
func commonPrefix(a []byte, i int, b []byte, j int) int {
	n, k := len(a), 0
	for k < n && a[around(i+k, n)] == b[around(j+k, n)] {
		k++
	}
	return k
}

// leastRotation returns where the alphabetically first rotation of circle begins.
// When two rotations first differ after k letters, neither the loser nor any of
// the k after it can be first, which makes the search linear.
func leastRotation(circle []byte) int {
	n, best := len(circle), 0
	for rival := 1; rival < n; {
		// A rival must open with the same run of As, which a vector search finds.
		run := 0
		for run < 16 && best+run < n && circle[best+run] == 'A' {
			run++
		}
		if skip := bytes.Index(circle[rival:], circle[best:best+run]); skip >= 0 {
			rival += skip
		} else {
			rival = max(rival, n-run+1)
		}
		if rival >= n {
			break
		}
		k := commonPrefix(circle, best, circle, rival)
		if k == n {
			break
		}
		if circle[(rival+k)%n] > circle[(best+k)%n] {
			rival += k + 1
		} else {
			best = max(rival, best+k+1)
			rival = best + 1
		}
	}
	return best % n
}

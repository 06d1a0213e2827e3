package mend

// This file decides where genes end in noisy DNA. The lattice can read almost any two
// neighbours as one gene with an error between them, and almost any error as the end of
// one gene and the start of the next. A network tells the two apart, from the lattice's
// own view and from the names of the proteins on each side.

import (
	"slices"

	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/internal/cds/network"
)

// endReach is the distance, in bases, within which stops are rival ends of one gene.
const endReach = 60

// A junction is the likeliest of some rival stops.
type junction struct {
	end
	sum float32 // The probability of them all.
}

// junctions lists the places at which a gene of a strand may end, from left to right.
// The next call reuses the list.
func (l *lattice) junctions(strand int) []junction {
	junctions, ends := l.listed[:0], l.ends[strand]
	from, to := 0, 0
	for _, e := range ends {
		for e.cell-ends[from].cell > endReach {
			from++
		}
		for to < len(ends) && ends[to].cell-e.cell <= endReach {
			to++
		}
		var sum, most float32
		for _, near := range ends[from:to] {
			sum += near.chance
			most = max(most, near.chance)
		}
		if e.chance == most && sum > leastJunction {
			junctions = append(junctions, junction{e, sum})
		}
	}
	l.listed = junctions
	return junctions
}

// Below leastJunction the network would not make a junction probable.
const (
	leastJunction = 0.03
	probable      = 0.5
)

// sideLength is the most bases on a side of a junction that are named.
const sideLength = 360

// A side is what the lattice reads on one side of a junction.
type side struct {
	protein []byte
	length  int // Bases up to the next junction that is probable.
}

// likelyCodon is the chance from which a codon is part of a side.
const likelyCodon = sureCodon * 9 / 20

// appendProtein appends the residues of the likely codons between two boundaries of l.whole.
func (l *lattice) appendProtein(protein []byte, m *model, strand, from, to int) []byte {
	skipped := 0
	for _, skip := range l.skips {
		if skip.Left >= to {
			break
		}
		if skip.Right > from {
			protein = l.appendLikely(protein, m, strand, from-skipped, skip.Left-skipped)
			if l.chances[skip.Left-skipped][strand] > likelyCodon {
				for i := skip.Left + max(from-skip.Left+2, 0)/3*3; i < min(skip.Right, to); i += 3 {
					protein = append(protein, m.letters[strand][(l.whole[i]<<4|l.whole[i+1]<<2|l.whole[i+2])&63])
				}
			}
			from = skip.Right
		}
		skipped += skip.Len()
	}
	protein = l.appendLikely(protein, m, strand, from-skipped, to-skipped)
	if strand == reverse {
		slices.Reverse(protein)
	}
	return protein
}

// appendLikely does so, from left to right, between two boundaries of l.bases.
func (l *lattice) appendLikely(protein []byte, m *model, strand, from, to int) []byte {
	if from >= to {
		return protein
	}
	chances, count := l.chances[from:to], len(protein)
	words, letters := l.words[from+3:][:len(chances)], &m.letters[strand]
	protein = slices.Grow(protein, len(chances)/3+1)
	protein = protein[:cap(protein)] // An append in the loop would make it spill its registers.
	for i := uint(0); i < uint(len(chances)); i++ {
		if chances[i][strand&1] > likelyCodon {
			protein[count] = letters[words[i]&63]
			count++
			i += 2
		}
	}
	return protein[:count]
}

// describeJunction sets in to what the network sees of junction k. It returns false if no
// gene follows on the same strand, so that there is nothing to decide.
func (d *decoder) describeJunction(in *network.Input, l *lattice, m *model, strand int, junctions []junction, k int) bool {
	const fewest = 12 // Residues on a side.
	j := junctions[k]
	at := int(j.cell)
	first, last := l.inner()
	left, right := first, last
	for _, other := range slices.Backward(junctions[:k]) {
		if other.sum > probable {
			left = max(first, int(other.cell))
			break
		}
	}
	for _, other := range junctions[k+1:] {
		if other.sum > probable {
			right = int(other.cell)
			break
		}
	}
	left, right = l.inWhole(left), l.inWhole(right)
	middle := l.inWhole(at)
	l.proteins[0] = l.appendProtein(l.proteins[0][:0], m, strand, max(left, middle-sideLength), middle)
	l.proteins[1] = l.appendProtein(l.proteins[1][:0], m, strand, max(first, middle), min(right, middle+sideLength))
	up, down, step := side{l.proteins[0], middle - left}, side{l.proteins[1], right - middle}, 1
	if strand == reverse {
		up, down, step = down, up, -1
	}
	if len(up.protein) < fewest || len(down.protein) < fewest {
		return false
	}
	d.params.names().Prefetch(up.protein)
	d.params.names().Prefetch(down.protein)

	// What lies just downstream: bases between genes, and starts.
	const before, beyond = 30, 120
	var between, starts, best float32
	bestAt, near := 0, [2]int{at - step*before, at + step*beyond}
	from, to := max(min(near[0], near[1]), first), min(max(near[0], near[1]), last)
	for _, chance := range l.chances[from:to] {
		between += float32(chance[outside])
	}
	sites := l.sites[forwardStart+strand]
	next, _ := slices.BinarySearch(sites, int32(from))
	for ; next < len(sites) && int(sites[next]) < to; next++ {
		start := l.closes(int(sites[next])-3-3*headCodons, strand)
		if strand == forward {
			start = l.opens(int(sites[next])+3*headCodons, strand)
		}
		starts += start
		if start > best {
			best, bestAt = start, step*(int(sites[next])-at)+3*strand
		}
	}
	sum := min(j.sum, 0.999)
	in.Reset()
	in.Add(log(sum/(1-sum)), j.sum, j.chance/j.sum, j.coupling/j.chance, log(d.noise.rate), float32(d.band))
	in.Add(squash(between/sureCodon/j.sum, 60), squash(starts/j.sum, 1), squash(best/j.sum, 1), float32(bestAt))
	for _, s := range [2]side{up, down} {
		in.Add(squash(float32(s.length), 300), float32(len(s.protein)), 3*float32(len(s.protein))/float32(min(s.length, sideLength)))
	}
	d.params.describeNames(in, up.protein, down.protein, len(up.protein), len(down.protein))
	return true
}

// findStops returns the boundaries at which the genes of a strand probably end. Far from
// the span of l.whole that counts, the lattice's own view will do.
func (d *decoder) findStops(l *lattice, m *model, strand int, counts gene.Span) (stops []int32) {
	junctions := l.junctions(strand)
	for k, j := range junctions {
		isEnd := j.sum > probable
		at := l.inWhole(int(j.cell))
		matters := at > counts.Left-endReach && at < counts.Right+endReach
		if matters && d.describeJunction(&l.input, l, m, strand, junctions, k) {
			isEnd = d.params.Junction.Eval(&l.input) > 0
		}
		if isEnd {
			stops = append(stops, j.cell)
		}
	}
	return stops
}

package mend

import (
	"bytes"
	"iter"
	"math/rand/v2"
	"sort"

	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// damaged is a copy of some bases, with errors.
type damaged struct {
	bases []byte
	// indels has the place of each in the copy and in the original.
	indels []struct{ here, there int }
}

// A noise says how errors fall, by their rates for each base.
type noise struct {
	indels, changes float64
	// A run's share of indels goes with this power of its length: 1 spreads them evenly, and
	// 4 puts nearly all in long runs, as in assemblies of nanopore reads.
	power int
}

// weight returns how prone a run is to an indel.
func (n noise) weight(run int) float64 {
	const longest = 8
	weight := 1
	for range n.power {
		weight *= min(run, longest)
	}
	return float64(weight)
}

// runs yields the length of each run of one base, with its end.
func runs(bases []byte) iter.Seq2[int, int] {
	return func(yield func(length, end int) bool) {
		for from, end := 0, 1; end <= len(bases); end++ {
			if end < len(bases) && bases[end] == bases[from] {
				continue
			}
			if !yield(end-from, end) {
				return
			}
			from = end
		}
	}
}

func damage(bases []byte, n noise, random *rand.Rand) *damaged {
	total := 0.0
	for run := range runs(bases) {
		total += n.weight(run)
	}
	d := &damaged{bases: make([]byte, 0, len(bases)+len(bases)/100)}
	for run, at := range runs(bases) {
		d.bases = append(d.bases, bases[at-run:at]...)
		if random.Float64()*total >= n.indels*float64(len(bases))*n.weight(run) {
			continue
		}
		if random.IntN(2) == 0 {
			d.bases = d.bases[:len(d.bases)-1]
		} else {
			d.bases = append(d.bases, bases[at-1])
		}
		d.indels = append(d.indels, struct{ here, there int }{len(d.bases), at})
	}
	for range int(n.changes * float64(len(d.bases))) {
		at := random.IntN(len(d.bases))
		d.bases[at] = "ACGTACG"[int(gene.BaseIndex(d.bases[at])&3)+1+random.IntN(3)]
	}
	return d
}

// place returns where a base of the copy came from.
func (d *damaged) place(at int) int {
	i := sort.Search(len(d.indels), func(i int) bool { return d.indels[i].here > at }) - 1
	if i < 0 {
		return at
	}
	return at + d.indels[i].there - d.indels[i].here
}

func (d *damaged) source(span gene.Span) gene.Span {
	return gene.Span{Left: d.place(span.Left), Right: d.place(span.Right)}
}

// breaks reports whether the copy has an indel or a new stop in a gene of the original.
func (d *damaged) breaks(g *gene.Gene) bool {
	i := sort.Search(len(d.indels), func(i int) bool { return d.indels[i].there > g.Left })
	if i < len(d.indels) && d.indels[i].there < g.Right {
		return true
	}
	moved := *g
	if i > 0 {
		moved.Left += d.indels[i-1].here - d.indels[i-1].there
		moved.Right = moved.Left + g.Len()
	}
	isPlain := g.Parts == nil && g.Marks == nil && moved.Left >= 0 && moved.Right <= len(d.bases)
	return isPlain && bytes.IndexByte(moved.AppendProtein(nil, moved.AppendBases(nil, d.bases)), gene.Stop) >= 0
}

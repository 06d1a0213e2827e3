package annotate

import (
	"fmt"
	"math"
	"sync"

	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/internal/parallel"
)

// More input than this is not one organism: the largest known prokaryotic genome
// has 16 Mb.
const (
	largestGenome = 18_000_000
	mostContigs   = 250_000
)

// chooseMode says whether the contigs, which may not be the whole input, come
// from one organism, and why. Their order and strands make no difference.
func chooseMode(contigs []*gene.Contig, whole bool, threads int) (Mode, string) {
	switch {
	case !whole:
		return Meta, fmt.Sprintf("over %d Mb or %d contigs", largestGenome/1_000_000, mostContigs)
	case isMixed(contigs, threads):
		return Meta, "the contigs differ in composition"
	}
	return Single, "self-trained"
}

// A signature is the GC of some DNA, then how far each pair of bases departs from
// what that GC predicts, on both strands together and in 1/signatureUnit.
// The departures are much the same all over a genome, and on its plasmids.
type signature [17]int64

const signatureUnit = 1 << 12

// isMixed reports whether the contigs differ more than one genome's do. The limits lie
// near the most that single training and dev genomes show, whole and cut up; short
// contigs vary more, since single genes do. Plasmids can differ a good deal from their host, but
// its chromosomes hardly differ from each other.
func isMixed(contigs []*gene.Contig, threads int) bool {
	if gc, pairs, shortness := spread(contigs, threads); gc > 0.002+float64(0.025*shortness) || pairs > 0.00015+float64(0.007*shortness) {
		return true
	}
	var chromosomes []*gene.Contig
	for _, c := range contigs {
		if c.Len() >= 1_000_000 {
			chromosomes = append(chromosomes, c)
		}
	}
	gc, pairs, _ := spread(chromosomes, threads)
	return gc > 0.0003 || pairs > 0.00004
}

// spread returns the variance between contigs of GC and of the pairs' departures, and
// the mean of 1/√length, all weighted by length. The two halves of a contig are
// multiplied with each other and not with themselves, so that sampling noise cancels
// even for reads. Integer sums make the order of the contigs irrelevant.
func spread(contigs []*gene.Contig, threads int) (gc, pairs, shortness float64) {
	if len(contigs) < 2 {
		return 0, 0, 0
	}
	var all moments
	var mutex sync.Mutex
	parallel.Ranges(len(contigs), threads, func(from, to int) {
		var some moments
		for _, c := range contigs[from:to] {
			some.addContig(gene.Bases(c))
		}
		mutex.Lock()
		defer mutex.Unlock()
		all.add(&some)
	})
	sums, products, total, roots := all.sums, all.products, all.bases, all.roots
	if total == 0 {
		return 0, 0, 0
	}
	for i := range sums {
		mean := float64(sums[i]) / float64(2*total)
		variance := float64((float64(products[i])/float64(total) - float64(mean*mean)) / signatureUnit / signatureUnit)
		if i == 0 {
			gc = variance
		} else {
			pairs += variance
		}
	}
	return gc, pairs, float64(roots) / float64(total)
}

// moments are the sums that spread needs, weighted by length.
type moments struct {
	sums, products signature
	bases, roots   int64
}

func (m *moments) addContig(bases []byte) {
	half, weight := len(bases)/2, int64(len(bases))
	left, leftOK := signatureOf(bases[:half])
	right, rightOK := signatureOf(bases[len(bases)-half:])
	if !leftOK || !rightOK {
		return
	}
	m.bases, m.roots = m.bases+weight, m.roots+int64(math.Sqrt(float64(weight)))
	for i := range m.sums {
		m.sums[i], m.products[i] = m.sums[i]+weight*(left[i]+right[i]), m.products[i]+weight*left[i]*right[i]
	}
}

func (m *moments) add(other *moments) {
	m.bases, m.roots = m.bases+other.bases, m.roots+other.roots
	for i := range m.sums {
		m.sums[i], m.products[i] = m.sums[i]+other.sums[i], m.products[i]+other.products[i]
	}
}

func signatureOf(bases []byte) (s signature, enough bool) {
	const sample = 100_000 // The middle of a long stretch is plenty.
	trim := max(len(bases)-sample, 0) / 2
	var counts [64]int32
	pair := uint8(gene.Unknown)
	for _, letter := range bases[trim : len(bases)-trim] {
		pair = (pair<<3 | gene.BaseIndex(letter)) & 63
		counts[pair]++
	}
	var both [16]int64
	var total, gc int64
	for i := range both {
		first, second := i>>2, i&3
		both[i] = int64(counts[first<<3|second] + counts[(second^3)<<3|first^3])
		if total += both[i]; first == 1 || first == 2 {
			gc += both[i]
		}
	}
	if total < 40 {
		return s, false
	}
	scale := signatureUnit << 20 / total
	s[0] = gc * scale >> 20
	share := [4]int64{signatureUnit - s[0], s[0], s[0], signatureUnit - s[0]}
	for i, count := range both {
		s[1+i] = count*scale>>20 - share[i>>2]*share[i&3]/(4*signatureUnit)
	}
	return s, true
}

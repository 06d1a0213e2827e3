package annotate

import (
	"fmt"
	"math"

	"github.com/cistron-hmm/cistron/annotate/finder"
	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// More input than this is not one organism: the largest known prokaryotic genome
// has 16 Mb.
const (
	largestGenome = 18_000_000
	mostContigs   = 250_000
)

// chooseMode says whether the contigs, which may not be the whole input, come
// from one organism, and why. Their order and strands make no difference.
func chooseMode(contigs []*gene.Contig, whole bool) (Mode, string) {
	bases := 0
	for _, c := range contigs {
		bases += c.Len()
	}
	switch {
	case !whole:
		return Meta, fmt.Sprintf("over %d Mb or %d contigs", largestGenome/1_000_000, mostContigs)
	case len(contigs) > 1 && isMixed(contigs):
		return Meta, "the contigs differ in composition"
	case bases < finder.MinAdapted:
		return Single, "too short to self-train"
	}
	return Single, "self-trained"
}

// A signature is the GC of some DNA, then how far each pair of bases departs from
// what that GC predicts, on both strands together and in 1/signatureUnit.
// The departures are much the same all over a genome, and on its plasmids.
type signature [17]int64

const signatureUnit = 1 << 12

// isMixed compares the variance between contigs with the most that one genome
// shows. Each contig's two halves are compared with the mean, and their
// differences multiplied, so that sampling noise cancels even for reads.
func isMixed(contigs []*gene.Contig) bool {
	gc, pairs, allowance := spread(contigs)
	return gc > 0.003+float64(0.06*allowance) || pairs > 0.0001+float64(0.003*allowance)
}

// Spread is temporary.
var Spread = spread

func spread(contigs []*gene.Contig) (gc, pairs, allowance float64) {
	var sums, products signature
	var total, shortness int64
	for _, c := range contigs {
		bases := gene.Bases(c)
		half := len(bases) / 2
		left, leftOK := signatureOf(bases[:half])
		right, rightOK := signatureOf(bases[len(bases)-half:])
		if !leftOK || !rightOK {
			continue
		}
		weight := int64(len(bases))
		total, shortness = total+weight, shortness+int64(math.Sqrt(float64(weight)))
		for i := range sums {
			sums[i], products[i] = sums[i]+weight*(left[i]+right[i]), products[i]+weight*left[i]*right[i]
		}
	}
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
	return gc, pairs, float64(shortness) / float64(total)
}

func signatureOf(bases []byte) (s signature, enough bool) {
	// The middle of a long stretch is plenty.
	trim := max(len(bases)-signatureSample, 0) / 2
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

const signatureSample = 100_000

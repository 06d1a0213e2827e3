package mend

// This file has the forward-backward algorithm for a hidden Markov model of genes with
// sequencing errors. It is kin to that of FragGeneScan (Rho, Tang and Ye 2010), but takes
// a codon at each step, so a strand needs one state and not three. At the boundary before
// base i, for each strand,
//
//	reached[i] = coding[i-3]·codon[i] + coding[i-2]·lost[i] + coding[i-4]·gained[i]
//	between[i] = between[i-1]·stay[i] + Σ reached[i]·close[i]
//	coding[i]  = reached[i] + between[i-1]·open[i]
//
// That a gene opens a base after the last closed, at the soonest, lets the processor work
// on three boundaries at once. Time and memory are linear in the bases.

import (
	"bytes"
	"math"
	"slices"

	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/internal/cds/network"
)

// steps are the weights of the steps that end at one boundary, by strand.
type steps struct {
	codon, lost, gained [2]float32
	stay                float32
}

// doors are the weights of entering and leaving a gene at one boundary, by strand.
type doors struct{ open, close [2]float32 }

// A cell is one boundary between bases. The kernels know its layout.
type cell struct {
	steps
	doors
	// The forward values.
	coding  [2]float32
	between float32
	// The backward values that go with reached, and with between a boundary earlier.
	afterCodon  [2]float32
	fromBetween float32
}

// A lattice weighs every reading of a stretch of DNA. It keeps its memory from one
// stretch to the next.
type lattice struct {
	whole []uint8     // By gene.BaseIndex, with a rim of unknown ones at each end.
	skips []gene.Span // Codons in whole that need no weighing, from left to right.
	bases []uint8     // The rest, to which all other places refer.
	words []uint16    // The hexamer that ends at each boundary.
	cells []cell
	// chances has the probability that a codon of each strand begins at each boundary, and
	// that the next base lies between genes, in units of sureCodon; and what a path gains by that base.
	chances [][4]int16
	best    [][4]int32 // See choose.

	marks    []mark
	sites    [signalKinds][]int32 // The boundaries at which each kind of signal ends.
	couples  [2][]couple
	runs     []run
	ends     [2][]end
	listed   []junction
	edits    []edit
	proteins [2][]byte
	input    network.Input
}

// rim is more than the reach of any step or signal.
const rim = 64

// inner returns the first and last boundaries of the stretch.
func (l *lattice) inner() (first, last int) { return rim, len(l.bases) - rim }

func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// index fills in the words of the bases.
func (l *lattice) index() {
	l.words = resize(l.words, len(l.bases)+1)
	l.words[0] = hexamers
	words := l.words[1:][:len(l.bases)]
	word := uint(0)
	for i, base := range l.bases {
		word = word<<2 | uint(base&3)
		words[i] = uint16(word % hexamers)
	}
	for i := 0; i < len(words); i++ {
		known := bytes.IndexByte(l.bases[i:], gene.Unknown)
		if known < 0 {
			break
		}
		i += known
		for i+1 < len(words) && l.bases[i+1] == gene.Unknown {
			words[i] = hexamers
			i++
		}
		for k := i; k < min(i+6, len(words)); k++ {
			words[k] = hexamers
		}
	}
}

// run returns the length, up to longestRun, of the run that a base is in, and the base's
// place in it, from 1.
func (l *lattice) run(i int) (length, place int) {
	for place = 1; place < longestRun && l.bases[i-place] == l.bases[i]; {
		place++
	}
	for length = place; length < longestRun && l.bases[i+1+length-place] == l.bases[i]; {
		length++
	}
	return length, place
}

// places returns the places in their runs of the four bases before a boundary.
func (l *lattice) places(i int) (places [4]int) {
	_, places[0] = l.run(i - 4)
	for k := 1; k < len(places); k++ {
		places[k] = 1
		if l.bases[i-4+k] == l.bases[i-5+k] {
			places[k] = min(places[k-1]+1, longestRun)
		}
	}
	return places
}

// leak is the weight of opening or closing a gene anywhere. It keeps every state's values
// within the range of a float32, even in repeats that have no start or stop.
const leak = 1e-7

// weigh sets the weights of every step.
func (l *lattice) weigh(m *noisyModel) {
	l.cells = resize(l.cells, len(l.bases)+1)
	first, last := l.inner()
	clear(l.cells[:first+1])
	clear(l.cells[last+1:])
	l.marks = resize(l.marks, last-first)
	count := fillCells(l.cells[first+1:last+1], l.marks, l.words[first+1:], m)
	l.sortMarks(l.marks[:count], first+1)
	// The table has a run as far as its hexamer shows it. Few go on both before it and for four bases.
	for _, site := range l.sites[longRun] {
		if word := l.words[site+1]; word != hexamers {
			m.setSteps(&l.cells[site+1].steps, int(word), l.places(int(site)+1))
		}
	}
	l.weighEnds(m.model)
}

// fillCells gives cells the weights that the tables have for their words. It lists those
// at which a signal ends, and returns how many there are. Inlined, the loop would run out of registers.
//
//go:noinline
func fillCells(cells []cell, marks []mark, words []uint16, m *noisyModel) (count int) {
	for i, word := range words[:len(cells)] {
		c := &cells[i]
		c.steps = m.steps[word]
		c.doors = doors{[2]float32{leak, leak}, [2]float32{leak, leak}}
		signals := mark(m.signals[word])
		marks[count] = mark(i)<<signalKinds | signals // Written always and kept sometimes: a branch would be a coin toss.
		count += int(-signals >> 31)
	}
	return count
}

// rescaleEvery is few enough bases that no value can leave the range of a float32.
const rescaleEvery = 24

// smallDrift is a number of doublings that takes little of that range.
const smallDrift = 12

// reached returns the forward value of the codons of a strand that end at near[4].
func reached(near *[5]cell, strand int) float32 {
	c := &near[4]
	return float32(near[1].coding[strand]*c.codon[strand]) + float32(near[0].coding[strand]*c.gained[strand]) + float32(near[2].coding[strand]*c.lost[strand])
}

// onward returns the backward value of the codons of a strand that begin at near[0].
func onward(near *[5]cell, strand int) float32 {
	return float32(near[3].codon[strand]*near[3].afterCodon[strand]) + float32(near[4].gained[strand]*near[4].afterCodon[strand]) +
		float32(near[2].lost[strand]*near[2].afterCodon[strand])
}

// sumForward fills in the forward values, and returns the log-odds, to within a few
// nats, of the stretch against the background. To keep the values in range it scales the
// weights of all steps that cross every few boundaries, by a power of two. All paths gain
// alike, so the backward pass need know nothing of it.
func (l *lattice) sumForward() (logOdds float64) {
	first, last := l.inner()
	cells := l.cells
	cells[first].between = 1
	for i := first - 2; i <= first; i++ { // A gene may run off the end, in any frame.
		cells[i].coding = [2]float32{1, 1}
	}
	const bias, mantissa = 127, 23
	doublings := 0
	for from := first + 1; from <= last; from += rescaleEvery {
		exponent := math.Float32bits(total(cells, from)) >> mantissa
		// The steps must wait for a scaling, so a small drift is let be. The paths that end
		// at the last boundaries must share one scale.
		if drift := int(exponent) - bias; max(drift, -drift) > smallDrift && from <= last-2 {
			doublings += drift
			scale((*[4]cell)(cells[from:]), math.Float32frombits((2*bias-exponent)<<mantissa))
		}
		stepForward(cells[from-4 : min(from+rescaleEvery, last+1)])
	}
	return float64(doublings+int(math.Float32bits(total(cells, last+1))>>mantissa)-bias) * math.Ln2
}

// total sums the forward values that lead on to a boundary.
func total(cells []cell, at int) float32 {
	sum := cells[at-1].between
	for i := at - 3; i < at; i++ {
		sum += cells[i].coding[forward] + cells[i].coding[reverse]
	}
	return sum
}

// forwardPlain fills in the forward values of all cells but the first four. There must be more.
func forwardPlain(cells []cell) {
	between := cells[3].between
	for ; len(cells) >= 5; cells = cells[1:] {
		near := (*[5]cell)(cells)
		c := &near[4]
		f, r := reached(near, forward), reached(near, reverse)
		c.coding[forward] = f + float32(between*c.open[forward])
		c.coding[reverse] = r + float32(between*c.open[reverse])
		between = float32(between*c.stay) + (float32(f*c.close[forward]) + float32(r*c.close[reverse]))
		c.between = between
	}
}

// scale multiplies the weights of the steps that begin before the first of some cells,
// and end at or after it.
func scale(cells *[4]cell, factor float32) {
	cells[0].stay *= factor
	for strand := range 2 {
		cells[0].open[strand] *= factor
		cells[0].lost[strand] *= factor
		cells[1].lost[strand] *= factor
		cells[0].codon[strand] *= factor
		cells[1].codon[strand] *= factor
		cells[2].codon[strand] *= factor
		for k := range cells {
			cells[k].gained[strand] *= factor
		}
	}
}

// sumBackward fills in the backward values, so that a step's probability is the product
// of its weight, the forward value before it and the backward value after it.
func (l *lattice) sumBackward() {
	first, last := l.inner()
	cells := l.cells
	l.chances = resize(l.chances, len(cells))
	clear(l.chances[last:])
	total := cells[last].between
	for i := last - 2; i <= last; i++ {
		total += reached(l.before(i), forward) + reached(l.before(i), reverse)
	}
	after := 1 / total
	cells[last+1].fromBetween = after
	cells[last].fromBetween = after * cells[last].stay
	for strand, weight := range cells[last].close {
		cells[last].afterCodon[strand] = after + float32(weight*after)
	}
	for i := last - 1; i >= last-2; i-- { // A gene may run off the end, in any frame.
		stepBackward(cells[i:], l.chances[i:i+1])
		cells[i].afterCodon[forward] += after
		cells[i].afterCodon[reverse] += after
	}
	if first < last-2 {
		stepBackward(cells[first:], l.chances[first:last-2])
	}
}

// backwardPlain fills in some chances, at least one, and the backward values of as many cells.
func backwardPlain(cells []cell, chances [][4]int16) {
	after := cells[len(chances)].fromBetween
	for i := len(chances) - 1; i >= 0; i-- {
		near := (*[5]cell)(cells[i:])
		c := &near[0]
		f, r := onward(near, forward), onward(near, reverse)
		c.afterCodon[forward] = f + float32(c.close[forward]*after)
		c.afterCodon[reverse] = r + float32(c.close[reverse]*after)
		chance := &chances[i]
		chance[forward] = int16(c.coding[forward] * f * sureCodon)
		chance[reverse] = int16(c.coding[reverse] * r * sureCodon)
		chance[outside] = int16(c.between * after * sureCodon)
		chance[outsideGain] = int16(c.between * after * (sureCodon / 3))
		after = float32(after*c.stay) + (float32(c.open[forward]*f) + float32(c.open[reverse]*r))
		c.fromBetween = after
	}
}

// before returns the cells that end with that of a boundary.
func (l *lattice) before(i int) *[5]cell { return (*[5]cell)(l.cells[i-4:]) }

// chance returns the probability of a codon of a strand that ends at boundary i, is
// written with length bases, and has the given weight.
func (l *lattice) chance(i, strand, length int, weight float32) float32 {
	return l.cells[i-length].coding[strand] * weight * l.cells[i].afterCodon[strand]
}

// opens returns the probability that the lattice enters a gene of a strand at a boundary.
func (l *lattice) opens(i, strand int) float32 {
	return l.cells[i-1].between * l.cells[i].open[strand] * onward((*[5]cell)(l.cells[i:]), strand)
}

// closes returns the probability that it leaves one.
func (l *lattice) closes(i, strand int) float32 {
	return reached(l.before(i), strand) * l.cells[i].close[strand] * l.cells[i+1].fromBetween
}

// The kernels, which a processor may have quicker twins of.
var stepForward, stepBackward, choosePath = forwardPlain, backwardPlain, choosePlain

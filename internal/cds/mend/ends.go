package mend

// This file has the lattice's steps into and out of genes.

import "math"

// A gene's first and last codons are weighed at one stroke, and their bases then count as
// lying between genes. That lets genes overlap. A share of those with more than a weak
// start get room for a long overlap.
const (
	headCodons = 1 // One of each, so that a single word gives its odds.
	tailCodons = 1
	longHead   = 12
	longShare  = 0.05
	weakStart  = 0.3
)

// coupling is the weight of a start codon that shares bases with the stop before it. It
// follows from the one gene in five or so that begins that way.
const coupling = 0.12

// An end is a stop codon, at which a gene may end.
type end struct {
	cell int32 // The boundary at which the lattice enters or leaves the gene.
	// The probability that a gene ends here, and that it does so coupled.
	chance, coupling float32
}

// A couple is a stop codon that shares bases with a start, as in ATGA. The lattice takes
// that as a codon of two bases.
type couple struct {
	end   int32   // The stop's place among those of its strand.
	share float32 // Of that step's weight.
}

// A mark is the place of a cell, above a bit for each signal that ends there.
type mark uint32

// sortMarks lists the sites of each kind of signal, given marks that count from a boundary.
func (l *lattice) sortMarks(marks []mark, from int) {
	for kind := range l.sites {
		sites, count := resize(l.sites[kind], len(marks)), 0
		for _, m := range marks {
			sites[count] = int32(m>>signalKinds) + int32(from)
			count += int(m >> kind & 1)
		}
		l.sites[kind] = sites[:count]
	}
}

// codons returns the odds of count codons from a boundary on.
func (l *lattice) codons(m *model, strand, from, count int) float32 {
	odds, codons, words := float32(1), &m.codons[strand], l.words[from+3:from+3*count+1]
	for i := 0; i < len(words); i += 3 {
		odds *= codons[words[i]]
	}
	return odds
}

// leader returns the odds of the bases upstream of the start codon that ends at boundary i.
func (l *lattice) leader(m *model, strand, i int) float32 {
	const most = 1e4
	from := [2]int{forward: i - leaderLength, reverse: i + 5}[strand]
	w, t := (*[leaderLength - 2]uint16)(l.words[from:]), &m.leaders[strand]
	// Written out, since a loop runs out of registers.
	left := t[0][w[0]&1023] * t[1][w[3]&1023] * t[2][w[6]&1023] * t[3][w[9]&1023]
	odds := left * (t[4][w[12]&1023] * t[5][w[15]&1023] * t[6][w[18]&1023])
	seen := w[0] | w[6] | w[12] | w[18] // These cover every base.
	if seen >= hexamers {
		return 1
	} else if odds > most {
		return most
	}
	return odds
}

// weighEnds sets the weights of opening and closing a gene at each start and stop codon.
func (l *lattice) weighEnds(m *model) {
	words, cells := l.words, l.cells
	for _, site := range l.sites[forwardStart] {
		i := int(site)
		odds := float32(m.starts[forward][words[i]&63] * l.leader(m, forward, i) * m.codons[forward][words[i+3]])
		i += 3 * headCodons
		cells[i].open[forward] += odds
		if odds > weakStart {
			cells[i+3*longHead].open[forward] += float32(odds * longShare * l.codons(m, forward, i, longHead))
		}
	}
	for _, site := range l.sites[reverseStart] {
		i := int(site) - 3 - 3*headCodons
		odds := float32(m.starts[reverse][words[site]&63] * l.leader(m, reverse, int(site)) * m.codons[reverse][words[i+3]])
		cells[i].close[reverse] += odds
		i -= 3 * longHead
		if odds > weakStart {
			cells[i].close[reverse] += float32(odds * longShare * l.codons(m, reverse, i, longHead))
		}
	}
	for strand := range l.ends {
		l.weighStops(m, strand)
	}
}

// stopLayouts say where things lie on each strand, from the boundary at which a stop codon
// ends: the end of the tail codon, the gene's door, the end of the step that couples two
// genes, and the ends of the start codons that share bases with the stop.
var stopLayouts = [2]struct {
	tail, door, coupled int
	starts              [2]int
}{
	forward: {-3, -3 - 3*tailCodons, -1, [2]int{-1, 2}},
	reverse: {3, 3 * tailCodons, 0, [2]int{1, -2}},
}

// weighStops weighs the stop codons of a strand, and lists those that are couples.
func (l *lattice) weighStops(m *model, strand int) {
	sites, at, words := l.sites[forwardStop+strand], &stopLayouts[strand], l.words
	stops, codons := &m.stops[strand], &m.codons[strand]
	for _, site := range sites {
		odds := float32(stops[words[site]&63] * codons[words[int(site)+at.tail]])
		c := &l.cells[int(site)+at.door]
		if strand == forward {
			c.close[forward] += odds
		} else {
			c.open[reverse] += odds
		}
	}
	couples, count, isStart := resize(l.couples[strand], len(sites)), 0, uint8(1)<<(forwardStart+strand)
	for k, site := range sites {
		signals := m.signals[words[int(site)+at.starts[0]]] | m.signals[words[int(site)+at.starts[1]]]
		couples[count].end = int32(k)
		count += (int(signals&isStart) + 255) >> 8
	}
	l.couples[strand] = couples[:count]
	for k, c := range couples[:count] {
		i := int(sites[c.end])
		var weight float32
		for _, start := range at.starts {
			if m.signals[words[i+start]]&isStart != 0 {
				weight += float32(m.startShares[strand][words[i+start]&63] * coupling * l.leader(m, strand, i+start))
			}
		}
		lost := &l.cells[i+at.coupled].lost[strand]
		*lost += weight
		couples[k].share = weight / *lost
	}
}

// settleEnds lists the stops that have more than next to no probability. It leaves to the
// steps that couple genes only their weight as errors.
func (l *lattice) settleEnds() {
	const least = 0.002
	for strand := range l.ends {
		sites, at := l.sites[forwardStop+strand], &stopLayouts[strand]
		ends := resize(l.ends[strand], len(sites))
		for k, site := range sites {
			i := int(site) + at.door
			ends[k] = end{cell: int32(i)}
			if strand == forward {
				ends[k].chance = l.closes(i, forward)
			} else {
				ends[k].chance = l.opens(i, reverse)
			}
		}
		for _, c := range l.couples[strand] {
			e, i := &ends[c.end], int(sites[c.end])+at.coupled
			lost := &l.cells[i].lost[strand]
			e.coupling = float32(l.chance(i, strand, 2, *lost) * c.share)
			e.chance += e.coupling
			*lost *= 1 - c.share
		}
		count := 0
		for _, e := range ends { // The sign decides, without a branch.
			ends[count] = e
			count += int(math.Float32bits(least-e.chance) >> 31)
		}
		l.ends[strand] = ends[:count]
	}
}

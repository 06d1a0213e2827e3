package mend

// This file has the lattice's steps into and out of genes.

// A gene's first and last codons are weighed at one stroke, and their bases then count as
// lying between genes. That lets genes overlap. A share of those with more than a weak
// start get room for a long overlap.
const (
	headCodons = 1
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
	// A start codon that shares bases with the stop, as in ATGA, couples two genes. The
	// lattice takes that as a codon of two bases, which ends at the boundary coupled and
	// has this share of that step's weight.
	coupled int32
	share   float32
	// The probability that a gene ends here, and that it does so coupled.
	chance, coupling float32
}

// findSignals lists the boundaries at which each kind of signal ends.
func (l *lattice) findSignals(m *model) {
	first, last := l.inner()
	// Places are written always and kept sometimes: a branch would be a coin toss.
	all, count, signals := resize(l.sites[longRun], last), 0, &m.signals
	for i, word := range l.words[first:last] {
		all[count] = int32(first + i)
		count += (int(signals[word]) + 255) >> 8
	}
	l.sites[longRun] = all
	for kind := range l.sites { // The last list takes the place of all.
		l.sites[kind] = sitesOf(resize(l.sites[kind], count), all[:count], l.words, signals, kind)
	}
}

// sitesOf fills the start of list with those of some sites that have a kind of signal.
func sitesOf(list, sites []int32, words []uint16, signals *[hexamers + 1]uint8, kind int) []int32 {
	count := 0
	for _, site := range sites {
		list[count] = site
		count += int(signals[words[site]]) >> (kind & 7) & 1
	}
	return list[:count]
}

// codons returns the odds of count codons from a boundary on.
func (l *lattice) codons(m *model, strand, from, count int) float32 {
	odds := float32(1)
	for i := range count {
		odds *= m.codons[strand][l.words[from+3*i+3]]
	}
	return odds
}

// leader returns the odds of the bases upstream of the start codon that ends at boundary i.
func (l *lattice) leader(m *model, strand, i int) float32 {
	const most = 1e4
	from, stride := i-leaderLength, 3
	if strand == reverse {
		from, stride = i+leaderLength+2, -3
	}
	odds, seen := float32(1), uint16(0)
	for k := range m.leaders[strand] {
		word := l.words[from+k*stride]
		odds *= m.leaders[strand][k][word&1023]
		seen |= word
	}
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
		odds := float32(m.starts[forward][words[i]&63] * l.leader(m, forward, i) * l.codons(m, forward, i, headCodons))
		i += 3 * headCodons
		cells[i].open[forward] += odds
		if odds > weakStart {
			cells[i+3*longHead].open[forward] += float32(odds * longShare * l.codons(m, forward, i, longHead))
		}
	}
	for _, site := range l.sites[reverseStart] {
		i := int(site) - 3 - 3*headCodons
		odds := float32(m.starts[reverse][words[site]&63] * l.leader(m, reverse, int(site)) * l.codons(m, reverse, i, headCodons))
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
// ends: the tail codons' beginning, the gene's door, the end of the step that couples two
// genes, and the ends of the start codons that share bases with the stop.
var stopLayouts = [2]struct {
	tail, door, coupled int
	starts              [2]int
}{
	forward: {-3 - 3*tailCodons, -3 - 3*tailCodons, -1, [2]int{-1, 2}},
	reverse: {0, 3 * tailCodons, 0, [2]int{1, -2}},
}

// weighStops weighs the stop codons of a strand, and lists them as ends.
func (l *lattice) weighStops(m *model, strand int) {
	sites, at, words := l.sites[forwardStop+strand], stopLayouts[strand], l.words
	ends, couples, count := resize(l.ends[strand], len(sites)), resize(l.couples, len(sites)), 0
	for k, site := range sites {
		i := int(site)
		ends[k] = end{cell: int32(i + at.door)}
		odds := float32(m.stops[strand][words[i]&63] * l.codons(m, strand, i+at.tail, tailCodons))
		if c := &l.cells[i+at.door]; strand == forward {
			c.close[forward] += odds
		} else {
			c.open[reverse] += odds
		}
		couples[count] = int32(k)
		count += int(m.signals[words[i+at.starts[0]]]|m.signals[words[i+at.starts[1]]]) >> (forwardStart + strand&1) & 1
	}
	l.ends[strand], l.couples = ends, couples
	for _, k := range couples[:count] {
		i := int(sites[k])
		var weight float32
		for _, start := range at.starts {
			if m.signals[words[i+start]]>>(forwardStart+strand)&1 != 0 {
				weight += float32(m.startShares[strand][words[i+start]&63] * coupling * l.leader(m, strand, i+start))
			}
		}
		lost := &l.cells[i+at.coupled].lost[strand]
		*lost += weight
		ends[k].coupled = int32(i + at.coupled)
		ends[k].share = weight / *lost
	}
}

// settleEnds gives each stop its probability, and drops those with next to none. It
// leaves to the steps that couple genes only their weight as errors.
func (l *lattice) settleEnds() {
	const least = 0.002
	for strand, ends := range l.ends {
		kept := ends[:0]
		for _, e := range ends {
			if strand == forward {
				e.chance = l.closes(int(e.cell), strand)
			} else {
				e.chance = l.opens(int(e.cell), strand)
			}
			if e.share > 0 {
				lost := &l.cells[e.coupled].lost[strand]
				e.coupling = float32(l.chance(int(e.coupled), strand, 2, *lost) * e.share)
				e.chance += e.coupling
				*lost *= 1 - e.share
			}
			if e.chance > least {
				kept = append(kept, e)
			}
		}
		l.ends[strand] = kept
	}
}

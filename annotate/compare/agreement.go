package compare

import (
	"cmp"
	"slices"
)

// Agreement says which annotations have genes at the same stops. Sources are
// numbered as in a Call.
type Agreement struct {
	// Pairs sets each two predictions of genes against each other, whatever the
	// reference says.
	Pairs []Pair
	// Groups divides the judged stops by who has a gene there, largest first.
	Groups []Group
}

// A Pair counts the genes of two predictions.
type Pair struct {
	A         int `json:"a"`
	B         int `json:"b"`
	SameStop  int `json:"same_stop"`
	SameStart int `json:"same_start"` // Of those with the same stop.
	OnlyA     int `json:"only_a"`
	OnlyB     int `json:"only_b"`
}

// A Group counts the stops at which just these sources have a gene.
type Group struct {
	Sources   []int `json:"sources"`
	Stops     int   `json:"stops"`
	SameStart int   `json:"same_start"` // The stops at which all of them also agree on the start.
}

// A pattern sums up a locus, a byte for each source, so that millions of loci
// fall into a few. A prediction's byte is 0 if it has no gene, and otherwise the
// first source with the same start. The reference's is one of these.
const (
	unjudgedLocus byte = iota
	noReference        // Some prediction is extra.
	allExact           // Every prediction that has the gene has a right start.
	someWrongStarts
)

func (w *walker) pattern(pattern []byte, reaches []int) {
	if pattern[0] = unjudgedLocus; len(w.judged) > 0 {
		pattern[0] = allExact
	}
	for source := 1; source < len(pattern); source++ {
		pattern[source], reaches[source] = 0, -1<<31
		first := slices.IndexFunc(w.here[source], isGene)
		if first < 0 {
			continue
		}
		own := &w.here[source][first]
		reaches[source] = own.reach()
		pattern[source] = byte(1 + slices.Index(reaches[1:], own.reach()))
		if own.verdict == Extra {
			pattern[0] = noReference
		} else if own.verdict.WrongStart() {
			pattern[0] = someWrongStarts
		}
	}
}

func (c *Comparison) agreement() Agreement {
	loci := map[string]*int{}
	w, pattern, reaches := c.newWalker(), make([]byte, len(c.annotations)), make([]int, len(c.annotations))
	for sequence := range c.Sequences {
		for w.begin(sequence); w.next(); {
			w.pattern(pattern, reaches)
			count := loci[string(pattern)]
			if count == nil {
				count = new(int)
				loci[string(pattern)] = count
			}
			*count++
		}
	}
	var a Agreement
	for i, p := range c.Predictions {
		for j, q := range c.Predictions {
			if i < j && p.hasGenes() && q.hasGenes() {
				a.Pairs = append(a.Pairs, Pair{A: i + 1, B: j + 1})
			}
		}
	}
	for pattern, count := range loci {
		for i := range a.Pairs {
			a.Pairs[i].add(pattern, *count)
		}
	}
	if slices.ContainsFunc(c.Predictions, func(p Prediction) bool { return p.ByGene }) {
		a.Groups = groups(loci)
	}
	return a
}

func (p *Pair) add(pattern string, count int) {
	switch a, b := pattern[p.A], pattern[p.B]; {
	case a != 0 && b != 0:
		if p.SameStop += count; a == b {
			p.SameStart += count
		}
	case a != 0:
		p.OnlyA += count
	case b != 0:
		p.OnlyB += count
	}
}

func groups(loci map[string]*int) []Group {
	var all []Group
	for pattern, count := range loci {
		if pattern[0] == unjudgedLocus {
			continue
		}
		g, starts := Group{Stops: *count}, 0
		for source, start := range []byte(pattern) {
			if source == 0 && start != noReference || source > 0 && start != 0 {
				g.Sources = append(g.Sources, source)
			}
			if source > 0 && int(start) == source {
				starts++
			}
		}
		if pattern[0] == allExact || pattern[0] == noReference && starts == 1 {
			g.SameStart = *count
		}
		all = append(all, g)
	}
	slices.SortFunc(all, func(a, b Group) int { return slices.Compare(a.Sources, b.Sources) })
	merged := all[:0]
	for _, g := range all {
		if last := len(merged) - 1; last >= 0 && slices.Equal(merged[last].Sources, g.Sources) {
			merged[last].Stops += g.Stops
			merged[last].SameStart += g.SameStart
		} else {
			merged = append(merged, g)
		}
	}
	slices.SortStableFunc(merged, func(a, b Group) int { return cmp.Compare(b.Stops, a.Stops) })
	return merged
}

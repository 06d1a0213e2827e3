package mend

// This file turns a lattice's probabilities into edits, by the path of maximum expected
// accuracy (Holmes and Durbin 1998): the one with the most codons in the right frame.
// The single most probable path would put each slip at one sharp guess, and leave out
// pairs of slips that cancel. Ties go to plain codons, and then to lost bases.

// A path's gains are counted in 1024ths of a codon that is surely right.
const sureCodon = 1024

// What a path pays for an error, and for entering or leaving a gene; and what it gains by
// a stop at which a gene ends, since to miss that would fuse two genes.
const (
	errorCost = sureCodon
	doorCost  = 22 * sureCodon
	stopGain  = 50 * sureCodon
)

// outside is the state between genes, beside the two strands. A base there gains a third of a codon.
const outside, outsideGain = 2, 3

// Until a boundary is reached, its place in best holds what a path gains there by leaving
// each strand, and then by entering each.
const leaving, entering = 0, 2

// choose gives each boundary the most that a path can gain up to it, in each state. That
// of a strand includes the gain of the codon that begins there. Genes end at the given
// boundaries of each strand, which rise.
func (l *lattice) choose(m *model, stops [2][]int32) {
	first, last := l.inner()
	l.best = resize(l.best, last+1)
	clear(l.best)
	for strand, boundaries := range stops {
		for _, boundary := range boundaries {
			i := min(max(int(boundary), first+1), last)
			l.best[i][[2]int{leaving, entering}[strand]+strand] = stopGain
			// The path must not come straight back, and mend the stop after all.
			const stop = 3*tailCodons + 3
			from := [2]int{i, i - stop - 2}[strand]
			for k := range stop + 2 {
				l.chances[from+k][strand] = -doorCost
			}
		}
	}
	choosePath(l.best[first-3:], l.chances[first+1:], l.words[first+1:last+1], &m.stopCosts)
}

// choosePlain fills in best, after its first four, for the boundaries that have the given
// chances and words. There must be one at least.
func choosePlain(best [][4]int32, chances [][4]int16, words []uint16, costs *[64][2]int32) {
	between := int32(0)
	for i, word := range words {
		near, cost := (*[5][4]int32)(best[i:]), &costs[word&63]
		c, chance := &near[4], &chances[i]
		f := max(near[1][forward]-cost[forward], max(near[2][forward], near[0][forward])-errorCost)
		r := max(near[1][reverse]-cost[reverse], max(near[2][reverse], near[0][reverse])-errorCost)
		leaves := max(f+c[leaving+forward], r+c[leaving+reverse]) - doorCost
		c[forward] = max(f, between-doorCost+c[entering+forward]) + int32(chance[forward])
		c[reverse] = max(r, between-doorCost+c[entering+reverse]) + int32(chance[reverse])
		between = max(between, leaves)
		c[outside] = between
		between += int32(chance[outsideGain])
	}
}

// appendEdits follows the best path back from the right, and appends the edits that make
// its codons plain. Their places are those of l.bases.
func (l *lattice) appendEdits(edits []edit, m *model) []edit {
	first, i := l.inner()
	state := outside
	for strand := range 2 {
		if l.best[i][strand] > l.best[i][state] {
			state = strand
		}
	}
	for i > first {
		if state != outside && l.isPlain(i, state, m) {
			i -= 3
			continue
		}
		leaves := state == outside
		if leaves {
			if l.best[i][outside] == l.best[i-1][outside]+int32(l.chances[i-1][outsideGain]) {
				i--
				continue
			}
			state = forward
			if best, _ := l.bestCodon(i, reverse, m); best-doorCost == l.best[i][outside] {
				state = reverse
			}
		}
		best, length := l.bestCodon(i, state, m)
		if !leaves && best+int32(l.chances[i][state]) < l.best[i][state] {
			state = outside
			i--
			continue
		}
		if word := l.words[i]; word != hexamers && (length != 3 || m.stopCosts[word&63][state] != 0) {
			edits = append(edits, l.editFor(i, state, length, m))
		}
		i -= length
	}
	return edits
}

// isPlain reports whether the best path to a boundary of a strand comes by a sense codon.
func (l *lattice) isPlain(i, strand int, m *model) bool {
	return l.best[i-3][strand]+int32(l.chances[i][strand]) == l.best[i][strand] && m.stopCosts[l.words[i]&63][strand] == 0
}

// bestCodon returns the most that a path can gain with a codon that ends at boundary i,
// and that codon's length.
func (l *lattice) bestCodon(i, strand int, m *model) (best int32, length int) {
	near := (*[4][4]int32)(l.best[i-4:])
	best, length = near[1][strand]-m.stopCosts[l.words[i]&63][strand], 3
	if sum := near[2][strand] - errorCost; sum > best {
		best, length = sum, 2
	}
	if sum := near[0][strand] - errorCost; sum > best {
		best, length = sum, 4
	}
	return best, length
}

// editFor returns the likeliest edit that makes a sense codon of the length bases before boundary i.
func (l *lattice) editFor(i, strand, length int, m *model) edit {
	o := &m.rows[strand][l.words[i]]
	likeliest := func(odds []float32, from int) (at int) {
		most := float32(-1)
		for k, x := range odds {
			run, _ := l.run(from + k)
			if x*float32(run) > most {
				most, at = x*float32(run), from+k
			}
		}
		return at
	}
	switch {
	case length == 2:
		return edit{At: likeliest(o.lost[:3], i-3), Kind: repeatBase}
	case length == 4:
		return edit{At: likeliest(o.gained[:], i-4), Kind: skipBase}
	case strand == forward:
		return edit{At: i - 3, Kind: blankBase}
	}
	return edit{At: i - 1, Kind: blankBase}
}

package mend

import "math/bits"

// longestRun is the length from which runs of one base count as alike.
const longestRun = 9

// errorRates are the rates of sequencing errors. Bases are lost and gained mostly in runs
// of one base, the more so the longer the run.
type errorRates struct {
	// lost and gained are the chances for a run, by the length that the error leaves it with.
	lost, gained [longestRun + 1]float32
	changed      float32 // The chance of a substitution, for each base.
	rate         float32 // Insertions and deletions for each base.
}

// usualNoise returns errors at the given rate, shared between runs by the square of
// their length. That lies between even errors and those of nanopore reads.
func usualNoise(rate float32) *errorRates {
	n := &errorRates{rate: rate, changed: rate / 2}
	const meanSquare = 5.0 / 3 // Of the runs of random DNA, for each base.
	for length := range n.lost {
		n.lost[length] = rate / 2 * float32((length+1)*(length+1)) / meanSquare
		n.gained[length] = rate / 2 * float32((length-1)*(length-1)) / meanSquare
	}
	n.gained[0], n.gained[1] = 0, rate/50
	if rate == cleanRate { // Stops are no evidence of indels, since a wrong genetic code gives them too.
		n.changed = readRate / 2
	}
	return n
}

// A noisyModel is a model with the weights that some noise gives to its steps.
type noisyModel struct {
	*model
	noise *errorRates
	// lost and gained share a run's chances between its bases, by their place in it, so
	// that a step need not know how far the run goes on.
	lost, gained [longestRun + 1]float32
	steps        [hexamers + 1]steps
}

func newNoisyModel(m *model, noise *errorRates) *noisyModel {
	n := &noisyModel{model: m}
	n.setNoise(noise)
	return n
}

func (n *noisyModel) setNoise(noise *errorRates) {
	n.noise = noise
	n.lost[0] = noise.lost[0]
	var lost, gained float32
	for place := 1; place <= longestRun; place++ {
		const least = 0.1 // Of the run's chances, so that no base goes without.
		n.lost[place] = max(noise.lost[place]-lost, least*noise.lost[place])
		n.gained[place] = max(noise.gained[place]-gained, least*noise.gained[place])
		lost += n.lost[place]
		gained += n.gained[place]
	}
	for word := range n.steps {
		n.setSteps(&n.steps[word], word, hexamerPlaces(word))
	}
}

// hexamerPlaces returns the places in their runs of a hexamer's last four bases, as far as it shows them.
func hexamerPlaces(word int) (places [4]int) {
	differs := word ^ word>>2 | 1<<10
	for k := range places {
		places[k] = 1 + bits.TrailingZeros(uint(differs>>(6-2*k)))/2
	}
	return places
}

// setSteps sets the weights for a hexamer whose last four bases have the given places in their runs.
func (n *noisyModel) setSteps(s *steps, word int, places [4]int) {
	intact := 1 - 1.0/geneCodons - float32(3*n.noise.rate)
	w, z, x, y := places[0], places[1], places[2], places[3]
	for strand := range 2 {
		o := &n.rows[strand][word]
		s.codon[strand] = float32(n.codons[strand][word]*intact) + float32(o.through*n.noise.changed)
		s.lost[strand] = float32(o.lost[0]*n.lost[z]) + float32(o.lost[1]*n.lost[x]) + float32(o.lost[2]*n.lost[y]) + float32(o.lost[3]*n.lost[0])
		s.gained[strand] = float32(o.gained[0]*n.gained[w]) + float32(o.gained[1]*n.gained[z]) + float32(o.gained[2]*n.gained[x])
	}
	s.stay = 1 - 1.0/spacerBases
}

// An errorTally has the expected counts of errors in genes, in 256ths.
type errorTally struct {
	lost, gained [longestRun + 1]int64
	stops        int64
	// codons sums the probabilities of codons, and squares their squares, in units of sureCodon.
	codons, squares int64
	bases           [longestRun + 1]int64 // Coding bases, by the length of their run.
}

const wholeError = 256

func (t *errorTally) add(other *errorTally) {
	for length := range t.lost {
		t.lost[length] += other.lost[length]
		t.gained[length] += other.gained[length]
		t.bases[length] += other.bases[length]
	}
	t.stops += other.stops
	t.codons += other.codons
	t.squares += other.squares
}

// A pairTally sums the chances of the hexamers of the forward strand being two codons, by strand.
type pairTally [hexamers + 1][2]int32

// countCodons adds the codons that end between two boundaries to a tally. Where codons
// begin on both sides of one, it is most likely free of errors.
func (l *lattice) countCodons(from, to int, pairs *pairTally) {
	words := l.words[from:to]
	begins, ends := l.chances[from-3:][:len(words)], l.chances[from:][:len(words)]
	for i, word := range words {
		sums := &pairs[word]
		sums[forward] += min(int32(begins[i][forward]), int32(ends[i][forward]))
		sums[reverse] += min(int32(begins[i][reverse]), int32(ends[i][reverse]))
	}
}

// addPairs adds the sum of the tallies of some chunks. Rounding only that keeps it from
// depending on how the work was shared.
func (t *Tally) addPairs(tallies []pairTally, chunks []chunk) {
	// The lattice's own readings confirm its bias, so many count for less than calls do. A
	// lone read needs all its few. These were tuned on damaged training genomes.
	const basesPerDiscount, mostDiscount = 20_000, 4
	bases := 0
	for i := range chunks {
		bases += chunks[i].Len()
	}
	perCount := int32(min(1+bases/basesPerDiscount, mostDiscount)) * sureCodon / wholeCount
	for word := range uint16(hexamers) {
		for strand := range 2 {
			sum := int32(0)
			for i := range tallies {
				sum += tallies[i][word][strand]
			}
			t.pairs[pairOn(strand, word)] += sum / perCount
		}
	}
}

// A run describes that of one base in which a base lies: its length up to longestRun, and
// the base's place in it, from 1.
type run struct{ length, place uint8 }

// findRuns gives each base its run, without the branches of lattice.run.
func (l *lattice) findRuns() {
	l.runs = resize(l.runs, len(l.bases))
	bases, runs := l.bases, l.runs
	place, length := 0, 0
	for i := 1; i < len(bases); i++ {
		same := (int(bases[i]^bases[i-1]) - 1) >> 8 // All ones, or zero.
		place = place&same + 1
		runs[i].place = uint8(min(place, longestRun))
	}
	for i := len(bases) - 2; i > 0; i-- {
		same := (int(bases[i]^bases[i+1]) - 1) >> 8
		length = max(length&same, int(runs[i].place))
		runs[i].length = uint8(length)
	}
}

// countErrors adds the errors that the lattice expects between two boundaries to a tally.
func (l *lattice) countErrors(from, to int, m *noisyModel, errors *errorTally) {
	const least = 1e-3 // The probability of an error that is worth sharing out.
	var losses, gains [longestRun + 1]float32
	var stops float32
	l.findRuns()
	// share divides an error between the three bases from at on, and a fourth that is unlike them.
	share := func(sums, rates *[longestRun + 1]float32, chance float32, odds *[3]float32, unlike float32, at int) {
		runs := (*[3]run)(l.runs[at:])
		x, y, z := float32(odds[0]*rates[runs[0].place]), float32(odds[1]*rates[runs[1].place]), float32(odds[2]*rates[runs[2].place])
		unlike = float32(unlike * rates[0])
		chance /= x + y + z + unlike
		sums[runs[0].length] += float32(x * chance)
		sums[runs[1].length] += float32(y * chance)
		sums[runs[2].length] += float32(z * chance)
		sums[0] += float32(unlike * chance)
	}
	var coding [longestRun + 1]int64
	for i := from; i < to; i++ {
		word, c := l.words[i], &l.cells[i]
		if word == hexamers {
			continue
		}
		coding[l.runs[i].length] += int64(sureCodon - l.chances[i][outside])
		for strand := range 2 {
			begins := int64(l.chances[i][strand])
			if begins == 0 {
				continue
			}
			errors.codons += begins
			errors.squares += begins * begins
			o := &m.rows[strand][word]
			stops += float32(l.chance(i, strand, 3, c.codon[strand]) * float32(m.stopCosts[word&63][strand]/errorCost))
			if chance := l.chance(i, strand, 2, c.lost[strand]); chance > least {
				share(&losses, &m.lost, chance, (*[3]float32)(o.lost[:]), o.lost[3], i-3)
			}
			if chance := l.chance(i, strand, 4, c.gained[strand]); chance > least {
				share(&gains, &m.gained, chance, &o.gained, 0, i-4)
			}
		}
	}
	for length := range errors.lost {
		errors.bases[length] += coding[length] * wholeError / sureCodon
		errors.lost[length] += int64(losses[length] * wholeError)
		errors.gained[length] += int64(gains[length] * wholeError)
	}
	errors.stops += int64(stops * wholeError)
}

// pairOn returns a hexamer of the forward strand as a strand reads it.
func pairOn(strand int, word uint16) int {
	if strand == forward {
		return int(word)
	}
	return int(otherCodon[word&63])<<6 | int(otherCodon[word>>6&63])
}

// certainty returns the chance that a codon of a reading drawn from the lattice is in the right frame.
func (t *errorTally) certainty() float32 { return float32(t.squares) / float32(t.codons*sureCodon+1) }

// changesPerStop is the number of substitutions in genes for each that makes a stop codon.
const changesPerStop = 25

// estimate returns the noise that the tally shows. The overall rate is drawn toward a guess,
// and that of each length of run toward its usual share, as if some errors had shown those.
func (t *errorTally) estimate(guess float32) *errorRates {
	const guessedErrors = 30
	errors := int64(guessedErrors * wholeError)
	bases := int64(float32(errors) / guess)
	for length := range t.lost {
		bases += t.bases[length]
		errors += t.lost[length] + t.gained[length]
	}
	n := usualNoise(min(max(float32(errors)/float32(bases), 1e-6), 0.1))
	// Where errors are common, the lattice also puts down to them what it cannot explain,
	// and so the usual shares count for more.
	common := n.rate / readRate
	priorErrors := (3 + int64(300*common*common)) * wholeError
	toward := func(usual float32, seen, chances int64) float32 {
		return min(0.5, float32(seen+priorErrors)/(float32(chances)+float32(priorErrors)/usual))
	}
	runs := func(length int) int64 { return t.bases[length] / int64(length) }
	n.lost[0] = toward(n.lost[0], t.lost[0], runs(1))
	for length := 1; length <= longestRun; length++ {
		// It is the runs of the true length that had the chance of an error.
		n.lost[length] = toward(n.lost[length], t.lost[length], runs(min(length+1, longestRun))+t.lost[length])
		n.gained[length] = toward(n.gained[length], t.gained[length], runs(max(length-1, 1))+t.gained[length])
	}
	n.changed = toward(n.changed, t.stops, bases/changesPerStop)
	return n
}

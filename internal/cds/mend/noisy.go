package mend

// This file decides whether a group is noisy, and learns how.

import (
	"cmp"
	"math"
	"slices"

	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/internal/parallel"
)

const (
	// noisyRate is the rate of indels from which every base is decoded. It is just above
	// the highest that a survey finds in a finished training genome.
	noisyRate = 7e-5
	// So is noisyLinks, of the links that it expects for each call. Those also show errors
	// that are too evenly spread to tell one by one.
	noisyLinks  = 0.15
	fewestLinks = 2
	// cleanRate is that of the usual finished genome, and readRate that of raw reads.
	cleanRate = 1e-5
	readRate  = 0.008
	// From the rate cancelling on, many errors are hidden by the next.
	cancelling = 0.002
	// leastCertainty is where about half of a mended protein is wrong, in damaged training genomes.
	leastCertainty = 0.6
)

// Errors leave less than sparseShare of the bases in long calls.
const (
	longCall    = 450
	sparseShare = 0.3
)

// The number of bases that each step learns from.
const (
	testSample  = 40_000
	noiseSample = 20_000
	firstSample = 60_000 // Of codons. The next is four times as large, the next twice that, and so on up to lastSample.
	lastSample  = 1_000_000
)

// sample returns the first chunks that together have so many bases, or all.
func sample(chunks []chunk, bases int) []chunk {
	count := 0
	for ; count < len(chunks) && bases > 0; count++ {
		bases -= chunks[count].Len()
	}
	return chunks[:count]
}

// lacks reports whether there are at least so many bases in which genes could have been
// called, and less than a share of them are among the covered ones.
func (g *Group) lacks(covered int, share float32, least int) bool {
	bases := g.bases
	if float32(covered) >= share*float32(bases) {
		return false
	}
	for _, c := range g.contigs {
		for _, span := range append(gene.Gaps(c.Bases), c.Avoid...) {
			bases -= span.Len()
		}
	}
	return bases >= least && float32(covered) < share*float32(bases)
}

// manyErrors are enough, in a survey, to leave no doubt.
const manyErrors = 30

// suspicion returns the rate of indels that the calls suggest, or zero if they look
// clean, and whether that is beyond doubt.
func (g *Group) suspicion() (rate float32, sure bool) {
	if g.lacks(g.long, sparseShare, ShortestGroup) {
		return readRate, false
	}
	// Less its standard error, so that a few pseudogenes on a short contig are not enough.
	if g.errors < 2 || g.rate*(1-1/float32(math.Sqrt(float64(g.errors)))) < noisyRate {
		if g.expectedLinks() > max(fewestLinks, noisyLinks*float32(g.calls)) {
			return readRate / 16, false
		}
		return 0, false
	}
	// A few rates serve, and their models can be kept.
	rate = readRate
	for likely := g.likelyRate(); rate > 2*likely; {
		rate /= 4
	}
	return rate, g.errors >= manyErrors
}

// likelyRate returns the rate of indels in a group that has them. The survey's own estimate
// falls short where they are evenly spread, and a decoder that starts too low stays there.
func (g *Group) likelyRate() float32 {
	const errorsPerLink = 2 // In damaged training genomes.
	return max(g.rate, errorsPerLink*g.expectedLinks()/float32(max(g.coding, g.bases/2)))
}

// newDecoder returns a decoder with the built-in usage.
func (g *Group) newDecoder(chunks []chunk, rate float32) *decoder {
	d := &decoder{params: g.params, band: g.band, noise: usualNoise(rate), threads: g.threads, models: map[gene.Code]*noisyModel{}}
	for _, c := range chunks {
		if d.models[c.code] == nil {
			d.models[c.code] = g.params.model(g.band, c.code, rate)
		}
	}
	return d
}

// confirms reports whether the usual noise at a rate explains the first chunks much better than
// none. While it explains them only a little better, it reads on.
func (g *Group) confirms(chunks []chunk, rate float32) bool {
	// In nats. Random DNA gains a quarter of the rate for each base, and genes all of it or more.
	const leastGain = 30 // A few pseudogenes can give less.
	gainPerBase := float64(rate) / 2
	gain, bases := 0.0, 0
	for _, c := range sample(chunks, 4*testSample) {
		var logOdds [2]float64
		_ = parallel.Each(2, g.threads, func(_, i int) error { // Nothing can fail.
			l := lattices.Get().(*lattice)
			defer lattices.Put(l)
			l.load(&c, false)
			l.weigh(g.params.model(g.band, c.code, [2]float32{rate, cleanRate}[i]))
			logOdds[i] = l.sumForward()
			return nil
		})
		gain += logOdds[0] - logOdds[1] - float64(gainPerBase*float64(c.Len()))
		bases += c.Len()
		if gain > 3*leastGain || bases >= testSample && (gain > leastGain || gain < 0) {
			break
		}
	}
	return gain > leastGain
}

// train teaches a decoder the group's codon usage and errors.
func (g *Group) train(d *decoder, chunks []chunk) {
	// Each error leaves a false start, so the calls teach none.
	d.tally = g.tally(1+g.calls/(25*sampledCalls), 0)
	// A sample may hold few errors, so the survey of all calls has a say.
	guess := d.noise.rate
	if g.errors >= manyErrors && guess < readRate {
		guess = g.likelyRate()
	}
	// Expectation-maximisation stops early, or it would go on to blame errors for all
	// that the model does not know of genes.
	const mostRounds, settled = 2, 1.25
	for range mostRounds {
		before := d.noise.rate
		errors := &errorTally{}
		d.count(sample(chunks, noiseSample), errors, nil)
		d.setNoise(errors.estimate(guess))
		if d.noise.rate < settled*before {
			break
		}
	}
	errors := &errorTally{}
	d.count(sample(chunks, firstSample), errors, d.tally)
	d.noise = errors.estimate(guess)
	g.unreadable = errors.certainty() < leastCertainty
	d.setUsage()
}

// decode gives each chunk its edits. Where errors are common it goes on learning, and
// comes last to the chunks that it was trained on.
func (d *decoder) decode(chunks []chunk) {
	d.skips = d.noise.rate < cancelling
	slices.Reverse(chunks)
	for bases := 4 * firstSample; !d.skips && bases <= lastSample; bases *= 2 {
		some := sample(chunks, bases)
		if len(some) == len(chunks) {
			break
		}
		d.findEdits(some, true)
		d.setUsage()
		chunks = chunks[len(some):]
	}
	d.findEdits(chunks, false)
}

// Patches returns nil if the group is clean, or Unreadable. Otherwise it decodes every
// base, and returns a patch for each contig that needs one.
func (g *Group) Patches() []*Patch {
	rate, sure := g.suspicion()
	if rate == 0 {
		return nil
	}
	chunks := g.cutChunks()
	if !sure && !g.confirms(chunks, rate) {
		return nil
	}
	d := g.newDecoder(chunks, rate)
	g.train(d, chunks)
	g.rate = d.noise.rate
	if g.unreadable {
		return nil
	}
	d.decode(chunks)

	slices.SortFunc(chunks, func(a, b chunk) int { return cmp.Or(a.contig-b.contig, a.Left-b.Left) })
	edits, readings := make([][]edit, len(g.contigs)), make([]*reading, len(g.contigs))
	parts := make([][][]edit, len(g.contigs))
	for _, c := range chunks {
		parts[c.contig] = append(parts[c.contig], c.edits)
		readings[c.contig] = c.reading
	}
	for i, r := range readings {
		if r != nil {
			edits[i] = r.placeEdits(slices.Concat(parts[i]...))
		}
	}
	g.countEdits(edits)
	g.addProgrammed(edits)
	patches := make([]*Patch, len(g.contigs))
	for i, c := range g.contigs {
		if len(edits[i]) > 0 {
			patches[i] = newPatch(c.Bases, edits[i])
		}
	}
	return patches
}

// countEdits bases the rate on all the indels that were found, in the place of a sample's.
// Where many cancel, the sample's expectation is the better guide.
func (g *Group) countEdits(edits [][]edit) {
	if g.rate > cancelling {
		return
	}
	indels := 0
	for _, e := range slices.Concat(edits...) {
		if e.Kind != blankBase {
			indels++
		}
	}
	g.rate = float32(indels) / float32(max(g.coding, g.bases/2))
}

// Unreadable reports whether Patches found too many errors to mend, or could make nothing
// of much DNA that has next to no calls.
func (g *Group) Unreadable() bool {
	const manyBases, nextToNone = 50_000, 0.05
	return g.unreadable || g.rate < noisyRate && g.lacks(g.coding, nextToNone, manyBases)
}

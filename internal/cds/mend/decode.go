package mend

import (
	"cmp"
	"hash/crc32"
	"slices"
	"sync"

	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/internal/parallel"
)

// Contigs are decoded in chunks that fit the processor's cache. Each also sees a margin
// of its neighbours, over which the lattice forgets where it began.
const (
	chunkLength = 10240
	margin      = 180
	keyLength   = 256 // Bases that give a chunk its key.
)

// A chunk is a part of a reading.
type chunk struct {
	*reading
	gene.Span
	contig int
	code   gene.Code
	key    uint32 // Orders chunks as if by chance, whatever the order of the contigs.
	edits  []edit
}

func (g *Group) cutChunks() (chunks []chunk) {
	var buffer [keyLength]uint8
	for i := range g.contigs {
		contig := &g.contigs[i]
		length := len(contig.Bases)
		if length == 0 {
			continue
		}
		r, count := newReading(contig), (length+chunkLength-1)/chunkLength
		r.findInteriors(contig.Calls, g.band)
		for k := range count {
			c := chunk{reading: r, contig: i, Span: gene.Span{Left: k * length / count, Right: (k + 1) * length / count}}
			c.code = contig.codeAt(r.place((c.Left + c.Right) / 2))
			opening := buffer[:min(c.Len(), keyLength)]
			r.fill(opening, c.Left)
			c.key = crc32.ChecksumIEEE(opening) + uint32(c.Len())
			chunks = append(chunks, c)
		}
	}
	slices.SortFunc(chunks, func(a, b chunk) int { return cmp.Compare(a.key, b.key) })
	return chunks
}

// codeAt returns the genetic code at a base: that of the calls on both sides, if they
// agree, or else the contig's.
func (c *Contig) codeAt(at int) gene.Code {
	next, _ := slices.BinarySearchFunc(c.Calls, 2*at+1, func(g *gene.Gene, twice int) int { return g.Left + g.Right - twice })
	if next > 0 && next < len(c.Calls) && c.Calls[next-1].Code == c.Calls[next].Code {
		return cmp.Or(c.Calls[next].Code, gene.Bacterial)
	}
	return cmp.Or(c.Code, gene.Bacterial)
}

var lattices = sync.Pool{New: func() any { return &lattice{} }}

// load gives the lattice a chunk with its margins, and returns the boundary at which the
// chunk begins there. It may skip the interiors of calls.
func (l *lattice) load(c *chunk, skips bool) (begin int) {
	from, to := c.Left-margin, c.Right+margin
	if !c.circular {
		from, to = max(from, 0), min(to, len(c.letters))
	}
	begin = rim + c.Left - from
	l.whole = resize(l.whole, to-from+2*rim)
	for i := range rim {
		l.whole[i], l.whole[len(l.whole)-1-i] = gene.Unknown, gene.Unknown
	}
	c.fill(l.whole[rim:][:to-from], from)
	l.skips = l.skips[:0]
	if skips {
		l.skips = c.appendInteriors(l.skips, c.Span, begin-c.Left)
	}
	l.bases = l.bases[:0]
	next := 0
	for _, skip := range l.skips {
		l.bases = append(l.bases, l.whole[next:skip.Left]...)
		next = skip.Right
	}
	l.bases = append(l.bases, l.whole[next:]...)
	l.index()
	return begin
}

// inWhole returns the place in l.whole of one in l.bases.
func (l *lattice) inWhole(at int) int {
	for _, skip := range l.skips {
		if at >= skip.Left {
			at += skip.Len()
		}
	}
	return at
}

// A decoder has the models of a group, one for each genetic code in it.
type decoder struct {
	params  *Params
	band    int
	models  map[gene.Code]*noisyModel
	owns    bool // The models are its own to change, and no longer the built-in ones.
	noise   *errorRates
	tally   *Tally // The codons and starts that it has learned.
	threads int
	skips   bool // The interiors of calls are taken on trust.
}

// own gives the decoder copies of its models, unless it has them. They are then changed in
// place, since fresh memory would cost as much as the work.
func (d *decoder) own() {
	if d.owns {
		return
	}
	d.owns = true
	for code, m := range d.models {
		copied := *m.model
		d.models[code] = &noisyModel{model: &copied}
	}
}

// setNoise changes the noise that the decoder expects.
func (d *decoder) setNoise(noise *errorRates) {
	d.own()
	d.noise = noise
	for _, m := range d.models {
		m.setNoise(noise)
	}
}

// setUsage makes the decoder expect what its tally shows.
func (d *decoder) setUsage() {
	// After an error, any start codon would let the lattice begin a new gene and leave the
	// old one in pieces. So starts count for less as errors get common, and for half at this rate.
	const halving = 0.02
	trust := halving / (halving + d.noise.rate)
	d.own()
	for code, m := range d.models {
		m.set(d.tally.Estimate(&d.params.Usages[d.band], code), code, d.threads)
		for strand := range m.starts {
			for codon := range m.starts[strand] {
				m.starts[strand][codon] *= trust
			}
		}
		m.setNoise(d.noise)
	}
}

// each sums the lattice of every chunk, and passes it to visit.
func (d *decoder) each(chunks []chunk, visit func(thread int, c *chunk, l *lattice, begin int)) {
	_ = parallel.Each(len(chunks), d.threads, func(thread, i int) error { // Nothing can fail.
		l, c := lattices.Get().(*lattice), &chunks[i]
		defer lattices.Put(l)
		begin := l.load(c, d.skips)
		l.weigh(d.models[c.code])
		l.sumForward()
		l.sumBackward()
		l.settleEnds()
		visit(thread, c, l, begin)
		return nil
	})
}

// count adds the errors and the codons that are expected in some chunks to those of the tallies that are not nil.
func (d *decoder) count(chunks []chunk, errors *errorTally, codons *Tally) {
	threads := min(d.threads, len(chunks))
	someErrors, someCodons := make([]errorTally, threads), make([]pairTally, threads)
	d.each(chunks, func(thread int, c *chunk, l *lattice, begin int) {
		if errors != nil {
			l.countErrors(begin, begin+c.Len(), d.models[c.code], &someErrors[thread])
		}
		if codons != nil {
			l.countCodons(begin, begin+c.Len(), &someCodons[thread])
		}
	})
	for thread := range threads {
		if errors != nil {
			errors.add(&someErrors[thread])
		}
	}
	if codons != nil {
		codons.addPairs(someCodons, chunks)
	}
}

// findEdits gives each chunk its edits, at their places in its reading. It may add their codons to the tally.
func (d *decoder) findEdits(chunks []chunk, learns bool) {
	var codons []pairTally
	if learns {
		codons = make([]pairTally, d.threads)
	}
	d.each(chunks, func(thread int, c *chunk, l *lattice, begin int) {
		m := d.models[c.code].model
		if learns {
			l.countCodons(begin, begin+c.Len(), &codons[thread])
		}
		var stops [2][]int32
		for strand := range stops {
			stops[strand] = d.findStops(l, m, strand, gene.Span{Left: begin, Right: begin + c.Len()})
		}
		l.choose(m, stops)
		l.edits = l.appendEdits(l.edits[:0], m)
		c.edits = make([]edit, 0, len(l.edits))
		for _, e := range slices.Backward(l.edits) {
			e.At = l.inWhole(e.At) + c.Left - begin
			if e.At >= c.Left && e.At < c.Right {
				c.edits = append(c.edits, e)
			}
		}
	})
	if learns {
		d.tally.addPairs(codons, chunks)
	}
}

// placeEdits moves edits from a reading to its contig.
func (r *reading) placeEdits(edits []edit) []edit {
	const apart = 3 // Edits side by side, as two chunks may give, would leave a part with no bases.
	slices.SortFunc(edits, func(a, b edit) int { return cmp.Or(a.At-b.At, int(a.Kind-b.Kind)) })
	kept, last := edits[:0], 0
	for _, e := range edits {
		if e.At-last >= apart && e.At < len(r.letters)-apart {
			last = e.At
			e.At = r.place(e.At)
			kept = append(kept, e)
		}
	}
	return kept
}

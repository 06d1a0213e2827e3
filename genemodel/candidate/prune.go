package candidate

import (
	"cmp"
	"slices"
)

// A Frame is an open reading frame that may be a gene, with its possible starts.
type Frame struct {
	ORF
	Piece  *Piece
	Starts []Start // From upstream to downstream.
	Best   int     // The index of ORF.Start among them.
	// LogOdds that the frame is a gene, from the last Score, and Posterior, its
	// probability once rival frames have had their say.
	LogOdds, Posterior float32
	Called             bool

	first         float32 // LogOdds after the first round.
	startStrength float32 // Log of the sum of the exponentials of the starts' scores.
	traits        traits
}

// A Start is a place where a frame's gene may begin.
type Start struct {
	At int32
	// Probability that the gene begins here, given that there is one.
	Probability float32

	score float32
	// Coding scores: from here to the stop (for the peptide track, less that from
	// the frame's first start), and of the flank codons on either side.
	toStop               [tracks]int32
	upstream, downstream [tracks]int16
}

const (
	flank     = 15
	maxStarts = 24
)

// Span returns the bases of strand 0 that the frame's gene covers from a start.
func (f *Frame) Span(start int32) (left, right int32) { return f.Piece.span(f.Strand, start, f.End+3) }

// Prune adds the second coding score, keeps the frames that either score favours
// and that no far stronger one buries, and lists their starts.
func (s *Set) Prune() {
	s.eachChunk(func(c *chunk) {
		for i := range c.orfs {
			o := &c.orfs[i]
			// Frames deep in the shadow of the built-in score need no second one.
			if int(c.piece.shadowOver(o)) > 3*int(shade(o.best[builtIn]))+40 {
				o.best[native] = -1 << 30
				continue
			}
			s.scoreORF(c.piece.codons[o.Strand], o, native, s.secondTable(c.piece, o))
		}
	})
	if s.Adapted() {
		s.castShadows(native)
	}
	counts := make([]int, len(s.chunks)+1)
	s.Parallel(len(s.chunks), func(from, to int) {
		for i := from; i < to; i++ {
			c := &s.chunks[i]
			kept := c.orfs[:0]
			for j := range c.orfs {
				if o := &c.orfs[j]; c.piece.plausible(o) {
					kept = append(kept, *o)
				}
			}
			slices.SortFunc(kept, func(a, b ORF) int {
				return cmp.Compare(2*int64(a.key(c.piece))+int64(a.Strand), 2*int64(b.key(c.piece))+int64(b.Strand))
			})
			c.orfs, counts[i+1] = kept, len(kept)
		}
	})
	for i := range s.chunks {
		counts[i+1] += counts[i]
	}
	s.Frames = make([]Frame, counts[len(s.chunks)])
	for i := range s.chunks {
		p := s.chunks[i].piece
		p.Frames = s.Frames[counts[i]-len(p.Frames) : counts[i+1]]
	}
	s.Parallel(len(s.chunks), func(from, to int) {
		lister := startLister{set: s}
		for i := from; i < to; i++ {
			for j, o := range s.chunks[i].orfs {
				f := &s.Frames[counts[i]+j]
				f.ORF, f.Piece = o, s.chunks[i].piece
				lister.list(f)
			}
		}
	})
	s.chunks = nil
}

func (p *Piece) plausible(o *ORF) bool {
	best := max(o.best[builtIn], o.best[native])
	return o.best[native] > -1<<29 && int(best) >= Tune.Prune && int(p.shadowOver(o)) <= 2*int(shade(best))+12
}

func (s *Set) secondTable(p *Piece, o *ORF) *CodingTable {
	if s.Adapted() {
		return &s.Native.coding[o.Fold]
	}
	return &s.Params.Coding[gcBin(p.profile.gc)]
}

type startLister struct {
	set    *Set
	sums   [][tracks]int32 // Coding scores up to and including each codon.
	starts []Start
	store  slab[Start]
}

// list walks down a frame until its starts have fallen hopelessly behind.
func (l *startLister) list(f *Frame) {
	codons, aminoAcid := f.Piece.codons[f.Strand], &f.Piece.code.aminoAcid
	first, second := &l.set.Params.Coding[f.table], l.set.secondTable(f.Piece, &f.ORF)
	peptides := &l.set.Params.Peptides
	window := int32(2 * Tune.Window)

	sums, starts := append(l.sums[:0], [tracks]int32{}), l.starts[:0]
	var sum [tracks]int32
	least, last := int32(1<<30), f.End+3-minGene // The best start has the least score before it.
	if isStart(codons[f.Begin]) || codons[f.Begin-3] == outside && !l.set.Closed {
		starts, least = append(starts, Start{At: f.Begin}), 0
	}
	recent := uint(len(aminoAcids))<<5 | uint(aminoAcid[codons[f.Begin]])
	for at, end := f.Begin+3, f.End; at < end; at += 3 {
		previous, codon := codons[at-3], codons[at]
		recent = recent<<5 | uint(aminoAcid[codon])
		sum[builtIn] += int32(first.at(previous, codon))
		sum[native] += int32(second.at(previous, codon))
		sum[peptide] += int32(peptides[recent%uint(len(peptides))])
		sums = append(sums, sum)
		both := sum[builtIn] + sum[native]
		if at > last {
			continue
		}
		if isStart(codon) {
			starts, least = append(starts, Start{At: at}), min(least, both)
		}
		if both > least+window && at >= f.Start {
			last, end = at, min(end, at+3*flank+3)
		}
	}

	kept := starts[:0]
	for _, start := range starts {
		i := int(start.At-f.Begin) / 3
		here, before, after := &sums[i], &sums[max(i-flank, 0)], &sums[min(i+flank, len(sums)-1)]
		if here[builtIn]+here[native] > least+window {
			continue
		}
		start.toStop = [tracks]int32{f.whole[builtIn] - here[builtIn], f.whole[native] - here[native], -here[peptide]}
		for t := range tracks {
			start.upstream[t], start.downstream[t] = int16(here[t]-before[t]), int16(after[t]-here[t])
		}
		kept = append(kept, start)
	}
	if len(kept) > maxStarts {
		slices.SortStableFunc(kept, func(a, b Start) int { return cmp.Compare(b.coding(), a.coding()) })
		kept = kept[:maxStarts]
		slices.SortFunc(kept, func(a, b Start) int { return cmp.Compare(a.At, b.At) })
	}
	f.Starts, l.sums, l.starts = l.store.keep(kept), sums, starts
}

func (s *Start) coding() int32 { return s.toStop[builtIn] + s.toStop[native] }

package train

import (
	"github.com/cistron-hmm/cistron/genemodel"
	"github.com/cistron-hmm/cistron/genemodel/candidate"
	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// Labels are known genes, placed in a candidate.Set. On the contigs that they
// cover they take the place of the finder's own calls. A nil *Labels covers none.
type Labels struct {
	covered []bool // By contig.
	genes   []label
	starts  map[stop]int32
}

type label struct {
	piece *candidate.Piece
	orf   candidate.ORF
}

type stop struct {
	piece  *candidate.Piece
	strand uint8
	at     int32
}

// NewLabels places the genes of each contig of the set, leaving out pseudogenes
// and those that are in more than one piece.
func NewLabels(set *candidate.Set, byContig [][]gene.Gene) *Labels {
	l := &Labels{covered: make([]bool, len(set.Contigs)), starts: map[stop]int32{}}
	for contig, genes := range byContig {
		for i := range genes {
			piece, orf := set.Locate(contig, &genes[i])
			key := stop{piece, orf.Strand, orf.End}
			if _, seen := l.starts[key]; piece != nil && !seen && !genes[i].Pseudo {
				l.covered[contig], l.starts[key], l.genes = true, orf.Start, append(l.genes, label{piece, orf})
			}
		}
	}
	return l
}

func (l *Labels) cover(p *candidate.Piece) bool { return l != nil && l.covered[p.Contig] }

// Each calls visit with every labelled gene.
func (l *Labels) Each(visit func(*candidate.Piece, *candidate.ORF)) {
	if l == nil {
		return
	}
	for i := range l.genes {
		visit(l.genes[i].piece, &l.genes[i].orf)
	}
}

// Start returns the labelled start of a frame, if the frame is a labelled gene.
func (l *Labels) Start(f *candidate.Frame) (at int32, labelled bool) {
	at, labelled = l.starts[stop{f.Piece, f.Strand, f.End}]
	return at, labelled
}

// longestCounted, in bases, keeps one giant or repetitive gene from shaping a table.
const longestCounted = 1500

// CountPairs adds the pairs of codons of a gene, in its own frame and in the two
// others of its strand.
func CountPairs(inFrame, shifted *[genemodel.CodonPairs]uint32, p *candidate.Piece, o *candidate.ORF) {
	// The stop is surer than the start, so a long gene is counted from that end.
	codons := p.Codons(o.Strand)[max(o.Start+3, o.End-longestCounted):o.End]
	for ; len(codons) >= 6; codons = codons[3:] {
		if codons[0]|codons[2]|codons[3]|codons[5] < 64 {
			inFrame[(uint(codons[0])<<6|uint(codons[3]))%genemodel.CodonPairs]++
			shifted[(uint(codons[1])<<6|uint(codons[4]))%genemodel.CodonPairs]++
			shifted[(uint(codons[2])<<6|uint(codons[5]))%genemodel.CodonPairs]++
		}
	}
}

// CountCodons fills in n's codon counts, from a set that has been scanned.
func CountCodons(n *genemodel.Native, set *candidate.Set, labels *Labels) {
	n.GC = set.GC()
	set.Parallel(genemodel.Folds, func(from, to int) {
		for fold := from; fold < to; fold++ {
			inFrame, shifted := (*[genemodel.CodonPairs]uint32)(n.Folds[fold].InFrame), (*[genemodel.CodonPairs]uint32)(n.Folds[fold].Shifted)
			set.Confident(fold, func(p *candidate.Piece, o *candidate.ORF) {
				if !labels.cover(p) {
					CountPairs(inFrame, shifted, p, o)
				}
			})
			labels.Each(func(p *candidate.Piece, o *candidate.ORF) {
				if int(o.Fold) == fold {
					CountPairs(inFrame, shifted, p, o)
				}
			})
		}
	})
}

// CountSignals fills in n's start signals, from a set that has been decoded once.
// Each start counts as far as it is probable, and as a rival for the rest.
func CountSignals(n *genemodel.Native, set *candidate.Set, labels *Labels) {
	var labelled, called [genemodel.Folds]int
	set.Parallel(genemodel.Folds, func(from, to int) {
		for fold := from; fold < to; fold++ {
			for i := range set.Frames {
				f := &set.Frames[i]
				if int(f.Fold) != fold || !f.Piece.Owns(&f.ORF) {
					continue
				}
				if !labels.cover(f.Piece) {
					if f.Posterior > 0.8 {
						called[fold]++
						countStarts(&n.Folds[fold], f, func(s *candidate.Start) float32 { return s.Probability })
					}
				} else if at, ok := labels.Start(f); ok {
					labelled[fold]++
					countStarts(&n.Folds[fold], f, func(s *candidate.Start) float32 {
						if s.At == at {
							return 1
						}
						return 0
					})
				}
			}
		}
	})
	for fold := range genemodel.Folds {
		n.Labelled, n.Called = n.Labelled+labelled[fold], n.Called+called[fold]
	}
}

func countStarts(counts *genemodel.Fold, f *candidate.Frame, probability func(*candidate.Start) float32) {
	var buffer [128]uint16
	near := f.Neighbours()
	starts, rivals := (*[genemodel.SignalSlots]uint32)(counts.Starts), (*[genemodel.SignalSlots]uint32)(counts.Rivals)
	for i := range f.Starts {
		start := &f.Starts[i]
		if !f.HasSignals(start.At) {
			continue
		}
		weight := uint32(float32(probability(start)*genemodel.StartWeight) + 0.5)
		slots := f.Signals(buffer[:0], start.At, &near)
		for _, slot := range slots {
			rivals[slot] += genemodel.StartWeight - weight
		}
		if weight > 0 {
			for _, slot := range slots {
				starts[slot] += weight
			}
		}
	}
}

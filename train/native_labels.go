package train

import (
	"slices"

	"github.com/cistron-hmm/cistron/genemodel/candidate"
	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// Labels are known genes, placed in a candidate.Set. They take the place of the
// finder's own calls for the same frames, so a few labels do no harm. A nil *Labels
// has none.
type Labels struct {
	genes  []label
	starts map[stop]int32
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
	l := &Labels{starts: map[stop]int32{}}
	for contig, genes := range byContig {
		for i := range genes {
			piece, orf := set.Locate(contig, &genes[i])
			key := stop{piece, orf.Strand, orf.End}
			if _, seen := l.starts[key]; piece != nil && !seen && !genes[i].Pseudo {
				l.starts[key], l.genes = orf.Start, append(l.genes, label{piece, orf})
			}
		}
	}
	return l
}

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
func (l *Labels) Start(p *candidate.Piece, o *candidate.ORF) (at int32, labelled bool) {
	if l != nil {
		at, labelled = l.starts[stop{p, o.Strand, o.End}]
	}
	return at, labelled
}

// EachChoice calls visit with every frame whose labelled start is one of several
// that contend in a round, and with the label's position among them.
func (l *Labels) EachChoice(set *candidate.Set, round candidate.Round, visit func(f *candidate.Frame, contenders []int, answer int)) {
	var contenders []int
	for i := range set.Frames {
		f := &set.Frames[i]
		if at, labelled := l.Start(f.Piece, &f.ORF); labelled && set.InPlay(f, round) {
			contenders = set.Contenders(contenders[:0], f, round)
			if answer := slices.IndexFunc(contenders, func(j int) bool { return f.Starts[j].At == at }); answer >= 0 && len(contenders) > 1 {
				visit(f, contenders, answer)
			}
		}
	}
}

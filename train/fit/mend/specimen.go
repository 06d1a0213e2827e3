package mend

import (
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/cistron-hmm/cistron/annotate"
	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/internal/cds/mend"
	"github.com/cistron-hmm/cistron/internal/parallel"
)

// A treatment says how a specimen is made from a genome.
type treatment struct {
	indels, changes float64 // For each base.
	weight          float32 // Of a planted break, among the examples.
	// If piece is not zero, so many bases are cut to that length, as for a metagenome.
	piece, bases int
}

// A specimen is a genome with planted damage, and the calls on that.
type specimen struct {
	*genome
	treatment
	damaged []*damaged
	called  []mend.Contig
}

// newSpecimens gives each genome each treatment, with indels that fall in different ways.
func newSpecimens(genomes []*genome, treatments ...treatment) ([]specimen, error) {
	specimens := make([]specimen, len(genomes)*len(treatments))
	return specimens, parallel.Each(len(specimens), 0, func(_, i int) (err error) {
		specimens[i], err = newSpecimen(genomes[i%len(genomes)], treatments[i/len(genomes)], i)
		return err
	})
}

func newSpecimen(g *genome, t treatment, seed int) (s specimen, err error) {
	mode := annotate.Single
	if t.piece > 0 {
		g, mode = g.cut(t.piece, t.bases), annotate.Meta
	}
	s = specimen{genome: g, treatment: t}
	random := rand.New(rand.NewPCG(uint64(2+t.piece), uint64(seed)))
	var contigs []*gene.Contig
	for _, c := range g.contigs {
		d := damage(gene.Bases(c), noise{t.indels, t.changes, 1 << (seed % 3)}, random)
		s.damaged = append(s.damaged, d)
		contigs = append(contigs, gene.NewContig(c.ID, d.bases))
	}
	s.called, err = call(contigs, mode)
	return s, err
}

// groups yields the contigs that are mended together, with the index of the first.
func (s *specimen) groups() iter.Seq2[int, []mend.Contig] {
	size := len(s.called)
	if s.piece > 0 {
		size = 1
	}
	return func(yield func(int, []mend.Contig) bool) {
		for first := 0; first < len(s.called) && yield(first, s.called[first:first+size]); {
			first += size
		}
	}
}

// cut returns the first bases of a genome, in pieces of one length.
func (g *genome) cut(length, bases int) *genome {
	pieces := &genome{name: g.name, fold: g.fold, names: g.names}
	for i, c := range g.contigs {
		for from := 0; from+length <= c.Len() && len(pieces.contigs)*length < bases; from += length {
			span := gene.Span{Left: from, Right: from + length}
			var labels []gene.Gene
			for _, label := range g.labels[i] {
				if label.Overlap(span) > 0 {
					label.Span = gene.Span{Left: label.Left - from, Right: label.Right - from}
					labels = append(labels, label)
				}
			}
			pieces.contigs = append(pieces.contigs, gene.NewContig(c.ID, slices.Clone(gene.Bases(c)[from:span.Right])))
			pieces.labels = append(pieces.labels, labels)
		}
	}
	return pieces
}

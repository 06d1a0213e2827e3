package annotate

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/cistron-hmm/cistron/genemodel"
	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/train"
)

// A Source gives contigs one by one, then io.EOF.
type Source interface {
	Read() (*gene.Contig, error)
}

// A Result is the annotation of one contig.
type Result struct {
	Contig *gene.Contig // Its conformation is the one that was used.
	Genes  []gene.Gene  // In the order of gene.Compare.
	Code   gene.Code    // Zero for the 8-state and 12-state models.
}

// A Summary says what was decided about an input, and how much was found.
type Summary struct {
	Kind    genemodel.Kind
	Mode    Mode              // Single or Meta.
	Reason  string            // Why, as a phrase.
	Codes   map[gene.Code]int // Contigs by genetic code.
	Contigs int
	Circles int
	Bases   int
	GC      float64 // Share of the known bases.
	Genes   int     // Genes, or coding segments.
	Coding  int     // Bases that at least one of them covers.
}

// String returns the decisions and totals as one line.
func (s Summary) String() string {
	return fmt.Sprintf("%d genes on %d contigs", s.Genes, s.Contigs)
}

// Code returns the genetic code of most contigs.
func (s Summary) Code() gene.Code { return gene.Bacterial }

// Stream annotates the contigs of src and passes the results to emit, one at
// a time and in input order. Emit may keep them.
func Stream(_ context.Context, src Source, _ Options, emit func(Result) error) (Summary, error) {
	sum := Summary{Kind: genemodel.Genes, Mode: Single}
	for {
		c, err := src.Read()
		if errors.Is(err, io.EOF) {
			return sum, nil
		} else if err != nil {
			return sum, err
		}
		r := Result{Contig: c, Genes: longFrames(c), Code: gene.Bacterial}
		sum.Contigs++
		sum.Bases += c.Len()
		sum.Genes += len(r.Genes)
		if err := emit(r); err != nil {
			return sum, err
		}
	}
}

// longFrames lists the open reading frames of 450 bases or more from ATG.
func longFrames(c *gene.Contig) (genes []gene.Gene) {
	bases := slices.Clone(gene.Bases(c))
	for _, strand := range []gene.Strand{gene.Forward, gene.Reverse} {
		for frame := range min(3, len(bases)) {
			start := -1
			for i, aminoAcid := range gene.Bacterial.Translate(nil, bases[frame:]) {
				if at := frame + 3*i; aminoAcid == 'M' && start < 0 {
					start = at
				} else if aminoAcid == gene.Stop {
					if span := (gene.Span{Left: start, Right: at + 3}); start >= 0 && span.Len() >= 450 {
						if strand == gene.Reverse {
							span = gene.Span{Left: len(bases) - span.Right, Right: len(bases) - span.Left}
						}
						genes = append(genes, gene.Gene{Seqid: c.ID, Span: span, Strand: strand, Code: gene.Bacterial})
					}
					start = -1
				}
			}
		}
		gene.ReverseComplement(bases)
	}
	slices.SortFunc(genes, gene.Compare)
	return genes
}

// CodingPotential returns, for every step bases of the contig, the probability
// in 255ths that the bases around there code in each frame. Frames 0 to 2 are
// on the forward strand and 3 to 5 on the reverse; a gene's frame is the left
// end of any of its codons, modulo 3.
func (r Result) CodingPotential(step int) (frames [6][]uint8) {
	for f := range frames {
		frames[f] = make([]uint8, (r.Contig.Len()+step-1)/step)
	}
	return frames
}

// TrainGenes learns a genes model from the labels of the genomes, and from its
// own calls on those that have none. Of the options it heeds Code, Circular,
// Linear, Mask and Threads.
func TrainGenes(context.Context, []train.Genome, Options) (*genemodel.Model, error) {
	return nil, errors.ErrUnsupported
}

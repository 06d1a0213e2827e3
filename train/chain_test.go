package train

import (
	"bytes"
	"context"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/cistron-hmm/cistron/genemodel"
	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/hmmcore"
	_ "github.com/cistron-hmm/cistron/internal/testenv/seeded"
)

func trainChain(kind genemodel.Kind, opts ChainOptions, genomes ...Genome) (*genemodel.Model, error) {
	t, err := NewChainTrainer(kind, opts)
	for i := 0; i < len(genomes) && err == nil; i++ {
		err = t.Add(context.Background(), genomes[i])
	}
	if err != nil {
		return nil, err
	}
	return t.Model()
}

// plainClasses labels each base of a strand by itself: with the codon position
// that the gene which began longest ago gives it, or -1 in a pseudogene.
func plainClasses(kind genemodel.Kind, strand gene.Strand, length int, genes []gene.Gene) []int {
	classes, age := make([]int, length), make([]int, length)
	for _, g := range genes {
		parts, read := g.Parts, 0
		if parts == nil {
			parts = []gene.Span{g.Span}
		}
		for _, part := range parts {
			for i := range part.Len() {
				at, since := part.Left+i, part.Left+i-g.Left+1
				if g.Strand == gene.Reverse {
					at, since = part.Right-1-i, g.Right-part.Right+i+1
				}
				switch at %= length; {
				case g.Pseudo || classes[at] < 0:
					classes[at] = -1
				case kind == genemodel.EightState:
					classes[at] = 1
				case g.Strand == strand && since > age[at]:
					classes[at], age[at] = 1+(read+3-int(g.Phase))%3, since
				}
				read++
			}
		}
	}
	return classes
}

func plainCounts(kind genemodel.Kind, order int, c *gene.Contig, genes []gene.Gene) (initial []float64, counts, inContext map[[2]int]float64) {
	initial, counts, inContext = make([]float64, 16), map[[2]int]float64{}, map[[2]int]float64{}
	for _, strand := range kind.Strands() {
		bases, classes := slices.Clone(gene.Bases(c)), plainClasses(kind, strand, c.Len(), genes)
		if strand == gene.Reverse {
			gene.ReverseComplement(bases)
			slices.Reverse(classes)
		}
		previous := -1
		for i, letter := range bases {
			state := 4*classes[i] + strings.IndexByte("ACGT", letter)
			if letter == 'N' || classes[i] < 0 {
				previous = -1
				continue
			}
			if initial[state]++; previous >= 0 {
				counts[[2]int{previous, state}]++
				if order > 1 && i >= order && !bytes.Contains(bases[i-order:i], []byte("N")) {
					row := previous
					for _, letter := range bases[i-order : i-1] {
						row = 4*row + strings.IndexByte("ACGT", letter)
					}
					inContext[[2]int{row, state}]++
				}
			}
			previous = state
		}
	}
	return initial, counts, inContext
}

func nonzero(matrix [][]float64) map[[2]int]float64 {
	cells := map[[2]int]float64{}
	for i, row := range matrix {
		for j, v := range row {
			if v != 0 {
				cells[[2]int{i, j}] = v
			}
		}
	}
	return cells
}

// drawGenome draws labels that overlap, cross the origin, are joined or partial.
func drawGenome(r *rand.Rand) Genome {
	bases := make([]byte, []int{100, 40_000}[r.IntN(2)])
	for i := range bases {
		if bases[i] = "ACGT"[r.IntN(4)]; r.IntN(50) == 0 {
			bases[i] = 'N'
		}
	}
	g := Genome{Contigs: []*gene.Contig{gene.NewContig("c", bases)}}
	for _, left := range r.Perm(len(bases))[:1+r.IntN(8)] {
		label := gene.Gene{
			Seqid: "c", Span: gene.Span{Left: left, Right: left + 12 + r.IntN(len(bases)/3)},
			Strand: gene.Strand(2*r.IntN(2) - 1), Phase: uint8(r.IntN(3)), Pseudo: r.IntN(8) == 0,
		}
		if cut := left + 3 + r.IntN(label.Len()-6); r.IntN(4) == 0 {
			if label.Parts = []gene.Span{{Left: left, Right: cut}, {Left: cut + r.IntN(3) - 1, Right: label.Right}}; label.Strand == gene.Reverse {
				slices.Reverse(label.Parts)
			}
		}
		g.Genes = append(g.Genes, label)
	}
	return g
}

func TestCountsAreThoseOfPlainLabelling(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		g, kind := drawGenome(r), []genemodel.Kind{genemodel.EightState, genemodel.TwelveState}[r.IntN(2)]
		opts := ChainOptions{Order: 1 + r.IntN(3), Pseudocount: float64(r.IntN(2))}
		initial, counts, inContext := plainCounts(kind, opts.Order, g.Contigs[0], g.Genes)
		m, err := trainChain(kind, opts, g)
		if err != nil && strings.Contains(err.Error(), "no coding bases") {
			return
		}
		if err != nil || m.Validate() != nil {
			t.Fatal(err, m.Validate())
		}
		if !slices.Equal(m.InitialCounts, initial[:len(m.States)]) || !reflect.DeepEqual(nonzero(m.Counts), counts) || !reflect.DeepEqual(nonzero(m.ContextCounts), inContext) {
			t.Fatalf("labels %v: counts = %v, want %v", g.Genes, nonzero(m.Counts), counts)
		}
		for k, row := range m.Counts {
			total := 0.0
			for _, count := range row {
				total += count + opts.Pseudocount
			}
			for l, count := range row {
				if want := (count + opts.Pseudocount) / max(total, 1); m.Transition[k][l] != want {
					t.Fatalf("a[%d][%d] = %v, want %v", k, l, m.Transition[k][l], want)
				}
			}
		}
	})
}

func TestGenomesAddUpAndBareContigsAreLeftOut(t *testing.T) {
	g := Genome{
		Contigs: []*gene.Contig{gene.NewContig("c", []byte("CCATGAAATAACC")), gene.NewContig("bare", bytes.Repeat([]byte("C"), bareLength))},
		Genes:   []gene.Gene{{Seqid: "c", Span: gene.Span{Left: 2, Right: 11}, Strand: gene.Forward}},
	}
	m, err := trainChain(genemodel.EightState, ChainOptions{}, g, g, g)
	if err != nil || !slices.Equal(m.InitialCounts, []float64{0, 12, 0, 0, 18, 0, 3, 6}) {
		t.Errorf("model = %+v (%v)", m, err)
	}
}

func TestRefineRaisesTheLikelihood(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, order := range []int{1, 3} {
		start, err := trainChain(genemodel.TwelveState, ChainOptions{Order: order}, drawGenome(r), drawGenome(r), drawGenome(r), drawGenome(r))
		if err != nil {
			t.Fatal(err)
		}
		contigs := []*gene.Contig{gene.NewContig("d", bytes.Repeat([]byte("GATGCAGAAGCTGGTTTAACGNATTTAC"), 50))}
		m, fit, err := Refine(t.Context(), start, contigs, hmmcore.TrainOptions{Iterations: 4, Tolerance: -1})
		if err != nil || m.Validate() != nil {
			t.Fatal(err, m.Validate())
		}
		if !slices.IsSorted(fit.History) || fit.History[4] < fit.History[0]+100 || m.Iterations != 4 {
			t.Errorf("order %d: history = %v", order, fit.History)
		}
	}
}

package annotate

import (
	"bytes"
	"context"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/cistron-hmm/cistron/genemodel"
	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/hmmcore"
	_ "github.com/cistron-hmm/cistron/internal/testenv/seeded"
	"github.com/cistron-hmm/cistron/seqio"
	"github.com/cistron-hmm/cistron/train"
)

// randomChain has zeros, empty rows and many ties.
func randomChain(r *rand.Rand, kind genemodel.Kind) *genemodel.Model {
	c, _ := genemodel.NewChain(kind, 1)
	row := func(from int) []float64 {
		weights, total := make([]float64, len(c.States)), 0.0
		for to := range weights {
			if weights[to] = float64(r.IntN(3)); genemodel.Class(to/4) == kind.Next(genemodel.Class(from/4)) {
				weights[to] *= 8
			}
			total += weights[to]
		}
		if from > 0 && r.IntN(20) == 0 {
			total = math.Inf(1)
		}
		for to := range weights {
			weights[to] /= max(total, 1)
		}
		return weights
	}
	c.Initial = row(0)
	for state := range c.States {
		c.Transition = append(c.Transition, row(state))
	}
	c.InitialCounts, c.Counts = c.Initial, c.Transition
	return &genemodel.Model{Kind: kind, Chain: c}
}

// plainSegments decodes each strand of each piece whole, and reads the rows off
// the path a base at a time.
func plainSegments(t *rapid.T, m *genemodel.Model, c *gene.Contig) (rows []gene.Gene) {
	h, err := hmmcore.New(m.HMM())
	if err != nil {
		t.Fatal(err)
	}
	left := 0
	for _, gap := range append(gene.Gaps(gene.Bases(c)), gene.Span{Left: c.Len()}) {
		for _, strand := range m.Kind.Strands() {
			bases := bytes.ToUpper(gene.Bases(c)[left:gap.Left])
			if strand == gene.Reverse {
				gene.ReverseComplement(bases)
			}
			var seq []hmmcore.Symbol
			for _, base := range bases {
				seq = append(seq, hmmcore.Symbol(bytes.IndexByte([]byte("ACGT"), base)))
			}
			path, _, err := h.Decode(context.Background(), seq, hmmcore.Options{Threads: 1, ChunkSize: math.MaxInt})
			if err != nil {
				t.Fatal(err)
			}
			previous := byte('n')
			for i, state := range path {
				class, at := m.States[state][1], left+i
				if strand == gene.Reverse {
					at = gap.Left - 1 - i
				}
				if step := string([]byte{previous, class}); slices.Contains([]string{"cc", "12", "23", "31"}, step) {
					row := &rows[len(rows)-1]
					row.Left, row.Right = min(row.Left, at), max(row.Right, at+1)
				} else if class != 'n' {
					phase := map[byte]uint8{'2': 2, '3': 1}[class]
					rows = append(rows, gene.Gene{Seqid: c.ID, Span: gene.Span{Left: at, Right: at + 1}, Kind: gene.CodingRegion, Strand: strand, Phase: phase})
				}
				previous = class
			}
		}
		left = gap.Right
	}
	slices.SortFunc(rows, gene.Compare)
	return withNoncoding(c, rows)
}

func TestSegmentsAreThoseOfTheSerialPath(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		m := randomChain(r, []genemodel.Kind{genemodel.EightState, genemodel.TwelveState}[r.IntN(2)])
		bases := make([]byte, 1+r.IntN(600))
		for i := range bases {
			bases[i] = "ACGTacgt"[r.IntN(8)]
		}
		for range r.IntN(4) {
			copy(bases[r.IntN(len(bases)):], bytes.Repeat([]byte{"NNR"[r.IntN(3)]}, []int{1, 2, 49, 50, 70}[r.IntN(5)]))
		}
		c := gene.NewContig("c", bases)
		s, err := newSegmenter(m)
		if err != nil {
			t.Fatal(err)
		}
		want := plainSegments(t, m, c)
		for _, size := range []int{0, 1, 2, 7, 100} {
			if got, err := s.segments(context.Background(), c, 1+r.IntN(4), size); err != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("chunks of %d: rows = %v (%v), want %v", size, got, err, want)
			}
		}
	})
}

func BenchmarkSegments(b *testing.B) {
	contigs, err := seqio.ReadContigs("../testdata/genome.fna.gz", nil)
	if err != nil {
		b.Fatal(err)
	}
	labels, err := seqio.ReadAnnotation("../testdata/genome.gff3.gz", nil)
	if err != nil {
		b.Fatal(err)
	}
	trainer, _ := train.NewChainTrainer(genemodel.TwelveState, train.ChainOptions{})
	if err := trainer.Add(b.Context(), train.Genome{Contigs: contigs, Genes: labels.Genes}); err != nil {
		b.Fatal(err)
	}
	m, _ := trainer.Model()
	s, _ := newSegmenter(m)
	var bases []byte
	for len(bases) < 5e6 {
		bases = append(bases, gene.Bases(contigs[0])...)
	}
	for name, bases := range map[string][]byte{"genome": bases, "read": bases[:100], "repeat": bytes.Repeat([]byte("GCA"), 1e6)} {
		b.Run(name, func(b *testing.B) {
			c := gene.NewContig("c", bases)
			b.SetBytes(int64(len(bases)))
			for b.Loop() {
				if _, err := s.segments(b.Context(), c, 0, 0); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

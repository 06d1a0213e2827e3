package seqio

import (
	"bytes"
	"slices"
	"testing"

	"github.com/biogo/biogo/feat"
	"pgregory.net/rapid"

	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// drawCalls returns a contig with genes or segments such as cistron writes.
func drawCalls(t *rapid.T) (*gene.Contig, []gene.Gene) {
	const length = 1000
	c := gene.NewContig(rapid.SampledFrom([]string{"a", "NC_1.2", "gnl|x|y", "a=1;b"}).Draw(t, "id"), bytes.Repeat([]byte("ACGT"), length/4))
	circular, segments := rapid.Bool().Draw(t, "circular"), rapid.Bool().Draw(t, "segments")
	if circular {
		c.Conform = feat.Circular
	}
	var genes []gene.Gene
	for _, left := range rapid.SliceOfNDistinct(rapid.OneOf(rapid.IntRange(0, length-1), rapid.IntRange(length-12, length-1), rapid.IntRange(0, 3)), 1, 6, rapid.ID).Draw(t, "lefts") {
		g := gene.Gene{Seqid: c.ID, Span: gene.Span{Left: left, Right: left + 3*rapid.IntRange(3, 60).Draw(t, "codons")}}
		g.Strand = rapid.SampledFrom([]gene.Strand{gene.Forward, gene.Reverse}).Draw(t, "strand")
		if g.Right > length && (!circular || segments) {
			continue
		}
		if segments {
			g.Kind = gene.CodingRegion
		} else {
			g.Code = gene.Mycoplasma
			g.OpenLeft, g.OpenRight = rapid.Bool().Draw(t, "open left"), rapid.Bool().Draw(t, "open right")
		}
		if segments || !g.HasStart() {
			g.Phase = rapid.Uint8Range(0, 2).Draw(t, "phase")
		}
		genes = append(genes, g)
	}
	slices.SortFunc(genes, gene.Compare)
	return c, genes
}

func TestOutputReadsBack(t *testing.T) {
	for _, format := range []OutputFormat{OutputGFF3, OutputGTF, OutputBED, OutputGenBank, OutputTable} {
		t.Run(string(format), rapid.MakeCheck(func(t *rapid.T) {
			c, genes := drawCalls(t)
			if len(genes) == 0 {
				t.Skip()
			}
			var file bytes.Buffer
			w, _ := NewGeneWriter(&file, WriterOptions{Format: format, ForIndex: rapid.Bool().Draw(t, "sorted")})
			if err := w.Write(c, genes); err != nil || w.Flush() != nil {
				t.Fatal(err)
			}
			a, err := ParseAnnotation(bytes.NewReader(file.Bytes()), "in", nil)
			if err != nil {
				t.Fatal(err)
			}
			for i := range genes {
				if g := &genes[i]; format == OutputBED { // It has no columns for these.
					g.Phase, g.Code, g.OpenLeft, g.OpenRight = 0, 0, false, false
				}
			}
			slices.SortFunc(a.Genes, gene.Compare)
			if got, want := showGenes(a.Genes), showGenes(genes); got != want {
				t.Fatalf("\n got %s\nwant %s\nfrom %s", got, want, &file)
			}
			if format == OutputGenBank {
				if contigs, err := contigsFrom(&file, nil); err != nil || showContigs(contigs) != showContigs([]*gene.Contig{c}) {
					t.Fatalf("got %s, %v", showContigs(contigs), err)
				}
			}
		}))
	}
}

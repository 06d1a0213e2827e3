package fit

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/cistron-hmm/cistron/annotate/compare"
	"github.com/cistron-hmm/cistron/annotate/finder"
	"github.com/cistron-hmm/cistron/genemodel/candidate"
	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/seqio"
	"github.com/cistron-hmm/cistron/train"
)

func readSample(t *testing.T) train.Genome {
	contigs, err := seqio.ReadContigs("../../../testdata/genome.fna.gz", nil)
	if err != nil {
		t.Fatal(err)
	}
	labels, err := seqio.ReadAnnotation("../../../testdata/genome.gff3.gz", nil)
	if err != nil {
		t.Fatal(err)
	}
	return train.Genome{Contigs: contigs, Genes: labels.Genes}
}

func TestAFitRepeatsAndFindsGenesThatItHasNotSeen(t *testing.T) {
	genome := readSample(t)
	unseen := genome.Contigs[0]
	genome.Contigs = genome.Contigs[1:]
	var saved [2]strings.Builder
	for i := range saved {
		if err := Params(slices.Repeat([]train.Genome{genome}, 3), func(string, ...any) {}).Write(&saved[i]); err != nil {
			t.Fatal(err)
		}
	}
	if saved[0].String() != saved[1].String() {
		t.Error("two fits differ")
	}
	labels := slices.DeleteFunc(genome.Genes, func(g gene.Gene) bool { return g.Seqid != unseen.ID })
	for _, together := range []bool{false, true} {
		calls := finder.Find(candidate.ViewParams(saved[0].String()), []*gene.Contig{unseen}, finder.Options{Together: together}).Genes()[0]
		if s := compare.Genes(labels, calls, nil); s.F1() < 0.8 {
			t.Errorf("adapted %v: %+v", together, s.Counts)
		}
	}
}

func TestShreddedGenesKeepTheirFrame(t *testing.T) {
	var pieces sample
	source := whole(0, readSample(t))
	source.shred(&pieces, 500, 300, rand.New(rand.NewPCG(1, 1)))
	checked := 0
	for i, genes := range pieces.genes {
		for _, g := range genes {
			if !g.Pseudo && !g.Partial() {
				if checked++; slices.Contains(g.AppendProtein(nil, g.AppendBases(nil, gene.Bases(pieces.contigs[i]))), gene.Stop) {
					t.Errorf("%+v has a stop inside", g)
				}
			}
		}
	}
	if checked < 200 {
		t.Errorf("only %d genes were checked", checked)
	}
}

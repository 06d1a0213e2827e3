package train

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/cistron-hmm/cistron/genemodel"
	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// labelled returns a genome with one label, on the upper-case bases of text.
func labelled(id, text string, strand gene.Strand) Genome {
	bases := []byte(text)
	if strand == gene.Reverse {
		gene.ReverseComplement(bases)
	}
	span := gene.Span{Left: strings.IndexAny(string(bases), "ACGTN"), Right: strings.LastIndexAny(string(bases), "ACGTN") + 1}
	return Genome{[]*gene.Contig{gene.NewContig(id, bases)}, []gene.Gene{{Seqid: id, Span: span, Strand: strand}}}
}

func joinGenomes(genomes ...Genome) (all Genome) {
	for _, g := range genomes {
		all.Contigs, all.Genes = append(all.Contigs, g.Contigs...), append(all.Genes, g.Genes...)
	}
	return all
}

func TestVetFindsEachFault(t *testing.T) {
	long := strings.Repeat("CTAAATAAC", 12) // Both other frames have stops.
	openEnd := func(five bool) func(*gene.Gene) {
		return func(g *gene.Gene) {
			g.OpenLeft = five == (g.Strand == gene.Forward)
			g.OpenRight = !g.OpenLeft
		}
	}
	for _, c := range []struct {
		text         string
		change       func(*gene.Gene)
		twelve, full Fault
	}{
		{"ccATGAAATAAcc", nil, sound, sound},
		{"ccATGTANTAAcc", nil, sound, sound},
		{"ccATGAAAATAAcc", nil, BrokenFrame, BrokenFrame},
		{"ccATGTGAAAATAAcc", nil, sound, InternalStop},
		{"ccATGTGATAGTAAcc", nil, InternalStop, InternalStop},
		{"ccATGTGATGATAAcc", func(g *gene.Gene) { g.Code = gene.Mycoplasma }, sound, sound},
		{"ccATGAAAAAAcccc", nil, sound, NoStopCodon},
		{"ccATGAAAAAAtaacc", nil, sound, sound},
		{"GGAAATAAcc", openEnd(true), sound, sound},
		{"ccATGAAATAAcc", func(g *gene.Gene) { g.Phase = 2 }, sound, sound},
		{"G" + long + "TAAcccc", nil, sound, sound},
		{"ccccG" + long + "TAAcccc", nil, BrokenFrame, BrokenFrame},
		{"ccccATG" + long + "G", nil, sound, sound},
		{"ccccGG" + long + "cccc", func(g *gene.Gene) { g.OpenLeft, g.OpenRight = true, true }, sound, sound},
		{"ccATGAAAAA", openEnd(false), sound, sound},
		{"ccATGAAATAAcc", func(g *gene.Gene) { g.Strand = gene.NoStrand }, NoStrand, NoStrand},
		{"ccATGAAATAAcc", func(g *gene.Gene) { g.Parts = []gene.Span{g.Span} }, sound, Joined},
	} {
		for kind, want := range map[genemodel.Kind]Fault{genemodel.EightState: sound, genemodel.TwelveState: c.twelve, genemodel.Genes: c.full} {
			for _, strand := range []gene.Strand{gene.Forward, gene.Reverse} {
				g := joinGenomes(labelled("c", c.text, strand), labelled("good", "ATGAAATAA", strand))
				if c.change != nil {
					c.change(&g.Genes[0])
				}
				vetted, v, err := Vet(g, kind, 0)
				got := append(v.Skipped, Skipped{})[0].Fault
				if err != nil || got != want || vetted.Genes[0].Pseudo != (want != sound) || v.Used+len(v.Skipped) != 2 {
					t.Errorf("%s on %c for %s: %+v (%v), want fault %q", c.text, strand.Symbol(), kind, v, err, want)
				}
			}
		}
	}
}

func TestVetAddsTheStopCodonAndDropsRepeats(t *testing.T) {
	g := labelled("c", "ccATGAAAtaac", gene.Reverse)
	g.Genes = append(g.Genes, g.Genes[0])
	vetted, v, err := Vet(g, genemodel.Genes, 0)
	if err != nil || len(vetted.Genes) != 1 || vetted.Genes[0].Span != (gene.Span{Left: 1, Right: 10}) || v.Skipped[0].Fault != Duplicate {
		t.Errorf("labels = %v, %+v (%v)", vetted.Genes, v, err)
	}
}

func TestVetInfersTheCodeAndRefusesMisfits(t *testing.T) {
	var genomes []Genome
	for i := range 30 {
		genomes = append(genomes, labelled(fmt.Sprint(i), "ATGTGATGATAA", gene.Forward))
	}
	g := joinGenomes(genomes...)
	if _, v, err := Vet(g, genemodel.Genes, 0); err != nil || v.Used != 30 {
		t.Errorf("without a code: %+v (%v)", v, err)
	}
	for _, kind := range []genemodel.Kind{genemodel.Genes, genemodel.EightState} {
		if _, _, err := Vet(g, kind, gene.Bacterial); err == nil || !strings.Contains(err.Error(), "30 of 30") {
			t.Errorf("%s with the wrong code: %v", kind, err)
		}
	}
	g.Genes = slices.Clone(g.Genes)
	g.Genes[3].Seqid = "elsewhere"
	if _, _, err := Vet(g, genemodel.Genes, 0); err == nil {
		t.Error("a label on no contig was accepted")
	}
}

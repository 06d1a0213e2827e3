package compare

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/cistron-hmm/cistron/genemodel/gene"
	"pgregory.net/rapid"
)

func cds(left, right int, strand gene.Strand) gene.Gene {
	return gene.Gene{Seqid: "a", Span: gene.Span{Left: left, Right: right}, Strand: strand}
}

func TestVerdicts(t *testing.T) {
	pseudogene := cds(2000, 2300, gene.Forward)
	pseudogene.Pseudo = true
	reference := []gene.Gene{
		cds(0, 300, gene.Forward), cds(30, 300, gene.Forward), // One gene with two starts.
		cds(400, 700, gene.Reverse), cds(800, 1100, gene.Forward), cds(1200, 1290, gene.Forward), pseudogene,
	}
	predicted := []gene.Gene{
		cds(30, 300, gene.Forward), cds(400, 730, gene.Reverse), cds(830, 1100, gene.Forward),
		cds(1200, 1290, gene.Reverse), cds(2149, 2449, gene.Forward), cds(2150, 2450, gene.Forward),
	}
	s := Genes(reference, predicted, map[string]int{"a": 3000})
	if want := []Verdict{Exact, Exact, Longer, Shorter, Missed, NotJudged}; !slices.Equal(s.Reference, want) {
		t.Errorf("reference verdicts = %v, want %v", s.Reference, want)
	}
	if want := []Verdict{Exact, Longer, Shorter, Extra, NotJudged, Extra}; !slices.Equal(s.Predicted, want) {
		t.Errorf("predicted verdicts = %v, want %v", s.Predicted, want)
	}
	if want := (Counts{Exact: 1, Longer: 1, Shorter: 1, Missed: 1, Extra: 2}); s.Counts != want {
		t.Errorf("counts = %+v, want %+v", s.Counts, want)
	}
	if want := (Counts{Missed: 1, Extra: 1}); s.ByLength[0].Counts != want {
		t.Errorf("shortest class = %+v, want %+v", s.ByLength[0].Counts, want)
	}
	if want := (BaseCounts{930, 180, 60, 1530}); s.Bases != want {
		t.Errorf("bases = %+v, want %+v", s.Bases, want)
	}
}

func TestRatios(t *testing.T) {
	c, b := Counts{Exact: 5, Longer: 2, Shorter: 1, Missed: 2, Extra: 8}, BaseCounts{6, 1, 2, 3}
	got := []float64{c.Sensitivity(), c.Precision(), c.F1(), b.Sensitivity(), b.Precision(), b.Matthews()}
	for i, want := range []float64{0.8, 0.5, 8.0 / 13, 0.75, 6.0 / 7, 16 / math.Sqrt(1120)} {
		if math.Abs(got[i]-want) > 1e-12 {
			t.Errorf("ratio %d = %v, want %v", i, got[i], want)
		}
	}
	if m := (BaseCounts{TruePositive: 9, FalsePositive: 1}).Matthews(); m != 0 {
		t.Errorf("calling every base coding has correlation %v, want 0", m)
	}
}

const drawnLength = 60

// drawGenes crowds genes onto two short circles, so that they often collide.
func drawGenes(t *rapid.T, label string) []gene.Gene {
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) gene.Gene {
		left := rapid.IntRange(0, drawnLength-1).Draw(t, "left")
		g := cds(left, left+rapid.IntRange(1, 30).Draw(t, "length"), rapid.SampledFrom([]gene.Strand{-1, 1}).Draw(t, "strand"))
		g.Seqid = rapid.SampledFrom([]string{"a", "b"}).Draw(t, "seqid")
		g.Phase = rapid.Uint8Range(0, 2).Draw(t, "phase")
		flaw := rapid.IntRange(0, 7).Draw(t, "flaw")
		g.Pseudo, g.OpenLeft = flaw == 6, flaw == 7
		return g
	}), 0, 40).Draw(t, label)
}

func naiveCounts(reference, predicted []gene.Gene) (genes, missed, extra, wrongStart int) {
	trim := func(g gene.Gene) (span gene.Span, stop string, start int) {
		phase := int(g.Phase)
		spare := (g.Len() - phase + 3) % 3
		if g.Strand == gene.Forward {
			return gene.Span{Left: g.Left + phase, Right: g.Right - spare}, fmt.Sprint(g.Seqid, "+", g.Right-spare), g.Left + phase
		}
		return gene.Span{Left: g.Left + spare, Right: g.Right - phase}, fmt.Sprint(g.Seqid, "-", g.Left+spare), g.Right - phase
	}
	starts, found := map[string][]int{}, map[string]bool{}
	for _, r := range reference {
		if _, stop, start := trim(r); !r.Pseudo && !r.Partial() {
			starts[stop] = append(starts[stop], start)
		}
	}
	for _, p := range predicted {
		span, stop, start := trim(p)
		excuses := func(r gene.Gene) bool {
			inside, _, _ := trim(r)
			return (r.Pseudo || r.Partial()) && r.Seqid == p.Seqid && r.Strand == p.Strand && 2*span.Overlap(inside) > span.Len()
		}
		switch {
		case starts[stop] == nil:
			if !slices.ContainsFunc(reference, excuses) {
				extra++
			}
			continue
		case slices.Contains(starts[stop], start):
		case found[stop]:
			extra++
		default:
			wrongStart++
		}
		found[stop] = true
	}
	return len(starts), len(starts) - len(found), extra, wrongStart
}

func naiveBases(reference, predicted []gene.Gene) (b BaseCounts) {
	for _, seqid := range []string{"a", "b"} {
		for at := range drawnLength {
			covers := func(g gene.Gene) bool {
				return g.Seqid == seqid && (at-g.Left+drawnLength)%drawnLength < g.Len()
			}
			coding := slices.ContainsFunc(reference, func(g gene.Gene) bool { return covers(g) && !g.Pseudo })
			switch called := slices.ContainsFunc(predicted, covers); {
			case coding && called:
				b.TruePositive++
			case coding:
				b.FalseNegative++
			case slices.ContainsFunc(reference, covers):
			case called:
				b.FalsePositive++
			default:
				b.TrueNegative++
			}
		}
	}
	return b
}

func TestGenesEqualsNaive(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		reference, predicted := drawGenes(t, "reference"), drawGenes(t, "predicted")
		s := Genes(reference, predicted, map[string]int{"a": drawnLength, "b": drawnLength})
		genes, missed, extra, wrongStart := naiveCounts(reference, predicted)
		if got, want := [4]int{s.Genes(), s.Missed, s.Extra, s.WrongStart()}, [4]int{genes, missed, extra, wrongStart}; got != want {
			t.Errorf("genes, missed, extra, wrong start = %v, want %v", got, want)
		}
		if want := naiveBases(reference, predicted); s.Bases != want {
			t.Errorf("bases = %+v, want %+v", s.Bases, want)
		}
		var sum Counts
		for _, class := range s.ByLength {
			sum.Add(class.Counts)
		}
		if sum != s.Counts {
			t.Errorf("length classes sum to %+v, want %+v", sum, s.Counts)
		}
	})
}

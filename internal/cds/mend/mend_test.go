package mend

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/cistron-hmm/cistron/genemodel/builtin"
	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/internal/arrays"
	"github.com/cistron-hmm/cistron/internal/testenv/seeded"
)

func TestTheBuiltInFileMatchesTheCode(t *testing.T) {
	digest := arrays.Open(builtin.Mend).Text("data")
	if string(BuiltIn().Bytes(digest)) != builtin.Mend {
		t.Error("opening and saving the parameters changes them")
	}
}

func weighed(bases []byte, rate float32) (*lattice, *noisyModel) {
	r := newReading(&Contig{Bases: bases})
	l, m := &lattice{}, BuiltIn().model(Bands/2, gene.Bacterial, rate)
	l.load(&chunk{reading: r, Span: gene.Span{Right: len(bases)}}, false)
	l.weigh(m)
	return l, m
}

// sumPaths adds up all paths through weighed cells, without scaling, but for those that
// use the codon of three bases that ends at boundary without.
func sumPaths(cells []cell, first, last, strand, without int) (total float64) {
	coding := make([][2]float64, last+1)
	coding[first-2], coding[first-1], coding[first] = [2]float64{1, 1}, [2]float64{1, 1}, [2]float64{1, 1}
	between := 1.0
	for i := first + 1; i <= last; i++ {
		c := cells[i]
		before := between
		between *= float64(c.stay)
		for s := range 2 {
			coding[i][s] = coding[i-2][s]*float64(c.lost[s]) + coding[i-4][s]*float64(c.gained[s])
			if s != strand || i != without {
				coding[i][s] += coding[i-3][s] * float64(c.codon[s])
			}
			between += coding[i][s] * float64(c.close[s])
			if i >= last-2 {
				total += coding[i][s]
			}
		}
		for s := range 2 {
			coding[i][s] += before * float64(c.open[s])
		}
	}
	return total + between
}

func TestTheLatticeAgreesWithPlainSums(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		l, _ := weighed(seeded.DNA(t, 30, 300, "AACCGGTTACGTACGTN"), 0.01)
		first, last := l.inner()
		plain := slices.Clone(l.cells)
		l.sumForward()
		l.sumBackward()
		i, strand := rapid.IntRange(first+4, last).Draw(t, "boundary"), rapid.IntRange(0, 1).Draw(t, "strand")
		want := 1 - sumPaths(plain, first, last, strand, i)/sumPaths(plain, first, last, strand, -1)
		if got := l.chance(i, strand, 3, l.cells[i].codon[strand]); math.Abs(float64(got)-want) > 1e-4 {
			t.Fatalf("a codon has probability %g, and by plain sums %g", got, want)
		}
	})
}

func TestKernelsMatchTheirTwins(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		bases := seeded.DNA(t, 1, 400, "AACCGGTTACGTACGTN")
		stop := int32(rapid.IntRange(rim, rim+len(bases)).Draw(t, "stop"))
		decode := func() *lattice {
			l, m := weighed(bases, 0.01)
			l.sumForward()
			l.sumBackward()
			l.choose(m.model, [2][]int32{{stop}, {stop / 2}})
			return l
		}
		got := decode()
		forward, backward, choose := stepForward, stepBackward, choosePath
		defer func() { stepForward, stepBackward, choosePath = forward, backward, choose }()
		stepForward, stepBackward, choosePath = forwardPlain, backwardPlain, choosePlain
		want := decode()
		sameGains := func(a, b [4]int32) bool { return [3]int32(a[:]) == [3]int32(b[:]) }
		if !slices.Equal(got.cells, want.cells) || !slices.Equal(got.chances, want.chances) || !slices.EqualFunc(got.best, want.best, sameGains) {
			t.Fatal("the kernels and their twins differ")
		}
	})
}

func TestWordsAndRunsMatchTheBases(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		letters := rapid.SampledFrom([]string{"ACGTACGTACGTN", "AAAAAAAACN", "ACGT"}).Draw(t, "letters")
		l, m := weighed(seeded.DNA(t, 1, 100, letters), 0.01)
		l.findRuns()
		first, last := l.inner()
		for i := first + 1; i <= last; i++ {
			word := 0
			for _, base := range l.bases[i-6 : i] {
				word = word<<2 | int(base)
			}
			if slices.Contains(l.bases[i-6:i], gene.Unknown) {
				word = hexamers
			}
			if int(l.words[i]) != word {
				t.Fatalf("boundary %d has the word %o, not %o", i, l.words[i], word)
			}
			if word == hexamers {
				continue
			}
			if length, place := l.run(i - 1); l.runs[i-1] != (run{uint8(length), uint8(place)}) {
				t.Fatalf("base %d has the run %v, not {%d %d}", i-1, l.runs[i-1], length, place)
			}
			if l.bases[i-7] == l.bases[i-6] && slices.Min(l.bases[i-7:i-2]) != slices.Max(l.bases[i-7:i-2]) {
				continue // A run that ends early in the hexamer counts as far as that shows it.
			}
			var want steps
			m.setSteps(&want, word, l.places(i))
			if l.cells[i].gained != want.gained {
				t.Fatalf("boundary %d has the steps %v, not %v", i, l.cells[i].steps, want)
			}
		}
	})
}

func TestAReadingHidesWhatMustBeAvoided(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := &Contig{Bases: seeded.DNA(t, 10, 60, "ACGT"), Circular: rapid.Bool().Draw(t, "circular")}
		n := len(c.Bases)
		for range rapid.IntRange(0, 4).Draw(t, "spans") {
			left := rapid.IntRange(0, n-1).Draw(t, "left")
			c.Avoid = append(c.Avoid, gene.Span{Left: left, Right: left + rapid.IntRange(1, n).Draw(t, "length")})
		}
		r, from := newReading(c), rapid.IntRange(0, n-1).Draw(t, "from")
		got := make([]uint8, n)
		r.fill(got, from)
		for i, base := range got {
			at := r.place(from + i)
			want := baseOn[forward][c.Bases[at]]
			if r.flipped {
				want = baseOn[reverse][c.Bases[at]]
			}
			if c.avoids(gene.Span{Left: at, Right: at + 1}) {
				want = gene.Unknown
			}
			if base != want {
				t.Fatalf("base %d reads as %d, not %d", at, base, want)
			}
		}
	})
}

func TestAGeneIsCountedAlikeWhereverItsCircleBegins(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		bases := seeded.DNA(t, 120, 150, "ACGT")
		strand := rapid.SampledFrom([]gene.Strand{gene.Forward, gene.Reverse}).Draw(t, "strand")
		tally := func(cut int) (counts Tally) {
			left := (30 - cut + len(bases)) % len(bases)
			g := &gene.Gene{Span: gene.Span{Left: left, Right: left + 60}, Strand: strand}
			counts.AddGene(g, slices.Concat(bases[cut:], bases[:cut]), true, 1, nil)
			return counts
		}
		if cut := rapid.IntRange(1, len(bases)-1).Draw(t, "cut"); tally(cut) != tally(0) {
			t.Fatalf("turning by %d changes the counts", cut)
		}
	})
}

func TestSkippedCodonsStayInAProtein(t *testing.T) {
	bases := slices.Concat([]byte("AAGGAGGTAAAAAATG"), bytes.Repeat([]byte("AAAGAACTGGCGATTGATCGTACC"), 50), []byte("TAA"))
	call := &gene.Gene{Span: gene.Span{Left: 13, Right: len(bases)}, Strand: gene.Forward, Probability: 1}
	c := &chunk{reading: newReading(&Contig{Bases: bases}), Span: gene.Span{Right: len(bases)}}
	c.findInteriors([]*gene.Gene{call}, Bands/2)
	l, m := &lattice{}, BuiltIn().model(Bands/2, gene.Bacterial, 1e-4)
	for _, span := range []gene.Span{{Left: 100, Right: 1150}, {Left: 101, Right: 500}, {Left: 600, Right: 1200}} {
		var proteins [2]string
		for i, skips := range []bool{false, true} {
			l.load(c, skips)
			l.weigh(m)
			l.sumForward()
			l.sumBackward()
			proteins[i] = string(l.appendProtein(nil, m.model, forward, rim+span.Left, rim+span.Right))
		}
		if len(l.bases) > len(l.whole)/2 || len(proteins[0]) < span.Len()/3 || proteins[0] != proteins[1] {
			t.Errorf("%v reads %s, and %s from %d of %d bases", span, proteins[0], proteins[1], len(l.bases), len(l.whole))
		}
	}
}

func TestTheLatticeSurvivesRepeats(t *testing.T) {
	for _, unit := range []string{"A", "GC", "GCC", "ATG", "TAA", "N", "AAGGAGGTAAAAAATGAAAGAAGAAGAATAA"} {
		l, _ := weighed(bytes.Repeat([]byte(unit), chunkLength/len(unit)), 1e-4)
		l.sumForward()
		l.sumBackward()
		first, last := l.inner()
		for i := first; i < last; i++ {
			if p := l.cells[i].between * l.cells[i+1].fromBetween; !(p >= 0 && p < 1.01) {
				t.Fatalf("in a repeat of %s, boundary %d has probability %g", unit, i, p)
			}
		}
	}
}

func TestARestoredGeneReadsAsItsCopy(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		bases := seeded.DNA(t, 40, 80, "ACGT")
		var edits []edit
		for at := rapid.IntRange(0, 9).Draw(t, "first"); at < len(bases)-3; at += rapid.IntRange(3, 20).Draw(t, "step") {
			edits = append(edits, edit{At: at, Kind: rapid.SampledFrom([]editKind{skipBase, repeatBase}).Draw(t, "kind")})
		}
		patch := newPatch(bases, edits)
		mended := patch.Copy(1)
		left := rapid.IntRange(0, len(mended)-1).Draw(t, "left") // The gene may cross the origin.
		g := gene.Gene{
			Span:   gene.Span{Left: left, Right: left + rapid.IntRange(6, len(mended)).Draw(t, "length")},
			Strand: rapid.SampledFrom([]gene.Strand{gene.Forward, gene.Reverse}).Draw(t, "strand"),
		}
		want := g.AppendBases(nil, mended)
		patch.Restore(&g)
		if got := g.AppendBases(nil, bases); !bytes.Equal(got, want) || len(g.Marks) != max(len(g.Parts)-1, 0) {
			t.Fatalf("%+v reads %s, and its copy %s", g, got, want)
		}
	})
}

func BenchmarkLattice(b *testing.B) {
	random, bases := rand.New(rand.NewPCG(1, 1)), make([]byte, chunkLength)
	for i := range bases {
		bases[i] = "ACGT"[random.IntN(4)]
	}
	l, m := weighed(bases, 0.001)
	b.SetBytes(chunkLength)
	for b.Loop() {
		l.index()
		l.weigh(m)
		l.sumForward()
		l.sumBackward()
		l.settleEnds()
		l.choose(m.model, [2][]int32{})
		l.appendEdits(nil, m.model)
	}
}

func TestTheOrderOfCallsIsReversedOnTheOtherStrand(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var calls, mirrored [2]*gene.Gene
		for i := range calls {
			left := rapid.IntRange(0, 2).Draw(t, "left")
			right := rapid.IntRange(7, 9).Draw(t, "right")
			strand := rapid.SampledFrom([]gene.Strand{gene.Forward, gene.Reverse}).Draw(t, "strand")
			calls[i] = &gene.Gene{Span: gene.Span{Left: left, Right: right}, Strand: strand}
			mirrored[i] = &gene.Gene{Span: gene.Span{Left: 9 - right, Right: 9 - left}, Strand: -strand}
		}
		order := byMiddle(calls[0], calls[1])
		if order != byMiddle(mirrored[1], mirrored[0]) || order == 0 && gene.Compare(*calls[0], *calls[1]) != 0 {
			t.Fatalf("%+v and %+v have the order %d", calls[0], calls[1], order)
		}
	})
}

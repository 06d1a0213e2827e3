package annotate_test

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/cistron-hmm/cistron/annotate"
	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/internal/testenv"
	"github.com/cistron-hmm/cistron/seqio"
)

// withIndels lengthens or shortens runs of two or more bases, about once in so many bases.
func withIndels(bases []byte, every int) (damaged []byte) {
	random := rand.New(rand.NewPCG(1, uint64(every)))
	for i, base := range bases {
		copies := 1
		if i > 0 && base == bases[i-1] && random.IntN(every/4) == 0 {
			copies = 2 * random.IntN(2)
		}
		damaged = append(damaged, bytes.Repeat([]byte{base}, copies)...)
	}
	return damaged
}

// proteinsOf returns the proteins of contigs, having checked that each reads from start to stop.
func proteinsOf(t *testing.T, opts annotate.Options, contigs ...*gene.Contig) (proteins [][]byte, results []annotate.Result) {
	t.Helper()
	opts.CDSOnly = true
	results, _, err := annotate.Contigs(t.Context(), contigs, opts)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range results {
		for _, g := range r.Genes {
			bases := g.AppendBases(nil, gene.Bases(r.Contig))
			protein := g.AppendProtein(nil, bases)
			if bytes.IndexByte(protein, gene.Stop) >= 0 || !g.Partial() && len(bases) != 3*len(protein)+3 {
				t.Errorf("%+v reads %s", g, protein)
			}
			if g.Pseudo != slices.ContainsFunc(g.Marks, func(m gene.Mark) bool { return m.Kind.IsBreak() }) {
				t.Errorf("the marks of %+v do not say why it is a pseudogene or not", g)
			}
			proteins = append(proteins, protein)
		}
	}
	return proteins, results
}

// shareWhole returns the share of the longer proteins whose two ends are in one of found.
func shareWhole(proteins, found [][]byte) float64 {
	var long, whole float64
	for _, p := range proteins {
		if len(p) < 200 {
			continue
		}
		long++
		if slices.ContainsFunc(found, func(f []byte) bool { return bytes.Contains(f, p[30:36]) && bytes.Contains(f, p[len(p)-36:][:6]) }) {
			whole++
		}
	}
	return whole / long
}

func TestNoisyDNAIsMended(t *testing.T) {
	clean := stretch(90_000)
	want, results := proteinsOf(t, annotate.Options{}, gene.NewContig("c", clean))
	if rate := results[0].IndelRate; rate >= annotate.HighIndelRate {
		t.Errorf("clean DNA has %g indels a base", rate)
	}
	noisy := gene.NewContig("c", withIndels(clean, 1000))
	plain, _ := proteinsOf(t, annotate.Options{PlainFrames: true}, noisy)
	mended, results := proteinsOf(t, annotate.Options{}, noisy)
	if before, after := shareWhole(want, plain), shareWhole(want, mended); before > 0.6 || after < 0.8 {
		t.Errorf("%.2f of proteins are whole in plain frames, and %.2f when mended", before, after)
	}
	if rate := results[0].IndelRate; rate < 0.0005 || rate > 0.002 {
		t.Errorf("one indel in 1000 bases is estimated as %g", rate)
	}
}

func TestNoisyReadsAreMendedOneByOne(t *testing.T) {
	reads := cutUp(withIndels(stretch(60_000), 120), 10_000)
	_, together := proteinsOf(t, annotate.Options{Mode: annotate.Meta}, reads...)
	for i, read := range reads {
		_, alone := proteinsOf(t, annotate.Options{Mode: annotate.Meta}, read)
		if !reflect.DeepEqual(alone[0].Genes, together[i].Genes) {
			t.Errorf("the other reads change the genes of read %d", i)
		}
		if alone[0].IndelRate < 0.003 {
			t.Errorf("read %d has only %g indels a base", i, alone[0].IndelRate)
		}
	}
}

func TestMendingIgnoresStrandOriginAndThreads(t *testing.T) {
	for _, every := range []int{200, 1500, 12_000} {
		bases := withIndels(stretch(50_000), every)
		if every == 1500 {
			copy(bases[30_950:], bytes.Repeat([]byte("N"), 100)) // A gap, in which one cut falls.
		}
		for _, circular := range []bool{false, true} {
			want := contents(t, annotate.Options{Circular: circular, Threads: 1}, gene.NewContig("c", bases))
			for _, cut := range []int{0, 777, 31_000} {
				turned := slices.Clone(bases)
				if circular {
					turned = slices.Concat(bases[cut:], bases[:cut])
				}
				if cut != 777 {
					gene.ReverseComplement(turned)
				}
				opts := annotate.Options{Circular: circular, Threads: 3}
				proteinsOf(t, opts, gene.NewContig("c", turned))
				if !slices.Equal(contents(t, opts, gene.NewContig("c", turned)), want) {
					t.Errorf("an indel in %d bases, circular %v: turning by %d changes the genes", every, circular, cut)
				}
			}
		}
	}
}

// So many broken genes are mended without a first round of calls.
func TestALongDraftIsMendedAlikeFromAnyOrigin(t *testing.T) {
	contigs, err := seqio.ReadContigs(testenv.Shared(t, "genomes/train/Campylobacter_jejuni.fna.gz"), nil)
	if err != nil {
		t.Fatal(err)
	}
	clean := gene.Bases(contigs[0])[:500_000]
	bases := withIndels(clean, 1000)
	copy(bases[200_000:], bytes.Repeat([]byte("N"), 100))
	opts := annotate.Options{Circular: true, Threads: 1}
	truth, _ := proteinsOf(t, opts, gene.NewContig("c", clean))
	mended, _ := proteinsOf(t, opts, gene.NewContig("c", bases))
	if share := shareWhole(truth, mended); share < 0.8 {
		t.Errorf("%.2f of proteins are whole", share)
	}
	want := contents(t, opts, gene.NewContig("c", bases))
	turned := slices.Concat(bases[200_050:], bases[:200_050])
	gene.ReverseComplement(turned)
	opts.Threads, opts.ChunkSize, opts.Candidates = 3, 5000, true
	if !slices.Equal(contents(t, opts, gene.NewContig("c", turned)), want) {
		t.Error("turning, or asking for candidates, changes the genes")
	}
}

func TestMendedGenesKeepOutOfAMask(t *testing.T) {
	mask := gene.Span{Left: 30_000, Right: 34_000}
	opts := annotate.Options{Mask: func(*gene.Contig) []gene.Span { return []gene.Span{mask} }}
	_, results := proteinsOf(t, opts, gene.NewContig("c", withIndels(stretch(60_000), 300)))
	if results[0].IndelRate < annotate.HighIndelRate {
		t.Fatal("the errors went unnoticed")
	}
	for _, g := range results[0].Genes {
		if g.Overlap(mask) > 0 {
			t.Errorf("%v is in the mask", g.Span)
		}
	}
}

func TestUnreadableDNAGetsAWarningAndNoInventedGenes(t *testing.T) {
	for name, bases := range map[string][]byte{"noisy": withIndels(stretch(90_000), 16), "random": randomDNA(90_000, 0.5)} {
		proteins, results := proteinsOf(t, annotate.Options{}, gene.NewContig("c", bases))
		if len(results[0].Warnings) == 0 || len(proteins) > 20 {
			t.Errorf("%s DNA has %d genes and the warnings %q", name, len(proteins), results[0].Warnings)
		}
	}
}

func TestProgrammedEventsAreOrdinaryGenes(t *testing.T) {
	for _, want := range []struct {
		name, genome string
		gene.Span
		mark    gene.MarkKind
		residue int
	}{
		{"fdhF", "dev/Escherichia_coli", gene.Span{Left: 4297218, Right: 4299366}, gene.Recoded, 139},
		{"fdnG", "dev/Escherichia_coli", gene.Span{Left: 1547400, Right: 1550448}, gene.Recoded, 195},
		{"fdoG, whose second piece begins inside the first", "dev/Escherichia_coli", gene.Span{Left: 4082771, Right: 4085822}, gene.Recoded, 195},
		{"fdnG that codes poorly after the stop", "train/Desulfovibrio_vulgaris", gene.Span{Left: 1498035, Right: 1501062}, gene.Recoded, 191},
		{"prfB", "dev/Escherichia_coli", gene.Span{Left: 3035183, Right: 3036282}, gene.Slippage, 24},
		{"prfB that codes poorly before the slip", "train/Herbaspirillum_huttiense", gene.Span{Left: 3236713, Right: 3237818}, gene.Slippage, 26},
		{"prfB that slips at TAA", "train/Legionella_israelensis", gene.Span{Left: 2229214, Right: 2230322}, gene.Slippage, 24},
		{"prfB whose second frame opens before the first", "train/Thermus_thermophilus", gene.Span{Left: 138702, Right: 139801}, gene.Slippage, 16},
	} {
		contigs, err := seqio.ReadContigs(testenv.Shared(t, "genomes/"+want.genome+".fna.gz"), nil)
		if err != nil {
			t.Fatal(err)
		}
		const side = 20_000
		bases := gene.Bases(contigs[0])[want.Left-side : want.Right+side]
		noisy := slices.Concat(bases[:side+want.Len()+500], withIndels(bases[side+want.Len()+500:], 300))
		for _, input := range [][]byte{bases, gene.AppendReverseComplement(nil, bases), noisy} {
			_, results := proteinsOf(t, annotate.Options{}, gene.NewContig("c", input))
			if !slices.ContainsFunc(results[0].Genes, func(g gene.Gene) bool {
				return g.Span == gene.Span{Left: side, Right: side + want.Len()} && !g.Pseudo &&
					len(g.Marks) == 1 && g.Marks[0].Kind == want.mark && g.Residue(g.Marks[0]) == want.residue
			}) {
				t.Errorf("%s is not found among %g indels a base", want.name, results[0].IndelRate)
			}
		}
	}
}

func TestMendedGenesReadThroughOnOddContigs(t *testing.T) {
	random, whole := rand.New(rand.NewPCG(1, 2)), stretch(90_000)
	mended := 0
	for range 60 {
		bases := withIndels(whole[random.IntN(80_000):][:2000+random.IntN(6000)], 60+random.IntN(600))
		for range random.IntN(4) {
			at := random.IntN(len(bases))
			copy(bases[at:], bytes.Repeat([]byte{"NNRaAt"[random.IntN(6)]}, random.IntN(120)))
		}
		opts := annotate.Options{Circular: random.IntN(2) == 0, Closed: random.IntN(4) == 0, Code: []gene.Code{0, 0, 4, 15}[random.IntN(4)]}
		_, results := proteinsOf(t, opts, gene.NewContig("c", bases))
		for _, g := range results[0].Genes {
			if g.Left < 0 || g.Left >= len(bases) || g.Len() > len(bases) || !opts.Circular && g.Right > len(bases) {
				t.Errorf("%v does not fit %d bases", g.Span, len(bases))
			}
			if g.Pseudo {
				mended++
			}
		}
	}
	if mended < 50 {
		t.Errorf("only %d genes were mended", mended)
	}
}

func TestStartsThatErrorsLeaveScoreBelowRealOnes(t *testing.T) {
	clean := gene.Bases(sample().Contigs[0])
	mean := func(bases []byte) (score float32) {
		genes, _ := find(t, finderAlone, gene.NewContig("c", bases))
		for _, g := range genes {
			score += g.StartScore / float32(len(genes))
		}
		return score
	}
	if whole, broken := mean(clean), mean(withIndels(clean, 1000)); whole <= 0 || broken > whole/2 {
		t.Errorf("starts score %.1f in a clean genome, and %.1f where half are false", whole, broken)
	}
}

func TestANearlyFinishedDraftHasItsBreaksJoined(t *testing.T) {
	contigs, err := seqio.ReadContigs(testenv.Shared(t, "genomes/dev/Bacillus_subtilis.fna.gz"), nil)
	if err != nil {
		t.Fatal(err)
	}
	clean := gene.Bases(contigs[0])
	draft := gene.NewContig("c", withIndels(clean, 35_000))
	want, _ := proteinsOf(t, annotate.Options{}, gene.NewContig("c", clean))
	plain, _ := proteinsOf(t, annotate.Options{PlainFrames: true}, draft)
	mended, results := proteinsOf(t, annotate.Options{}, draft)
	if results[0].IndelRate >= annotate.HighIndelRate {
		t.Fatalf("one indel in 35,000 bases is estimated as %g", results[0].IndelRate)
	}
	if before, after := 1-shareWhole(want, plain), 1-shareWhole(want, mended); after > 0.75*before {
		t.Errorf("%.3f of proteins are cut in plain frames, and %.3f when mended", before, after)
	}
}

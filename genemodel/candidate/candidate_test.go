package candidate

import (
	"bytes"
	"cmp"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/biogo/biogo/feat"
	"pgregory.net/rapid"

	"github.com/cistron-hmm/cistron/genemodel"
	"github.com/cistron-hmm/cistron/genemodel/gene"
	_ "github.com/cistron-hmm/cistron/internal/testenv/seeded"
)

func drawDNA(t *rapid.T, least, most int, letters string) []byte {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	bases := make([]byte, rapid.IntRange(least, most).Draw(t, "length"))
	for i := range bases {
		bases[i] = letters[random.IntN(len(letters))]
	}
	return bases
}

func drawSet(t *rapid.T, bases []byte) *Set {
	c := gene.NewContig("c", bases)
	if rapid.Bool().Draw(t, "circular") {
		c.Conform = feat.Circular
	}
	opts := Options{Threads: 3, ChunkSize: rapid.IntRange(1, 700).Draw(t, "chunk"), Closed: rapid.Bool().Draw(t, "closed")}
	return NewSet(BuiltIn(), []*gene.Contig{c}, opts)
}

// Frames are long where there are few As and Ts.
const codingLike = "ACCCGGGT"

func TestEncodingMatchesCodonByCodon(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		letters := drawDNA(t, 0, 300, strings.Repeat("ACGTacgt", 8)+"UuNRy")
		size, chunk := len(letters)+2*padding, rapid.IntRange(1, 200).Draw(t, "chunk")
		strands := [2][]byte{make([]byte, size), make([]byte, size)}
		for from := (size - 1) / chunk * chunk; from >= 0; from -= chunk { // Backwards, to catch writes past a chunk.
			encodeRange(strands[0], strands[1], letters, from, min(from+chunk, size))
		}
		for _, got := range strands {
			want := bytes.Repeat([]byte{outside}, size)
			for i := 0; i+3 <= len(letters); i++ {
				want[padding+i], _ = encodeCodon(letters[i:])
			}
			if !bytes.Equal(got, want) {
				t.Fatalf("%s:\n got %v\nwant %v", letters, got, want)
			}
			gene.ReverseComplement(letters)
		}
	})
}

// plainORFs finds and scores every frame on its own.
func plainORFs(s *Set, p *Piece) (orfs []ORF) {
	for strand, codons := range p.codons {
		for end := int32(padding); end <= p.size-padding; end++ {
			o := ORF{Begin: end, End: end, Strand: uint8(strand)}
			for p.code.ends[codons[o.Begin-3]] == 0 {
				o.Begin -= 3
			}
			if p.code.ends[codons[end]] == 0 || end+3-o.Begin < minGene || s.Closed && codons[end] == outside || p.margin > 0 && int(end+3-o.Begin) > p.Len() {
				continue
			}
			o.table, o.Fold, o.best[builtIn] = GCBin(p.GC(&o)), foldOf(codons, end), -1<<30
			table := &s.Params.Weak[o.table]
			o.whole[builtIn] = table.Sum(codons[o.Begin:end])
			for at := end + 3 - minGene; at >= o.Begin; at -= 3 {
				bonus, ok := map[byte]int32{atg: 0, gtg: -3 * Nat / 2, ttg: -2 * Nat}[codons[at]]
				if codons[at-3] == outside && !s.Closed {
					bonus, ok = 0, true
				}
				if score := table.Sum(codons[at:end]) + bonus; ok && score >= o.best[builtIn] {
					o.best[builtIn], o.Start = score, at
				}
			}
			if o.best[builtIn] >= s.limits(p).scan {
				orfs = append(orfs, o)
			}
		}
	}
	return orfs
}

func TestScanMatchesPlainSearchAndLocateInvertsGene(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawSet(t, drawDNA(t, minGene, 900, strings.Repeat(codingLike, 20)+"N"))
		s.Scan()
		var got []ORF
		s.EachORF(func(p *Piece, o *ORF) {
			got = append(got, *o)
			if g := s.Gene(p, o, o.Start); p.Owns(o) && g.Len()-int(g.Phase) >= minGene {
				if piece, back := s.Locate(0, &g); piece != p || back.Start != o.Start || back.End != o.End || back.Strand != o.Strand {
					t.Fatalf("%+v is %+v, which is located at %+v", o, g, back)
				}
			}
		})
		slices.SortFunc(got, func(a, b ORF) int { return cmp.Or(cmp.Compare(a.Strand, b.Strand), cmp.Compare(a.End, b.End)) })
		if want := plainORFs(s, &s.Pieces[0]); !slices.Equal(got, want) {
			t.Fatalf("\n got %+v\nwant %+v", got, want)
		}
	})
}

func TestStartsHaveTheirPlainScoresAndSignals(t *testing.T) {
	checked := 0
	rapid.Check(t, func(t *rapid.T) {
		s := drawSet(t, drawDNA(t, 200, 2000, codingLike))
		s.Scan()
		s.Rescore()
		s.Sieve()
		for i := range s.Frames {
			f := &s.Frames[i]
			codons, table := f.Piece.codons[f.Strand], s.secondTable(f.Piece, &f.ORF)
			for _, start := range f.Starts {
				at := start.At
				want := [3]int32{table.Sum(codons[at:f.End]), table.Sum(codons[max(at-3*flank, f.Begin) : at+1]), table.Sum(codons[at:min(at+3*flank+1, f.End)])}
				if got := [3]int32{start.toStop[native], int32(start.upstream[native]), int32(start.downstream[native])}; got != want || f.End+3-at < minGene {
					t.Fatalf("the start at %d of %+v scores %v, want %v", at, f.ORF, got, want)
				}
				checkSignals(t, f, &start)
				checked++
			}
		}
	})
	if checked < 100 {
		t.Errorf("only %d starts were checked", checked)
	}
}

func checkSignals(t *rapid.T, f *Frame, start *Start) {
	var signals Signals
	signals.Read(f, start, &Neighbours{})
	codons, n, first := f.Piece.codons[f.Strand], 0, 1
	for _, z := range zones {
		words := 1 << (2 * (z.head + z.tail))
		for offset := z.from; offset < z.to; offset, n = offset+z.step, n+1 {
			at, word := int(start.At)+offset, 0
			for i := range 6 {
				if i < z.head || i >= 6-z.tail {
					word = word<<2 | int(codons[at+i/3*3]>>(4-2*(i%3))&3)
				}
			}
			want := first + (offset-z.from)/z.bin*words + word
			if at < padding {
				want = 0
			}
			if got := int(signals.Slot(n)); got != want {
				t.Fatalf("zone %v at %d has slot %d, want %d", z, offset, got, want)
			}
		}
		first += (z.to - z.from) / z.bin * words
	}
	if n+2 != SignalCount || first+pairingBins+gapClasses != genemodel.SignalSlots {
		t.Fatalf("the zones make %d signals in %d slots", n+2, first+pairingBins+gapClasses)
	}
}

func TestPeptideScoresMatchPlainLookUps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		protein := rapid.SliceOfN(rapid.Uint8Range(0, 20), 0, 50).Draw(t, "protein")
		padded := append(bytes.Repeat([]byte{20}, 5), protein...)
		var got, want [4]int32
		for gap := range want {
			for i := 5; i < len(padded); i++ {
				want[gap] += int32(BuiltIn().Peptides[gap][1024*int(padded[i-gap-2])+32*int(padded[i-gap-1])+int(padded[i])])
			}
		}
		if got[0], got[1], got[2], got[3] = BuiltIn().peptideScores(protein); got != want {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestAUsedScratchChangesNothing(t *testing.T) {
	scratch := &Scratch{}
	rapid.Check(t, func(t *rapid.T) {
		var contigs []*gene.Contig
		for range rapid.IntRange(0, 20).Draw(t, "contigs") {
			contigs = append(contigs, gene.NewContig("c", drawDNA(t, 0, 900, codingLike)))
		}
		frames := func(scratch *Scratch) []Frame {
			s := NewSet(BuiltIn(), contigs, Options{Scratch: scratch})
			s.Scan()
			codes, _ := s.DetectCodes(false)
			s.SetCodes(codes)
			s.Scan()
			s.Rescore()
			s.Sieve()
			s.ScoreStarts(Alone, 0)
			return append([]Frame{}, s.Frames...)
		}
		if !reflect.DeepEqual(frames(scratch), frames(nil)) {
			t.Fatal("the frames differ")
		}
	})
}

func TestPairingFindsTheSiteAndItsSpacer(t *testing.T) {
	for spacer := range spacers {
		upstream := strings.Repeat("A", 10) + strings.Repeat("C", 30) + "TAAGGAGGTG" + strings.Repeat("C", nearest+spacer)
		p := &NewSet(nil, []*gene.Contig{gene.NewContig("c", []byte(upstream+"ATGCCCCCC"))}, Options{}).Pieces[0]
		strengths := p.pairing(0, int32(padding+len(upstream)))
		if want := uint8(5*3 + 5*2 - 3); strengths[spacer] != want || slices.Max(strengths[:]) != want {
			t.Errorf("spacer %d: strengths %v", spacer, strengths)
		}
	}
}

func TestLeastRotationMatchesTryingAll(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		circle := bytes.Repeat(drawDNA(t, 1, 40, rapid.SampledFrom([]string{"AC", "AAAAAAAAAAAAC", "ACGT", "CG"}).Draw(t, "letters")), rapid.IntRange(1, 3).Draw(t, "copies"))
		got := appendAround(nil, circle, leastRotation(circle), len(circle))
		for at := range circle {
			if other := appendAround(nil, circle, at, len(circle)); bytes.Compare(other, got) < 0 {
				t.Fatalf("%s comes before %s", other, got)
			}
		}
	})
}

func TestMemoryRecallsRelativesOnly(t *testing.T) {
	protein := func(letters string) (positions []uint8) {
		for _, letter := range letters {
			positions = append(positions, uint8(strings.IndexRune(aminoAcids, letter)))
		}
		return positions
	}
	var m Memory
	m.Add(protein("MKVRASVKKLCRNCKIVKRDGVIRV"))
	if hits, runs, words := m.Recall(protein("MRIKASIRKVCKNCRLIRREGIVKI")); hits != words || runs != words-1 {
		t.Errorf("a relative has %d hits and %d runs in %d words", hits, runs, words)
	}
	if hits, _, _ := m.Recall(protein("MSTNPWYHHGGDEQATLLPFFSGNA")); hits != 0 {
		t.Errorf("a stranger has %d hits", hits)
	}
}

func TestBuiltInParametersWriteBackWhole(t *testing.T) {
	var saved strings.Builder
	if err := BuiltIn().Write(&saved); err != nil || saved.String() != builtInData || len(builtInData) > 2_000_000 {
		t.Errorf("wrote %d bytes of %d: %v", saved.Len(), len(builtInData), err)
	}
}

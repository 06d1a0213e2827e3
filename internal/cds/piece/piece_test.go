package piece

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/internal/testenv/seeded"
)

func TestEncodingMatchesCodonByCodon(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		letters := seeded.DNA(t, 0, 300, strings.Repeat("ACGTacgt", 8)+"UuNRy")
		size, chunk := len(letters)+2*Padding, rapid.IntRange(1, 200).Draw(t, "chunk")
		strands := [2][]byte{make([]byte, size), make([]byte, size)}
		for from := (size - 1) / chunk * chunk; from >= 0; from -= chunk { // Backwards, to catch writes past a chunk.
			to := min(from+chunk, size)
			first, last := min(max(from-Padding, 0), len(letters)), min(to, len(letters))
			encodeRange(strands[0], strands[1], slices.Clip(letters[first:last]), from, to)
		}
		for _, got := range strands {
			want := bytes.Repeat([]byte{Outside}, size)
			for i := 0; i+3 <= len(letters); i++ {
				want[Padding+i], _ = encodeCodon(letters[i:])
			}
			if !bytes.Equal(got, want) {
				t.Fatalf("%s:\n got %v\nwant %v", letters, got, want)
			}
			gene.ReverseComplement(letters)
		}
	})
}

func TestLeastRotationMatchesTryingAll(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		letters := rapid.SampledFrom([]string{"AC", "AAAAAAAAAAAAC", "AAAAAaTTTTtUuN", "TTTTTTTTTG", "ACGT", "CG"}).Draw(t, "letters")
		circle := bytes.Repeat(seeded.DNA(t, 1, 80, letters), rapid.IntRange(1, 3).Draw(t, "copies"))
		strand := ring{circle, rapid.Bool().Draw(t, "reverse")}
		text := make([]byte, len(circle))
		for i := range text {
			text[i] = strand.at(i)
		}
		got := appendAround(nil, text, strand.leastRotation(), len(text))
		for at := range text {
			if other := appendAround(nil, text, at, len(text)); bytes.Compare(other, got) < 0 {
				t.Fatalf("%s comes before %s", other, got)
			}
		}
	})
}

func BenchmarkEncode(b *testing.B) {
	contigs, buffer := []*gene.Contig{gene.NewContig("c", bytes.Repeat([]byte("ATGCGTACCTTAGGCAT"), 1<<16))}, &Buffer{}
	b.SetBytes(int64(contigs[0].Len()))
	for b.Loop() {
		Encode(contigs, Options{Threads: 1}, buffer)
	}
}

func TestGCMatchesCounting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		letters := append([]byte("AA"), seeded.DNA(t, 10, 300, "ACGT")...)
		letters = append(letters, "AA"...) // So that strand 0 is this one.
		p := &Encode([]*gene.Contig{gene.NewContig("c", letters)}, Options{Threads: 1}, &Buffer{})[0]
		left := rapid.IntRange(1, len(letters)-2).Draw(t, "left")
		right := rapid.IntRange(left+1, len(letters)-1).Draw(t, "right")
		gc, all := gene.CountGC(letters[left:right])
		if got := p.GC(int32(Padding+left), int32(Padding+right)); got != float32(gc)/float32(all) {
			t.Fatalf("got %v, want %d of %d", got, gc, all)
		}
	})
}

func TestMarksMatchTheTables(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		code := CodeOf(rapid.SampledFrom([]gene.Code{11, 4, 15, 1, 2, 23}).Draw(t, "code"))
		codons := seeded.DNA(t, 33, 300, string([]byte{Unknown, Outside, Masked, TAA, TAG, TGA, ATG, GTG, ATT, 0, 0o10, 0o12, 0o74, 0o77}))
		count := len(codons) - 32
		var m Marks
		m.Mark(code, codons, count)
		ends, starts := make([]byte, len(m.Ends)), make([]byte, len(m.Starts))
		code.markPlain(ends, starts, codons[:(count+7)&^7])
		for i := range count + 64 {
			bit := func(plane []byte) bool { return plane[i/8]>>(i%8)&1 == 1 }
			wantEnd, wantStart := i < count && code.Ends[codons[i]] == 1, i < count && code.Starts[codons[i]] == Usual
			if bit(m.Ends) != wantEnd || bit(m.Starts) != wantStart || i < count && (bit(ends) != wantEnd || bit(starts) != wantStart) {
				t.Fatalf("position %d of %v is marked wrongly", i, codons)
			}
		}
	})
}

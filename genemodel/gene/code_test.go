package gene

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/cistron-hmm/cistron/internal/testenv"
	_ "github.com/cistron-hmm/cistron/internal/testenv/seeded"
)

func allCodes() (codes []Code) {
	for number := -1; number < 300; number++ {
		if code, err := ParseCode(number); err == nil {
			codes = append(codes, code)
		}
	}
	return codes
}

// drawDNA draws long plain stretches, which the vector kernels take, with a few
// bytes of any other value among them.
func drawDNA(t *rapid.T, most int) []byte {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	letters := rapid.SampledFrom([]string{"ACGT", "ACGTacgt", "ACGTUNRYKMSWBDHVnu"}).Draw(t, "letters")
	bases := make([]byte, random.IntN(rapid.SampledFrom([]int{40, 200, most}).Draw(t, "most")))
	for i := range bases {
		bases[i] = letters[random.IntN(len(letters))]
	}
	for range min(len(bases), random.IntN(4)) {
		bases[random.IntN(len(bases))] = byte(random.Uint32())
	}
	return bases
}

func TestCodesMatchBiopython(t *testing.T) {
	// Every codon of IUPAC letters, which is X unless all its readings agree.
	const script = `
import itertools, sys
from Bio.Data.CodonTable import unambiguous_dna_by_id
from Bio.Data.IUPACData import ambiguous_dna_values as bases
for number in sys.argv[2:]:
    table = unambiguous_dna_by_id[int(number)]
    letter = {**table.forward_table, **dict.fromkeys(table.stop_codons, "*")}
    for codon in itertools.product(sys.argv[1], repeat=3):
        found = {letter["".join(c)] for c in itertools.product(*(bases[x] for x in codon))}
        print(found.pop() if len(found) == 1 else "X", end="")
    print()
`
	const letters = "ACGTRYKMSWBDHVN"
	var codons []byte
	for i := range 15 * 15 * 15 {
		codons = append(codons, letters[i/225], letters[i/15%15], letters[i%15])
	}
	args := []string{"-c", script, letters}
	for _, code := range allCodes() {
		args = append(args, fmt.Sprint(code))
	}
	out, err := exec.Command(testenv.Python(t, "Bio"), args...).Output()
	lines := strings.Fields(string(out))
	if err != nil || len(lines) != 24 {
		t.Fatalf("got %d tables, error %v", len(lines), err)
	}
	for i, code := range allCodes() {
		for j, got := range code.Translate(nil, codons) {
			if got != lines[i][j] {
				t.Errorf("code %d: %s is %c, want %c", code, codons[3*j:3*j+3], got, lines[i][j])
			}
		}
	}
}

func TestTranslateMatchesCodonByCodon(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		code, bases := rapid.SampledFrom(allCodes()).Draw(t, "code"), drawDNA(t, 3000)
		want := []byte("kept")
		for i := 0; i+3 <= len(bases); i += 3 {
			want = append(want, translateAmbiguous(code.AminoAcids(), bases[i:]))
		}
		if got := code.Translate([]byte("kept"), bases); !bytes.Equal(got, want) {
			t.Fatalf("%q gave\n%s, want\n%s", bases, got, want)
		}
	})
}

func TestAppendProtein(t *testing.T) {
	for _, test := range []struct {
		gene        Gene
		bases, want string
	}{
		{Gene{}, "TTGAAATAA", "MK"},
		{Gene{Code: Mycoplasma}, "GTGTGATAG", "MW"},
		{Gene{OpenLeft: true}, "TTGAAATAA", "LK"},
		{Gene{OpenLeft: true, Strand: Reverse}, "TTGAAAGG", "MK"},
		{Gene{OpenRight: true, Strand: Reverse, Phase: 2}, "CCTTGGCNTAA", "LA"},
		{Gene{OpenLeft: true, Phase: 2}, "C", ""},
		{Gene{}, "TAA", ""},
	} {
		if got := string(test.gene.AppendProtein([]byte("*"), []byte(test.bases))); got != "*"+test.want {
			t.Errorf("%+v on %s = %s, want *%s", test.gene, test.bases, got, test.want)
		}
	}
}

func ExampleCode_Translate() {
	bases := []byte("ATGGCNTGAAARTAA")
	fmt.Printf("%s %s\n", Bacterial.Translate(nil, bases), Mycoplasma.Translate(nil, bases))
	// Output: MA*K* MAWK*
}

func BenchmarkTranslate(b *testing.B) {
	bases, protein := bytes.Repeat([]byte("ACGTTGCAGT"), 99), []byte(nil)
	b.SetBytes(int64(len(bases)))
	for b.Loop() {
		protein = Bacterial.Translate(protein[:0], bases)
	}
}

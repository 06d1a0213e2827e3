package mend

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/internal/cds/mend"
)

func TestDamageHasItsRateAndKnowsItsSources(t *testing.T) {
	random, bases := rand.New(rand.NewPCG(1, 1)), make([]byte, 200_000)
	for i := range bases {
		bases[i] = "ACGT"[random.IntN(4)]
	}
	for _, power := range []int{1, 2, 4} {
		d := damage(bases, noise{indels: 1e-3, power: power}, random)
		if len(d.indels) < 150 || len(d.indels) > 250 {
			t.Errorf("power %d: %d indels, for 200", power, len(d.indels))
		}
		for _, indel := range d.indels[:len(d.indels)-1] {
			if d.place(indel.here) == indel.there && !bytes.HasPrefix(bases[indel.there:], d.bases[indel.here:][:1]) {
				t.Errorf("power %d: base %d is not from %d", power, indel.here, indel.there)
			}
		}
	}
}

func TestProfilesTellTheirFamilies(t *testing.T) {
	site := func(residues string) flanks { return flanks([]byte(residues)) }
	profiles := makeProfiles([]flanks{site("ACDEFGHIKLMNPQRS"), site("ACDEFGHIKLMNPQRT"), site("WWYYVVTTSSRRQQPP")})
	relative, stranger := site("ACDEFGHAALMNPQRT"), site("ACDEVVAAAAAAAAAA")
	if near, far := profiles.Score(&relative), profiles.Score(&stranger); near < far+15*mend.ScorePerNat {
		t.Errorf("a relative scores %d, and a stranger %d", near, far)
	}
}

func TestPiecesKeepTheirLabels(t *testing.T) {
	label := gene.Gene{Span: gene.Span{Left: 8, Right: 14}, Strand: gene.Forward}
	whole := &genome{contigs: []*gene.Contig{gene.NewContig("c", []byte("CCCCCCCCATGTAACCCCCCCCCCCCCCCCCCCCC"))}, labels: [][]gene.Gene{{label}}}
	pieces := whole.cut(10, 30)
	var spans []gene.Span
	for _, label := range slices.Concat(pieces.labels...) {
		spans = append(spans, label.Span)
	}
	if want := []gene.Span{{Left: 8, Right: 14}, {Left: -2, Right: 4}}; len(pieces.contigs) != 3 || !slices.Equal(spans, want) {
		t.Errorf("%d pieces have the labels %v", len(pieces.contigs), spans)
	}
}

package mend

import (
	"bytes"
	"math/rand/v2"
	"testing"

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

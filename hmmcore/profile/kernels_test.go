package profile

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"golang.org/x/sys/cpu"
	"pgregory.net/rapid"

	_ "github.com/cistron-hmm/cistron/internal/testenv/seeded"
)

func drawCase(t *rapid.T, mostNodes int) (*Profile, []byte) {
	r := drawRandom(t)
	p := randomProfile(r, []*Alphabet{Protein(), DNA()}[r.IntN(2)], 1+r.IntN(mostNodes))
	return p, randomTarget(r, p)
}

// sameOnEveryKernel returns the result of f, having checked that it does not
// change as the processor's features are taken away.
func sameOnEveryKernel[T any](t rapid.TB, f func() T) T {
	result := f()
	for _, feature := range []*bool{&cpu.X86.HasAVX512VBMI, &cpu.X86.HasAVX2, &cpu.ARM64.HasASIMD} {
		if *feature {
			*feature = false
			defer func() { *feature = true }()
			if plainer := f(); !reflect.DeepEqual(plainer, result) {
				t.Fatalf("a plainer kernel gives %v, not %v", plainer, result)
			}
		}
	}
	return result
}

func TestUngappedAgreesWithNaive(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := drawRandom(t)
		profiles := make([]*Profile, 1+r.IntN(4))
		for i := range profiles {
			profiles[i] = randomProfile(r, Protein(), 1+r.IntN([]int{15, 500}[r.IntN(2)]))
		}
		s, seq := newShelf(profiles, 0), randomTarget(r, profiles[r.IntN(len(profiles))])
		handicap := r.IntN(40)
		var want []candidate
		for i, p := range profiles {
			if score := naiveUngapped(p, seq); score-handicap > max(0, int(unitsPerBit*ungappedFilter(p).least(0))) {
				want = append(want, candidate{int32(i), 7, uint8(score)})
			}
		}
		var u ungappedScanner // Shared, since each scan must leave it clean.
		got := sameOnEveryKernel(t, func() []candidate { return u.scan(nil, s, seq, 7, int8(handicap)) })
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestGappedAgreesWithNaive(t *testing.T) {
	var g gappedModel
	rapid.Check(t, func(t *rapid.T) {
		p, seq := drawCase(t, 300)
		// Whole units, so that it does not matter where a deletion's sum is rounded.
		const unit = math.Ln2 / unitsPerBit
		for k := range p.Transitions {
			for _, i := range []int{DeleteMatch, DeleteDelete} {
				p.Transitions[k][i] = Cost(math.Round(float64(p.Transitions[k][i])/unit) * unit)
			}
		}
		g.load(p)
		got := int(sameOnEveryKernel(t, func() uint8 { return g.best(seq) }))
		if low, high := naiveGapped(p, seq, 2*minStripes), naiveGapped(p, seq, p.Len()); got < low || got > high {
			t.Fatalf("got %d, want %d to %d", got, low, high)
		}
	})
}

func backward(d *decoder, seq []byte) float64 {
	seq = slices.Clone(seq)
	slices.Reverse(seq)
	return d.behind.run(&d.backward, seq, len(seq), d.room) - nullBits(len(seq))
}

func TestForwardAndBackwardAgreeWithNaive(t *testing.T) {
	d := decoder{room: blockVectors}
	rapid.Check(t, func(t *rapid.T) {
		p, seq := drawCase(t, 70)
		d.load(p)
		want := naiveForward(p, seq, nil)
		got := sameOnEveryKernel(t, func() [2]float64 {
			return [2]float64{d.score(seq), backward(&d, seq)}
		})
		for _, bits := range got {
			if bits != want && !(math.Abs(bits-want) < 1e-3) {
				t.Fatalf("Forward and Backward give %v, want %v", got, want)
			}
		}
	})
}

func TestPosteriorsAgreeWithNaive(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, seq := drawCase(t, 40)
		d := decoder{room: 1}
		d.load(p)
		total := d.score(seq)
		backward(&d, seq)
		i, n := rapid.IntRange(0, len(seq)-1).Draw(t, "residue"), len(d.forward.stripes)
		usage := make([]floatVector, n)
		var tops floatVector
		var where [floatLanes]int32
		addPosteriors(usage, d.ahead.row(i), d.behind.row(len(seq)-1-i), d.forward.oddsOf(seq[i]), float32(d.posterior(i, 0.5/d.ahead.move)), &tops, &where)
		// The path through no domain counts among the alternatives.
		empty := float64(len(seq))*math.Log2(d.ahead.loop) + math.Log2(d.ahead.move) - nullBits(len(seq))
		for lane, top := range tops {
			want := 0.0
			if k := lane*n + int(where[lane]); k < p.Len() {
				want = math.Exp2(naiveForward(p, seq, &[2]int{i, k + 1})) / (math.Exp2(total) + math.Exp2(empty))
			}
			if !(math.Abs(float64(top)-want) < 1e-4) || top != usage[where[lane]][lane] {
				t.Fatalf("lane %d has %v, want %v", lane, top, want)
			}
		}
	})
}

func TestDecodingIsTheSameInLittleMemory(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, seq := drawCase(t, 120)
		decode := func(room int) Hit {
			d := decoder{room: room}
			d.load(p)
			var h Hit
			if raw := d.score(seq); !math.IsInf(raw, 0) {
				h.Bits, h.Domains = d.decode(p.Alphabet, raw, true)
			}
			return h
		}
		want := sameOnEveryKernel(t, func() Hit { return decode(blockVectors) })
		if got := decode(1); !reflect.DeepEqual(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
		end := 0
		for _, d := range want.Domains {
			if d.From < end || d.To <= d.From || d.To > len(seq) || d.ProfileFrom < 0 || d.ProfileTo <= d.ProfileFrom || d.ProfileTo > p.Len() {
				t.Fatalf("impossible coordinates in %+v", want.Domains)
			}
			end = d.To
		}
	})
}

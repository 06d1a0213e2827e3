package portable

import (
	"math"
	"math/rand/v2"
	"testing"
)

func ulps(a, b float64) int64 {
	d := int64(math.Float64bits(a)) - int64(math.Float64bits(b))
	return max(d, -d)
}

// Package math is itself allowed an error of one or two units.
func TestAgreesWithMath(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 200_000 {
		for _, x := range []float64{math.Ldexp(0.5+r.Float64(), r.IntN(2040)-1020), 2 * r.Float64()} {
			if got, want := Log(x), math.Log(x); ulps(got, want) > 3 {
				t.Fatalf("Log(%v) = %v, want %v", x, got, want)
			}
		}
		for _, x := range []float64{1440*r.Float64() - 740, r.NormFloat64()} {
			if got, want := Exp(x), math.Exp(x); ulps(got, want) > 3 {
				t.Fatalf("Exp(%v) = %v, want %v", x, got, want)
			}
		}
	}
}

func TestSpecialCases(t *testing.T) {
	inf, nan := math.Inf(1), math.NaN()
	for i, c := range [][2]float64{
		{Log(0), -inf}, {Log(1), 0}, {Log(inf), inf}, {Log(-1), nan}, {Log(nan), nan}, {Log(0x1p-1074), -1074 * math.Ln2},
		{Exp(0), 1}, {Exp(-inf), 0}, {Exp(inf), inf}, {Exp(nan), nan}, {Exp(709.9), inf}, {Exp(-745), 0x1p-1074},
	} {
		if c[0] != c[1] && (!math.IsNaN(c[0]) || !math.IsNaN(c[1])) {
			t.Errorf("case %d: got %v, want %v", i, c[0], c[1])
		}
	}
}

func TestSameBitsEverywhere(t *testing.T) {
	var digest uint64
	for i := 1; i <= 100_000; i++ {
		x := float64(i) / 977
		digest = (digest*31+math.Float64bits(Log(x)))*31 + math.Float64bits(Exp(-x))
	}
	if want := uint64(0xc411eb12f62de19b); digest != want {
		t.Errorf("digest = %#x, want %#x", digest, want)
	}
}

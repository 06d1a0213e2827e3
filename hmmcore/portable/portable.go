// Package portable has a logarithm and an exponential that give the same bits
// on every processor.
//
// Those of package math do not: some are written in assembly, and the compiler
// may fuse a product and a sum in the others. Here every product is converted
// to float64, which the language defines as a barrier to fusing.
package portable

import "math"

// The high part of ln 2 has few enough bits that its product with any exponent
// is exact.
const (
	ln2High = 0x1.62e42feep-1
	ln2Low  = math.Ln2 - ln2High
)

// Log returns the natural logarithm of x, within two units in the last place.
// Its special cases are those of [math.Log].
func Log(x float64) float64 {
	exponent := int64(0)
	if !(x >= 0x1p-1022 && x <= math.MaxFloat64) {
		switch {
		case x == 0:
			return math.Inf(-1)
		case x < 0:
			return math.NaN()
		case !(x < 1):
			return x
		}
		x, exponent = x*0x1p54, -54
	}
	// Write x as (1+f)·2^k with 1+f between √½ and √2.
	const sqrtHalf = 0x3FE6A09E667F3BCD
	bits := int64(math.Float64bits(x))
	shift := (bits - sqrtHalf) >> 52
	f := math.Float64frombits(uint64(bits-shift<<52)) - 1
	k := float64(exponent + shift)

	// log(1+f) = 2 atanh s = f - s·(f - series). The odd and even terms are
	// summed apart so that they overlap in the pipeline.
	s := f / (2 + f)
	z := float64(s * s)
	w := float64(z * z)
	odd := 2.0/3 + float64(w*(2.0/7+float64(w*(2.0/11+float64(w*(2.0/15+float64(w*(2.0/19))))))))
	even := 2.0/5 + float64(w*(2.0/9+float64(w*(2.0/13+float64(w*(2.0/17+float64(w*(2.0/21))))))))
	series := float64(z*odd) + float64(w*even)
	return float64(k*ln2High) + (f - (float64(s*(f-series)) - float64(k*ln2Low)))
}

// Exp returns e to the power x, within two units in the last place. Its special
// cases are those of [math.Exp].
func Exp(x float64) float64 {
	if !(x > -746 && x < 710) {
		if x < 0 {
			return 0
		}
		return x + math.Inf(1)
	}
	// Write x as n·(ln 2)/32 + r. Adding and taking away 1.5·2^52 rounds.
	const rounder = 0x1.8p52
	steps := float64(x*(32/math.Ln2)) + rounder - rounder
	r := x - float64(steps*(ln2High/32)) - float64(steps*(ln2Low/32))
	n := int64(steps)

	z := float64(r * r)
	tail := 1.0/24 + float64(r*(1.0/120)) + float64(z*(1.0/720))
	series := r + float64(z*(0.5+float64(r*(1.0/6))+float64(z*tail)))
	root := rootsOfTwo[n&31]
	y := root + float64(root*series)

	// Two factors, since the whole power of two may not be a normal number.
	k := n >> 5
	return float64(float64(y*powerOfTwo(k/2)) * powerOfTwo(k-k/2))
}

func powerOfTwo(k int64) float64 { return math.Float64frombits(uint64(k+1023) << 52) }

// rootsOfTwo[j] is 2 to the power j/32.
var rootsOfTwo = [32]float64{
	1.0, 1.0218971486541166, 1.0442737824274138, 1.0671404006768237,
	1.0905077326652577, 1.1143867425958924, 1.1387886347566916, 1.1637248587775775,
	1.189207115002721, 1.215247359980469, 1.241857812073484, 1.2690509571917332,
	1.2968395546510096, 1.3252366431597413, 1.3542555469368927, 1.383909881963832,
	1.4142135623730951, 1.4451808069770467, 1.4768261459394993, 1.5091644275934228,
	1.5422108254079407, 1.5759808451078865, 1.6104903319492543, 1.645755478153965,
	1.681792830507429, 1.718619298122478, 1.7562521603732995, 1.7947090750031072,
	1.8340080864093424, 1.8741676341103, 1.9152065613971474, 1.9571441241754002,
}

package candidate

import (
	"math"

	"github.com/cistron-hmm/cistron/hmmcore/portable"
)

// Products here and in the inputs are wrapped in float32 wherever a sum follows,
// which stops the compiler from fusing the two on some processors.

var mantissaLogs = func() (table [256]float32) {
	for i := range table {
		table[i] = float32(portable.Log(float64(256+i) / 256))
	}
	return table
}()

// RoughLog is the natural logarithm of a positive number, to within 0.004.
func RoughLog(x float32) float32 {
	bits := math.Float32bits(x)
	return float32(float32(int32(bits>>23)-127)*math.Ln2) + mantissaLogs[bits>>15&255]
}

// squash is linear near zero and logarithmic far from it.
func squash(x float32) float32 {
	bits := math.Float32bits(x)
	size := RoughLog(1 + math.Float32frombits(bits&^(1<<31)))
	return math.Float32frombits(math.Float32bits(size) | bits&(1<<31))
}

// nats converts a coding score.
func nats[T int | int16 | int32](score T) float32 { return float32(float32(score) * (1.0 / Nat)) }

// logCount is the logarithm of one more than n.
func logCount[T int | int32](n T) float32 {
	if uint(n) < uint(len(smallLogs)) {
		return smallLogs[n]
	}
	return RoughLog(float32(n + 1))
}

var smallLogs = func() (table [512]float32) {
	for n := range table {
		table[n] = RoughLog(float32(n + 1))
	}
	return table
}()

// LogOdds returns the coding score of a ratio of probabilities.
func LogOdds(ratio float32) int16 {
	const bound = 8 * Nat
	return int16(min(max(int32(float32(RoughLog(ratio)*Nat)+2*bound+0.5)-2*bound, -bound), bound))
}

// Logit returns the log-odds of a probability, within about 9 of zero.
func Logit(p float32) float32 { return RoughLog((p + 1e-4) / (1 - p + 1e-4)) }

func flag(set bool) float32 {
	if set {
		return 1
	}
	return 0
}

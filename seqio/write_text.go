package seqio

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strconv"
)

// The writers build their lines by appending to a buffer. These helpers take
// the place of fmt and strconv, which would be most of the cost.

// appendInt appends n in decimal.
func appendInt(dst []byte, n int) []byte {
	if uint(n) >= 1e8 {
		return strconv.AppendInt(dst, int64(n), 10)
	}
	// Split into halves, quarters and digits, all lanes of one word at once.
	// The multipliers divide by 100 and by 10 within the range of a lane.
	v := uint64(n/1e4) | uint64(n%1e4)<<32
	high := v * 10486 >> 20 & 0x7f_0000007f
	v = high | (v-100*high)<<16
	high = v * 103 >> 10 & 0x000f_000f_000f_000f
	v = high | (v-10*high)<<8
	zeros := bits.TrailingZeros64(v|1<<56) / 8
	dst = binary.LittleEndian.AppendUint64(dst, (v|0x30303030_30303030)>>(8*zeros))
	return dst[:len(dst)-zeros]
}

// appendPadded appends n, which is not negative, with fill in front of it up to width.
func appendPadded(dst []byte, n, width int, fill byte) []byte {
	for rest := n; rest >= 10 && width > 1; rest /= 10 {
		width--
	}
	for ; width > 1; width-- {
		dst = append(dst, fill)
	}
	return appendInt(dst, n)
}

// appendDecimal appends x rounded to between one and three places.
func appendDecimal(dst []byte, x float32, places int) []byte {
	scale := [...]float64{1: 10, 2: 100, 3: 1000}[places]
	scaled := float64(float64(x) * scale) // Exact, and never fused with the sum below.
	if !(scaled > -1e9 && scaled < 1e9) {
		return strconv.AppendFloat(dst, float64(x), 'f', places, 32)
	}
	if scaled <= -0.5 {
		dst, scaled = append(dst, '-'), -scaled
	}
	dst = appendPadded(dst, int(scaled+0.5), places+1, '0')
	return slices.Insert(dst, len(dst)-places, '.')
}

// appendWrapped appends text as lines of the given width.
func appendWrapped(dst, text []byte, width int) []byte {
	for len(text) > 0 {
		n := min(width, len(text))
		dst = append(append(dst, text[:n]...), '\n')
		text = text[n:]
	}
	return dst
}

// An escapeSet marks the bytes that a field of some format cannot hold.
type escapeSet [256]bool

// controlsAnd returns the set of the control characters and the given ones.
func controlsAnd(reserved string) (set escapeSet) {
	for c := range byte(' ') {
		set[c] = true
	}
	set[0x7f] = true
	for _, c := range []byte(reserved) {
		set[c] = true
	}
	return set
}

// andBeyondASCII returns the set with every byte above 127 added.
func (set escapeSet) andBeyondASCII() escapeSet {
	for c := 0x80; c < len(set); c++ {
		set[c] = true
	}
	return set
}

// append appends text with the bytes of the set written as in a URL.
func (set *escapeSet) append(dst []byte, text string) []byte {
	const hex = "0123456789ABCDEF"
	plain := 0
	for i := range len(text) {
		if c := text[i]; set[c] {
			dst = append(append(dst, text[plain:i]...), '%', hex[c>>4], hex[c&15])
			plain = i + 1
		}
	}
	return append(dst, text[plain:]...)
}

package hmmcore

import (
	"math"
	"math/bits"
	"slices"

	"github.com/cistron-hmm/cistron/hmmcore/portable"
)

// Viterbi scores are integers, so their sums are associative: steps can be
// multiplied out in advance, and chunks joined exactly. A logarithm is rounded
// to scoreBits binary places. Below those lie some tie bits, which hold the
// complement of the predecessor's number, so that one max picks the best score,
// breaks a tie towards the lowest state and yields the back pointer.
const (
	scoreBits  = 24
	narrowTies = 1<<8 - 1

	// A score of dead or below is that of an impossible path. The kernels raise
	// their maxima to it, which keeps sums of three scores from overflowing.
	dead = -1 << 60
	// Every maxLeg steps or sooner, the best score is taken from all. A state
	// further behind than hopeless (over 8 million nats) is held there, so that
	// the next leg cannot take it down to dead.
	hopeless = dead / 2
	maxLeg   = 4096

	// wideBias makes the wide kernel's sums the bits of positive floats, which
	// order as the integers do. AVX2 has no maximum of 64-bit integers.
	wideBias = 1 << 62
)

type viterbiTables struct {
	tieBits int
	initial []int64
	wide    wideMax
	// single takes one step at a time, and strided as many as its table allows.
	single, strided narrowMax
	// inRows says that slot i at symbol s holds state i·M+s, as in a chain of
	// symbols in classes, so that slots turn into states without a table.
	inRows bool
}

// score returns the integer logarithm of p.
func (t *viterbiTables) score(p float64) int64 {
	if p == 0 {
		return dead
	}
	return int64(math.Round(portable.Log(p)*(1<<scoreBits))) << t.tieBits
}

func (h *HMM) newViterbiTables() *viterbiTables {
	t := &viterbiTables{tieBits: bits.Len(uint(max(h.n-1, narrowTies)))}
	for _, p := range h.model.Initial {
		t.initial = append(t.initial, t.score(max(p, h.model.Floor)))
	}
	w := &t.wide
	w.ties = 1<<t.tieBits - 1
	w.floor = dead + wideBias + w.ties
	w.tiling, w.weights = newTiling(h.n, h.transition, func(from int, p float64) int64 { return t.score(p) + wideBias + w.ties - int64(from) })
	w.oneTile = w.width == tileWidth && len(w.sources) == tileWidth && int(w.sources[h.n-1]) == h.n-1
	w.emission = emissionTable(h, w.width, func(p float64) int64 { return t.score(p) - wideBias })
	if h.live != nil {
		t.single, t.inRows = h.newNarrowMax(t), true
		for symbol, states := range h.live {
			for slot, state := range states {
				t.inRows = t.inRows && (state == Missing || int(state) == slot*len(h.live)+symbol)
			}
		}
		// Beyond this the table falls out of the second-level cache.
		const maxStridedBits = 12
		for t.strided = t.single; t.strided.stride < 4 && t.strided.indexBits()+t.single.bits <= maxStridedBits; {
			t.strided = t.strided.extend(&t.single)
		}
	}
	return t
}

// normalize takes the best of scores from them all, and reports whether any
// state is alive. Two vectors that differ by a constant become equal.
func normalize(scores []int64) bool {
	best := slices.Max(scores)
	for i, score := range scores {
		if scores[i] = dead; score > dead {
			scores[i] = max(score-best, hopeless)
		}
	}
	return best > dead
}

// A narrowMax holds the max-plus matrix of stride steps for every string of
// window+stride symbols. A cell's tie bits hold the complement of the slots
// along its best path, two bits each, with the latest highest: the order in
// which a traceback of single steps would prefer them.
type narrowMax struct {
	matrices             [][slots * slots]int64 // By the symbols' bits, oldest highest.
	bits, window, stride int
}

func (k *narrowMax) indexBits() int { return k.bits * (k.window + k.stride) }

func (h *HMM) newNarrowMax(t *viterbiTables) narrowMax {
	k := narrowMax{bits: h.model.symbolBits(), window: h.steps.window, stride: 1}
	k.matrices = make([][slots * slots]int64, 1<<k.indexBits())
	base := len(h.model.Symbols)
	for value := range h.steps.power[k.window+1] {
		index := 0
		for rest, shift := value, 0; rest > 0; rest, shift = rest/base, shift+k.bits {
			index |= rest % base << shift
		}
		matrix, s := &k.matrices[index], h.steps.stepOf(value, k.window+1)
		for cell := range matrix {
			matrix[cell] = dead
		}
		h.eachSlotPair(&s, func(cell int, from, to State) {
			matrix[cell] = max(dead, t.score(s.move(from, to))+t.score(s.emit(to))) | int64(slots-1-cell/slots)
		})
	}
	return k
}

// extend returns the table for one step more than k's.
func (k *narrowMax) extend(single *narrowMax) narrowMax {
	longer := narrowMax{bits: k.bits, window: k.window, stride: k.stride + 1}
	longer.matrices = make([][slots * slots]int64, 1<<longer.indexBits())
	for index := range longer.matrices {
		head, last := &k.matrices[index>>k.bits], &single.matrices[index&(len(single.matrices)-1)]
		for cell := range longer.matrices[index] {
			best := int64(dead)
			for via := range slots {
				step := last[slots*via+cell%slots]&^narrowTies | int64(slots-1-via)<<(2*k.stride)
				best = max(best, head[cell-cell%slots+via]+step)
			}
			longer.matrices[index][cell] = best
		}
	}
	return longer
}

// encode stores the index of a matrix for each stride of symbols, which opens
// with the window before the first.
func (k *narrowMax) encode(indexes []uint32, symbols []Symbol) {
	radix, mask := uint32(1)<<k.bits, uint32(len(k.matrices)-1)
	index := uint32(0)
	for _, symbol := range symbols[:k.window] {
		index = index*radix + uint32(symbol)
	}
	symbols = symbols[k.window:]
	if k.stride == 4 {
		// One product gathers four 16-bit fields side by side in the highest.
		r := uint64(radix)
		gather, shift := r*r*r<<48|r*r<<32|r<<16|1, radix*radix*radix*radix
		for i := range indexes {
			index = index*shift + uint32(loadFour(symbols[4*i:])*gather>>48)
			indexes[i] = index & mask
		}
		return
	}
	for i := range indexes {
		for _, symbol := range symbols[k.stride*i:][:k.stride] {
			index = index*radix + uint32(symbol)
		}
		indexes[i] = index & mask
	}
}

// advanceNarrowGo multiplies scores by each matrix in turn, and stores the tie bits of
// each slot in a byte of back.
func advanceNarrowGo(matrices [][slots * slots]int64, scores *[slots]int64, indexes, back []uint32) {
	v0, v1, v2, v3 := scores[0], scores[1], scores[2], scores[3]
	back = back[:len(indexes)]
	for i, index := range indexes {
		m := &matrices[index]
		b0 := max(max(v0+m[0], v1+m[4]), max(v2+m[8], v3+m[12]), dead)
		b1 := max(max(v0+m[1], v1+m[5]), max(v2+m[9], v3+m[13]), dead)
		b2 := max(max(v0+m[2], v1+m[6]), max(v2+m[10], v3+m[14]), dead)
		b3 := max(max(v0+m[3], v1+m[7]), max(v2+m[11], v3+m[15]), dead)
		back[i] = uint32(uint8(b0)) | uint32(uint8(b1))<<8 | uint32(uint8(b2))<<16 | uint32(uint8(b3))<<24
		v0, v1, v2, v3 = b0&^narrowTies, b1&^narrowTies, b2&^narrowTies, b3&^narrowTies
	}
	*scores = [slots]int64{v0, v1, v2, v3}
}

// trace fills path with the slots that lead to the given one at its end, and
// returns the slot before its beginning.
func (k *narrowMax) trace(path []State, back []uint32, slot uint32) uint32 {
	if k.stride == 4 {
		for i := len(back) - 1; i >= 0; i-- {
			taken := uint8(^back[i] >> (slot * 8 & 31))
			four := uint64(taken>>2) | uint64(slot)<<6
			storeFour(path[4*i:], (four|four<<14|four<<28|four<<42)&(3*lowBits))
			slot = uint32(taken & 3)
		}
		return slot
	}
	for i := len(back) - 1; i >= 0; i-- {
		taken := ^back[i] >> (slot * 8 & 31)
		for j := k.stride - 1; j >= 0; j-- {
			path[k.stride*i+j] = State(slot)
			slot = taken >> (2 * j & 31) & 3
		}
	}
	return slot
}

// A wideMax holds the scores of any model.
type wideMax struct {
	tiling
	weights     []int64 // Transitions, plus wideBias and the tie bits.
	emission    []int64 // A row for each code, less wideBias.
	ties, floor int64
	oneTile     bool // There is one, whose entries are the states in order and then padding.
}

// advanceWideGo takes a step for each code, from scores into spare and back
// again in turn, and stores each state's predecessor in a row of back.
func advanceWideGo(k *wideMax, scores, spare []int64, codes []uint32, back []State) {
	for _, code := range codes {
		emission, sources, weights := k.emission[int(code)*k.width:], k.sources, k.weights
		for tile, groups := range k.groups {
			b0, b1, b2, b3, b4, b5, b6, b7 := k.floor, k.floor, k.floor, k.floor, k.floor, k.floor, k.floor, k.floor
			for _, from := range sources[:groups*groupRows] {
				v, w := scores[from], weights[:tileWidth]
				b0, b1, b2, b3 = max(b0, v+w[0]), max(b1, v+w[1]), max(b2, v+w[2]), max(b3, v+w[3])
				b4, b5, b6, b7 = max(b4, v+w[4]), max(b5, v+w[5]), max(b6, v+w[6]), max(b7, v+w[7])
				weights = weights[tileWidth:]
			}
			for j, best := range [tileWidth]int64{b0, b1, b2, b3, b4, b5, b6, b7} {
				to := tile*tileWidth + j
				spare[to], back[to] = best&^k.ties+emission[to], State(k.ties&^best)
			}
			sources = sources[groups*groupRows:]
		}
		scores, spare, back = spare, scores, back[k.width:]
	}
}

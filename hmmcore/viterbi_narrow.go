package hmmcore

import (
	"math/bits"
	"slices"
)

// A narrowMax holds the max-plus matrix of stride steps for every string of
// window+stride symbols. A cell's tie bits hold the complement of the slots
// along its best path, with the latest highest: the order in which a traceback
// of single steps would prefer them.
type narrowMax struct {
	matrices             []int64 // By the symbols' bits, oldest highest, then by row.
	slots, slotBits      int
	bits, window, stride int
}

func (k *narrowMax) indexBits() int { return k.bits * (k.window + k.stride) }

func (k *narrowMax) matrix(index int) []int64 {
	return k.matrices[index*k.slots*k.slots:][:k.slots*k.slots]
}

// words returns the length of a stride's back pointers, which take a byte a slot.
func (k *narrowMax) words() int { return k.slots / 4 }

func (k *narrowMax) allocate() {
	k.matrices = slices.Repeat([]int64{dead}, k.slots*k.slots<<k.indexBits())
}

func (h *HMM) newNarrowMax(t *viterbiTables) narrowMax {
	count, base := len(h.live[0]), len(h.model.Symbols)
	k := narrowMax{slots: count, slotBits: bits.Len(uint(count - 1)), bits: h.model.symbolBits(), window: h.steps.window, stride: 1}
	k.allocate()
	for value := range h.steps.power[k.window+1] {
		index := 0
		for rest, shift := value, 0; rest > 0; rest, shift = rest/base, shift+k.bits {
			index |= rest % base << shift
		}
		matrix, s := k.matrix(index), h.steps.stepOf(value, k.window+1)
		h.eachSlotPair(&s, func(cell int, from, to State) {
			matrix[cell] = max(dead, t.score(s.move(from, to))+t.score(s.emit(to))) | int64(count-1-cell/count)
		})
	}
	return k
}

// longest returns the table for as many of k's steps as fit both the tie bits
// and the second-level cache.
func (k *narrowMax) longest() narrowMax {
	const mostCells = 1 << 16
	long := *k
	for (long.stride+1)*k.slotBits <= bits.Len(narrowTies) && len(long.matrices)<<k.bits <= mostCells {
		head := long
		long.stride++
		long.allocate()
		for index := range 1 << long.indexBits() {
			first, last, product := head.matrix(index>>k.bits), k.matrix(index%(1<<k.indexBits())), long.matrix(index)
			for from := range k.slots {
				row := product[from*k.slots:][:k.slots]
				for via, score := range first[from*k.slots:][:k.slots] {
					score |= int64(k.slots-1-via) << (k.slotBits * head.stride)
					for to, step := range last[via*k.slots:][:k.slots] {
						row[to] = max(row[to], score+step&^narrowTies)
					}
				}
			}
		}
	}
	return long
}

// encode stores the index of a matrix for each stride of symbols, which opens
// with the window before the first.
func (k *narrowMax) encode(indexes []uint32, symbols []Symbol) {
	radix, mask := uint32(1)<<k.bits, uint32(1)<<k.indexBits()-1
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
	if k.stride == 2 {
		for i := range indexes {
			pair := symbols[2*i:][:2]
			index = index*(radix*radix) + (uint32(pair[0])*radix + uint32(pair[1]))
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

// advance multiplies scores by each matrix in turn, and stores the tie bits of
// each slot in a byte of back.
func (k *narrowMax) advance(scores *[mostSlots]int64, indexes, back []uint32) {
	if k.slots == slots {
		advanceFour(k.matrices, scores, indexes, back)
	} else {
		advanceEight(k.matrices, scores, indexes, back)
	}
}

func advanceFourGo(matrices []int64, scores *[mostSlots]int64, indexes, back []uint32) {
	v0, v1, v2, v3 := scores[0], scores[1], scores[2], scores[3]
	for i, index := range indexes {
		m := matrices[16*int(index):][:16]
		b0 := max(max(v0+m[0], v1+m[4]), max(v2+m[8], v3+m[12]), dead)
		b1 := max(max(v0+m[1], v1+m[5]), max(v2+m[9], v3+m[13]), dead)
		b2 := max(max(v0+m[2], v1+m[6]), max(v2+m[10], v3+m[14]), dead)
		b3 := max(max(v0+m[3], v1+m[7]), max(v2+m[11], v3+m[15]), dead)
		back[i] = uint32(uint8(b0)) | uint32(uint8(b1))<<8 | uint32(uint8(b2))<<16 | uint32(uint8(b3))<<24
		v0, v1, v2, v3 = b0&^narrowTies, b1&^narrowTies, b2&^narrowTies, b3&^narrowTies
	}
	scores[0], scores[1], scores[2], scores[3] = v0, v1, v2, v3
}

func advanceEightGo(matrices []int64, scores *[mostSlots]int64, indexes, back []uint32) {
	for i, index := range indexes {
		m, v, ties := matrices[64*int(index):][:64], *scores, uint64(0)
		for to := range 8 {
			best := max(max(v[0]+m[to], v[1]+m[8+to]), max(v[2]+m[16+to], v[3]+m[24+to]),
				max(v[4]+m[32+to], v[5]+m[40+to]), max(v[6]+m[48+to], v[7]+m[56+to]), dead)
			scores[to], ties = best&^narrowTies, ties>>8|uint64(best)<<56
		}
		back[2*i], back[2*i+1] = uint32(ties), uint32(ties>>32)
	}
}

// trace fills path with the slots that lead to the given one at its end, and
// returns the slot before its beginning.
func (k *narrowMax) trace(path []State, back []uint32, slot uint32) uint32 {
	strides := len(path) / k.stride
	switch {
	case k.stride == 4:
		for i := strides - 1; i >= 0; i-- {
			taken := uint8(^back[i] >> (slot * 8 & 31))
			four := uint64(taken>>2) | uint64(slot)<<6
			storeFour(path[4*i:], (four|four<<14|four<<28|four<<42)&(3*lowBits))
			slot = uint32(taken & 3)
		}
	case k.stride == 2 && k.slots == 8:
		for i := strides - 1; i >= 0; i-- {
			words, pair := back[2*i:][:2], path[2*i:][:2]
			taken := uint32(^(uint64(words[0]) | uint64(words[1])<<32) >> (slot * 8 & 63))
			pair[0], pair[1], slot = State(taken>>3&7), State(slot), taken&7
		}
	default:
		stride, words, slotBits, mask := k.stride, k.words(), k.slotBits, uint32(k.slots-1)
		for i := strides - 1; i >= 0; i-- {
			taken := uint32(^(uint64(back[words*i]) | uint64(back[words*i+words-1])<<32) >> (slot * 8 & 63))
			for j := stride - 1; j >= 0; j-- {
				path[stride*i+j], slot = State(slot), taken>>(slotBits*j&31)&mask
			}
		}
	}
	return slot
}

// Mend writes the AVX2 kernels of the lattice that finds sequencing errors. The two low
// lanes of a vector hold the two strands, and the last four boundaries stay in registers.
package main

//go:generate go run . -out ../../../internal/cds/mend/kernels_amd64.s -pkg mend

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/cistron-hmm/cistron/cmd/asmgen/internal/emit"
)

// The offsets of a cell's fields, and its size.
const (
	codon, lost, gained, stay = 0, 8, 16, 24
	opening, closing          = 28, 36
	coding, between           = 44, 52
	afterCodon, fromBetween   = 56, 64
	cell                      = 68
)

// The sizes of a boundary's chances and of its best gains.
const chanceRow, bestRow = 8, 16

// The package's sureCodon, errorCost and doorCost.
const sureCodon, errorCost, doorCost = 1024, sureCodon, 22 * sureCodon

// apply writes an instruction of two operands, and returns the new register with its result.
func apply(instruction func(...operand.Op), x, y operand.Op) reg.VecVirtual {
	v := build.XMM()
	instruction(y, x, v)
	return v
}

func mul(x, y operand.Op) reg.VecVirtual  { return apply(build.VMULPS, x, y) }
func add(x, y operand.Op) reg.VecVirtual  { return apply(build.VADDPS, x, y) }
func plus(x, y operand.Op) reg.VecVirtual { return apply(build.VPADDD, x, y) }
func less(x, y operand.Op) reg.VecVirtual { return apply(build.VPSUBD, x, y) }
func most(x, y operand.Op) reg.VecVirtual { return apply(build.VPMAXSD, x, y) }

// shuffle takes each lane from the one that two bits of order give.
func shuffle(x operand.Op, order uint8) reg.VecVirtual {
	return apply(build.VPSHUFD, x, operand.U8(order))
}

func swap(x operand.Op) reg.VecVirtual { return shuffle(x, 0b11_10_00_01) }

// pair loads the two low lanes, and clears the others.
func pair(m operand.Mem) reg.VecVirtual {
	v := build.XMM()
	build.VMOVQ(m, v)
	return v
}

// twice loads one value into the two low lanes, and clears the others.
func twice(m operand.Mem) reg.VecVirtual {
	v := build.XMM()
	build.VMOVD(m, v)
	return shuffle(v, 0b11_10_00_00)
}

func everyLane(m operand.Mem) reg.VecVirtual {
	v := build.XMM()
	build.VBROADCASTSS(m, v)
	return v
}

func constant(name string, lanes ...operand.Constant) reg.VecVirtual {
	m, v := build.GLOBL(name, build.RODATA|build.NOPTR), build.XMM()
	for i, lane := range lanes {
		build.DATA(4*i, lane)
	}
	build.VMOVDQU(m, v)
	return v
}

// A history has the values of the boundaries one to four steps away, from index 1.
type history [5]reg.VecVirtual

func newHistory(here operand.Mem, step int) (h history) {
	for k := 1; k < len(h); k++ {
		h[k] = pair(here.Offset(k * step))
	}
	return h
}

func (h history) push(v reg.VecVirtual) {
	h[0] = v
	for k := len(h) - 1; k > 0; k-- {
		build.VMOVAPS(h[k-1], h[k])
	}
}

// repeat closes the loop.
func repeat(left reg.Register) {
	build.DECQ(left)
	build.JG(operand.LabelRef("boundary"))
	build.RET()
}

func forward() {
	build.TEXT("forwardAVX2", build.NOSPLIT, "func(cells [][17]float32)")
	cells, left := emit.Base("cells"), emit.Length("cells")
	build.SUBQ(operand.U8(4), left)
	c := operand.Mem{Base: cells, Disp: 4 * cell}
	h, outside := newHistory(c.Offset(coding), -cell), twice(c.Offset(between-cell))
	build.Label("boundary")
	reached := add(add(mul(h[3], c.Offset(codon)), mul(h[4], c.Offset(gained))), mul(h[2], c.Offset(lost)))
	closed := mul(reached, c.Offset(closing))
	h.push(add(reached, mul(outside, c.Offset(opening))))
	build.VADDPS(add(closed, swap(closed)), mul(outside, everyLane(c.Offset(stay))), outside)
	build.VMOVQ(h[1], c.Offset(coding))
	build.VMOVD(outside, c.Offset(between))
	build.ADDQ(operand.U8(cell), cells)
	repeat(left)
}

func backward() {
	build.TEXT("backwardAVX2", build.NOSPLIT, "func(cells [][17]float32, chances [][4]int16)")
	cells, chances, left := emit.Base("cells"), emit.Base("chances"), emit.Length("chances")
	offset := build.GP64()
	build.IMUL3Q(operand.U32(cell), left, offset)
	build.ADDQ(offset, cells)
	c := operand.Mem{Base: cells, Disp: -cell}
	units := constant("units", operand.F32(sureCodon), operand.F32(sureCodon), operand.F32(sureCodon), operand.F32(sureCodon/3))
	h, after := newHistory(c.Offset(afterCodon), cell), twice(c.Offset(fromBetween+cell))
	build.Label("boundary")
	onward := add(add(mul(h[3], c.Offset(3*cell+codon)), mul(h[4], c.Offset(4*cell+gained))), mul(h[2], c.Offset(2*cell+lost)))
	chance := mul(mul(shuffle(c.Offset(coding), 0b10_10_01_00), apply(build.VUNPCKLPD, onward, after)), units)
	h.push(add(onward, mul(after, c.Offset(closing))))
	opened := mul(onward, c.Offset(opening))
	build.VADDPS(add(opened, swap(opened)), mul(after, everyLane(c.Offset(stay))), after)
	build.VMOVQ(h[1], c.Offset(afterCodon))
	build.VMOVD(after, c.Offset(fromBetween))
	build.VCVTTPS2DQ(chance, chance)
	build.VMOVQ(apply(build.VPACKSSDW, chance, chance), operand.Mem{Base: chances, Index: left, Scale: chanceRow, Disp: -chanceRow})
	build.SUBQ(operand.U8(cell), cells)
	repeat(left)
}

func choose() {
	build.TEXT("chooseAVX2", build.NOSPLIT, "func(best [][4]int32, chances [][4]int16, words []uint16, costs *[64][2]int32)")
	best, chances, words, costs := emit.Base("best"), emit.Base("chances"), emit.Base("words"), emit.Pointer("costs")
	left := emit.Length("words")
	row := operand.Mem{Base: best, Disp: 4 * bestRow}
	errors := constant("errorCost", operand.U32(errorCost), operand.U32(errorCost), operand.U32(0), operand.U32(0))
	door := constant("doorCost", operand.U32(doorCost), operand.U32(doorCost), operand.U32(0), operand.U32(0))
	h, outside := newHistory(row, -bestRow), build.XMM()
	build.VPXOR(outside, outside, outside)
	build.Label("boundary")
	word, chance := build.GP64(), build.XMM()
	build.MOVWQZX(operand.Mem{Base: words}, word)
	build.ANDQ(operand.U8(63), word)
	build.VPMOVSXWD(operand.Mem{Base: chances}, chance)
	plain := most(less(h[3], pair(operand.Mem{Base: costs, Index: word, Scale: 8})), less(h[4], errors))
	reached := most(plain, less(h[2], errors))
	enters, leaves := plus(outside, less(pair(row.Offset(8)), door)), plus(reached, less(pair(row), door))
	h.push(plus(most(reached, enters), chance))
	build.VPMAXSD(most(leaves, swap(leaves)), outside, outside)
	build.VMOVQ(h[1], row)
	build.VMOVD(outside, row.Offset(8))
	build.VPADDD(shuffle(chance, 0xff), outside, outside)
	build.ADDQ(operand.U8(bestRow), best)
	build.ADDQ(operand.U8(chanceRow), chances)
	build.ADDQ(operand.U8(2), words)
	repeat(left)
}

func main() {
	forward()
	backward()
	choose()
	build.Generate()
}

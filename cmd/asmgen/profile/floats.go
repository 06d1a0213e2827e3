package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/cistron-hmm/cistron/cmd/asmgen/internal/emit"
)

// No kernel fuses a product with a sum, because its twin could not follow cheaply.
func mul(a, b Op) reg.VecVirtual { return op(VMULPS, a, b) }
func add(a, b Op) reg.VecVirtual { return op(VADDPS, a, b) }

func zero() reg.VecVirtual {
	v := YMM()
	VXORPS(v, v, v)
	return v
}

func broadcastParam(name string) reg.VecVirtual {
	param, err := Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	v := YMM()
	VBROADCASTSS(param.Addr, v)
	return v
}

// permutation declares the indexes with which each lane takes from source(lane).
func permutation(name string, source func(lane int) int) Mem {
	table := GLOBL(name, RODATA|NOPTR)
	for lane := range 8 {
		DATA(4*lane, U32(source(lane)%8))
	}
	return table
}

func permute(indexes, v reg.VecVirtual) reg.VecVirtual {
	moved := YMM()
	VPERMPS(v, indexes, moved)
	return moved
}

func forwardRow() {
	const entry, exit, mm, mi, ii, md, dd, dm, reach, stripeSize = 0, 1, 2, 3, 4, 5, 6, 7, 8, 9
	const h, insert, cellSize = 0, 1, 2
	rotation := permutation("rotateLanes", func(lane int) int { return lane + 7 })
	TEXT("forwardRowAVX2", NOSPLIT, "func(stripes []byte, odds, cells, arrivals, through *byte, begin float32) float32")
	stripe, left := slice("stripes")
	odds, cell, arrivals := emit.Pointer("odds"), emit.Pointer("cells"), emit.Pointer("arrivals")
	begin, rotate := broadcastParam("begin"), emit.Vector(rotation)

	stripesEnd, cellsEnd := GP64(), GP64()
	IMUL3Q(U32(stripeSize*vector), left, stripesEnd)
	ADDQ(stripe, stripesEnd)
	IMUL3Q(U32(cellSize*vector), left, cellsEnd)
	ADDQ(cell, cellsEnd)
	entering := emit.Vector(at(cellsEnd, 0))
	diagonal := permute(rotate, add(at(cellsEnd, h-cellSize), mul(at(stripesEnd, reach-stripeSize), entering)))
	deleted, ends := zero(), zero()

	Label("stripe")
	arrival := add(mul(at(stripe, entry), begin), diagonal)
	VMOVUPS(arrival, at(arrivals, 0))
	match := mul(at(odds, 0), arrival)
	VADDPS(at(cell, h), mul(at(stripe, reach), entering), diagonal)
	VADDPS(mul(at(stripe, exit), match), ends, ends)
	inserted := emit.Vector(at(cell, insert))
	VMOVUPS(add(add(mul(at(stripe, mm), match), inserted), mul(at(stripe, dm), deleted)), at(cell, h))
	VMOVUPS(add(mul(at(stripe, mi), match), mul(at(stripe, ii), inserted)), at(cell, insert))
	VADDPS(mul(at(stripe, md), match), mul(at(stripe, dd), deleted), deleted)
	ADDQ(U32(vector), odds)
	ADDQ(U32(vector), arrivals)
	ADDQ(U32(stripeSize*vector), stripe)
	ADDQ(U32(cellSize*vector), cell)
	DECQ(left)
	JNZ(LabelRef("stripe"))

	Comment("A prefix sum carries deletions across one, two and four lanes.")
	through := emit.Pointer("through")
	carried := permute(rotate, deleted)
	carried = add(mul(at(through, 0), permute(rotate, carried)), carried)
	for step, pairs := range []uint8{0b10_01_00_11, 0b01_00_11_10} {
		moved := YMM()
		VPERMPD(U8(pairs), carried, moved)
		carried = add(mul(at(through, step+1), moved), carried)
	}
	VMOVUPS(carried, at(cellsEnd, 0))

	sum, other := XMM(), XMM()
	VEXTRACTF128(U8(1), ends, sum)
	VADDPS(ends.AsX(), sum, sum)
	VMOVHLPS(sum, sum, other)
	VADDPS(other, sum, sum)
	VMOVSHDUP(sum, other)
	VADDSS(other, sum, sum)
	VZEROUPPER()
	Store(sum, ReturnIndex(0))
	RET()
}

func addPosteriors() {
	mirroring := permutation("mirrorLanes", func(lane int) int { return 7 - lane })
	TEXT("addPosteriorsAVX2", NOSPLIT, "func(usage []byte, ahead, behind, odds *byte, scale float32, tops, where *byte)")
	usage, left := slice("usage")
	ahead, behind, odds := emit.Pointer("ahead"), emit.Pointer("behind"), emit.Pointer("odds")
	scale, mirror, one := broadcastParam("scale"), emit.Vector(mirroring), broadcast(1, YMM())
	tops, where, stripe := zero(), zero(), zero()
	SHLQ(U8(5), left)

	Label("stripe")
	opposite := permute(mirror, emit.Vector(Mem{Base: behind, Index: left, Scale: 1, Disp: -vector}))
	p := mul(mul(opposite, scale), mul(at(odds, 0), emit.Vector(at(ahead, 0))))
	VMOVUPS(add(at(usage, 0), p), at(usage, 0))
	const greater = 0x1E
	higher := YMM()
	VCMPPS(U8(greater), tops, p, higher)
	VMAXPS(tops, p, tops)
	VBLENDVPS(higher, stripe, where, where)
	VPADDD(one, stripe, stripe)
	for _, r := range []reg.Register{usage, ahead, odds} {
		ADDQ(U32(vector), r)
	}
	SUBQ(U32(vector), left)
	JNZ(LabelRef("stripe"))

	VMOVUPS(tops, at(emit.Pointer("tops"), 0))
	VMOVUPS(where, at(emit.Pointer("where"), 0))
	VZEROUPPER()
	RET()
}

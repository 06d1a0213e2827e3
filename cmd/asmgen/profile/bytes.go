package main

import (
	. "github.com/mmcloughlin/avo/build"   //nolint:staticcheck // Instructions read as in assembly.
	. "github.com/mmcloughlin/avo/operand" //nolint:staticcheck // So do operands.
	"github.com/mmcloughlin/avo/reg"
)

const (
	floorBytes = 0x80808080
	tileDepth  = 14
)

func scanTile() {
	TEXT("scanTileAVX2", NOSPLIT, "func(rows, seq, edge []byte, limits *byte, handicap int8, best *byte) uint32")
	rows, edge := baseOf("rows"), baseOf("edge")
	seq, length := slice("seq")
	best, spare := broadcast(floorBytes, YMM()), YMM()
	var cells [tileDepth]reg.VecVirtual
	for q := range cells {
		cells[q] = YMM()
		VMOVDQA(best, cells[q])
	}
	i, row, last := GP64(), GP64(), cells[tileDepth-1]
	XORQ(i, i)

	Label("residue")
	MOVBQZX(Mem{Base: seq, Index: i, Scale: 1}, row)
	IMUL3Q(U32(tileDepth*vector), row, row)
	ADDQ(rows, row)
	Comment("The last register moves down a lane, between the tiles on either side.")
	handover := Mem{Base: edge, Index: i, Scale: 4}
	VPERM2I128(U8(0x21), handover, last, spare)
	VMOVD(last.AsX(), handover)
	VPALIGNR(U8(1), last, spare, spare)
	for q := tileDepth - 1; q > 0; q-- {
		VPADDSB(at(row, q), cells[q-1], cells[q])
	}
	VPADDSB(at(row, 0), spare, cells[0])
	Comment("Two short chains of maxima, so that rows overlap in the pipeline.")
	for _, half := range [][]reg.VecVirtual{cells[tileDepth/2:], cells[:tileDepth/2]} {
		VPMAXSB(half[len(half)-1], half[len(half)-2], spare)
		for q := len(half) - 3; q >= 0; q-- {
			VPMAXSB(half[q], spare, spare)
		}
		VPMAXSB(spare, best, best)
	}
	INCQ(i)
	CMPQ(i, length)
	JLT(LabelRef("residue"))

	VMOVDQU(best, at(pointer("best"), 0))
	handicap, passed := GP32(), GP32()
	VMOVD(Load(Param("handicap"), handicap), spare.AsX())
	VPBROADCASTB(spare.AsX(), spare)
	VPSUBSB(spare, best, best)
	VPCMPGTB(at(pointer("limits"), 0), best, best)
	VPMOVMSKB(best, passed)
	Store(passed, ReturnIndex(0))
	VZEROUPPER()
	RET()
}

func alignGapped() {
	const mi, ii, md, dd, dm, reach, stripeSize = 0, 1, 2, 3, 4, 5, 6
	const h, insert, cellSize = 0, 1, 2
	TEXT("alignGappedAVX2", NOSPLIT, "func(stripes, emissions, cells, seq []byte, through, best *byte)")
	stripes, n := slice("stripes")
	emissions, cells := baseOf("emissions"), baseOf("cells")
	seq, length := slice("seq")
	through := load(at(pointer("through"), 0))
	floor := broadcast(floorBytes, YMM())
	best, entering, diagonal, deleted := YMM(), YMM(), YMM(), YMM()
	for _, v := range []reg.VecVirtual{best, entering, diagonal} {
		VMOVDQA(floor, v)
	}
	shiftUp := func(from, to reg.VecVirtual) {
		below := YMM()
		VPERM2I128(U8(0x02), floor, from, below)
		VPALIGNR(U8(15), below, from, to)
	}

	Label("residue")
	scores := GP64()
	MOVBQZX(Mem{Base: seq}, scores)
	IMULQ(n, scores)
	SHLQ(U8(5), scores)
	ADDQ(emissions, scores)
	stripe, cell, left := copyOf(stripes), copyOf(cells), copyOf(n)
	VMOVDQA(floor, deleted)

	Label("stripe")
	match := op(VPADDSB, at(scores, 0), diagonal)
	VPMAXSB(at(cell, h), op(VPADDSB, at(stripe, reach), entering), diagonal)
	VPMAXSB(match, best, best)
	inserted := load(at(cell, insert))
	top := op(VPMAXSB, op(VPMAXSB, inserted, match), op(VPADDSB, at(stripe, dm), deleted))
	VMOVDQU(top, at(cell, h))
	VMOVDQU(op(VPMAXSB, op(VPADDSB, at(stripe, mi), match), op(VPADDSB, at(stripe, ii), inserted)), at(cell, insert))
	VPMAXSB(op(VPADDSB, at(stripe, md), match), op(VPADDSB, at(stripe, dd), deleted), deleted)
	ADDQ(U32(vector), scores)
	ADDQ(U32(stripeSize*vector), stripe)
	ADDQ(U32(cellSize*vector), cell)
	DECQ(left)
	JNZ(LabelRef("stripe"))

	Comment("Deletions cross up to two lane boundaries.")
	shiftUp(deleted, entering)
	shiftUp(op(VPMAXSB, op(VPADDSB, through, entering), deleted), entering)
	shiftUp(op(VPMAXSB, op(VPADDSB, at(stripe, reach-stripeSize), entering), top), diagonal)
	INCQ(seq)
	DECQ(length)
	JNZ(LabelRef("residue"))

	VMOVDQU(best, at(pointer("best"), 0))
	VZEROUPPER()
	RET()
}

package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/cistron-hmm/cistron/cmd/asmgen/internal/emit"
)

const (
	floorBytes = 0x80808080
	tileDepth  = 14
)

const scanSignature = "func(rows, seq, edge []byte, limits *byte, handicap int8, best *byte) uint32"

func slot(q int) int { return q%(tileDepth/2)*2 + 1 - q/(tileDepth/2) }

// tileRow returns the address of the scores for residue i.
func tileRow(rows, seq, i reg.Register) reg.Register {
	row := GP64()
	MOVBQZX(Mem{Base: seq, Index: i, Scale: 1}, row)
	IMUL3Q(U32(tileDepth*vector), row, row)
	ADDQ(rows, row)
	return row
}

// raise lifts best to the highest of cells. Only one step depends on the row
// before, so that rows overlap in the pipeline.
func raise(best, spare reg.VecVirtual, cells []reg.VecVirtual) {
	VPMAXSB(cells[len(cells)-1], cells[len(cells)-2], spare)
	for q := len(cells) - 3; q >= 0; q-- {
		VPMAXSB(cells[q], spare, spare)
	}
	VPMAXSB(spare, best, best)
}

func scanTile() {
	TEXT("scanTileAVX2", NOSPLIT, scanSignature)
	rows, edge := emit.Base("rows"), emit.Base("edge")
	seq, length := slice("seq")
	best, spare := broadcast(floorBytes, YMM()), YMM()
	var cells [tileDepth]reg.VecVirtual
	for q := range cells {
		cells[q] = YMM()
		VMOVDQA(best, cells[q])
	}
	i, last := GP64(), cells[tileDepth-1]
	XORQ(i, i)

	Label("residue")
	row := tileRow(rows, seq, i)
	Comment("The last register moves down a lane, between the tiles on either side.")
	handover := Mem{Base: edge, Index: i, Scale: 4}
	VPERM2I128(U8(0x21), handover, last, spare)
	VMOVD(last.AsX(), handover)
	VPALIGNR(U8(1), last, spare, spare)
	for q := tileDepth - 1; q > 0; q-- {
		VPADDSB(at(row, slot(q)), cells[q-1], cells[q])
	}
	VPADDSB(at(row, slot(0)), spare, cells[0])
	raise(best, spare, cells[tileDepth/2:])
	raise(best, spare, cells[:tileDepth/2])
	INCQ(i)
	CMPQ(i, length)
	JLT(LabelRef("residue"))
	finishScan(best, spare)
}

// scanTileWide keeps node q of each lane in the high half of a register, and
// node q + tileDepth/2 in the low half.
func scanTileWide() {
	wrap := GLOBL("wrapTile", RODATA|NOPTR)
	for lane := range vector {
		DATA(lane, U8(vector+lane))
	}
	for lane := range vector {
		DATA(vector+lane, U8(lane+1))
	}
	TEXT("scanTileAVX512", NOSPLIT, scanSignature)
	rows, edge := emit.Base("rows"), emit.Base("edge")
	seq, length := slice("seq")
	best, spare, indexes := broadcast(floorBytes, ZMM()), ZMM(), ZMM()
	VMOVDQU64(wrap, indexes)
	cells := make([]reg.VecVirtual, tileDepth/2)
	for q := range cells {
		cells[q] = ZMM()
		VMOVDQA64(best, cells[q])
	}
	i, firstLane, last := GP64(), K(), cells[len(cells)-1]
	MOVQ(U64(1<<63), i)
	KMOVQ(i, firstLane)
	XORQ(i, i)

	Label("residue")
	row := tileRow(rows, seq, i)
	handover := Mem{Base: edge, Index: i, Scale: 4}
	VPERMB(last, indexes, spare)
	VPBROADCASTB(handover, firstLane, spare)
	VMOVD(last.AsX(), handover)
	for q := len(cells) - 1; q > 0; q-- {
		VPADDSB(at(row, 2*q), cells[q-1], cells[q])
	}
	VPADDSB(at(row, 0), spare, cells[0])
	raise(best, spare, cells)
	INCQ(i)
	CMPQ(i, length)
	JLT(LabelRef("residue"))

	top, high := YMM(), YMM()
	VEXTRACTI64X4(U8(1), best, high)
	VPMAXSB(best.AsY(), high, top)
	finishScan(top, high)
}

func finishScan(best, spare reg.VecVirtual) {
	VMOVDQU(best, at(emit.Pointer("best"), 0))
	handicap, passed := GP32(), GP32()
	VMOVD(Load(Param("handicap"), handicap), spare.AsX())
	VPBROADCASTB(spare.AsX(), spare)
	VPSUBSB(spare, best, best)
	VPCMPGTB(at(emit.Pointer("limits"), 0), best, best)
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
	emissions, cells := emit.Base("emissions"), emit.Base("cells")
	seq, length := slice("seq")
	through := emit.Vector(at(emit.Pointer("through"), 0))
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
	stripe, cell, left := emit.Copy(stripes), emit.Copy(cells), emit.Copy(n)
	VMOVDQA(floor, deleted)

	Label("stripe")
	match := op(VPADDSB, at(scores, 0), diagonal)
	VPMAXSB(at(cell, h), op(VPADDSB, at(stripe, reach), entering), diagonal)
	VPMAXSB(match, best, best)
	inserted := emit.Vector(at(cell, insert))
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

	VMOVDQU(best, at(emit.Pointer("best"), 0))
	VZEROUPPER()
	RET()
}

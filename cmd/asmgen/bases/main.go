// Command bases writes the kernel that copies the letters of a sequence file.
package main

//go:generate go run . -out ../../../seqio/internal/bases/copy_amd64.s -pkg bases

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	// A, C, G, T and N differ in their low four bits, so a shuffle by those
	// bits gives the only letter that a byte could be.
	letters := "\xffA\xffCT\xff\xffG\xff\xff\xff\xff\xff\xffN\xff"
	constants := GLOBL("constants", RODATA|NOPTR)
	DATA(0, String(letters))
	DATA(16, U8(0xDF)) // Clears the bit of lower case.

	TEXT("copyAVX2", NOSPLIT, "func(dst, src []byte) (written, read int)")
	dst, src := Load(Param("dst").Base(), GP64()), Load(Param("src").Base(), GP64())
	lastDst, lastSrc := Load(Param("dst").Len(), GP64()), Load(Param("src").Len(), GP64())
	SUBQ(Imm(32), lastDst)
	SUBQ(Imm(32), lastSrc)
	written, read := GP64(), GP64()
	XORQ(written, written)
	XORQ(read, read)
	table, upper := YMM(), YMM()
	VBROADCASTI128(constants, table)
	VPBROADCASTB(constants.Offset(16), upper)

	Label("block")
	CMPQ(written, lastDst)
	JGT(LabelRef("done"))
	CMPQ(read, lastSrc)
	JGT(LabelRef("done"))
	text, valid, others := YMM(), YMM(), GP64()
	VPAND(at(src, read), upper, text)
	VMOVDQU(text, at(dst, written))
	VPSHUFB(text, table, valid)
	VPCMPEQB(text, valid, valid)
	VPMOVMSKB(valid, others.As32())
	INCL(others.As32())
	JNZ(LabelRef("stop"))
	ADDQ(Imm(32), written)
	ADDQ(Imm(32), read)
	JMP(LabelRef("block"))

	Label("stop")
	Comment("The carry of the increment stopped at the first byte that is no letter.")
	TZCNTL(others.As32(), others.As32())
	ADDQ(others, written)
	ADDQ(others, read)
	CMPB(at(src, read), Imm('\n'))
	JNE(LabelRef("done"))
	INCQ(read)
	JMP(LabelRef("block"))

	Label("done")
	VZEROUPPER()
	Store(written, Return("written"))
	Store(read, Return("read"))
	RET()
	Generate()
}

func at(base, index reg.Register) Mem { return Mem{Base: base, Index: index, Scale: 1} }

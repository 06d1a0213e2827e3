// Gene writes the AVX2 kernels of package gene.
//
// Both kernels rest on A, C, G and T differing in their low four bits, so that
// one byte shuffle maps 32 letters to anything. They work in blocks of 32
// results, of which the last overlaps the one before it, and stop in front of a
// block that holds any other letter.
package main

//go:generate go run . -out ../../../genemodel/gene/kernels_amd64.s -pkg gene

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/cistron-hmm/cistron/cmd/asmgen/internal/emit"
)

const block = 32

func main() {
	letters := byLetter("letters", "acgt")
	caseBit := constant("caseBit", func(int) byte { return 0x20 })
	reverseComplement(letters, caseBit)
	translate(letters, caseBit)
	build.Generate()
}

// constant declares a vector whose two 16-byte lanes are alike.
func constant(name string, at func(i int) byte) operand.Mem {
	bytes := make([]byte, block)
	for i := range bytes {
		bytes[i] = at(i % 16)
	}
	return build.ConstData(name, operand.String(bytes))
}

// byLetter declares the shuffle table that maps A, C, G and T to values.
func byLetter(name, values string) operand.Mem {
	var table [16]byte
	for i, letter := range "ACGT" {
		table[letter&15] = values[i]
	}
	return constant(name, func(i int) byte { return table[i] })
}

func shuffle(table reg.VecVirtual, indexes operand.Op) reg.VecVirtual {
	v := build.YMM()
	build.VPSHUFB(indexes, table, v)
	return v
}

// requirePlain leaves the loop unless the vectors hold only A, C, G and T, in either case.
func requirePlain(letters, caseBit reg.VecVirtual, vectors ...reg.VecVirtual) {
	wrong := build.YMM()
	for i, v := range vectors {
		difference := wrong
		if i > 0 {
			difference = build.YMM()
		}
		build.VPOR(caseBit, v, difference)
		build.VPXOR(shuffle(letters, v), difference, difference)
		if i > 0 {
			build.VPOR(difference, wrong, wrong)
		}
	}
	build.VPTEST(wrong, wrong)
	build.JNZ(operand.LabelRef("stop"))
}

// loop stores body's vector for each block of dst, and returns how far it got.
func loop(body func(at reg.Register) reg.VecVirtual) {
	dst := build.Load(build.Param("dst").Base(), build.GP64())
	last := build.Load(build.Param("dst").Len(), build.GP64())
	build.SUBQ(operand.U8(block), last)
	done, at := build.GP64(), build.GP64()
	build.XORQ(done, done)
	build.Label("next")
	build.MOVQ(done, at)
	build.CMPQ(at, last)
	build.CMOVQGT(last, at)
	build.VMOVDQU(body(at), operand.Mem{Base: dst, Index: at, Scale: 1})
	build.LEAQ(operand.Mem{Base: at, Disp: block}, done)
	build.CMPQ(at, last)
	build.JLT(operand.LabelRef("next"))
	build.Label("stop")
	build.VZEROUPPER()
	build.Store(done, build.ReturnIndex(0))
	build.RET()
}

func reverseComplement(lettersAt, caseBitAt operand.Mem) {
	flipsAt := byLetter("flips", string([]byte{'A' ^ 'T', 'C' ^ 'G', 'G' ^ 'C', 'T' ^ 'A'}))
	backwards := constant("backwards", func(i int) byte { return byte(15 - i) })
	build.TEXT("reverseComplementAVX2", build.NOSPLIT, "func(dst, src []byte) int")
	letters, caseBit, flips := emit.Vector(lettersAt), emit.Vector(caseBitAt), emit.Vector(flipsAt)
	end := build.Load(build.Param("src").Base(), build.GP64())
	build.ADDQ(build.Load(build.Param("src").Len(), build.GP64()), end)
	loop(func(at reg.Register) reg.VecVirtual {
		from := build.GP64()
		build.MOVQ(end, from)
		build.SUBQ(at, from)
		v := emit.Vector(operand.Mem{Base: from, Disp: -block})
		requirePlain(letters, caseBit, v)
		build.VPXOR(shuffle(flips, v), v, v)
		build.VPSHUFB(backwards, v, v)
		build.VPERMQ(operand.U8(0b01_00_11_10), v, v)
		return v
	})
}

func translate(lettersAt, caseBitAt operand.Mem) {
	// picks[p][t] takes, from third t of 48 bases, those at codon position p.
	var picks [3][3]operand.Mem
	for position := range 3 {
		for third := range 3 {
			picks[position][third] = constant(fmt.Sprintf("pick%d%d", position, third), func(codon int) byte {
				if base := 3*codon + position; base/16 == third {
					return byte(base % 16)
				}
				return 0x80
			})
		}
	}
	// A blend heeds only a byte's top bit, so the first base's bits go there.
	firstHigh, firstLow := byLetter("firstHigh", "\x00\x00\x80\x80"), byLetter("firstLow", "\x00\x80\x00\x80")
	second, last := byLetter("second", "\x00\x04\x08\x0c"), byLetter("third", "\x00\x01\x02\x03")

	build.TEXT("translateAVX2", build.NOSPLIT, "func(dst, src []byte, table *[64]byte) int")
	letters, caseBit := emit.Vector(lettersAt), emit.Vector(caseBitAt)
	src := build.Load(build.Param("src").Base(), build.GP64())
	table := build.Load(build.Param("table"), build.GP64())
	var quarters [4]reg.VecVirtual // By first base.
	for i := range quarters {
		quarters[i] = build.YMM()
		build.VBROADCASTI128(operand.Mem{Base: table, Disp: 16 * i}, quarters[i])
	}
	loop(func(at reg.Register) reg.VecVirtual {
		offset := build.GP64()
		build.LEAQ(operand.Mem{Base: at, Index: at, Scale: 2}, offset)
		var thirds, bases [3]reg.VecVirtual
		for i := range thirds { // Each lane gets 16 codons.
			from := operand.Mem{Base: src, Index: offset, Scale: 1, Disp: 16 * i}
			thirds[i] = emit.Vector(from)
			build.VINSERTI128(operand.U8(1), from.Offset(48), thirds[i], thirds[i])
		}
		requirePlain(letters, caseBit, thirds[:]...)
		for position := range bases {
			bases[position] = shuffle(thirds[0], picks[position][0])
			for third := 1; third < 3; third++ {
				build.VPOR(shuffle(thirds[third], picks[position][third]), bases[position], bases[position])
			}
		}
		index := shuffle(emit.Vector(second), bases[1])
		build.VPOR(shuffle(emit.Vector(last), bases[2]), index, index)
		low := shuffle(emit.Vector(firstLow), bases[0])
		ac, gt := shuffle(quarters[0], index), shuffle(quarters[2], index)
		build.VPBLENDVB(low, shuffle(quarters[1], index), ac, ac)
		build.VPBLENDVB(low, shuffle(quarters[3], index), gt, gt)
		build.VPBLENDVB(shuffle(emit.Vector(firstHigh), bases[0]), gt, ac, ac)
		return ac
	})
}

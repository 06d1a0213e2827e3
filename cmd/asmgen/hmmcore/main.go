// Hmmcore writes the AVX2 twins of package hmmcore's kernels. The Go
// functions of the same names say what each computes.
package main

//go:generate go run . -out ../../../hmmcore/kernels_amd64.s

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/cistron-hmm/cistron/cmd/asmgen/internal/emit"
)

const (
	groupRows = 4
	tileBytes = 64 // Eight columns, in two registers.
	half      = tileBytes / 2
	tiny      = 0x1p-250
	dead      = -1 << 60
	wideBias  = 1 << 62
)

// The offsets of the fields of wideMax and wideMatrix, which open alike.
const (
	groupsField   = 0
	sourcesField  = 24
	widthField    = 48
	weightsField  = 56
	emissionField = 80
	tiesField     = 104
	floorField    = 112
)

func main() {
	advanceNarrow("advanceFourAVX2", 1)
	advanceNarrow("advanceEightAVX2", 2)
	advance()
	sweep("forwardWideAVX2", "rows", true)
	sweep("backwardWideAVX2", "rows, scratch", false)
	weigh()
	tally()
	Generate()
}

func at(r reg.Register, offset int) Mem { return Mem{Base: r, Disp: offset} }

func indexed(r, index reg.Register, offset int) Mem {
	return Mem{Base: r, Index: index, Scale: 1, Disp: offset}
}

func zero() reg.Register {
	r := GP64()
	XORQ(r, r)
	return r
}

func zeroVector() reg.VecVirtual {
	y := YMM()
	VXORPD(y, y, y)
	return y
}

func broadcast(from Op) reg.VecVirtual {
	y := YMM()
	VBROADCASTSD(from, y)
	return y
}

// A matrix is a pointer to a wideMax or wideMatrix, with its row size in bytes.
type matrix struct{ pointer, rowBytes reg.Register }

func loadMatrix(name string) matrix {
	m := matrix{pointer: emit.Pointer(name)}
	m.rowBytes = emit.Copy(at(m.pointer, widthField))
	SHLQ(Imm(3), m.rowBytes)
	return m
}

// rowOffset returns the offset of the row for the code at the given address.
func (m matrix) rowOffset(code Mem) reg.Register {
	r := GP64()
	MOVL(code, r.As32())
	IMULQ(m.rowBytes, r)
	return r
}

func (m matrix) emissionRow(code Mem) reg.Register {
	r := m.rowOffset(code)
	ADDQ(at(m.pointer, emissionField), r)
	return r
}

// eachColumns emits a loop over the tiles of a row, whose offset body is given.
func (m matrix) eachColumns(label string, body func(offset reg.Register)) {
	offset := zero()
	Label(label)
	body(offset)
	ADDQ(Imm(tileBytes), offset)
	CMPQ(offset, m.rowBytes)
	JB(LabelRef(label))
}

// eachTile emits a loop over the tiles. The body calls eachGroup once, with the
// code for a group, whose rows are at sources and whose cells are at cells.
func (m matrix) eachTile(cells reg.Register, body func(offset reg.Register, eachGroup func(func(sources reg.Register)))) {
	groups, sources := emit.Copy(at(m.pointer, groupsField)), emit.Copy(at(m.pointer, sourcesField))
	m.eachColumns("tile", func(offset reg.Register) {
		body(offset, func(group func(reg.Register)) {
			left := GP32()
			MOVL(at(groups, 0), left)
			Label("group")
			group(sources)
			ADDQ(Imm(4*groupRows), sources)
			ADDQ(U32(groupRows*tileBytes), cells)
			DECL(left)
			JNZ(LabelRef("group"))
		})
		ADDQ(Imm(4), groups)
	})
}

// source returns the address in vector of a group's row.
func source(vector, sources reg.Register, row int) Mem {
	index := GP64()
	MOVL(at(sources, 4*row), index.As32())
	return Mem{Base: vector, Index: index, Scale: 8}
}

// reduce emits one tile of a vector's product with the matrix, in the semiring
// of times and add, and returns its two halves.
func reduce(vector, weights reg.Register, eachGroup func(func(reg.Register)), identity func() reg.VecVirtual, times, add func(...Op)) [2]reg.VecVirtual {
	var partial [groupRows][2]reg.VecVirtual
	for row := range partial {
		partial[row] = [2]reg.VecVirtual{identity(), identity()}
	}
	eachGroup(func(sources reg.Register) {
		for row := range partial {
			v := broadcast(source(vector, sources, row))
			for h, sum := range partial[row] {
				term := YMM()
				times(at(weights, row*tileBytes+h*half), v, term)
				add(term, sum, sum)
			}
		}
	})
	for h := range 2 {
		add(partial[1][h], partial[0][h], partial[0][h])
		add(partial[3][h], partial[2][h], partial[2][h])
		add(partial[2][h], partial[0][h], partial[0][h])
	}
	return partial[0]
}

// packWords returns the eight small numbers of a and b in 16 bits each. It spoils a.
func packWords(a, b reg.VecVirtual) reg.Register {
	high, packed := XMM(), a.AsX()
	VPACKUSDW(b, a, a)
	VEXTRACTI128(Imm(1), a, high)
	VPACKUSDW(high, packed, packed)
	VPSHUFD(Imm(0xd8), packed, packed)
	return packed
}

func constant(bits uint64) reg.VecVirtual {
	r, x := GP64(), XMM()
	MOVQ(U64(bits), r)
	VMOVQ(r, x)
	return broadcast(x)
}

// lane returns one of the four scores in y, in all four places.
func lane(y reg.VecVirtual, i int) reg.VecVirtual {
	all := YMM()
	VPERMQ(Imm(uint64(0x55*i)), y, all)
	return all
}

func plus(a Op, b reg.VecVirtual) reg.VecVirtual {
	y := YMM()
	VPADDQ(a, b, y)
	return y
}

// advanceNarrow keeps four scores in each of some registers. They carry wideBias,
// so that they can be compared as floats.
func advanceNarrow(name string, registers int) {
	TEXT(name, NOSPLIT, "func(matrices []int64, scores *[8]int64, indexes, back []uint32)")
	matrices, scores, indexes, back, steps := emit.Base("matrices"), Load(Param("scores"), GP64()), emit.Base("indexes"), emit.Base("back"), emit.Length("indexes")
	bias, floor, ties := constant(wideBias), constant(wideBias+dead), constant(0xff)
	var v []reg.VecVirtual
	for h := range registers {
		v = append(v, plus(at(scores, h*half), bias))
	}

	Label("step")
	m, rowBytes := GP64(), registers*half
	MOVL(at(indexes, 0), m.As32())
	IMUL3Q(U32(4*registers*rowBytes), m, m)
	ADDQ(matrices, m)
	// from returns the best way into each slot from some consecutive ones.
	var from func(first, count int) []reg.VecVirtual
	from = func(first, count int) (best []reg.VecVirtual) {
		if count == 1 {
			score := lane(v[first/4], first%4)
			for h := range v {
				best = append(best, plus(at(m, first*rowBytes+h*half), score))
			}
			return best
		}
		best = from(first, count/2)
		for h, y := range from(first+count/2, count/2) {
			VMAXPD(y, best[h], best[h])
		}
		return best
	}
	best := from(0, 4*registers)
	for h, y := range best {
		VMAXPD(floor, y, y)
		VPANDN(y, ties, v[h])
		VPAND(ties, y, y)
	}
	packed := packWords(best[0], best[registers-1])
	VPACKUSWB(packed, packed, packed)
	map[int]func(Op, Op){1: VMOVD, 2: VMOVQ}[registers](packed, at(back, 0))
	ADDQ(Imm(uint64(4*registers)), back)
	ADDQ(Imm(4), indexes)
	DECQ(steps)
	JNZ(LabelRef("step"))

	for h, y := range v {
		VPSUBQ(bias, y, y)
		VMOVDQU(y, at(scores, h*half))
	}
	VZEROUPPER()
	RET()
}

func advance() {
	TEXT("advanceWideAVX2", NOSPLIT, "func(k *byte, scores, spare []int64, codes []uint32, back []uint16)")
	m := loadMatrix("k")
	scores, spare, codes, back := emit.Base("scores"), emit.Base("spare"), emit.Base("codes"), emit.Base("back")
	steps := AllocLocal(8)
	MOVQ(emit.Length("codes"), steps)
	ties, floor := broadcast(at(m.pointer, tiesField)), broadcast(at(m.pointer, floorField))
	identity := func() reg.VecVirtual {
		y := YMM()
		VMOVDQA(floor, y)
		return y
	}

	Label("step")
	emission, weights := m.emissionRow(at(codes, 0)), emit.Copy(at(m.pointer, weightsField))
	m.eachTile(weights, func(offset reg.Register, eachGroup func(func(reg.Register))) {
		best := reduce(scores, weights, eachGroup, identity, VPADDQ, VMAXPD)
		for h, y := range best {
			score := YMM()
			VPANDN(y, ties, score)
			VPADDQ(indexed(emission, offset, h*half), score, score)
			VMOVDQU(score, indexed(spare, offset, h*half))
		}
		for _, y := range best {
			VPANDN(ties, y, y)
		}
		VMOVDQU(packWords(best[0], best[1]), at(back, 0))
		ADDQ(Imm(16), back)
	})
	XCHGQ(scores, spare)
	ADDQ(Imm(4), codes)
	DECQ(steps)
	JNZ(LabelRef("step"))
	VZEROUPPER()
	RET()
}

func sweep(name, slices string, forward bool) {
	TEXT(name, NOSPLIT, "func(m *byte, "+slices+" []float64, codes []uint32) int")
	m := loadMatrix("m")
	row, code, left := emit.Base("rows"), emit.Base("codes"), emit.Length("codes")
	if !forward {
		LEAQ(Mem{Base: code, Index: left, Scale: 4, Disp: -4}, code)
		last := emit.Copy(left)
		IMULQ(m.rowBytes, last)
		ADDQ(last, row)
	}
	limit, tinies := constant(math.Float64bits(tiny)), zeroVector()

	Label("step")
	emission := m.emissionRow(at(code, 0))
	var vector reg.Register
	if forward {
		vector = emit.Copy(row)
		ADDQ(m.rowBytes, row)
		ADDQ(Imm(4), code)
	} else {
		vector = emit.Base("scratch")
		m.eachColumns("emit", func(offset reg.Register) {
			for h := range 2 {
				y := YMM()
				VMOVUPD(indexed(row, offset, h*half), y)
				VMULPD(indexed(emission, offset, h*half), y, y)
				VMOVUPD(y, indexed(vector, offset, h*half))
			}
		})
		SUBQ(m.rowBytes, row)
		SUBQ(Imm(4), code)
	}
	weights := emit.Copy(at(m.pointer, weightsField))
	m.eachTile(weights, func(offset reg.Register, eachGroup func(func(reg.Register))) {
		for h, y := range reduce(vector, weights, eachGroup, zeroVector, VMULPD, VADDPD) {
			if forward {
				VMULPD(indexed(emission, offset, h*half), y, y)
			}
			VMOVUPD(y, indexed(row, offset, h*half))
			Comment("Gather the bits of the values below the limit; zeros have none.")
			below := YMM()
			VCMPPD(Imm(1), limit, y, below)
			VANDPD(y, below, below)
			VORPD(below, tinies, tinies)
		}
	})
	DECQ(left)
	JZ(LabelRef("done"))
	VPTEST(tinies, tinies)
	JZ(LabelRef("step"))

	Label("done")
	taken := emit.Length("codes")
	SUBQ(left, taken)
	Store(taken, ReturnIndex(0))
	VZEROUPPER()
	RET()
}

func weigh() {
	TEXT("weighWideAVX2", NOSPLIT, "func(m *byte, emitted, alpha, beta []float64, codes []uint32, stepWeights, rowWeights []float64)")
	m := loadMatrix("m")
	alpha, beta, codes, steps := emit.Base("alpha"), emit.Base("beta"), emit.Base("codes"), emit.Length("codes")
	emitted, stepWeights, rowWeights, t := emit.Base("emitted"), emit.Base("stepWeights"), emit.Base("rowWeights"), zero()

	Label("step")
	sums := m.rowOffset(Mem{Base: codes, Index: t, Scale: 4})
	emission := emit.Copy(at(m.pointer, emissionField))
	ADDQ(sums, emission)
	ADDQ(emitted, sums)
	stepWeight := broadcast(Mem{Base: stepWeights, Index: t, Scale: 8})
	rowWeight := broadcast(Mem{Base: rowWeights, Index: t, Scale: 8})
	m.eachColumns("tile", func(offset reg.Register) {
		for h := range 2 {
			b, y := YMM(), YMM()
			VMOVUPD(indexed(beta, offset, h*half), b)
			VMULPD(indexed(alpha, offset, h*half), b, y)
			VMULPD(rowWeight, y, y)
			VADDPD(indexed(sums, offset, h*half), y, y)
			VMOVUPD(y, indexed(sums, offset, h*half))
			VMULPD(stepWeight, b, b)
			VMULPD(indexed(emission, offset, h*half), b, b)
			VMOVUPD(b, indexed(beta, offset, h*half))
		}
	})
	ADDQ(m.rowBytes, alpha)
	ADDQ(m.rowBytes, beta)
	INCQ(t)
	CMPQ(t, steps)
	JB(LabelRef("step"))
	VZEROUPPER()
	RET()
}

func tally() {
	TEXT("tallyWideAVX2", NOSPLIT, "func(m *byte, moves, alpha, beta []float64)")
	m := loadMatrix("m")
	moves, end := emit.Base("moves"), emit.Length("beta")
	SHLQ(Imm(3), end)
	m.eachTile(moves, func(offset reg.Register, eachGroup func(func(reg.Register))) {
		eachGroup(func(sources reg.Register) {
			var (
				columns [groupRows]reg.Register // Of alpha.
				sums    [groupRows][2]reg.VecVirtual
			)
			for row := range columns {
				columns[row] = emit.Base("alpha")
				LEAQ(source(columns[row], sources, row), columns[row])
				for h := range 2 {
					sums[row][h] = YMM()
					VMOVUPD(at(moves, row*tileBytes+h*half), sums[row][h])
				}
			}
			beta, position := emit.Base("beta"), zero()
			ADDQ(offset, beta)
			Label("position")
			b := [2]reg.VecVirtual{YMM(), YMM()}
			VMOVUPD(indexed(beta, position, 0), b[0])
			VMOVUPD(indexed(beta, position, half), b[1])
			for row, column := range columns {
				a := broadcast(indexed(column, position, 0))
				for h, sum := range sums[row] {
					term := YMM()
					VMULPD(b[h], a, term)
					VADDPD(term, sum, sum)
				}
			}
			ADDQ(m.rowBytes, position)
			CMPQ(position, end)
			JB(LabelRef("position"))
			for row := range sums {
				for h, sum := range sums[row] {
					VMOVUPD(sum, at(moves, row*tileBytes+h*half))
				}
			}
		})
	})
	VZEROUPPER()
	RET()
}

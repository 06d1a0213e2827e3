// Package emit has the steps that the AVX2 generators share. Each writes an
// instruction, and returns the new register that holds its result.
package emit

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Pointer loads a parameter that is a pointer.
func Pointer(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

// Base loads the address of a parameter that is a slice.
func Base(name string) reg.Register { return build.Load(build.Param(name).Base(), build.GP64()) }

// Length loads the length of a parameter that is a slice.
func Length(name string) reg.Register { return build.Load(build.Param(name).Len(), build.GP64()) }

// Copy copies 64 bits from a register or from memory.
func Copy(from operand.Op) reg.Register {
	r := build.GP64()
	build.MOVQ(from, r)
	return r
}

// Vector loads 32 bytes.
func Vector(m operand.Mem) reg.VecVirtual {
	v := build.YMM()
	build.VMOVDQU(m, v)
	return v
}

// Profile writes the vector kernels of hmmcore/profile. The recurrences and the
// layouts are described there, beside each kernel's twin in Go.
package main

//go:generate go run . -out ../../../hmmcore/profile/kernels_amd64.s -pkg profile

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/cistron-hmm/cistron/cmd/asmgen/internal/emit"
)

const vector = 32 // Bytes.

func main() {
	scanTile()
	scanTileWide()
	alignGapped()
	forwardRow()
	addPosteriors()
	Generate()
}

func slice(name string) (base, length reg.Register) {
	return emit.Base(name), emit.Length(name)
}

// at addresses the nth vector from base.
func at(base reg.Register, n int) Mem { return Mem{Base: base, Disp: n * vector} }

// op returns a new register that holds the result of a three-operand instruction.
func op(instruction func(...Op), a, b Op) reg.VecVirtual {
	result := YMM()
	instruction(a, b, result)
	return result
}

// broadcast fills v with a 32-bit pattern.
func broadcast(pattern uint32, v reg.VecVirtual) reg.VecVirtual {
	r := GP32()
	MOVL(U32(pattern), r)
	VMOVD(r, v.AsX())
	VPBROADCASTD(v.AsX(), v)
	return v
}

package gene

import "golang.org/x/sys/cpu"

// The kernels are written by cmd/asmgen/gene. They need at least a block of
// dst, and return how much of it they filled before meeting a letter other than
// A, C, G or T.

//go:noescape
func translateAVX2(dst, src []byte, table *[64]byte) int

//go:noescape
func reverseComplementAVX2(dst, src []byte) int

func translateBlocks(dst, src []byte, table *[64]byte) int {
	if !cpu.X86.HasAVX2 || len(dst) < block {
		return 0
	}
	return translateAVX2(dst, src[:3*len(dst)], table)
}

func reverseComplementBlocks(dst, src []byte) int {
	if !cpu.X86.HasAVX2 || len(dst) < block {
		return 0
	}
	return reverseComplementAVX2(dst, src[:len(dst)])
}

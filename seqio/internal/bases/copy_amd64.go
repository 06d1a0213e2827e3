package bases

import "golang.org/x/sys/cpu"

// copyVector is Copy, but leaves the last bytes of either slice undone.
func copyVector(dst, src []byte) (written, read int) {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasBMI1 {
		return 0, 0
	}
	return copyAVX2(dst, src)
}

//go:noescape
func copyAVX2(dst, src []byte) (written, read int)

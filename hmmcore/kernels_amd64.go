package hmmcore

import "golang.org/x/sys/cpu"

func advanceFour(matrices []int64, scores *[mostSlots]int64, indexes, back []uint32) {
	if cpu.X86.HasAVX2 {
		advanceFourAVX2(matrices, scores, indexes, back)
	} else {
		advanceFourGo(matrices, scores, indexes, back)
	}
}

func advanceEight(matrices []int64, scores *[mostSlots]int64, indexes, back []uint32) {
	if cpu.X86.HasAVX2 {
		advanceEightAVX2(matrices, scores, indexes, back)
	} else {
		advanceEightGo(matrices, scores, indexes, back)
	}
}

func advanceWide(k *wideMax, scores, spare []int64, codes []uint32, back []State) {
	if cpu.X86.HasAVX2 {
		advanceWideAVX2(k, scores, spare, codes, back)
	} else {
		advanceWideGo(k, scores, spare, codes, back)
	}
}

func forwardWide(m *wideMatrix, rows []float64, codes []uint32) int {
	if cpu.X86.HasAVX2 {
		return forwardWideAVX2(m, rows, codes)
	}
	return forwardWideGo(m, rows, codes)
}

func backwardWide(m *wideMatrix, rows, scratch []float64, codes []uint32) int {
	if cpu.X86.HasAVX2 {
		return backwardWideAVX2(m, rows, scratch, codes)
	}
	return backwardWideGo(m, rows, scratch, codes)
}

func weighWide(m *wideMatrix, emitted, alpha, beta []float64, codes []uint32, stepWeights, rowWeights []float64) {
	if cpu.X86.HasAVX2 {
		weighWideAVX2(m, emitted, alpha, beta, codes, stepWeights, rowWeights)
	} else {
		weighWideGo(m, emitted, alpha, beta, codes, stepWeights, rowWeights)
	}
}

func tallyWide(m *wideMatrix, moves, alpha, beta []float64) {
	if cpu.X86.HasAVX2 {
		tallyWideAVX2(m, moves, alpha, beta)
	} else {
		tallyWideGo(m, moves, alpha, beta)
	}
}

// These need at least one code, or one row. cmd/asmgen/hmmcore writes them.

//go:noescape
func advanceFourAVX2(matrices []int64, scores *[mostSlots]int64, indexes, back []uint32)

//go:noescape
func advanceEightAVX2(matrices []int64, scores *[mostSlots]int64, indexes, back []uint32)

//go:noescape
func advanceWideAVX2(k *wideMax, scores, spare []int64, codes []uint32, back []State)

//go:noescape
func forwardWideAVX2(m *wideMatrix, rows []float64, codes []uint32) int

//go:noescape
func backwardWideAVX2(m *wideMatrix, rows, scratch []float64, codes []uint32) int

//go:noescape
func weighWideAVX2(m *wideMatrix, emitted, alpha, beta []float64, codes []uint32, stepWeights, rowWeights []float64)

//go:noescape
func tallyWideAVX2(m *wideMatrix, moves, alpha, beta []float64)

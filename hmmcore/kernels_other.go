//go:build !amd64

package hmmcore

var (
	advanceNarrow = advanceNarrowGo
	advanceWide   = advanceWideGo
	forwardWide   = forwardWideGo
	backwardWide  = backwardWideGo
	weighWide     = weighWideGo
	tallyWide     = tallyWideGo
)

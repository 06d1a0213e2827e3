//go:build !amd64

package hmmcore

var (
	advanceFour  = advanceFourGo
	advanceEight = advanceEightGo
	advanceWide  = advanceWideGo
	forwardWide  = forwardWideGo
	backwardWide = backwardWideGo
	weighWide    = weighWideGo
	tallyWide    = tallyWideGo
)

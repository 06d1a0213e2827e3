//go:build !amd64

package hmmcore

var (
	advanceWide  = advanceWideGo
	forwardWide  = forwardWideGo
	backwardWide = backwardWideGo
	weighWide    = weighWideGo
	tallyWide    = tallyWideGo
)

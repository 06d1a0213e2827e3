//go:build !amd64 && !arm64

package profile

func scanTile(t *tile, seq []byte, edge []int32, handicap int8, best *byteVector) uint32 {
	return scanTileGo(t, seq, edge, handicap, best)
}

func alignGapped(g *gappedModel, seq []byte, best *byteVector) { alignGappedGo(g, seq, best) }

func forwardRow(m *forwardModel, odds, cells, arrivals []floatVector, begin float32) float32 {
	return forwardRowGo(m, odds, cells, arrivals, begin)
}

func addPosteriors(usage, ahead, behind, odds []floatVector, scale float32, tops *floatVector, where *[floatLanes]int32) {
	addPosteriorsGo(usage, ahead, behind, odds, scale, tops, where)
}

package profile

import "golang.org/x/sys/cpu"

// Each kernel gives the same bits as its twin in Go, which documents it.

func scanTile(t *tile, seq []byte, edge []int32, handicap int8, best *byteVector) uint32 {
	if !cpu.ARM64.HasASIMD {
		return scanTileGo(t, seq, edge, handicap, best)
	}
	scanTileNEON(&t.rows[0], &seq[0], len(seq), &edge[0], best)
	return t.passing(best, handicap)
}

func alignGapped(g *gappedModel, seq []byte, best *byteVector) {
	if !cpu.ARM64.HasASIMD {
		alignGappedGo(g, seq, best)
		return
	}
	alignGappedNEON(&g.stripes[0], len(g.stripes), &g.emissions[0], &g.cells[0], &seq[0], len(seq), &g.through, best)
}

func forwardRow(m *forwardModel, odds, cells, arrivals []floatVector, begin float32) float32 {
	if !cpu.ARM64.HasASIMD {
		return forwardRowGo(m, odds, cells, arrivals, begin)
	}
	return forwardRowNEON(&m.stripes[0], len(m.stripes), &odds[0], &cells[0], &arrivals[0], &m.through, begin)
}

func addPosteriors(usage, ahead, behind, odds []floatVector, scale float32, tops *floatVector, where *[floatLanes]int32) {
	addPosteriorsGo(usage, ahead, behind, odds, scale, tops, where)
}

//go:noescape
func scanTileNEON(rows *tileRow, seq *byte, length int, edge *int32, best *byteVector)

//go:noescape
func alignGappedNEON(stripes *gappedStripe, n int, emissions *byteVector, cells *gappedCells, seq *byte, length int, through, best *byteVector)

//go:noescape
func forwardRowNEON(stripes *forwardStripe, n int, odds, cells, arrivals *floatVector, through *[3]floatVector, begin float32) float32

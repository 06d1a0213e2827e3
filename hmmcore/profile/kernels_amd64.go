package profile

import "golang.org/x/sys/cpu"

// Each kernel gives the same bits as its twin in Go, which documents it.

func scanTile(t *tile, seq []byte, edge []int32, handicap int8, best *byteVector) uint32 {
	if !cpu.X86.HasAVX2 {
		return scanTileGo(t, seq, edge, handicap, best)
	} else if cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI {
		return scanTileAVX512(t.rows, seq, edge, &t.limits, handicap, best)
	}
	return scanTileAVX2(t.rows, seq, edge, &t.limits, handicap, best)
}

func alignGapped(g *gappedModel, seq []byte, best *byteVector) {
	if !cpu.X86.HasAVX2 {
		alignGappedGo(g, seq, best)
		return
	}
	alignGappedAVX2(g.stripes, g.emissions, g.cells, seq, &g.through, best)
}

func forwardRow(m *forwardModel, odds, cells, arrivals []floatVector, begin float32) float32 {
	if !cpu.X86.HasAVX2 {
		return forwardRowGo(m, odds, cells, arrivals, begin)
	}
	return forwardRowAVX2(m.stripes, &odds[0], &cells[0], &arrivals[0], &m.through, begin)
}

func addPosteriors(usage, ahead, behind, odds []floatVector, scale float32, tops *floatVector, where *[floatLanes]int32) {
	if !cpu.X86.HasAVX2 {
		addPosteriorsGo(usage, ahead, behind, odds, scale, tops, where)
		return
	}
	addPosteriorsAVX2(usage, &ahead[0], &behind[0], &odds[0], scale, tops, where)
}

//go:noescape
func scanTileAVX2(rows []tileRow, seq []byte, edge []int32, limits *byteVector, handicap int8, best *byteVector) uint32

//go:noescape
func scanTileAVX512(rows []tileRow, seq []byte, edge []int32, limits *byteVector, handicap int8, best *byteVector) uint32

//go:noescape
func alignGappedAVX2(stripes []gappedStripe, emissions []byteVector, cells []gappedCells, seq []byte, through, best *byteVector)

//go:noescape
func forwardRowAVX2(stripes []forwardStripe, odds, cells, arrivals *floatVector, through *[3]floatVector, begin float32) float32

//go:noescape
func addPosteriorsAVX2(usage []floatVector, ahead, behind, odds *floatVector, scale float32, tops *floatVector, where *[floatLanes]int32)

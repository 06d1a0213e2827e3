package profile

// The first filter finds the best ungapped local alignment,
//
//	H(i,k) = max(0, H(i-1,k-1) + score(k, x[i])),
//
// which costs one saturating addition and one maximum for 32 or 64 cells. It sees
// every pair of profile and target, so it bounds the speed of a search.
//
// Profiles are laid end to end on a tape, which is cut into tiles that fit in
// the vector registers. A tile is striped (Farrar 2007): each lane holds
// consecutive nodes, one in each register, so that a step along the diagonal is
// a move to the next register and only the last one has to change lanes. Every
// profile starts in a lane of its own, so each lane's maximum belongs to one
// profile, and short profiles waste no room.

import (
	"math"
	"math/bits"
	"slices"
)

// Filter scores are quarter bits in a signed byte. They start from floor, so
// that saturation is the max(0, ·) of a local alignment.
const (
	unitsPerBit = 4
	floor       = math.MinInt8
	byteLanes   = 32
)

type byteVector = [byteLanes]int8

var floorVector = func() (v byteVector) {
	for lane := range v {
		v[lane] = floor
	}
	return v
}()

// quantize rounds nats to filter units.
func quantize(nats float32) int8 {
	units := int32(float32(nats*(unitsPerBit*math.Log2E))+(0.5-floor)) + floor
	return int8(min(max(units, floor), math.MaxInt8))
}

const (
	tileDepth = 14 // Nodes in a lane: the registers that the kernel can spare.
	// Two impossible nodes after a profile bring any score back to the floor.
	tileSpacer = 2
	// shelfTiles keeps a shelf in the second-level cache.
	shelfTiles = 24
)

// A tileRow has the scores of one symbol. The tape runs from the last lane to
// the first, which is the cheap one to store.
type tileRow = [tileDepth]byteVector

// slot returns where a tileRow keeps each lane's qth node. Nodes that are half
// a lane apart lie side by side, so that a 64-byte register can hold both.
func slot(q int) int { return q%(tileDepth/2)*2 + 1 - q/(tileDepth/2) }

type tile struct {
	rows    []tileRow // By symbol.
	limits  byteVector
	profile [byteLanes]int32
}

// A shelf is a tape of whole profiles.
type shelf []tile

func lanesOf(p *Profile) int { return (p.Len() + tileSpacer + tileDepth - 1) / tileDepth }

// newShelf lays out profiles, numbering them from first.
func newShelf(profiles []*Profile, first int) shelf {
	a, lanes := profiles[0].Alphabet, 0
	for _, p := range profiles {
		lanes += lanesOf(p)
	}
	s := make(shelf, (lanes+byteLanes-1)/byteLanes)
	symbols := int(a.stop()) + 1
	rows := make([]tileRow, len(s)*symbols)
	for i := range rows {
		for q := range tileDepth {
			rows[i][q] = floorVector
		}
	}
	for i := range s {
		s[i].rows = rows[i*symbols:][:symbols]
		for lane := range byteLanes {
			s[i].limits[lane] = math.MaxInt8
		}
	}
	var scores [maxSymbols]float32
	at := 0
	for i, p := range profiles {
		limit := floor + min(max(int(unitsPerBit*ungappedFilter(p).least(0)), 0), math.MaxUint8)
		for k := range p.Len() {
			t, lane := &s[(at+k/tileDepth)/byteLanes], byteLanes-1-(at+k/tileDepth)%byteLanes
			t.limits[lane], t.profile[lane] = int8(limit), int32(first+i)
			a.logOdds(&scores, p.Emissions(k+1))
			for x := range t.rows {
				t.rows[x][slot(k%tileDepth)][lane] = quantize(scores[x])
			}
		}
		at += lanesOf(p)
	}
	return s
}

// A candidate is a pair that has passed the first filter.
type candidate struct {
	profile, target int32
	score           uint8
}

// An ungappedScanner is one worker's memory for the first filter.
type ungappedScanner struct {
	// edge hands each row's last cell from a tile to the next, in the low byte.
	// The spacer at the end of a shelf leaves it at the floor.
	edge []int32
}

// scan appends the profiles of s whose best segment in seq scores more than
// their limit and handicap together.
func (u *ungappedScanner) scan(dst []candidate, s shelf, seq []byte, target int32, handicap int8) []candidate {
	if needed := len(seq) + byteLanes/4; len(u.edge) < needed { // The kernel loads a whole vector.
		u.edge = slices.Repeat([]int32{floor}, max(needed, 2*len(u.edge)))
	}
	var best byteVector
	begin := len(dst)
	for i := range s {
		t := &s[i]
		for passed := scanTile(t, seq, u.edge, handicap, &best); passed != 0; {
			lane := bits.Len32(passed) - 1
			passed &^= 1 << lane
			c := candidate{t.profile[lane], target, uint8(int(best[lane]) - floor)}
			if last := len(dst) - 1; last >= begin && dst[last].profile == c.profile {
				dst[last].score = max(dst[last].score, c.score)
			} else {
				dst = append(dst, c)
			}
		}
	}
	return dst
}

func addBytes(a, b int8) int8 { return int8(min(max(int32(a)+int32(b), floor), math.MaxInt8)) }

// scanTileGo sets best to each lane's highest cell, and returns a bit for each
// lane that passes.
func scanTileGo(t *tile, seq []byte, edge []int32, handicap int8, best *byteVector) uint32 {
	var cells tileRow
	for q := range cells {
		cells[q] = floorVector
	}
	*best = floorVector
	for i, x := range seq {
		row, diagonal := &t.rows[x], int8(edge[i])
		for lane := byteLanes - 1; lane >= 0; lane-- {
			top := best[lane]
			for half := 1; half >= 0; half-- {
				for q := half; q < tileDepth; q += 2 { // The order of slot.
					cell := addBytes(diagonal, row[q][lane])
					diagonal, cells[q][lane], top = cells[q][lane], cell, max(top, cell)
				}
			}
			best[lane] = top
		}
		edge[i] = int32(diagonal)
	}
	return t.passing(best, handicap)
}

func (t *tile) passing(best *byteVector, handicap int8) (passed uint32) {
	for lane, top := range best {
		if addBytes(top, -handicap) > t.limits[lane] {
			passed |= 1 << lane
		}
	}
	return passed
}

package hmmcore

// The wide kernels multiply a vector by a matrix, a tile of columns at a time.
// A tile lists only the rows that are not zero there, in groups, so the same
// code runs dense models at full vector speed and sparse ones in time
// proportional to their transitions.
const (
	tileWidth = 8
	groupRows = 4
)

// A tiling says which rows of a square matrix each tile holds. The assembly
// kernels know its layout, and that of the structs which embed it.
type tiling struct {
	groups  []uint32 // How many each tile has: at least one.
	sources []uint32 // The row of each entry, tile after tile. Padding has row 0.
	width   int      // The columns, padded to whole tiles.
}

// newTiling packs the n×n matrix whose cells are probability(row, column). It
// returns tileWidth weights for each entry, as convert gives them.
func newTiling[T any](n int, probability func(row, column int) float64, convert func(row int, p float64) T) (tiling, []T) {
	t := tiling{width: (n + tileWidth - 1) / tileWidth * tileWidth}
	var weights []T
	add := func(row int, cells *[tileWidth]float64) {
		t.sources = append(t.sources, uint32(row))
		for _, p := range cells {
			weights = append(weights, convert(row, p))
		}
	}
	for left := 0; left < n; left += tileWidth {
		begin := len(t.sources)
		for row := range n {
			var cells [tileWidth]float64
			for j := range min(tileWidth, n-left) {
				cells[j] = probability(row, left+j)
			}
			if cells != [tileWidth]float64{} {
				add(row, &cells)
			}
		}
		for len(t.sources) == begin || len(t.sources)%groupRows != 0 {
			add(0, &[tileWidth]float64{})
		}
		t.groups = append(t.groups, uint32((len(t.sources)-begin)/groupRows))
	}
	return t, weights
}

// transition returns a transition's probability where it has no context.
func (h *HMM) transition(from, to int) float64 {
	return max(h.model.Transition[from][to], h.model.Floor)
}

// stepsAtOnce returns how many steps take about a millisecond. Nothing can
// interrupt an assembly kernel, so it is given no more.
func (t *tiling) stepsAtOnce() int { return 1 + 1<<21/len(t.sources) }

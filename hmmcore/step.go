package hmmcore

// A coder numbers the steps through a sequence, so that kernels can look their
// parameters up. A step's code stands for the symbol that it arrives at and up
// to window known symbols before it: the empty string, at a Missing symbol, is
// 0, then come the strings of one symbol, then of two, and so on.
type coder struct {
	model  *Model
	window int
	first  []int // The first code of each length.
	power  []int // The number of strings of each length.
}

func newCoder(m *Model, window int) coder {
	c := coder{model: m, window: window, first: []int{0}, power: []int{1}}
	for length := range window + 2 {
		c.first = append(c.first, c.first[length]+c.power[length])
		c.power = append(c.power, c.power[length]*len(m.Symbols))
	}
	return c
}

// size returns the number of codes.
func (c *coder) size() int { return c.first[c.window+2] }

// encode returns the codes of the steps into seq[from:to], reusing codes.
func (c *coder) encode(codes []uint32, seq []Symbol, from, to int) []uint32 {
	codes = grow(codes, to-from)
	if c.window == 0 {
		dst, src := codes, seq[from:to]
		for ; len(dst) >= 4 && len(src) >= 4; dst, src = dst[4:], src[4:] {
			dst[0], dst[1], dst[2], dst[3] = uint32(src[0]+1), uint32(src[1]+1), uint32(src[2]+1), uint32(src[3]+1)
		}
		for i, symbol := range src {
			dst[i] = uint32(symbol + 1)
		}
		return codes
	}
	// With each symbol counted from 1, a code is its string read in base M.
	base, oldest := c.power[1], c.power[c.window+1]
	code, length := 0, 0
	for t := max(0, from-c.window); t < to; t++ {
		digit := int(seq[t] + 1)
		switch {
		case digit == 0:
			code, length = 0, 0
		case length > c.window:
			code = code*base + (digit - oldest*int(seq[t-length]+1))
		default:
			code, length = code*base+digit, length+1
		}
		if t >= from {
			codes[t-from] = uint32(code)
		}
	}
	return codes
}

// A step says which parameters apply on the way into one position.
type step struct {
	model            *Model
	previous, symbol Symbol // Missing if not known.
	// The contexts of the emission and of the transition, or -1 if they are
	// incomplete, and how many of each there are.
	emission, transition   int
	emissions, transitions int
}

func (c *coder) step(code int) step {
	length := c.window + 1
	for code < c.first[length] {
		length--
	}
	return c.stepOf(code-c.first[length], length)
}

// stepOf returns the step at the end of a string, given as a number in base M.
func (c *coder) stepOf(value, length int) step {
	m, base := c.model, c.power[1]
	s := step{model: m, previous: Missing, symbol: Missing, emission: -1, transition: -1}
	if length >= 1 {
		s.symbol = Symbol(value % base)
	}
	if length >= 2 {
		s.previous = Symbol(value / base % base)
	}
	if length > m.Order {
		s.emissions = c.power[m.Order]
		s.emission = value / base % s.emissions
	}
	if m.TransitionOrder > 0 && length > m.TransitionOrder+1 {
		s.transitions = c.power[m.TransitionOrder]
		s.transition = value / base / base % s.transitions
	}
	return s
}

// emissionCell returns the step's place in p for a state, or nil if it has none.
func (s *step) emissionCell(p *Parameters, state State) *float64 {
	if s.emission < 0 {
		return nil
	}
	return &p.Emission[int(state)*s.emissions+s.emission][s.symbol]
}

// transitionRow returns the row of p that the step takes out of a state.
func (s *step) transitionRow(p *Parameters, from State) []float64 {
	if s.transition < 0 {
		return p.Transition[from]
	}
	return p.ContextTransition[int(from)*s.transitions+s.transition]
}

// emit returns the probability that a state emits the step's symbol.
func (s *step) emit(state State) float64 {
	if cell := s.emissionCell(&s.model.Parameters, state); cell != nil {
		return *cell
	}
	if s.symbol == Missing {
		return 1
	}
	return 1 / float64(len(s.model.Symbols))
}

// move returns the probability of the step's transition.
func (s *step) move(from, to State) float64 {
	return max(s.transitionRow(&s.model.Parameters, from)[to], s.model.Floor)
}

// countEmission adds weight to the count of the step's emission from a state.
func (s *step) countEmission(counts *Parameters, state State, weight float64) {
	if cell := s.emissionCell(counts, state); cell != nil {
		*cell += weight
	}
}

// slotsAt returns the state in each slot at a symbol. At a Missing one that is
// meaningful only if the whole model fits the slots.
func (h *HMM) slotsAt(symbol Symbol) []State {
	if symbol == Missing {
		symbol = 0
	}
	return h.live[symbol]
}

// eachSlotPair visits the transitions of a step's narrow matrix, whose cell
// in row i and column j leads from slot i to slot j.
func (h *HMM) eachSlotPair(s *step, visit func(cell int, from, to State)) {
	for i, from := range h.slotsAt(s.previous) {
		for j, to := range h.slotsAt(s.symbol) {
			if from != Missing && to != Missing {
				visit(len(h.live[0])*i+j, from, to)
			}
		}
	}
}

// Four symbols or states can be handled at once as the fields of one number.
// Among symbols, only Missing has its high bit set.
const (
	lowBits  = 0x0001_0001_0001_0001
	highBits = lowBits << 15
)

// loadFour and storeFour each compile to a single move.
func loadFour(s []uint16) uint64 {
	s = s[:4]
	return uint64(s[0]) | uint64(s[1])<<16 | uint64(s[2])<<32 | uint64(s[3])<<48
}

func storeFour(s []uint16, fields uint64) {
	s = s[:4]
	s[0], s[1], s[2], s[3] = uint16(fields), uint16(fields>>16), uint16(fields>>32), uint16(fields>>48)
}

// firstMissing returns the index of the first Missing in seq, or its length.
func firstMissing(seq []Symbol) int {
	rest := seq
	for len(rest) >= 8 && (loadFour(rest)|loadFour(rest[4:]))&highBits == 0 {
		rest = rest[8:]
	}
	for len(rest) > 0 && rest[0] != Missing {
		rest = rest[1:]
	}
	return len(seq) - len(rest)
}

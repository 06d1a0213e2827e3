package candidate

// limits say where a set stops spending work. They were chosen on the dev genomes
// as the tightest that cost next to no accuracy.
type limits struct {
	scan, rescore int32   // The least coding score of a frame, after each step.
	startWindow   int32   // How far a start's coding scores may trail the frame's best, on average.
	hopeless      float32 // Log-odds from the sieve below which a frame is dropped,
	certain       float32 // and above which it is not weighed again.
	negligible    float32 // Probability below which a start, or a weak frame, gets no second round.
}

var (
	adaptedLimits = limits{-7 * Nat, -4 * Nat, 14 * Nat, -6, 7, 0.004}
	blindLimits   = limits{-4 * Nat, -3 * Nat, 10 * Nat, -4, 4.5, 0.004}
	readLimits    = limits{-Nat / 2, -Nat / 2, 4 * Nat, -2.6, 2.8, 0.03}
)

func (s *Set) limits(p *Piece) *limits {
	switch {
	case s.Adapted:
		return &adaptedLimits
	case s.IsRead(p):
		return &readLimits
	}
	return &blindLimits
}

// IsRead reports whether a piece stands alone and is too short to give a gene any
// context. Reads come by the million and are mostly ends, so they get less work.
func (s *Set) IsRead(p *Piece) bool { return !s.Adapted && p.size < 2*padding+readLength }

const readLength = 200

package bases

import "bytes"

// SlabSize is the usual size of an allocation.
const SlabSize = 1 << 20

// A Slab stores sequences end to end in shared allocations. The zero Slab is
// ready for use.
type Slab struct {
	buf     []byte // The sequence being written is buf[start:].
	start   int
	spilled [][]byte // Its beginning, if that outgrew earlier allocations.
	before  int      // Letters in spilled.
}

// Len returns the length of the sequence being written.
func (s *Slab) Len() int { return s.before + len(s.buf) - s.start }

// Room returns the free space after the sequence, which may be empty.
func (s *Slab) Room() []byte { return s.buf[len(s.buf):cap(s.buf)] }

// Extend adds the first n bytes of Room to the sequence.
func (s *Slab) Extend(n int) { s.buf = s.buf[:len(s.buf)+n] }

// Reserve moves the sequence to where there is room for n more letters.
func (s *Slab) Reserve(n int) {
	current := s.buf[s.start:]
	s.buf, s.start = append(make([]byte, 0, len(current)+n), current...), 0
}

// Grow makes room when the final length is unknown. A long sequence stays in
// pieces until Take, so that it is copied once and takes at most twice its size.
func (s *Slab) Grow() {
	if current := s.buf[s.start:]; len(current) > SlabSize/4 {
		s.spilled = append(s.spilled, current)
		s.before += len(current)
		s.start = len(s.buf)
	}
	s.Reserve(SlabSize)
}

// Take returns the sequence, which the caller then owns, and begins another.
func (s *Slab) Take() []byte {
	sequence := s.buf[s.start:len(s.buf):len(s.buf)]
	if s.spilled != nil {
		sequence = bytes.Join(append(s.spilled, sequence), nil)
		s.buf, s.spilled, s.before = s.buf[:s.start], nil, 0
	}
	s.start = len(s.buf)
	return sequence
}

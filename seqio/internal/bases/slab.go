package bases

import (
	"runtime/debug"
)

const (
	// SlabSize is the usual size of an allocation.
	SlabSize = 1 << 20
	// Long is the length above which a sequence is not moved from slab to slab.
	Long = SlabSize / 4

	releaseEvery = 128 // Slabs.
)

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

// Reserve moves the sequence to where there is room for n more letters, which
// the caller expects to fill.
func (s *Slab) Reserve(n int) {
	var buf []byte
	if len(s.spilled) < releaseEvery {
		buf = make([]byte, 0, s.Len()+n)
	} else {
		buf = make([]byte, 0, s.Len()+n) // Takes memory only as the pieces give theirs up.
	}
	for i, piece := range s.spilled {
		buf, s.spilled[i] = append(buf, piece...), nil
		// Left to itself, the collector would keep both copies of a huge sequence.
		if (i+1)%releaseEvery == 0 {
			debug.FreeOSMemory()
		}
	}
	*s = Slab{buf: append(buf, s.buf[s.start:]...)}
}

// Grow makes room when the final length is unknown. A Long sequence stays in
// pieces until Take, so that it is copied once.
func (s *Slab) Grow() {
	current := s.buf[s.start:]
	if len(current) > Long {
		s.spilled = append(s.spilled, current)
		s.before += len(current)
		current = nil
	}
	s.buf, s.start = append(make([]byte, 0, SlabSize), current...), 0
}

// Take returns the sequence, which the caller then owns, and begins another.
func (s *Slab) Take() []byte {
	if s.spilled != nil {
		s.Reserve(0)
	}
	sequence := s.buf[s.start:len(s.buf):len(s.buf)]
	s.start = len(s.buf)
	return sequence
}

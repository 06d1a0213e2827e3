package bases

import (
	"bytes"
	"testing"
)

func TestTakeJoinsReleasedPiecesInOrder(t *testing.T) {
	var s Slab
	var want []byte
	for i := range 2*releaseEvery + 1 {
		piece := []byte{byte(i), byte(i >> 8)}
		s.spilled, s.before, want = append(s.spilled, piece), s.before+len(piece), append(want, piece...)
	}
	if got := s.Take(); !bytes.Equal(got, want) || s.Len() != 0 {
		t.Errorf("got %v, and %d letters are left", got, s.Len())
	}
}

package bases

import (
	"bytes"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/cistron-hmm/cistron/internal/testenv/seeded"
)

func TestCopyAgreesWithScalar(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		src := []byte(rapid.StringMatching(`([ACGTNacgtn]{0,100}\n?){0,6}`).Draw(t, "src"))
		room := rapid.IntRange(0, len(src)+40).Draw(t, "room")
		check := func() {
			got, want := make([]byte, room+32), make([]byte, room)
			written, read := Copy(got[:room], src)
			wantWritten, wantRead := copyScalar(want, src)
			if read != wantRead || !bytes.Equal(got[:written], want[:wantWritten]) || !bytes.Equal(got[room:], make([]byte, 32)) {
				t.Fatalf("%q: got %q and %d, want %q and %d", src, got[:written], read, want[:wantWritten], wantRead)
			}
		}
		if check(); len(src) > 0 {
			at := rapid.IntRange(0, len(src)-1).Draw(t, "at")
			for c := range 256 {
				src[at] = byte(c)
				check()
			}
		}
	})
}

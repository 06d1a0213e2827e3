package text

import "strings"

// An Arena makes many small strings out of few allocations. A string that is
// kept holds up to 16 KiB in memory.
type Arena struct{ block strings.Builder }

// String returns a copy of b.
func (a *Arena) String(b []byte) string {
	if len(b) > a.block.Cap()-a.block.Len() {
		a.block.Reset()
		a.block.Grow(max(len(b), 16<<10))
	}
	begin := a.block.Len()
	a.block.Write(b)
	return a.block.String()[begin:]
}

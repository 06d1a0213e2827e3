package annotate_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/cistron-hmm/cistron/annotate"
	"github.com/cistron-hmm/cistron/genemodel/gene"
)

// Any letters, with any options, give sorted genes that lie on their contig and read
// through to their stop.
func FuzzGenesAreWellFormed(f *testing.F) {
	f.Add(stretch(1500), uint8(0), uint8(1), uint16(0))
	f.Add(stretch(700), uint8(3), uint8(20), uint16(300))
	f.Add(slices.Concat(stretch(300), bytes.Repeat([]byte("N"), 60), stretch(400)), uint8(9), uint8(2), uint16(5))
	f.Add([]byte("ATGGCAGAAAAACTGRYN"), uint8(20), uint8(200), uint16(0))
	f.Fuzz(func(t *testing.T, unit []byte, flags, copies uint8, masked uint16) {
		bases := bytes.Repeat(unit, min(int(copies), 30_000/max(len(unit), 1)))
		opts := annotate.Options{Circular: flags&1 != 0, Closed: flags&2 != 0, Code: []gene.Code{0, 4, 15, 22}[flags>>2&3], ChunkSize: int(flags), Threads: 1}
		if masked > 0 {
			opts.Mask = func(*gene.Contig) []gene.Span { return []gene.Span{{Left: int(masked), Right: int(masked) + 40}} }
		}
		genes := findIn(t, opts, bases)
		for _, g := range genes {
			if g.Left < 0 || g.Left >= len(bases) || g.Len() > len(bases) || g.Right > len(bases) && !opts.Circular || g.Partial() && opts.Closed ||
				!(g.Probability > 0 && g.Probability <= 1 && g.StartProbability > 0 && g.StartProbability <= 1) ||
				bytes.IndexByte(g.AppendProtein(nil, g.AppendBases(nil, bases)), gene.Stop) >= 0 && opts.Code != 22 {
				t.Fatalf("%+v on %d bases", g, len(bases))
			}
		}
		if !slices.IsSortedFunc(genes, gene.Compare) {
			t.Fatal("the genes are out of order")
		}
	})
}

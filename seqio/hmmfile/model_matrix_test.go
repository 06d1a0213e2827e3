package hmmfile

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/cistron-hmm/cistron/hmmcore"
)

// Blocks of rows begin and end within sequences, and span short and empty ones.
func TestMatrixRowsKeepTheirPlaces(t *testing.T) {
	h, err := hmmcore.New(&hmmcore.Model{
		States: []string{"a", "b"}, Symbols: []string{"0", "1"}, MissingSymbols: []string{"N"},
		Parameters: hmmcore.Parameters{
			Initial: []float64{0.5, 0.5}, Transition: [][]float64{{0.9, 0.1}, {0.2, 0.8}}, Emission: [][]float64{{0.7, 0.3}, {0.1, 0.9}},
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	var want strings.Builder
	want.WriteString("sequence\tposition\tsymbol\ta\tb\n")
	obs, random := &Sequences{}, rand.New(rand.NewPCG(1, 1))
	for i, length := range []int{blockCells / 2, 1, 0, 2 * blockCells, 3, 5} {
		seq, _ := h.Sample(random, length)
		if length > 1 {
			seq[1] = hmmcore.Missing
		}
		obs.Names, obs.Items = append(obs.Names, fmt.Sprint("s", i)), append(obs.Items, seq)
		symbols := SymbolsOf(h.Model())
		err := h.ViterbiMatrix(t.Context(), seq, func(at int, logs []float64, _ []hmmcore.State) error {
			_, err := fmt.Fprintf(&want, "s%d\t%d\t%s\t%.13g\t%.13g\n", i, at+1, symbols.Name(seq[at]), logs[0], logs[1])
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, threads := range []int{1, 5} {
		var got bytes.Buffer
		if err := WriteMatrix(t.Context(), &got, LogViterbi, h, obs, threads); err != nil || got.String() != want.String() {
			t.Errorf("the table differs on %d threads (%v)", threads, err)
		}
	}
}

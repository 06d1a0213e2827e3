package hmmcore

import (
	"context"
	"reflect"
	"testing"

	"golang.org/x/sys/cpu"
	"pgregory.net/rapid"
)

func TestVectorKernelsMatchTheirTwins(t *testing.T) {
	if !cpu.X86.HasAVX2 {
		t.Skip("no AVX2")
	}
	defer func() { cpu.X86.HasAVX2 = true }()
	rapid.Check(t, func(t *rapid.T) {
		h := mustNew(t, drawModel(t, 40))
		seq := drawSequence(t, h, 1500)
		run := func(vector bool) []any {
			cpu.X86.HasAVX2 = vector
			path, _, _ := h.Decode(context.Background(), seq, Options{})
			counts, logProb, _ := h.expect(context.Background(), [][]Symbol{seq}, 1, true)
			return []any{path, counts, logProb}
		}
		if got, want := run(true), run(false); !reflect.DeepEqual(got, want) {
			t.Fatalf("vector kernels give %v, their twins %v", got, want)
		}
	})
}

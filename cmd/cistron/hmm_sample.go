package main

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/cistron-hmm/cistron/hmmcore"
	"github.com/cistron-hmm/cistron/seqio"
	"github.com/cistron-hmm/cistron/seqio/hmmfile"
)

// maxSampleLength keeps a slip of the finger from exhausting memory.
const maxSampleLength = 2_000_000_000

func hmmSampleCommand() *cobra.Command {
	var (
		f            hmmFlags
		paths        string
		length, seed int
		count        = 1
	)
	cmd := &cobra.Command{
		Use:   "sample --model FILE --length N [flags]",
		Short: "Draw sequences from a model",
		Long:  "Draw sequences from a model, as FASTA. One seed always gives the same ones.",
		Example: `  cistron hmm sample --model coin.json --length 300 --seed 7
  cistron hmm sample --model coin.json --length 300 --count 10 -o tosses.fa --paths paths.fa`,
		Args: wantArgs(0, 0, "no arguments"),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := f.wantOneModel(); err != nil {
				return err
			}
			if length < 1 || length > maxSampleLength || count < 1 {
				return usagef("give a --length from 1 to %d, and a --count of 1 or more", maxSampleLength)
			}
			if err := seqio.CheckDistinct(f.models, []string{f.output, paths}); err != nil {
				return usageError{err}
			}
			h, err := loadHMM(f.models[0])
			if err != nil {
				return err
			}
			out, err := seqio.Create(f.output)
			if err != nil {
				return err
			}
			defer out.Discard()
			outputs, pathsTo := []*seqio.Output{out}, io.Writer(nil)
			if paths != "" {
				second, err := seqio.Create(paths)
				if err != nil {
					return err
				}
				defer second.Discard()
				outputs, pathsTo = append(outputs, second), second
			}
			if err := writeSamples(cmd.Context(), out, pathsTo, h, newRand(seed), length, count); err != nil {
				return err
			}
			return seqio.CommitAll(outputs...)
		},
	}
	f.addModel(cmd, "the model")
	addCountFlag(cmd, &length, "length", "draw N symbols for each sequence")
	addCountFlag(cmd, &count, "count", "draw N sequences (default 1)")
	addSeedFlag(cmd, &seed)
	addOutputFlag(cmd, &f.output, "the sequences")
	addFileFlag(cmd, &paths, "paths", "also write the states that emitted them to FILE")
	return cmd
}

func addSeedFlag(cmd *cobra.Command, seed *int) {
	addCountFlag(cmd, seed, "seed", "seed the random numbers with N (default 0)")
}

func newRand(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

// writeSamples writes paths too, unless pathsTo is nil.
func writeSamples(ctx context.Context, w, pathsTo io.Writer, h *hmmcore.HMM, r *rand.Rand, length, count int) (err error) {
	symbols, states := hmmfile.SymbolsOf(h.Model()), hmmfile.StatesOf(h.Model())
	out, pathsOut := hmmfile.NewResultWriter(w), hmmfile.NewResultWriter(pathsTo)
	for i := 1; i <= count && err == nil; i++ {
		seq, path := h.Sample(r, length)
		name := "sample_" + strconv.Itoa(i)
		if err = errors.Join(ctx.Err(), out.Sample(symbols, name, seq, count == 1)); err == nil && pathsTo != nil {
			err = pathsOut.Record(states, name, path)
		}
	}
	if err == nil && pathsTo != nil {
		err = pathsOut.Flush()
	}
	if err != nil {
		return err
	}
	return out.Flush()
}

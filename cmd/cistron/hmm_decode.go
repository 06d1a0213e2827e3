package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/cistron-hmm/cistron/hmmcore"
	"github.com/cistron-hmm/cistron/seqio/hmmfile"
)

func hmmDecodeCommand() *cobra.Command {
	var (
		f         hmmFlags
		format    = "names"
		matrix    hmmfile.Matrix
		chunkSize int
	)
	cmd := &cobra.Command{
		Use:   "decode --model FILE [flags] OBSERVATIONS...",
		Short: "Find the most probable path, by the Viterbi algorithm",
		Long: `Find each sequence's most probable path of states, with the probability of the
sequence and that path together. Ties go to the state listed first.`,
		Example: `  cistron hmm decode --model coin.json tosses.fa
  cistron hmm decode --model coin.json --format bed -o segments.bed tosses.fa
  cistron hmm decode --model coin.json --matrix traceback tosses.fa`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := f.wantOneModel(); err != nil {
				return err
			}
			if matrix != "" && cmd.Flags().Changed("format") {
				return usagef("--matrix is written instead of the path; leave out --format")
			}
			return f.run(cmd, args, func(_ *console, w io.Writer, inputs []*hmmInput) error {
				in := inputs[0]
				if matrix != "" {
					return in.writeMatrix(cmd.Context(), w, matrix, f.threads)
				}
				return in.writePaths(w, format, f.threads, func(seq []hmmcore.Symbol) ([]hmmcore.State, float64, error) {
					return in.Decode(cmd.Context(), seq, hmmcore.Options{Threads: f.threads, ChunkSize: chunkSize})
				})
			})
		},
	}
	f.addModel(cmd, "the model")
	addChoiceFlag(cmd, &format, "format", "how to write a path", "names", "bed")
	addChoiceFlag(cmd, &matrix, "matrix", "write a row for each position instead", hmmfile.Viterbi, hmmfile.LogViterbi, hmmfile.Traceback)
	addCountFlag(cmd, &chunkSize, "chunk-size", "share a sequence among threads N symbols at a time; the result is the same")
	f.addInput(cmd, "the paths")
	return cmd
}

func hmmPosteriorCommand() *cobra.Command {
	var (
		f      hmmFlags
		format = "table"
	)
	cmd := &cobra.Command{
		Use:   "posterior --model FILE [flags] OBSERVATIONS...",
		Short: "Give each state's probability at each position, by forward-backward",
		Long: `Give P(state | whole sequence) at each position, and the most probable state
there. The formats names and bed give only those states, with the probability of
the sequence over all paths.`,
		Example: `  cistron hmm posterior --model coin.json tosses.fa
  cistron hmm posterior --model coin.json --format bed tosses.fa`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := f.wantOneModel(); err != nil {
				return err
			}
			return f.run(cmd, args, func(_ *console, w io.Writer, inputs []*hmmInput) error {
				in := inputs[0]
				if format == "table" {
					return in.writeMatrix(cmd.Context(), w, hmmfile.Posterior, f.threads)
				}
				return in.writePaths(w, format, f.threads, func(seq []hmmcore.Symbol) ([]hmmcore.State, float64, error) {
					return in.PosteriorDecode(cmd.Context(), seq)
				})
			})
		},
	}
	f.addModel(cmd, "the model")
	addChoiceFlag(cmd, &format, "format", "what to write", "table", "names", "bed")
	f.addInput(cmd, "the result")
	return cmd
}

// writePaths decodes all the sequences, and writes them if none is impossible.
func (in *hmmInput) writePaths(w io.Writer, format string, threads int, decode func([]hmmcore.Symbol) ([]hmmcore.State, float64, error)) error {
	if format == "bed" {
		if name, repeated := in.RepeatedName(); repeated {
			return fmt.Errorf("several sequences are named %.60q, so BED could not tell their rows apart; rename them", name)
		}
	}
	paths, notes := make([][]hmmcore.State, len(in.Items)), make([]string, len(in.Items))
	err := hmmcore.ForEach(in.Items, threads, func(i int) error {
		path, logProb, err := decode(in.Items[i])
		paths[i], notes[i] = path, hmmfile.DescribePath(logProb)
		return in.explain(i, err)
	})
	out := hmmfile.NewResultWriter(w)
	for i := 0; i < len(paths) && err == nil; i++ {
		if format == "bed" {
			err = out.Segments(in.states, in.Names[i], notes[i], paths[i])
		} else {
			err = out.Record(in.states, in.Names[i]+" "+notes[i], paths[i])
		}
	}
	if err != nil {
		return err
	}
	return out.Flush()
}

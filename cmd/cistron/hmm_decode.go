package main

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/cistron-hmm/cistron/hmmcore"
	"github.com/cistron-hmm/cistron/seqio/hmmfile"
)

const posteriorDigits = 9

func hmmDecodeCommand() *cobra.Command {
	var (
		f              hmmFlags
		format, matrix = "names", ""
		chunkSize      int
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
			return f.run(cmd, args, func(_ *console, out *hmmfile.ResultWriter, inputs []*hmmInput) error {
				in := inputs[0]
				if matrix != "" {
					return in.writeViterbi(cmd.Context(), out, matrix)
				}
				return in.writePaths(out, format, f.threads, func(seq []hmmcore.Symbol) ([]hmmcore.State, float64, error) {
					return in.Decode(cmd.Context(), seq, hmmcore.Options{Threads: f.threads, ChunkSize: chunkSize})
				})
			})
		},
	}
	f.addModel(cmd, "the model")
	addChoiceFlag(cmd, &format, "format", "how to write a path", "names", "bed")
	addChoiceFlag(cmd, &matrix, "matrix", "write a row for each position instead", "viterbi", "log-viterbi", "traceback")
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
			return f.run(cmd, args, func(_ *console, out *hmmfile.ResultWriter, inputs []*hmmInput) error {
				in := inputs[0]
				if format == "table" {
					return in.writePosteriors(cmd.Context(), out)
				}
				return in.writePaths(out, format, f.threads, func(seq []hmmcore.Symbol) ([]hmmcore.State, float64, error) {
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
func (in *hmmInput) writePaths(out *hmmfile.ResultWriter, format string, threads int, decode func([]hmmcore.Symbol) ([]hmmcore.State, float64, error)) error {
	paths, notes := make([][]hmmcore.State, len(in.Items)), make([]string, len(in.Items))
	err := hmmcore.ForEach(in.Items, threads, func(i int) error {
		path, logProb, err := decode(in.Items[i])
		paths[i], notes[i] = path, hmmfile.DescribePath(logProb)
		return in.explain(i, err)
	})
	for i := 0; i < len(paths) && err == nil; i++ {
		if format == "bed" {
			err = out.Segments(in.states, in.Names[i], notes[i], paths[i])
		} else {
			err = out.Record(in.states, in.Names[i]+" "+notes[i], paths[i])
		}
	}
	return err
}

func (in *hmmInput) writeViterbi(ctx context.Context, out *hmmfile.ResultWriter, matrix string) error {
	return in.writeMatrix(out, nil, func(seq []hmmcore.Symbol, beginRow func(int)) error {
		return in.ViterbiMatrix(ctx, seq, func(t int, logProbs []float64, previous []hmmcore.State) error {
			beginRow(t)
			for state, from := range previous {
				switch {
				case matrix != "traceback":
					writeLog(out, logProbs[state], matrix == "log-viterbi")
				case from == hmmcore.Missing:
					out.Text("NA")
				default:
					out.Text(in.states.Name(from))
				}
			}
			return out.EndLine()
		})
	})
}

func (in *hmmInput) writePosteriors(ctx context.Context, out *hmmfile.ResultWriter) error {
	return in.writeMatrix(out, []string{"best_state"}, func(seq []hmmcore.Symbol, beginRow func(int)) error {
		_, err := in.Posterior(ctx, seq, func(t int, probabilities []float64) error {
			beginRow(t)
			for _, p := range probabilities {
				out.Float(p, posteriorDigits)
			}
			out.Text(in.Model().States[slices.Index(probabilities, slices.Max(probabilities))])
			return out.EndLine()
		})
		return err
	})
}

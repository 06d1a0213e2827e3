package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cistron-hmm/cistron/hmmcore"
	"github.com/cistron-hmm/cistron/seqio/hmmfile"
)

func hmmScoreCommand() *cobra.Command {
	var (
		f      hmmFlags
		priors []float64
		matrix hmmfile.Matrix
	)
	cmd := &cobra.Command{
		Use:   "score --model FILE [flags] OBSERVATIONS...",
		Short: "Give the probability of each sequence, by the forward algorithm",
		Long: `Give log P(sequence | model) for each sequence, summed over all paths. It is
-Inf, with a warning, if the model cannot emit the sequence.

With several models, a further column gives P(model | sequence).`,
		Example: `  cistron hmm score --model coin.json tosses.fa
  cistron hmm score --model coin.json --matrix filtered tosses.fa
  cistron hmm score --model fair.json --model loaded.json --prior 0.99,0.01 tosses.fa`,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case len(f.models) == 0:
				return usagef("name a model with --model")
			case matrix != "" && len(f.models) > 1:
				return usagef("--matrix shows one model; leave out the others")
			case priors != nil && (len(priors) != len(f.models) || slices.Max(priors) == 0):
				return usagef("--prior has %d weights for %d models; give one for each, not all 0", len(priors), len(f.models))
			}
			return f.run(cmd, args, func(con *console, w io.Writer, inputs []*hmmInput) error {
				if matrix != "" {
					return inputs[0].writeMatrix(cmd.Context(), w, matrix, f.threads)
				}
				logProbs, err := scoreAll(cmd.Context(), con, inputs, f.threads)
				if err != nil {
					return err
				}
				return writeScores(w, inputs, logProbs, priors)
			})
		},
	}
	f.addModel(cmd, "the model; repeat the flag to compare several")
	cmd.Flags().Var(&flagValue{name: "X,Y", parse: func(text string) error {
		for field := range strings.SplitSeq(text, ",") {
			weight, err := parseWeight(strings.TrimSpace(field))
			if priors = append(priors, weight); err != nil {
				return err
			}
		}
		return nil
	}}, "prior", "the models' prior probabilities, in their order (default: equal)")
	addChoiceFlag(cmd, &matrix, "matrix", "write a row for each position instead", hmmfile.Forward, hmmfile.LogForward, hmmfile.Filtered)
	f.addInput(cmd, "the table")
	return cmd
}

// scoreAll returns the log probability of each sequence under each model, with
// the models varying fastest.
func scoreAll(ctx context.Context, con *console, inputs []*hmmInput, threads int) ([]float64, error) {
	logProbs := make([]float64, len(inputs)*len(inputs[0].Items))
	for m, in := range inputs {
		if !slices.EqualFunc(in.Items, inputs[0].Items, func(a, b []hmmcore.Symbol) bool { return len(a) == len(b) }) {
			return nil, fmt.Errorf("%s and %s divide the text into different symbols; compare models of one alphabet", inputs[0].path, in.path)
		}
		impossible := make([]error, len(in.Items))
		err := hmmcore.ForEach(in.Items, threads, func(i int) (err error) {
			logProbs[i*len(inputs)+m], err = in.Score(ctx, in.Items[i])
			if _, ok := errors.AsType[*hmmcore.ImpossibleError](err); ok {
				impossible[i], err = err, nil
			}
			return err
		})
		if err != nil {
			return nil, err
		}
		for i, err := range impossible {
			if err != nil {
				con.warn(in.explain(i, err).Error())
			}
		}
	}
	return logProbs, nil
}

func writeScores(w io.Writer, inputs []*hmmInput, logProbs, priors []float64) error {
	out := hmmfile.NewResultWriter(w)
	out.Text("sequence", "length", "log_probability", "probability")
	if len(inputs) > 1 {
		out.Text("model", "posterior")
	}
	for i, name := range inputs[0].Names {
		rivals := logProbs[i*len(inputs):][:len(inputs)]
		posteriors := hmmcore.ModelPosteriors(rivals, priors)
		for m, logProb := range rivals {
			if err := out.EndLine(); err != nil {
				return err
			}
			out.Text(name)
			out.Int(len(inputs[m].Items[i]))
			out.Float(logProb, hmmfile.LogDigits)
			out.Probability(logProb)
			if len(inputs) > 1 && posteriors == nil {
				out.Text(inputs[m].path, "NA")
			} else if len(inputs) > 1 {
				out.Text(inputs[m].path)
				out.Float(posteriors[m], hmmfile.PosteriorDigits)
			}
		}
	}
	return cmp.Or(out.EndLine(), out.Flush())
}

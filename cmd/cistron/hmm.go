package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/cistron-hmm/cistron/hmmcore"
	"github.com/cistron-hmm/cistron/seqio/hmmfile"
)

func hmmCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hmm",
		Short: "Score, decode, train and sample hidden Markov models on any alphabet",
		Long: `Work with a discrete hidden Markov model on any alphabet.

A model is JSON, with a row of "transition" and of "emission" for each state:

  {"states": ["F", "L"], "symbols": ["H", "T"], "initial": [0.5, 0.5],
   "transition": [[0.9, 0.1], [0.2, 0.8]],
   "emission": [[0.5, 0.5], [0.9, 0.1]]}

"missing" may list symbols that stand for no observation, such as N. With
"order": K, each state has a row of "emission" for every K previous symbols.

Observations are FASTA or plain text. Logarithms are natural.`,
		Example: `  cistron hmm sample --model coin.json --length 1000 --seed 1 -o tosses.fa
  cistron hmm score --model coin.json tosses.fa
  cistron hmm decode --model coin.json --format bed tosses.fa
  cistron hmm train --states 2 --restarts 5 -o learned.json tosses.fa`,
	}
	cmd.AddCommand(hmmScoreCommand(), hmmDecodeCommand(), hmmPosteriorCommand(), hmmTrainCommand(), hmmSampleCommand())
	return cmd
}

// hmmFlags are those that the hmm commands share.
type hmmFlags struct {
	models  []string
	output  string
	lines   bool
	threads int
}

func (f *hmmFlags) addModel(cmd *cobra.Command, usage string) {
	cmd.Flags().Var(&flagValue{name: "FILE", parse: func(text string) error {
		f.models = append(f.models, "")
		return pathValue(&f.models[len(f.models)-1]).Set(text)
	}}, "model", usage)
}

// addInput adds the flags and arguments of a command that reads observations.
func (f *hmmFlags) addInput(cmd *cobra.Command, what string) {
	cmd.Args = wantArgs(1, -1, "one or more files of observations, or - for standard input")
	addOutputFlag(cmd, &f.output, what)
	cmd.Flags().BoolVar(&f.lines, "lines", false, "take each line of plain text as a sequence, not each file")
	addThreadsFlag(cmd, &f.threads)
}

func (f *hmmFlags) wantOneModel() error {
	if len(f.models) != 1 {
		return usagef("name one model with --model")
	}
	return nil
}

func (f *hmmFlags) loadTexts(paths []string) (texts []*hmmfile.Text, err error) {
	for _, path := range paths {
		text, err := hmmfile.LoadText(path, f.lines)
		if err != nil {
			return nil, err
		}
		texts = append(texts, text)
	}
	return texts, nil
}

func loadHMM(path string) (*hmmcore.HMM, error) {
	m, err := hmmfile.LoadModel(path)
	if err != nil {
		return nil, err
	}
	return hmmcore.New(m)
}

// An hmmInput is a model with the observations in its alphabet.
type hmmInput struct {
	*hmmcore.HMM
	*hmmfile.Sequences
	path            string
	symbols, states *hmmfile.Alphabet
}

// run reads the observations under each model, and calls work with the output.
func (f *hmmFlags) run(cmd *cobra.Command, args []string, work func(*console, io.Writer, []*hmmInput) error) error {
	con := newConsole(cmd)
	defer con.finish()
	return writeOutput(cmd, f.output, slices.Concat(args, f.models), func(w io.Writer) error {
		var inputs []*hmmInput
		for _, path := range f.models {
			h, err := loadHMM(path)
			if err != nil {
				return err
			}
			inputs = append(inputs, &hmmInput{HMM: h, path: path, symbols: hmmfile.SymbolsOf(h.Model()), states: hmmfile.StatesOf(h.Model())})
		}
		texts, err := f.loadTexts(args)
		if err != nil {
			return err
		}
		warn := con.warn
		for _, in := range inputs {
			if in.Sequences, err = in.symbols.Read(warn, texts...); err != nil {
				return err
			}
			warn = nil
		}
		return work(con, w, inputs)
	})
}

// explain adds the names of a sequence and of the model to an error.
func (in *hmmInput) explain(i int, err error) error {
	if impossible, ok := errors.AsType[*hmmcore.ImpossibleError](err); ok {
		return fmt.Errorf("%s is impossible under %s: no path emits %q at position %d; look for zeros in the model, or train it with --pseudocount",
			in.Names[i], in.path, in.symbols.Name(in.Items[i][impossible.Position]), impossible.Position+1)
	}
	return err
}

// explainSequence is explain for an error that says which sequence it is about.
func (in *hmmInput) explainSequence(err error) error {
	if failure, ok := errors.AsType[*hmmcore.SequenceError](err); ok {
		return in.explain(failure.Index, failure.Err)
	}
	return err
}

func (in *hmmInput) writeMatrix(ctx context.Context, w io.Writer, matrix hmmfile.Matrix, threads int) error {
	return in.explainSequence(hmmfile.WriteMatrix(ctx, w, matrix, in.HMM, in.Sequences, threads))
}

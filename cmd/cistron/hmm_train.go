package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/cistron-hmm/cistron/hmmcore"
	"github.com/cistron-hmm/cistron/seqio/hmmfile"
)

// hmmTraining holds the flags of hmm train.
type hmmTraining struct {
	hmmFlags
	hmmcore.TrainOptions
	shape              hmmcore.Model // What the flags say of the states, symbols and order.
	split              hmmfile.Split
	labels, background string
	priorWeight        float64
	seed               int
	verbose            bool

	cmd *cobra.Command
	con *console
}

func hmmTrainCommand() *cobra.Command {
	t := &hmmTraining{}
	t.cmd = &cobra.Command{
		Use:   "train [flags] OBSERVATIONS...",
		Short: "Learn a model, by counting labelled paths or by Baum-Welch",
		Long: `Learn a model from sequences.

With --labels, count the labelled paths. Without, run Baum-Welch from --model,
whose zeros stay zero, or from random probabilities for the given --states.
The estimate is maximum likelihood, or MAP with --pseudocount or --prior-weight.

States and symbols come from --model, from the flags, or else from the data.`,
		Example: `  cistron hmm train --labels paths.fa --pseudocount 1 -o counted.json tosses.fa
  cistron hmm train --states 2 --restarts 5 --seed 1 -o learned.json tosses.fa
  cistron hmm train --model guess.json -o refined.json tosses.fa

  # A Markov chain of order 2 over the characters of a text
  cistron hmm train --states 1 --order 2 --split characters -o chain.json book.txt`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := t.check(); err != nil {
				return err
			}
			t.con = newConsole(cmd)
			defer t.con.finish()
			return writeOutput(cmd, t.output, slices.Concat(args, t.models, []string{t.labels}), func(w io.Writer) error {
				model, err := t.train(args)
				if err != nil {
					return err
				}
				return hmmfile.WriteModel(w, model)
			})
		},
	}
	cmd := t.cmd
	t.addModel(cmd, "start from this model")
	addFileFlag(cmd, &t.labels, "labels", "count the paths in FILE: a state for each symbol, or BED")
	cmd.Flags().StringVar(&t.background, "background", "", "the `STATE` of positions that BED labels leave uncovered")
	cmd.Flags().Var(&flagValue{name: "N|A,B", parse: t.parseStates}, "states", "the number of states, or their names")
	cmd.Flags().StringSliceVar(&t.shape.Symbols, "symbols", nil, "the symbols, as `A,B` (default: those in the data)")
	cmd.Flags().StringSliceVar(&t.shape.MissingSymbols, "missing", nil, "symbols, as `A,B`, that stand for no observation")
	addChoiceFlag(cmd, &t.split, "split", "what the symbols in the data are", hmmfile.Characters, hmmfile.Words)
	addCountFlag(cmd, &t.shape.Order, "order", "condition emissions on the previous N symbols (default 0)")
	addWeightFlag(cmd, &t.Prior.Pseudocount, "pseudocount", "add X to every count: a Dirichlet prior with parameter X+1")
	addWeightFlag(cmd, &t.priorWeight, "prior-weight", "add X counts to each row, shared as in --model")
	addCountFlag(cmd, &t.Iterations, "iterations", fmt.Sprintf("stop a run after N iterations (default %d)", hmmcore.DefaultIterations))
	addWeightFlag(cmd, &t.Tolerance, "tolerance", fmt.Sprintf("stop a run when it gains less than X nats; 0 never does (default %v)", hmmcore.DefaultTolerance))
	addCountFlag(cmd, &t.Restarts, "restarts", "add N runs from random probabilities, and keep the best")
	addSeedFlag(cmd, &t.seed)
	cmd.Flags().BoolVar(&t.verbose, "verbose", false, "print the log likelihood at each iteration")
	t.addInput(cmd, "the model")
	return cmd
}

func (t *hmmTraining) parseStates(text string) error {
	if t.shape.States = nil; strings.ContainsFunc(text, func(r rune) bool { return r == ',' || unicode.IsLetter(r) }) {
		t.shape.States = trimNames(strings.Split(text, ","))
		return nil
	}
	count, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || count < 1 || count > hmmcore.MaxStates {
		return fmt.Errorf("give from 1 to %d states, or their names with commas between", hmmcore.MaxStates)
	}
	for i := range count {
		t.shape.States = append(t.shape.States, "S"+strconv.Itoa(i+1))
	}
	return nil
}

// trimNames drops the blanks that people put after commas. A blank alone may be a symbol.
func trimNames(names []string) []string {
	for i, name := range names {
		names[i] = cmp.Or(strings.TrimSpace(name), name)
	}
	return names
}

func (t *hmmTraining) check() error {
	given := func(names ...string) bool { return slices.ContainsFunc(names, t.cmd.Flags().Changed) }
	switch {
	case len(t.models) > 1:
		return t.wantOneModel()
	case !given("model", "states", "labels"):
		return usagef("give --labels to count, or --states or --model for Baum-Welch")
	case given("model") && given("states", "symbols", "missing", "split"):
		return usagef("--model gives the states and symbols; leave out --states, --symbols, --missing and --split")
	case given("labels") && given("iterations", "tolerance", "restarts", "seed"):
		return usagef("--labels counts in one pass; leave out --iterations, --tolerance, --restarts and --seed")
	case given("background") && !given("labels"):
		return usagef("--background is for BED labels; add --labels")
	case given("prior-weight") && !given("model"):
		return usagef("--prior-weight centres the prior on a model; add --model")
	case given("iterations") && t.Iterations == 0:
		return usagef("--iterations must be 1 or more")
	case given("tolerance") && t.Tolerance == 0:
		t.Tolerance = -1
	}
	return nil
}

func (t *hmmTraining) train(args []string) (*hmmcore.Model, error) {
	texts, err := t.loadTexts(args)
	if err != nil {
		return nil, err
	}
	m, err := t.startingModel(texts)
	if err != nil {
		return nil, err
	}
	obs, err := hmmfile.SymbolsOf(m).Read(t.con.warn, texts...)
	if err != nil {
		return nil, err
	}
	known := func(symbol hmmcore.Symbol) bool { return symbol != hmmcore.Missing }
	if !slices.ContainsFunc(obs.Items, func(seq []hmmcore.Symbol) bool { return slices.ContainsFunc(seq, known) }) {
		return nil, errors.New("every observation is a missing one, so there is nothing to learn from; check which symbols are listed as missing")
	}
	if t.priorWeight > 0 {
		t.Prior.Counts = m.Scaled(t.priorWeight)
	}
	if t.labels != "" {
		return t.count(m, obs)
	}
	return t.baumWelch(m, obs)
}

// startingModel returns the given model, or else one without parameters.
func (t *hmmTraining) startingModel(texts []*hmmfile.Text) (m *hmmcore.Model, err error) {
	if len(t.models) == 0 {
		t.shape.Symbols, t.shape.MissingSymbols = trimNames(t.shape.Symbols), trimNames(t.shape.MissingSymbols)
		if t.shape.Symbols == nil {
			t.shape.Symbols, err = hmmfile.FindSymbols(t.split, t.shape.MissingSymbols, texts...)
		}
		if slices.Contains(slices.Concat(t.shape.States, t.shape.Symbols, t.shape.MissingSymbols), "") {
			err = usagef("a state or symbol has an empty name; look for a stray comma")
		}
		return &t.shape, err
	}
	if m, err = hmmfile.LoadModel(t.models[0]); err != nil || !t.cmd.Flags().Changed("order") {
		return m, err
	}
	return m.WithOrder(t.shape.Order)
}

func (t *hmmTraining) count(m *hmmcore.Model, obs *hmmfile.Sequences) (*hmmcore.Model, error) {
	text, err := hmmfile.LoadText(t.labels, t.lines)
	if err != nil {
		return nil, err
	}
	paths, states, err := hmmfile.ReadLabels(text, obs, hmmfile.LabelOptions{States: m.States, Background: t.background, Warn: t.con.warn})
	if err != nil {
		return nil, err
	}
	m.States = states
	counter, err := hmmcore.NewCounter(m)
	for i := 0; i < len(paths) && err == nil; i++ {
		err = counter.Add(obs.Items[i], paths[i])
	}
	if err != nil {
		return nil, err
	}
	counts := counter.Counts()
	for state, row := range counts.Transition {
		if slices.Max(row) == 0 && t.Prior == (hmmcore.Prior{}) {
			t.con.warn(fmt.Sprintf("no step leaves state %q in the labels, so its transitions are uniform", states[state]))
		}
	}
	t.con.infof("sequences: %d, states: %d, symbols: %d", len(paths), len(states), len(m.Symbols))
	return m.Estimate(counts, t.Prior)
}

func (t *hmmTraining) baumWelch(m *hmmcore.Model, obs *hmmfile.Sequences) (_ *hmmcore.Model, err error) {
	if m.Initial == nil {
		if m, err = m.Randomized(newRand(t.seed)); err != nil {
			return nil, err
		}
	}
	objective := "log likelihood"
	if t.Prior != (hmmcore.Prior{}) {
		objective += " plus log prior"
	}
	var iterations int64
	t.Seed, t.Threads = uint64(t.seed), t.threads
	t.Progress = func(run, iteration int, value float64) {
		if iterations++; t.verbose {
			t.con.infof("run %d, iteration %d: %s %.6f", run+1, iteration, objective, value)
		}
		t.con.progress(iterations, 0, "iterations")
	}
	fit, err := hmmcore.BaumWelch(t.cmd.Context(), m, obs.Items, t.TrainOptions)
	if err != nil {
		in := hmmInput{Sequences: obs, path: cmp.Or(append(t.models, "the model")...), symbols: hmmfile.SymbolsOf(m)}
		return nil, in.explainSequence(err)
	}
	outcome := "converged"
	if !fit.Converged {
		outcome = "stopped before converging"
	}
	t.con.infof("sequences: %d, states: %d, symbols: %d; run %d of %d %s at iteration %d, with log likelihood %.6f",
		len(obs.Items), len(m.States), len(m.Symbols), fit.Run+1, t.Restarts+1, outcome, len(fit.History)-1, fit.LogLikelihood)
	if len(t.models) == 0 && t.Restarts == 0 && len(m.States) > 1 {
		t.con.infof("one run may end in a poor local maximum; --restarts tries more")
	}
	return fit.Model, nil
}

package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/cistron-hmm/cistron/annotate/job"
	"github.com/cistron-hmm/cistron/genemodel"
)

func inspectCommand() *cobra.Command {
	var (
		output string
		opts   genemodel.TableOptions
	)
	cmd := &cobra.Command{
		Use:   "inspect [flags] MODEL",
		Short: "Show a model as a table",
		Long: `Check a model that "cistron train" made, and show it as a table.

In the 8-state and 12-state models a state is a base followed by its class:
n for non-coding, c for coding, or the codon position 1, 2 or 3.`,
		Example: `  cistron inspect model.json
  cistron inspect --counts codon.json`,
		Args: wantArgs(1, 1, "one model file"),
		RunE: func(cmd *cobra.Command, args []string) error {
			return writeOutput(cmd, output, args, func(w io.Writer) error {
				model, err := job.ReadModel(args[0])
				if err != nil {
					return err
				}
				if model.Chain == nil && opts != (genemodel.TableOptions{}) {
					return usagef("%s is a genes model, which has no matrix; leave out --counts and --contexts", args[0])
				}
				return model.WriteTable(w, opts)
			})
		},
	}
	addOutputFlag(cmd, &output, "the table")
	cmd.Flags().BoolVar(&opts.Counts, "counts", false, "show counts instead of probabilities")
	cmd.Flags().BoolVar(&opts.Contexts, "contexts", false, "above order 1, add a row for each context")
	return cmd
}

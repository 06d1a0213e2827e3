// Cistron finds genes in prokaryotic DNA.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
)

// Exit statuses. A signal gives 128 plus its number, as in a shell.
const (
	exitFailure    = 1
	exitUsage      = 2
	exitClosedPipe = 128 + 13
)

// programVersion returns what Go recorded of the release tag or the commit.
func programVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func main() {
	args := os.Args[1:]
	if strings.TrimSuffix(strings.ToLower(filepath.Base(os.Args[0])), ".exe") == "prodigal" {
		args = append([]string{"prodigal"}, args...)
	}
	heedScheduler()
	ctx := watchSignals()
	root := rootCommand()
	root.SetArgs(args)
	cmd, err := root.ExecuteContextC(ctx)
	if stop, ok := errors.AsType[stopSignal](context.Cause(ctx)); ok && err != nil {
		stop.die()
	}
	os.Exit(reportError(cmd, err))
}

func rootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "cistron",
		Short: "Find genes in prokaryotic DNA",
		Long: `Cistron finds protein-coding genes in the DNA of bacteria, archaea and their
phages: genomes, drafts, plasmids, metagenomes and reads. It needs no options.

Data goes to standard output and messages to standard error. The exit status is
0 for success, 1 for failure and 2 for wrong usage.`,
		Example: `  # Find genes, and write their proteins too
  cistron annotate -o genes.gff3 --proteins proteins.faa genome.fna.gz

  # See where the calls differ from a trusted annotation
  cistron compare reference.gff3 genes.gff3

  # Annotate every genome in a folder
  cistron batch -o results genomes/`,
		Version:       fmt.Sprintf("%s %s/%s", programVersion(), runtime.GOOS, runtime.GOARCH),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.PersistentFlags().BoolP("quiet", "q", false, "print only warnings and errors")
	root.AddCommand(annotateCommand(), batchCommand(), compareCommand(), trainCommand(),
		inspectCommand(), hmmCommand(), profileCommand(), prodigalCommand())
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		completion.Example = "  # Turn completion on in this bash session\n  source <(cistron completion bash)"
	}
	classifyErrors(root)
	return root
}

// A usageError is a mistake in the command line, as opposed to the data.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// usagef returns an error that ends the program with exitUsage.
func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// A runError came from a command's work. Cobra's own errors, which have no type
// to tell them by, are all about usage.
type runError struct{ error }

func (e runError) Unwrap() error { return e.error }

// classifyErrors marks the errors of cmd's and its children's work. It also
// makes a missing or unknown subcommand an error, which to cobra it is not.
func classifyErrors(cmd *cobra.Command) {
	if !cmd.Runnable() {
		cmd.Args, cmd.RunE = cobra.ArbitraryArgs, chooseSubcommand
		cmd.SuggestionsMinimumDistance = 2
	}
	if run := cmd.RunE; run != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			if err := run(cmd, args); err != nil {
				return runError{err}
			}
			return nil
		}
	}
	for _, child := range cmd.Commands() {
		classifyErrors(child)
	}
}

func chooseSubcommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		cmd.PrintErrln(cmd.UsageString())
		return usagef("name one of the commands above")
	}
	if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
		return usagef("unknown command %q; did you mean %q?", args[0], near[0])
	}
	if _, err := os.Stat(args[0]); err == nil && !cmd.HasParent() {
		return usagef("%s is a file, not a command; to find its genes, run 'cistron annotate %[1]s'", args[0])
	}
	return usagef("unknown command %q", args[0])
}

// reportError prints err, if it needs printing, and returns the exit status.
func reportError(cmd *cobra.Command, err error) int {
	_, usage := errors.AsType[usageError](err)
	_, ran := errors.AsType[runError](err)
	switch {
	case err == nil:
		return 0
	case isClosedPipe(err):
		return exitClosedPipe
	case usage || !ran:
		// One line, because pipelines show the last one as the reason.
		fmt.Fprintf(os.Stderr, "cistron: %v (see '%s --help')\n", err, cmd.CommandPath())
		return exitUsage
	}
	fmt.Fprintln(os.Stderr, "cistron:", err)
	return exitFailure
}

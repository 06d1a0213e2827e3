package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cistron-hmm/cistron/genemodel/gene"
	"github.com/cistron-hmm/cistron/seqio"
)

// These flags and helpers mean the same in every command.

// A flagValue checks its text as the command line is parsed.
type flagValue struct {
	name  string // Stands for the value in the help.
	text  string
	parse func(text string) error
}

func (v *flagValue) Type() string   { return v.name }
func (v *flagValue) String() string { return v.text }

func (v *flagValue) Set(text string) error {
	v.text = text
	return v.parse(text)
}

// addOutputFlag adds -o/--output. Without it, path is "-": standard output.
func addOutputFlag(cmd *cobra.Command, path *string, what string) {
	*path = "-"
	cmd.Flags().VarP(once(pathValue(path)), "output", "o", "write "+what+" to FILE instead of standard output; .gz compresses")
}

// addFileFlag adds a flag that names a file.
func addFileFlag(cmd *cobra.Command, path *string, name, usage string) {
	cmd.Flags().Var(once(pathValue(path)), name, usage)
}

// once makes v refuse a second file, which would silently replace the first.
func once(v *flagValue) *flagValue {
	parse, first := v.parse, ""
	v.parse = func(text string) error {
		if first != "" && text != first {
			return fmt.Errorf("it takes one file, and was given %s already; leave out one", first)
		}
		first = text
		return parse(text)
	}
	return v
}

// pathValue refuses what is nearly always an unset shell variable or a
// forgotten file name.
func pathValue(path *string) *flagValue {
	return &flagValue{name: "FILE", parse: func(text string) error {
		if text == "" || len(text) > 1 && text[0] == '-' {
			return errors.New("give the name of a file")
		}
		*path = text
		return nil
	}}
}

// addCountFlag adds a flag for a whole number that is not negative.
func addCountFlag(cmd *cobra.Command, count *int, name, usage string) {
	cmd.Flags().Var(countValue(func(n int) { *count = n }), name, usage)
}

func countValue(set func(int)) *flagValue {
	return &flagValue{name: "N", parse: func(text string) error {
		n, err := strconv.Atoi(text)
		if err != nil || n < 0 {
			return errors.New("give a whole number, 0 or more")
		}
		set(n)
		return nil
	}}
}

// addThreadsFlag adds --threads, where 0 stands for all cores. It bounds the
// whole process, so compression and garbage collection keep to it too.
func addThreadsFlag(cmd *cobra.Command, threads *int) {
	const most = 1024 // Each thread costs memory, however few cores there are.
	cmd.Flags().Var(countValue(func(n int) {
		*threads = min(n, most)
		if n > 0 {
			runtime.GOMAXPROCS(min(n, runtime.NumCPU()))
		}
	}), "threads", "use N cores (default: all that are allowed)")
}

// heedScheduler keeps the process to the cores of a cluster job. Go already
// follows CPU affinity and container limits, but not every scheduler sets them.
func heedScheduler() {
	for _, name := range []string{"SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE", "NSLOTS", "LSB_DJOB_NUMPROC", "NCPUS", "PBS_NP"} {
		if n, err := strconv.Atoi(os.Getenv(name)); err == nil && n > 0 {
			runtime.GOMAXPROCS(min(n, runtime.GOMAXPROCS(0)))
			return
		}
	}
}

// addChoiceFlag adds a flag that takes one of a few words, in any letter case.
// Its default is the present value of choice.
func addChoiceFlag[T ~string](cmd *cobra.Command, choice *T, name, usage string, choices ...T) {
	words, list := listChoices(choices)
	cmd.Flags().Var(choiceValue(choice, strings.ToUpper(name), choices...), name, usage+": "+list)
	// This fails only if the flag is missing or has a function already.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

// synonyms are other names for choices.
var synonyms = map[string]string{"gff": "gff3", "gb": "genbank", "gbk": "genbank"}

func choiceValue[T ~string](choice *T, name string, choices ...T) *flagValue {
	return &flagValue{name: name, text: string(*choice), parse: func(text string) error {
		for _, c := range choices {
			if strings.EqualFold(text, string(c)) || synonyms[strings.ToLower(text)] == string(c) {
				*choice = c
				return nil
			}
		}
		_, list := listChoices(choices)
		return fmt.Errorf("use %s", list)
	}}
}

func listChoices[T ~string](choices []T) (words []string, list string) {
	for _, c := range choices {
		words = append(words, string(c))
	}
	return words, strings.Join(words[:len(words)-1], ", ") + " or " + words[len(words)-1]
}

// addCodeFlag adds --code.
func addCodeFlag(cmd *cobra.Command, code *gene.Code) {
	cmd.Flags().Var(codeValue(code), "code", "use NCBI translation table N, such as 11, 4, 15 or 25 (default: detected)")
}

func codeValue(code *gene.Code) *flagValue {
	return &flagValue{name: "N", parse: func(text string) error {
		number, err := strconv.Atoi(text)
		if err != nil {
			return errors.New("give the number of an NCBI translation table, such as 11 or 4")
		}
		*code, err = gene.ParseCode(number)
		return err
	}}
}

// wantArgs accepts from least to most arguments; a negative most sets no limit.
// What describes them, as in "one sequence file".
func wantArgs(least, most int, what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || most >= 0 && len(args) > most {
			name := strings.TrimPrefix(cmd.CommandPath(), cmd.Root().Name()+" ")
			return usagef("%s takes %s, but was given %d", name, what, len(args))
		}
		return nil
	}
}

// writeOutput runs write on the output at path, which is kept only if all goes
// well and may not be one of the inputs. Do the work inside write, so that a
// bad path is reported before it. Errors from the writer need not be checked.
func writeOutput(cmd *cobra.Command, path string, inputs []string, write func(io.Writer) error) error {
	if path == "" {
		path = "-"
	}
	if err := seqio.CheckDistinct(inputs, []string{path}); err != nil {
		return usageError{err}
	}
	out, err := seqio.Create(path)
	if err != nil {
		return err
	}
	defer out.Discard()
	if err := write(out); err != nil {
		return err
	}
	// Ctrl-C also ends the programs that feed a pipe, which looks like the end of the input.
	if err := cmd.Context().Err(); err != nil {
		return err
	}
	return out.Commit()
}

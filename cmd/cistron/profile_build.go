package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/cistron-hmm/cistron/hmmcore/profile"
	"github.com/cistron-hmm/cistron/seqio/hmmfile"
)

func profileBuildCommand() *cobra.Command {
	var output string
	var opt hmmfile.BuildOptions
	alphabet := "auto"
	cmd := &cobra.Command{
		Use:   "build [flags] ALIGNMENT...",
		Short: "Estimate profiles from alignments",
		Long: `Estimate a profile from each alignment of proteins or DNA, and write them all
as one HMMER3 file, for cistron or for hmmsearch.

An alignment is Stockholm or aligned FASTA, may be compressed, and may be "-"
for standard input. A Stockholm file can hold many. A profile takes its name
from the #=GF ID line, or else from the file.`,
		Example: `  cistron profile build -o family.hmm family.sto

  # Make a library from aligned FASTA files
  cistron profile build -o library.hmm alignments/*.afa`,
		Args: wantArgs(1, -1, "one or more alignment files"),
		RunE: func(cmd *cobra.Command, args []string) error {
			con := newConsole(cmd)
			defer con.finish()
			opt.Alphabet = map[string]*profile.Alphabet{"protein": profile.Protein(), "dna": profile.DNA()}[alphabet]
			opt.Warn = con.warn
			var built int64
			var summary string
			err := writeOutput(cmd, output, args, func(w io.Writer) error {
				return hmmfile.BuildProfiles(cmd.Context(), args, opt, func(p *profile.Profile) error {
					built++
					con.progress(built, 0, "profiles")
					summary = fmt.Sprintf("%d profiles", built)
					if built == 1 {
						summary = fmt.Sprintf("the %s profile %s (nodes: %d, sequences: %d)", p.Alphabet, p.Name, p.Len(), p.Sequences)
					}
					return hmmfile.WriteProfile(w, p)
				})
			})
			if con.finish(); err == nil {
				con.infof("built %s", summary)
			}
			return err
		},
	}
	addOutputFlag(cmd, &output, "the profiles")
	addThreadsFlag(cmd, &opt.Threads)
	addChoiceFlag(cmd, &alphabet, "alphabet", "what the letters are", "auto", "protein", "dna")
	cmd.Flags().StringVar(&opt.Name, "name", "", "call the profile `NAME`, if there is only one")
	return cmd
}

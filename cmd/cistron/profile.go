package main

import "github.com/spf13/cobra"

func profileCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "profile",
		Short: "Build profile HMMs and search sequences with them",
		Long: `Build profile HMMs from alignments, and search proteins or DNA with them.
Profiles are in HMMER3's text format, so Pfam's work here and ours in HMMER.`,
		Example: `  cistron profile build -o family.hmm family.sto
  cistron profile search family.hmm proteins.faa

  # Find genes and name them in one step
  cistron annotate --profiles Pfam-A.hmm.gz genome.fna`,
	}
	cmd.AddCommand(profileBuildCommand(), profileSearchCommand())
	return cmd
}

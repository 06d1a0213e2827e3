package main

import "github.com/spf13/cobra"

func hmmCommand() *cobra.Command { return &cobra.Command{Use: "hmm"} }

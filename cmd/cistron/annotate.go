package main

import "github.com/spf13/cobra"

func annotateCommand() *cobra.Command { return &cobra.Command{Use: "annotate"} }

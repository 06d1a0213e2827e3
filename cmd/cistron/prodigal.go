package main

import "github.com/spf13/cobra"

func prodigalCommand() *cobra.Command { return &cobra.Command{Use: "prodigal"} }

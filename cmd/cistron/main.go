// Cistron finds genes in prokaryotic DNA.
package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"
)

func main() {
	root := &cobra.Command{Use: "cistron", SilenceErrors: true, SilenceUsage: true}
	root.AddCommand(annotateCommand(), trainCommand(), inspectCommand(), compareCommand(),
		batchCommand(), prodigalCommand(), hmmCommand(), profileCommand())
	if err := root.Execute(); err != nil {
		fmt.Fprintln(os.Stderr, "cistron:", err)
		os.Exit(1)
	}
}

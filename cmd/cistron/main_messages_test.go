package main

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func TestEveryCommandHasExamples(t *testing.T) {
	var visit func(cmd *cobra.Command)
	visit = func(cmd *cobra.Command) {
		if cmd.Short == "" || !cmd.HasSubCommands() && !strings.Contains(cmd.Example, cmd.CommandPath()) {
			t.Errorf("%s lacks a description or an example", cmd.CommandPath())
		}
		if cmd.Name() != "completion" {
			for _, child := range cmd.Commands() {
				visit(child)
			}
		}
	}
	visit(rootCommand())
}

func TestConsoleLimitsWarnings(t *testing.T) {
	var text strings.Builder
	con := &console{quiet: true, out: &text}
	con.infof("hidden")
	for range maxWarnings + 5 {
		con.warn("odd")
	}
	con.finish()
	con.finish()
	want := strings.Repeat("cistron: warning: odd\n", maxWarnings) + "cistron: warning: 5 more warnings are not shown\n"
	if text.String() != want {
		t.Errorf("got %q", &text)
	}
}

package cli

import (
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

// listCommandPaths returns the arguments that select cmd and each of its descendants.
func listCommandPaths(cmd *cobra.Command) [][]string {
	paths := [][]string{strings.Fields(cmd.CommandPath())[1:]}
	for _, subcommand := range cmd.Commands() {
		paths = append(paths, listCommandPaths(subcommand)...)
	}
	return paths
}

func TestHelpShowsNoValueAfterBoolFlags(t *testing.T) {
	helpFlagLine := regexp.MustCompile(`(?m)^ +-h, --help +help for \w+$`)
	for _, path := range listCommandPaths(NewRootCommand()) {
		for _, args := range [][]string{append(path, "--help"), append([]string{"help"}, path...)} {
			var output strings.Builder
			root := NewRootCommand()
			root.SetOut(&output)
			root.SetArgs(args)
			if err := root.Execute(); err != nil {
				t.Fatalf("%v: %v", args, err)
			}
			if help := output.String(); strings.Contains(help, "[=") || !helpFlagLine.MatchString(help) {
				t.Errorf("%v: expected boolean flags without a value or a default, got:\n%s", args, help)
			}
		}
	}
}

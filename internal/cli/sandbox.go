package cli

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"example.com/tictactoe/internal/runner"
	"example.com/tictactoe/player"
)

func addNoSandboxFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("no-sandbox", false, "run programs with all of your access to files and the network")
}

// enableSandbox sets config.Sandbox. If any of args may be a program, it warns of what this system cannot enforce.
func enableSandbox(config *runner.Config, args []string) {
	config.Sandbox = runner.NewSandbox()
	mayBeProgram := func(arg string) bool {
		_, err := player.ParseLevel(arg)
		return err != nil
	}
	unenforcedRestrictions := config.Sandbox.DescribeUnenforcedRestrictions()
	if unenforcedRestrictions != "" && slices.ContainsFunc(args, mayBeProgram) {
		printError(config.Stderr, errors.New(unenforcedRestrictions))
	}
}

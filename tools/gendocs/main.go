// Gendocs writes the man pages and the shell completion scripts for the release archives into a directory.
// It is a separate program so that the game does not link cobra/doc.
package main

import (
	"bytes"
	"cmp"
	"errors"
	"log"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"
	"github.com/spf13/pflag"

	"example.com/tictactoe/internal/cli"
	"example.com/tictactoe/internal/version"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: gendocs OUTPUT_DIRECTORY")
	}
	if err := errors.Join(
		writeManPages(cli.NewRootCommand(), filepath.Join(os.Args[1], "man")),
		writeCompletionScripts(cli.NewRootCommand(), filepath.Join(os.Args[1], "completions")),
	); err != nil {
		log.Fatal(err)
	}
}

// writeManPages writes a man page for root and for each of its subcommands.
func writeManPages(root *cobra.Command, outputDirectory string) error {
	root.DisableAutoGenTag = true
	for _, cmd := range append(root.Commands(), root) {
		// cobra/doc prints a flag's default value after "=". For a flag without one, print the placeholder, as in
		// --connect=N.
		cmd.Flags().VisitAll(func(f *pflag.Flag) { f.DefValue = cmp.Or(f.DefValue, f.Value.Type()) })
	}
	if err := os.MkdirAll(outputDirectory, 0o755); err != nil {
		return err
	}
	header := &doc.GenManHeader{Source: "tictactoe " + version.Release, Manual: "User commands"}
	if err := doc.GenManTree(root, header, outputDirectory); err != nil {
		return err
	}
	return removeBoolFlagValues(outputDirectory)
}

// removeBoolFlagValues deletes the "[=false]" that cobra/doc always prints after a boolean flag from every man page.
func removeBoolFlagValues(manDirectory string) error {
	entries, err := os.ReadDir(manDirectory)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		path := filepath.Join(manDirectory, entry.Name())
		page, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if err := os.WriteFile(path, bytes.ReplaceAll(page, []byte("[=false]"), nil), 0o644); err != nil {
			return err
		}
	}
	return nil
}

func writeCompletionScripts(root *cobra.Command, outputDirectory string) error {
	return errors.Join(
		os.MkdirAll(outputDirectory, 0o755),
		root.GenBashCompletionFileV2(filepath.Join(outputDirectory, "tictactoe.bash"), true),
		root.GenZshCompletionFile(filepath.Join(outputDirectory, "tictactoe.zsh")),
		root.GenFishCompletionFile(filepath.Join(outputDirectory, "tictactoe.fish"), true),
	)
}

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/tictactoe/internal/cli"
	"example.com/tictactoe/internal/version"
)

func TestManPagesShowVersionAndFlagSyntax(t *testing.T) {
	outputDirectory := t.TempDir()
	if err := writeManPages(cli.NewRootCommand(), outputDirectory); err != nil {
		t.Fatal(err)
	}
	for pageName, expectedTexts := range map[string][]string{
		"tictactoe.1":                 {`"tictactoe ` + version.Release + `"`, `\fB--resume\fP` + "\n"},
		"tictactoe-solve.1":           {`\fB--json\fP` + "\n", `\fB--connect\fP=N` + "\n"},
		"tictactoe-completion-bash.1": {`\fB--no-descriptions\fP` + "\n"},
	} {
		page, err := os.ReadFile(filepath.Join(outputDirectory, pageName))
		if err != nil {
			t.Fatal(err)
		}
		for _, expected := range expectedTexts {
			if !strings.Contains(string(page), expected) {
				t.Errorf("%s: expected %q in:\n%s", pageName, expected, page)
			}
		}
		if strings.Contains(string(page), "[=") {
			t.Errorf("%s: got an optional flag value, expected none:\n%s", pageName, page)
		}
	}
}

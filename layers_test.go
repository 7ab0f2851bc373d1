package main

import (
	"go/build"
	"slices"
	"strings"
	"testing"
)

// layers lists the packages in the order of docs/architecture.md. Each may import only those before it.
var layers = []string{
	"internal/format",
	"game",
	"internal/clock",
	"internal/swap2",
	"internal/search/limits",
	"internal/search/ttable",
	"internal/search/lines",
	"internal/search/threats",
	"internal/search/engine",
	"internal/search/dfpn",
	"solver",
	"internal/hybrid",
	"player",
	"internal/opponent",
	"internal/gametree",
	"internal/analysis",
	"internal/version",
	"internal/text",
	"internal/session",
	"internal/storage",
	"internal/app",
	"internal/render",
	"internal/ui/console",
	"internal/ui/tui",
	"internal/ui/web",
	"internal/listen",
	"internal/sshserver",
	"internal/webserver",
	"internal/runner/sandbox",
	"internal/runner",
	"internal/gomocup",
	"internal/tournament",
	"internal/grading/submission",
	"internal/grading/botcheck",
	"internal/grading/gamecheck",
	"internal/grading",
	"internal/grading/report",
	"internal/cli",
}

const modulePrefix = "example.com/tictactoe/"

func TestPackagesImportOnlyEarlierLayers(t *testing.T) {
	for i, directory := range layers {
		pkg, err := build.ImportDir(directory, 0)
		if err != nil {
			t.Fatal(err)
		}
		isLibraryLayer := i <= slices.Index(layers, "player")
		for _, importPath := range pkg.Imports {
			importedDirectory, isOwnPackage := strings.CutPrefix(importPath, modulePrefix)
			if isOwnPackage && !slices.Contains(layers[:i], importedDirectory) {
				t.Errorf("%s imports %s", directory, importedDirectory)
			}
			isOtherModule := !isOwnPackage && strings.Contains(importPath, ".")
			if isLibraryLayer && isOtherModule && importPath != "golang.org/x/sys/cpu" {
				t.Errorf("%s is a part of the library, and imports %s", directory, importPath)
			}
		}
	}
}

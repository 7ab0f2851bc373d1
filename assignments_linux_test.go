package main

import (
	"context"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestExampleSolutionsPassTheirRubrics(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), 3*waitTimeout)
	defer cancel()
	binDirectory := t.TempDir()
	build := exec.CommandContext(ctx, "go", "build", "-buildvcs=false", "-o", binDirectory,
		"./examples/console-lab", "./examples/classroom", "./examples/two-players")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("building the examples: %v\n%s", err, output)
	}
	for rubricName, example := range map[string]string{
		"console-lab": "console-lab", "computer-first": "classroom", "two-players": "two-players",
	} {
		check := exec.CommandContext(ctx, "tictactoe", "check", "--assignment", rubricName,
			filepath.Join(binDirectory, example))
		output, err := check.CombinedOutput()
		if text := string(
			output,
		); err != nil || !strings.Contains(text, "Mark: 100.0") ||
			strings.Contains(text, "FAIL") {
			t.Errorf("%s: got error %v and this report, expected full marks:\n%s", example, err, text)
		}
	}
}

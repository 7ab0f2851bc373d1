package cli

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"io"
	"os"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/term"

	"example.com/tictactoe/internal/render"
)

// stdoutSupportsColor reports whether stdout is a terminal on which colors are enabled. It reads only the environment,
// because colorprofile.Detect runs tmux, which triples the start-up time.
func stdoutSupportsColor() bool {
	envAllowsColor := os.Getenv("NO_COLOR") == "" && colorprofile.Env(os.Environ()) > colorprofile.ASCII
	return envAllowsColor && term.IsTerminal(os.Stdout.Fd()) && enableEscapeSequences()
}

// newProgressLine returns a progress line on stderr. It shows a status only if stderr is a terminal.
func newProgressLine() *render.ProgressLine {
	return render.NewProgressLine(os.Stderr, term.IsTerminal(os.Stderr.Fd()))
}

// formatJSONLine returns value as JSON followed by a line feed. T must be a type whose encoding cannot fail.
func formatJSONLine[T any](value T) string {
	line, _ := json.Marshal(value, jsontext.AllowInvalidUTF8(true)) // A file name in value may contain invalid UTF-8.
	return string(line) + "\n"
}

func printJSON[T any](value T) error {
	return printText(formatJSONLine(value))
}

func printText(s string) error {
	_, err := io.WriteString(os.Stdout, s)
	return err
}

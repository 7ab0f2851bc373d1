//go:build unix

package runner

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mattn/go-shellwords"
)

// splitCommandLine interprets quotes and backslashes as a shell does, and rejects other shell syntax.
func splitCommandLine(line string) ([]string, error) {
	var parser shellwords.Parser
	argv, err := parser.Parse(line)
	switch {
	case err != nil:
		return nil, fmt.Errorf("can't split %.60q into arguments: a quote or a bracket is unbalanced", line)
	case parser.Position >= 0:
		return nil, fmt.Errorf("%.60q needs a shell, and bots run without one: put it in a script", line)
	}
	return argv, nil
}

func listPythonCommands() []string {
	return []string{"python3", "python"}
}

// readUsableShebang returns the words of a script's #! line. It returns nil unless the script is executable and the
// line's interpreter is installed.
func readUsableShebang(script string) []string {
	firstLine, _, _ := strings.Cut(string(readSource(script)), "\n")
	interpreter, hasShebang := strings.CutPrefix(firstLine, "#!")
	isMissingProgram := func(arg string) bool { return arg != "" && arg[0] != '-' && !isExecutable(arg) }
	if !hasShebang || !isExecutable(script) || slices.ContainsFunc(strings.Split(interpreter, " "), isMissingProgram) {
		return nil
	}
	return strings.Fields(interpreter)
}

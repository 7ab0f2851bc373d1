package runner

import "golang.org/x/sys/windows"

// splitCommandLine follows the quoting rules of Windows, under which a path keeps its backslashes.
func splitCommandLine(line string) ([]string, error) {
	return windows.DecomposeCommandLine(line)
}

// listPythonCommands puts the py launcher first, since the other two may only open the Microsoft Store.
func listPythonCommands() []string {
	return []string{"py", "python", "python3"}
}

// readUsableShebang returns nil, since Windows ignores #! lines.
func readUsableShebang(string) []string {
	return nil
}

package cli

import "golang.org/x/sys/windows"

// enableEscapeSequences enables virtual terminal processing on the console, and reports whether it succeeded.
func enableEscapeSequences() bool {
	const requiredModes = windows.ENABLE_PROCESSED_OUTPUT | windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING
	var mode uint32
	return windows.GetConsoleMode(windows.Stdout, &mode) == nil &&
		windows.SetConsoleMode(windows.Stdout, mode|requiredModes) == nil
}

//go:build unix

package cli

// enableEscapeSequences returns true, because Unix terminals always interpret escape sequences.
func enableEscapeSequences() bool {
	return true
}

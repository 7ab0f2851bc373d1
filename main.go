// Tictactoe plays tic-tac-toe in the console. Run it with no arguments for a game, or with --help for the rest.
package main

import (
	"os"

	"example.com/tictactoe/internal/cli"
)

func main() {
	os.Exit(cli.Main())
}

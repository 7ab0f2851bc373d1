// A bot that takes the first empty cell. Put your strategy in chooseMove.
package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"
)

// chooseMove returns an index into the cells, which are X, O and ., row by row.
// Its second argument is the side to move.
func chooseMove(cells, _ string) int {
	return strings.Index(cells, ".")
}

func main() {
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		position := strings.Fields(in.Text()) // Each input line has the fields ROWS, SIDE and CONNECT.
		fmt.Println(chooseMove(strings.ReplaceAll(position[0], "/", ""), position[1]) + 1)
	}
}

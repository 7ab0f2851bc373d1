package game_test

import (
	"fmt"

	"example.com/tictactoe/game"
)

func Example() {
	p := game.Start(game.Classic(), game.X)
	for _, cell := range []game.Cell{5, 5, 1, 3, 2, 7} {
		var err error
		if p, err = p.MakeMove(cell); err != nil {
			fmt.Println(err)
		}
	}
	line, _ := p.WinningLine()
	fmt.Println(p.Board(), p.Result(), "wins along", line.Cells())
	// Output:
	// that space is already taken
	// OOX/.X./X.. X wins along [3 5 7]
}

func ExampleParsePosition() {
	p, err := game.ParsePosition("x-o-x----")
	fmt.Println(p, err)
	// Output: X.O/.X./... O 3 <nil>
}

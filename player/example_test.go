package player_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/player"
)

// Perfect play on both sides ends in a draw.
func Example() {
	computer := player.New(player.Perfect, time.Second, rand.New(rand.NewPCG(1, 2)))
	p := game.Start(game.Classic(), game.X)
	for !p.Over() {
		cell, err := computer.NextMove(context.Background(), p)
		if err == nil {
			p, err = p.MakeMove(cell)
		}
		if err != nil {
			fmt.Println(err)
			return
		}
	}
	fmt.Println(p.Result())
	// Output: draw
}

package solver_test

import (
	"context"
	"fmt"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/solver"
)

func ExampleSolver_Solve() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()

	var s solver.Solver
	fmt.Println(s.Solve(ctx, game.Start(game.Shape{Cols: 5, Rows: 5, Connect: 4}, game.X)).Result)
	fmt.Println(s.Solve(ctx, game.Start(game.Shape{Cols: 6, Rows: 5, Connect: 4}, game.X)).Result)
	// Output:
	// draw
	// X
}

func ExampleSolver_Analyze() {
	p, _ := game.ParsePosition("XO./.X./..O")
	var s solver.Solver
	for _, move := range s.Analyze(context.Background(), p).Moves {
		fmt.Println(move.Cell, move.Result, move.Plies)
	}
	// Output:
	// 3 draw 0
	// 4 X 3
	// 6 draw 0
	// 7 X 3
	// 8 draw 0
}

// Minimax counts the positions that three searches visit to find the value of tic-tac-toe.
// Given a position, as in "go run ./examples/minimax XOX/.O./.X.", it also prints the tree from there.
package main

import (
	"fmt"
	"io"
	"log"
	"os"
	"strings"

	"example.com/tictactoe/game"
)

// A gameValue is the result of a position for the side to move. The game is zero-sum, so one function searches for both
// sides: it negates the value of each child position (negamax).
type gameValue int

const loss, draw, win gameValue = -1, 0, 1

// terminalValue returns the value of a finished game. Only the side that moved last can have won.
func terminalValue(p game.Position) gameValue {
	if p.Result() == game.Draw {
		return draw
	}
	return loss
}

// childPositions returns the position after each legal move.
func childPositions(p game.Position) (children []game.Position) {
	for _, cell := range p.Board().EmptyCells() {
		if child, err := p.MakeMove(cell); err == nil {
			children = append(children, child)
		}
	}
	return children
}

// A searchState counts the positions that it visits.
type searchState struct {
	nodeCount          int
	transpositionTable map[game.Position]gameValue
}

// minimax returns the value of p by searching every move, without pruning.
func (s *searchState) minimax(p game.Position) gameValue {
	s.nodeCount++
	if p.Over() {
		return terminalValue(p)
	}
	bestValue := loss
	for _, child := range childPositions(p) {
		bestValue = max(bestValue, -s.minimax(child))
	}
	return bestValue
}

// alphaBeta is minimax with pruning. The side to move is already guaranteed alpha, and the opponent can limit it to
// beta, so once a move reaches beta the remaining moves cannot change the result.
func (s *searchState) alphaBeta(p game.Position, alpha, beta gameValue) gameValue {
	s.nodeCount++
	if p.Over() {
		return terminalValue(p)
	}
	for _, child := range childPositions(p) {
		alpha = max(alpha, -s.alphaBeta(child, -beta, -alpha))
		if alpha >= beta {
			break
		}
	}
	return alpha
}

// minimaxWithTable is minimax with a transposition table, since many move orders lead to the same position.
func (s *searchState) minimaxWithTable(p game.Position) gameValue {
	if v, isCached := s.transpositionTable[p]; isCached {
		return v
	}
	s.nodeCount++
	if p.Over() {
		s.transpositionTable[p] = terminalValue(p)
		return terminalValue(p)
	}
	bestValue := loss
	for _, child := range childPositions(p) {
		bestValue = max(bestValue, -s.minimaxWithTable(child))
	}
	s.transpositionTable[p] = bestValue
	return bestValue
}

func formatValue(v gameValue, mover game.Mark) string {
	return map[gameValue]string{loss: mover.Other().String() + " wins", draw: "draw", win: mover.String() + " wins"}[v]
}

func printTree(out io.Writer, p game.Position, depth int) {
	result := formatValue(new(searchState).minimax(p), p.Turn())
	fmt.Fprintf(out, "%s%v  %s\n", strings.Repeat("|  ", depth), p.Board(), result)
	for _, child := range childPositions(p) {
		printTree(out, child, depth+1)
	}
}

func printCounts(out io.Writer, p game.Position) {
	printCount := func(name string, runSearch func(*searchState) gameValue) {
		s := searchState{transpositionTable: map[game.Position]gameValue{}}
		v := runSearch(&s)
		fmt.Fprintf(out, "%-12s %7d positions  %s\n", name, s.nodeCount, formatValue(v, p.Turn()))
	}
	printCount("minimax", func(s *searchState) gameValue { return s.minimax(p) })
	printCount("alpha-beta", func(s *searchState) gameValue { return s.alphaBeta(p, loss, win) })
	printCount("with a table", func(s *searchState) gameValue { return s.minimaxWithTable(p) })
}

func main() {
	p := game.Start(game.Classic(), game.X)
	if len(os.Args) > 1 {
		var err error
		if p, err = game.ParsePosition(strings.Join(os.Args[1:], " ")); err != nil {
			log.Fatal(err)
		}
		if p.Board().Count(game.Empty) > 6 {
			log.Fatal("that tree is too large to read: give a position with six empty cells or fewer")
		}
		printTree(os.Stdout, p, 0)
	}
	printCounts(os.Stdout, p)
}

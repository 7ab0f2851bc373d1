package gametree

import "example.com/tictactoe/game"

// A Termination says how a game ended. The zero value means that it has not, or that its record doesn't say.
type Termination string

// The terminations, as saved games spell them. The board shows the first two, and the header holds the others.
const (
	WinningLine Termination = "line"
	FullBoard   Termination = "full-board"
	Resignation Termination = "resignation"
	Timeout     Termination = "timeout"
	Agreement   Termination = "agreement"
)

// Result returns the result at the end of the main line, or else the declared result.
func (t Tree) Result() game.Result {
	if finalPosition := t.SeekEnd().Position(); finalPosition.Over() {
		return finalPosition.Result()
	}
	return t.header.DeclaredResult
}

// Termination returns how the main line ended.
func (t Tree) Termination() Termination {
	switch t.SeekEnd().Position().Result() {
	case game.Unknown:
		return t.header.Termination
	case game.Draw:
		return FullBoard
	default:
		return WinningLine
	}
}

// Terminate ends the main line at the cursor, with result. Any undone moves become a variation.
func (t Tree) Terminate(result game.Result, termination Termination) Tree {
	t.header.DeclaredResult, t.header.Termination, t.header.Mistakes = result, termination, MistakeCounts{}
	t.finalPly = t.ply
	return t
}

// Reopen removes the declared result, so that the main line can continue.
func (t Tree) Reopen() Tree {
	t.header.DeclaredResult, t.header.Termination, t.header.Mistakes = game.Unknown, "", MistakeCounts{}
	t.finalPly = 0
	return t
}

// IsDeclaredEnd reports whether the main line ends after ply moves because the game has a declared result.
// All moves after that position are variations.
func (t Tree) IsDeclaredEnd(ply int) bool {
	return t.header.DeclaredResult != game.Unknown && ply == t.finalPly
}

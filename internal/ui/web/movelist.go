package web

import (
	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/analysis"
	"example.com/tictactoe/internal/gametree"
)

type moveListState struct {
	Moves       []listedMove `json:"moves"`
	Opener      game.Mark    `json:"opener"`
	CurrentPath []game.Cell  `json:"currentPath"`
}

// A listedMove is one move of a line. A last one with NoCell only holds the variations that go on after the line ends.
type listedMove struct {
	Cell       game.Cell          `json:"cell"`
	Judgement  analysis.Judgement `json:"judgement,omitzero"`
	HasComment bool               `json:"hasComment,omitzero"`
	Variations [][]listedMove     `json:"variations,omitzero"` // Each of Variations replaces this move.
}

func (v *View) newMoveList(line gametree.Line, currentPath []game.Cell) *moveListState {
	return &moveListState{listMoves(line), v.snapshot.Tree().Start().Turn(), currentPath}
}

func listMoves(line gametree.Line) []listedMove {
	moves := make([]listedMove, len(line.Moves))
	for i, cell := range line.Moves {
		moves[i] = listedMove{Cell: cell, HasComment: line.Comments[line.Ply+i+1] != ""}
	}
	for _, variation := range line.Variations {
		if variation.Ply == line.Ply+len(moves) {
			moves = append(moves, listedMove{Cell: game.NoCell})
		}
		replacedMove := &moves[variation.Ply-line.Ply]
		replacedMove.Variations = append(replacedMove.Variations, listMoves(variation))
	}
	return moves
}

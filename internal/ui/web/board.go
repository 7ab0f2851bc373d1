package web

import (
	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/session"
)

type boardState struct {
	Layout       boardLayout              `json:"layout"`
	Cells        []game.Mark              `json:"cells"` // Cells has the mark of cell 1 at index 0.
	Moves        []game.Cell              `json:"moves"`
	LastMove     game.Cell                `json:"lastMove"`
	WinningCells []game.Cell              `json:"winningCells"`
	Annotations  map[game.Cell]annotation `json:"annotations"`
	BestMove     game.Cell                `json:"bestMove"` // BestMove is the hint or the engine's choice.
	// Turn is the side whose mark a click places. It is Empty while the user can place none.
	Turn game.Mark `json:"turn"`
}

// A boardLayout is the part of a board that only the settings change.
type boardLayout struct {
	ColumnCount      int           `json:"columnCount"`
	RowCount         int           `json:"rowCount"`
	CellNames        []string      `json:"cellNames"`
	MarkNames        session.Marks `json:"markNames"`
	HasStones        bool          `json:"hasStones"`
	HasAxisLabels    bool          `json:"hasAxisLabels"`
	IsRowOneAtBottom bool          `json:"isRowOneAtBottom"`
}

type annotation struct {
	Text string `json:"text"`
	Kind string `json:"kind"`
}

// setBoardPage sets the board, the status and the paragraphs of s. turn becomes boardState.Turn.
func (v *View) setBoardPage(s *state, page render.BoardPage, turn game.Mark) {
	options, shape := v.renderOptions(), page.Board.Shape()
	board := &boardState{
		Layout: boardLayout{
			ColumnCount: shape.Cols, RowCount: shape.Rows, MarkNames: options.Marks, HasStones: v.hasStones(),
			HasAxisLabels: options.HasAxisLabels(), IsRowOneAtBottom: render.UsesGomokuLayout(shape),
		},
		Moves: page.Moves, LastMove: page.LastMove, WinningCells: page.WinningCells, Turn: turn,
		Annotations: map[game.Cell]annotation{},
	}
	for index := range shape.Cells() {
		cell := game.Cell(index + 1)
		board.Cells = append(board.Cells, page.Board.At(cell))
		board.Layout.CellNames = append(board.Layout.CellNames, options.FormatCell(cell))
	}
	kindNames := map[render.AnnotationKind]string{
		render.AnnotationEstimate: "estimate", render.AnnotationWin: "win", render.AnnotationDraw: "draw",
		render.AnnotationLoss: "loss", render.AnnotationMoveX: "X", render.AnnotationMoveO: "O",
	}
	for cell, label := range page.Annotations {
		board.Annotations[cell] = annotation{label.Text, kindNames[label.Kind]}
	}
	s.Board, s.Status, s.Paragraphs = board, page.Status, page.Paragraphs
}

// getSideToMove returns the side to move in position, or Empty if the game is over.
func getSideToMove(position game.Position) game.Mark {
	if position.Over() {
		return game.Empty
	}
	return position.Turn()
}

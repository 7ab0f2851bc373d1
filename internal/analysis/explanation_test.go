package analysis

import (
	"errors"
	"slices"
	"testing"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/search/threats"
	"example.com/tictactoe/solver"
)

func TestHintsAndExplanationsMatchMinimax(t *testing.T) {
	t.Parallel()
	coach, seenKinds, minimax := NewCoach(time.Hour), map[ExplanationKind]bool{}, gametest.Minimax{}
	for _, p := range slices.Concat(gametest.AllClassicPositions(), gametest.RandomPositions(5, 150, 9)) {
		if !p.Shape().IsClassic() {
			clear(minimax)
		}
		hint, err := coach.Hint(t.Context(), p)
		if p.Over() && errors.Is(err, game.ErrOver) {
			continue
		}
		if err != nil || !isHintCorrect(minimax, p, hint) {
			t.Fatalf("%v: got the hint %+v and the error %v, expected a correct hint", p, hint, err)
		}
		for _, explanation := range append(coach.Analyze(t.Context(), p).Moves, hint.Explanation) {
			if seenKinds[explanation.Kind] = true; !isExplanationCorrect(minimax, p, explanation) {
				t.Errorf("%v: incorrect explanation %+v", p, explanation)
			}
		}
	}
	if len(seenKinds) != int(KindUnproven) {
		t.Errorf("got the kinds %v, expected all but KindUnproven", seenKinds)
	}
}

func TestEffectsMatchBruteForceOn15x15(t *testing.T) {
	t.Parallel()
	// Both sides make three and four in a row in this game.
	record, _ := gametest.ParseGame(t, 15, "g8h7h9f7g7g6f5i8j9h6i6g9f9h5h4f6e6i5j4e8d9i7j7j5k5k4")
	positions, _ := record.Positions()
	var explainer Explainer
	for _, p := range positions[1:] {
		board, opponent := p.Board(), p.Turn().Other()
		opponentHasOpenThree := canMakeOpenFour(board, opponent)
		for _, cell := range record.Moves {
			if _, isWin := board.CheckWin(cell, p.Turn()); p.Over() || isWin || board.At(cell) != game.Empty {
				continue
			}
			move := explainer.Explain(p, game.Unknown, solver.Value{Cell: cell})[0]
			preventedMove := explainer.Explain(game.Setup(board, opponent), game.Unknown, solver.Value{Cell: cell})[0]
			preventsFourThree := preventedMove.MakesFour && preventedMove.OpenThreeCount > 0
			if !areEffectsCorrect(p, move) ||
				move.OpponentOpenThree != nil && !opponentHasOpenThree ||
				move.PreventedDoubleThreat == threats.MakesDoubleThree && preventedMove.OpenThreeCount < 2 ||
				move.PreventedDoubleThreat == threats.MakesFourThree && !preventsFourThree {
				t.Errorf("%v, cell %v: incorrect effects %+v", p, cell, move.Effects)
			}
		}
	}
}

func TestEffectsIgnoreOverlinesUnderExactRule(t *testing.T) {
	// With O on b1, any five in row 1 that includes c1 or d1 would extend to six.
	record, err := game.Shape{Cols: 15, Rows: 15, Connect: 5, Exact: true}.ParseMoves("c1b1d1a15h1o15")
	if err != nil {
		t.Fatal(err)
	}
	p, _ := record.End()
	move := new(Explainer).Explain(p, game.Unknown, solver.Value{Cell: 6})[0]
	if expected := []game.Cell{8}; !slices.Equal(move.OwnCollinearMarks, expected) {
		t.Errorf("got the aligned marks %v, expected %v", move.OwnCollinearMarks, expected)
	}
}

package analysis

import (
	"slices"
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
)

// judgeScores judges a synthetic game that starts level, given X's estimated score after each move.
// The best move in every position is the center, which is never the played move.
func judgeScores(scoresAfterMove ...float64) Review {
	shape := game.Sized(15, 15)
	r := reviewer{positions: []game.Position{game.Start(shape, game.X)}}
	for i, score := range append([]float64{0.5}, scoresAfterMove...) {
		eval := Evaluation{ExpectedScore: score}
		r.results = append(r.results, searchResult{bestMove: shape.Centre(), evalAfterBestMove: eval})
		if i > 0 {
			r.moves = append(r.moves, game.Cell(2*i))
			r.positions = append(r.positions, gametest.PlayMoves(r.positions[i-1], game.Cell(2*i)))
		}
	}
	return r.judgeMoves()
}

func TestJudgementThresholds(t *testing.T) {
	for scoreAfter, expected := range map[float64]Judgement{
		0.9: JudgementNone, 0.26: JudgementNone, 0.25: JudgementMistake, 0.11: JudgementMistake, 0.1: JudgementBlunder,
	} {
		if got := judgeScores(scoreAfter)[0].Judgement; got != expected {
			t.Errorf("from 0.5 to %v: got %q, expected %q", scoreAfter, got, expected)
		}
	}
}

func TestSmallLossIsMistakeIfItLosesGame(t *testing.T) {
	review := judgeScores(0.5, 0.6, 0.6, 0.8, 0.8, 0.88, 0.88, 0.92)
	if got := review.badMoveIndexes(); !slices.Equal(got, []int{5}) || review[5].Judgement != JudgementMistake {
		t.Errorf("got bad moves at %v, expected one mistake at index 5", got)
	}
}

func TestDecisiveMoveIndex(t *testing.T) {
	for _, test := range []struct {
		name          string
		scores        []float64
		expectedIndex int
	}{
		{"O recovers from a worse move", []float64{0.5, 0.95, 0.4, 0.8, 0.8, 0.85}, 3},
		{"X makes the only mistake", []float64{0.5, 0.5, 0.2, 0.2, 0.15}, 2},
		{"X gives up a won game but stays ahead", []float64{0.5, 0.99, 0.8, 0.8, 0.8, 0.99}, 5},
		{"O loses gradually", []float64{0.5, 0.6, 0.6, 0.8, 0.8, 0.88, 0.88, 0.92}, 5},
		{"equal mistakes in a level game", []float64{0.5, 0.8, 0.5}, 2},
		{"no bad move", []float64{0.5, 0.55, 0.5}, -1},
	} {
		if got := judgeScores(test.scores...).DecisiveMoveIndex(); got != test.expectedIndex {
			t.Errorf("%s: got %d, expected %d", test.name, got, test.expectedIndex)
		}
	}
}

func TestKeyMovesAreDecisiveMoveThenLargestLosses(t *testing.T) {
	review := judgeScores(0.2, 0.5, 0.15, 0.7, 0.25, 0.5)
	if got, expected := review.KeyMoveIndexes(), []int{3, 2, 4}; !slices.Equal(got, expected) {
		t.Errorf("got %v, expected %v", got, expected)
	}
}

func TestEstimateAfterProvenWinDoesNotChangeResult(t *testing.T) {
	move := ReviewedMove{EvalBefore: provenEvaluation(game.XWins), EvalAfter: Evaluation{ExpectedScore: 0.95}}
	if move.IsProven() || move.ChangedResult() {
		t.Errorf("got IsProven %v and ChangedResult %v, expected false for both", move.IsProven(), move.ChangedResult())
	}
}

func TestLaterEstimateOfSameMoveReplacesEarlierOne(t *testing.T) {
	p := game.Start(game.Sized(15, 15), game.X)
	for bestMove, expected := range map[game.Cell]float64{113: 0.6, 114: 0.7} {
		move := ReviewedMove{
			Cell: 113, PositionBefore: p, PositionAfter: gametest.PlayMoves(p, 113),
			EvalAfter: Evaluation{ExpectedScore: 0.6},
		}
		move.judgeAgainst(searchResult{bestMove: bestMove, evalAfterBestMove: Evaluation{ExpectedScore: 0.7}})
		if got := move.EvalBefore.ExpectedScore; got != expected {
			t.Errorf("best move %v: got the expected score %v, expected %v", bestMove, got, expected)
		}
	}
}

func TestDecisiveMoveSurvivesWinnerMistakeThatKeepsWin(t *testing.T) {
	review := judgeScores(0.5, 0.99, 0.99)
	review[2].Judgement = JudgementMistake
	if got := review.DecisiveMoveIndex(); got != 1 {
		t.Errorf("got %d, expected 1", got)
	}
}

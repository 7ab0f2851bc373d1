package game_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
)

type jsonFields struct {
	Mark     game.Mark
	Result   game.Result
	Board    game.Board
	Position game.Position
	Record   game.Record
}

func TestJSONRoundTrip(t *testing.T) {
	tests := []jsonFields{
		{}, {Mark: game.Empty,
			Board: game.NewBoard(game.Shape{Cols: 20, Rows: 3, Connect: 9}).Place(1, game.O).Place(2, game.O)},
	}
	for _, p := range append(gametest.AllClassicPositions(), gametest.RandomPositions(1, 100, 9)...) {
		tests = append(tests, jsonFields{p.Turn(), p.Result(), p.Board(), p,
			game.Record{Shape: p.Shape(), Opener: p.Turn(), Moves: []game.Cell{1}}})
	}
	unreachableBoard := game.NewBoard(game.Classic()).Place(1, game.X).Place(2, game.X)
	for _, board := range []game.Board{unreachableBoard, unreachableBoard.Place(3, game.X)} {
		tests = append(tests, jsonFields{Position: game.Setup(board, game.X)},
			jsonFields{Position: game.Setup(board, game.O)})
	}
	for _, expected := range tests {
		var got jsonFields
		data, err := json.Marshal(expected)
		if err == nil {
			err = json.Unmarshal(data, &got)
		}
		if err != nil || !reflect.DeepEqual(got, expected) {
			t.Errorf("%s: got %v and error %v, expected %v", data, got, err, expected)
		}
	}
	for _, invalidJSON := range []string{`{"Mark": "Z"}`, `{"Mark": "XO"}`, `{"Result": "tie"}`, `{"Board": "../.."}`,
		`{"Board": ".../.../... 7"}`, `{"Position": "XX./.../..."}`} {
		if json.Unmarshal([]byte(invalidJSON), new(jsonFields)) == nil {
			t.Errorf("%s: got no error, expected one", invalidJSON)
		}
	}
}

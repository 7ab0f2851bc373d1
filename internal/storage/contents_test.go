package storage

import (
	"strings"
	"testing"

	"example.com/tictactoe/game"
)

func TestParseSessionFindsTheBoardOfPastedText(t *testing.T) {
	savedSession, err := ParseSession([]byte("16"), 0, newTwoPlayerSettings(game.Sized(4, 4)))
	if err != nil {
		t.Fatal(err)
	}
	savedGame := Encode(savedSession)
	for contents, expected := range map[string]struct {
		size      string
		markCount int
	}{
		"5 1 9":                          {"3x3", 3},
		"h8 i9":                          {"15x15", 2},
		"h8 t20":                         {"20x20", 2},
		"X.../.O../..../....":            {"4x4", 2},
		"(;GM[4]SZ[13];B[aa];W[bb])":     {"13x13", 2},
		"\ufeff(;GM[4]SZ[15]AB[aa][bb])": {"15x15", 2},
		string(savedGame):                {"4x4", 1},
	} {
		s, err := ParseSession([]byte(contents), 0, newTwoPlayerSettings(game.Classic()))
		shape := s.Settings().Shape
		if err != nil {
			t.Errorf("%q: %v", contents, err)
		} else if markCount := shape.Cells() - len(s.Board().EmptyCells()); shape.Size() != expected.size ||
			markCount != expected.markCount {
			t.Errorf("%q: got %d marks on %s, expected %+v", contents, markCount, shape.Size(), expected)
		}
	}
}

func TestParseSessionNamesTheCauseOfAnError(t *testing.T) {
	for contents, expectedText := range map[string]string{
		"":                                  "it is empty",
		"hello":                             "not a saved game",
		"h8 h8":                             "already taken",
		"h8 z30":                            "off the board",
		"(;GM[4];B[aa])(;GM[4];B[bb])":      "several games",
		strings.Repeat(" ", maxFileBytes+1): errTooLarge.Error(),
	} {
		_, err := ParseSession([]byte(contents), 0, newTwoPlayerSettings(game.Classic()))
		if err == nil || !strings.Contains(err.Error(), expectedText) {
			t.Errorf("%.30q: got %v, expected an error with %q", contents, err, expectedText)
		}
	}
}

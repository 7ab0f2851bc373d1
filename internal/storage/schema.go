package storage

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/clock"
	"example.com/tictactoe/internal/gametree"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/swap2"
	"example.com/tictactoe/internal/text"
	"example.com/tictactoe/player"
)

const maxScore = 1_000_000_000

// A savedGame is the JSON object of the save format. docs/saved-games.md says which version added each field.
type savedGame struct {
	formatHeader
	Size         string         `json:"size"`
	Connect      int            `json:"connect"`
	Exact        bool           `json:"exact"`
	Opponent     string         `json:"opponent"`
	AutoLevel    int            `json:"autoLevel"`
	Unrated      bool           `json:"unrated,omitzero"`
	OpponentSide string         `json:"opponentSide"`
	First        string         `json:"first"`
	Style        string         `json:"style"`
	Marks        []string       `json:"marks"`
	Clock        string         `json:"clock,omitzero"`
	Swap2        bool           `json:"swap2,omitzero"`
	Score        savedScore     `json:"score"`
	Names        savedNames     `json:"names,omitzero"`
	Date         time.Time      `json:"date,omitzero"`
	Result       game.Result    `json:"result,omitzero"`
	Termination  string         `json:"termination,omitzero"`
	TimeLeft     *savedTimes    `json:"timeLeftMs,omitzero"`
	Swap2Choices []swap2.Choice `json:"swap2Choices,omitzero"`
	Mistakes     *savedMistakes `json:"mistakes,omitzero"`
	Start        savedSetup     `json:"start,omitzero"`
	Opener       string         `json:"opener"`
	Moves        []game.Cell    `json:"moves"`
	UndoneCount  int            `json:"undone,omitzero"`
	Comments     map[int]string `json:"comments,omitempty"`
	Variations   []savedLine    `json:"variations,omitempty"`
}

// A savedLine is the JSON form of a [gametree.Line].
type savedLine struct {
	Ply        *int           `json:"ply"` // Ply is a pointer, to distinguish a missing ply from 0.
	Moves      []game.Cell    `json:"moves"`
	Comments   map[int]string `json:"comments,omitempty"`
	Variations []savedLine    `json:"variations,omitempty"`
}

type savedMistakes struct {
	X int `json:"X"`
	O int `json:"O"`
}

func newSavedMistakes(counts gametree.MistakeCounts) *savedMistakes {
	if !counts.IsReviewed {
		return nil
	}
	return &savedMistakes{counts.X, counts.O}
}

// validate checks the saved mistake counts against moveCount. A nil receiver is a game that has not been reviewed.
func (s *savedMistakes) validate(moveCount int) (gametree.MistakeCounts, error) {
	if s == nil {
		return gametree.MistakeCounts{}, nil
	}
	if maxCount := (moveCount + 1) / 2; min(s.X, s.O) < 0 || max(s.X, s.O) > maxCount {
		return gametree.MistakeCounts{}, fmt.Errorf("each count must be from 0 to %d", maxCount)
	}
	return gametree.MistakeCounts{IsReviewed: true, X: s.X, O: s.O}, nil
}

type savedNames struct {
	X string `json:"X,omitempty"`
	O string `json:"O,omitempty"`
}

// A savedSetup lists the cells that each side occupies before the first move.
type savedSetup struct {
	X []game.Cell `json:"X"`
	O []game.Cell `json:"O"`
}

func newSavedSetup(board game.Board) (setup savedSetup) {
	for i := range board.Shape().Cells() {
		switch cell := game.Cell(i + 1); board.At(cell) {
		case game.X:
			setup.X = append(setup.X, cell)
		case game.O:
			setup.O = append(setup.O, cell)
		default:
		}
	}
	return setup
}

// validate returns the zero Board if the setup is empty or shape is invalid.
func (s savedSetup) validate(shape game.Shape) (board game.Board, err error) {
	if len(s.X)+len(s.O) == 0 || shape.Check() != nil {
		return board, nil //nolint:nilerr // the caller reports an invalid shape
	}
	board = game.NewBoard(shape)
	for i, cell := range slices.Concat(s.X, s.O) {
		if err := shape.CheckCell(cell); err != nil {
			return board, fmt.Errorf("cell %d: %w", cell, err)
		}
		if board.At(cell) != game.Empty {
			return board, fmt.Errorf("cell %d is listed twice", cell)
		}
		mark := game.X
		if i >= len(s.X) {
			mark = game.O
		}
		board = board.Place(cell, mark)
	}
	return board, nil
}

func newSavedLines(lines []gametree.Line) (saved []savedLine) {
	for _, line := range lines {
		saved = append(saved, savedLine{&line.Ply, line.Moves, line.Comments, newSavedLines(line.Variations)})
	}
	return saved
}

func parseSavedLines(saved []savedLine) (lines []gametree.Line, err error) {
	for _, line := range saved {
		if line.Ply == nil {
			return nil, errors.New(`each variation needs a "ply"`)
		}
		variations, err := parseSavedLines(line.Variations)
		if err != nil {
			return nil, err
		}
		lines = append(lines, gametree.Line{
			Ply: *line.Ply, Moves: line.Moves, Comments: line.Comments, Variations: variations,
		})
	}
	return lines, nil
}

// A savedScore has pointers, to distinguish a missing count from 0.
type savedScore struct {
	X    *int `json:"X"`
	O    *int `json:"O"`
	Ties *int `json:"ties"`
}

func newSavedGame(data session.SaveData) savedGame {
	settings, score := data.Settings, data.PreviousScore
	if settings.IsOpponentBot() || settings.Opponent == session.Guest {
		// A bot or a guest is saved as a human, because loading must never run a program or open a port.
		settings = settings.WithOpponent(session.Human)
	}
	var clockText string
	if settings.Clock.IsEnabled() {
		clockText = settings.Clock.String()
	}
	return savedGame{
		formatHeader: formatHeader{formatName, formatVersion},
		Size:         settings.Shape.Size(),
		Connect:      settings.Shape.Connect,
		Exact:        settings.Shape.Exact,
		Opponent:     string(settings.Opponent),
		AutoLevel:    data.AutoLevel,
		Unrated:      data.IsUnrated && settings.Opponent == session.Auto,
		OpponentSide: data.OpponentSide.String(),
		First:        string(settings.First),
		Style:        string(settings.Style),
		Marks:        settings.Marks[:],
		Clock:        clockText,
		Swap2:        settings.Swap2,
		Score:        savedScore{&score.X, &score.O, &score.Ties},
		Names:        savedNames{data.Header.PlayerNames[0], data.Header.PlayerNames[1]},
		Date:         data.Header.Date,
		Result:       data.Header.DeclaredResult,
		Termination:  string(data.Termination),
		TimeLeft:     newSavedTimes(data),
		Swap2Choices: data.Header.Swap2.Choices(),
		Mistakes:     newSavedMistakes(data.Header.Mistakes),
		Start:        newSavedSetup(data.SetupBoard),
		Comments:     data.MainLine.Comments,
		Opener:       data.Opener.String(),
		Moves:        data.MainLine.Moves,
		UndoneCount:  data.UndoneCount,
		Variations:   newSavedLines(data.MainLine.Variations),
	}
}

// migrate fills in the fields that an older version of the format lacks.
func (g *savedGame) migrate() {
	if g.Version < 2 {
		g.AutoLevel = session.DefaultAutoLevel
	}
}

// validate checks each field with the same rules as user input, and returns the first error. [session.Restore] checks
// the moves.
func (g *savedGame) validate() (session.SaveData, error) {
	var firstErr error
	checkField := func(field string, err error) {
		if firstErr == nil && err != nil {
			firstErr = fmt.Errorf("in %q, %w", field, err)
		}
	}
	var settings session.Settings
	var err error
	settings.Shape, err = game.ParseSize(g.Size)
	checkField("size", err)
	settings.Shape.Connect, settings.Shape.Exact = g.Connect, g.Exact
	checkField("connect", settings.Shape.Check())
	opponent, err := session.ParseOpponent(g.Opponent, session.LocalOpponents())
	checkField("opponent", err)
	_, err = player.ParseLevel(strconv.Itoa(g.AutoLevel))
	checkField("autoLevel", err)
	settings.First, err = session.ParseFirstPlayer(g.First)
	checkField("first", err)
	settings.Style, err = session.ParseStyle(g.Style)
	checkField("style", err)
	opponentSide, err := parseSide(g.OpponentSide)
	checkField("opponentSide", err)
	opener, err := parseSide(g.Opener)
	checkField("opener", err)
	score, err := g.Score.validate()
	checkField("score", err)
	if copy(settings.Marks[:], g.Marks); len(g.Marks) != len(settings.Marks) {
		checkField("marks", fmt.Errorf("there must be two marks, not %d", len(g.Marks)))
	}
	if g.Moves == nil {
		checkField("moves", errors.New("there must be a list of cells"))
	}
	if g.UndoneCount < 0 || g.UndoneCount > len(g.Moves) {
		checkField("undone", fmt.Errorf("%d is not a count from 0 to %d", g.UndoneCount, len(g.Moves)))
	}
	mistakes, err := g.Mistakes.validate(len(g.Moves))
	checkField("mistakes", err)
	setupBoard, err := g.Start.validate(settings.Shape)
	checkField("start", err)
	variations, err := parseSavedLines(g.Variations)
	checkField("variations", err)
	checkField("marks", settings.Marks.Check())
	settings.Clock, err = clock.ParseControl(cmp.Or(g.Clock, "none"))
	checkField("clock", err)
	gameClock, err := g.TimeLeft.validate(settings.Clock)
	checkField("timeLeftMs", err)
	settings.Swap2 = g.Swap2
	opening, err := validateSwap2(g.Swap2Choices, settings.Shape, opener, len(g.Moves)-g.UndoneCount)
	checkField("swap2Choices", err)
	if opening.IsEnabled() && setupBoard != (game.Board{}) {
		checkField("swap2Choices", errors.New(`swap2 can't follow a "start" position`))
	}
	termination, err := validateTermination(g.Termination, g.Result)
	checkField("termination", err)
	return session.SaveData{
		// WithOpponent corrects a file in which the computer starts although the opponent is a human.
		Settings:     settings.WithOpponent(opponent),
		OpponentSide: opponentSide, PreviousScore: score, AutoLevel: g.AutoLevel, IsUnrated: g.Unrated,
		Header: gametree.Header{
			PlayerNames: [2]string{g.Names.X, g.Names.O}, Date: g.Date.UTC(), DeclaredResult: g.Result,
			Termination: termination, Mistakes: mistakes, Swap2: opening, Clock: gameClock,
		},
		Opener: opener, SetupBoard: setupBoard, UndoneCount: g.UndoneCount,
		MainLine: gametree.Line{Moves: g.Moves, Comments: g.Comments, Variations: variations},
	}, firstErr
}

func (s savedScore) validate() (session.Score, error) {
	for _, count := range []*int{s.X, s.O, s.Ties} {
		if count == nil || *count < 0 || *count > maxScore {
			return session.Score{}, fmt.Errorf(`there must be counts from 0 to %d for "X", "O" and "ties"`, maxScore)
		}
	}
	return session.Score{X: *s.X, O: *s.O, Ties: *s.Ties}, nil
}

func parseSide(name string) (game.Mark, error) {
	name, err := text.ParseChoice(name, "a side", []string{game.X.String(), game.O.String()})
	if err != nil {
		return game.Empty, err
	}
	return game.Mark(name[0]), nil
}

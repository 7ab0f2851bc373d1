package game

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/tictactoe/internal/format"
)

// This file builds a Record from another program's file. Package format parses the text, and the code here validates
// the moves against the rules.

// ErrSeveral is returned for text that contains more than one game when no game number was given.
var ErrSeveral = errors.New("the input contains several games")

// ParseRecord parses a game in Piskvork (.psq or .rec), SGF, PlayOK or Yixin-Board (.sav) format, or a Gomocalc or
// PlayOK URL. Each of those implies a board size; for .rec and Gomocalc, s replaces it if s is a board for five in a
// row. It parses any other text as a move list on s, as [Shape.ParseMoves] does.
//
// A five-in-a-row game that specifies no rule is parsed as exactly five if s is exact, or if play continues after an
// overline. The setup stones of an SGF record become alternating moves; [Shape.ParseGame] accepts any setup.
// An SGF record in another charset than UTF-8 should be decoded first, and is rejected if its bytes are ambiguous.
func (s Shape) ParseRecord(text string) (Record, error) {
	return s.ParseNthRecord(text, 0)
}

// ParseNthRecord is [Shape.ParseRecord] for the game with the 1-based gameNumber in text. Move lists must then be one
// per line. If gameNumber is 0, text must contain only one game.
func (s Shape) ParseNthRecord(text string, gameNumber int) (Record, error) {
	start, moves, err := s.parseGame(text, gameNumber, format.Game.WithSetupAsMoves)
	if err != nil {
		return Record{}, err
	}
	return Record{Shape: start.Shape(), Opener: start.Turn(), Moves: moves}, nil
}

// ParseGame is [Shape.ParseNthRecord] for a game that may start from any position, as an SGF problem does.
// It returns that position, and the main line from it.
func (s Shape) ParseGame(text string, gameNumber int) (start Position, moves []Cell, err error) {
	return s.parseGame(text, gameNumber, func(g format.Game) format.Game { return g })
}

// parseGame is [Shape.ParseGame] with a conversion that it applies to another program's record before validating it.
func (s Shape) parseGame(text string, gameNumber int, convert func(format.Game) format.Game) (Position, []Cell, error) {
	parsedGames := format.ParseGames(text)
	if parsedGames == nil {
		record, err := s.parseMoveLists(text, gameNumber)
		return Start(record.Shape, X), record.Moves, err
	}
	parsedGame, err := selectGame(parsedGames, gameNumber)
	if err != nil {
		return Position{}, nil, err
	}
	line, err := s.importGame(convert(parsedGame))
	return line.start, line.moves, err
}

// parseMoveLists parses the move list on the line with the 1-based gameNumber, or all of text if gameNumber is 0.
func (s Shape) parseMoveLists(text string, gameNumber int) (Record, error) {
	moveLists := format.SplitMoveLists(text)
	if gameNumber != 0 {
		moveList, err := selectGame(moveLists, gameNumber)
		if err != nil {
			return Record{}, err
		}
		return s.ParseRecord(moveList)
	}
	record, err := parseWithExactFallback(s, func(s Shape) (Record, error) { return s.ParseMoves(text) })
	// One move list may span several lines of text, but a list without separators, as in "h8i9h9", rarely does.
	hasNoSeparators := !strings.ContainsAny(strings.Join(moveLists, ""), " \t,;")
	switch {
	case !s.canBeSeparateGames(moveLists):
		return record, err
	case errors.Is(err, ErrTaken), errors.Is(err, ErrOver):
		return Record{}, fmt.Errorf("%w, or else %w", ErrSeveral, err)
	case hasNoSeparators:
		return Record{}, fmt.Errorf("%w, or else one that should be on one line", ErrSeveral)
	}
	return record, err
}

// selectGame returns the game with the 1-based gameNumber, or the only game if gameNumber is 0.
func selectGame[Game any](games []Game, gameNumber int) (zero Game, err error) {
	switch {
	case gameNumber == 0 && len(games) > 1:
		return zero, fmt.Errorf("%w, from 1 to %d", ErrSeveral, len(games))
	case gameNumber < 0 || gameNumber > len(games):
		return zero, fmt.Errorf("there is no game %d: the last is game %d", gameNumber, len(games))
	}
	return games[max(0, gameNumber-1)], nil
}

// A mainLine is a start position, and the moves of a game from it.
type mainLine struct {
	start Position
	moves []Cell
}

// importGame validates parsedGame on the board that it specifies. s gives the defaults for what it does not specify.
func (s Shape) importGame(parsedGame format.Game) (mainLine, error) {
	shape := Shape{Cols: parsedGame.Cols, Rows: parsedGame.Rows, Connect: cmp.Or(parsedGame.Connect, 5), Exact: s.Exact}
	if parsedGame.IsSizeAssumed && s.Connect == 5 && s.Check() == nil {
		shape = s
	}
	if err := cmp.Or(parsedGame.Err, shape.Check()); err != nil {
		return mainLine{}, err
	}
	if parsedGame.Rule != format.UnspecifiedRule {
		shape.Exact = parsedGame.Rule == format.ExactlyFive
		return shape.buildMainLine(parsedGame)
	}
	return parseWithExactFallback(shape, func(s Shape) (mainLine, error) { return s.buildMainLine(parsedGame) })
}

// canBeSeparateGames reports whether there are several moveLists and each is a legal game by itself.
func (s Shape) canBeSeparateGames(moveLists []string) bool {
	return len(moveLists) > 1 && !slices.ContainsFunc(moveLists, func(moveList string) bool {
		record, _ := s.ParseMoves(moveList)
		return len(record.Moves) < 3 // A text line with two moves may be one line of a multi-line move list.
	})
}

// parseWithExactFallback calls parse with the shape s. If a five-in-a-row game has moves after its end, that end may
// have been an overline, so it calls parse again with Exact set.
func parseWithExactFallback[Game any](s Shape, parse func(Shape) (Game, error)) (Game, error) {
	parsedGame, err := parse(s)
	if s.Exact = true; errors.Is(err, ErrOver) && s.Connect == 5 {
		return parse(s)
	}
	return parsedGame, err
}

// buildMainLine converts the coordinates of parsedGame to cells of s, and validates the moves and the result.
func (s Shape) buildMainLine(parsedGame format.Game) (mainLine, error) {
	board, firstSide := NewBoard(s), X
	if parsedGame.WhiteFirst {
		firstSide = O
	}
	for i, stone := range slices.Concat(parsedGame.BlackStones, parsedGame.WhiteStones) {
		cell, err := s.cellFromCoordinates(stone.Row, stone.Col)
		if err != nil {
			return mainLine{}, fmt.Errorf("the setup stone %.20q: %w", stone.Text, err)
		}
		mark := X
		if i >= len(parsedGame.BlackStones) {
			mark = O
		}
		board = board.Place(cell, mark)
	}
	line := mainLine{start: Setup(board, firstSide)}
	for i, move := range parsedGame.Moves {
		cell, err := s.cellFromCoordinates(move.Row, move.Col)
		if err != nil {
			return mainLine{}, fmt.Errorf("move %d, %.20q: %w", i+1, move.Text, err)
		}
		line.moves = append(line.moves, cell)
	}
	positions, err := replayMoves(line.start, line.moves)
	if err == nil {
		err = checkDeclaredResult(positions[len(line.moves)], parsedGame.Result)
	}
	if err != nil {
		return mainLine{}, err
	}
	return line, nil
}

// validate returns r if the record's moves are legal and agree with declaredResult.
func (r Record) validate(declaredResult format.Result) (Record, error) {
	finalPosition, err := r.End()
	if err = cmp.Or(err, checkDeclaredResult(finalPosition, declaredResult)); err != nil {
		return Record{}, err
	}
	return r, nil
}

// checkDeclaredResult returns an error if finalPosition contradicts declaredResult. An unfinished game contradicts no
// result, since a player may have resigned or lost on time.
func checkDeclaredResult(finalPosition Position, declaredResult format.Result) error {
	actualResult, description := format.Draw, "a draw"
	if winner := finalPosition.Result().Winner(); winner == X {
		actualResult, description = format.BlackWins, "a win for X"
	} else if winner == O {
		actualResult, description = format.WhiteWins, "a win for O"
	}
	isConsistent := declaredResult == actualResult || declaredResult == format.NoResult ||
		declaredResult == format.UnspecifiedPlayerWins && actualResult != format.Draw
	if finalPosition.Over() && !isConsistent {
		return fmt.Errorf("the moves end in %s, but the record declares another result", description)
	}
	return nil
}

// ParseOpenings parses one opening per line. Either every line is a move list, as for [Shape.ParseMoves], or every line
// is in Gomocup's offsets from the centre, as in "-3,2, 0,0". The notation is detected once for the whole text.
func (s Shape) ParseOpenings(text string) ([]Record, error) {
	mustBeOffsets := false
	offsetOpenings, offsetsErr := parseOpeningLines(text, func(line string) (Record, error) {
		moves, isUnambiguous := format.ParseOffsets(line, s.Cols, s.Rows)
		if mustBeOffsets = mustBeOffsets || isUnambiguous; moves == nil {
			return Record{}, errors.New("give each move as two offsets from the centre, as on the other lines")
		}
		opening, err := s.buildMainLine(format.Game{Moves: moves})
		return Record{Shape: s, Opener: X, Moves: opening.moves}, err
	})
	if mustBeOffsets {
		return offsetOpenings, offsetsErr
	}
	switch moveListOpenings, moveListsErr := parseOpeningLines(text, s.ParseMoves); {
	case offsetsErr != nil || s.Connect != 5: // Gomocup's openings are all for five in a row
		return moveListOpenings, moveListsErr
	case moveListsErr != nil:
		return offsetOpenings, offsetsErr
	}
	return nil, errors.New("the numbers could be cells, or Gomocup's offsets from the centre: " +
		"write cells by letter, as in h8i9, or give one of the offsets a sign, as in +1,2")
}

// parseOpeningLines calls parseLine for every non-blank line of text, even after an error, and returns the first error.
// An opening that finishes the game is an error.
func parseOpeningLines(text string, parseLine func(string) (Record, error)) (openings []Record, firstErr error) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "").Replace(text)
	for i, line := range strings.Split(text, "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		opening, err := parseLine(line)
		if finalPosition, _ := opening.End(); finalPosition.Over() {
			err = ErrOver
		}
		if err != nil && firstErr == nil {
			firstErr = fmt.Errorf("line %d: %w", i+1, err)
		}
		openings = append(openings, opening)
	}
	if openings == nil {
		return nil, errors.New("the input contains no openings")
	}
	return openings, firstErr
}

package gomocup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/opponent"
	"example.com/tictactoe/internal/text"
	"example.com/tictactoe/internal/version"
	"example.com/tictactoe/player"
)

// The server's own stones are always X, whichever side moved first.
const ownMark, opponentMark = game.X, game.O

var errNoGame = errors.New("there is no board yet: send START")

type server struct {
	lines        <-chan string // lines receives the client's input lines.
	out          io.Writer
	level        *opponent.Level
	searchPlayer *player.Master // searchPlayer is the player of level.
	board        game.Board
	limits       searchLimits
}

// Serve executes the commands read from in, until END or EOF.
func Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	level := opponent.NewLevel(player.Perfect, defaultTurnTimeout, nil)
	s := server{
		lines:        readCommands(ctx, in, stop),
		out:          out,
		level:        level,
		searchPlayer: level.Player.(*player.Master),
		limits:       searchLimits{turnTimeout: defaultTurnTimeout},
	}
	for line := range s.lines {
		command, argument, _ := strings.Cut(strings.Join(strings.Fields(strings.ToUpper(line)), " "), " ")
		var answer string
		var err error
		switch command {
		case "END":
			return nil
		case "ABOUT":
			answer = fmt.Sprintf(`name="tictactoe", version=%q, author="The tictactoe authors"`, version.Release)
		default:
			answer, err = s.executeCommand(ctx, command, argument)
		}
		if ctx.Err() != nil {
			return nil // The client sent END during the search.
		}
		if err != nil {
			answer = "ERROR " + text.Sanitize(err.Error())
		}
		if answer == "" {
			continue
		}
		if _, err := fmt.Fprintln(out, answer); err != nil {
			return err
		}
	}
	return nil
}

// readCommands reads lines concurrently with the search. On END it calls stop, after a grace period in which a search
// that is nearly finished can still answer.
func readCommands(ctx context.Context, in io.Reader, stop func()) <-chan string {
	const endGracePeriod = 100 * time.Millisecond
	lines, reader := make(chan string), text.NewLineReader(in)
	go func() {
		defer close(lines)
		for {
			line, err := reader.ReadLine()
			if errors.Is(err, text.ErrLineTooLong) {
				line = "..." // An overlong line is replaced by text that is invalid both as a command and as a stone.
			} else if err != nil {
				return
			}
			if strings.EqualFold(line, "END") {
				time.AfterFunc(endGracePeriod, stop)
			}
			select {
			case lines <- line:
			case <-ctx.Done():
				return
			}
		}
	}()
	return lines
}

func (s *server) executeCommand(ctx context.Context, command, argument string) (answer string, err error) {
	switch command {
	case "":
		return "", nil
	case "INFO":
		s.limits.applyInfo(argument)
		return "", nil
	case "START", "RECTSTART":
		dimensions := strings.Fields(strings.ReplaceAll(argument, ",", " ")) // Yixin-Board sends "START 15 15"
		return "OK", s.startGame(strings.Join(dimensions, "x"))
	case "RESTART":
		if s.board == (game.Board{}) {
			return "", errNoGame
		}
		return "OK", s.startGame(s.board.Shape().Size())
	case "TAKEBACK":
		return "OK", s.setCell(argument, game.Empty)
	case "TURN":
		err = s.setCell(argument, opponentMark)
	case "BOARD":
		err = s.readBoard()
	case "BEGIN":
	case "SWAP2BOARD":
		return s.answerSwap2Board(ctx)
	default:
		return fmt.Sprintf("UNKNOWN %.20q is not a supported command", command), nil
	}
	if err != nil {
		return "", err
	}
	return s.runTurn(func() (string, error) { return s.playMove(ctx) })
}

func (s *server) startGame(size string) error {
	shape, err := game.ParseSize(size)
	shape.Connect = 5
	if err != nil || shape.Check() != nil {
		s.board = game.Board{}
		return fmt.Errorf("unsupported size %.20q: the longer side must be from 5 to %d", size, game.MaxSide)
	}
	s.board = game.NewBoard(shape)
	s.limits.resetMatchClock()
	return nil
}

// setCell places a stone at the 0-based coordinates "X,Y", or removes one if stone is [game.Empty].
func (s *server) setCell(coordinates string, stone game.Mark) error {
	if s.board == (game.Board{}) {
		return errNoGame
	}
	cell, err := parseCell(s.board.Shape(), coordinates)
	switch {
	case err != nil:
		return fmt.Errorf("%.20q: %w", coordinates, err)
	case stone != game.Empty && s.board.At(cell) != game.Empty:
		return fmt.Errorf("%.20q: %w", coordinates, game.ErrTaken)
	case stone == game.Empty && s.board.At(cell) == game.Empty:
		return fmt.Errorf("%.20q: there is no stone to take back", coordinates)
	}
	s.board = s.board.Place(cell, stone)
	return nil
}

// readBoard reads lines of "X,Y,OWNER". It consumes them all even after an error, to stay in sync with the client.
func (s *server) readBoard() (err error) {
	if s.board != (game.Board{}) {
		s.board = game.NewBoard(s.board.Shape())
	}
	s.readUntilDone(func(line string) {
		lastComma := strings.LastIndex(line, ",")
		owner := strings.TrimSpace(line[lastComma+1:])
		stone, isKnownOwner := map[string]game.Mark{"1": ownMark, "2": opponentMark}[owner]
		if err == nil && (!isKnownOwner || lastComma < 0) {
			err = fmt.Errorf("%.20q is not X,Y,1 or X,Y,2", line)
		} else if err == nil {
			err = s.setCell(line[:lastComma], stone)
		}
	})
	return err
}

// readUntilDone calls handleLine for each non-empty line before DONE.
func (s *server) readUntilDone(handleLine func(string)) {
	for line := range s.lines {
		if strings.EqualFold(line, "DONE") {
			return
		}
		if line != "" {
			handleLine(line)
		}
	}
}

// buildPosition returns the board under the current rule, which the client may change at any time.
func (s *server) buildPosition() game.Position {
	shape := s.board.Shape()
	shape.Exact = s.limits.rule == ruleExactlyFive
	board := game.NewBoard(shape)
	for c := game.Cell(1); int(c) <= shape.Cells(); c++ {
		board = board.Place(c, s.board.At(c))
	}
	return game.Setup(board, ownMark)
}

// runTurn calls search with the client's limits applied, and charges its time to the match clock.
func (s *server) runTurn(search func() (answer string, err error)) (string, error) {
	if s.board == (game.Board{}) {
		return "", errNoGame
	}
	stopClock, err := s.limits.apply(s.searchPlayer)
	if err != nil {
		return "", err
	}
	defer stopClock()
	s.level.MoveTime = s.limits.computeMoveTime()
	return search()
}

// playMove searches for a move, places it on the board, and returns its coordinates.
func (s *server) playMove(ctx context.Context) (string, error) {
	messages := messageWriter{out: s.out, shape: s.board.Shape(), lastWriteTime: time.Now()}
	s.searchPlayer.SetSearchObserver(messages.reportProgress)
	response, err := s.level.Respond(ctx, opponent.Request{Position: s.buildPosition(), Clock: s.limits.matchClock()})
	if err != nil {
		return "", err
	}
	messages.flush()
	s.board = s.board.Place(response.Cells[0], ownMark)
	return formatCells(s.board.Shape(), response.Cells), nil
}

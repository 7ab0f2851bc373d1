// Package session holds the state of a series of games between two players: the settings, the current game and
// the score. It has no lock, runs no search and does no I/O.
package session

import (
	"errors"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametree"
)

// ErrPracticeBoard is returned for an operation that needs a game with two sides.
var ErrPracticeBoard = errors.New("that needs an opponent, and the practice board has none")

// A Session is a series of games between the same two players.
//
// It is a value that points only to immutable data. So a copy is a snapshot that any goroutine may read, and == reports
// whether anything has changed. A method that returns an error leaves the session unchanged.
type Session struct {
	gameState
	beforeReset     *resetSnapshot // beforeReset is the cleared game, which Undo can restore until a human moves.
	beforeVariation *gameState     // beforeVariation is the real game's state while a variation is being played.
	lastGameID      GameID
}

// gameState is the part of a session that is restored after a reset or a variation.
type gameState struct {
	settings          Settings
	opponentSide      game.Mark
	previousScore     Score // previousScore is the score of the games before the current one.
	auto              autoLevelState
	previousTieStreak int // previousTieStreak counts the consecutive ties that ended the previous games.

	gameID   GameID
	tree     gametree.Tree // On the practice board, tree has no moves.
	practice practiceHistory
	offer    Offer
}

// A GameID identifies a game within a session. A variation has an ID of its own while it is being played.
type GameID int

// A Score counts finished games: the wins of the player who now has X, those of the player who has O, and the ties.
type Score struct {
	X, O, Ties int
}

func (s Score) swapSides() Score {
	return Score{X: s.O, O: s.X, Ties: s.Ties}
}

// New starts a session, if settings passes [Settings.Check].
func New(settings Settings) (Session, error) {
	if err := settings.Check(); err != nil {
		return Session{}, err
	}
	s := Session{settings: settings, auto: newAutoLevelState(DefaultAutoLevel)}
	s.startFirstGame()
	return s, nil
}

// Settings returns the current settings.
func (s gameState) Settings() Settings {
	return s.settings
}

// GameID returns the ID of the current game.
func (s gameState) GameID() GameID {
	return s.gameID
}

// IsPractice reports whether the board is the practice board, which has no turns and no result.
func (s gameState) IsPractice() bool {
	return s.settings.Opponent == None
}

// IsRemoteGame reports whether the opponent is a guest on another computer.
func (s gameState) IsRemoteGame() bool {
	return s.settings.Opponent == Guest
}

// Position returns the current position. On the practice board, that is always the start position.
func (s gameState) Position() game.Position {
	return s.tree.Position()
}

// Board returns the marks on the board.
func (s gameState) Board() game.Board {
	board := s.Position().Board()
	for _, cell := range s.practice.moves() {
		board = board.Place(cell, game.X)
	}
	return board
}

// Result returns the result of the current game. A result that an imported record declares without a cause doesn't end
// the game, so that the user can play on.
func (s gameState) Result() game.Result {
	if s.tree.Header().Termination != "" && s.tree.IsAtEnd() {
		return s.tree.Result()
	}
	return s.Position().Result()
}

// IsOver reports whether the current game has ended: on the board, by resignation, on time or by agreement.
func (s gameState) IsOver() bool {
	return s.Result() != game.Unknown
}

// Winner returns the side that has won the current game, or [game.Empty].
func (s gameState) Winner() game.Mark {
	return s.Result().Winner()
}

// Turn returns the side to move.
func (s gameState) Turn() game.Mark {
	return s.Position().Turn()
}

// Moves returns the moves that led to the current board.
func (s gameState) Moves() []game.Cell {
	if s.IsPractice() {
		return s.practice.moves()
	}
	return s.tree.Moves()
}

// LastMove returns the move that led to the current board, or [game.NoCell].
func (s gameState) LastMove() game.Cell {
	if moves := s.Moves(); len(moves) > 0 {
		return moves[len(moves)-1]
	}
	return game.NoCell
}

// Tree returns the current game, with its cursor at the current position. On the practice board, it has no moves.
func (s gameState) Tree() gametree.Tree {
	return s.tree
}

// OpponentSide returns the side of the computer or the guest. Between two people at one keyboard, it is the side
// that the computer would take over.
func (s gameState) OpponentSide() game.Mark {
	return s.opponentSide
}

// IsComputerSide reports whether the computer plays side.
func (s gameState) IsComputerSide(side game.Mark) bool {
	return s.settings.Opponent.IsComputer() && side == s.opponentSide
}

// IsComputerTurn reports whether the game is waiting for the computer's move or choice.
func (s gameState) IsComputerTurn() bool {
	return s.IsComputerSide(s.ActingSide()) && !s.IsOver()
}

// Score counts the previous games, and the current one while it is over. A variation never counts.
func (s Session) Score() Score {
	if s.IsInVariation() {
		return s.previousScore
	}
	return s.totalScore()
}

// TieStreak returns how many games in a row have been ties, up to and including the current one.
func (s Session) TieStreak() int {
	if s.Result() != game.Draw || s.IsInVariation() {
		return 0
	}
	return s.previousTieStreak + 1
}

func (s gameState) totalScore() Score {
	score := s.previousScore
	switch s.Result() {
	case game.XWins:
		score.X++
	case game.OWins:
		score.O++
	case game.Draw:
		score.Ties++
	case game.Unknown:
	}
	return score
}

func (s gameState) opener() game.Mark {
	return s.tree.Start().Turn()
}

func (s *Session) allocateGameID() GameID {
	s.lastGameID++
	return s.lastGameID
}

package gamecheck

import (
	"context"
	"strings"
	"time"

	"example.com/tictactoe/internal/format"
)

var (
	// botAnswerPattern matches a bot's move in the position that Classify sends: 9, or 8 if the bot's cells are
	// zero-based. The move may follow a prompt, or a label such as "move:".
	botAnswerPattern   = format.LazyRegexp(`(?m)^([^\d\n|]*[ :>=])?[89] *$`)
	gameKeywordPattern = format.LazyRegexp(
		`(?i)tic.?tac|player|\bname\b|\bturn\b|your move|\brow\b|\bmenu\b|\by/n\b|jogador|jugador|joueur|spieler`,
	)
)

// A Classification is the kind of program that a program's first output indicates.
type Classification int

// The classifications.
const (
	NoPrompt           Classification = iota // the program is silent, or fails before it reads input
	FollowsBotProtocol                       // the program answers a position
	PossibleGame                             // the program prompts for input, but prints nothing specific to a game
	ProbableGame                             // the startup output has a grid, a game keyword or over 3 lines
)

// Classify examines a program's first prompt, and its answer to a position with only one legal move.
func Classify(ctx context.Context, start StartFunc) Classification {
	const maxBannerLines = 3 // A longer startup message indicates an interactive game.
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	s := sessionFactory{ctx, abort, start, defaultIdleTimeout}.startSession()
	defer s.close()
	o := s.lastOutput
	// The CPU time limit does not end the wait for a program that sleeps or deadlocks on the position.
	s.cpuTimeLimit = classificationCPUTimeLimit
	defer time.AfterFunc(classificationTimeout, func() { abort(context.DeadlineExceeded) }).Stop()
	switch {
	case o.isWaitingForInput() && !botAnswerPattern().MatchString(o.text()) &&
		botAnswerPattern().MatchString(s.sendLine("XOX/XOO/OX. X").text()):
		return FollowsBotProtocol
	case showsGrid(o) && o.describeFailure() == "":
		return ProbableGame
	case !o.isWaitingForInput() || strings.TrimSpace(o.text()) == "":
		return NoPrompt
	case gameKeywordPattern().MatchString(o.text()) || len(o.lines) > maxBannerLines:
		return ProbableGame
	}
	return PossibleGame
}

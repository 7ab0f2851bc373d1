package session

import (
	"cmp"
	"fmt"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/clock"
	"example.com/tictactoe/internal/swap2"
	"example.com/tictactoe/internal/text"
	"example.com/tictactoe/player"
)

// An Opponent is a level of the computer, the name of a bot, or one of the constants below.
type Opponent string

// The opponents that are neither a level nor a bot.
const (
	Auto  Opponent = "auto"  // Auto is the computer, at a level that follows the human's results.
	Human Opponent = "human" // Human means two people at one keyboard.
	Guest Opponent = "guest" // Guest is a person on another computer.
	None  Opponent = "none"  // None selects the practice board, which has no opponent.
)

// OpponentChoices describes the built-in opponents, for a help text or an error message.
const OpponentChoices = "a level from " + player.LevelChoices + "; auto; human; guest; or none"

// LocalOpponents lists the opponents that need neither a program nor a network.
func LocalOpponents() []Opponent {
	var opponents []Opponent
	for _, level := range player.Levels() {
		opponents = append(opponents, Opponent(level))
	}
	return append(opponents, Auto, Human, None)
}

// ParseOpponent reads a level, or the name of one of choices.
func ParseOpponent(name string, choices []Opponent) (Opponent, error) {
	if level, err := player.ParseLevel(name); err == nil {
		return Opponent(level), nil
	}
	opponent, err := text.ParseChoice(name, "an opponent", choices)
	if err != nil {
		return "", fmt.Errorf("%.20q is not an opponent: choose %s", name, OpponentChoices)
	}
	return opponent, nil
}

// IsComputer reports whether the opponent is a level, Auto or a bot.
func (o Opponent) IsComputer() bool {
	return o != Human && o != Guest && o != None
}

// A FirstPlayer says who opens each game.
type FirstPlayer string

// The values of --first. With Alternate, the user opens the first game.
const (
	You       FirstPlayer = "you"
	Computer  FirstPlayer = "computer"
	Alternate FirstPlayer = "alternate"
)

// FirstPlayers lists the values of --first.
func FirstPlayers() []FirstPlayer {
	return []FirstPlayer{You, Computer, Alternate}
}

// ParseFirstPlayer reads one of [FirstPlayers].
func ParseFirstPlayer(name string) (FirstPlayer, error) {
	return text.ParseChoice(name, "a way to start", FirstPlayers())
}

// Settings are the user's choices for a session.
type Settings struct {
	Shape    game.Shape
	Opponent Opponent
	First    FirstPlayer
	Style    Style
	Marks    Marks
	Clock    clock.Control
	Swap2    bool
	BotName  Opponent // BotName is the external program that can be chosen as the opponent, or "".
}

// AvailableOpponents lists the opponents that can be chosen in a session with these settings.
func (s Settings) AvailableOpponents() []Opponent {
	if s.BotName != "" {
		return append(LocalOpponents(), Guest, s.BotName)
	}
	return append(LocalOpponents(), Guest)
}

// IsOpponentBot reports whether the opponent is the external program.
func (s Settings) IsOpponentBot() bool {
	return s.BotName != "" && s.Opponent == s.BotName
}

// Check returns an error if the settings are invalid.
// It is the only validation, whether they come from flags, the prompt, the full screen or a file.
func (s Settings) Check() error {
	if s.First == Computer && !s.Opponent.IsComputer() {
		return fmt.Errorf("the computer can't start when the opponent is %s: "+
			"let the first be you or alternate, or play against the computer", s.Opponent)
	}
	err := cmp.Or(s.Shape.Check(), s.Marks.Check())
	if err == nil && s.Swap2 {
		return swap2.CheckShape(s.Shape)
	}
	return err
}

// WithOpponent returns a copy with another opponent. If the computer was first and no longer plays, the user is first.
func (s Settings) WithOpponent(opponent Opponent) Settings {
	s.Opponent = opponent
	if s.First == Computer && !opponent.IsComputer() {
		s.First = You
	}
	return s
}

// WithShape returns a copy with another board, and the same value of Shape.Exact.
// If the style was the default for the old board, it becomes the default for the new one.
// Swap2 is turned off on a board that is too small for it.
func (s Settings) WithShape(shape game.Shape) Settings {
	if s.Style == DefaultStyle(s.Shape) {
		s.Style = DefaultStyle(shape)
	}
	shape.Exact = s.Shape.Exact
	s.Shape, s.Swap2 = shape, s.Swap2 && swap2.CheckShape(shape) == nil
	return s
}

// WithChampionshipRules returns a copy with the rules of the world championship: 15x15, exactly five, and swap2.
func (s Settings) WithChampionshipRules() Settings {
	s = s.WithShape(game.Sized(15, 15))
	s.Shape.Exact, s.Swap2 = true, true
	return s
}

// HasChampionshipRules reports whether [Settings.WithChampionshipRules] would change nothing.
func (s Settings) HasChampionshipRules() bool {
	return s == s.WithChampionshipRules()
}

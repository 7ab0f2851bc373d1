package render

import (
	"fmt"

	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/swap2"
	"example.com/tictactoe/internal/text"
)

// FormatSwap2Step explains the current step of swap2 to someone who doesn't know the rule. After the opening it returns
// "". It doesn't say which keys or words make a choice.
func FormatSwap2Step(s app.Snapshot) string {
	stage, marks := s.Swap2Stage(), s.Settings().Marks
	if stage == swap2.Finished {
		return ""
	}
	firstMark, secondMark := marks.Of(s.Swap2().Opener), marks.Of(s.Swap2().Opener.Other())
	if s.ActingSide() != s.OwnSide() {
		return fmt.Sprintf(map[swap2.Stage]string{
			swap2.PlacingThree: "Swap2: %s places the first three marks. Then you pick which side to play.",
			swap2.FirstChoice:  "Swap2: %s is picking a side, or may place two more marks and let you pick.",
			swap2.PlacingTwo:   "Swap2: %s places two more marks. Then you pick which side to play.",
			swap2.SecondChoice: "Swap2: %s is picking a side, and you get the other.",
		}[stage], describePlayer(s, s.ActingSide()))
	}
	otherPlayer := describePlayer(s, s.ActingSide().Other())
	switch stage {
	case swap2.PlacingThree:
		return fmt.Sprintf("Swap2: place three marks: %s, %s and %s. Then %s picks a side, so keep it even.",
			firstMark, secondMark, firstMark, otherPlayer)
	case swap2.PlacingTwo:
		return fmt.Sprintf("Swap2: place two more marks: %s and %s. Then %s picks a side, so keep it even.",
			secondMark, firstMark, otherPlayer)
	case swap2.FirstChoice:
		return fmt.Sprintf("Swap2: pick the side that you would rather play. %s moves next. "+
			"Or place two more marks, and let %s pick.", secondMark, otherPlayer)
	default:
		return fmt.Sprintf("Swap2: pick the side that you would rather play. %s moves next.", secondMark)
	}
}

// formatSwap2Turn returns who must do what in the current step of swap2, as a heading.
func formatSwap2Turn(s app.Snapshot) string {
	action := "place " + s.Settings().Marks.Of(s.Turn())
	if s.Swap2Stage().IsChoice() {
		action = "pick a side"
	}
	switch side := s.ActingSide(); {
	case s.IsPeerSide(side):
		return formatPeerSentence(s, "'s turn to "+action+".")
	case s.Settings().Opponent == session.Human:
		return text.Capitalize(describePlayer(s, side)) + ", it's your turn to " + action + "."
	}
	return "Your turn to " + action + "."
}

// Swap2Choices lists the choices that the acting player has, or nil if the step is not a choice.
func Swap2Choices(s app.Snapshot) []swap2.Choice {
	switch s.Swap2Stage() {
	case swap2.FirstChoice:
		return []swap2.Choice{swap2.TakeX, swap2.TakeO, swap2.PlaceTwo}
	case swap2.SecondChoice:
		return []swap2.Choice{swap2.TakeX, swap2.TakeO}
	default:
		return nil
	}
}

// FormatSwap2Choice returns a label for choice, as in "play X".
func (o Options) FormatSwap2Choice(choice swap2.Choice) string {
	if choice == swap2.PlaceTwo {
		return "place two more"
	}
	return "play " + o.Marks.Of(choice.Side())
}

// formatSideChosen announces the other player's choice, and then who plays which side.
func (o Options) formatSideChosen(s app.Snapshot, event app.SideChosen) []string {
	var announcement, players string
	action := "chooses to " + o.FormatSwap2Choice(event.Choice) + "."
	if event.ByComputer {
		announcement = "The computer " + action
	} else if event.Role != s.Role {
		announcement = formatPeerSentence(s, " "+action)
	}
	if event.Choice != swap2.PlaceTwo {
		players = FormatPlayers(s)
	}
	return []string{announcement, players}
}

// formatSwap2Players names the opponent while the sides are still open.
func formatSwap2Players(s app.Snapshot) string {
	const rule = " opens with swap2, which decides who plays which side."
	switch opponent := s.Settings().Opponent; {
	case opponent.IsComputer():
		return "Your game against the computer (" + FormatCurrentOpponent(s) + ")" + rule
	case opponent == session.Guest:
		return "Your game against " + describePeer(s) + rule
	}
	return "The game" + rule
}

package report

import (
	"testing"

	"example.com/tictactoe/internal/runner"
	"example.com/tictactoe/internal/tournament"
)

func TestFormatTerminationsSumsPairings(t *testing.T) {
	got := formatTerminations(tournament.Results{
		Players: []runner.PlayerSpec{{Name: "ana"}, {Name: "ben"}, {Name: "cy"}},
		Pairings: []tournament.Pairing{
			{
				PlayerIndexes: [2]int{0, 1}, Timeouts: [2]int{0, 1},
				Terminations: tournament.TerminationCounts{WinningLine: 3, Timeout: 1},
			},
			{
				PlayerIndexes: [2]int{1, 2}, Timeouts: [2]int{2, 0},
				Terminations: tournament.TerminationCounts{Agreement: 2, Timeout: 2},
			},
		},
	})
	const expected = "\nHow the games ended: 3 with a line, 2 drawn with no line left and 3 on time.\n" +
		"ben ran out of time in 3 games.\n"
	if got != expected {
		t.Errorf("got %q, expected %q", got, expected)
	}
}

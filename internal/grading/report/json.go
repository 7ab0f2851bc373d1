package report

import (
	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/grading"
	"example.com/tictactoe/internal/grading/botcheck"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/tournament"
)

// summaryJSON holds the fields that the JSON outputs of check and grade share.
type summaryJSON struct {
	Verdict    botcheck.Verdict `json:"verdict"`
	Error      string           `json:"error,omitempty"`
	LostGame   []game.Cell      `json:"game,omitempty"`
	LosingSide game.Mark        `json:"as,omitzero"`

	GradePercent       *float64 `json:"mark"`
	Score              *float64 `json:"score,omitzero"`
	WinPercent         *int     `json:"winsTaken,omitzero"`
	BlockPercent       *int     `json:"blocksMade,omitzero"`
	IsNondeterministic bool     `json:"varies"`
	MinTries           int      `json:"tries"`

	GradePercentAsX  *float64  `json:"markAsX,omitzero"`
	GradePercentAsO  *float64  `json:"markAsO,omitzero"`
	IntendedSide     game.Mark `json:"intendedSide,omitzero"`
	IsGradeEstimated bool      `json:"sample"`
	MinGradePercent  *float64  `json:"markLow,omitzero"`
	MaxGradePercent  *float64  `json:"markHigh,omitzero"`

	Kind      grading.Kind `json:"kind"`
	Entry     string       `json:"entry,omitempty"`
	Student   string       `json:"student,omitempty"`
	StudentID string       `json:"studentId,omitempty"`

	*gameJSON
}

// CheckJSON is the output of check --json.
type CheckJSON struct {
	summaryJSON
	Position   game.Position `json:"position,omitzero"`
	PlayedMove game.Cell     `json:"played,omitzero"`
	BetterMove game.Cell     `json:"better,omitzero"`
	Reason     string        `json:"reason,omitempty"`

	PositionCount int                  `json:"positions"`
	GameCount     int                  `json:"games"`
	MissedWins    []botcheck.MissedWin `json:"missed"`
}

// GradeJSON is one line of the output of grade --json.
type GradeJSON struct {
	Name string `json:"bot"`
	summaryJSON
}

func newSummaryJSON(grade grading.Grade) summaryJSON {
	summary := summaryJSON{
		Verdict: grade.Verdict(), GradePercent: grade.GradePercent(), Score: grade.RoundedScore(),
		IsNondeterministic: grade.IsNondeterministic, MinTries: grade.MinTries,
		GradePercentAsX: grade.SideGradePercent(game.X), GradePercentAsO: grade.SideGradePercent(game.O),
		Kind: grade.Kind, Entry: grade.Entry, Student: grade.Student, StudentID: grade.StudentID,
	}
	if summary.gameJSON = newGameJSON(grade.Game); grade.Game != nil {
		summary.Score = nil
	}
	if side := grade.IntendedSide(); side != nil {
		summary.IntendedSide = side.Side
	}
	if gradeRange := grade.GradeRange; gradeRange != nil {
		summary.IsGradeEstimated = true
		summary.MinGradePercent, summary.MaxGradePercent = &gradeRange.Low, &gradeRange.High
	}
	switch summary.Verdict {
	case botcheck.VerdictFault, botcheck.VerdictUngraded:
		summary.Error = DescribeError(grade.Result).Error()
	case botcheck.VerdictBeatable:
		summary.LostGame, summary.LosingSide = grade.Loss.Moves(), grade.Loss.Side
	default:
	}
	if grade.Err == nil && grade.Game == nil {
		summary.WinPercent, summary.BlockPercent = new(grade.WinRate.Percent()), new(grade.BlockRate.Percent())
	}
	return summary
}

// NewGradeJSON converts a grade for grade --json.
func NewGradeJSON(grade grading.Grade) GradeJSON {
	return GradeJSON{grade.Name, newSummaryJSON(grade)}
}

// NewCheckJSON converts a grade for check --json.
func NewCheckJSON(grade grading.Grade) CheckJSON {
	output := CheckJSON{
		summaryJSON:   newSummaryJSON(grade),
		PositionCount: grade.PositionCount, GameCount: grade.GameCount, MissedWins: grade.MissedWins,
	}
	if fault := grade.Fault(); fault != nil {
		output.Position = fault.Position
	} else if output.Verdict == botcheck.VerdictBeatable {
		blunder := grade.Loss.Review[grade.Loss.BlunderIndex]
		output.Position, output.PlayedMove, output.BetterMove = blunder.PositionBefore, blunder.Cell,
			blunder.Alternatives[0].Cell
		output.Reason = render.DefaultOptions(game.Classic()).FormatExplanation(blunder.Explanation)
	}
	return output
}

type pairingJSON struct {
	tournament.Pairing
	PlayerNames [2]string      `json:"players"`
	Elo         tournament.Elo `json:"elo"`
	progressJSON
}

type roundRobinJSON struct {
	Ranking   []tournament.Standing `json:"ranking"`
	Pairings  []pairingJSON         `json:"pairings"`
	GameCount int                   `json:"games"`
	progressJSON
	Withdrawals []withdrawalJSON `json:"withdrawn,omitempty"`
}

type withdrawalJSON struct {
	PlayerName string `json:"player"`
	Error      string `json:"error"`
}

type progressJSON struct {
	PlannedGames  int  `json:"planned"`
	IsInterrupted bool `json:"interrupted"`
}

// NewMatchJSON returns the output of match --json: the pairing of two players, or the round robin of more.
func NewMatchJSON(results tournament.Results) any {
	pairings := make([]pairingJSON, len(results.Pairings))
	for i, pairing := range results.Pairings {
		pairings[i] = pairingJSON{
			Pairing: pairing, Elo: pairing.Elo(),
			PlayerNames: [2]string{
				results.Players[pairing.PlayerIndexes[0]].Name, results.Players[pairing.PlayerIndexes[1]].Name,
			},
			progressJSON: progressJSON{results.GamesPerPairing, pairing.Games < results.GamesPerPairing},
		}
	}
	if !results.IsRoundRobin() {
		return pairings[0]
	}
	var withdrawals []withdrawalJSON
	for _, withdrawal := range results.Withdrawals {
		withdrawals = append(withdrawals, withdrawalJSON{withdrawal.PlayerName, withdrawal.Cause.Error()})
	}
	playedGames, plannedGames := results.Progress()
	return roundRobinJSON{
		results.Ranking(), pairings, playedGames, progressJSON{plannedGames, playedGames < plannedGames}, withdrawals,
	}
}

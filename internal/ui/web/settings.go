package web

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/clock"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/swap2"
	"example.com/tictactoe/player"
)

// A settingsForm holds the values of the settings dialog.
type settingsForm struct {
	Opponent    session.Opponent `json:"opponent"`
	First       string           `json:"first"`
	Marks       session.Marks    `json:"marks"`
	ColumnCount int              `json:"columnCount"`
	RowCount    int              `json:"rowCount"`
	Connect     int              `json:"connect"` // Connect is 0 for the default of the size.
	IsExact     bool             `json:"isExact"`
	Clock       string           `json:"clock"`
	IsSwap2     bool             `json:"isSwap2"`
}

// A settingsDialog has the current settings, and the choices that the dialogs offer.
type settingsDialog struct {
	Form              settingsForm     `json:"form"`
	Boards            []boardChoice    `json:"boards"`
	ComputerOpponents []opponentChoice `json:"computerOpponents"`
	DefaultComputer   session.Opponent `json:"defaultComputer"`
	Clocks            []string         `json:"clocks"`
	ChampionshipForm  settingsForm     `json:"championshipForm"`
	// HelpByField has the explanations of the clock, swap2 and the championship's rules.
	HelpByField map[string]string `json:"helpByField"`
}

type opponentChoice struct {
	Opponent session.Opponent `json:"opponent"`
	Name     string           `json:"name"`
	Level    int              `json:"level"` // Level is 0 for Auto and for a bot.
}

// A settingsPreview says what applying a settingsForm would do.
type settingsPreview struct {
	DefaultConnect int    `json:"defaultConnect"`
	AllowsSwap2    bool   `json:"allowsSwap2"`
	OpponentHelp   string `json:"opponentHelp"`
	Effect         string `json:"effect"`
	Error          string `json:"error"`
}

func newSettingsForm(settings session.Settings) settingsForm {
	shape := settings.Shape
	if shape.Connect == game.Sized(shape.Cols, shape.Rows).Connect {
		shape.Connect = 0
	}
	return settingsForm{
		Opponent: settings.Opponent, First: string(settings.First), Marks: settings.Marks,
		ColumnCount: shape.Cols, RowCount: shape.Rows, Connect: shape.Connect, IsExact: shape.Exact,
		Clock: settings.Clock.String(), IsSwap2: settings.Swap2,
	}
}

func (v *View) newSettingsDialog() settingsDialog {
	settings := v.snapshot.Settings()
	computerOpponents, defaultComputer := settings.ComputerOpponents()
	dialog := settingsDialog{
		Form: newSettingsForm(settings), ChampionshipForm: newSettingsForm(settings.WithChampionshipRules()),
		Boards: listBoardChoices(), DefaultComputer: defaultComputer,
		HelpByField: map[string]string{
			"clock": render.ClockSummary, "swap2": render.Swap2Summary, "championship": render.ChampionshipSummary,
		},
	}
	for _, control := range session.ClockPresets() {
		dialog.Clocks = append(dialog.Clocks, control.String())
	}
	if !slices.Contains(dialog.Clocks, dialog.Form.Clock) {
		dialog.Clocks = append(dialog.Clocks, dialog.Form.Clock)
	}
	for _, opponent := range computerOpponents {
		dialog.ComputerOpponents = append(dialog.ComputerOpponents,
			opponentChoice{opponent, render.FormatOpponent(opponent), player.Level(opponent).Number()})
	}
	return dialog
}

// parseSettings returns the current settings with the values of form. The controller validates the result.
func (v *View) parseSettings(form settingsForm) (session.Settings, error) {
	settings, shape := v.snapshot.Settings(), game.Sized(form.ColumnCount, form.RowCount)
	if !slices.Contains(settings.AvailableOpponents(), form.Opponent) {
		return settings, fmt.Errorf("%.20q is not an opponent", form.Opponent)
	}
	firstPlayer, firstPlayerErr := session.ParseFirstPlayer(form.First)
	clockControl, clockErr := clock.ParseControl(form.Clock)
	shape.Connect = cmp.Or(form.Connect, shape.Connect)
	settings.Clock, settings.Swap2 = clockControl, form.IsSwap2
	settings = settings.WithShape(shape)
	settings.Shape.Exact, settings.First = form.IsExact, firstPlayer
	settings.Marks = session.Marks{strings.TrimSpace(form.Marks[0]), strings.TrimSpace(form.Marks[1])}
	return settings.WithOpponent(form.Opponent), cmp.Or(firstPlayerErr, clockErr)
}

func (v *View) previewSettings(form settingsForm) settingsPreview {
	settings, err := v.parseSettings(form)
	err = cmp.Or(err, settings.Check(), v.snapshot.CheckAllowed(app.ChangeSettings{Settings: settings}))
	return settingsPreview{
		AllowsSwap2:    swap2.CheckShape(settings.Shape) == nil,
		DefaultConnect: game.Sized(form.ColumnCount, form.RowCount).Connect,
		OpponentHelp:   render.FormatOpponentHelp(settings.Opponent),
		Effect:         render.FormatSettingsEffect(v.snapshot.PreviewChange(settings)),
		Error:          render.FormatError(err),
	}
}

func (v *View) applySettings(r request) error {
	settings, err := v.parseSettings(r.Settings)
	if err != nil {
		return err
	}
	if err := v.send(app.ChangeSettings{Settings: settings}); err != nil {
		return err
	}
	return v.showGame()
}

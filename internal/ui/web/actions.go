package web

import (
	"fmt"
	"maps"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/swap2"
)

// A request is a message from the page. Type is the name of an action or a query, which reads the fields that it needs.
type request struct {
	Type       string           `json:"type"`
	Cell       game.Cell        `json:"cell"`
	Side       game.Mark        `json:"side"`
	Path       []game.Cell      `json:"path"` // Path has the moves from the start of the game.
	Choice     swap2.Choice     `json:"choice"`
	Size       int              `json:"size"`
	Text       string           `json:"text"`
	Opponent   session.Opponent `json:"opponent"`
	Settings   settingsForm     `json:"settings"`
	Contents   []byte           `json:"contents"`   // Contents is a file or pasted text, in base64.
	GameNumber int              `json:"gameNumber"` // GameNumber selects one of several games in Contents.
}

// A screen is what the page shows, and what the user can do there.
type screen interface {
	// fillState sets the fields of s that depend on the screen.
	fillState(v *View, s *state)
	actions(v *View) actionMap
}

// An action is a request that changes the state. The page has a control with the same name for it.
type action struct {
	// command decides by its permissions whether the action is offered. It may be nil.
	command    app.Command
	isDisabled bool
	run        func(request) error // If run is nil, the action sends command.
}

// An actionMap maps the types of requests to their actions.
type actionMap map[string]action

// ignoreRequest adapts a function without parameters to action.run.
func ignoreRequest(run func() error) func(request) error {
	return func(request) error { return run() }
}

// newStepActions returns the actions that move through a list, of which index is the current element.
func newStepActions(index, lastIndex int, seek func(index int) error) actionMap {
	newAction := func(targetIndex int) action {
		targetIndex = max(0, min(targetIndex, lastIndex))
		return action{isDisabled: targetIndex == index, run: func(request) error { return seek(targetIndex) }}
	}
	return actionMap{
		"goToFirst": newAction(0), "goToPrevious": newAction(index - 1),
		"goToNext": newAction(index + 1), "goToLast": newAction(lastIndex),
	}
}

// merge adds otherActions to m, and returns m.
func (m actionMap) merge(otherActions actionMap) actionMap {
	maps.Copy(m, otherActions)
	return m
}

func (v *View) currentScreen() screen {
	switch s := v.snapshot; {
	case v.overlay != nil:
		return v.overlay
	case s.Analysis.IsOpen:
		return analysisScreen{}
	case s.Retry.Exercise != nil:
		return retryScreen{}
	case s.Review.IsOpen:
		return reviewScreen{}
	}
	return gameScreen{}
}

// actions returns the actions of every screen, and those of the current one.
func (v *View) actions() actionMap {
	return actionMap{
		"showGame":      {run: ignoreRequest(v.showGame)},
		"showGames":     {command: app.ListGames{}, run: ignoreRequest(v.showGames)},
		"analyze":       v.newAnalyzeAction(v.snapshot.Moves()),
		"importGame":    {command: app.ImportGame{}, run: v.importGame},
		"applySettings": {command: app.ChangeSettings{Settings: v.snapshot.Settings()}, run: v.applySettings},
	}.merge(v.guestActions()).merge(v.currentScreen().actions(v))
}

// queries returns the requests that have a response, and change nothing.
func (v *View) queries() map[string]func(request) any {
	return map[string]func(request) any{
		"getSettings":     func(request) any { return v.newSettingsDialog() },
		"previewSettings": func(r request) any { return v.previewSettings(r.Settings) },
		"getGlossary":     func(request) any { return render.Glossary },
		"exportGame":      func(request) any { return v.exportGame() },
	}
}

// runAction ignores a disabled action, because a held key can send more steps than a game has moves.
func (v *View) runAction(r request) error {
	requestedAction, exists := v.actions()[r.Type]
	if !exists {
		return fmt.Errorf("this screen has no action %.40q", r.Type)
	}
	if err := v.snapshot.CheckAvailable(requestedAction.command); err != nil || requestedAction.isDisabled {
		return err
	}
	if requestedAction.run == nil {
		return v.send(requestedAction.command)
	}
	return requestedAction.run(r)
}

// listOfferedActions maps the name of each action that the page should offer to whether it is enabled.
func (v *View) listOfferedActions() map[string]bool {
	isEnabledByName := map[string]bool{}
	for name, action := range v.actions() {
		if v.snapshot.CheckAvailable(action.command) == nil {
			isEnabledByName[name] = !action.isDisabled && v.snapshot.CheckAllowed(action.command) == nil
		}
	}
	return isEnabledByName
}

// showGame closes every other screen.
func (v *View) showGame() error {
	v.overlay = nil
	return v.send(app.CloseAnalysis{}, app.CloseReview{})
}

func (v *View) closeOverlay() error {
	v.overlay = nil
	return nil
}

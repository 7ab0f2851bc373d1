package web

import (
	"fmt"
	"strings"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/render"
)

const gamesPerPage = 20

// A gamesScreen lists the past games, and the user's results.
type gamesScreen struct {
	gameList  *app.GamesListed // gameList is nil until the controller has read the games.
	pageIndex int
}

type gamesState struct {
	// GameRows and ResultRows are tables, each with a header row.
	GameRows   [][]string `json:"gameRows"`
	ResultRows [][]string `json:"resultRows"`
	GameIDs    []string   `json:"gameIDs"` // GameIDs has the argument of openGame for each game of GameRows.
	Trends     []string   `json:"trends"`
}

func (v *View) showGames() error {
	v.overlay = &gamesScreen{}
	return v.send(app.ListGames{})
}

func (g *gamesScreen) fillState(_ *View, s *state) {
	s.Screen, s.Status, s.IsBusy = "games", "Your games", g.gameList == nil
	if g.gameList == nil {
		return
	}
	gameCount, firstIndex := len(g.gameList.Games), g.pageIndex*gamesPerPage
	if gameCount == 0 {
		s.Paragraphs = []string{render.NoGamesMessage}
		return
	}
	games, statistics := g.gameList.Games[firstIndex:min(gameCount, firstIndex+gamesPerPage)], g.gameList.Statistics
	if len(games) < gameCount {
		s.Status += fmt.Sprintf(": %d to %d of %d", firstIndex+1, firstIndex+len(games), gameCount)
	}
	s.Games = &gamesState{
		GameRows: render.FormatGameRows(games, false), ResultRows: render.FormatResultRows(statistics),
		Trends: removeEmpty(strings.Split(render.FormatMistakeTrends(statistics), "\n")),
	}
	for _, summary := range games {
		s.Games.GameIDs = append(s.Games.GameIDs, summary.Name)
	}
}

func (g *gamesScreen) actions(v *View) actionMap {
	actions := actionMap{"back": {run: ignoreRequest(v.closeOverlay)}}
	if g.gameList == nil {
		return actions
	}
	actions["openGame"] = action{run: func(r request) error {
		for _, summary := range g.gameList.Games {
			if summary.Name == r.Text {
				return v.send(app.OpenGame{Name: summary.Name})
			}
		}
		return fmt.Errorf("the list has no game %.40q", r.Text)
	}}
	if lastPageIndex := (len(g.gameList.Games) - 1) / gamesPerPage; lastPageIndex > 0 {
		actions.merge(newStepActions(g.pageIndex, lastPageIndex, func(index int) error {
			g.pageIndex = index
			return nil
		}))
	}
	return actions
}

// showOpenedGame starts the review of a game that was opened, if it is finished.
func (v *View) showOpenedGame(event app.GameOpened) {
	if tree := v.snapshot.Tree(); event.Err == nil && tree.Result() != game.Unknown && tree.IsAtEnd() {
		_ = v.openReview(app.StartReview{}, noReviewIndex) // A game without moves has no review, and stays shown.
	}
}

package app

import (
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/storage"
)

// ListGames reads the past games in the background. [GamesListed] follows.
type ListGames struct{}

func (ListGames) execute(c *Controller, sender *Client) error {
	c.diskWriter.enqueueTask(func(store *storage.Store) {
		games := store.ListGames()
		event := GamesListed{games, storage.ComputeStatistics(games)}
		c.update(func() { sender.queueEvent(event) })
	})
	return nil
}

// OpenGame continues the autosave with that name, with its settings and its score. [GameOpened] follows.
type OpenGame struct{ Name string }

func (command OpenGame) execute(c *Controller, sender *Client) error {
	c.diskWriter.enqueueTask(func(store *storage.Store) {
		err := store.OpenAutosave(command.Name, func(opened session.Session) session.Session {
			return c.switchSession(opened, sender)
		})
		if err != nil {
			c.update(func() { sender.queueEvent(GameOpened{err}) })
		}
	})
	return nil
}

// ImportGame continues the game of Session, which came from a file or from pasted text. [GameOpened] follows.
// The game is not autosaved until it changes, so opening a file adds no copy of it to the past games.
type ImportGame struct{ Session session.Session }

func (command ImportGame) execute(c *Controller, sender *Client) error {
	c.diskWriter.enqueueTask(func(store *storage.Store) {
		store.BeginAutosave(c.switchSession(command.Session, sender))
	})
	return nil
}

// switchSession makes opened the current game, and returns the session in which it continues.
// It runs in the disk writer's goroutine.
func (c *Controller) switchSession(opened session.Session, sender *Client) (current session.Session) {
	current = opened
	c.update(func() {
		c.session.SwitchTo(opened)
		current = c.session
		sender.queueEvent(GameOpened{})
	})
	return current
}

package tui

import (
	"context"
	"strings"

	tea "charm.land/bubbletea/v2"

	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/render"
)

// A stateChangedMsg makes the model poll the controller.
type stateChangedMsg struct{}

// forwardMessages sends the controller's notifications and a remote window's sizes to program, until ctx ends.
func forwardMessages(ctx context.Context, changeSignal <-chan struct{}, windowSizes <-chan tea.WindowSizeMsg,
	program *tea.Program) {
	for {
		select {
		case <-changeSignal:
			program.Send(stateChangedMsg{})
		case windowSize := <-windowSizes:
			program.Send(windowSize)
		case <-ctx.Done():
			return
		}
	}
}

// send sends command to the controller, and applies the update that results. A refusal becomes the message.
func (m *model) send(command app.Command) (isAccepted bool) {
	update, err := m.client.Send(command)
	m.applyUpdate(update)
	if err != nil {
		m.message = render.FormatError(err)
	}
	return err == nil
}

func (m *model) applyUpdate(update app.Update) {
	previousSnapshot := m.snapshot
	m.snapshot = update.Snapshot
	isNewRemoteGame := m.snapshot.IsRemoteGame() && m.snapshot.GameID() != previousSnapshot.GameID()
	if isNewRemoteGame {
		m.page = gamePage{}
	}
	if isNewRemoteGame || m.snapshot.Settings().Shape != previousSnapshot.Settings().Shape {
		m.centreCursor()
	}
	m.showEvents(update.Events)
	m.syncPage()
}

// showEvents replaces the message with the text of events, if they have any.
func (m *model) showEvents(events []app.Event) {
	var sentences []string
	isOwnMove := false
	for _, event := range events {
		switch event := event.(type) {
		case app.AutosaveFailed:
			continue // The panel already shows the snapshot's autosave error for as long as it lasts.
		case app.GamesListed:
			if page, isOpen := m.page.(*gamesPage); isOpen {
				page.gameList = &event
			}
		case app.GameOpened:
			// handleGameOpened sends a command, so it must run after all pending events are handled.
			defer m.handleGameOpened(event)
		case app.HintReady:
			m.cursor = event.Cell
		case app.MovePlayed:
			isOwnMove = !event.ByComputer && event.Role == m.snapshot.Role
			if event.ByComputer && m.isOwnMoveMessage && m.message != "" && sentences == nil {
				// Keep the previous message, because the computer replied before the user could read it.
				sentences = []string{m.message}
			}
		}
		sentences = append(sentences, m.options().FormatEvent(m.snapshot, event)...)
	}
	if len(sentences) > 0 {
		m.message, m.isOwnMoveMessage = strings.Join(sentences, " "), isOwnMove
	}
}

// syncPage opens or closes the pages that depend on the controller's state.
func (m *model) syncPage() {
	s := m.snapshot
	switch m.page.(type) {
	case reviewPage, *variationPage, retryPage:
		m.syncReviewPage()
	case analysisPage, *commentPage, *editorPage, *opponentSelectionPage:
		if !s.Analysis.IsOpen {
			m.page = gamePage{}
		}
	case resignPage:
		if s.IsOver() {
			m.page = gamePage{}
		}
	case invitationPage:
		if !s.IsWaitingForGuest() {
			m.page = gamePage{}
		}
	case gamePage:
		if s.IsWaitingForGuest() {
			m.page = invitationPage{}
		}
	}
}

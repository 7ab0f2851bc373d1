// Package tui is the full-screen front end.
// It turns keys and clicks into commands for the controller, and draws the latest snapshot.
//
//	          Player one (X) wins!                 the status
//	 ╭───┬───┬───╮
//	 │*X*│ O │ 3 │     Tic-tac-toe
//	 ├───┼───┼───┤     X  you       1              the board, and the panel
//	 │ 4 │*X*│ O │     O  computer  0              beside it or below it
//	 ...
//	n new  e review  u undo  ? help  q quit        the footer
package tui

import (
	"context"
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/session"
)

// A page fills the screen and handles the keys.
type page interface {
	handleKey(*model, tea.KeyPressMsg) tea.Cmd
	renderLines(*model) []string
}

// A clickablePage shows a board on which the user can click a cell.
type clickablePage interface {
	chooseCell(*model, game.Cell)
}

// A pastePage accepts pasted text.
type pastePage interface {
	handlePaste(text string)
}

// model is the Bubble Tea model. It has only the state of the display; the controller has the rest.
type model struct {
	client   *app.Client
	snapshot app.Snapshot
	page     page

	windowSize  terminalSize
	widthMethod ansi.Method // widthMethod is how this terminal measures the width of a character.

	hasColor bool

	cursor           game.Cell
	typedCell        typedCell
	showsMoveNumbers bool
	reviewIndex      int // reviewIndex is the index of the move that the review page shows, or noReviewIndex.
	// variationOriginIndex is the reviewIndex at which the current variation left the real game.
	// It is noReviewIndex for a variation that was started on the analysis board.
	variationOriginIndex int

	message          string // message is shown until the next key or click.
	isOwnMoveMessage bool   // isOwnMoveMessage is set if message is about the user's last move.
	startupWarning   string // startupWarning is shown for the whole session.
}

// Config has the options of [Run].
type Config struct {
	Color          bool
	StartupWarning error // StartupWarning is shown in the panel, unless it is nil.
	OpensAnalysis  bool  // OpensAnalysis starts on the analysis board.
}

// Run shows the full screen on the process's terminal until the user quits or ctx ends. initialSnapshot comes from
// Attach.
func Run(ctx context.Context, client *app.Client, initialSnapshot app.Snapshot, config Config) error {
	var options []tea.ProgramOption
	if !config.Color {
		options = append(options, tea.WithColorProfile(colorprofile.ASCII))
	}
	m := newModel(client, initialSnapshot)
	m.startupWarning = render.FormatError(config.StartupWarning)
	if config.OpensAnalysis {
		m.openAnalysis(initialSnapshot.Moves())
	}
	if err := m.runProgram(ctx, nil, options...); err != nil {
		return err
	}
	_, err := fmt.Print(m.flushAndFormatExitMessage())
	return err
}

func newModel(client *app.Client, initialSnapshot app.Snapshot) *model {
	m := &model{client: client, snapshot: initialSnapshot, page: gamePage{}, widthMethod: ansi.WcWidth}
	m.centreCursor()
	m.syncPage()
	return m
}

// runProgram runs Bubble Tea. windowSizes is nil for a local terminal, whose size Bubble Tea reads by itself.
func (m *model) runProgram(ctx context.Context, windowSizes <-chan tea.WindowSizeMsg,
	options ...tea.ProgramOption) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	program := tea.NewProgram(m, append(options, tea.WithoutSignalHandler(), tea.WithFPS(120))...)
	defer context.AfterFunc(ctx, program.Quit)()
	go forwardMessages(ctx, m.client.Changed(), windowSizes, program)
	_, err := program.Run()
	return err
}

// flushAndFormatExitMessage returns the text to print after the terminal has been restored.
func (m *model) flushAndFormatExitMessage() (message string) {
	summary := m.client.Flush()
	snapshot := m.client.Poll().Snapshot
	if summary.SavedPath != "" {
		message = render.FormatSavedPath(summary.SavedPath) + " Give that name to --load to go on.\n"
	}
	return message + render.FormatResumeHint(snapshot, summary)
}

func (m *model) Init() tea.Cmd {
	return nil
}

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		cmd = m.handleKey(msg)
	case rowNumberTimeoutMsg:
		if msg.key == m.typedCell.deferredKey {
			cmd = m.dispatchDeferredKey()
		}
	case tea.PasteMsg:
		if page, acceptsPaste := m.page.(pastePage); acceptsPaste {
			page.handlePaste(msg.Content)
		}
	case tea.MouseWheelMsg:
		m.handleWheel(msg.Button)
	case tea.ColorProfileMsg:
		m.hasColor = msg.Profile >= colorprofile.ANSI256
	case tea.MouseClickMsg:
		m.handleClick(tea.Mouse(msg))
	case tea.WindowSizeMsg:
		m.windowSize = terminalSize{msg.Width, msg.Height}
	case tea.ModeReportMsg:
		if msg.Mode == ansi.ModeUnicodeCore && !msg.Value.IsNotRecognized() && !msg.Value.IsPermanentlyReset() {
			// Match Bubble Tea, which switches to grapheme cluster widths on this terminal mode report.
			m.widthMethod = ansi.GraphemeWidth
		}
	}
	m.applyUpdate(m.client.Poll())
	return m, cmd
}

func (m *model) handleKey(k tea.KeyPressMsg) tea.Cmd {
	m.message = ""
	switch k.String() {
	case "ctrl+c":
		return tea.Quit
	case "ctrl+z":
		// Only the host may suspend, because a guest's Ctrl-Z would stop the host's process.
		if m.snapshot.Role == app.Host {
			return suspendProcess()
		}
	}
	return m.handleKeyOrCoordinate(k)
}

func (m *model) View() tea.View {
	view := tea.NewView(strings.Join(m.page.renderLines(m), "\n"))
	view.AltScreen, view.MouseMode = true, tea.MouseModeCellMotion
	return view
}

// options returns the render options. They name cells by the axis labels, which every board but 3x3 has on the full
// screen.
func (m *model) options() render.Options {
	options := render.SessionOptions(m.snapshot.Settings())
	options.Style = session.Dashes
	return options
}

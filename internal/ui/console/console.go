// Package console is the line-by-line front end: it prints the board, prompts, reads a line, and repeats.
// It turns lines into commands for the controller, and snapshots and events into text.
package console

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/text"
)

// A Terminal is the input and output of a dialog.
type Terminal struct {
	In       io.Reader
	Out      io.Writer
	Progress *render.ProgressLine // Progress shows the progress of a review, and may be nil.
	Color    bool
}

// errQuit ends the dialog from any prompt.
var errQuit = errors.New("the user quit")

type dialog struct {
	terminal   Terminal
	inputLines <-chan inputLine
	out        bytes.Buffer // out buffers the output, and is flushed before each wait.
	client     *app.Client
	snapshot   app.Snapshot
	saveResult *app.SaveFinished // saveResult is the result of the last Save, once it has finished.

	pendingMessages []string                        // pendingMessages are printed above the next prompt.
	annotations     map[game.Cell]render.Annotation // annotations apply only to the next board that is printed.
	// needsRedraw is set if the last printed board differs from the session's current board.
	needsRedraw bool
	// printedAfterPrompt is set if a board or a report has followed the last prompt.
	printedAfterPrompt bool
}

// Run runs the prompt loop until the user quits, the input ends or ctx ends. initialSnapshot comes from Attach.
func Run(ctx context.Context, client *app.Client, initialSnapshot app.Snapshot, terminal Terminal) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	d := dialog{terminal: terminal, inputLines: readLines(ctx, terminal.In), client: client, snapshot: initialSnapshot}
	d.printGreeting()

	var err error
	for err == nil || errors.Is(err, errStateChanged) {
		// Polling while the computer is thinking could skip the board before its move.
		if !d.snapshot.IsComputerThinking() {
			d.poll()
		}
		switch {
		case d.snapshot.IsOver():
			err = d.endGame(ctx)
		case d.snapshot.ComputerErr != nil:
			err = d.promptAfterComputerError(ctx)
		case d.snapshot.IsComputerTurn():
			err = d.waitForComputerMove(ctx)
		default:
			err = d.promptForMove(ctx)
		}
	}
	if errors.Is(err, errQuit) {
		d.printGoodbye()
		err = nil
	}
	return cmp.Or(err, d.flush())
}

func (d *dialog) printGreeting() {
	helpMessage := "Type help for hints and more, or exit."
	if d.snapshot.CheckAvailable(app.RequestHint{}) != nil {
		helpMessage = "Type help for the commands, or exit."
	}
	fmt.Fprintln(&d.out, render.FormatPlayers(d.snapshot), helpMessage)
	if !d.shape().IsClassic() {
		fmt.Fprintln(&d.out, render.FormatGoal(d.shape()))
	}
	d.printInvitation()
}

// printInvitation tells the host how a guest joins, if none has yet.
func (d *dialog) printInvitation() {
	if d.snapshot.IsWaitingForGuest() {
		fmt.Fprintln(&d.out, d.options().FormatInvitation(d.snapshot.Invitation))
	}
}

// printGoodbye first prints any messages that no prompt has shown, since a failed autosave may be among them.
func (d *dialog) printGoodbye() {
	summary := d.client.Flush()
	d.poll()
	fmt.Fprintln(&d.out)
	d.printMessages()
	fmt.Fprintln(&d.out, render.FormatResumeHint(d.snapshot, summary)+"Goodbye!")
}

// promptForMove prompts once. An answer that is not a legal move changes nothing, so the same player is asked again.
func (d *dialog) promptForMove(ctx context.Context) error {
	d.addPendingRequests()
	d.addMessage(render.FormatClockPause(d.snapshot))
	prompt, isChoice := d.options().FormatPrompt(d.snapshot.Turn()), d.snapshot.Swap2Stage().IsChoice()
	if d.snapshot.IsPeerSide(d.snapshot.ActingSide()) {
		prompt = "Waiting for their move. "
	} else if isChoice {
		prompt = d.formatChoicePrompt()
	}
	// The board is hidden until a guest joins, so that the invitation stays on the screen.
	isBoardHidden := d.snapshot.IsWaitingForGuest()
	if isBoardHidden {
		prompt = "Waiting for them to join. "
	} else {
		d.printBoard()
		d.addParagraph(render.FormatSwap2Step(d.snapshot))
		d.addMessage(render.FormatClock(d.snapshot))
		d.addMessage(render.FormatTurn(d.snapshot))
	}
	answer, err := d.promptUntilChange(ctx, prompt)
	if err != nil {
		return err
	}
	if isCommand, err := d.dispatchCommand(ctx, answer); isCommand {
		return err
	}

	cell, err := d.shape().ParseCell(answer)
	if err == nil {
		err = d.send(app.MakeMove{Cell: cell})
	}
	switch {
	case errors.Is(err, game.ErrNotCell) && isChoice:
		d.addError(session.ErrChoicePending)
	case errors.Is(err, game.ErrNotCell):
		d.addMessage(fmt.Sprintf("Please type a cell from 1 to %d (or one like %s), help or exit.",
			d.shape().Cells(), d.shape().Coordinates(d.shape().Centre())))
	case err != nil:
		d.addError(err)
	case isBoardHidden:
		d.addMessage("You have played " + d.options().FormatCell(cell) + ".")
	}
	return nil
}

func (d *dialog) waitForComputerMove(ctx context.Context) error {
	if d.snapshot.LastMove() != game.NoCell {
		d.printBoard() // Print the board with the human's move before the computer replies.
	}
	return d.waitWhile(ctx, app.Snapshot.IsComputerThinking)
}

// promptAfterComputerError says why a bot made no move, and waits so that the user can repair it.
func (d *dialog) promptAfterComputerError(ctx context.Context) error {
	d.addMessage(render.FormatComputerError(d.snapshot))
	answer, err := d.prompt(ctx, "Press Enter to ask it again, or type undo, opponent NAME, save or exit: ")
	if err == nil {
		_, err = d.dispatchCommand(ctx, answer)
	}
	if err == nil && d.snapshot.ComputerErr != nil {
		err = d.send(app.RetryComputerMove{})
	}
	return err
}

// endGame prints the result, and prompts until a new game starts or this one continues.
func (d *dialog) endGame(ctx context.Context) error {
	d.printBoard()
	if winningLine, isWon := d.snapshot.Position().WinningLine(); isWon {
		d.addMessage("That completes the " + d.options().FormatLine(winningLine) + ".")
	}
	d.addMessage(d.options().FormatTermination(d.snapshot.Tree()))
	d.addMessage(render.FormatGameEnd(d.snapshot))
	d.addMessage(render.FormatScore(d.snapshot))
	if d.snapshot.IsInVariation() {
		d.addMessage("Type back for the game that was reviewed, or retry for another attempt.")
	}
	d.addMessage(render.FormatAutoLevelChange(d.snapshot))
	d.addMessage(render.FormatLargerBoardOffer(d.snapshot, "type size 6 or size 15"))

	for gameID := d.snapshot.GameID(); d.snapshot.GameID() == gameID && d.snapshot.IsOver() && !d.needsRedraw; {
		d.addPendingRequests()
		answer, err := d.promptUntilChange(ctx, "Play again? (y/n) ")
		switch {
		case errors.Is(err, errStateChanged):
		case err != nil:
			return err
		case isYes(answer):
			d.addError(d.send(app.NewGame{PreviousGameID: gameID}))
		case isNo(answer):
			return errQuit
		default:
			if isCommand, err := d.dispatchCommand(ctx, answer); err != nil {
				return err
			} else if !isCommand {
				d.addMessage("The game is over. Please type y for another, n to leave, or review.")
			}
		}
	}
	return nil
}

func (d *dialog) printBoard() {
	view := render.SessionBoardView(d.snapshot.Session)
	view.Annotations, d.annotations, d.needsRedraw = d.annotations, nil, false
	d.printBoardView(view)
}

func (d *dialog) printBoardView(view render.BoardView) {
	if d.options().Style == session.Words {
		view.Annotations = nil
	}
	fmt.Fprint(&d.out, "\n", d.options().FormatBoard(view), "\n")
	d.printedAfterPrompt = true
}

func (d *dialog) shape() game.Shape {
	return d.snapshot.Settings().Shape
}

func (d *dialog) options() render.Options {
	options := render.SessionOptions(d.snapshot.Settings())
	options.Color = d.terminal.Color
	return options
}

// addMessage queues message, unless it is empty, to be printed between the board and the prompt.
func (d *dialog) addMessage(message string) {
	if message != "" {
		d.pendingMessages = append(d.pendingMessages, message)
	}
}

// addParagraph queues a message as addMessage does, for text that needs wrapping.
func (d *dialog) addParagraph(paragraph string) {
	d.addMessage(text.Wrap(paragraph))
}

// addError queues the message of err, unless it is nil, to be printed above the next prompt.
func (d *dialog) addError(err error) {
	d.addMessage(render.FormatError(err))
}

func (d *dialog) printMessages() {
	for _, message := range d.pendingMessages {
		fmt.Fprintln(&d.out, message)
	}
	d.pendingMessages = nil
}

func (d *dialog) flush() error {
	_, err := d.out.WriteTo(d.terminal.Out)
	return err
}

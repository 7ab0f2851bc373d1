package console

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"example.com/tictactoe/internal/text"
)

// errStateChanged interrupts a prompt when another client has acted, or an autosave has failed.
var errStateChanged = errors.New("the state changed during the prompt")

// An inputLine is the result of reading one line.
type inputLine struct {
	line string
	err  error
}

// readLines reads in the background, so that the dialog can wait for a line and for the controller at once.
func readLines(ctx context.Context, in io.Reader) <-chan inputLine {
	lines, reader := make(chan inputLine), text.NewLineReader(in)
	go func() {
		for {
			line, err := reader.ReadLine()
			select {
			case lines <- inputLine{line, err}:
			case <-ctx.Done():
				return
			}
			if err != nil && !errors.Is(err, text.ErrLineTooLong) {
				return
			}
		}
	}()
	return lines
}

// prompt prints the pending messages and question, and returns the answer.
// It returns errQuit for "exit", "quit" and the end of the input.
func (d *dialog) prompt(ctx context.Context, question string) (string, error) {
	return d.promptOrInterrupt(ctx, question, nil)
}

// promptUntilChange reads an answer as prompt does, but returns errStateChanged if there is something new to show
// before the answer.
func (d *dialog) promptUntilChange(ctx context.Context, question string) (string, error) {
	return d.promptOrInterrupt(ctx, question, d.client.Changed())
}

func (d *dialog) promptOrInterrupt(ctx context.Context, question string, changeSignal <-chan struct{}) (string, error) {
	if !d.printedAfterPrompt && len(d.pendingMessages) > 0 {
		fmt.Fprintln(&d.out) // With piped input, no echoed Enter key has ended the line of the last prompt.
	}
	d.printMessages()
	d.printedAfterPrompt = false
	fmt.Fprint(&d.out, question)
	if err := d.flush(); err != nil {
		return "", err
	}
	for {
		select {
		case input := <-d.inputLines:
			return input.toAnswer()
		case <-changeSignal:
			if d.poll() {
				return "", errStateChanged
			}
		case <-ctx.Done():
			return "", ctx.Err()
		}
	}
}

func (input inputLine) toAnswer() (string, error) {
	switch line, err := input.line, input.err; {
	case errors.Is(err, text.ErrLineTooLong):
		return "...", nil // No prompt accepts this placeholder, so an overlong line gets the message for invalid input.
	case errors.Is(err, io.EOF), strings.EqualFold(line, "exit"), strings.EqualFold(line, "quit"):
		return "", errQuit
	default:
		return line, err
	}
}

func isYes(answer string) bool {
	return strings.EqualFold(answer, "y") || strings.EqualFold(answer, "yes")
}

func isNo(answer string) bool {
	return strings.EqualFold(answer, "n") || strings.EqualFold(answer, "no")
}

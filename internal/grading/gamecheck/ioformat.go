package gamecheck

import (
	"slices"
)

// An ioFormat is one program's input syntax and output layout: what the checker needs to play a game against it.
type ioFormat struct {
	setupAnswers      []string
	setupPrompts      []string // the prompt line before each of setupAnswers
	moveSyntax        moveFormat
	inputToScreenCell cellPermutation
	boardLayout

	hasComputerPlayer    bool // whether the program replies to a move with one of its own
	printsCellNumberGrid bool // whether an unmarked grid follows the current board

	firstMoveOutput            programOutput   // the output that ends with the first move prompt
	setupOutputs               []programOutput // every output up to and including firstMoveOutput
	movePromptKeys             map[string]bool // line keys of the prompts at which a move was accepted
	secondCoordinatePromptKeys map[string]bool // line keys of the prompts for a move's second coordinate
	midGameLineKeys            map[string]bool // line keys of the messages printed before the game is over
}

// formatCell returns the input text that selects cell, an index into the displayed board.
func (d *ioFormat) formatCell(cell int) string {
	return d.moveSyntax.formatMove(slices.Index(d.inputToScreenCell[:], cell))
}

func (d *ioFormat) hasOneSymbol() bool {
	return len(d.symbols) == 1
}

func (d *ioFormat) isAtMovePrompt(o programOutput) bool {
	return o.isWaitingForInput() && d.movePromptKeys[o.promptKey()]
}

func (d *ioFormat) addMidGameLines(o programOutput) {
	for _, message := range d.listMessages(o) {
		d.midGameLineKeys[computeLineKey(message)] = true
	}
}

// listNewMessages returns the message lines of o that the program does not print in mid-game, such as a win message.
func (d *ioFormat) listNewMessages(o programOutput) []string {
	return slices.DeleteFunc(d.listMessages(o), func(message string) bool {
		return d.midGameLineKeys[computeLineKey(message)]
	})
}

// parseInitialBoard returns the board before the user's first move. It has at most the computer's first mark: a board
// with more marks is an example in the instructions.
func (d *ioFormat) parseInitialBoard(o programOutput) board {
	if b := d.parseBoards(o).latestBoard(); d.hasComputerPlayer && b.countMarks() == 1 {
		return b
	}
	return board{}
}

func (d *ioFormat) describe() string {
	playersDescription := "Two players."
	switch {
	case d.hasComputerPlayer && d.parseInitialBoard(d.firstMoveOutput) != board{}:
		playersDescription = "The computer moves first."
	case d.hasComputerPlayer:
		playersDescription = "One player against the computer."
	case d.hasOneSymbol():
		playersDescription = "One player."
	}
	return playersDescription + " " + d.moveSyntax.describe(d.inputToScreenCell)
}

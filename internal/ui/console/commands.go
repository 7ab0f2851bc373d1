package console

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/storage"
	"example.com/tictactoe/internal/swap2"
	"example.com/tictactoe/internal/text"
)

// A promptCommand is a word that the user can type in place of a move.
type promptCommand struct {
	name, argumentName, help string
	// controllerCommand is the app.Command whose permissions decide whether this one is available.
	controllerCommand app.Command
	// run executes the command, and returns only the errors that end the dialog. If it is nil, controllerCommand is
	// sent to the controller instead.
	run func(d *dialog, ctx context.Context, argument string) error
}

func promptCommands() []promptCommand {
	changeSettings := app.ChangeSettings{}
	return []promptCommand{
		{"hint", "", "a best move, and why", app.RequestHint{}, (*dialog).showHint},
		{"undo", "", "take back your last move, or bring back a cleared board", app.Undo{}, nil},
		{"redo", "", "put it back", app.Redo{}, nil},
		{"resign", "", "give up this game", app.Resign{}, nil},
		{"draw", "", "offer a draw, or accept one", app.OfferDraw{}, (*dialog).offerDraw},
		{"take", "MARK", "in swap2, pick the side to play", app.ChooseSide{}, (*dialog).takeSide},
		{"place", "", "in swap2, place two more marks, and let the other player pick",
			app.ChooseSide{Choice: swap2.PlaceTwo}, nil},
		{"review", "", "find the move that decided the game, and other mistakes",
			app.StartReview{}, (*dialog).showReview},
		{"retry", "[N]", "go back to that move, or to move N, and look for a better one",
			app.StartRetry{}, (*dialog).runRetry},
		{"back", "", "return to the reviewed game, after playing on from a retry",
			app.LeaveVariation{}, (*dialog).leaveVariation},
		{"new", "", "start a new game", app.NewGame{}, (*dialog).startNewGame},
		{"size", "SIZE", "start a game on another board: size 15 is five in a row",
			changeSettings, (*dialog).changeSize},
		{"opponent", "NAME", "a harder or easier game: a level from 1 to 10, auto, or human",
			changeSettings, (*dialog).changeOpponent},
		{"marks", "", "choose a mark for each player", changeSettings, (*dialog).changeMarks},
		{"save", "[FILE]", "save the game, to go on later with --load FILE", app.Save{}, (*dialog).saveGame},
		{"help", "", "this list", nil, (*dialog).showHelp},
	}
}

// dispatchCommand runs the command that answer starts with, if any. It returns only the errors that end the dialog.
func (d *dialog) dispatchCommand(ctx context.Context, answer string) (isCommand bool, err error) {
	name, argument := answer, ""
	if spaceIndex := strings.IndexFunc(answer, unicode.IsSpace); spaceIndex >= 0 {
		name, argument = answer[:spaceIndex], strings.TrimSpace(answer[spaceIndex:])
	}
	for _, command := range promptCommands() {
		if !strings.EqualFold(command.name, name) {
			continue
		}
		switch unavailableErr := d.snapshot.CheckAvailable(command.controllerCommand); {
		case unavailableErr != nil:
			d.addError(unavailableErr)
		case argument != "" && command.argumentName == "":
			d.addMessage("Please type " + command.name + " by itself.")
		case command.run == nil:
			d.addError(d.send(command.controllerCommand))
		default:
			err = command.run(d, ctx, argument)
		}
		return true, err
	}
	return false, nil
}

func (d *dialog) showHelp(context.Context, string) error {
	d.addMessage(fmt.Sprintf(
		"To move, type a cell: its number (1-%d), its column and row (b2), or its row and column (2 3).",
		d.shape().Cells()))
	for _, command := range append(promptCommands(), promptCommand{name: "exit", help: "leave the game"}) {
		if d.snapshot.CheckAvailable(command.controllerCommand) == nil {
			d.addMessage(fmt.Sprintf("  %-14s %s", command.name+" "+command.argumentName, command.help))
		}
	}
	d.addMessage(render.Glossary)
	d.addMessage("For larger boards, the full screen and more, see tictactoe --help.")
	return nil
}

func (d *dialog) startNewGame(context.Context, string) error {
	d.addError(d.send(app.NewGame{PreviousGameID: d.snapshot.GameID()}))
	d.addUndoResetMessage()
	return nil
}

func (d *dialog) addUndoResetMessage() {
	if d.snapshot.CanUndoReset() {
		d.addMessage(render.UndoResetMessage)
	}
}

func (d *dialog) changeSize(_ context.Context, size string) error {
	if size == "" {
		d.addMessage("Please type size, and then a size such as 4, 6x5 or 15.")
		return nil
	}
	shape, err := game.ParseSize(size)
	if settings := d.snapshot.Settings().WithShape(shape); err == nil && settings.Shape == d.shape() {
		err = d.send(app.NewGame{PreviousGameID: d.snapshot.GameID()})
	} else if err == nil {
		err = d.send(app.ChangeSettings{Settings: settings})
	}
	d.addMessage(cmp.Or(render.FormatError(err), render.FormatGoal(d.shape())))
	d.addUndoResetMessage()
	return nil
}

func (d *dialog) changeOpponent(_ context.Context, name string) error {
	if name == "" {
		d.addMessage("Please type opponent, and then " + session.OpponentChoices + ".")
		return nil
	}
	settings := d.snapshot.Settings()
	opponent, err := session.ParseOpponent(name, settings.AvailableOpponents())
	if err == nil {
		err = d.send(app.ChangeSettings{Settings: settings.WithOpponent(opponent)})
	}
	d.printInvitation()
	d.addMessage(cmp.Or(render.FormatError(err), render.FormatPlayers(d.snapshot)))
	d.addUndoResetMessage()
	return nil
}

// changeMarks prompts for each player's mark until it is valid.
func (d *dialog) changeMarks(ctx context.Context, _ string) error {
	settings := d.snapshot.Settings()
	for i := 0; i < len(settings.Marks); {
		answer, err := d.prompt(ctx, "Mark for player "+[...]string{"one", "two"}[i]+"? ")
		if err != nil {
			return err
		}
		if strings.EqualFold(answer, "no") { // Only the whole word "no" cancels, because "n" is a valid mark.
			d.addMessage("The marks stay as they were.")
			return nil
		}
		settings.Marks[i] = answer
		if i == 0 {
			err = session.CheckMark(answer)
		} else {
			err = d.send(app.ChangeSettings{Settings: settings})
		}
		if d.addError(err); err == nil {
			i++
		}
	}
	d.addMessage(render.FormatPlayers(d.snapshot))
	return nil
}

func (d *dialog) showHint(ctx context.Context, _ string) error {
	if err := d.send(app.RequestHint{}); err != nil {
		d.addError(err)
		return nil
	}
	err := d.waitWhile(ctx, app.Snapshot.IsHintPending)
	hint, options := d.snapshot.Hint, d.options()
	if hint == nil {
		return err
	}
	d.addParagraph(options.FormatHint(*hint))
	if render.ShouldShowHintVariation(*hint) {
		d.addParagraph(options.FormatHintVariation(*hint) + options.FormatVariationLegend())
		d.annotations = options.AnnotateVariation(hint.WinningVariation)
	}
	return nil
}

func (d *dialog) saveGame(ctx context.Context, argument string) error {
	result, err := d.sendSave(ctx, app.Save{Path: parseFileName(argument)})
	for err == nil && errors.Is(result.Err, storage.ErrOtherGame) {
		var answer string
		answer, err = d.prompt(ctx, text.Sanitize(result.Path)+" holds another saved game. Replace it? (y/n) ")
		switch {
		case err != nil:
		case isYes(answer):
			result, err = d.sendSave(ctx, app.Save{Path: result.Path, Overwrite: true})
		case isNo(answer):
			result.Err = errors.New("nothing was saved")
		default:
			d.addMessage("Please type y or n.")
		}
	}
	if err == nil {
		d.pendingMessages = append(d.pendingMessages, d.options().FormatEvent(d.snapshot, result)...)
	}
	return err
}

// sendSave waits for the result of command. It returns only the errors that end the dialog.
func (d *dialog) sendSave(ctx context.Context, command app.Save) (app.SaveFinished, error) {
	d.saveResult = nil
	if err := d.send(command); err != nil {
		return app.SaveFinished{Err: err}, nil //nolint:nilerr // a refusal is the result
	}
	if err := d.waitWhile(ctx, func(app.Snapshot) bool { return d.saveResult == nil }); err != nil {
		return app.SaveFinished{}, err
	}
	return *d.saveResult, nil
}

// parseFileName reads a name as people type it in a shell: in quotes, or with ~/ for the home directory.
func parseFileName(input string) string {
	name := strings.Trim(input, `"`)
	// Single quotes are removed only in pairs, because a lone one is an apostrophe.
	if len(name) > 1 && name[0] == '\'' && name[len(name)-1] == '\'' {
		name = name[1 : len(name)-1]
	}
	if homeDirectory, err := os.UserHomeDir(); err == nil && strings.HasPrefix(name, "~/") {
		return filepath.Join(homeDirectory, name[len("~/"):])
	}
	return name
}

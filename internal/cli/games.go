package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/session"
	"example.com/tictactoe/internal/storage"
	"example.com/tictactoe/internal/text"
)

// maxTerminalGameCount limits the list on a terminal, where the newest games would otherwise scroll out of sight.
const maxTerminalGameCount = 15

type gameJSON struct {
	File      string           `json:"file"`
	Date      time.Time        `json:"date"`
	Size      string           `json:"size"`
	Opponent  session.Opponent `json:"opponent"`
	Result    game.Result      `json:"result"`
	MoveCount int              `json:"moveCount"`
}

func newGamesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "games",
		Short:   "List your past games, and your results by board and level",
		Example: "  tictactoe games\n  tictactoe games --json",
		Args:    rejectArguments,
	}
	asJSON := addJSONFlag(cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		store := &storage.Store{AutosaveDirectory: storage.DefaultDirectory()}
		if *asJSON {
			return printText(formatGamesJSON(store))
		}
		return printText(formatGames(store, term.IsTerminal(os.Stdout.Fd())))
	}
	return cmd
}

// formatGamesJSON names each corrupt file on stderr, in place of its line.
func formatGamesJSON(store *storage.Store) string {
	var lines strings.Builder
	for _, summary := range store.ListGames() {
		path := store.JoinAutosavePath(summary.Name)
		if summary.IsCorrupt {
			printError(os.Stderr, fmt.Errorf("%s can't be opened: --load says why", path))
			continue
		}
		lines.WriteString(formatJSONLine(gameJSON{
			path, summary.Date, summary.Size, summary.Opponent, summary.Result, summary.MoveCount,
		}))
	}
	return lines.String()
}

func formatGames(store *storage.Store, isTerminal bool) string {
	games := store.ListGames()
	if len(games) == 0 {
		return render.NoGamesMessage + "\n"
	}
	listedGames, truncationMessage := games, ""
	if isTerminal && len(games) > maxTerminalGameCount {
		listedGames = games[:maxTerminalGameCount]
		truncationMessage = fmt.Sprintf("and %d older: pipe this command to see all.\n", len(games)-len(listedGames))
	}
	return fmt.Sprintf("%s%s\nThe files are in %s\nOpen one with --load, or press g on the full screen.\n%s",
		render.FormatGameList(listedGames, true), truncationMessage, text.Sanitize(store.AutosaveDirectory),
		strings.TrimSuffix("\n"+render.FormatStatistics(storage.ComputeStatistics(games)), "\n")+"\n")
}

// findLastFinishedGame returns the path of the finished autosave that began last.
func findLastFinishedGame() (string, error) {
	store := &storage.Store{AutosaveDirectory: storage.DefaultDirectory()}
	games := store.ListGames()
	index := slices.IndexFunc(games, func(summary storage.GameSummary) bool { return summary.Result != game.Unknown })
	if index < 0 {
		return "", usageErrorf("you have no finished game yet: give a file, or the moves, as in --moves 5,1,9")
	}
	return store.JoinAutosavePath(games[index].Name), nil
}

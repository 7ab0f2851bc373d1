package cli

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"

	"github.com/spf13/cobra"

	"example.com/tictactoe/game"
	"example.com/tictactoe/player"
)

const botProtocolHelp = `A bot reads one position a line, as in X.O/.X./... O 3, and answers each with one
line: a cell number, counted from 1, row by row.`

func newBotCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "bot",
		Short:   "Run the computer player as a bot",
		Long:    "Run the computer player as a bot.\n\n" + botProtocolHelp,
		Example: "  echo X.O/.X./... O 3 | tictactoe bot\n  tictactoe check -- tictactoe bot --level hard",
		Args:    rejectArguments,
	}
	level := addFlag(cmd, "level LEVEL", string(player.Perfect), "how well it plays: "+player.LevelChoices,
		player.ParseLevel, toStrings(player.Levels())...)
	moveTime, seed := addMoveTimeFlag(cmd), addSeedFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		computer := player.New(level.value, moveTime.value, rand.New(rand.NewPCG(seed.value, 0)))
		positions := batchReader{parse: parseUnfinishedPosition, handlePosition: func(p game.Position) error {
			cell, err := computer.NextMove(cmd.Context(), p)
			if err == nil {
				_, err = fmt.Println(cell)
			}
			return err
		}}
		return positions.readAll(os.Stdin)
	}
	return cmd
}

func parseUnfinishedPosition(line string) (game.Position, error) {
	p, err := game.ParsePosition(line)
	return p, cmp.Or(err, p.Check())
}

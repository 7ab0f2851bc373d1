package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/tictactoe/internal/render"
	"example.com/tictactoe/internal/storage"
	"example.com/tictactoe/internal/text"
)

func newExportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export [FILE | MOVES | -]",
		Short: "Print a game in a format that other programs read",
		Long:  "Print a game in a format that other programs read. With no game, print your most recent finished one.",
		Example: `  tictactoe export > game.sgf
  tictactoe export --review final.psq > reviewed.sgf
  tictactoe export --format moves --main-line game.sgf`,
	}
	cmd.Flags().SortFlags = false
	fileFormat := addChoiceFlag(cmd, "format FORMAT", storage.SGF, "the format to print", storage.FileFormats())
	addsReview := cmd.Flags().Bool("review", false, "add the review's comments and lines")
	isMainLineOnly := cmd.Flags().Bool("main-line", false, "leave out the game's variations and comments")
	source := addSourceFlags(cmd)
	timeout := addReviewTimeFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case *addsReview && !fileFormat.value.HoldsAnnotations():
			return usageErrorf("--format %s would lose the comments and lines of --review: use sgf or json",
				fileFormat.value)
		case timeout.isSet && !*addsReview:
			return usageErrorf("--time goes with --review")
		}
		tree, saved, err := source.readGameArgument(args)
		if err != nil {
			return err
		}
		if *isMainLineOnly {
			tree = tree.WithoutAnnotations()
		}
		if *addsReview {
			review, err := runReview(cmd.Context(), tree.SeekEnd(), timeout)
			if err != nil {
				return err
			}
			tree = render.AnnotateWithReview(tree, review)
		}
		data, err := storage.Export(fileFormat.value, tree, saved)
		if loss, ok := errors.AsType[*storage.LossError](err); ok && loss.IsMainLineWritable {
			return fmt.Errorf("%w. To export only the main line, add --main-line", err)
		} else if err != nil {
			return err
		}
		// The output is sanitized, because JSON escapes only some of the control characters in a game's comments.
		return printText(text.Sanitize(string(data)))
	}
	return cmd
}

package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/tictactoe/internal/grading"
	"example.com/tictactoe/internal/grading/botcheck"
	"example.com/tictactoe/internal/grading/report"
	"example.com/tictactoe/internal/grading/submission"
	"example.com/tictactoe/internal/runner"
)

func gradeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "grade {EXPORT | PLAYER...}",
		Short: "Check a whole class of bots or games, and rank them in one table",
		Long: "Check a whole class of bots or games, and rank them in one table.\n\n" +
			"An EXPORT is the download of an assignment from Canvas, Moodle or Gradescope,\nzipped or unpacked.\n\n" +
			playerSpecHelp(),
		Example: `  tictactoe grade submissions/*
  tictactoe grade --csv --feedback feedback submissions.zip
  tictactoe grade --csv --run "python3 cs50.py {}" submissions/*/tictactoe.py`,
	}
	flags := addCheckFlags(cmd)
	useCSV := addCSVFlag(cmd)
	feedbackDirectory := addDirectoryFlag(cmd, "feedback", "write what check says of each bot, in a file for each")
	runTemplate := addFlag(cmd, "run COMMAND", "",
		"start every file with this command, in which {} stands for the file", parseRunTemplate)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch args = submission.ExpandGlobs(args); {
		case len(args) == 0:
			return usageErrorf("name the bots, as in: tictactoe grade submissions/*")
		case *useCSV && *flags.json:
			return usageErrorf("choose --csv or --json, not both")
		}
		if feedbackDirectory.isSet {
			if err := os.MkdirAll(feedbackDirectory.value, 0o777); err != nil {
				return fmt.Errorf("can't write the feedback: %w", err)
			}
		}
		grades := flags.gradeClass(cmd.Context(), args, runTemplate.value, feedbackDirectory.value)
		if len(grades) == 0 {
			return usageErrorf("%s is the --feedback directory, and holds no program: name the bots", args[0])
		}
		err := printGrades(grades, *flags.json, *useCSV)
		if feedbackDirectory.isSet {
			err = errors.Join(err, writeFeedback(feedbackDirectory.value, grades))
		}
		switch worstGrade := grades[len(grades)-1]; worstGrade.Verdict() {
		case botcheck.VerdictInterrupted:
			return cmp.Or(err, worstGrade.Err)
		case botcheck.VerdictFault, botcheck.VerdictUngraded:
			return cmp.Or(err, errAlreadyReported)
		default:
			return err
		}
	}
	return cmd
}

func (f checkFlags) gradeClass(
	ctx context.Context, args, runTemplate []string, outputDirectory string,
) []grading.Grade {
	progress := newProgressLine()
	ctx, grader, cleanup := f.newGrader(ctx, args, progress)
	defer cleanup()
	grader.RunTemplate = runTemplate
	grader.Config.Stderr = io.Discard // The interleaved debug output of a whole class would be unreadable.
	loader := submission.Loader{TempDirectory: grader.Config.TempDirectory, OutputDirectory: outputDirectory}
	submissions := loader.Load(ctx, args)
	for _, key := range grader.ListUnusedHintKeys(submissions) {
		printError(progress, fmt.Errorf("the rubric has hints for %q, but no submission has that name", key))
	}
	defer progress.Start(func() string {
		return fmt.Sprintf("Graded %d of %d bots: %d positions answered",
			grader.GradedCount(), len(submissions), grader.Checker.PositionCount())
	})()
	return grader.GradeClass(ctx, submissions)
}

func printGrades(grades []grading.Grade, useJSON, useCSV bool) (err error) {
	switch {
	case useJSON:
		for _, grade := range grades {
			err = cmp.Or(err, printJSON(report.NewGradeJSON(grade)))
		}
		return err
	case useCSV:
		return printText(report.FormatClassCSV(grades))
	}
	return printText(report.FormatClassTable(grades))
}

func writeFeedback(directory string, grades []grading.Grade) error {
	warnings, err := report.WriteFeedback(directory, grades)
	for _, warning := range warnings {
		printError(os.Stderr, warning)
	}
	if err != nil {
		return fmt.Errorf("can't write the feedback: %w", err)
	}
	return nil
}

func parseRunTemplate(command string) ([]string, error) {
	if !strings.Contains(command, "{}") {
		return nil, errors.New(`put {} where the file goes, as in "python3 -O {}"`)
	}
	return runner.SplitCommand(command)
}

// escapeFlagLikePaths prefixes "./" to each argument of check, grade or match that starts with "-" and names a file.
// Students choose their file names, and a shell glob puts those on the command line.
func escapeFlagLikePaths(args []string) []string {
	if len(args) == 0 || !slices.Contains([]string{"check", "grade", "match"}, args[0]) {
		return args
	}
	args = slices.Clone(args)
	for i, arg := range args {
		if _, err := os.Lstat(arg); arg == "--" {
			break
		} else if strings.HasPrefix(arg, "-") && err == nil {
			args[i] = "./" + arg
		}
	}
	return args
}

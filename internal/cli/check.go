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
	"time"

	"github.com/spf13/cobra"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/grading"
	"example.com/tictactoe/internal/grading/botcheck"
	"example.com/tictactoe/internal/grading/gamecheck"
	"example.com/tictactoe/internal/grading/report"
	"example.com/tictactoe/internal/grading/submission"
	"example.com/tictactoe/internal/runner"
)

// checkFlags are the flags that check and grade share.
type checkFlags struct {
	assignment      *flagValue[*gamecheck.Rubric]
	side            *flagValue[string]
	tries           *flagValue[int]
	responseTimeout *flagValue[time.Duration]
	json, noSandbox *bool
}

func addCheckFlags(cmd *cobra.Command) checkFlags {
	cmd.Flags().SortFlags = false
	rubricNames := gamecheck.ListRubricNames()
	assignment := addFlag(cmd, "assignment NAME", "",
		"test an interactive game against a rubric: "+strings.Join(rubricNames, ", ")+" or a TOML file",
		gamecheck.LoadRubric, rubricNames...)
	return checkFlags{
		assignment,
		addChoiceFlag(cmd, "as SIDE", "", "check one side only", []string{game.X.String(), game.O.String()}),
		addIntFlag(cmd, "tries", "",
			"how often each position is asked (default: up to 200 times, as far as the bot is quick)", 1, 10_000),
		addBotTime(cmd),
		addJSONFlag(cmd),
		addNoSandboxFlag(cmd),
	}
}

// newGrader returns the grader that the flags describe, and a context that an interrupt cancels.
// The caller must call cleanup when the bots have stopped.
func (f checkFlags) newGrader(
	ctx context.Context, args []string, stderr io.Writer,
) (_ context.Context, _ *grading.Grader, cleanup func()) {
	sides := []game.Mark{game.X, game.O}
	if f.side.isSet {
		sides = []game.Mark{game.Mark(f.side.value[0])}
	}
	grader := &grading.Grader{
		Checker: botcheck.NewChecker(f.tries.value, sides...),
		Config:  newRunnerConfig(stderr, time.Second, f.responseTimeout.value),
		Rubric:  f.assignment.value,
	}
	if !*f.noSandbox {
		enableSandbox(&grader.Config, args)
	}
	ctx, cleanup = setUpBotRuntime(ctx, &grader.Config)
	return ctx, grader, cleanup
}

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check {PLAYER | -- COMMAND...}",
		Short: "Test a bot or an interactive game, and show the input that breaks it",
		Long: "Try every 3x3 opponent on a bot, and show a game that it loses.\n" +
			"An interactive game is played against a rubric instead.\n\n" + playerSpecHelp(),
		Example: "  tictactoe check mybot.py\n  tictactoe check --assignment two-players TicTacToe.java\n" +
			"  tictactoe check --as O --json -- java -cp classes MyBot",
	}
	flags := addCheckFlags(cmd)
	gradescopeFile := addFileFlag(cmd, "gradescope",
		"also write the results.json of a Gradescope autograder to this file")
	cmd.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		err = toUsageError(cmd, err)
		if slices.Contains(os.Args, "--json") { // Flag parsing may have failed before it reached --json.
			return cmp.Or(printJSON(report.NewCheckJSON(grading.NewUngraded(submission.Submission{}, err))), err)
		}
		return err
	})
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		grade := flags.gradeSubmission(cmd.Context(), args)
		err := flags.printGrade(grade)
		if gradescopeFile.isSet {
			if writeErr := report.WriteGradescopeResults(gradescopeFile.value, grade); writeErr != nil {
				return fmt.Errorf("can't write the Gradescope results: %w", writeErr)
			}
		}
		if err == nil && grade.Verdict() != botcheck.VerdictUnbeaten && grade.Verdict() != grading.VerdictPassed {
			return errAlreadyReported
		}
		return err
	}
	return cmd
}

// printGrade prints the result of check, and returns the error for stderr, if there is one.
func (f checkFlags) printGrade(grade grading.Grade) error {
	switch _, isUsageError := errors.AsType[usageError](grade.Err); {
	case *f.json:
		return cmp.Or(printJSON(report.NewCheckJSON(grade)), report.DescribeError(grade.Result))
	case isUsageError || grade.Verdict() == botcheck.VerdictInterrupted:
		return grade.Err
	}
	return printText(report.FormatFeedback(grade, stdoutSupportsColor()))
}

func (f checkFlags) gradeSubmission(ctx context.Context, args []string) grading.Grade {
	progress := newProgressLine()
	ctx, grader, cleanup := f.newGrader(ctx, args, progress)
	defer cleanup()
	defer progress.Start(func() string {
		if grader.Checker.PositionCount() == 0 {
			return "Checking the program"
		}
		return fmt.Sprintf("Checking the bot: %d positions answered", grader.Checker.PositionCount())
	})()
	s, spec, err := loadProgram(ctx, args, grader.Config.TempDirectory)
	if err != nil {
		return grading.NewUngraded(s, err)
	}
	return grader.GradeProgram(ctx, s, spec)
}

// loadProgram parses one argument as a submission, and several as the words of a command.
func loadProgram(
	ctx context.Context, args []string, tempDirectory string,
) (s submission.Submission, spec runner.PlayerSpec, err error) {
	if len(args) == 0 {
		return s, spec, usageErrorf("name the bot, as in: tictactoe check mybot.py")
	}
	if s.Name = strings.Join(args, " "); len(args) > 1 {
		return s, runner.NewProgramSpec(s.Name, args), nil
	}
	submissions := (&submission.Loader{TempDirectory: tempDirectory}).Load(ctx, args)
	if len(submissions) != 1 {
		return s, spec, usageErrorf("%s holds the submissions of %d students: use grade", args[0], len(submissions))
	}
	if s = submissions[0]; s.Err != nil {
		return s, spec, s.Err
	}
	if spec, err = runner.ParsePlayerSpec(s.Path); err != nil {
		return s, spec, usageError{err}
	}
	spec.Name = s.Name
	return s, spec, nil
}

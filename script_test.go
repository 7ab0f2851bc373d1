package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// scriptTimeout bounds all the scripts of one directory, including the time that they are queued behind other tests.
const scriptTimeout = 5 * time.Minute

func TestDialog(t *testing.T)   { runScripts(t, "testdata/dialog") }
func TestCommands(t *testing.T) { runScripts(t, "testdata/commands") }

// runScripts runs each testscript file in directory as a parallel subtest, with a state directory of its own.
func runScripts(t *testing.T, directory string) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir:           directory,
		UpdateScripts: *updateScripts,
		Deadline:      time.Now().Add(scriptTimeout),
		Setup: func(env *testscript.Env) error {
			env.Setenv("XDG_STATE_HOME", filepath.Join(env.WorkDir, "state"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"transcript": replayTranscript,
			"type":       typeInput,
			"exits":      checkExitStatus,
		},
	})
}

var (
	inputLinePattern = regexp.MustCompile(`«(.*)»\n`)
	promptPattern    = regexp.MustCompile(
		`(What is your move\?|place your \S+:|row column\)\?|\(y/n\)|Mark for player \w+\?|or back:) `)
)

// replayTranscript implements the script command "transcript FILE FLAGS...". It runs tictactoe with the lines that FILE
// encloses in «» as stdin, and prints the program's stdout with each of those lines inserted after its prompt.
func replayTranscript(ts *testscript.TestScript, _ bool, args []string) {
	var inputLines []string
	for _, match := range inputLinePattern.FindAllStringSubmatch(ts.ReadFile(args[0]), -1) {
		inputLines = append(inputLines, match[1])
	}
	output := runWithInput(ts, strings.Join(inputLines, "\n")+"\n", args[1:])
	fmt.Fprint(ts.Stdout(), promptPattern.ReplaceAllStringFunc(output, func(prompt string) string {
		if len(inputLines) > 0 {
			prompt, inputLines = prompt+"«"+inputLines[0]+"»\n", inputLines[1:]
		}
		return prompt
	}))
}

// typeInput implements the script command "type 'A|B|C' FLAGS...". It runs tictactoe with the lines A, B and C as
// stdin, the last without a newline. Go escapes such as \r are expanded, and LONG is replaced by 10 MB of digits.
func typeInput(ts *testscript.TestScript, _ bool, args []string) {
	input, err := strconv.Unquote(`"` + strings.ReplaceAll(args[0], "|", `\n`) + `"`)
	ts.Check(err)
	if prefix, suffix, ok := strings.Cut(input, "LONG"); ok {
		input = prefix + strings.Repeat("5", 10<<20) + suffix
	}
	fmt.Fprint(ts.Stdout(), runWithInput(ts, input, args[1:]))
}

// runWithInput runs tictactoe with input as stdin and returns its stdout. A nonzero exit status fails the script.
func runWithInput(ts *testscript.TestScript, input string, flags []string) string {
	ctx, cancel := context.WithTimeout(context.Background(), waitTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, "tictactoe", flags...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = ts.MkAbs("."), strings.NewReader(input), ts.Stderr()
	cmd.Env = append(os.Environ(), "XDG_STATE_HOME="+ts.Getenv("XDG_STATE_HOME"))
	cmd.WaitDelay = waitTimeout
	output, err := cmd.Output()
	ts.Check(err)
	return string(output)
}

// checkExitStatus implements the script command "exits STATUS ARGS...". It runs tictactoe with ARGS, and fails unless
// the exit status is STATUS.
func checkExitStatus(ts *testscript.TestScript, _ bool, args []string) {
	status, err := 0, ts.Exec("tictactoe", args[1:]...)
	if exitErr, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exitErr.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("got exit status %d, expected %s", status, args[0])
	}
}

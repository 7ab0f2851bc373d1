//go:build unix

package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/tictactoe/game"
)

// A pipedProcess is a process whose stdin and stdout are pipes.
type pipedProcess struct {
	*exec.Cmd
	stdin  io.WriteCloser
	stdout *bufio.Reader
}

// startPiped runs a shell script, which must exec tictactoe so that signals reach it.
// After waitTimeout the process is killed, and reads and writes on its pipes fail.
func startPiped(t *testing.T, script string) pipedProcess {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), waitTimeout)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, "sh", "-c", script)
	stdin, err := cmd.StdinPipe()
	requireNoError(t, err)
	stdout, err := cmd.StdoutPipe()
	requireNoError(t, err)
	requireNoError(t, cmd.Start())
	// Close the pipes explicitly, because a descendant may hold them open after the process is killed.
	context.AfterFunc(ctx, func() {
		stdin.Close()
		stdout.Close()
	})
	return pipedProcess{cmd, stdin, bufio.NewReader(stdout)}
}

func TestIgnoredSIGHUPStaysIgnored(t *testing.T) {
	t.Parallel()
	process := startPiped(t, "trap '' HUP; exec tictactoe solve -")
	for range 2 {
		fmt.Fprintln(process.stdin, "X../.../...")
		_, _ = process.stdout.ReadString('\n')
		_ = process.Process.Signal(syscall.SIGHUP)
		time.Sleep(50 * time.Millisecond)
	}
	process.stdin.Close()
	if err := process.Wait(); err != nil {
		t.Errorf("got %v, expected exit status 0", err)
	}
}

func TestSIGTERMStopsCommandBlockedOnFullPipe(t *testing.T) {
	t.Parallel()
	process := startPiped(t, "exec tictactoe analyze -")
	fmt.Fprint(process.stdin, strings.Repeat("X../.../...\n", 1000))
	_, _ = process.stdout.ReadByte()
	time.Sleep(300 * time.Millisecond) // Wait for the program's output to fill the pipe.
	_ = process.Process.Signal(syscall.SIGTERM)
	if _ = process.Wait(); process.ProcessState.ExitCode() != 1 {
		t.Errorf("got %v, expected exit status 1", process.ProcessState)
	}
}

// SIGSTOP and SIGCONT simulate a heavily loaded machine, on which the command is rarely scheduled.
func TestInterruptedCommandPrintsResultUnderLoad(t *testing.T) {
	t.Parallel()
	process := startPiped(t, "exec tictactoe analyze --time 0 -")
	fmt.Fprintf(process.stdin, "X../.../...\n%v\n", game.Start(game.Sized(19, 19), game.X))
	_, _ = process.stdout.ReadByte() // The first result shows that the signal handler is installed.
	time.Sleep(time.Second)          // Wait for the second search to produce an estimate.
	_ = process.Process.Signal(os.Interrupt)
	go func() {
		for range 6 {
			time.Sleep(time.Millisecond)
			_ = process.Process.Signal(syscall.SIGSTOP)
			time.Sleep(600 * time.Millisecond)
			_ = process.Process.Signal(syscall.SIGCONT)
		}
	}()
	output, _ := io.ReadAll(process.stdout)
	if err := process.Wait(); err == nil || !strings.Contains(string(output), "estimated % of the points") {
		t.Errorf("got %v and output %q, expected a nonzero exit status and an estimate", process.ProcessState, output)
	}
}

func TestSuspendedTimeDoesNotCountTowardBotTimeout(t *testing.T) {
	t.Parallel()
	// Before it responds, the bot suspends tictactoe for longer than --bot-time.
	process := startPiped(t,
		`HOST_PID=$$ exec tictactoe check --no-sandbox --as O --tries 1 --bot-time 1s -- `+
			`sh -c 'kill -STOP $HOST_PID; sleep 1.5; kill -CONT $HOST_PID; sleep 0.1; exec tictactoe bot'`)
	output, _ := io.ReadAll(process.stdout)
	if err := process.Wait(); err != nil {
		t.Errorf("got %v and output %q, expected exit status 0", err, output)
	}
}

// The bot and its child hold the write end of a FIFO, so its reader gets EOF only when both have exited.
func TestSIGKILLLeavesNoBotProcessOrTemporaryFile(t *testing.T) {
	t.Parallel()
	temporaryDirectory := t.TempDir()
	fifoPath := filepath.Join(t.TempDir(), "fifo")
	requireNoError(t, syscall.Mkfifo(fifoPath, 0o600))
	process := startPiped(t, fmt.Sprintf(
		`FIFO=%q TMPDIR=%q exec tictactoe check --no-sandbox -- sh -c 'exec 3>"$FIFO"; sleep 3600 & sleep 3600'`,
		fifoPath, temporaryDirectory))
	readResult := make(chan error, 1)
	go func() {
		fifo, err := os.Open(fifoPath) // Opening the FIFO blocks until the bot has started.
		if err == nil {
			defer fifo.Close()
			_ = process.Process.Kill()
			_, err = io.ReadAll(fifo)
		}
		readResult <- err
	}()
	select {
	case err := <-readResult:
		requireNoError(t, err)
	case <-time.After(waitTimeout):
		t.Fatal("timed out waiting for the bot and its child to start and then exit")
	}
	var entries []os.DirEntry
	if !pollUntil(func() bool { entries, _ = os.ReadDir(temporaryDirectory); return len(entries) == 0 }) {
		t.Errorf("got %v in TMPDIR, expected it to be empty", entries)
	}
	if process.Wait() == nil {
		t.Error("got exit status 0, expected the process to be killed")
	}
}

//go:build unix

package runner

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest/fakebot"
)

// createFIFO creates a FIFO, and passes its path to bots as $PIPE.
func createFIFO(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PIPE", path)
	return path
}

// waitForFIFOWriterExit calls onOpen when a process has opened the FIFO, and waits until that process has closed it.
func waitForFIFOWriterExit(t *testing.T, path string, onOpen func()) {
	const timeout = 30 * time.Second
	readErrs := make(chan error, 1)
	go func() {
		fifo, err := os.Open(path)
		if onOpen(); err == nil {
			_, err = io.ReadAll(fifo)
			fifo.Close()
		}
		readErrs <- err
	}()
	select {
	case err := <-readErrs:
		if err != nil {
			t.Fatal(err)
		}
	case <-time.After(timeout):
		t.Fatalf("the FIFO was not opened and closed within %v", timeout)
	}
}

// The bot's child holds a FIFO open until it exits, so the read times out if the child survives.
func TestCancelKillsChildProcess(t *testing.T) {
	fifoPath := createFIFO(t)
	ctx, cancel := context.WithCancel(t.Context())
	bot, queryErrs := newFakeBot(t, fakebot.WaitsForChild, io.Discard), make(chan error)
	go func() {
		_, err := bot.NextMove(ctx, game.Start(game.Classic(), game.X))
		queryErrs <- err
	}()

	waitForFIFOWriterExit(t, fifoPath, cancel)
	if err := <-queryErrs; !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, expected context.Canceled", err)
	}
}

func TestShebangIsUsedOnlyIfItsInterpreterExists(t *testing.T) {
	for firstLine, usesShebang := range map[string]bool{
		"#!/bin/sh -e": true, "#!/usr/bin/env sh": true, "#!/bin/sh\r": false,
		"#!/usr/bin/env python0": false, "import sys": false,
	} {
		script := filepath.Join(t.TempDir(), "bot.py")
		if err := os.WriteFile(script, []byte(firstLine+"\n"), 0o700); err != nil {
			t.Fatal(err)
		}
		if shebang := readUsableShebang(script); (shebang != nil) != usesShebang {
			t.Errorf("%q: got %q, expected shebang use to be %v", firstLine, shebang, usesShebang)
		}
	}
}

package runner

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/tictactoe/internal/gametest/fakebot"
)

// createWorkspace returns an unsandboxed workspace of source.
func createWorkspace(t *testing.T, source submission) *workspace {
	t.Helper()
	files, err := source.scan("")
	if err != nil {
		t.Fatal(err)
	}
	w, err := newWorkspace(source, files, newTestConfig(t, nil))
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// listWorkspaceFiles returns the sorted paths of everything but directories, separated by spaces.
func listWorkspaceFiles(t *testing.T, source submission) string {
	t.Helper()
	var paths []string
	root := os.DirFS(createWorkspace(t, source).root)
	_ = fs.WalkDir(root, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			paths = append(paths, path)
		}
		return err
	})
	return strings.Join(paths, " ")
}

func TestWorkspaceOmitsToolAndHomeDotEntries(t *testing.T) {
	home := createTree(t, fileTree{
		"data/.cache/a": "", "node_modules/b": "", ".ssh/key": "", ".netrc": "", "data/.git/config": "",
		"env/pyvenv.cfg": "", "__pycache__/c": "",
	})
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	if got, expected := listWorkspaceFiles(t, submission{root: home}), "data/.cache/a node_modules/b"; got != expected {
		t.Errorf("got %q, expected %q", got, expected)
	}
}

func TestWorkspaceHasNoLinkToAnOriginal(t *testing.T) {
	outside := createTree(t, fileTree{"file": "original"})
	root := createTree(t, fileTree{"data/file": "original", "node_modules/file": "original", "nearby/large": ""})
	createSymlink(t, outside, filepath.Join(root, "external"))
	createSymlink(t, filepath.Join(root, "data"), filepath.Join(root, "internal"))
	if err := os.Truncate(filepath.Join(root, "nearby", "large"), maxSubdirectoryBytes+1); err != nil {
		t.Fatal(err)
	}
	w := createWorkspace(t, submission{root: root})
	if content, _ := os.ReadFile(filepath.Join(w.root, "internal", "file")); string(content) != "original" {
		t.Errorf("got %q through the internal link, expected the file's copy", content)
	}
	if target, err := os.Readlink(filepath.Join(w.root, "external")); err == nil {
		t.Errorf("got a link to %s, expected the external link to be left out", target)
	}
	for _, name := range []string{"external/file", "internal/file", "node_modules/file", "nearby/large"} {
		_ = os.WriteFile(filepath.Join(w.root, name), []byte("changed by the bot"), 0o600)
		info, err := os.Stat(filepath.Join(root, name))
		if err != nil || info.Size() == int64(len("changed by the bot")) {
			t.Errorf("%s: the original changed (%v)", name, err)
		}
	}
	if !strings.Contains(w.omittedFilesMessage, "nearby/large was not copied") {
		t.Errorf("got the omission %q, expected one that names nearby/large", w.omittedFilesMessage)
	}
}

func TestFailedCopyIsRetryableAndNotCached(t *testing.T) {
	spec, config := fakeBotSpec(fakebot.FirstEmptyCell), newTestConfig(t, nil)
	config.TempDirectory = filepath.Join(config.TempDirectory, "absent")
	_, err := queryNewBot(t, spec, config)
	expectEnvironmentError(t, err, "workspace could not be created", true)

	_ = os.Mkdir(config.TempDirectory, 0o700)
	if cell, err := queryNewBot(t, spec, config); cell != 3 {
		t.Errorf("got %v and %v on the retry, expected cell 3", cell, err)
	}
}

func TestEnvironmentCauseInOutput(t *testing.T) {
	w := &workspace{}
	for output, isRetryable := range map[string]bool{
		"OSError: [Errno 28] No space left on device":                        true,
		"BlockingIOError: [Errno 11] Resource temporarily unavailable":       true,
		"Error: Cannot find module 'lodash'":                                 false,
		"Bot.java:1: error: package javafx.scene does not exist":             false,
		"bot.c:1:10: fatal error: conio.h: No such file or directory":        false,
		"./bot.sh: 2: ruby: not found":                                       false,
		"main.go:3:8: no required module provides package example.org/board": false,
	} {
		if got := w.findEnvironmentCause(output, output); got == nil || got.IsRetryable != isRetryable {
			t.Errorf("%q: got %#v, expected IsRetryable = %v", output, got, isRetryable)
		}
	}
	for _, output := range []string{"IndexError", "FileNotFoundError: 'book.txt'", "Permission denied"} {
		if got := w.findEnvironmentCause(output, output); got != nil {
			t.Errorf("%q: got %v, expected the program's own fault", output, got)
		}
	}
}

package runner

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
)

// A fileTree maps relative paths to contents.
type fileTree map[string]string

func writeFiles(t *testing.T, directory string, files fileTree) {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(directory, name)
		_ = os.MkdirAll(filepath.Dir(path), 0o700)
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// createTree returns a new directory that holds files.
func createTree(t *testing.T, files fileTree) string {
	directory := filepath.Join(toCanonicalPath(t.TempDir()), "ana")
	writeFiles(t, directory, files)
	return directory
}

func createSymlink(t *testing.T, target, link string) {
	t.Helper()
	_ = os.Symlink(target, link)
	if _, err := os.Readlink(link); err != nil { // Under Wine, os.Symlink reports success without creating a link.
		t.Skip("symbolic links can't be created:", err)
	}
}

func skipUnlessInstalled(t *testing.T, command string) {
	if !isExecutable(command) {
		t.Skip(command, "is not installed")
	}
}

func newTestConfig(t *testing.T, sandbox *Sandbox) Config {
	return Config{ResponseTimeout: time.Minute, Stderr: io.Discard, TempDirectory: t.TempDir(), Sandbox: sandbox}
}

// queryNewBot starts spec, and returns its move in a position whose first empty cell is 3.
func queryNewBot(t *testing.T, spec PlayerSpec, config Config) (game.Cell, error) {
	bot := &Bot{PlayerSpec: spec, Config: config}
	defer bot.Close()
	return bot.NextMove(t.Context(), gametest.ParsePosition(t, "XO./.../..."))
}

func newPathSpec(path string) PlayerSpec {
	return NewProgramSpec(path, []string{path})
}

func expectEnvironmentError(t *testing.T, err error, expectedCause string, isRetryable bool) {
	t.Helper()
	got, ok := errors.AsType[*EnvironmentError](err)
	if !ok || got.IsRetryable != isRetryable || !strings.Contains(got.Cause, expectedCause) {
		t.Errorf("got %#v, expected an EnvironmentError with %q and IsRetryable = %v", err, expectedCause, isRetryable)
	}
}

func expectFault(t *testing.T, err error, expectedProblem string) {
	t.Helper()
	if _, ok := errors.AsType[*Fault](err); !ok || !strings.Contains(err.Error(), expectedProblem) {
		t.Errorf("got %#v, expected a Fault with %q", err, expectedProblem)
	}
}

func TestParsePlayerSpec(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFiles(t, ".", fileTree{
		"ana lee.py": "", "Bot.JAVA": "", "bot.exe": "", "hard": "", "-x.js": "", "7/bot.js": "", "ben/bot.rb": "",
		"wrap.rb": "", "cleo/src/bot.js": "", "dev/game/__init__.py": "", "dev/game/bot.py": "", "eve/go.mod": "",
		"eve/cmd/bot/main.go": "",
	})
	type parsedSpec struct{ root, entry, args string }
	for name, expected := range map[string]parsedSpec{
		"hard":                    {}, // "hard" is the built-in level, since the file of that name is not a program.
		"7":                       {"7", "bot.js", ""},
		"ana lee.py":              {".", "ana lee.py", ""},
		`"ana lee.py" --deep 3`:   {".", "ana lee.py", "--deep 3"},
		"Bot.JAVA":                {".", "Bot.JAVA", ""},
		"-x.js":                   {".", "-x.js", ""},
		"bot.exe fast":            {".", "bot.exe", "fast"},
		"ruby -w missing.rb":      {root: "."},
		"ruby wrap.rb ben/bot.rb": {"ben", "bot.rb", ""},
		"cleo/src/bot.js":         {"cleo", "src/bot.js", ""},
		"dev/game/bot.py":         {"dev", "game/bot.py", ""},
		"eve/cmd/bot/main.go":     {"eve", "cmd/bot/main.go", ""},
	} {
		spec, err := ParsePlayerSpec(name)
		var got parsedSpec
		if spec.program != nil {
			root, _ := filepath.Rel(toCanonicalPath("."), spec.program.root)
			got = parsedSpec{root, spec.Entry(), strings.Join(spec.program.args, " ")}
		}
		if err != nil || got != expected {
			t.Errorf("%s: got %q and %v, expected %q", name, got, err, expected)
		}
	}
	if runtime.GOOS == "windows" {
		const path = `C:\Users\me\new\bot.py`
		if spec, _ := ParsePlayerSpec("py " + path); !slices.Equal(spec.Command, []string{"py", path}) {
			t.Errorf("got %q, expected the backslashes to be kept", spec.Command)
		}
	}
}

func TestCommandPathsLeadToCopiesOrOriginals(t *testing.T) {
	directory := createTree(t, fileTree{"wrap.rb": "", "ben/bot.rb": ""})
	t.Chdir(directory)
	ruby := filepath.Join(createTree(t, fileTree{"bin/ruby.exe": ""}), "bin", "ruby.exe")
	_ = os.Chmod(ruby, 0o700)
	spec := NewProgramSpec("ben", []string{ruby, "-w", "wrap.rb", "ben/bot.rb"})
	_, launch, err := spec.program.prepare(t.Context(), newTestConfig(t, nil), nil)
	wrapper := filepath.Join(directory, "wrap.rb")
	if expected := []string{ruby, "-w", wrapper, toExplicitPath("bot.rb")}; err != nil ||
		!slices.Equal(launch.argv, expected) || !slices.Contains(launch.readPaths, wrapper) {
		t.Errorf("got %+v and %v, expected the arguments %q and a readable wrapper", launch, err, expected)
	}
}

func TestTemplateSpecRejectsInjectionByFileName(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFiles(t, ".", fileTree{"-cprint(5)": "", "a;b": ""})
	spec := NewTemplateSpec([]string{os.Args[0], "{}"}, "-cprint(5)")
	if spec.Command[1] != currentDirectoryPrefix+"-cprint(5)" {
		t.Errorf("got %q, expected a path that cannot be parsed as a flag", spec.Command)
	}
	if spec := NewTemplateSpec([]string{os.Args[0], "-c", "python3 {}"}, "a;b"); spec.Validate() == nil {
		t.Errorf("got %q, expected a validation error", spec.Command)
	}
}

func TestMissingToolchainIsNotAFault(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for _, name := range []string{"bot.py", "bot.js", "Bot.java", "bot.go", "bot.c"} {
		spec := newPathSpec(filepath.Join(createTree(t, fileTree{name: ""}), name))
		_, err := queryNewBot(t, spec, newTestConfig(t, NewSandbox()))
		expectEnvironmentError(t, err, "is not installed", false)
	}
	spec, _ := ParsePlayerSpec("ruby bot.rb")
	_, err := queryNewBot(t, spec, newTestConfig(t, nil))
	expectEnvironmentError(t, err, `"ruby" is not installed`, false)

	spec, _ = ParsePlayerSpec("perfet")
	_, err = queryNewBot(t, spec, newTestConfig(t, nil))
	expectFault(t, err, "is not a file, a program or a level")
}

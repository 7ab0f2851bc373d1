package runner

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// Fragments of bots that answer with the first empty cell.
const (
	pythonLibrary    = "def choose(line): return line.replace('/', '').index('.') + 1\n"
	pythonInputLoop  = "import sys\nfor line in sys.stdin: print(choose(line), flush=True)\n"
	pythonBot        = pythonLibrary + pythonInputLoop
	botWithMainGuard = pythonLibrary + "import sys\nif __name__ == '__main__':\n" +
		"  for line in sys.stdin: print(choose(line), flush=True)\n"
	// otherPythonBot takes the last empty cell, so a test notices if it is run instead.
	otherPythonBot  = "import sys\nfor line in sys.stdin: print(line.replace('/', '').rindex('.') + 1, flush=True)\n"
	interactiveGame = "print('Welcome')\ninput('Your move: ')\n"

	nodeLibrary   = "module.exports = line => line.replaceAll('/', '').indexOf('.') + 1\n"
	nodeInputLoop = "require('readline').createInterface({input: process.stdin})" +
		".on('line', line => console.log(String(choose(line))))\n"

	javaInputLoop = `java.util.Scanner in = new java.util.Scanner(System.in);
		while (in.hasNextLine()) System.out.println(in.nextLine().replace("/", "").indexOf('.') + 1);`
	javaMain = "public static void main(String[] args) { " + javaInputLoop + " }\n"
)

// sharedSandbox locates each toolchain once for all tests. Its Python skips site-packages, to reduce start-up time.
var sharedSandbox = sync.OnceValue(func() *Sandbox {
	s, name := NewSandbox(), python.findInterpreter()
	if interpreter, err := s.findToolchain(context.Background(), name); err == nil {
		interpreter.argv = append(interpreter.argv, "-S")
		s.toolchainsByName[name] = interpreter
	}
	return s
})

type directoryLayoutTestCase struct {
	name, expectedEntry string
	files               fileTree
}

// testLayouts expects each directory to answer with the first empty cell.
func testLayouts(t *testing.T, command string, cases []directoryLayoutTestCase) {
	t.Parallel()
	skipUnlessInstalled(t, command)
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			spec := newPathSpec(createTree(t, c.files))
			cell, err := queryNewBot(t, spec, newTestConfig(t, sharedSandbox()))
			if cell != 3 || spec.Entry() != c.expectedEntry {
				t.Errorf("got cell %v from %q (%v), expected 3 from %q", cell, spec.Entry(), err, c.expectedEntry)
			}
		})
	}
}

func TestPythonLayouts(t *testing.T) {
	const botWithDeferredFileOpen = "def choose(line):\n  if line.count('.') > 3: open('data/book.txt')\n" +
		"  return line.replace('/', '').index('.') + 1\n"
	testLayouts(t, python.findInterpreter(), []directoryLayoutTestCase{
		{"generated files", "Zoë's bot.py", fileTree{
			"Zoë's bot.py": pythonBot, "__MACOSX/._x.py": otherPythonBot, ".git/hook.py": otherPythonBot,
			"test_bot.py": otherPythonBot, "scratch.py": "print(9)",
		}},
		{"data above src", "src/bot.py", fileTree{"src/bot.py": "open('../data/a')\n" + pythonBot, "data/a": ""}},
		{"data opened after the trial", "src/bot.py", fileTree{
			"src/bot.py": botWithDeferredFileOpen + pythonInputLoop, "data/book.txt": "",
		}},
		{"data opened by an import", "src/bot.py", fileTree{
			"src/bot.py": "import book\n" + pythonBot, "src/book.py": "open('data/a')", "data/a": "",
		}},
		{"package with __main__", "game/__main__.py", fileTree{
			"game/__main__.py": "from .ai import choose\n" + pythonInputLoop, "game/ai.py": pythonLibrary,
		}},
		{"root is the package", "__main__.py", fileTree{
			"__main__.py": "from ana.ai import choose\n" + pythonInputLoop, "ai.py": pythonLibrary,
		}},
		{"absolute imports", "src/game/cli.py", fileTree{
			"src/game/cli.py": "from game.ai import choose\n" + pythonInputLoop, "src/game/ai.py": pythonLibrary,
		}},
		{"launcher", "main.py", fileTree{"main.py": "from rules import *", "rules.py": pythonBot}},
		{"earlier version", "ai.py", fileTree{"ai.py": pythonBot, "old/first_try.py": otherPythonBot}},
		{"deeper alternative", "bot.py", fileTree{"bot.py": pythonBot, "ideas/second.py": otherPythonBot}},
		{"demo that prints", "ai.py", fileTree{"ai.py": botWithMainGuard, "demo.py": "import ai\nprint('Demo')"}},
		{"demo that runs the loop", "bot.py", fileTree{"bot.py": pythonBot, "demo.py": "import bot"}},
		{"interactive game", "ai.py", fileTree{"ai.py": pythonBot, "main.py": "'/'\n" + interactiveGame}},
		{"identical copy", "a.py", fileTree{"a.py": pythonBot, "b.py": pythonBot}},
		{"bot for X only", "ai.py", fileTree{
			"main.py": interactiveGame,
			"ai.py": pythonLibrary + "import sys\nfor line in sys.stdin:\n" +
				"  assert ' X' in line\n  print(choose(line), flush=True)",
		}},
		{"sole test file", "test_bot.py", fileTree{
			"test_bot.py": "from ai import *\n" + pythonInputLoop, "ai.py": pythonLibrary,
		}},
		{"virtual environment", "ai.py", fileTree{
			"ai.py": pythonBot, "env/pyvenv.cfg": "", "env/bin/tool.py": otherPythonBot,
		}},
		{"code in a virtual environment", ".venv/ai.py", fileTree{
			".venv/ai.py": pythonBot, ".venv/pyvenv.cfg": "", ".venv/bin/tool.py": otherPythonBot,
		}},
	})
}

func TestJavaScriptLayouts(t *testing.T) {
	testLayouts(t, "node", []directoryLayoutTestCase{
		{"library above src", "src/bot.js", fileTree{
			"src/bot.js": "const choose = require('../lib/ai.js')\n" + nodeInputLoop, "lib/ai.js": nodeLibrary,
		}},
		{"node_modules at the root", "src/play.js", fileTree{
			"src/play.js": "const choose = require('ai')\n" + nodeInputLoop, "node_modules/ai/index.js": nodeLibrary,
			"node_modules/ai/cli.js": nodeInputLoop,
		}},
	})
}

// Each run of javac costs a second of CPU, so one submission combines several test cases.
func TestJavaLayouts(t *testing.T) {
	testLayouts(t, "javac", []directoryLayoutTestCase{
		{"renamed file with decoy classes and a JUnit test", "src/ana_12_Bot-1.java", fileTree{
			"src/ana_12_Bot-1.java": "package ai;\npublic class Bot {\n/*\nclass Old {}\n*/\n" +
				"static class Node { long id = 1L << 40; Helper helper; }\n" + javaMain + "}",
			"src/demo/Helper.java": "package ai;\nclass Helper { /* void main( */ }",
			"src/BotTest.java":     "import static org.junit.Assert.*;\nclass BotTest { " + javaMain + "}",
			"src/Draft.java":       "class Draft { Undefined field; }",
		}},
	})
}

func TestJavaCompactSourceFile(t *testing.T) {
	t.Parallel()
	skipUnlessInstalled(t, "javac")
	const source = "record Move(int cell) {}\nvoid main() {" + javaInputLoop + "}"
	spec := newPathSpec(createTree(t, fileTree{"ana-1.java": source}))
	cell, err := queryNewBot(t, spec, newTestConfig(t, sharedSandbox()))
	var majorVersion int
	output, _ := exec.Command("javac", "-version").Output()
	_, _ = fmt.Sscanf(string(output), "javac %d", &majorVersion)
	if majorVersion < 25 {
		expectEnvironmentError(t, err, "", false)
	} else if cell != 3 {
		t.Errorf("got %v and %v, expected cell 3", cell, err)
	}
}

func TestCLayouts(t *testing.T) {
	testLayouts(t, "gcc", []directoryLayoutTestCase{
		{"headers, included sources and a commented-out main", "src/main.c", fileTree{
			"src/main.c": "#include \"board.c\"\n#include <game/ai.h>\n" +
				"int main() { printf(\"%d\\n\", choose()); }",
			"src/ai.c":          "/*\nint main() {}\n*/ int choose(void) { return 3; }",
			"include/game/ai.h": "int choose(void);",
			"src/board.c":       "#include <stdio.h>\nint board = 1;",
		}},
		{"unused file that does not compile", "main.c", fileTree{
			"main.c": "#include <stdio.h>\nint main() { puts(\"3\"); }", "draft.c": "not C",
		}},
	})
}

func TestNamedFileIsCompiledWithItsStudentsSources(t *testing.T) {
	t.Parallel()
	skipUnlessInstalled(t, "gcc")
	class := createTree(t, fileTree{
		"ana/bot.c": "int answer(void); int main() { answer(); }", "ben/bot.c": "",
		"ana/ai.c": "int puts(const char *); int answer(void) { return puts(\"3\"); }",
	})
	specs := NewSubmissionSpecs([]string{filepath.Join(class, "ana/bot.c"), filepath.Join(class, "ben/bot.c")}, nil)
	if cell, err := queryNewBot(t, specs[0], newTestConfig(t, sharedSandbox())); cell != 3 {
		t.Errorf("got %v and %v, expected cell 3", cell, err)
	}
}

func TestUnclearEntryPointIsNotAFault(t *testing.T) {
	t.Parallel()
	skipUnlessInstalled(t, python.findInterpreter())
	for expectedCause, files := range map[string]fileTree{
		"a.py and b.py":              {"a.py": pythonBot, "b.py": otherPythonBot},
		"starter.py and ai.py":       {"ai.py": "1 / 0\n" + pythonBot, "starter.py": otherPythonBot},
		"No module named 'absent'":   {"bot.py": "import absent\n" + pythonBot},
		"No module named 'graphics'": {"ai.py": "import graphics\n" + pythonBot, "main.py": interactiveGame},
		"No module named 'gui'": {
			"game/bot.py": "import game\ngame.play\nimport gui\n" + pythonInputLoop, "game/game.py": "play = 1",
		},
		"no program in its directory": {"bot.rs": ""},
	} {
		_, err := queryNewBot(t, newPathSpec(createTree(t, files)), newTestConfig(t, sharedSandbox()))
		expectEnvironmentError(t, err, expectedCause, false)
	}
}

func TestBrokenSubmissionGetsItsOwnFault(t *testing.T) {
	t.Parallel()
	skipUnlessInstalled(t, python.findInterpreter())
	for expectedProblem, files := range map[string]fileTree{
		"B.java has no main": {"B.java": "class B {}"},
		"ZeroDivisionError": {
			"bot.py": "1 / 0\n" + pythonBot, "old/bot.py": pythonBot, "a.py": "import gui\n" + interactiveGame,
		},
		"NameError": {"game/cli.py": "from . import ai\n" + pythonInputLoop, "game/ai.py": ""},
	} {
		_, err := queryNewBot(t, newPathSpec(createTree(t, files)), newTestConfig(t, sharedSandbox()))
		expectFault(t, err, expectedProblem)
	}
}

func TestBuildIsCachedUntilSourceChanges(t *testing.T) {
	t.Parallel()
	skipUnlessInstalled(t, "go")
	const mainSource = "package main\n\nimport \"os\"\n\nfunc main() { os.Stdout.WriteString(answer) }"
	directory := createTree(t, fileTree{"main.go": mainSource, "answer.go": "package main", "main_test.go": "not Go"})
	spec, config := newPathSpec(directory), newTestConfig(t, sharedSandbox())
	_, err := queryNewBot(t, spec, config)
	expectFault(t, err, "main.go:5:37: undefined: answer")

	writeFiles(t, directory, fileTree{"answer.go": "package main\n\nconst answer = `5`"})
	for range 3 {
		if cell, err := queryNewBot(t, spec, config); cell != 5 {
			t.Errorf("got %v and %v, expected cell 5", cell, err)
		}
	}
	if builds, _ := os.ReadDir(config.TempDirectory); len(builds) != 2 {
		t.Errorf("got %v, expected two build directories", builds)
	}
}

func TestEditingHeaderRebuilds(t *testing.T) {
	t.Parallel()
	skipUnlessInstalled(t, "gcc")
	const source = "#include \"move.h\"\nint puts(const char *); int main() { puts(MOVE); }"
	directory := createTree(t, fileTree{"bot.c": source})
	spec, config := newPathSpec(filepath.Join(directory, "bot.c")), newTestConfig(t, sharedSandbox())
	for _, move := range []string{"4", "5"} {
		writeFiles(t, directory, fileTree{"move.h": `#define MOVE "` + move + `"` + strings.Repeat("\n", int(move[0]))})
		if cell, err := queryNewBot(t, spec, config); fmt.Sprint(int(cell)) != move {
			t.Errorf("got %v and %v, expected cell %s", cell, err, move)
		}
	}
}

func TestFingerprintDependsOnSizeAndModificationTime(t *testing.T) {
	source := submission{root: createTree(t, fileTree{"bot.c": ""}), scope: scopeDirectory}
	fingerprintAfter := func(name, content string, modTime time.Time) string {
		writeFiles(t, source.root, fileTree{name: content})
		if err := os.Chtimes(source.resolvePath(name), modTime, modTime); err != nil {
			t.Fatal(err)
		}
		files, _ := source.scan("")
		return files.fingerprintSources()
	}
	now := time.Now()
	original := fingerprintAfter("bot.c", "a", now)
	if fingerprintAfter("output.log", "a", now) != original {
		t.Error("a log file changed the fingerprint")
	}
	if fingerprintAfter("bot.c", "b", now.Add(time.Hour)) == original {
		t.Error("the modification time did not change the fingerprint")
	}
	if fingerprintAfter("bot.c", "ab", now) == original {
		t.Error("the size did not change the fingerprint")
	}
}

func FuzzParseClassFile(f *testing.F) {
	f.Add([]byte("\xca\xfe\xba\xbe\x00\x00\x00\x45\x00\x03\x01\x00\x01A\x07\x00\x01\x00\x00\x00\x02"))
	f.Add([]byte{})
	f.Fuzz(func(t *testing.T, data []byte) {
		const minClassFileBytes = 24
		if class, err := parseClassFile(data); err == nil && len(data) < minClassFileBytes {
			t.Errorf("got %+v from %d bytes, expected an error", class, len(data))
		}
	})
}

package runner

import (
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

func TestClassifySource(t *testing.T) {
	const messages = "print('Anna siirto')\nprint('Ruutu on varattu')\ninput('Pelaaja voitti')\n"
	for name, test := range map[string]struct {
		files    fileTree
		expected SourceKind
	}{
		"game":                    {fileTree{"a.py": messages}, SourceInteractive},
		"messages in a module":    {fileTree{"a.py": "import b", "b.py": messages}, SourceInteractive},
		"too few messages":        {fileTree{"a.py": "input('Your move: ')"}, SourceWithoutPositions},
		"bot with debug messages": {fileTree{"a.py": pythonBot + messages}, SourceBot},
		"slash as a result":       {fileTree{"a.py": messages + "def f(): return '/'\nf() == '/'"}, SourceUnknown},
		"bot beside a game":       {fileTree{"a.py": messages, "bot.py": "input()"}, SourceBot},
		"bot that skips slashes":  {fileTree{"a.py": messages + "line[i + i / 3]"}, SourceUnknown},
	} {
		if kind := newPathSpec(createTree(t, test.files)).ClassifySource(); kind != test.expected {
			t.Errorf("%s: got the kind %d, expected %d", name, kind, test.expected)
		}
	}
}

func TestInteractiveBuildToleratesMissingReturnValue(t *testing.T) {
	t.Parallel()
	if skipUnlessInstalled(t, "g++"); runtime.GOOS != "linux" {
		t.Skip("g++ may be Clang, which traps at the end of such a function")
	}
	// GCC 13 and later trap there too, unless the pragma's option is set.
	root := createTree(t, fileTree{"game.cpp": `extern "C" int puts(const char*);
#if __GNUC__ >= 13
#pragma GCC optimize "no-unreachable-traps"
#endif
int printBoard() { puts("board"); }
int main() { printBoard(); puts("goodbye"); }`})
	r := Runner{
		PlayerSpec: newPathSpec(filepath.Join(root, "game.cpp")).AsInteractive(), Config: newTestConfig(t, nil),
	}
	terminal, err := r.StartTerminal(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer terminal.Close()
	response, err := terminal.Read(t.Context(), ReadLimits{CPUTime: time.Second, QuietPeriod: time.Minute})
	if response.State != StateExited || !strings.Contains(response.Output, "goodbye") {
		t.Errorf("got %+v and error %v, expected a normal exit after \"goodbye\"", response, err)
	}
}

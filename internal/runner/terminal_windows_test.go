package runner

import (
	"strings"
	"testing"
	"time"
)

func TestPseudoconsoleCarriesPromptAndInput(t *testing.T) {
	// The script opens the console itself, because Wine 8 gives a process on a pseudoconsole no standard handles.
	root := createTree(t, fileTree{
		"game.bat": "@echo off\r\ncall :play <CONIN$ >CONOUT$\r\nexit\r\n" +
			":play\r\nset /p cell=Move: \r\necho Cell %cell%\r\n",
	})
	t.Chdir(root)
	r := Runner{
		PlayerSpec: NewProgramSpec("game", []string{"cmd", "/c", "game.bat"}).AsInteractive(),
		Config:     newTestConfig(t, nil),
	}
	terminal, err := r.StartTerminal(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer terminal.Close()
	// On a busy machine, silence is mistaken for a prompt, so each step reads until its text or the exit.
	readUntil := func(expected string) {
		var response Response
		var output string
		for deadline := time.Now().Add(time.Minute); !strings.Contains(output, expected); output += response.Output {
			if err != nil || response.State != StateReading || time.Now().After(deadline) {
				t.Fatalf("got %q, the state %d and error %v, expected %q", output, response.State, err, expected)
			}
			response, err = terminal.Read(t.Context(), ReadLimits{CPUTime: time.Second, QuietPeriod: time.Second / 10})
		}
	}
	readUntil("Move:")
	terminal.Write("5\r")
	readUntil("Cell 5")
}

// Package fakebot lets a test binary run as a bot with a chosen behavior. It is for tests only.
package fakebot

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// The behaviors that [Command] accepts. A bot answers with the first empty cell unless its comment says otherwise.
const (
	FirstEmptyCell    = "first-empty-cell"
	ZeroBasedCell     = "zero-based-cell"     // ZeroBasedCell answers with the last empty cell, counted from 0.
	UnflushedOutput   = "unflushed-output"    // UnflushedOutput flushes stdout only at EOF.
	ReadsUntilEOF     = "reads-until-eof"     // ReadsUntilEOF reads all of stdin before its first answer.
	SkipsFirstLine    = "skips-first-line"    // SkipsFirstLine consumes the first line without answering.
	DiscardsReadAhead = "discards-read-ahead" // DiscardsReadAhead creates a new buffered reader for each line.
	PrintsPrompt      = "prints-prompt"       // PrintsPrompt prints a prompt at start-up, and never answers.
	NeverAnswers      = "never-answers"       // NeverAnswers reads lines, and prints nothing.
	// AppendsToFile answers with the size of the file "book", and appends a byte to it.
	AppendsToFile    = "appends-to-file"
	IllegalAfter30   = "illegal-after-30"    // IllegalAfter30 answers 0 from its 31st query on.
	HangsInSomeGames = "hangs-in-some-games" // HangsInSomeGames hangs if the centre is empty after three moves.
	// CrashesInSomeGames exits with status 1 if the centre is empty after three moves.
	CrashesInSomeGames = "crashes-in-some-games"
	HangsOnFirstRun    = "hangs-on-first-run"  // HangsOnFirstRun hangs if it can create the directory $MARKER.
	SlowOnEmptyBoard   = "slow-on-empty-board" // SlowOnEmptyBoard sleeps for 3 s before it answers the empty board.
	GomocupEngine      = "gomocup-engine"      // GomocupEngine answers OK to START, and UNKNOWN to anything else.
	// ExitsAfterAnswer prints 9 with no newline, and exits with status 0.
	ExitsAfterAnswer   = "exits-after-answer"
	ExitsWithoutAnswer = "exits-without-answer" // ExitsWithoutAnswer exits with status 0 at its first query.
	Crashes            = "crashes"              // Crashes prints a stack trace, and exits with status 3.
	Hangs              = "hangs"                // Hangs sleeps at its first query.
	FloodsStdout       = "floods-stdout"        // FloodsStdout prints one endless line.
	FloodsStderr       = "floods-stderr"        // FloodsStderr writes to stderr endlessly, and never answers.
	VerboseStderr      = "verbose-stderr"       // VerboseStderr writes 180 kB to stderr before each answer.
	// EscapeCodesOnStderr writes a terminal escape sequence to stderr, and answers 9.
	EscapeCodesOnStderr = "escape-codes-on-stderr"
	// WaitsForChild starts a child that holds the FIFO $PIPE open, and waits for it.
	WaitsForChild = "waits-for-child"
	// OrphansChild starts a child that holds the FIFO $PIPE open, and exits with status 4.
	OrphansChild = "orphans-child"

	holdsPipeOpen = "holds-pipe-open"
)

// Main implements TestMain. It runs a bot if the process was started by [Command], and the tests otherwise.
func Main(m *testing.M) {
	_ = os.Setenv("GORACE", "atexit_sleep_ms=0") // By default, a bot built with -race sleeps for 1 s at exit.
	if len(os.Args) == 3 && os.Args[1] == "bot" {
		runBot(os.Args[2])
		os.Exit(0)
	}
	os.Exit(m.Run())
}

// Command returns the argv of a bot. A behavior that is not one of the constants is printed as every answer.
func Command(behavior string) []string {
	return []string{os.Args[0], "bot", behavior}
}

func runBot(behavior string) {
	var output io.Writer = os.Stdout
	var input io.Reader = os.Stdin
	flush := func() error { return nil }
	switch behavior {
	case UnflushedOutput:
		buffer := bufio.NewWriter(output)
		output, flush = buffer, buffer.Flush
	case ReadsUntilEOF:
		allInput, _ := io.ReadAll(input)
		input = bytes.NewReader(allInput)
	case PrintsPrompt:
		fmt.Print("Your move: ")
	case SkipsFirstLine:
		_, _ = fmt.Scanln(new(string), new(string), new(string))
	}
	for scanner, queryCount := bufio.NewScanner(input), 0; scanner.Scan(); queryCount++ {
		cells := strings.ReplaceAll(scanner.Text(), "/", "")
		firstEmptyCell := strings.Index(cells, ".") + 1
		switch behavior {
		case UnflushedOutput, ReadsUntilEOF, FirstEmptyCell, SkipsFirstLine:
			fmt.Fprintln(output, firstEmptyCell)
		case DiscardsReadAhead:
			scanner = bufio.NewScanner(input)
			fmt.Println(firstEmptyCell)
		case AppendsToFile:
			content, _ := os.ReadFile("book")
			_ = os.WriteFile("book", append(content, '.'), 0o600)
			fmt.Println(len(content))
		case IllegalAfter30:
			fmt.Println(map[bool]int{true: firstEmptyCell, false: 0}[queryCount < 30])
		case HangsInSomeGames, CrashesInSomeGames:
			if strings.Count(cells, ".") < 7 && cells[4] == '.' {
				time.Sleep(map[string]time.Duration{HangsInSomeGames: time.Hour}[behavior])
				os.Exit(1)
			}
			fmt.Println(firstEmptyCell)
		case GomocupEngine:
			fmt.Println(map[bool]string{true: "OK", false: "UNKNOWN"}[strings.HasPrefix(cells, "START")])
		case HangsOnFirstRun:
			if os.Mkdir(os.Getenv("MARKER"), 0o700) == nil {
				time.Sleep(time.Hour)
			}
			fmt.Println(firstEmptyCell)
		case ZeroBasedCell:
			fmt.Println(strings.LastIndex(cells, "."))
		case SlowOnEmptyBoard:
			time.Sleep(time.Duration(strings.Count(cells, ".")/9) * 3 * time.Second)
			fmt.Println(firstEmptyCell)
		case VerboseStderr:
			fmt.Fprint(os.Stderr, strings.Repeat("thinking\n", 20_000))
			fmt.Println(firstEmptyCell)
		case FloodsStderr:
			for {
				fmt.Fprintln(os.Stderr, "thinking")
			}
		case PrintsPrompt, NeverAnswers:
		case ExitsAfterAnswer:
			fmt.Print("9")
			return
		case ExitsWithoutAnswer:
			return
		case Crashes:
			fmt.Fprint(os.Stderr, "IndexError: no such cell\n  at choose\n")
			os.Exit(3)
		case FloodsStdout:
			for {
				fmt.Print(strings.Repeat("9", 1000))
			}
		case EscapeCodesOnStderr:
			fmt.Fprint(os.Stderr, "\x1b[2Jthinking\r\n")
			fmt.Println(9)
		case WaitsForChild, OrphansChild:
			child := exec.Command(os.Args[0], "bot", holdsPipeOpen)
			child.Stdin, child.Stdout, child.Stderr = strings.NewReader("\n"), os.Stdout, os.Stderr
			if _ = child.Start(); behavior == OrphansChild {
				time.Sleep(100 * time.Millisecond)
				os.Exit(4)
			}
			_ = child.Wait()
		case holdsPipeOpen:
			pipe, _ := os.OpenFile(os.Getenv("PIPE"), os.O_WRONLY, 0)
			time.Sleep(time.Hour)
			pipe.Close()
		case Hangs:
			time.Sleep(time.Hour)
		default:
			fmt.Println(behavior)
		}
	}
	_ = flush()
}

package report

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/tournament"
)

// A RecordWriter saves the games of a match in a directory, as in "0007-ana-vs-ben.json", where ana played X.
// Its numbers continue from the highest one in the directory, so no earlier game is overwritten.
type RecordWriter struct {
	directory    string
	playerStems  []string
	numberOffset int
}

// NewRecordWriter creates directory if necessary, and returns a writer for a match of the named players.
func NewRecordWriter(directory string, playerNames []string) (*RecordWriter, error) {
	if err := os.MkdirAll(directory, 0o777); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(directory)
	writer := &RecordWriter{directory: directory, playerStems: uniqueFileStems(playerNames)}
	for _, entry := range entries {
		digits, _, _ := strings.Cut(entry.Name(), "-")
		if number, err := strconv.ParseInt(digits, 10, 32); err == nil {
			writer.numberOffset = max(writer.numberOffset, int(number))
		}
	}
	return writer, err
}

// WriteGame saves encodedGame under the file name for g. If a concurrent match has taken that name, it adds a suffix.
func (w *RecordWriter) WriteGame(g tournament.Game, encodedGame []byte) error {
	xStem := w.playerStems[g.PlayerIndexes[g.IndexOfSide(game.X)]]
	oStem := w.playerStems[g.PlayerIndexes[g.IndexOfSide(game.O)]]
	stem := filepath.Join(w.directory, fmt.Sprintf("%04d-%s-vs-%s", w.numberOffset+g.Number, xStem, oStem))
	err := createFile(stem+".json", encodedGame)
	for suffix := 2; errors.Is(err, fs.ErrExist); suffix++ {
		err = createFile(fmt.Sprintf("%s.%d.json", stem, suffix), encodedGame)
	}
	if err != nil {
		return fmt.Errorf("can't write the record of game %d: %w", g.Number, err)
	}
	return nil
}

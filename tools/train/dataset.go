package main

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/google/renameio/v2/maybe"
	"golang.org/x/sync/errgroup"

	"example.com/tictactoe/internal/search/engine"
)

// generateBatches plays the batches from firstBatch up to but excluding endBatch, and writes one file per batch to
// directory. It skips batches whose file exists, so an interrupted run can be resumed.
func generateBatches(directory string, firstBatch, endBatch int, config batchConfig) error {
	if err := os.MkdirAll(directory, 0o777); err != nil {
		return err
	}
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for batch := firstBatch; batch < endBatch; batch++ {
		path := filepath.Join(directory, fmt.Sprintf("games-%05d.gob", batch))
		if _, err := os.Stat(path); err != nil {
			workers.Go(func() error { return writeGames(path, playBatch(engine.DefaultModel(), batch, config)) })
		}
	}
	return workers.Wait()
}

func writeGames(path string, records []gameRecord) error {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(records); err != nil {
		return err
	}
	return maybe.WriteFile(path, data.Bytes(), 0o666)
}

// readGames returns the games from all files in paths.
func readGames(paths []string) (allRecords []gameRecord, err error) {
	for _, path := range paths {
		var records []gameRecord
		data, err := os.ReadFile(path)
		if err == nil {
			err = gob.NewDecoder(bytes.NewReader(data)).Decode(&records)
		}
		// gob ignores fields that it does not know, so a file with another record layout decodes without moves.
		if err == nil && !slices.ContainsFunc(records, func(r gameRecord) bool { return len(r.Moves) > 0 }) {
			err = errors.New("no moves found: regenerate the file with the play command")
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		allRecords = append(allRecords, records...)
	}
	return allRecords, nil
}

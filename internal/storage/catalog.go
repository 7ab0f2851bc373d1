package storage

import (
	"cmp"
	"encoding/json/v2"
	"os"
	"runtime"
	"slices"
	"sync"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametree"
	"example.com/tictactoe/internal/session"
)

// A GameSummary describes one autosave. The catalog file caches the summaries, so that a game is decoded only after
// its file has changed.
type GameSummary struct {
	Name     string `json:"name"`
	ModTime  int64  `json:"modTime"` // ModTime is the file's modification time, in Unix nanoseconds.
	FileSize int64  `json:"fileSize"`

	// If IsCorrupt is true, Date is the only later field that is set.
	IsCorrupt bool             `json:"corrupt,omitzero"`
	Date      time.Time        `json:"date"`
	Size      string           `json:"size"`
	Opponent  session.Opponent `json:"opponent"`
	// Level is the computer's actual difficulty level, also if the opponent is Auto.
	Level       session.Opponent `json:"level,omitzero"`
	UserSide    game.Mark        `json:"userSide,omitzero"` // UserSide is set only against the computer.
	Result      game.Result      `json:"result,omitzero"`
	MoveCount   int              `json:"moveCount"`
	IsResumable bool             `json:"resumable,omitzero"`

	// ReviewedMoveCount and MistakeCount count the user's moves and mistakes in a reviewed game against the computer.
	// Otherwise they are 0.
	ReviewedMoveCount int `json:"reviewedMoves,omitzero"`
	MistakeCount      int `json:"mistakes,omitzero"`
}

// ListGames returns the summaries of all autosaves, the game that began last first.
func (st *Store) ListGames() []GameSummary {
	var cachedGames []GameSummary
	var cacheReadWaitGroup sync.WaitGroup
	cacheReadWaitGroup.Go(func() {
		if data, err := os.ReadFile(st.JoinAutosavePath(summaryCacheFileName)); err == nil &&
			json.Unmarshal(data, &cachedGames) != nil {
			cachedGames = nil // A corrupt cache is rebuilt.
		}
	})
	games := st.statAutosaves()
	cacheReadWaitGroup.Wait()

	cachedByName := make(map[string]*GameSummary, len(cachedGames))
	for i := range cachedGames {
		cachedByName[cachedGames[i].Name] = &cachedGames[i]
	}
	var changedGames []*GameSummary
	for i, file := range games {
		cachedSummary := cachedByName[file.Name]
		if cachedSummary != nil && cachedSummary.ModTime == file.ModTime && cachedSummary.FileSize == file.FileSize &&
			!cachedSummary.IsCorrupt {
			games[i] = *cachedSummary
		} else {
			changedGames = append(changedGames, &games[i])
		}
	}
	forEachInParallel(changedGames, st.summarizeAutosave)
	// A corrupt game is decoded on every call, since the cause may be temporary, so it is no reason to write the cache.
	isCacheStale := slices.ContainsFunc(changedGames, func(summary *GameSummary) bool { return !summary.IsCorrupt })
	slices.SortFunc(games, func(a, b GameSummary) int {
		return cmp.Or(b.Date.Compare(a.Date), cmp.Compare(b.ModTime, a.ModTime), cmp.Compare(b.Name, a.Name))
	})
	if isCacheStale {
		if data, err := json.Marshal(games); err == nil {
			// A write error is ignored, because the catalog is only a cache.
			_ = writeAtomic(st.JoinAutosavePath(summaryCacheFileName), data)
		}
	}
	return games
}

// statAutosaves returns a summary for each autosave, with only its name, modification time and file size.
func (st *Store) statAutosaves() (games []GameSummary) {
	entries, _ := os.ReadDir(st.AutosaveDirectory) // A missing directory has no games.
	for _, entry := range entries {
		if !isAutosaveName(entry.Name()) {
			continue
		}
		if info, err := entry.Info(); err == nil {
			games = append(games,
				GameSummary{Name: entry.Name(), ModTime: info.ModTime().UnixNano(), FileSize: info.Size()})
		}
	}
	return games
}

func forEachInParallel[T any](items []T, processItem func(T)) {
	workerCount := runtime.GOMAXPROCS(0)
	var workers sync.WaitGroup
	for worker := range workerCount {
		workers.Go(func() {
			for i := worker; i < len(items); i += workerCount {
				processItem(items[i])
			}
		})
	}
	workers.Wait()
}

// summarizeAutosave decodes the autosave that summary names, and fills in the other fields.
func (st *Store) summarizeAutosave(summary *GameSummary) {
	// A game from before version 3 has no date, but the name of its file has the local time of its first move.
	summary.Date, _ = time.ParseInLocation(autosaveTimeLayout, summary.Name[:len(autosaveTimeLayout)], time.Local)
	s, _, err := openGame(st.JoinAutosavePath(summary.Name))
	if summary.IsCorrupt = err != nil; summary.IsCorrupt {
		return
	}
	tree, header := s.Tree(), s.Tree().Header()
	summary.Date = cmp.Or(header.Date, summary.Date).UTC()
	summary.Size, summary.Opponent = s.Settings().Shape.Size(), s.Settings().Opponent
	summary.MoveCount, summary.IsResumable = tree.Ply(), isResumable(s)
	if tree.IsAtEnd() {
		summary.Result = tree.Result()
	}
	if !summary.Opponent.IsComputer() {
		return
	}
	summary.Level, summary.UserSide = session.Opponent(s.ComputerLevel()), s.OpponentSide().Other()
	if header.Mistakes.IsReviewed {
		summary.ReviewedMoveCount = countMovesOf(summary.UserSide, tree)
		summary.MistakeCount = header.Mistakes.Of(summary.UserSide)
	}
}

func countMovesOf(side game.Mark, tree gametree.Tree) int {
	moveCount := len(tree.MainLine())
	if side == tree.Start().Turn() {
		moveCount++
	}
	return moveCount / 2
}

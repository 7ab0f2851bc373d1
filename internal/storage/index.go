package storage

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"time"
)

// The order of play is recorded in an index, because modification times are wrong after a change of the clock.
// The index also lets Resume find a game without listing the directory.

// readUnfinishedIndex returns the names in the index, the most recently played first. A missing index is empty.
func (st *Store) readUnfinishedIndex() []string {
	index, _ := os.ReadFile(st.JoinAutosavePath(unfinishedIndexFileName))
	return slices.DeleteFunc(strings.Fields(string(index)), func(name string) bool { return !isAutosaveName(name) })
}

// updateUnfinishedIndex moves name to the top of the index, or removes it if isUnfinished is false.
func (st *Store) updateUnfinishedIndex(name string, isUnfinished bool) error {
	if isUnfinished && slices.Index(st.readUnfinishedIndex(), name) == 0 {
		return nil
	}
	return withDirectoryLock(st.AutosaveDirectory, func(lock lockDirectory) error {
		names := slices.DeleteFunc(st.readUnfinishedIndex(), func(other string) bool { return other == name })
		if isUnfinished {
			names = slices.Insert(names, 0, name)
		}
		return lock.writeFile(st.JoinAutosavePath(unfinishedIndexFileName), encodeIndex(names))
	})
}

// readOrRebuildIndex is readUnfinishedIndex, except that it rebuilds a missing index from the autosaves.
func (st *Store) readOrRebuildIndex() []string {
	if _, err := os.Stat(st.JoinAutosavePath(unfinishedIndexFileName)); err == nil {
		return st.readUnfinishedIndex()
	}
	names := st.scanForUnfinished()
	// If the index cannot be written, the next call scans the directory again.
	_ = writeAtomic(st.JoinAutosavePath(unfinishedIndexFileName), encodeIndex(names))
	return names
}

func encodeIndex(names []string) []byte {
	return []byte(strings.Join(names, "\n") + "\n")
}

// scanForUnfinished returns the autosaves that are unfinished or corrupt, the most recently modified first.
// A time in the future is meaningless, so such a game comes last.
func (st *Store) scanForUnfinished() (names []string) {
	games := slices.DeleteFunc(st.ListGames(), func(g GameSummary) bool { return !g.IsResumable && !g.IsCorrupt })
	now := time.Now().UnixNano()
	for i := range games {
		if games[i].ModTime > now {
			games[i].ModTime = 0
		}
	}
	slices.SortStableFunc(games, func(a, b GameSummary) int { return cmp.Compare(b.ModTime, a.ModTime) })
	for _, summary := range games {
		names = append(names, summary.Name)
	}
	return names
}

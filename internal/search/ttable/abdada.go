package ttable

import "sync/atomic"

// BusyCounters count the cores that are searching each position. Other cores defer a busy position, which distributes
// the work as in ABDADA (Weill, 1996). Keys can collide on a counter, which affects only speed.
// A nil *BusyCounters reports no position as busy.
type BusyCounters [1 << 12]atomic.Int32

// IsBusy reports whether a core is searching the position with this key.
func (b *BusyCounters) IsBusy(key uint64) bool {
	return b != nil && b[key%uint64(len(b))].Load() > 0
}

// Add records that a core enters (delta 1) or leaves (delta -1) the position with this key.
func (b *BusyCounters) Add(key uint64, delta int32) {
	if b != nil {
		b[key%uint64(len(b))].Add(delta)
	}
}

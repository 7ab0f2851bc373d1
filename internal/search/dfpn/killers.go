package dfpn

import "example.com/tictactoe/game"

// A pathKey is an order-independent hash of the attacker's unforced moves on the path to a position. It indexes the
// killer heuristic: after the same attacks the same move often wins, especially if the last defence is also the same.
type pathKey uint64

func (p pathKey) withAttack(c game.Cell) pathKey {
	x := uint64(c) * 0x9e3779b97f4a7c15 // The two odd multipliers are arbitrary hash constants.
	return p + pathKey((x^x>>31)*0xd6e8feb86659fd93>>20)
}

func (p pathKey) withLastDefence(defence game.Cell) pathKey {
	return p.withAttack(-defence)
}

func (s *Search) killerTableEntry(key pathKey) *int16 {
	return &s.killerMoves[key%pathKey(len(s.killerMoves))]
}

// ClearKillers clears the killer moves, which are the only state outside Tables that persists between searches.
func (s *Search) ClearKillers() {
	clear(s.killerMoves[:])
}

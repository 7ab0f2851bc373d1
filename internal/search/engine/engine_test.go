package engine_test

import (
	"runtime"
	"slices"
	"testing"
	"time"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/search/engine"
	"example.com/tictactoe/internal/search/limits"
)

var shape15x15 = game.Sized(15, 15)

// nodeLimit returns the cost limit that corresponds to maxNodes nodes.
func nodeLimit(maxNodes int64) limits.Limits {
	return limits.Limits{Cost: new(limits.Cost(maxNodes) * engine.NodeCost)}
}

// middlegamePosition returns a 15x15 position in which a short search finds no win.
func middlegamePosition() game.Position {
	return gametest.PlayMoves(game.Start(shape15x15, game.X), 113, 98, 114, 112, 84, 99, 100, 128)
}

// playPrincipalVariation checks that the principal variation is legal and starts with the best move, and returns the
// position at its end.
func playPrincipalVariation(t *testing.T, p game.Position, info engine.SearchInfo) game.Position {
	t.Helper()
	if len(info.PrincipalVariation) == 0 || info.PrincipalVariation[0] != info.BestMove {
		t.Fatalf("%v: got %+v, expected the principal variation to start with the best move", p, info)
	}
	for _, move := range info.PrincipalVariation {
		child, err := p.MakeMove(move)
		if err != nil {
			t.Fatalf("%v: move %v of %v is illegal: %v", p, move, info.PrincipalVariation, err)
		}
		p = child
	}
	return p
}

func TestSearchReturnsLegalPrincipalVariation(t *testing.T) {
	var e engine.Engine
	for _, p := range gametest.RandomPositions(1, 200, 3) {
		playPrincipalVariation(t, p, e.Search(t.Context(), p, nodeLimit(50)))
	}
	rng := gametest.NewRand(1)
	for _, shape := range []game.Shape{
		{Cols: 20, Rows: 3, Connect: 20}, {Cols: 12, Rows: 12, Connect: 8}, {Cols: 11, Rows: 7, Connect: 3},
		{Cols: 9, Rows: 9, Connect: 5, Exact: true},
	} {
		for p := game.Start(shape, game.O); !p.Over(); {
			info := e.Search(t.Context(), p, nodeLimit(50))
			playPrincipalVariation(t, p, info)
			move := info.BestMove
			if emptyCells := p.Board().EmptyCells(); rng.IntN(2) == 0 {
				move = emptyCells[rng.IntN(len(emptyCells))]
			}
			p = gametest.PlayMoves(p, move)
		}
	}
}

func TestPrincipalVariationEndsInWin(t *testing.T) {
	for moves, expectedLength := range map[string]int{
		"h8a1i8a3j8a5k8a7":       1, // X has four in a row, and wins in one move.
		"h8g8i8a1j8a4k10o1k11o4": 5, // X can make four in a row and an open three with one move.
	} {
		record, _ := shape15x15.ParseMoves(moves)
		p, _ := record.End()
		info := new(engine.Engine).Search(t.Context(), p, nodeLimit(5000))
		finalPosition := playPrincipalVariation(t, p, info)
		if !info.Score.IsMate() || finalPosition.Result() != game.XWins ||
			len(info.PrincipalVariation) != expectedLength {
			t.Errorf("%s: got %+v, expected a win for X in %d plies", moves, info, expectedLength)
		}
	}
}

func TestSearchInfoGrowsWithCostLimit(t *testing.T) {
	p, previousDepth := middlegamePosition(), 0
	for _, maxNodes := range []int64{200, 2000, 20_000} {
		info := new(engine.Engine).Search(t.Context(), p, nodeLimit(maxNodes))
		playPrincipalVariation(t, p, info)
		// The VCF search takes a part of the cost, and is not included in Nodes.
		if info.Nodes > maxNodes || info.Nodes < maxNodes/2 {
			t.Errorf("got %d nodes, expected %d to %d", info.Nodes, maxNodes/2, maxNodes)
		}
		if info.Depth <= previousDepth || len(info.PrincipalVariation) < info.Depth/2 {
			t.Errorf("got %+v, expected a depth above %d and a variation of half that depth", info, previousDepth)
		}
		previousDepth = info.Depth
	}
}

func TestZeroLimitStopsAtFirstPoll(t *testing.T) {
	for name, searchLimits := range map[string]limits.Limits{
		"cost": nodeLimit(0),
		// The clock is polled only every 128 nodes, so this search can complete its first iterations.
		"move time": {MoveTime: new(time.Duration(0)), Cost: nodeLimit(20_000).Cost},
	} {
		var e engine.Engine
		p := middlegamePosition()
		e.Search(t.Context(), p, nodeLimit(1000)) // The nodes of this first search must not count towards the next one.
		info := e.Search(t.Context(), p, searchLimits)
		playPrincipalVariation(t, p, info)
		if name == "cost" && (info.Depth != 0 || info.Nodes != 0) || info.Nodes > 128 {
			t.Errorf("zero %s: got %+v, expected the search to stop at its first poll", name, info)
		}
	}
}

func TestLazySMPReturnsLegalPrincipalVariation(t *testing.T) {
	p := middlegamePosition()
	playPrincipalVariation(t, p, (&engine.Engine{Cores: 4}).Search(t.Context(), p, nodeLimit(20_000)))
}

func TestSearchSkipsExcludedMoves(t *testing.T) {
	var e engine.Engine
	var excludedMoves []game.Cell
	p := gametest.ParsePosition(t, "X../.O./... X")
	for range p.Board().EmptyCells() {
		move := e.Search(t.Context(), p, nodeLimit(100), excludedMoves...).BestMove
		if move == game.NoCell || slices.Contains(excludedMoves, move) {
			t.Fatalf("got %v, expected a move outside %v", move, excludedMoves)
		}
		excludedMoves = append(excludedMoves, move)
	}
	info := e.Search(t.Context(), p, nodeLimit(100), excludedMoves...)
	if info.BestMove != game.NoCell || info.PrincipalVariation != nil || info.Score >= 0 || !info.Score.IsMate() {
		t.Errorf("got %+v with every move excluded, expected no move and a losing score", info)
	}
}

func TestTableSizeIsCapped(t *testing.T) {
	engine.DefaultModel()
	var statsBefore, statsAfter runtime.MemStats
	runtime.ReadMemStats(&statsBefore)
	(&engine.Engine{MaxBytes: 1 << 30}).Search(t.Context(), game.Start(shape15x15, game.X), limits.Limits{})
	runtime.ReadMemStats(&statsAfter)
	if megabytes := (statsAfter.TotalAlloc - statsBefore.TotalAlloc) >> 20; megabytes > 20 {
		t.Errorf("got %d MB allocated by one search, expected at most 20", megabytes)
	}
}

// BenchmarkSearch measures a search of a middlegame position with the cost of 100,000 nodes.
func BenchmarkSearch(b *testing.B) {
	p := middlegamePosition()
	for b.Loop() {
		new(engine.Engine).Search(b.Context(), p, nodeLimit(100_000))
	}
}

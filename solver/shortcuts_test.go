package solver

import (
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/gametest"
	"example.com/tictactoe/internal/search/limits"
	"example.com/tictactoe/internal/search/lines"
	"example.com/tictactoe/internal/search/ttable"
)

// Each test in this file checks one shortcut in isolation against the reference minimax.

type (
	singleWord    = [1]uint64
	smallBitboard = lines.Bitboard[singleWord]
	linePosition  = lines.Position[singleWord]
)

// A testPosition is a position without threats, which the solver's pruning shortcuts require, with the state needed to
// search it.
type testPosition struct {
	game.Position
	openLines *linePosition
	search    *searchState[singleWord]
	minimax   gametest.Minimax
}

func (s testPosition) moveScore(c game.Cell) gametest.Score {
	return s.minimax.MoveScore(s.Board(), s.Turn(), c)
}

func (s testPosition) moverWins() bool {
	return s.minimax.BestScore(s.Board(), s.Turn()) > 0
}

// isRelevanceZoneSound reports whether the mover still has no forced win after receiving every empty cell outside
// relevanceZone.
func (s testPosition) isRelevanceZoneSound(relevanceZone smallBitboard) bool {
	board := s.Board()
	for _, c := range board.EmptyCells() {
		if relevanceZone.Has(c) {
			continue
		}
		if _, isWin := board.CheckWin(c, s.Turn()); isWin {
			return false
		}
		board = board.Place(c, s.Turn())
	}
	return gametest.Minimax{}.BestScore(board, s.Turn()) <= 0
}

// regressionPositions expose bugs that only one random position in many thousands would expose.
var regressionPositions = []string{
	".XOOX./O.XX.O/XX..XX/XO..OX/OO..OO X 4", // This position detects a relevance zone that omits a symmetric move.
	// This position detects a relevance zone that lets the attacker win instead of blocking.
	".X../XX../O..O/OO.X X 4",
	// This position detects a relevance zone that lets the attacker refute the defender's VCF.
	"..O../..O../.X.X./XOXOX O 4",
	// This position detects a limited discrepancy search that treats unknown as disproven.
	".OX./...O/X.O./X.OX/.... O 4",
}

// loadTestPositions returns the positions that all tests share, and a minimax that has already cached their scores,
// so that parallel tests only read it.
var loadTestPositions = sync.OnceValues(func() ([]game.Position, gametest.Minimax) {
	positions, minimax := gametest.RandomPositions(7, 500, 9), gametest.Minimax{}
	for _, text := range regressionPositions {
		p, err := game.ParsePosition(text)
		if err != nil {
			panic(err)
		}
		positions = append(positions, p)
	}
	for _, p := range positions {
		minimax.BestScore(p.Board(), p.Turn())
	}
	return positions, minimax
})

// forEachTestPosition calls check on each testPosition. check reports whether its shortcut applied, and the test fails
// if it applied to too few positions.
func forEachTestPosition(t *testing.T, check func(testPosition) (isApplied bool)) {
	t.Parallel()
	positions, minimax := loadTestPositions()
	appliedCount := 0
	for _, p := range positions {
		openLines := new(lines.Stack[singleWord]).Load(p)
		s := testPosition{p, openLines, newSearch[singleWord](&Solver{shape: p.Shape()}), minimax}
		s.search.costMeter = limits.NewMeter(t.Context())
		if s.openLines.Own.Threats().Or(s.openLines.Opponent.Threats()).IsEmpty() && check(s) {
			appliedCount++
		}
	}
	if appliedCount < 20 {
		t.Errorf("the shortcut applied to %d samples, expected at least 20", appliedCount)
	}
}

func TestPairingIsSound(t *testing.T) {
	forEachTestPosition(t, func(s testPosition) bool {
		relevanceZone, hasPairing := s.search.pairingFinder.findPairing(s.openLines.Own)
		if hasPairing && (!s.isRelevanceZoneSound(relevanceZone) ||
			winsMakerBreaker(s.openLines.WithoutOpponentLines())) {
			t.Errorf("%v: found a pairing, but the attacker can win", s.Position)
		}
		return hasPairing
	})
}

// winsMakerBreaker is a reference minimax for the Maker-Breaker game. It works on open lines, because a simplified
// position may correspond to no board.
func winsMakerBreaker(p *linePosition) bool {
	if !p.Own.Threats().IsEmpty() {
		return true
	}
	for c := range p.Own.Cells().All {
		child := p.AfterMove(c)
		blockingMoves := child.Opponent.Cells()
		if threats := child.Opponent.Threats(); !threats.IsEmpty() {
			blockingMoves = threats
		}
		isWin := true
		for blockingMove := range blockingMoves.All {
			isWin = isWin && winsMakerBreaker(child.AfterMove(blockingMove))
		}
		if isWin {
			return true
		}
	}
	return false
}

func TestRelevanceZonesAreSound(t *testing.T) {
	forEachTestPosition(t, func(s testPosition) bool {
		nodeOutcome := s.search.searchOR(s.openLines, noDiscrepancyLimit)
		if nodeOutcome.status == disproven && !s.isRelevanceZoneSound(nodeOutcome.relevanceZone) {
			t.Errorf("%v: the defence needs cells outside its zone", s.Position)
		}
		return nodeOutcome.status == disproven && nodeOutcome.relevanceZone.Len() < s.openLines.LiveCells().Len()
	})
}

func TestTwinCellRemovalPreservesResult(t *testing.T) {
	forEachTestPosition(t, func(s testPosition) bool {
		expectedWin := winsMakerBreaker(s.openLines.WithoutOpponentLines())
		simplifiedPosition, twinCells, _ := removeLinesWithTwinCells(s.openLines.WithoutOpponentLines())
		if winsMakerBreaker(simplifiedPosition) != expectedWin {
			t.Errorf("%v: removing twin lines changed the Maker-Breaker result", s.Position)
		}
		_, fullGameTwinCells, _ := removeLinesWithTwinCells(s.openLines)
		if !fullGameTwinCells.And(s.openLines.Opponent.Cells()).IsEmpty() {
			t.Errorf("%v: a twin is on a defender line", s.Position)
		}
		return !twinCells.IsEmpty()
	})
}

func TestThreatWithDeadReplyPreservesWin(t *testing.T) {
	forEachTestPosition(t, func(s testPosition) bool {
		threat, _ := findThreatWithDeadReply(s.openLines, computeDegrees(s.openLines))
		if threat != game.NoCell && s.moverWins() && s.moveScore(threat) <= 0 {
			t.Errorf("%v: the free threat %v loses the forced win", s.Position, threat)
		}
		return threat != game.NoCell
	})
}

func TestPrunedMovesAreNoBetter(t *testing.T) {
	for name, isPruned := range map[string]func(*movePicker[singleWord], game.Cell, smallBitboard) bool{
		"dominated": (*movePicker[singleWord]).isDominated,
		"mirrored":  (*movePicker[singleWord]).isSymmetricDuplicate,
	} {
		t.Run(name, func(t *testing.T) {
			forEachTestPosition(t, func(s testPosition) (isApplied bool) {
				var moves movePicker[singleWord]
				moves.init(s.openLines, attackerWeights, s.Shape().Mirrors())
				for failedMove := range moves.liveCells.All {
					for c := range moves.liveCells.Without(failedMove).All {
						if !isPruned(&moves, c, smallBitboard{}.With(failedMove)) {
							continue
						}
						isApplied = true
						if s.moveScore(c) > s.moveScore(failedMove) || !moves.pruningRelevanceZone.Has(failedMove) {
							t.Errorf("%v: %v was pruned, but it is better than %v, or pruningZone omits that move",
								s.Position, c, failedMove)
						}
					}
				}
				return isApplied
			})
		})
	}
}

func TestDominationUsesLinesOfBothSides(t *testing.T) {
	// If move pruning counted only X's lines, the corners would dominate the edges, but both corners lose.
	p := gametest.ParsePosition(t, "X../.O./..X O 3")
	if got := new(Solver).Solve(t.Context(), p); got.Result != game.Draw || got.Move%2 != 0 {
		t.Errorf("got %+v, expected a draw with a move on an edge", got)
	}
}

func TestMakerBreakerWinIsNotAProof(t *testing.T) {
	p := game.Start(game.Classic(), game.X)
	if !winsMakerBreaker(new(lines.Stack[singleWord]).Load(p).WithoutOpponentLines()) {
		t.Error("got a defender's win in Maker-Breaker on 3x3, expected an attacker's win")
	}
	if got := new(Solver).Solve(t.Context(), p).Result; got != game.Draw {
		t.Errorf("got %v, expected a draw", got)
	}
}

func TestLimitedDiscrepancySearchIsCorrectOrUnknown(t *testing.T) {
	forEachTestPosition(t, func(s testPosition) (wasLimited bool) {
		for _, discrepancyLimit := range []discrepancies{staticAnalysisOnly, 0, 1, 3, 6, noDiscrepancyLimit} {
			switch nodeVerdict := s.search.searchOR(s.openLines, discrepancyLimit).status; {
			case nodeVerdict == unknown && discrepancyLimit != noDiscrepancyLimit:
				wasLimited = true
			case nodeVerdict == unknown || (nodeVerdict == proven) != s.moverWins():
				t.Errorf("%v with %d discrepancies: got verdict %d, which contradicts minimax",
					s.Position, discrepancyLimit, nodeVerdict)
			}
		}
		return wasLimited
	})
}

func TestStrategyStealingNeedsEmptyBoard(t *testing.T) {
	// O has no forced win here, but that does not imply a draw.
	p := gametest.ParsePosition(t, "..../.X../.... O 3")
	if got := new(Solver).Solve(t.Context(), p).Result; got != game.XWins {
		t.Errorf("got %v, expected a win for X", got)
	}
}

func TestBusyMoveIsDeferredToEnd(t *testing.T) {
	p := game.Start(game.Sized(6, 6), game.X)
	s := newSearch[singleWord](&Solver{shape: p.Shape()})
	s.setBusyCounters(new(ttable.BusyCounters))
	listMoves := func() (cells []game.Cell) {
		var moves movePicker[singleWord]
		moves.init(s.positionStack.Load(p), attackerWeights, nil)
		for c := range s.deferBusyMoves(&moves) {
			cells = append(cells, c)
		}
		return cells
	}
	defaultOrder := listMoves()
	s.busyCounters.Add(s.positionStack.Load(p).AfterMove(defaultOrder[0]).Key(), 1)
	if got, expected := listMoves(), slices.Concat(defaultOrder[1:], defaultOrder[:1]); !slices.Equal(got, expected) {
		t.Errorf("got %v, expected %v", got, expected)
	}
}

func TestPairingTileBlocksOnlyConnectNine(t *testing.T) {
	tile := halesJewettTile()
	connectNineBoard := game.NewBoard(game.Shape{Cols: 20, Rows: 20, Connect: 9})
	openSevenBoard := connectNineBoard
	for c := range game.Cell(7) {
		openSevenBoard = openSevenBoard.Place(206+c, game.X)
	}
	if !tile.blocksAllLines(connectNineBoard, game.X) || tile.blocksAllLines(openSevenBoard, game.X) ||
		tile.blocksAllLines(game.NewBoard(game.Shape{Cols: 20, Rows: 20, Connect: 8}), game.X) {
		t.Error("expected the tile to block nine in a row, but neither an open seven nor eight in a row")
	}
}

func TestTableLimitsSumToMaxBytes(t *testing.T) {
	for maxBytes, expected := range map[int]int{0: 128 << 20, 8 << 20: 8 << 20} {
		shape := game.Sized(15, 15)
		s := newSearch[lines.MaxWords](&Solver{MaxBytes: maxBytes, shape: shape})
		r := s.beginRootSearch(t.Context(), game.Start(shape, game.X))
		r.tryDFPN(r.position, &r.bounds, 1)
		if totalBytes := s.outcomeTableBytes() + s.dfpn.MaxBytes; totalBytes != expected {
			t.Errorf("MaxBytes %d: got table limits of %d bytes in total, expected %d", maxBytes, totalBytes, expected)
		}
	}
}

func TestCoresCanDecreaseBetweenSearches(t *testing.T) {
	p, solver := game.Start(game.Sized(6, 6), game.X), &Solver{shape: game.Sized(6, 6)}
	r := newSearch[singleWord](solver).beginRootSearch(t.Context(), p)
	for _, solver.Cores = range []int{4, 2} {
		var jobCount atomic.Int32
		r.runOnAllCores(t.Context(), func(*rootSearch[singleWord]) { jobCount.Add(1) })
		if int(jobCount.Load()) != solver.Cores {
			t.Errorf("got %d jobs, expected %d", jobCount.Load(), solver.Cores)
		}
	}
}

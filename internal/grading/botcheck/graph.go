package botcheck

import (
	"context"
	"slices"
	"sync"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/threats"
	"example.com/tictactoe/solver"
)

const cellCount = 9

// A positionGraph holds every 3x3 position that can occur when X moves first. All checks share one.
type positionGraph struct {
	// nodes lists the positions in breadth-first order, from the empty board.
	nodes []*positionNode

	solverMu sync.Mutex
	solver   solver.Solver
}

// A positionNode is one position of the graph.
type positionNode struct {
	// index is the node's index in positionGraph.nodes.
	index      int
	position   game.Position
	legalMoves []game.Cell
	// children holds the position after each legal move, indexed by cell.
	children [1 + cellCount]*positionNode

	// analysis is nil until analyzeNode computes it.
	analysis *positionAnalysis
}

// A positionAnalysis classifies the moves of an unfinished position.
type positionAnalysis struct {
	moveValues []solver.Value
	// optimalMoves are the moves that preserve the game-theoretic result.
	optimalMoves []game.Cell
	// forcedMoves are the wins in one move or, if there are none, the blocks.
	forcedMoves     []game.Cell
	hasImmediateWin bool
	// isCritical means that the position is not lost, but has a losing move.
	isCritical bool
	// fastestWin is nil unless the side to move can force a win.
	fastestWin *solver.Value
}

func newPositionGraph() *positionGraph {
	graph := &positionGraph{nodes: []*positionNode{{position: game.Start(game.Classic(), game.X)}}}
	nodesByPosition := map[game.Position]*positionNode{}
	for i := 0; i < len(graph.nodes); i++ {
		node := graph.nodes[i]
		if node.position.Over() {
			continue
		}
		node.legalMoves = node.position.Board().EmptyCells()
		for _, move := range node.legalMoves {
			position, _ := node.position.MakeMove(move)
			child := nodesByPosition[position]
			if child == nil {
				child = &positionNode{index: len(graph.nodes), position: position}
				nodesByPosition[position], graph.nodes = child, append(graph.nodes, child)
			}
			node.children[move] = child
		}
	}
	return graph
}

// analyzeNode returns the analysis of node, which it computes once.
func (g *positionGraph) analyzeNode(ctx context.Context, node *positionNode) *positionAnalysis {
	g.solverMu.Lock()
	defer g.solverMu.Unlock()
	if node.analysis != nil {
		return node.analysis
	}
	solution := g.solver.Analyze(context.WithoutCancel(ctx), node.position) // A partial result must not be cached.
	var board threats.Board
	board.Load(node.position)
	analysis := &positionAnalysis{
		moveValues:      solution.Moves,
		forcedMoves:     slices.Clone(board.ForcedMoves()),
		hasImmediateWin: board.WinningCells(board.Turn()) != nil,
	}
	win, loss := game.WinFor(node.position.Turn()), game.WinFor(node.position.Turn().Other())
	for _, value := range solution.Moves {
		switch value.Result {
		case solution.Result:
			analysis.optimalMoves = append(analysis.optimalMoves, value.Cell)
		case loss:
			analysis.isCritical = true
		default:
		}
		if value.Result == win && (analysis.fastestWin == nil || value.Plies < analysis.fastestWin.Plies) {
			analysis.fastestWin = &value
		}
	}
	node.analysis = analysis
	return analysis
}

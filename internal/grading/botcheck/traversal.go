package botcheck

import (
	"slices"

	"example.com/tictactoe/game"
)

// A gameTreeTraversal summarizes all games of the bot on one side.
type gameTreeTraversal struct {
	// samples has the positions reached with the bot to move, in breadth-first order.
	samples []*positionSample
	// reachProbabilities has each sample's probability of occurring against a uniformly random opponent.
	reachProbabilities []float64
	gameCount          int
	// expectedPoints is the bot's mean result against a uniformly random opponent.
	expectedPoints float64
	// shortestLoss is nil if the bot loses no game.
	shortestLoss []game.Cell
}

func (t gameTreeTraversal) hasLoss() bool {
	return t.shortestLoss != nil
}

// A moveSequenceSummary describes the move sequences that reach one position.
type moveSequenceSummary struct {
	pathCount int
	// probability is that of reaching the position against a uniformly random opponent.
	probability float64
	// parent and lastMove are the final step of one of the move sequences.
	parent   *positionNode
	lastMove game.Cell
}

// traverseGames searches all games of one side breadth first, so the first loss that it finds is a shortest one.
// With the bot to move, it follows every move in the sample from getSample, and skips a sample with no queries.
// After an error from getSample, it returns the traversal so far.
func (g *positionGraph) traverseGames(
	side game.Mark, getSample func(*positionNode) (*positionSample, error),
) (result gameTreeTraversal, err error) {
	pathSets := make([]moveSequenceSummary, len(g.nodes))
	pathSets[0] = moveSequenceSummary{pathCount: 1, probability: 1}
	for queue := []*positionNode{g.nodes[0]}; len(queue) > 0; queue = queue[1:] {
		node, paths := queue[0], pathSets[queue[0].index]
		if node.position.Over() {
			result.gameCount += paths.pathCount
			result.expectedPoints += paths.probability * computeResultPoints(side, node.position.Result())
			if !result.hasLoss() && node.position.Result() == game.WinFor(side.Other()) {
				result.shortestLoss = reconstructMoves(pathSets, node)
			}
			continue
		}
		var sample *positionSample
		if node.position.Turn() == side {
			if sample, err = getSample(node); err != nil {
				return result, err
			}
			if sample.distinctMoveCount() == 0 {
				continue
			}
			result.samples = append(result.samples, sample)
			result.reachProbabilities = append(result.reachProbabilities, paths.probability)
		}
		for _, move := range node.legalMoves {
			moveProbability := 1 / float64(len(node.legalMoves))
			if sample != nil {
				if !sample.hasMove(move) {
					continue
				}
				moveProbability = sample.moveFrequency(move)
			}
			childPaths := &pathSets[node.children[move].index]
			if childPaths.pathCount == 0 {
				queue, childPaths.parent, childPaths.lastMove = append(queue, node.children[move]), node, move
			}
			childPaths.pathCount += paths.pathCount
			childPaths.probability += paths.probability * moveProbability
		}
	}
	return result, nil
}

// reconstructMoves returns one of the move sequences that reach node.
func reconstructMoves(pathSets []moveSequenceSummary, node *positionNode) (moves []game.Cell) {
	for paths := pathSets[node.index]; paths.parent != nil; paths = pathSets[paths.parent.index] {
		moves = append(moves, paths.lastMove)
	}
	slices.Reverse(moves)
	return moves
}

func computeResultPoints(side game.Mark, result game.Result) float64 {
	switch result {
	case game.WinFor(side):
		return 1
	case game.Draw:
		return 0.5
	default:
		return 0
	}
}

package main

import (
	"slices"

	"example.com/tictactoe/game"
	"example.com/tictactoe/internal/search/engine"
	"example.com/tictactoe/internal/search/threats"
)

// A sample is one training example: a position from the perspective of the side to move, and its targets.
type sample struct {
	cells        []engine.CellFeatures // cells holds the features of the empty cells that have a nonzero gate.
	lineCount    int
	outputBucket int

	valueTarget float32
	searchLogit float64 // searchLogit is the search score, in logits.
	// moves are the candidate moves, with the best first. It is nil if the position is lost or has no choice.
	moves []engine.CellFeatures
}

// tdLambda is the lambda of TD(lambda): the weight of later positions in a position's value target.
const tdLambda = 0.7

// computeValueTargets returns the TD(lambda) expected score of each position, for its side to move.
func (r gameRecord) computeValueTargets() []float32 {
	targets := make([]float32, len(r.Moves))
	for i, move := range slices.Backward(r.Moves) {
		targets[i] = float32(move.Score.ExpectedScore())
		if i+1 < len(targets) && move.PlayedMove == move.BestMove && !move.Score.IsMate() {
			targets[i] += tdLambda * (1 - targets[i+1] - targets[i])
		}
	}
	return targets
}

// A sampleExtractor replays games and extracts their training samples.
type sampleExtractor struct {
	model *engine.Model // Only the lookup tables of model are used, not its weights.
	// boards caches one board per shape, because changing a board's shape is slow.
	boards        map[game.Shape]*threats.Board
	evaluator     engine.Evaluator
	featureBuffer []engine.CellFeatures // featureBuffer is the backing array of the samples' cells and moves.
}

func newSampleExtractor() *sampleExtractor {
	return &sampleExtractor{model: engine.NewModel(new(engine.Weights)), boards: map[game.Shape]*threats.Board{}}
}

// extractSamples returns the samples of records. They are valid until the next call.
func (s *sampleExtractor) extractSamples(records []gameRecord) (samples []sample) {
	s.featureBuffer = s.featureBuffer[:0]
	for _, r := range records {
		if s.boards[r.Shape] == nil {
			s.boards[r.Shape] = new(threats.Board)
		}
		b := s.boards[r.Shape]
		b.Load(game.Start(r.Shape, game.X))
		s.evaluator.Reset(s.model, b)
		for _, c := range r.Opening {
			b.MakeMove(c)
		}
		for i, valueTarget := range r.computeValueTargets() {
			if i > 0 {
				b.MakeMove(r.Moves[i-1].PlayedMove)
			}
			if move := r.Moves[i]; isQuietPosition(b) {
				samples = append(samples, sample{
					cells: s.extractCells(b), lineCount: b.LineCount(), outputBucket: engine.OutputBucket(b),
					valueTarget: valueTarget, searchLogit: float64(move.Score) / engine.ScorePerLogit,
					moves: s.extractMoves(b, move),
				})
			}
		}
	}
	return samples
}

func (s *sampleExtractor) extractCells(b *threats.Board) []engine.CellFeatures {
	startIndex := len(s.featureBuffer)
	for c := range b.EmptyCells().All {
		if patternCodes := b.CodesAt(c); patternCodes.HasTwo() {
			s.featureBuffer = append(s.featureBuffer, engine.CellFeatures{})
			s.evaluator.ExtractCellFeatures(&s.featureBuffer[len(s.featureBuffer)-1], c,
				patternCodes.RelativeTo(b.Turn()))
		}
	}
	return s.featureBuffer[startIndex:]
}

func (s *sampleExtractor) extractMoves(b *threats.Board, move moveRecord) []engine.CellFeatures {
	cells := engine.CandidateMoves(b)
	isLoss := move.Score.IsMate() && move.Score < 0
	if isLoss || cells.Len() < 2 || !cells.Has(move.BestMove) {
		return nil
	}
	startIndex := len(s.featureBuffer)
	s.featureBuffer = s.evaluator.AppendMoveFeatures(s.featureBuffer, b, threats.Bitboard{}.With(move.BestMove))
	s.featureBuffer = s.evaluator.AppendMoveFeatures(s.featureBuffer, b, cells.Without(move.BestMove))
	return s.featureBuffer[startIndex:]
}

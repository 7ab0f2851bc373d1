package gamecheck

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/tictactoe/internal/runner"
)

// A formatSearchNode is a node in the search for the I/O format: either a list of setup answers to extend, or a move
// format to test after those answers.
type formatSearchNode struct {
	setupAnswers    []string
	setupPrompts    []string    // the prompt line before each of setupAnswers
	setupOutputText string      // all output up to and including the response to the last answer
	moveSyntax      *moveFormat // nil if the node extends setupAnswers
	searchCost      float64
}

// The limits of the search for a program's I/O format.
const (
	maxSearchSteps      = 70 // A step is one run of the program.
	timeoutStepPenalty  = 20 // the extra steps for a run that times out, or shows a board larger than 3x3
	floodStepPenalty    = 3  // the extra steps for a run that floods its output
	maxSetupAnswerCount = 10
	deferralCost        = 2 // the extra search cost of a node that an earlier run has made unlikely
)

// detectIOFormat runs a best-first search for setup answers and a move format that put marks on a board. On failure,
// the returned evidence is the run of the first candidate.
func (d sessionFactory) detectIOFormat(ranker answerRanker, hints Hints) (*ioFormat, Evidence, error) {
	var evidence Evidence
	hasTriedFormat := false
	queue := []formatSearchNode{{setupAnswers: hints.Answers}}
	for stepCount := 0; stepCount < maxSearchSteps && len(queue) > 0 && d.ctx.Err() == nil; stepCount++ {
		node := queue[0]
		queue = queue[1:]
		if node.moveSyntax != nil {
			result, probeEvidence, stepPenalty := d.probeMoveFormat(node.setupAnswers, *node.moveSyntax)
			if result != nil {
				result.setupPrompts = node.setupPrompts
				return d.selectCoordinateSeparator(result, hints), Evidence{}, nil
			}
			if !hasTriedFormat {
				evidence, hasTriedFormat = probeEvidence, true
				// A random computer player can make the probe of a correct format fail, so the first candidate is
				// retried.
				for _, extraCost := range []float64{0.9, 1.8, 2.7} {
					retry := node
					retry.searchCost += extraCost
					queue = append(queue, retry)
				}
				sortByCost(queue)
			}
			stepCount += stepPenalty
			continue
		}
		s := d.startSession()
		s.cpuTimeLimit = probeCPUTimeLimit
		node.setupPrompts, node.setupOutputText = nil, s.lastOutput.text()
		for _, answer := range node.setupAnswers {
			node.setupPrompts = append(node.setupPrompts, s.lastOutput.promptLine())
			node.setupOutputText += "\n" + s.sendLine(answer).text()
		}
		s.close()
		if stepCount == 0 {
			if evidence = s.captureEvidence(); !s.lastOutput.isWaitingForInput() {
				return nil, evidence, cmp.Or(s.err, fmt.Errorf("the program %s before its first move",
					cmp.Or(s.lastOutput.describeFailure(), "stops")))
			}
		}
		if s.lastOutput.state == runner.StateSpinning {
			stepCount += timeoutStepPenalty
			deferNonNumericSiblings(queue, node)
		}
		if s.lastOutput.isWaitingForInput() && (stepCount == 0 || !node.isLastAnswerRejected(s.lastOutput)) {
			queue = append(queue, node.listChildNodes(s.lastOutput, ranker, hints)...)
			sortByCost(queue)
		}
	}
	return nil, evidence, errors.New("no opening answers and move format were found that put marks on a 3x3 board")
}

// deferNonNumericSiblings raises the cost of the other non-numeric inputs to the prompt at which loopingNode's answer
// made the program loop, as C and C++ programs do when they read a letter as a number.
func deferNonNumericSiblings(queue []formatSearchNode, loopingNode formatSearchNode) {
	parentAnswers, _ := loopingNode.splitLastInput()
	for i, node := range queue {
		answers, input := node.splitLastInput()
		if slices.Equal(answers, parentAnswers) && strings.Trim(input, "0123456789 \n") != "" {
			queue[i].searchCost += deferralCost
		}
	}
	sortByCost(queue)
}

// splitLastInput returns the node's move or last answer, and the answers that precede it.
func (node formatSearchNode) splitLastInput() (earlierAnswers []string, input string) {
	if node.moveSyntax != nil {
		return node.setupAnswers, node.moveSyntax.formatMove(0)
	}
	if lastIndex := len(node.setupAnswers) - 1; lastIndex >= 0 {
		return node.setupAnswers[:lastIndex], node.setupAnswers[lastIndex]
	}
	return nil, ""
}

func sortByCost(nodes []formatSearchNode) {
	slices.SortStableFunc(nodes, func(a, b formatSearchNode) int { return cmp.Compare(a.searchCost, b.searchCost) })
}

// isLastAnswerRejected reports whether o repeats the last setup prompt, which means that the program rejected the
// answer. The exceptions are a prompt that is printed once for each player, and one that follows a new menu.
func (node formatSearchNode) isLastAnswerRejected(o programOutput) bool {
	prompt, answer := node.setupPrompts[len(node.setupPrompts)-1], node.setupAnswers[len(node.setupAnswers)-1]
	isNamePrompt := namePromptPattern().MatchString(prompt) && answer == firstPlayerName
	isNewQuestion := (len(answerRanker{}.rankMenuOptions(o)) > 0 || secondPlayerPattern().MatchString(o.text())) &&
		strings.Count(node.setupOutputText, strings.TrimSpace(o.text())) == 1 &&
		!invalidInputMessagePattern().MatchString(o.text())
	// A move prompt may name the other player, if the program counted the answer as a move.
	isSameMovePrompt := o.promptKey() == computeLineKey(prompt) && showsGrid(o) &&
		movePromptPattern().MatchString(prompt) && !symbolPromptPattern().MatchString(prompt)
	return isSameMovePrompt || o.promptLine() == prompt && !isNamePrompt && !isNewQuestion && !showsGrid(o)
}

// hasReturnedToEarlierMenu reports whether o ends with the same lines as an earlier output of the setup.
func (node formatSearchNode) hasReturnedToEarlierMenu(o programOutput) bool {
	const menuLineCount = 3
	return len(o.lines) >= menuLineCount && !namePromptPattern().MatchString(o.promptLine()) &&
		strings.Count(node.setupOutputText, strings.Join(o.lines[len(o.lines)-menuLineCount:], "\n")) > 1
}

// listChildNodes returns the successors of node, given the output o that follows its setup answers.
func (node formatSearchNode) listChildNodes(
	o programOutput, ranker answerRanker, hints Hints,
) (nodes []formatSearchNode) {
	if node.hasReturnedToEarlierMenu(o) {
		node.searchCost += deferralCost
	}
	answers, moveCost := ranker.rankAnswers(o, node.setupAnswers)
	formats := rankMoveFormats(node.setupOutputText, o.promptLine())
	if hints.Moves != nil {
		formats = []rankedFormat{{moveFormat: findMoveFormat(hints.Moves)}}
	}
	for _, f := range formats {
		nodes = append(nodes, formatSearchNode{
			setupAnswers: node.setupAnswers,
			setupPrompts: node.setupPrompts,
			moveSyntax:   &f.moveFormat,
			searchCost:   node.searchCost + moveCost + f.searchCost,
		})
	}
	if hints.Answers == nil && len(node.setupAnswers) < maxSetupAnswerCount {
		for _, answer := range answers {
			nodes = append(
				nodes,
				formatSearchNode{setupAnswers: append(slices.Clone(node.setupAnswers), answer.text),
					searchCost: node.searchCost + answer.searchCost},
			)
		}
	}
	return nodes
}

// selectCoordinateSeparator chooses between a space and a newline, for a program that reads tokens and so accepts both.
// It selects the newline exactly if the second coordinate has its own prompt, since the invalid-input tests need the
// separator that the program intends.
func (d sessionFactory) selectCoordinateSeparator(detectedFormat *ioFormat, hints Hints) *ioFormat {
	alternative := detectedFormat.moveSyntax
	switch {
	case hints.Moves != nil:
		return detectedFormat
	case alternative.separator == " ":
		alternative.separator = "\n"
	case alternative.separator == "\n" && detectedFormat.secondCoordinatePromptKeys[""]:
		alternative.separator = " "
	default:
		return detectedFormat
	}
	if alternativeIOFormat, _, _ := d.probeMoveFormat(detectedFormat.setupAnswers,
		alternative); alternativeIOFormat != nil && !alternativeIOFormat.secondCoordinatePromptKeys[""] {
		alternativeIOFormat.setupPrompts = detectedFormat.setupPrompts
		return alternativeIOFormat
	}
	return detectedFormat
}

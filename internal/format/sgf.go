package format

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// This file converts SGF properties to the fields of a Game. The main line takes the first variation at each branch.

var (
	sgfSizePattern      = LazyRegexp(`^(\d+)(?:\s*:\s*(\d+))?$`)
	sgfPointPattern     = LazyRegexp(`^([a-z])(?:([a-z])|(\d+))$`)
	sgfPointListPattern = LazyRegexp(`^[a-t]{2}([ ,:;]+[a-t]{2})*$`)
	sgfConnectPattern   = LazyRegexp(`(\d+) in a row`)
)

// ignoredSGFProperties are the properties of FF[1] to FF[4] that place no stone, although a value may match
// sgfPointListPattern: first the markup properties, then the text properties.
const ignoredSGFProperties = " AR CR DD EL EX L LB LN M MA RG SC SE SL SQ TB TR TW VW " +
	"AN AP BR BT CA CP EV FG GN ID N OT PC RO SO US WR WT "

// maxSGFSetupPoints bounds the time that repeated rectangles can take. The largest board has 400 points.
const maxSGFSetupPoints = 4000

// An sgfGameBuilder accumulates the properties of one game.
type sgfGameBuilder struct {
	Game
	gameType string // gameType is the value of the SGF property GM.
	hasSize  bool   // hasSize means that the game has an SZ property.
	// isFirstSideSpecified means that the SGF property PL or the first move has set WhiteFirst.
	isFirstSideSpecified bool
	// setupPointCount counts the points that the setup properties AB, AW and AE have named.
	setupPointCount int
	// paragraphsByNode has the values of the comment properties C and GC, until they are joined.
	paragraphsByNode map[*Node][]string
}

// An sgfCursor is the insertion point in the game tree: the last node of the variation being parsed.
type sgfCursor struct {
	node       *Node
	moveCount  int
	isMainLine bool
}

// parseSGF returns each game in text.
func parseSGF(text string) (games []Game) {
	for _, tree := range parseSGFTrees(text) {
		builder := sgfGameBuilder{Cols: 15, Rows: 15, Root: new(Node), paragraphsByNode: map[*Node][]string{}}
		builder.Err = cmp.Or(tree.err, builder.applyBoardProperties(tree))
		if builder.Err == nil {
			builder.Err = builder.addTree(tree, sgfCursor{node: builder.Root, isMainLine: true})
		}
		for node, paragraphs := range builder.paragraphsByNode {
			node.Comment = JoinComments(paragraphs...)
		}
		if builder.Err != nil {
			builder.Game = Game{Err: builder.Err}
		}
		games = append(games, builder.Game)
	}
	return games
}

// applyBoardProperties applies the SGF properties GM (game type) and SZ (board size). It runs first, because the row of
// every point depends on the size.
func (b *sgfGameBuilder) applyBoardProperties(tree *sgfTree) error {
	for _, property := range slices.Concat(tree.nodes...) {
		switch value := strings.TrimSpace(property.value); property.name {
		case "GM":
			b.gameType = value
		case "SZ":
			size := sgfSizePattern().FindStringSubmatch(value)
			if size == nil {
				return fmt.Errorf("the SZ value %.20q is not a size", value)
			}
			b.hasSize, b.Cols, b.Rows = true, parseInt(size[1]), parseInt(cmp.Or(size[2], size[1]))
		}
	}
	// Gomoku is also recorded with Go editors, which write GM[1]. Go itself is not played on 15x15.
	isFromGoEditor := b.gameType == "1" && b.hasSize && b.Cols == 15
	if b.gameType != "" && b.gameType != "4" && !isFromGoEditor {
		return fmt.Errorf("GM[%.10s] is not supported: five in a row is GM[4]", b.gameType)
	}
	return nil
}

// addTree adds tree at cursor. It returns an error on the main line. An error in a variation becomes the last node of
// that variation, so that the rest of the game tree is still parsed.
func (b *sgfGameBuilder) addTree(tree *sgfTree, cursor sgfCursor) error {
	for _, node := range tree.nodes {
		if err := b.addNode(node, &cursor); err != nil && cursor.isMainLine {
			return err
		} else if err != nil {
			cursor.node.Children = append(cursor.node.Children, &Node{Err: err})
			return nil //nolint:nilerr // The new node holds the error.
		}
	}
	blackStones, whiteStones := slices.Clone(b.BlackStones), slices.Clone(b.WhiteStones)
	for _, subtree := range tree.subtrees {
		if !slices.Equal(blackStones, b.BlackStones) || !slices.Equal(whiteStones, b.WhiteStones) {
			err := errors.New("it starts from another setup than the main line")
			cursor.node.Children = append(cursor.node.Children, &Node{Err: err})
			break
		}
		if err := b.addTree(subtree, cursor); err != nil {
			return err
		}
		cursor.isMainLine = false
	}
	return nil
}

// addNode applies the properties of one node. Their order in the node has no meaning, so it applies the setup first,
// then the moves, and then the properties that describe the result of both.
func (b *sgfGameBuilder) addNode(properties []sgfProperty, cursor *sgfCursor) error {
	sortOrderByName := map[string]int{"AB": -2, "AW": -2, "AE": -2, "B": -1, "W": -1}
	slices.SortStableFunc(properties, func(p, q sgfProperty) int {
		return sortOrderByName[p.name] - sortOrderByName[q.name]
	})
	for _, property := range properties {
		if err := b.applyProperty(property, cursor); err != nil {
			return err
		}
	}
	return nil
}

func (b *sgfGameBuilder) applyProperty(property sgfProperty, cursor *sgfCursor) error {
	token := strings.ToLower(strings.TrimSpace(property.value))
	switch property.name {
	case "B", "W":
		return b.addMove(sgfProperty{property.name, token}, cursor)
	case "AB", "AW", "AE":
		return b.applySetup(sgfProperty{property.name, token}, *cursor)
	case "PL":
		return b.applySideToMove(token, *cursor)
	case "C", "GC":
		b.paragraphsByNode[cursor.node] = append(b.paragraphsByNode[cursor.node], property.value)
	case "PB", "PW", "DT", "ON", "RE", "RU":
		if cursor.isMainLine {
			return b.applyGameInfo(property, token)
		}
	case "QPR", "QSLW":
		return fmt.Errorf("%v is a renju opening of Gomoku Quest, and the rule renju is not supported", property)
	default:
		isStandard := strings.Contains(ignoredSGFProperties, " "+property.name+" ")
		if !isStandard && sgfPointListPattern().MatchString(strings.TrimSpace(property.value)) {
			return fmt.Errorf("the unknown property %v may hold moves: use B and W for them, or remove it", property)
		}
	}
	return nil
}

// JoinComments concatenates the non-empty comments, separated by blank lines.
func JoinComments(comments ...string) string {
	isEmpty := func(comment string) bool { return comment == "" }
	return strings.Join(slices.DeleteFunc(slices.Clone(comments), isEmpty), "\n\n")
}

// applyGameInfo applies a property of the whole game. token is its value, trimmed and in lower case.
func (b *sgfGameBuilder) applyGameInfo(property sgfProperty, token string) (err error) {
	switch property.name {
	case "PB":
		b.PlayerNames[0] = property.value
	case "PW":
		b.PlayerNames[1] = property.value
	case "DT":
		b.Date = parseDate(token)
	case "ON":
		b.OpeningName = token
	case "RE":
		winner, cause, _ := strings.Cut(token, "+")
		b.Result = map[string]Result{"b": BlackWins, "w": WhiteWins, "0": Draw, "draw": Draw}[winner]
		b.WinCause = ""
		if b.Result == BlackWins || b.Result == WhiteWins {
			b.WinCause = map[string]WinCause{
				"r": ByResignation, "resign": ByResignation, "t": OnTime, "time": OnTime,
			}[cause]
		}
	case "RU":
		if match := sgfConnectPattern().FindStringSubmatch(token); match != nil {
			b.Connect = parseInt(match[1])
		}
		b.Rule, err = parseRule(token)
	}
	return err
}

// parsePoint parses two letters, of which the second counts rows from the top, or a cell name such as "k9".
func (b *sgfGameBuilder) parsePoint(text string) (point Move, ok bool) {
	match := sgfPointPattern().FindStringSubmatch(text)
	if match == nil {
		return point, false
	}
	point = Move{Col: parseLetterCoordinate(match[1]), Row: parseInt(match[3])}
	if match[2] != "" {
		point.Row = b.Rows + 1 - parseLetterCoordinate(match[2])
	}
	return point, true
}

// addMove adds the move of a B or W property at cursor, and checks that the colours alternate.
func (b *sgfGameBuilder) addMove(property sgfProperty, cursor *sgfCursor) error {
	// An empty value is a pass, and so is "tt" on a board that has no such point. A pass adds no move, so the next
	// move, if there is one, fails as out of turn.
	if property.value == "" || property.value == "tt" && max(b.Cols, b.Rows) < 20 {
		return nil
	}
	move, ok := b.parsePoint(property.value)
	if !ok {
		return malformedMoveError(cursor.moveCount, property.value)
	}
	move.Text = property.String()
	isWhite := property.name == "W"
	if cursor.isMainLine {
		if b.Moves = append(b.Moves, move); cursor.moveCount == 0 {
			b.WhiteFirst, b.isFirstSideSpecified = isWhite, true
		}
	}
	if isWhite != b.isWhiteToMove(cursor.moveCount) {
		return fmt.Errorf("move %d, %s, is out of turn", cursor.moveCount+1, move.Text)
	}
	child := &Node{Move: move}
	cursor.node.Children = append(cursor.node.Children, child)
	cursor.node, cursor.moveCount = child, cursor.moveCount+1
	return nil
}

func (g Game) isWhiteToMove(moveCount int) bool {
	return g.WhiteFirst != (moveCount%2 == 1)
}

// applySideToMove applies the lowercase value of the SGF property PL, which names the side to move. Up to format
// version FF[3], the colours may be written as 1 and 2.
func (b *sgfGameBuilder) applySideToMove(color string, cursor sgfCursor) error {
	isWhite, isColor := map[string]bool{"b": false, "1": false, "w": true, "2": true}[color]
	switch {
	case !isColor:
		return fmt.Errorf("the PL value %.20q is not B or W", color)
	case cursor.isMainLine && cursor.moveCount == 0:
		b.WhiteFirst, b.isFirstSideSpecified = isWhite, true
	case isWhite != b.isWhiteToMove(cursor.moveCount):
		return fmt.Errorf("PL[%s] after move %d is out of turn", strings.ToUpper(color), cursor.moveCount)
	}
	return nil
}

// applySetup applies a value of the SGF setup property AB, AW or AE: a point, or a rectangle of points such as "aa:cc".
func (b *sgfGameBuilder) applySetup(property sgfProperty, cursor sgfCursor) error {
	if property.value == "" {
		return nil
	}
	if cursor.moveCount > 0 || !cursor.isMainLine {
		return fmt.Errorf("%v changes the setup after the start of the game, which is not supported", property)
	}
	cornerTexts := strings.SplitN(property.value, ":", 2)
	corner, isCornerValid := b.parsePoint(cornerTexts[0])
	oppositeCorner, isOppositeValid := b.parsePoint(cornerTexts[len(cornerTexts)-1])
	const maxSGFSide = 26
	if !isCornerValid || !isOppositeValid || max(corner.Row, oppositeCorner.Row) > maxSGFSide {
		return fmt.Errorf("%v is not a point or a rectangle of points", property)
	}
	for row := max(corner.Row, oppositeCorner.Row); row >= min(corner.Row, oppositeCorner.Row); row-- {
		for col := min(corner.Col, oppositeCorner.Col); col <= max(corner.Col, oppositeCorner.Col); col++ {
			b.setSetupStone(property.name, Move{col, row, property.String()})
			b.setupPointCount++
		}
	}
	if b.setupPointCount > maxSGFSetupPoints {
		return fmt.Errorf("AB, AW and AE name more than %d points", maxSGFSetupPoints)
	}
	if !b.isFirstSideSpecified {
		b.WhiteFirst = len(b.BlackStones) > len(b.WhiteStones)
	}
	return nil
}

// setSetupStone applies the setup property propertyName to point: AB sets black, AW sets white, and AE clears it.
func (b *sgfGameBuilder) setSetupStone(propertyName string, point Move) {
	b.BlackStones = slices.DeleteFunc(b.BlackStones, point.hasSameCoordinates)
	b.WhiteStones = slices.DeleteFunc(b.WhiteStones, point.hasSameCoordinates)
	switch propertyName {
	case "AB":
		b.BlackStones = append(b.BlackStones, point)
	case "AW":
		b.WhiteStones = append(b.WhiteStones, point)
	}
}

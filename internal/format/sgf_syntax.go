package format

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// An SGF (Smart Game Format) file is a list of game trees. A tree is a sequence of nodes followed by its subtrees, and
// a node is a list of properties with their values:
//
//	(;GM[4]SZ[15] ;B[hh]C[a comment] (;W[ih] ;B[ii]) (;W[gg]))

var (
	// sgfStartPattern also accepts a root node without its semicolon, which some programs omit.
	sgfStartPattern   = LazyRegexp(`^\(\s*(;|[A-Za-z]+\s*\[)`)
	sgfTokenPattern   = LazyRegexp(`(?s)[();]|[A-Za-z]+|\[(?:[^\\\]]|\\.)*\]|\S`)
	sgfCharsetPattern = LazyRegexp(`[\s(;\]](?:CA|ca|ChArset)\s*\[\s*([\w.-]+)\s*\]`)
	sgfEscapePattern  = LazyRegexp(`(?s)\\\n|\\(.)`)
)

// maxSGFDepth limits the recursion over nested variations. No game has more than 400 moves to branch at.
const maxSGFDepth = 1000

// An sgfTree is the parse tree of one SGF game tree, with its properties uninterpreted.
type sgfTree struct {
	nodes    [][]sgfProperty
	subtrees []*sgfTree
	err      error // err is the first syntax error of the whole game. Only the outermost tree has it.
}

// An sgfProperty is one unescaped value with the name of its property, so "AB[aa][bb]" is two of them.
type sgfProperty struct {
	name, value string
}

func (p sgfProperty) String() string {
	return fmt.Sprintf("%s[%.20s]", p.name, p.value)
}

// DeclaredCharset returns the value of the first CA property if text is SGF, and otherwise "".
// text need not be decoded, since SGF's syntax is ASCII in every charset.
func DeclaredCharset(text string) string {
	if !sgfStartPattern().MatchString(trimLeadingSpace(text)) {
		return ""
	}
	if match := sgfCharsetPattern().FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}

// parseSGFTrees returns the outermost trees in text, and ignores the text between them.
func parseSGFTrees(text string) (gameTrees []*sgfTree) {
	var openTrees []*sgfTree
	propertyName, isUTF8 := "", utf8.ValidString(text)
	for _, token := range sgfTokenPattern().FindAllString(text, -1) {
		var err error
		switch depth := len(openTrees); {
		case token == "(":
			tree := new(sgfTree)
			if depth == 0 {
				gameTrees, propertyName = append(gameTrees, tree), ""
			} else {
				openTrees[depth-1].subtrees = append(openTrees[depth-1].subtrees, tree)
			}
			if openTrees = append(openTrees, tree); depth == maxSGFDepth {
				err = fmt.Errorf("malformed SGF: variations are nested more than %d deep", maxSGFDepth)
			}
		case depth == 0:
		case token == ")":
			openTrees = openTrees[:depth-1]
		case token == ";":
			openTrees[depth-1].nodes = append(openTrees[depth-1].nodes, nil)
		case len(token) > 1 && token[0] == '[':
			err = openTrees[depth-1].addValue(propertyName, token[1:len(token)-1], isUTF8)
		case token[0] < utf8.RuneSelf && unicode.IsLetter(rune(token[0])):
			propertyName = normalizeSGFName(token)
		case token == "[":
			err = fmt.Errorf(`malformed SGF: the value of property %.20s has no closing "]"`, propertyName)
		default:
			err = fmt.Errorf(`malformed SGF: unexpected %q after property %.20s. In a value, write "]" as "\]"`,
				token, propertyName)
		}
		if err != nil {
			openTrees[0].err = cmp.Or(openTrees[0].err, err)
		}
	}
	if len(openTrees) > 0 {
		openTrees[0].err = cmp.Or(openTrees[0].err, errors.New(`truncated SGF: a ")" is missing`))
	}
	return gameTrees
}

// addValue unescapes rawValue, and adds it to the last node. isUTF8 says whether the whole file is valid UTF-8.
func (t *sgfTree) addValue(propertyName, rawValue string, isUTF8 bool) error {
	if len(t.subtrees) > 0 {
		return fmt.Errorf("malformed SGF: property %.20s follows a variation, and is not in one", propertyName)
	}
	// In Shift JIS, GBK and Big5, the second byte of a character may equal a backslash. Parsed as an escape, it would
	// escape the closing "]" and extend the value over the next move.
	for i := 1; i < len(rawValue) && !isUTF8; i++ {
		if rawValue[i] == '\\' && rawValue[i-1] >= utf8.RuneSelf {
			return fmt.Errorf("the value of property %.20s is not UTF-8, so its end is ambiguous: "+
				"convert the file to UTF-8, or name its charset, as in CA[Shift_JIS]", propertyName)
		}
	}
	if t.nodes == nil {
		t.nodes = append(t.nodes, nil)
	}
	value := rawValue
	if strings.ContainsAny(value, "\r\\") {
		// A backslash makes the next character literal, except that it removes a line break.
		value = strings.ReplaceAll(strings.ReplaceAll(value, "\r\n", "\n"), "\r", "\n")
		value = sgfEscapePattern().ReplaceAllString(value, "$1")
	}
	t.nodes[len(t.nodes)-1] = append(t.nodes[len(t.nodes)-1], sgfProperty{propertyName, value})
	return nil
}

// normalizeSGFName returns the FF[4] form of a property name. Up to FF[3] a name may have lowercase letters, which do
// not count: "AddBlack" is AB. A name of one or two letters, such as "sz", is only in the wrong case.
func normalizeSGFName(name string) string {
	if len(name) <= 2 || name == strings.ToLower(name) {
		return strings.ToUpper(name)
	}
	return strings.Join(strings.FieldsFunc(name, unicode.IsLower), "")
}

package text

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// JoinList joins items with commas and a final conjunction: "a", "a or b", "a, b or c".
func JoinList[S ~string](items []S, conjunction string) string {
	var list strings.Builder
	for i, item := range items {
		switch {
		case i == 0:
		case i == len(items)-1:
			list.WriteString(" " + conjunction + " ")
		default:
			list.WriteString(", ")
		}
		list.WriteString(string(item))
	}
	return list.String()
}

// FormatCount returns count followed by noun, in the plural unless count is 1: "1 move", "2 moves".
func FormatCount(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprint(count, " ", noun)
}

// Capitalize returns s with its first letter in upper case.
func Capitalize(s string) string {
	firstRune, byteCount := utf8.DecodeRuneInString(s)
	if byteCount == 0 {
		return s
	}
	return string(unicode.ToUpper(firstRune)) + s[byteCount:]
}

// ParseChoice returns the element of choices that equals input, ignoring case and surrounding white space.
// If there is none, the error lists the choices and says that input is not description, such as "a style".
func ParseChoice[S ~string](input, description string, choices []S) (S, error) {
	i := slices.IndexFunc(choices, func(choice S) bool {
		return strings.EqualFold(string(choice), strings.TrimSpace(input))
	})
	if i < 0 {
		return "", fmt.Errorf("%.20q is not %s: choose %s", input, description, JoinList(choices, "or"))
	}
	return choices[i], nil
}

// NBSP is the no-break space.
const NBSP = "\u00a0"

// Wrap breaks each line of s at spaces to fit 80 columns, and then replaces each [NBSP] with a space.
// Unlike ansi.Wordwrap, it does not break at hyphens, so flags and file names stay intact.
func Wrap(s string) string {
	const maxLineWidth = 80
	lines := strings.Split(s, "\n")
	for i, line := range lines {
		words, lineWidth := strings.Split(line, " "), -1
		for j, word := range words {
			if lineWidth += 1 + ansi.StringWidth(word); lineWidth > maxLineWidth && j > 0 {
				words[j], lineWidth = "\n"+word, ansi.StringWidth(word)
			}
		}
		lines[i] = strings.ReplaceAll(strings.Join(words, " "), " \n", "\n")
	}
	return strings.ReplaceAll(strings.Join(lines, "\n"), NBSP, " ")
}

package format

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"strings"
)

var (
	urlStartPattern = LazyRegexp(`(?i)^(https?://|(www\.)?(gomocalc|playok)\.com/)`)
	// The moves are the fragment of a Gomocalc URL, as in gomocalc.com/#/h8i9.
	gomocalcURLPattern = LazyRegexp(`(?i)^(?:https?://)?(?:www\.)?gomocalc\.com/[^#]*#/?(.*)$`)
	// After "gm", a PlayOK URL has "+" and the moves, "." and a whole record in base64, or only the ID of a game.
	playOKURLPattern = LazyRegexp(`(?i)^(?:https?://)?(?:www\.)?playok\.com/.*[?&]g=gm([+.]?)([^&#]*)`)
	urlMovePattern   = LazyRegexp(`[a-z]\d+|.+`)
)

// IsURL reports whether text starts with the URL of a web page.
func IsURL(text string) bool {
	return urlStartPattern().MatchString(text)
}

// parseURLs parses one URL per line. Nothing is downloaded, so each URL must contain its game.
func parseURLs(text string) (games []Game) {
	for _, line := range nonBlankLines(text) {
		games = append(games, parseURL(strings.TrimSpace(line)))
	}
	return games
}

func parseURL(rawURL string) Game {
	if unescaped, err := url.PathUnescape(rawURL); err == nil {
		rawURL = unescaped
	}
	if match := gomocalcURLPattern().FindStringSubmatch(rawURL); match != nil {
		return Game{Cols: 15, Rows: 15, IsSizeAssumed: true}.withURLMoves(match[1])
	}
	switch match := playOKURLPattern().FindStringSubmatch(rawURL); {
	case match == nil:
		return Game{Err: fmt.Errorf("%.60q is not the URL of a game on Gomocalc or PlayOK", rawURL)}
	case match[1] == "+":
		return Game{Cols: 15, Rows: 15, Rule: ExactlyFive}.withURLMoves(match[2])
	case match[1] == ".":
		return parsePlayOKBase64(match[2])
	}
	return Game{Err: errors.New("that PlayOK URL has only the ID of a game: download its record, and give that file")}
}

// withURLMoves returns g with the moves of moveList, which has no separators.
func (g Game) withURLMoves(moveList string) Game {
	return g.withCellNameMoves(urlMovePattern().FindAllString(strings.ToLower(moveList), -1))
}

// parsePlayOKBase64 parses a PlayOK record that is encoded in either alphabet of base64, with or without padding.
func parsePlayOKBase64(encoded string) Game {
	record, err := base64.RawStdEncoding.DecodeString(strings.NewReplacer("-", "+", "_", "/", "=", "").Replace(encoded))
	if err != nil {
		return Game{Err: fmt.Errorf("the record in that PlayOK URL is malformed: %w", err)}
	}
	return parsePlayOK(string(record))[0]
}

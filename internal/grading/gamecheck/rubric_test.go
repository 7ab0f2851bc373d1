package gamecheck

import (
	"strings"
	"testing"
)

func TestBuiltInRubricsLoad(t *testing.T) {
	for _, name := range []string{"full-game", "console-lab", "computer-first", "two-players"} {
		if rubric, err := LoadRubric(name); err != nil || rubric.Name != name || !rubric.requiresCriterion(PlacesMark) {
			t.Errorf("%s: got %+v and error %v, expected a rubric that requires places-mark", name, rubric, err)
		}
	}
}

func TestParseRubricReportsInvalidContent(t *testing.T) {
	const base = "extends = 'full-game'\n"
	for content, expected := range map[string]string{
		"":                                       "no required criterion",
		"criteria = [":                           "line 1",
		base + "weights = []":                    `line 2: unknown key "weights"`,
		"extends = 'mine.toml'":                  `extends is "mine.toml"`,
		"criteria = [{id = 'wins', points = 1}]": `unknown criterion "wins"`,
		"criteria = [{id = 'ends-game', points = nan}]":                               "ends-game has points = NaN",
		"criteria = [{id = 'ends-game', points = 1}, {id = 'ends-game', points = 1}]": "listed twice",
		base + "hints.ann.moves = ['1', '2']":                                         `hints for "ann": moves has 2`,
		base + `hints.ann.answers = ["\u0003"]`:                                       "control character",
		base + "hints.ann.win = ['']":                                                 "is empty",
	} {
		if _, err := parseRubric([]byte(content)); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%q: got error %v, expected %q", content, err, expected)
		}
	}
}

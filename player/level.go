package player

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Level is a difficulty level of the computer: a name, or a number from "1" to "10".
type Level string

// The named levels. Levels 5 to 9 have only numbers.
const (
	Random Level = "random" // Random, level 1, plays a uniformly random empty cell.
	Easy   Level = "easy"   // Easy, level 2, takes an immediate win, but sometimes does not block.
	Medium Level = "medium" // Medium, level 3, takes an immediate win and blocks the opponent's.
	Hard   Level = "hard"   // Hard, level 4, plays as Medium, and also creates forks and defends against them.
	// Perfect, level 10, plays optimally where it can prove the result, and searches elsewhere.
	Perfect Level = "perfect"
)

// LevelChoices describes the valid levels, for help texts and error messages.
const LevelChoices = "1 to 10, or random (1), easy (2), medium (3), hard (4) or perfect (10)"

// Levels returns the ten levels in ascending strength, using the name of each level that has one.
func Levels() []Level {
	return []Level{Random, Easy, Medium, Hard, "5", "6", "7", "8", "9", Perfect}
}

// Number returns the level's number from 1 to 10, or 0 if the level is invalid.
func (l Level) Number() int {
	if number, err := strconv.Atoi(string(l)); err == nil && 1 <= number && number <= len(Levels()) {
		return number
	}
	return slices.Index(Levels(), l) + 1
}

// ParseLevel parses a level number or a case-insensitive name, and returns the canonical form that [Levels] uses.
func ParseLevel(text string) (Level, error) {
	number := Level(strings.ToLower(strings.TrimSpace(text))).Number()
	if number == 0 {
		return "", fmt.Errorf("%.20q is not a level: choose from %s", text, LevelChoices)
	}
	return Levels()[number-1], nil
}

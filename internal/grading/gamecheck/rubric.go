package gamecheck

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/pelletier/go-toml/v2"

	"example.com/tictactoe/internal/text"
)

// A CriterionID names a behavior that a rubric can require.
type CriterionID string

// The criteria, which docs/assignments.md defines.
const (
	ShowsBoard           CriterionID = "shows-board"
	NumbersCells         CriterionID = "numbers-cells"
	ShowsDashes          CriterionID = "shows-dashes"
	ShowsEveryMove       CriterionID = "shows-every-move"
	RepeatsBoard         CriterionID = "repeats-board"
	PlacesMark           CriterionID = "places-mark"
	AlternatesTurns      CriterionID = "alternates-turns"
	RejectsOccupied      CriterionID = "rejects-occupied"
	RejectsOutOfRange    CriterionID = "rejects-out-of-range"
	RejectsNonNumeric    CriterionID = "rejects-non-numeric"
	DetectsWin           CriterionID = "detects-win"
	NamesWinner          CriterionID = "names-winner"
	DetectsTie           CriterionID = "detects-tie"
	EndsGame             CriterionID = "ends-game"
	PlayAgain            CriterionID = "play-again"
	ExitCommand          CriterionID = "exit-command"
	CustomMarks          CriterionID = "custom-marks"
	ComputerMovesLegally CriterionID = "computer-moves-legally"
	ComputerMovesFirst   CriterionID = "computer-moves-first"
	ComputerPlaysX       CriterionID = "computer-plays-x"
	ComputerVaries       CriterionID = "computer-varies"
)

func listCriterionIDs() []CriterionID {
	return []CriterionID{
		ShowsBoard, NumbersCells, ShowsDashes, ShowsEveryMove, RepeatsBoard, PlacesMark, AlternatesTurns,
		RejectsOccupied, RejectsOutOfRange, RejectsNonNumeric, DetectsWin, NamesWinner, DetectsTie, EndsGame, PlayAgain,
		ExitCommand, CustomMarks, ComputerMovesLegally, ComputerMovesFirst, ComputerPlaysX, ComputerVaries,
	}
}

// A Criterion is one graded requirement of a rubric.
type Criterion struct {
	ID            CriterionID `toml:"id"`
	Points        float64     `toml:"points"`
	IsExtraCredit bool        `toml:"extra_credit"`
	IsOptional    bool        `toml:"optional"` // whether a missing feature yields StatusNotApplicable
}

// Hints override the detected input format and result messages of one submission. A nil field is detected.
type Hints struct {
	Answers    []string `toml:"answers"` // the answers to the setup prompts
	Moves      []string `toml:"moves"`   // the input for each of the nine cells; "\n" separates lines
	WinPhrases []string `toml:"win"`
	TiePhrases []string `toml:"tie"`
}

// A Rubric is the criteria of an assignment.
type Rubric struct {
	Name           string           `toml:"-"`
	BaseRubricName string           `toml:"extends"` // the built-in rubric that supplies omitted lists
	Criteria       []Criterion      `toml:"criteria"`
	ManualChecks   []string         `toml:"manual"` // requirements that only a reader of the source can check
	HintsByName    map[string]Hints `toml:"hints"`  // by the name of a submission's row, a student's name or an ID
}

// DefaultRubricName is the rubric for a program that turns out to be interactive.
const DefaultRubricName = "full-game"

//go:embed rubrics/*.toml
var builtInRubrics embed.FS

// ListRubricNames returns the names of the built-in rubrics.
func ListRubricNames() (names []string) {
	entries, _ := builtInRubrics.ReadDir("rubrics") // The directory is embedded.
	for _, entry := range entries {
		names = append(names, strings.TrimSuffix(entry.Name(), ".toml"))
	}
	return names
}

// LoadRubric returns the built-in rubric of that name, or else the one in that TOML file.
func LoadRubric(name string) (*Rubric, error) {
	content, err := builtInRubrics.ReadFile("rubrics/" + name + ".toml")
	if err != nil {
		content, err = readRubricFile(name)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%q is neither a file nor one of %s", name, text.JoinList(ListRubricNames(), "and"))
	} else if err != nil {
		return nil, err
	}
	rubric, err := parseRubric(content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	rubric.Name = strings.TrimSuffix(filepath.Base(name), ".toml")
	return rubric, nil
}

// LoadDefaultRubric returns the rubric named DefaultRubricName.
func LoadDefaultRubric() *Rubric {
	rubric, _ := LoadRubric(DefaultRubricName) // The rubric is embedded, and a test loads it.
	return rubric
}

func readRubricFile(path string) ([]byte, error) {
	const maxRubricBytes = 1 << 20
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, maxRubricBytes+1))
	if len(content) > maxRubricBytes {
		return nil, fmt.Errorf("%s exceeds %d bytes", path, maxRubricBytes)
	}
	return bytes.TrimPrefix(content, []byte("\ufeff")), err
}

func parseRubric(content []byte) (*Rubric, error) {
	var rubric Rubric
	err := toml.NewDecoder(bytes.NewReader(content)).DisallowUnknownFields().Decode(&rubric)
	if unknownKeys, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknownKeys.Errors[0].Position()
		return nil, fmt.Errorf("line %d: unknown key %q", line, strings.Join(unknownKeys.Errors[0].Key(), "."))
	} else if decodeErr, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := decodeErr.Position()
		return nil, fmt.Errorf("line %d: %w", line, err)
	} else if err != nil {
		return nil, err
	}
	if rubric.BaseRubricName != "" {
		if !slices.Contains(ListRubricNames(), rubric.BaseRubricName) {
			return nil, fmt.Errorf("extends is %q, expected %s", rubric.BaseRubricName,
				text.JoinList(ListRubricNames(), "or"))
		}
		base, err := LoadRubric(rubric.BaseRubricName)
		if err != nil {
			return nil, err
		}
		if rubric.Criteria == nil {
			rubric.Criteria = base.Criteria
		}
		if rubric.ManualChecks == nil {
			rubric.ManualChecks = base.ManualChecks
		}
	}
	return &rubric, rubric.validate()
}

func (r *Rubric) validate() error {
	const maxPoints = 1e6
	for i, c := range r.Criteria {
		switch {
		case !slices.Contains(listCriterionIDs(), c.ID):
			return fmt.Errorf(
				"unknown criterion %q: the criteria are %s",
				c.ID,
				text.JoinList(listCriterionIDs(), "and"),
			)
		case !(c.Points > 0 && c.Points <= maxPoints): // This form also rejects NaN.
			return fmt.Errorf("%s has points = %v, expected more than 0 and at most %.0f", c.ID, c.Points, maxPoints)
		case slices.ContainsFunc(r.Criteria[:i], func(earlier Criterion) bool { return earlier.ID == c.ID }):
			return fmt.Errorf("%s is listed twice", c.ID)
		}
	}
	if !slices.ContainsFunc(r.Criteria, func(c Criterion) bool { return !c.IsExtraCredit }) {
		return errors.New("there is no required criterion: set criteria or extends")
	}
	for _, name := range slices.Sorted(maps.Keys(r.HintsByName)) {
		if err := r.HintsByName[name].validate(); err != nil {
			return fmt.Errorf("hints for %q: %w", name, err)
		}
	}
	return nil
}

func (h Hints) validate() error {
	const maxInputBytes = 200 // A terminal's line buffer is small.
	if distinctCount := len(slices.Compact(slices.Sorted(slices.Values(h.Moves)))); h.Moves != nil &&
		(len(h.Moves) != cellCount || distinctCount != cellCount) {
		return fmt.Errorf(
			"moves has %d distinct inputs in %d, expected one for each of the 9 cells",
			distinctCount,
			len(h.Moves),
		)
	}
	for _, input := range slices.Concat(h.Answers, strings.Split(strings.Join(h.Moves, "\n"), "\n")) {
		if len(input) > maxInputBytes || strings.ContainsFunc(input, unicode.IsControl) {
			return fmt.Errorf("the input %.40q has a control character, or exceeds %d bytes", input, maxInputBytes)
		}
	}
	if slices.Contains(slices.Concat(h.WinPhrases, h.TiePhrases), "") {
		return errors.New("a phrase in win or tie is empty")
	}
	return nil
}

// FindHints returns the hints under the first of names that has any.
func (r *Rubric) FindHints(names ...string) (hints Hints, ok bool) {
	for _, name := range names {
		if hints, ok = r.HintsByName[name]; ok && name != "" {
			return hints, true
		}
	}
	return Hints{}, false
}

func (r *Rubric) hasCriterion(id CriterionID) bool {
	return slices.ContainsFunc(r.Criteria, func(c Criterion) bool { return c.ID == id })
}

func (r *Rubric) requiresCriterion(id CriterionID) bool {
	return slices.ContainsFunc(
		r.Criteria,
		func(c Criterion) bool { return c.ID == id && !c.IsExtraCredit && !c.IsOptional },
	)
}

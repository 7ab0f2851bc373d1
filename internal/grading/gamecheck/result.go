package gamecheck

import (
	"math"
	"slices"
)

// A Status is the outcome of one criterion.
type Status string

// The statuses. Only the first two count toward the grade.
const (
	StatusPass          Status = "pass"
	StatusFail          Status = "fail"
	StatusUndetermined  Status = "undetermined"
	StatusNotApplicable Status = "not-applicable"
)

// A finding is what one run shows about one criterion.
type finding struct {
	criterion        CriterionID
	status           Status
	summary          string
	evidence         Evidence
	isMissingFeature bool // whether the failure is that the program lacks the feature, which a rubric may allow

	rerunTest    testFunc   // repeats the run that produced the finding
	reducedTests []testFunc // tests that may fail with less input, the shortest first
}

func newPass(criterion CriterionID) finding {
	return finding{criterion: criterion, status: StatusPass}
}

func newFailure(criterion CriterionID, summary string, evidence Evidence) finding {
	return finding{criterion: criterion, status: StatusFail, summary: summary, evidence: evidence}
}

func newMissingFeatureFailure(criterion CriterionID, summary string, evidence Evidence) finding {
	return finding{criterion: criterion, status: StatusFail, summary: summary, evidence: evidence,
		isMissingFeature: true}
}

func newUndetermined(criterion CriterionID, summary string, evidence Evidence) finding {
	return finding{criterion: criterion, status: StatusUndetermined, summary: summary, evidence: evidence}
}

// A CriterionResult is the outcome of one criterion of a rubric.
type CriterionResult struct {
	Criterion
	Status   Status
	Summary  string // the reason for Status, or "" for StatusPass
	Evidence        // set if Status is StatusFail or StatusUndetermined
}

// EarnedPoints returns nil if the criterion does not count toward the grade.
func (c CriterionResult) EarnedPoints() *float64 {
	switch c.Status {
	case StatusPass:
		return &c.Points
	case StatusFail:
		return new(0.0)
	default:
		return nil
	}
}

// A Result is the outcome of the check of one game.
type Result struct {
	Rubric *Rubric
	// Err is why the program has no grade. Evidence then holds the transcript so far, if any.
	Err error
	Evidence

	IOFormatDescription string // the detected players and move format, in English
	HasComputer         bool
	Criteria            []CriterionResult
}

// ListCriteria returns the required criteria that have status.
func (r *Result) ListCriteria(status Status) []CriterionResult {
	return slices.DeleteFunc(slices.Clone(r.Criteria), func(c CriterionResult) bool {
		return c.Status != status || c.IsExtraCredit
	})
}

// GradePercent returns the share of the required points that was earned, among the criteria that passed or failed.
// It returns nil if the program has no grade.
func (r *Result) GradePercent() *float64 {
	earned, lost := sumPoints(r.ListCriteria(StatusPass)), sumPoints(r.ListCriteria(StatusFail))
	if r.Err != nil || earned+lost == 0 {
		return nil
	}
	return new(math.Round(1000*earned/(earned+lost)) / 10)
}

// ExtraCredit returns the points earned for extra-credit criteria, or nil if the program has no grade.
func (r *Result) ExtraCredit() *float64 {
	if r.Err != nil {
		return nil
	}
	return new(sumPoints(slices.DeleteFunc(slices.Clone(r.Criteria), func(c CriterionResult) bool {
		return c.Status != StatusPass || !c.IsExtraCredit
	})))
}

func sumPoints(criteria []CriterionResult) (sum float64) {
	for _, c := range criteria {
		sum += c.Points
	}
	return sum
}

package scenario

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/onsi/gomega"
	"github.com/onsi/gomega/types"

	"github.com/hookcert/hookcert/reports"
)

// expectation is one assertion, to be made once the run is over. With no level, it has the check's.
type expectation struct {
	actual  any
	matcher types.GomegaMatcher
	level   reports.Level
}

func (e expectation) rank() int {
	if _, isUser := e.actual.(*User); isUser {
		return 1
	}
	return 0
}

// Verdict is what a scenario showed.
type Verdict struct {
	Status reports.Status
	// Level is that of the assertion that failed, or else the one that was asked for.
	Level   reports.Level
	Message string
}

// Expect records an assertion at the level of the check.
func (s *Scenario) Expect(actual any, matcher types.GomegaMatcher) { s.expect(actual, matcher, "") }

// Require records an assertion whose failure fails the run, whatever the level of the check.
func (s *Scenario) Require(actual any, matcher types.GomegaMatcher) {
	s.expect(actual, matcher, reports.Must)
}

// Advise records an assertion whose failure is only a warning, whatever the level of the check.
func (s *Scenario) Advise(actual any, matcher types.GomegaMatcher) {
	s.expect(actual, matcher, reports.Should)
}

// Fail records a failure, at the level of the check, that the story has seen for itself.
func (s *Scenario) Fail(format string, args ...any) {
	s.Expect(fmt.Sprintf(format, args...), Satisfy(func(problem string) string { return problem }))
}

func (s *Scenario) expect(actual any, matcher types.GomegaMatcher, level reports.Level) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.expectations = append(s.expectations, expectation{actual, matcher, level})
}

// Assert makes the recorded assertions with Gomega and calls conclude once, from Gomega's fail handler if one
// fails. A failure stands even if the story ended early, but a warning must not hide that a must went unseen.
func (s *Scenario) Assert(level reports.Level, conclude func(Verdict)) {
	s.mu.Lock()
	expectations, ending := slices.Clone(s.expectations), s.ending
	s.mu.Unlock()
	// A wrong answer comes first, since it explains the wrong balance that follows from it.
	slices.SortStableFunc(expectations, func(a, b expectation) int { return a.rank() - b.rank() })
	hold := func(at reports.Level, otherwise reports.Status) bool {
		g := gomega.NewGomega(func(message string, _ ...int) { conclude(Verdict{otherwise, at, message}) })
		return !slices.ContainsFunc(expectations, func(e expectation) bool {
			return cmp.Or(e.level, level) == at && !g.Expect(e.actual).To(e.matcher)
		})
	}
	unseen := ending.Status == reports.Inconclusive && level == reports.Must
	switch {
	case !hold(reports.Must, reports.Fail), !unseen && !hold(reports.Should, reports.Warn):
	case ending.Status != "":
		conclude(Verdict{ending.Status, level, ending.Reason})
	default:
		conclude(Verdict{reports.Pass, level, s.summary()})
	}
}

// Judge is Assert for a caller that only wants the verdict.
func (s *Scenario) Judge(level reports.Level) (verdict Verdict) {
	s.Assert(level, func(v Verdict) { verdict = v })
	return verdict
}

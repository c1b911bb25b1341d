package check

import (
	"github.com/onsi/gomega"
	"github.com/onsi/gomega/types"

	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
)

// Assertion is Gomega's, for a story. It takes this package's matchers and any of Gomega's own.
type Assertion struct {
	story  *story.Scenario
	actual any
	level  reports.Level
}

// Expect begins an assertion at the level of the check. A must that is not met ends the story at that line.
func (s *Scenario) Expect(actual any) Assertion {
	return Assertion{s.story(), actual, s.story().Options.Level}
}

// Require begins an assertion that fails the run, whatever the level of the check.
func (s *Scenario) Require(actual any) Assertion { return Assertion{s.story(), actual, Must} }

// Advise begins an assertion that only gives advice, whatever the level of the check.
func (s *Scenario) Advise(actual any) Assertion { return Assertion{s.story(), actual, Should} }

// To says whether the matcher holds. A wording.Message as the description replaces the matcher's own words.
func (a Assertion) To(matcher types.GomegaMatcher, description ...any) bool {
	says, plain := split(description)
	own, isOwn := matcher.(*story.Matcher)
	if !isOwn {
		return a.gomega(says).To(matcher, plain...)
	}
	holds, err := own.Match(a.actual)
	if err != nil {
		a.fail(wording.Say("expectation-failed", err))
	}
	if own.Record(a.story, a.level, says) {
		a.story.Fail()
	}
	return holds && err == nil
}

// NotTo says whether the matcher does not hold.
func (a Assertion) NotTo(matcher types.GomegaMatcher, description ...any) bool {
	says, plain := split(description)
	return a.gomega(says).NotTo(matcher, plain...)
}

// split tells a description that is a message from one in Gomega's form.
func split(description []any) (says wording.Message, plain []any) {
	if len(description) == 1 {
		if message, ok := description[0].(wording.Message); ok {
			return message, nil
		}
	}
	return says, description
}

func (a Assertion) gomega(says wording.Message) types.Assertion {
	return gomega.NewGomega(func(failure string, _ ...int) {
		a.fail(wording.First(says, wording.Say("expectation-failed", failure)))
	}).Expect(a.actual)
}

func (a Assertion) fail(how wording.Message) {
	a.story.Expect(record.Unmet(a.level, how))
	if a.level != Should {
		a.story.Fail()
	}
}

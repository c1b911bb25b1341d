package scenario

import (
	"context"
	"slices"

	"github.com/hookcert/hookcert/reports"
)

// Context ends when the scenario is stopped.
func (s *Scenario) Context() context.Context { return s.ctx }

// Blame marks the delivery's latest step in the timeline as wrong.
func (d *Delivery) Blame() { d.scenario.blame(d.step) }

// Unmet is an assertion that does not hold. Level is empty where it is that of the check.
type Unmet struct {
	Actual  any
	Level   reports.Level
	Message string
}

// Unmet lists every assertion that does not hold, for a caller that sorts failures by what they are about.
func (s *Scenario) Unmet() (unmet []Unmet) {
	s.mu.Lock()
	expectations := slices.Clone(s.expectations)
	s.mu.Unlock()
	for _, e := range expectations {
		if holds, _ := e.matcher.Match(e.actual); !holds {
			unmet = append(unmet, Unmet{e.actual, e.level, e.matcher.FailureMessage(e.actual)})
		}
	}
	return unmet
}

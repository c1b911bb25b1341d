package scenario

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hookcert/hookcert/reports"
)

const (
	// Past mostSteps, only wrong steps and readings are kept, up to as many again.
	mostSteps = 40
	// Bodies are kept for the first steps and the wrong ones.
	stepsWithBody = 4
	bodyLength    = 700
)

// Step adds a line to the timeline, and returns its index, or -1 if there was no room.
func (s *Scenario) Step(step reports.Step) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	room := mostSteps
	if step.Wrong || step.Kind == reports.StepReading || step.Kind == reports.StepFault {
		room *= 2
	}
	if len(s.steps) >= room {
		return -1
	}
	if step.AtMs == 0 {
		step.AtMs = s.session.sinceStart(time.Now())
	}
	if len(s.steps) >= stepsWithBody && !step.Wrong {
		step.Body = ""
	}
	s.steps = append(s.steps, step)
	return len(s.steps) - 1
}

func (s *Session) sinceStart(t time.Time) int64 { return t.Sub(s.started).Milliseconds() }

func (s *Scenario) record(d *Delivery, a Attempt, wrong bool) int {
	return s.Step(reports.Step{
		AtMs: s.session.sinceStart(a.Sent), Kind: reports.StepDelivery, Wrong: wrong,
		Text:   s.session.Clean(d.describe()),
		Body:   s.session.redactor.Clean(string(a.Request.Body), bodyLength),
		Answer: s.session.answer(a.Reply), TookMs: a.Took.Milliseconds(),
	})
}

// blame marks the step at the index as one that made the check fail.
func (s *Scenario) blame(index int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if index >= 0 {
		s.steps[index].Wrong = true
	}
}

// Evidence returns the timeline.
func (s *Scenario) Evidence() []reports.Step {
	s.mu.Lock()
	defer s.mu.Unlock()
	steps := slices.Clone(s.steps)
	slices.SortStableFunc(steps, func(a, b reports.Step) int { return int(a.AtMs - b.AtMs) })
	return steps
}

// Remark adds something that was measured to the message of a check that passes.
func (s *Scenario) Remark(format string, args ...any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if remark := fmt.Sprintf(format, args...); !slices.Contains(s.remarks, remark) {
		s.remarks = append(s.remarks, remark)
	}
}

// summary says what a scenario that met every expectation saw, and what it could not see.
func (s *Scenario) summary() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	var statuses []string
	for _, d := range s.deliveries {
		if d.Last.Status != 0 {
			statuses = append(statuses, fmt.Sprint(d.Last.Status))
		}
	}
	slices.Sort(statuses)
	var parts []string
	if len(statuses) > 0 {
		parts = append(parts, "answered "+strings.Join(slices.Compact(statuses), ", "))
	}
	if s.sawEffects() {
		parts = append(parts, "the effects were right")
	} else if len(s.users) > 0 {
		parts = append(parts, "effects were not seen")
	}
	return strings.Join(append(parts, s.remarks...), "; ")
}

// SawEffects says whether any user's balance was read and judged.
func (s *Scenario) SawEffects() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.sawEffects()
}

func (s *Scenario) sawEffects() bool {
	return slices.ContainsFunc(s.users, func(u *User) bool { return u.judged })
}

// Cite adds an attempt at any scenario's delivery to the timeline, as a step that was wrong.
func (s *Scenario) Cite(d *Delivery, a Attempt) { s.record(d, a, true) }

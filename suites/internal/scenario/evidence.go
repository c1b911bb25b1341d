package scenario

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hookcert/hookcert/reports"
)

const (
	// A scenario remembers this many steps, and a report shows mostShown. Past either, there is as much
	// room again for wrong steps, readings and faults.
	mostSteps, mostShown = 400, 40
	// A report shows the bodies of the first steps, and of those that lead up to a wrong one.
	stepsWithBody = 4
	bodyLength    = 700
)

// step is a line of the timeline, and the user that it is about, if any.
type step struct {
	reports.Step
	user *User
}

func fits(s reports.Step, taken, room int) bool {
	return taken < room || taken < 2*room && (s.Wrong || s.Kind == reports.StepReading || s.Kind == reports.StepFault)
}

// Step adds a line to the timeline.
func (s *Scenario) Step(line reports.Step) { s.stepAbout(nil, line) }

// stepAbout returns the step's index, or -1 if there was no room.
func (s *Scenario) stepAbout(user *User, line reports.Step) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !fits(line, len(s.steps), mostSteps) {
		return -1
	}
	if line.AtMs == 0 {
		line.AtMs = s.session.sinceStart(time.Now())
	}
	s.steps = append(s.steps, step{line, user})
	return len(s.steps) - 1
}

func (s *Session) sinceStart(t time.Time) int64 { return t.Sub(s.started).Milliseconds() }

func (s *Scenario) record(d *Delivery, a Attempt, wrong bool) int {
	return s.stepAbout(d.owner, reports.Step{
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

func (s *Scenario) timeline() []step {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.SortedStableFunc(slices.Values(s.steps), func(a, b step) int { return int(a.AtMs - b.AtMs) })
}

// Evidence returns the timeline.
func (s *Scenario) Evidence() []reports.Step { return shown(s.timeline()) }

// Digest is Evidence for a story that tells the same thing many times. Where a user's books went wrong, it
// leaves out the users whose books are right; and it tells attempts that went alike once.
func (s *Scenario) Digest() []reports.Step {
	steps := s.timeline()
	wronged, sentTo := map[*User]bool{}, map[*User]bool{}
	for _, st := range steps {
		wronged[st.user] = wronged[st.user] || st.Wrong && st.Kind == reports.StepReading
		sentTo[st.user] = sentTo[st.user] || st.Kind == reports.StepDelivery
	}
	// A bystander's wrong balance is explained by what was sent to others.
	if slices.ContainsFunc(steps, func(st step) bool { return wronged[st.user] && sentTo[st.user] }) {
		steps = slices.DeleteFunc(steps, func(st step) bool { return st.user != nil && !wronged[st.user] && !st.Wrong })
	}
	var folded []step
	for len(steps) > 0 {
		first, n := steps[0], 1
		for ; n < len(steps) && first.Kind == reports.StepDelivery && steps[n].Text == first.Text && steps[n].Answer == first.Answer; n++ {
			first.Wrong = first.Wrong || steps[n].Wrong
		}
		if n > 1 {
			first.Text += fmt.Sprintf(", %d times", n)
		}
		folded, steps = append(folded, first), steps[n:]
	}
	return shown(folded)
}

func shown(steps []step) (lines []reports.Step) {
	for i, st := range steps {
		leadsUp := slices.ContainsFunc(steps[i:min(i+stepsWithBody, len(steps))], func(later step) bool { return later.Wrong })
		if i >= stepsWithBody && !leadsUp {
			st.Body = ""
		}
		if fits(st.Step, len(lines), mostShown) {
			lines = append(lines, st.Step)
		}
	}
	return lines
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

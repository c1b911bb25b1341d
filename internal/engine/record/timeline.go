package record

import (
	"reflect"
	"slices"

	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
)

const (
	// A story remembers this many steps, and a report shows mostShown. Past either, there is as much
	// room again for wrong steps, readings and faults.
	mostSteps, mostShown = 400, 40
	// A report shows the bodies of the first steps, and of those that lead up to a wrong one.
	stepsWithBody = 4
	bodyLength    = 700
)

// Step is one line of a timeline, as reports.Step describes it, before it is put into words.
type Step struct {
	AtMs, TookMs                   int64
	Kind                           reports.StepKind
	Text, Answer, Expected, Actual wording.Message
	// Body is the request as it was sent.
	Body  []byte
	Wrong bool
	// User is the agentUserId that the step is about, if any.
	User string
	// Statement is the receiver's own SQL that was seen waiting. Only the terminal shows it.
	Statement string `json:"-"`
}

// Timeline is the steps of one story.
type Timeline []Step

func (s Step) fits(taken, room int) bool {
	return taken < room || taken < 2*room && (s.Wrong || s.Kind == reports.StepReading || s.Kind == reports.StepFault)
}

// Add returns the step's index, or -1 if there was no room. A nil timeline has none.
func (t *Timeline) Add(step Step) int {
	if t == nil || !step.fits(len(*t), mostSteps) {
		return -1
	}
	*t = append(*t, step)
	return len(*t) - 1
}

// MarkWrong marks the step that Add gave this index.
func (t *Timeline) MarkWrong(step int) {
	if step >= 0 {
		(*t)[step].Wrong = true
	}
}

// Of returns the steps about one user.
func (t Timeline) Of(agentUserID string) Timeline {
	return slices.DeleteFunc(slices.Clone(t), func(s Step) bool { return s.User != agentUserID })
}

// Sorted returns a copy in the order of time.
func (t Timeline) Sorted() Timeline {
	t = slices.Clone(t)
	slices.SortStableFunc(t, func(a, b Step) int { return int(a.AtMs - b.AtMs) })
	return t
}

// Shown returns the steps that a report has room for.
func (t Timeline) Shown() (shown Timeline) {
	shown = slices.Grow(shown, min(len(t), mostShown))
	for i, step := range t {
		if i >= stepsWithBody &&
			!slices.ContainsFunc(t[i:min(i+stepsWithBody, len(t))], func(later Step) bool { return later.Wrong }) {
			step.Body = nil
		}
		if step.fits(len(shown), mostShown) {
			shown = append(shown, step)
		}
	}
	return shown
}

// Digest is Shown for a story that tells the same thing many times. Where a user's books went wrong, it
// leaves out the users whose books are right; and it tells attempts that went alike once.
func (t Timeline) Digest() Timeline {
	wronged, involved := map[string]bool{}, map[string]bool{}
	for _, step := range t {
		wronged[step.User] = wronged[step.User] || step.Wrong && step.Kind == reports.StepReading
		involved[step.User] = involved[step.User] || step.Kind == reports.StepDelivery || step.Kind == reports.StepAPICall
	}
	// A bystander's wrong balance is explained by what was sent to others.
	if slices.ContainsFunc(t, func(s Step) bool { return wronged[s.User] && involved[s.User] }) {
		t = slices.DeleteFunc(slices.Clone(t), func(s Step) bool { return s.User != "" && !wronged[s.User] && !s.Wrong })
	}
	var folded Timeline
	for len(t) > 0 {
		first, n := t[0], 1
		for ; n < len(t) && first.Kind != reports.StepReading && reflect.DeepEqual(t[n].Text, first.Text) &&
			reflect.DeepEqual(t[n].Answer, first.Answer); n++ {
			first.Wrong = first.Wrong || t[n].Wrong
		}
		if n > 1 && first.Kind != reports.StepNote {
			first.Text = wording.Say("step-repeated", first.Text, n)
		}
		folded, t = append(folded, first), t[n:]
	}
	return folded.Shown()
}

// Told puts the steps into words. clean makes a body safe to show, and cuts it to a limit.
func (t Timeline) Told(
	tell func(wording.Message) string, clean func(text any, limit int) string,
) (steps []reports.Step) {
	for _, s := range t {
		steps = append(steps, reports.Step{
			AtMs: s.AtMs, Kind: s.Kind, Text: tell(s.Text), Answer: tell(s.Answer), TookMs: s.TookMs,
			Expected: tell(s.Expected), Actual: tell(s.Actual), Wrong: s.Wrong,
		})
		if s.Body != nil {
			steps[len(steps)-1].Body = clean(string(s.Body), bodyLength)
		}
	}
	return steps
}

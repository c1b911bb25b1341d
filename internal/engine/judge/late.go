package judge

import (
	"time"

	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
)

// CodeCameLate is the symptom of books that came right only after the deadline, with nothing more sent.
const CodeCameLate = "came-late"

// Late is what a run has seen of effects that came after the deadline.
type Late struct {
	Count int
	// User is the one who waited longest, for Waited. Steps is that user's story.
	User   string
	Waited time.Duration
	Steps  record.Timeline
}

// Add counts a user whose books came right after so long.
func (l *Late) Add(user string, waited time.Duration, story record.Timeline) {
	l.Count++
	if waited > l.Waited {
		l.User, l.Waited, l.Steps = user, waited, story.Of(user).Shown()
	}
}

// CameLate is the advice for one such user.
func CameLate(user string, waited, deadline time.Duration) Symptom {
	told := wording.Say(CodeCameLate, user, waited.Round(time.Second/10), deadline)
	return Symptom{Message: told, Level: reports.Should, Expected: true}
}

// Outcomes holds advice if anything came late, and is empty otherwise.
func (l Late) Outcomes(check reports.Check, deadline time.Duration) []Outcome {
	if l.Count == 0 {
		return nil
	}
	symptom := CameLate(l.User, l.Waited, deadline)
	told := symptom.Message
	if l.Count > 1 {
		told = wording.Join("semicolon", told, wording.Say("came-late-in-all", l.Count))
	}
	verdict := Verdict{reports.Warn, reports.Should, told, &symptom}
	return []Outcome{{Check: check, Reviews: true, Verdict: verdict, Evidence: l.Steps}}
}

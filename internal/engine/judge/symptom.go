package judge

import (
	"slices"
	"strconv"

	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
)

// Symptom is one thing that went wrong: a code with its arguments, and what it is about.
type Symptom struct {
	wording.Message
	Level reports.Level
	// Expected means that the check's own expectation was not met. Otherwise the engine saw it in passing,
	// and the check's fix may be the wrong advice.
	Expected bool
	// Delivery or Books is what the symptom is about, if it is about one of them.
	Delivery *Delivery
	Books    *Books
	// Circumstance says what led up to it.
	Circumstance wording.Message

	// atFirst means that it is about what first became of the delivery.
	atFirst bool
}

// saysTheSame says whether both have one code, and are about the same delivery or user.
func (s Symptom) saysTheSame(other Symptom) bool {
	return s.Code == other.Code && s.Delivery == other.Delivery && s.Books == other.Books &&
		(s.Delivery != nil || s.Books != nil)
}

// Told is the whole symptom, as a reader gets it.
func (s Symptom) Told() wording.Message { return wording.Join("colon", s.Circumstance, s.Message) }

// The codes of the symptoms that other code tells apart.
const (
	CodeAccepted     = "wrongly-accepted"
	CodeNeverTaken   = "never-accepted"
	CodeNotAtOnce    = "first-attempt-refused"
	CodeServerError  = "server-error"
	CodeLate         = "answered-late"
	CodeBroughtDown  = "brought-down"
	CodeCollapsed    = "collapsed"
	CodeInvariant    = "invariant-broken"
	CodeVanished     = "books-vanished"
	CodeRepeated     = "repeat-applied"
	CodeForgeryMoved = "forgery-applied"
)

// Verdict is what a story showed.
type Verdict struct {
	Status reports.Status
	// Level is that of the symptom, or else the check's.
	Level   reports.Level
	Message wording.Message
	// Symptom is what made the check fail or warn.
	Symptom *Symptom
}

// Verdict judges the record as a check of this level. A failure stands even if the story ended early,
// but a warning must not hide that a must went unseen.
func (r *Result) Verdict(level reports.Level) Verdict {
	unseen := r.Record.Ended == reports.Inconclusive && level == reports.Must
	if s := r.first(reports.Must); s != nil {
		return Verdict{reports.Fail, reports.Must, s.Told(), s}
	}
	if s := r.first(reports.Should); s != nil && !unseen {
		return Verdict{reports.Warn, reports.Should, s.Told(), s}
	}
	if r.Record.Ended != "" {
		return Verdict{Status: r.Record.Ended, Level: level, Message: r.Record.Reason}
	}
	return Verdict{Status: reports.Pass, Level: level, Message: r.summary()}
}

// first prefers a wrong answer, since it explains the wrong balance that follows from it.
func (r *Result) first(level reports.Level) (found *Symptom) {
	for i, s := range r.Symptoms {
		if s.Level == level && (found == nil || found.Books != nil && s.Books == nil) {
			found = &r.Symptoms[i]
		}
	}
	return found
}

// Evidence returns the steps that a report shows for the symptom. It leaves out other users, unless a step is marked
// as wrong: Digest then knows whom the story is about.
func (r *Result) Evidence(symptom *Symptom) record.Timeline {
	steps := r.Timeline
	if symptom != nil && symptom.Books != nil && !slices.ContainsFunc(steps, func(s record.Step) bool { return s.Wrong }) {
		user := symptom.Books.User.AgentUserID
		steps = slices.DeleteFunc(slices.Clone(steps), func(s record.Step) bool { return s.User != "" && s.User != user })
	}
	return steps.Digest()
}

// summary says what a story with no symptom saw, and what it could not see.
func (r *Result) summary() wording.Message {
	var statuses []int
	for _, d := range r.Deliveries {
		if d.Last.Status != 0 {
			statuses = append(statuses, d.Last.Status)
		}
	}
	slices.Sort(statuses)
	var listed, summary wording.Message
	for _, status := range slices.Compact(statuses) {
		listed = wording.Join("comma", listed, wording.Say("verbatim", strconv.Itoa(status)))
	}
	if !listed.IsZero() {
		summary = wording.Say("passed-answers", listed)
	}
	if r.SawMoney() {
		summary = wording.Join("semicolon", summary, wording.Say("passed-effects"))
	} else if slices.ContainsFunc(r.Books, func(b *Books) bool { return !b.readable }) {
		summary = wording.Join("semicolon", summary, wording.Say("passed-unseen"))
	}
	return wording.Join("semicolon", append([]wording.Message{summary}, r.Remarks...)...)
}

// Outcome is one check of a run, of any command, before it is put into words.
type Outcome struct {
	// Check describes the check. Its outcome is not filled in.
	Check reports.Check
	// BuildsOn names a check whose failure makes this one's nothing new.
	BuildsOn string
	// Reviews means that the check looks over what other checks have sent, so that it may pass when run alone.
	Reviews bool
	Verdict
	Evidence record.Timeline
	// Result is nil for a check that sums up many stories.
	Result *Result
	// Smallest means that Result has been taken apart, so that its failure needs all that is left of it.
	Smallest bool
	// Losses, if set, are those of all the stories that the check sums up.
	Losses []Loss
	// Depths are those that the check reached beyond its own.
	Depths []reports.Depth
}

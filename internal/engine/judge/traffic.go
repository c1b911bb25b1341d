package judge

import (
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
)

// Meaning is what an answer to a genuine event means, in traffic that is too much to keep on record.
type Meaning int

// The meanings.
const (
	Accepted Meaning = iota
	// TurnedAway is an answer that a gateway gives in the receiver's place.
	TurnedAway
	// Excused met another delivery of its event, or a restart.
	Excused
	Refused
	RepeatRefused
	TimedOut
	// Meanings counts them.
	Meanings
)

// MeaningOf judges one answer. pushback says whether it is a gateway's, repeat that the event has been accepted before,
// and overlapped that another delivery of it was under way.
func MeaningOf(reply simulator.Reply, pushback, repeat, overlapped bool) Meaning {
	switch {
	case reply.Accepted():
		return Accepted
	case pushback:
		return TurnedAway
	case reply.TimedOut():
		return TimedOut
	case reply.Err != nil:
		return Refused
	case overlapped:
		return Excused
	case repeat:
		return RepeatRefused
	}
	return Refused
}

// Traffic counts answers in constant memory.
type Traffic struct {
	// Repeats counts the repeats that were accepted.
	Sent, Repeats int64
	Counts        [Meanings]int64
	// Examples holds the first few of each meaning but Accepted.
	Examples [Meanings]record.Timeline
}

// Sustained judges whether the receiver kept up. problem is what went wrong after or beside the traffic, if anything.
func (t *Traffic) Sustained(check reports.Check, problem wording.Message) Outcome {
	got, failed := t.Counts[Accepted], t.Counts[Refused]+t.Counts[TimedOut]
	o := Stated(check, reports.Pass, "load-sustained", got, t.Sent)
	if !problem.IsZero() {
		o = Stated(check, reports.Inconclusive, problem.Code, problem.Args...)
	} else if got == 0 || got < failed {
		o = Stated(check, reports.Inconclusive, "load-few-accepted", got, t.Sent)
	}
	o.Depths = []reports.Depth{reports.Responses}
	return o
}

// Without judges a check that wants no answer with this meaning: Refused, RepeatRefused or TimedOut.
func (t *Traffic) Without(check reports.Check, bad Meaning) Outcome {
	got := t.Counts[Accepted]
	seen, wrong, right := got, "load-refused", "load-none-refused"
	switch bad {
	case RepeatRefused:
		seen, wrong, right = t.Repeats, "load-repeats-refused", "load-repeats-accepted"
	case TimedOut:
		wrong, right = "load-late", "load-in-time"
	}
	switch n := t.Counts[bad]; {
	case n > 0:
		o := Stated(check, reports.Warn, wrong, n, t.Sent, t.Examples[bad][0].Answer)
		o.Evidence = t.Examples[bad]
		return o
	case got == 0, got < t.Counts[TurnedAway]:
		return Stated(check, reports.Inconclusive, "load-few-reached", got, t.Sent)
	case seen == 0:
		return Stated(check, reports.Skipped, "load-no-repeats")
	}
	return Stated(check, reports.Pass, right, seen)
}

// Stated is the outcome of a check that has no one story, with the message of that code.
func Stated(check reports.Check, status reports.Status, code string, args ...any) Outcome {
	verdict := Verdict{Status: status, Level: check.Level, Message: wording.Say(code, args...)}
	o := Outcome{Check: check.Worded(check.ID), Verdict: verdict}
	if status == reports.Fail || status == reports.Warn {
		o.Symptom = &Symptom{Message: o.Message, Level: check.Level, Expected: true}
	}
	return o
}

package judge

import (
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
)

// Invariant is what a run has read of one of the user's invariants.
type Invariant struct {
	Name string
	// Wanted and Last are values, and BrokeAt is the reading since which it has been wrong.
	Wanted, Last string
	BrokeAt      wording.Message
	// Found means that some reading found anything: a row, and not only NULL.
	Found bool
}

// Verdict judges the last value. An invariant that never found anything would have held whatever the receiver did.
func (i Invariant) Verdict() Verdict {
	switch {
	case !i.Found:
		return Verdict{Status: reports.Skipped, Level: reports.Must, Message: wording.Say("invariant-found-nothing")}
	case i.Last == i.Wanted:
		holds := wording.Say("invariant-holds", InvariantValue(i.Last))
		return Verdict{Status: reports.Pass, Level: reports.Must, Message: holds}
	}
	broken := wording.Say(CodeInvariant, i.Name, InvariantValue(i.Last), InvariantValue(i.Wanted), i.BrokeAt)
	return Verdict{reports.Fail, reports.Must, broken, &Symptom{Message: broken, Level: reports.Must, Expected: true}}
}

// InvariantValue shows a value, which may be empty.
func InvariantValue(value string) wording.Message {
	if value == "" {
		return wording.Say("invariant-empty")
	}
	return wording.Say("verbatim", value)
}

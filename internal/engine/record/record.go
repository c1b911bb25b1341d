// Package record holds the facts of one story: what was made, sent, answered, read and expected. It has no rule.
// A story only appends to its record, and the record can be stored and judged again.
package record

import (
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
)

// Record is all that one story sent and saw.
type Record struct {
	// Facts are in the order in which the story came to know them.
	Facts []Fact
	// SideBySide means that the deliveries overlapped in no known order, as those of a load do.
	SideBySide bool
	// Ended is Skipped or Inconclusive, with a Reason, if the story could not be told to its end.
	Ended  reports.Status
	Reason wording.Message
}

// ID names a user or a delivery. No two in a run have the same, so one story can refer to another's.
type ID int64

// Kind says what a receiver owes a delivery.
type Kind int

// The kinds of delivery. Stored confirmations hold these numbers.
const (
	// Genuine must get in, retries allowed, and be applied.
	Genuine Kind = iota
	// Unusual is genuine, but refusing it only fails a Should. Once accepted it must be applied.
	Unusual
	// Rival competes with another event for the same order. It may be refused, and is not retried.
	Rival
	// Doubtful may get any status, and may be applied as the partner recorded the order, or not at all.
	Doubtful
	// Stray may get any status, and must have no effect.
	Stray
	// Forged must be refused, and have no effect.
	Forged
)

// Retried says whether the platform sends such a delivery again until it gets in.
func (k Kind) Retried() bool { return k <= Unusual }

// Binding says whether a receiver that accepts such a delivery must apply it. The platform itself sends only these.
func (k Kind) Binding() bool { return k <= Rival }

// MayApply says whether such a delivery may have an effect.
func (k Kind) MayApply() bool { return k <= Doubtful }

// Fault is something that was done to the receiver.
type Fault string

// The faults.
const (
	Kill       Fault = "kill"
	Outage     Fault = "outage"
	BrokenUser Fault = "broken-user"
)

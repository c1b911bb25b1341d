package record

import (
	"time"

	"github.com/shopspring/decimal"

	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
)

// Want is a kind of expectation.
type Want string

// What a check can want of a delivery.
const (
	Accepted       Want = "accepted"
	AcceptedAtOnce Want = "accepted-at-once"
	Refused        Want = "refused"
	NoServerError  Want = "no-server-error"
	InTime         Want = "in-time"
)

// What a check can want of a user's last reading. Each also wants books that the ledger allows.
const (
	RightBooks Want = "right-books"
	Gain       Want = "gain"
	Warnings   Want = "warnings"
	Status     Want = "status"
)

// Stated is an expectation in the check's own terms, which was not met.
const Stated Want = "stated"

// Expected is one thing that a check expects. The zero value expects nothing.
type Expected struct {
	Want  Want
	Level reports.Level
	// Delivery or User is what it is about, if it is about one of them.
	Delivery, User ID
	// Says tells how a Stated one was not met. For any other it may replace the judge's words.
	Says wording.Message
	// Circumstance says what led up to a Stated one.
	Circumstance wording.Message

	Timeout  time.Duration
	Gain     decimal.Decimal
	Warnings int
	Order    string
	Statuses []simulator.Status
}

// Unmet is an expectation that was not met in this way. With an empty message it expects nothing.
// With no level it has that of the assertion.
func Unmet(level reports.Level, how wording.Message) (none Expected) {
	if how.IsZero() {
		return none
	}
	return Expected{Want: Stated, Level: level, Says: how}
}

package record

import (
	"time"

	"github.com/shopspring/decimal"

	"github.com/hookcert/hookcert/internal/agentapi"
	"github.com/hookcert/hookcert/internal/ledger"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
)

// Fact is a pointer to one of the types that factTypes lists. Nobody changes a fact once it is on record.
type Fact any

// Joined brings a user into the story.
type Joined struct {
	ID   ID
	User simulator.User
	// Readable means that the run can read balances, whether or not this story is about them.
	Readable bool `json:",omitempty"`
}

// Opened gives a user a pending order.
type Opened struct {
	User  ID
	Order *simulator.Order
	// Holds lists what making the order may have done to the user's money.
	Holds []ledger.Hold
	// Prepared means that the order was made before the user's opening balance was read.
	Prepared bool
	// Followed means that the platform's books tell what became of it. See Platform.
	Followed bool
	// History is what an earlier run has told the receiver about it, if anything.
	History *ledger.History
}

// Sent is a delivery that is about to have its first attempt.
type Sent struct {
	ID ID
	// User is 0 if the event is about none of the story's users or orders.
	User  ID
	Kind  Kind
	Event simulator.Event
	// Name names the delivery in a message.
	Name wording.Message
	// Tweaked means that the request differs from a plain one, and Malformed that it may crash a receiver.
	Tweaked, Malformed bool
	// Optional marks a warning that need not be acted on.
	Optional bool
	// Quoted means that another story sent it, and that this one only looks at its answers.
	Quoted bool
}

// Weight says what an answer counts for.
type Weight int

// The weights.
const (
	// Own is the receiver's answer to one of the platform's attempts.
	Own Weight = iota
	// Deferred is a refusal that a race or a fault explains. It uses up no attempt.
	Deferred
	// Lost is a request that reached the receiver and got no answer. It was sent again.
	Lost
	// Prelude is the answer to a request that went just before an attempt, as a part of it.
	Prelude
)

// Answered is what came of one request for a delivery.
type Answered struct {
	Delivery ID
	Weight   Weight
	// Attempt counts the receiver's own answers from 1. It begins anew after a time in which nothing got in.
	Attempt int
	Request simulator.Request
	// Signed says whether the request had the right signature.
	Signed bool
	Reply  simulator.Reply
	// Step tells it in the timeline.
	Step Step
	Setting
}

// Setting is what a delivery met.
type Setting struct {
	// Instance is the receiver's instance that it went to, counted from 0.
	Instance int
	// Raced means that it was released together with others, and Contended that one of them was for the same user.
	Raced, Contended bool
	During           Fault
}

// GaveUp ends the attempts at a genuine event that never got in.
type GaveUp struct {
	Delivery ID
	// ByAnotherProgram means that the last refusal was not the receiver's kind of page.
	ByAnotherProgram bool
}

// BroughtDown names the malformed request that the receiver saw last before it went away.
type BroughtDown struct{ Delivery ID }

// Told is an event that was sent by other means than the story's.
type Told struct {
	User ID
	// Order is nil for a warning, which Warning then tells from the others.
	Order        *simulator.Order
	Status       simulator.Status
	Warning      int
	Acknowledged bool
}

// Recalled is a delivery of which only an outline was kept. Its effect is on record as Told, or in a History.
type Recalled struct {
	Kind             Kind
	Event            simulator.Event
	Repeat, Raced    bool
	Status, Attempts int
	// Described is what the diagnosis knew of it.
	Described string
}

// Read is a user's state, as changes from the opening one. What is nil was not read.
type Read struct {
	User     ID
	AtMs     int64
	Balance  decimal.Decimal
	Held     *decimal.Decimal
	Warnings *int
	// Statuses holds, by order number, what the partner's code for the order can mean. Unknown lists the statuses
	// that it has no code for.
	Statuses map[string][]simulator.Status
	Unknown  []simulator.Status
	// Vanished means that the user or an order was gone after a kill.
	Vanished bool
	// When says what was special about the moment. Source names a reading that is not the probe's.
	When, Source wording.Message
	// Calls are the partner's own about the user by then.
	Calls []agentapi.Call
	// Platform is set for a user whose orders the partner's own code starts.
	Platform *Platform
	// Overdue is set for a last look at books that were wrong, with nothing sent since. It is how long they were awaited.
	Overdue, Deadline time.Duration
}

// Followed is what the platform's books held of a user before an event was sent.
type Followed struct {
	User     ID
	Platform *Platform
}

// Decided says that a transfer's one result has had the time to be applied, where nothing can be read.
type Decided struct {
	User  ID
	Order string
}

// MayLeaveReversal lets the partner leave a transfer's reversal to a person, as it may if the money is spent.
type MayLeaveReversal struct {
	User  ID
	Order string
}

// Met is a fault that is in force from now on, or has been.
type Met struct{ Fault Fault }

// After says what led up to any wrong books that are read from now on: those of these users, or else of any other.
type After struct {
	Circumstance wording.Message
	Users        []ID
}

// OnlyAdvises says that no source demands right books in this story.
type OnlyAdvises struct{}

// RowDoubted says that a mistyped row of the fixtures would explain what went wrong, or that it no longer would.
type RowDoubted struct{ Doubted bool }

// Uncalled is a start that the partner took and made no call for in time. Its order may be stored, and come later.
type Uncalled struct {
	User    ID
	Problem wording.Message
}

// Remarked is something that the story has measured, or could not try.
type Remarked struct{ Remark wording.Message }

// Role is what a generated history means by a delivery.
type Role string

// The roles.
const (
	// Conflict has a key that was taken with another body.
	Conflict Role = "conflict"
	// HungUp may have met its own abandoned request.
	HungUp Role = "hung-up"
	// OtherCurrency is in another currency than its order.
	OtherCurrency Role = "other-currency"
	// Applied repeats an event that was seen applied.
	Applied Role = "applied"
)

// Reviewed asks for advice on every answer so far, in a story that states no expectations of its own.
type Reviewed struct {
	Roles map[ID]Role
	// Limited lists the deliveries whose first answer was that of a rate limit or a ban.
	Limited []ID
	// KnowsOrders means that the receiver knows the orders, and Restarted that it was killed meanwhile.
	KnowsOrders, Restarted bool
}

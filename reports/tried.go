package reports

import (
	"slices"

	"github.com/hookcert/hookcert/internal/wording"
)

// Aspect is something that a run can leave untried and still reach a depth.
type Aspect string

// The aspects that need more than balances.
const (
	// OtherEnvironment means that the test users' wallets in the environment that the run does not use were read.
	OtherEnvironment Aspect = "other-environment"
	// Instances means that events went to more than one instance.
	Instances Aspect = "instances"
	// Invariants means that an invariant was judged.
	Invariants Aspect = "invariants"
	// RowLock means that an event met a user whose row was locked.
	RowLock Aspect = "lock"
	// OrderStates means that the state of an order was read.
	OrderStates Aspect = "order-states"
)

// The kinds of order. One was tried if its user's money was judged after its result.
const (
	OutOrders     Aspect = "out-orders"
	InOrders      Aspect = "in-orders"
	AllOutOrders  Aspect = "all-out-orders"
	ReverseOrders Aspect = "reverse-orders"
	WalletOrders  Aspect = "wallet-orders"
)

// Tried is what a run really tried, which the partner's settings, probe and refusals can narrow.
type Tried struct {
	Aspects []Aspect `json:"aspects"`
	// Started are the kinds of order that the partner's own code started at the depth transfers.
	Started []Aspect `json:"started,omitempty"`
	// Amounts is the range of the orders whose money was judged. It is zero if there was none.
	Amounts Amounts `json:"amounts,omitzero"`
	// WaitedMs is the longest time after which an event or a nonce came again because of --linger.
	WaitedMs int64 `json:"waitedMs"`
}

// Has says whether the aspect was tried.
func (t Tried) Has(aspect Aspect) bool { return slices.Contains(t.Aspects, aspect) }

// Message tells the range.
func (a Amounts) Message() wording.Message {
	return wording.Say("setting.amounts", int(a.Places), a.Min, a.Max)
}

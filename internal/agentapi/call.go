package agentapi

import (
	"time"

	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
)

// The paths of the calls about orders.
const (
	TransferPath       = "/v1/agent/transfer"
	TransferAllOutPath = "/v1/agent/transfer-all-out"
	ReversePath        = "/v1/agent/reverse"
	QueryOrderPath     = "/v1/agent/query-order"
	ListOrdersPath     = "/v1/agent/list-orders"
	WalletTransferPath = "/v1/agent/wallet-transfer"
	WalletStatusPath   = "/v1/agent/wallet-transfer-status"
)

// Code is the platform's verdict on a call.
type Code int

// The codes.
const (
	OK                 Code = 0
	BadSignature       Code = 6001
	StaleTimestamp     Code = 6002
	NonceReused        Code = 6003
	AddressNotAllowed  Code = 6006
	UserNotBound       Code = 6101
	BindingLocked      Code = 6102
	OrderNotFound      Code = 6109
	ServiceUnavailable Code = 6904
	ParameterMissing   Code = 102001
	ParameterInvalid   Code = 102002
	OutOfRange         Code = 102003
)

// The codes that only perpetual queries get.
const (
	outOfScope  Code = 6009
	quotaUsedUp Code = 6905
)

// Call is the record of one request. Its text fields are the caller's own, so clean them before they are shown.
type Call struct {
	// Ended is zero while the call hangs or is held.
	Came, Ended time.Time
	// Repeats counts the later calls that were folded into this one, because they asked and heard the same.
	// Calls that ask for an order are never folded.
	Repeats int
	// LastCame is when the last of them came, or Came if there was none.
	LastCame time.Time
	// Path has no /agent in front.
	Path string
	// OrderNo is the agentOrderNo, the reverseOrderNo or the number that was queried or listed.
	OrderNo string
	// OrigOrderNo is the transfer that a reverse call names.
	OrigOrderNo string
	AgentUserID string
	// Direction is the original's for a reverse call. For a wallet transfer it is In or Out if the partner's
	// money moves, and otherwise as it was sent.
	Direction simulator.Direction
	// Amount is as it was sent or, for an all-out transfer, as the platform decided it. A reverse call has the original's.
	Amount string
	// Environment is "" if the call named none.
	Environment string
	Nonce       string
	// Timestamp is 0 if it was not a whole number.
	Timestamp int64
	// Sign and RightSign must reach no output whole.
	Sign, RightSign string `json:"-"`
	// BodyHash is the SHA-256 of the raw body. Equal hashes show a resend, byte for byte.
	BodyHash [32]byte
	// MadeOrder says whether this call committed a new order.
	MadeOrder bool
	// Fault is nil unless one was applied. A query has none.
	Fault *Fault
	// Held says whether HoldQueries made the call wait.
	Held bool
	// HTTPStatus is 0 if no answer was given; Code and OrderStatus are then empty too.
	HTTPStatus  int
	Code        Code
	OrderStatus simulator.Status
	// Problem says what was wrong with a refused call, and is empty if a fault refused it. It is safe to show.
	Problem string
	why     *wording.Message
}

// IsTransfer says whether the call asked for a transfer, of either mode.
func (c Call) IsTransfer() bool { return c.Path == TransferPath || c.Path == TransferAllOutPath }

// MakesOrder says whether the call asked for an order that moves the partner's money: a transfer of either
// mode, a reverse order, or a wallet transfer other than one between the user's two platform accounts.
func (c Call) MakesOrder() bool {
	return c.IsTransfer() || c.Path == ReversePath ||
		c.Path == WalletTransferPath && c.Direction != fundingToContract && c.Direction != contractToFunding
}

// IsQuery says whether the call asked what became of an order, or listed it.
func (c Call) IsQuery() bool {
	return c.Path == QueryOrderPath || c.Path == WalletStatusPath || c.Path == ListOrdersPath
}

// Refusal is Problem, for a report.
func (c Call) Refusal() wording.Message {
	if c.why == nil {
		return wording.Say("verbatim", c.Problem)
	}
	return *c.why
}

package agentapi

import (
	"time"

	"github.com/hookcert/hookcert/simulator"
)

// The paths of the calls about orders.
const (
	TransferPath       = "/v1/agent/transfer"
	TransferAllOutPath = "/v1/agent/transfer-all-out"
	ReversePath        = "/v1/agent/reverse"
	QueryOrderPath     = "/v1/agent/query-order"
	ListOrdersPath     = "/v1/agent/list-orders"
)

// Code is the platform's verdict on a call.
type Code int

// The codes.
const (
	OK                 Code = 0
	BadSignature       Code = 6001
	StaleTimestamp     Code = 6002
	NonceReused        Code = 6003
	UserNotBound       Code = 6101
	OrderNotFound      Code = 6109
	ServiceUnavailable Code = 6904
	ParameterMissing   Code = 102001
	ParameterInvalid   Code = 102002
	OutOfRange         Code = 102003
)

// Call is the record of one request. Its text fields are the caller's own, so clean them before they are shown.
type Call struct {
	// Ended is zero while the call hangs.
	Came, Ended time.Time
	Path        string
	// OrderNo is the agentOrderNo, the reverseOrderNo or the number that was queried.
	OrderNo     string
	AgentUserID string
	Direction   simulator.Direction
	// Amount is as it was sent or, for an all-out transfer, as the platform decided it.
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
	// Fault is nil unless one was applied.
	Fault *Fault
	// HTTPStatus is 0 if no answer was given; Code and OrderStatus are then empty too.
	HTTPStatus  int
	Code        Code
	OrderStatus simulator.Status
	// Problem says why the call was refused. It is safe to show.
	Problem string
}

// IsTransfer says whether the call asked for a transfer, of either mode.
func (c Call) IsTransfer() bool { return c.Path == TransferPath || c.Path == TransferAllOutPath }

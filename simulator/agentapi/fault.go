package agentapi

import (
	"cmp"
	"strings"
	"time"

	"github.com/hookcert/hookcert/simulator"
)

// MaxHang is the longest that a call is left hanging.
const MaxHang = 15 * time.Second

// earlyWebhookWait is the longest that a reply waits for the webhook that goes before it.
const earlyWebhookWait = time.Second

// Fault says how one new transfer goes. Its parts combine; the zero value is a plain success.
type Fault struct {
	// Outcome is Success (or ""), Failed, or Processing until Settle.
	Outcome simulator.Status
	Call    Fate
	Webhook Timing
	// StaleReply answers PROCESSING although the order has ended, as a reply that was overtaken does.
	StaleReply bool
}

// Fate is what becomes of a call.
type Fate int

// The fates. All but Lose commit the order first.
const (
	Answer Fate = iota
	// Hang waits until the caller gives up, or for MaxHang, and then drops the connection.
	Hang
	// Drop closes the connection with no answer.
	Drop
	// Lose closes the connection and makes no order.
	Lose
	// Unavailable answers code 6904.
	Unavailable
	// ServerError answers HTTP 500.
	ServerError
)

// Timing is when an order's webhook goes out.
type Timing int

// The timings.
const (
	// AfterReply is once the call has ended, however it ended.
	AfterReply Timing = iota
	// BeforeReply holds the reply until Notify returns, for a second at most.
	BeforeReply
	// Withheld waits for Settle.
	Withheld
)

// String describes the fault in a few words.
func (f Fault) String() string {
	if f.Call == Lose {
		return "lost before commit"
	}
	parts := []string{"committed as " + string(cmp.Or(f.Outcome, simulator.Success))}
	if fate := map[Fate]string{
		Hang: "left hanging", Drop: "connection dropped", Unavailable: "answered 6904", ServerError: "answered HTTP 500",
	}[f.Call]; fate != "" {
		parts = append(parts, fate)
	}
	if timing := map[Timing]string{BeforeReply: "webhook before the reply", Withheld: "webhook withheld"}[f.Webhook]; timing != "" {
		parts = append(parts, timing)
	}
	if f.StaleReply {
		parts = append(parts, "answered PROCESSING")
	}
	return strings.Join(parts, ", ")
}

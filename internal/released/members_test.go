package released_test

import (
	"github.com/shopspring/decimal"

	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/check"
	"github.com/hookcert/hookcert/suites/probe"
)

// The kit's types are aliases of internal ones, into which apidiff does not look. These must go on compiling.
var (
	_ interface {
		Order(check.Spec) *check.Order
		Invent(check.Spec) *simulator.Order
		Opening() decimal.Decimal
		AnyEvent() simulator.Event
		Warning() simulator.Event
		WarningWithID(int64) simulator.Event
	} = &check.User{User: probe.User{}}

	_ interface {
		Event(simulator.Status) simulator.Event
		Success() simulator.Event
		Failure() simulator.Event
		Reversal() *check.Order
	} = &check.Order{Order: &simulator.Order{}, Owner: &check.User{}}

	_ = check.Spec{Direction: check.Out, AllOut: true, Amount: decimal.Zero, ID: int64(1), Reversible: true}

	delivery = check.Delivery{
		Kind: check.Rival, Event: simulator.Event{}, Tweaks: []simulator.Tweak{}, Says: wording.Message{},
		Malformed: true, Alone: true, Prelude: nil, Attempts: 1,
	}
	_ func() wording.Message = delivery.Message
	_ simulator.Reply        = delivery.First.Reply
	_ simulator.Request      = delivery.Last.Request
	_                        = []func() bool{delivery.Last.Accepted, delivery.Last.Calm, delivery.Last.Unclear}
)

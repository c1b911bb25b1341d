package scenario

import (
	"context"
	"slices"

	"github.com/shopspring/decimal"

	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/probe"
)

// platformOrder is an order with the status that the platform has for it.
type platformOrder struct {
	*Order
	status simulator.Status
}

// catchUp enters into the ledger what the platform has seen of the user, and returns the orders there.
func (t *Trader) catchUp() (orders []platformOrder) {
	s := t.scenario
	calls, states := t.transferCalls(), t.platform.api.Orders(t.AgentUserID)
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, state := range states {
		order := t.orderNumbered(*state.Order)
		if t.lost[order.No] {
			*order.Order = *state.Order
			delete(t.lost, order.No)
		}
		if orders = append(orders, platformOrder{order, state.Status}); state.Status != simulator.Processing {
			t.ledger.Offer(simulator.Event{Order: order.Order, Status: state.Status})
		}
	}
	// An order that never reached the platform may keep its hold.
	for _, call := range calls {
		amount, err := decimal.NewFromString(call.Amount)
		if err == nil && !slices.ContainsFunc(t.orders, func(o *Order) bool { return o.No == call.OrderNo }) {
			t.lost[call.OrderNo] = true
			t.orderNumbered(simulator.Order{No: call.OrderNo, Direction: t.Direction, Amount: amount})
		}
	}
	return orders
}

// orderNumbered returns the user's order with this one's number, entering this one if there is none.
func (t *Trader) orderNumbered(like simulator.Order) *Order {
	if i := slices.IndexFunc(t.orders, func(o *Order) bool { return o.No == like.No }); i >= 0 {
		return t.orders[i]
	}
	if like.Original != nil {
		like.Original = t.orderNumbered(*like.Original).Order
	}
	order := &Order{
		Order: &like, Owner: t.User, events: map[simulator.Status]simulator.Event{},
		stored: probe.Order{No: like.No, Direction: like.Direction, AllOut: like.AllOut, Amount: like.Amount},
	}
	// The partner's own code need not take the hold that create-order does, and may flag an unknown result for a person.
	t.ledger.Open(order.Order, simulator.UsualHolds(like.Direction))
	t.ledger.Doubt(simulator.Event{Order: order.Order})
	t.orders = append(t.orders, order)
	return order
}

// look judges a reading against what the platform has by now. read-order may not find an order that
// create-order did not make, and then the money alone counts.
func (t *Trader) look(seen simulator.Observation) (simulator.Observation, *simulator.Breach) {
	s := t.scenario
	orders := t.catchUp()
	if breach := t.judge(seen); breach != nil || !s.session.Offers(probe.ReadOrder) {
		return seen, breach
	}
	seen.Statuses, seen.Unknown = map[*simulator.Order][]simulator.Status{}, s.session.unknownStatuses()
	for _, order := range slices.DeleteFunc(orders, func(o platformOrder) bool { return o.Original != nil }) {
		_, _ = s.askOnce(func(ctx context.Context) error {
			statuses, err := s.session.Config.Probe.ReadOrder(ctx, t.User.User, order.stored)
			if err == nil {
				seen.Statuses[order.Order.Order] = statuses
			}
			return err
		})
	}
	return seen, t.judge(seen)
}

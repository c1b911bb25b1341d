package diagnosis

import (
	"bytes"
	"slices"

	"github.com/hookcert/hookcert/internal/agentapi"
	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/simulator"
)

// history is one story's deliveries, each with its traits.
type history struct {
	result *judge.Result
	// own holds what is so of each delivery, and past what was so of those before it about the same thing.
	own, past map[*judge.Delivery]traits
	// orders holds what is so of each order, whatever was sent about it.
	orders map[*simulator.Order]traits
	// all holds the traits of the whole story, and faults those of the faults that each user has met.
	all    traits
	faults map[simulator.User]traits
	// ofLoop means that the partner's own calls are a part of the story.
	ofLoop bool
}

// subject is what a delivery is about: a transfer, or else a user's warnings.
type subject struct {
	transfer *simulator.Order
	user     simulator.User
}

func subjectOf(d *judge.Delivery) subject {
	if d.Event.Order == nil {
		return subject{user: d.Event.User}
	}
	return subject{transfer: d.Event.Order.Transfer()}
}

func historyOf(result *judge.Result, partner simulator.Partner, ofLoop bool) *history {
	h := &history{
		result: result, own: map[*judge.Delivery]traits{}, past: map[*judge.Delivery]traits{},
		orders: map[*simulator.Order]traits{}, faults: map[simulator.User]traits{}, ofLoop: ofLoop,
	}
	for _, books := range result.Books {
		h.faults[books.User] = faultTraits(result.Faults, !books.After.IsZero())
		for _, order := range books.Orders {
			h.orders[order] = orderTraits(order)
			if ofLoop {
				h.orders[order] |= callTraits(books.Calls, order)
			}
		}
	}
	nonces := map[string]bool{}
	bySubject, byUser := map[subject][]*judge.Delivery{}, map[simulator.User][]*judge.Delivery{}
	for _, d := range result.Deliveries {
		about, user := subjectOf(d), d.Event.User
		t := traitsOf(d, partner, nonces[d.Request.Nonce]) | h.orders[d.Event.Order] | h.faults[user] |
			faultTraits(result.Faults, false)
		t.set(unknownOrder, d.Kind == record.Stray && d.Event.Order != nil && h.orders[d.Event.Order] == 0)
		for _, earlier := range bySubject[about] {
			t, h.past[d] = t|after(earlier, d), h.past[d]|h.own[earlier]
			if earlier.Raced && d.Raced {
				// Of two that race, either may be the first.
				h.own[earlier] |= after(earlier, d) & (repeat | racedRivals | otherInstance)
			}
		}
		for _, earlier := range byUser[user] {
			t.set(racedOrders, d.Raced && earlier.Raced && subjectOf(earlier) != about)
			t.set(olderThanLast, d.Kind.Retried() && earlier.Kind.Retried() &&
				happened(earlier.Event).Sub(happened(d.Event)) > clockNoise)
		}
		t.set(conflict, t.has(repeat) && h.past[d].has(conflict))
		told := (h.past[d] | h.orders[d.Event.Order]).has(success | failure)
		t.set(earlyReversal, t.has(reversal) && !told && !t.has(unknownOrder) && !h.past[d].has(reversal))
		if d.Described != "" {
			t = described(d)
		}
		h.all |= t
		h.own[d], nonces[d.Request.Nonce] = t, nonces[d.Request.Nonce] || d.Last.Accepted()
		bySubject[about], byUser[user] = append(bySubject[about], d), append(byUser[user], d)
	}
	return h
}

// faultTraits tells what the faults of a story are to one user. A lock is about no user but the one that was held,
// and a run may lack the time for some of its holds.
func faultTraits(faults []record.Fault, held bool) (t traits) {
	for _, fault := range faults {
		if held || !fault.IsLock() {
			t.set(kill, fault == record.Kill)
			t.set(storageFault, fault.FailsWrites())
			t.set(raced, fault == record.LockRival || fault == record.LockKept)
		}
	}
	return t
}

// after tells what a delivery is, given an earlier one about the same thing.
func after(earlier, d *judge.Delivery) (t traits) {
	sameKey := earlier.Event.Key() == d.Event.Key()
	if earlier.Kind == record.Forged || d.Kind == record.Forged {
		t.set(afterRefusal, sameKey && d.Kind.Binding() && !earlier.Last.Accepted())
		return t
	}
	t.set(otherInstance, earlier.Instance != d.Instance)
	if !earlier.Kind.Binding() && !earlier.Request.HangUp {
		return t
	}
	if sameKey {
		t.set(repeat, true)
		t.set(conflict, !bytes.Equal(earlier.Event.Body(), d.Event.Body()))
		return t
	}
	if d.Event.Order == nil {
		return t
	}
	was, is := kindOf(earlier.Event), kindOf(d.Event)
	// Of two that race, either may be the first.
	together := earlier.Raced && d.Raced
	t.set(racedRivals, together)
	t.set(earlyReversal, together && was.has(success) && is.has(reversal))
	t.set(contrary, was.has(success|reversal) && is.has(failure) || was.has(failure) && is.has(success|reversal))
	t.set(lateDead, !together && is.has(dead) && !was.has(dead))
	t.set(afterDead, !together && was.has(dead) && !is.has(dead))
	return t
}

// ofBooks tells all that had happened to a user's transfers and warnings by the last reading.
func (h *history) ofBooks(books *judge.Books) stories {
	all, shared := stories{}, h.faults[books.User]
	for _, order := range books.Orders {
		all[order.Transfer()] |= h.orders[order]
		shared |= h.orders[order] & answerHeld
		shared.set(equalOrders, order.Original == nil && slices.ContainsFunc(books.Orders, func(o *simulator.Order) bool {
			return o != order && o.Original == nil && o.Direction == order.Direction && o.Amount.Equal(order.Amount)
		}))
	}
	shared.set(severalOrders, len(all) > 1)
	shared.set(raced|racedOrders, len(all) > 1 && h.result.Record.SideBySide)
	for _, d := range h.result.Deliveries[:min(books.Sent, len(h.result.Deliveries))] {
		if d.Event.User == books.User || d.Event.Text("agentUserId") == books.User.AgentUserID {
			all[subjectOf(d).transfer] |= h.own[d]
			shared |= h.own[d] & warning
			shared.set(raced|racedOrders, h.own[d].has(racedOrders))
		}
	}
	for transfer := range all {
		if transfer != nil {
			all[transfer] |= shared
		} else {
			all[transfer] |= h.faults[books.User]
		}
	}
	return all
}

// callTraits tells what the partner's own calls about an order met.
func callTraits(calls []agentapi.Call, order *simulator.Order) (t traits) {
	var started bool
	for _, c := range calls {
		if c.OrderNo != order.No {
			continue
		}
		answered := c.HTTPStatus == statusOK && c.Code == agentapi.OK && c.OrderStatus != "" &&
			(c.Fault == nil || c.Fault.Call != agentapi.NotJSON)
		result := answered && c.OrderStatus != simulator.Processing
		switch {
		case c.IsQuery() || started:
			t.set(queryTold, result)
			t.set(answerHeld, c.Held)
			t.set(queryFailed, c.IsQuery() && !answered && !c.Ended.IsZero())
		case c.MakesOrder():
			t.set(callRefused|failure, c.Problem != "" || c.Fault != nil && c.Fault.Call == agentapi.Refuse)
			t.set(callUnknown, !answered && !t.has(callRefused))
			t.set(callProcessing, answered && !result)
			t.set(replyTold, result)
			t.set(answerHeld, c.Fault != nil && c.Fault.Call == agentapi.Hold)
			t.set(wallet, c.Path == agentapi.WalletTransferPath)
			t.set(reversal, order.Original != nil)
			started = true
		}
		t.set(success, c.OrderStatus == simulator.Success)
		t.set(failure, c.OrderStatus == simulator.Failed)
		t.set(dead, c.OrderStatus == simulator.Dead)
	}
	return t
}

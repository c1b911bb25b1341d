package scenario

import (
	"slices"
	"time"

	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/simulator/agentapi"
)

// bookingTime lets a partner book one word of a result before it gets the next.
const bookingTime = 150 * time.Millisecond

// result is what one webhook tells.
type result struct {
	orderNo string
	status  simulator.Status
}

// AwaitReply waits until the call that met the latest fault has ended, however it ended, and returns it.
func (t *Trader) AwaitReply() agentapi.Call {
	for ; ; t.scenario.Pause(callPoll) {
		for _, call := range slices.Backward(t.transferCalls()) {
			if call.Fault == nil {
				continue
			}
			if call.Ended.IsZero() {
				break
			}
			return call
		}
	}
}

// AwaitReaction gives the partner this long after its call to act on its own. It says whether the partner
// learned a result, by a query or another call, and has then waited for that to be booked.
func (t *Trader) AwaitReaction(limit time.Duration) bool {
	first := t.AwaitReply()
	for ; ; t.scenario.Pause(firstPoll) {
		for _, call := range t.Calls() {
			if call.Came.After(first.Came) && call.OrderStatus != "" && call.OrderStatus != simulator.Processing {
				t.scenario.Pause(time.Until(call.Ended.Add(bookingTime)))
				return true
			}
		}
		if time.Since(first.Ended) > max(limit, bookingTime) {
			return false
		}
	}
}

// Decide ends the user's pending orders on the platform, and tells nobody.
func (t *Trader) Decide(status simulator.Status) {
	for _, state := range t.platform.api.Orders(t.AgentUserID) {
		t.platform.api.SetStatus(state.Order.No, status)
	}
}

// Notify makes the first attempt at the webhook of each order that has ended and has had none.
func (t *Trader) Notify() { t.notify(nil) }

// NotifyBeforeReply is Notify for a call whose reply is held back, and lets the reply go afterwards.
func (t *Trader) NotifyBeforeReply() {
	defer t.release()
	t.notify(nil)
	t.scenario.Pause(bookingTime)
}

// NotifyWithReply lets a reply that is held back go, and sends the webhook this much later.
func (t *Trader) NotifyWithReply(lag time.Duration) {
	defer t.release()
	t.notify(func(func(...simulator.Tweak) Attempt) []simulator.Tweak {
		t.release()
		time.Sleep(lag)
		return nil
	})
}

func (t *Trader) notify(prelude func(func(...simulator.Tweak) Attempt) []simulator.Tweak) {
	for _, order := range t.catchUp() {
		// A partner may reverse a transfer that it is unsure of.
		if order.status == simulator.Reversed {
			t.tell(order.Order, simulator.Success, nil)
		}
		if order.status != simulator.Processing {
			t.tell(order.Order, order.status, prelude)
		}
	}
}

func (t *Trader) tell(order *Order, status simulator.Status, prelude func(func(...simulator.Tweak) Attempt) []simulator.Tweak) {
	s := t.scenario
	if _, told := t.told[result{order.No, status}]; told {
		return
	}
	if !s.session.Config.MaySend(order.Partner.Environment) {
		s.Skip("%s, and their webhooks are not sent to another machine without --yes", madeInProduction)
	}
	t.told[result{order.No, status}] = time.Now()
	delivery := Delivery{Event: order.Event(status), Prelude: prelude}
	if !t.watched {
		delivery.Kind = Rival
	} else if t.erred() {
		delivery.Kind = Unusual
	}
	// It may come while the partner is still busy with its own call.
	s.Send(delivery).excused = true
}

// StillOpen judges the user before its webhook has come: the partner may have booked the result that the
// platform has, or nothing yet.
func (t *Trader) StillOpen(when string) bool { return t.recheck(when + ": ") }

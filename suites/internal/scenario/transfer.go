package scenario

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/shopspring/decimal"

	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/simulator/agentapi"
	"github.com/hookcert/hookcert/suites/probe"
)

const (
	// The API's records are in memory, so they are looked at often.
	callPoll = 2 * time.Millisecond
	// bookingTime lets a partner book one word of a result before it gets the next.
	bookingTime = 150 * time.Millisecond
)

// Trader is a user whose transfers the partner's own code starts, by calling the Agent API.
type Trader struct {
	*User
	// Direction is that of all its transfers.
	Direction simulator.Direction

	platform *platform
	// amounts are those of the transfers that were asked for. They all differ.
	amounts []decimal.Decimal
	// returned is closed when the latest start-transfer has returned.
	returned chan struct{}
	release  func()
	// lost holds the numbers of calls that made no order.
	lost map[string]bool
	// told holds when each order's webhook was first sent.
	told map[string]time.Time
}

// NewTrader makes a user, and holds the partner to the rules for numbers and money in all that it does for it.
func (s *Scenario) NewTrader(direction simulator.Direction) *Trader {
	p := s.session.platform
	t := &Trader{User: s.NewUser(), Direction: direction, platform: p, lost: map[string]bool{}, told: map[string]time.Time{}}
	s.mu.Lock()
	t.trader = t
	s.expectations = slices.DeleteFunc(s.expectations, func(e expectation) bool { return e.actual == any(t.User) })
	s.mu.Unlock()
	s.Require(t, Satisfy((*Trader).sharedNumber))
	s.Require(t, Satisfy((*Trader).wrongMoney))
	s.Advise(t, Satisfy((*Trader).errorTakenForFailure))
	s.onEnd(t.recordCalls)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.traders = append(p.traders, t)
	return t
}

// IgnoreMoney leaves the user's balance, and any second number for one transfer, to other stories.
func (t *Trader) IgnoreMoney() {
	t.scenario.mu.Lock()
	defer t.scenario.mu.Unlock()
	t.watched = false
}

// Start has the partner start a transfer that meets the fault, and waits until the platform has taken its call.
// The webhook is left to Notify.
func (t *Trader) Start(fault agentapi.Fault) {
	if problem := t.TryStart(fault); problem != "" {
		t.scenario.GiveUp("%s", problem)
	}
}

// TryStart is Start for a transfer that the partner may decline. It says why no call came, or is empty.
func (t *Trader) TryStart(fault agentapi.Fault) string {
	// A start may run a whole framework, so it takes its turn at the probe. It need not have returned to give it up.
	release, err := t.scenario.session.desk.take(t.scenario.ctx, t.scenario.rank, false)
	t.scenario.stopOn(err)
	defer release()
	return t.start(fault)
}

// StartTogether starts a plain transfer for each trader in the same instant.
func (s *Scenario) StartTogether(traders []*Trader) {
	s.Each(len(traders), func(i int) {
		if problem := traders[i].start(agentapi.Fault{}); problem != "" {
			s.GiveUp("%s", problem)
		}
	})
}

func (t *Trader) start(fault agentapi.Fault) (problem string) {
	s, config := t.scenario, t.scenario.session.Config
	if fault.Webhook == agentapi.BeforeReply {
		gate := make(chan struct{})
		t.platform.gates.Store(t.AgentUserID, gate)
		t.release = sync.OnceFunc(func() { close(gate) })
	}
	t.platform.api.Aim(t.AgentUserID, fault)
	before := len(t.transferCalls())
	failure := t.ask(t.newAmount())

	var refused, failed time.Time
	for began := time.Now(); time.Since(began) < config.Deadline; s.Pause(callPoll) {
		calls := t.transferCalls()[before:]
		if slices.ContainsFunc(calls, func(c agentapi.Call) bool { return c.Fault != nil }) {
			return ""
		}
		// The partner may yet mend a refused call, or a start that failed may have queued one.
		switch err := failure(); {
		case len(calls) > 0 && calls[len(calls)-1].Problem != "" && lasted(&refused) > config.Settle:
			s.GiveUp("the Agent API refused the partner's call (%s), so the transfer could not be followed", calls[len(calls)-1].Problem)
		case len(calls) == 0 && errors.Is(err, probe.ErrNotOffered):
			s.Skip(NeedsStartTransfer)
		case len(calls) == 0 && err != nil && lasted(&failed) > config.Settle:
			return t.noCall(fmt.Sprintf("start-transfer failed (%s), and no call came", s.session.explainProbe(err)))
		case fault.Call == agentapi.Hang && t.platform.open.Load() > 0:
			began = time.Now() // a partner with one worker comes to this call only after another has hung
		}
	}
	return t.noCall(fmt.Sprintf("start-transfer ran, but no transfer call came within %s", config.Deadline))
}

// lasted is the time since its first call.
func lasted(since *time.Time) time.Duration {
	if since.IsZero() {
		*since = time.Now()
	}
	return time.Since(*since)
}

func (t *Trader) newAmount() decimal.Decimal {
	s := t.scenario
	amount := Generate(s, (*simulator.Generator).Amount)
	for slices.ContainsFunc(t.amounts, amount.Equal) {
		amount = amount.Add(s.session.Amounts.Smallest().RoundCeil(2))
	}
	t.amounts = append(t.amounts, amount)
	return amount
}

// ask runs start-transfer for as long as the story lasts, since cutting it short could kill the partner's own
// handling of a timeout. The result says how it failed, once it has.
func (t *Trader) ask(amount decimal.Decimal) (failure func() error) {
	s := t.scenario
	ctx, cancel := context.WithCancel(s.ctx)
	returned := make(chan struct{})
	t.returned = returned
	var err error
	go func() {
		defer close(returned)
		for called := len(t.transferCalls()); ; {
			err = s.session.Config.Probe.StartTransfer(ctx, t.User.User, t.Direction, amount)
			if !errors.Is(err, probe.ErrBusy) || sleep(ctx, slowestPoll) != nil || len(t.transferCalls()) > called {
				return
			}
		}
	}()
	s.onEnd(func() { cancel(); <-returned })
	return func() error {
		select {
		case <-returned:
			return err
		default:
			return nil
		}
	}
}

func (t *Trader) noCall(what string) string {
	t.platform.mu.Lock()
	defer t.platform.mu.Unlock()
	switch {
	case t.platform.api.CallCount() == 0:
		return fmt.Sprintf("%s. Set the partner's Agent API base URL to http://%s, or to that port on an address that it can reach",
			what, t.scenario.session.Config.APIListen)
	case t.platform.refusal != "":
		return fmt.Sprintf("%s for that user. The Agent API refused a call: %s", what, t.platform.refusal)
	}
	return what + " for that user. Look in the partner's log for why"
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
	s := t.scenario
	for order, status := range t.catchUp() {
		if _, told := t.told[order.No]; told || status == simulator.Processing {
			continue
		}
		if !s.session.Config.MaySend(order.Partner.Environment) {
			s.Skip("%s, and their webhooks are not sent to another machine without --yes", madeInProduction)
		}
		t.told[order.No] = time.Now()
		delivery := Delivery{Event: order.Event(status), Prelude: prelude}
		if t.erred() {
			delivery.Kind = Unusual
		}
		// It may come while the partner is still busy with its own call.
		s.Send(delivery).excused = true
	}
}

// StillOpen judges the user before its webhook has come: the partner may have booked the result that the
// platform has, or nothing yet.
func (t *Trader) StillOpen(when string) bool { return t.recheck(when + ": ") }

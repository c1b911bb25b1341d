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

// The API's records are in memory, so they are looked at often.
const callPoll = 5 * time.Millisecond

// Trader is a user whose transfers the partner's own code starts, by calling the Agent API.
type Trader struct {
	*User
	// Direction is that of all its transfers.
	Direction simulator.Direction

	platform *platform
	// amounts are those of the transfers that were asked for. They all differ, unless repeated is set.
	amounts  []decimal.Decimal
	repeated bool
	// returned is closed when the latest start-transfer has returned.
	returned chan struct{}
	release  func()
	// lost holds the numbers of calls that made no order.
	lost map[string]bool
	// told holds when each webhook was first sent.
	told map[result]time.Time
}

// NewTrader makes a user, and holds the partner to moving its money once.
func (s *Scenario) NewTrader(direction simulator.Direction) *Trader {
	p := s.session.platform
	t := &Trader{User: s.NewUser(), Direction: direction, platform: p, lost: map[string]bool{}, told: map[result]time.Time{}}
	s.mu.Lock()
	t.trader = t
	s.expectations = slices.DeleteFunc(s.expectations, func(e expectation) bool { return e.actual == any(t.User) })
	s.mu.Unlock()
	s.Require(t, Satisfy((*Trader).wrongMoney))
	s.Advise(t, Satisfy((*Trader).errorTakenForFailure))
	s.onEnd(func() {
		s.recordCalls(t)
		for _, state := range p.api.Orders(t.AgentUserID) {
			s.session.madeOrder(state.Order.No)
		}
	})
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
func (t *Trader) TryStart(fault agentapi.Fault) string { return t.startInTurn(fault, t.newAmount()) }

// TryStartEqual is TryStart for a plain transfer with the amount of the last one. The partner may take it for a double click.
func (t *Trader) TryStartEqual() string {
	t.repeated = true
	return t.startInTurn(agentapi.Fault{}, t.amounts[len(t.amounts)-1])
}

func (t *Trader) startInTurn(fault agentapi.Fault, amount decimal.Decimal) string {
	// A start may run a whole framework, so it has a turn at the probe until its call comes.
	release, err := t.scenario.session.desk.take(t.scenario.ctx, t.scenario.rank, false)
	t.scenario.stopOn(err)
	release = sync.OnceFunc(release)
	defer release()
	return t.start(fault, amount, release)
}

// StartTogether starts a plain transfer for each trader in the same instant.
func (s *Scenario) StartTogether(traders []*Trader) {
	s.Each(len(traders), func(i int) {
		if problem := traders[i].start(agentapi.Fault{}, traders[i].newAmount(), func() {}); problem != "" {
			s.GiveUp("%s", problem)
		}
	})
}

func (t *Trader) start(fault agentapi.Fault, amount decimal.Decimal, called func()) (problem string) {
	s, config := t.scenario, t.scenario.session.Config
	if fault.Webhook == agentapi.BeforeReply {
		gate := make(chan struct{})
		t.platform.gates.Store(t.AgentUserID, gate)
		t.release = sync.OnceFunc(func() { close(gate) })
	}
	t.platform.api.Aim(t.AgentUserID, fault)
	before := len(t.transferCalls())
	failure := t.ask(amount)

	// The partner may yet mend a refused call, and a start that failed may have queued one.
	var refused, failed, resent time.Time
	for began := time.Now(); ; s.Pause(callPoll) {
		calls, err := t.transferCalls()[before:], failure()
		if slices.ContainsFunc(calls, func(c agentapi.Call) bool { return c.Fault != nil }) {
			return ""
		}
		if i := slices.IndexFunc(calls, func(c agentapi.Call) bool { return c.Problem != "" }); i >= 0 {
			if called(); lasted(&refused) > config.Settle {
				s.GiveUp("the Agent API refused the partner's call (%s), so the transfer could not be followed", calls[i].Problem)
			}
			continue
		}
		switch {
		case errors.Is(err, probe.ErrNotOffered):
			s.Skip(NeedsStartTransfer)
		case t.repeated && len(calls) > 0 && lasted(&resent) > config.Settle:
			return "the partner sent the number of the last transfer again"
		case err != nil && lasted(&failed) > config.Settle && !s.session.hungWithin(config.Deadline):
			return t.noCall(fmt.Sprintf("start-transfer failed (%s), and no call came", s.session.explainProbe(err)))
		case time.Since(began) > config.Deadline && !s.session.hungWithin(config.Deadline):
			return t.noCall(fmt.Sprintf("start-transfer ran, but no transfer call came within %s", config.Deadline))
		}
	}
}

// hungWithin says whether a call was hanging that lately. A partner with one worker comes to the next only afterwards.
func (s *Session) hungWithin(span time.Duration) bool {
	return slices.ContainsFunc(s.Traders(), func(t *Trader) bool {
		return slices.ContainsFunc(t.transferCalls(), func(c agentapi.Call) bool {
			return c.Fault != nil && c.Fault.Call == agentapi.Hang && (c.Ended.IsZero() || time.Since(c.Ended) < span)
		})
	})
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

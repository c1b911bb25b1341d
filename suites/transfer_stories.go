package suites

import (
	"slices"
	"sync"
	"time"

	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/simulator/agentapi"
	"github.com/hookcert/hookcert/suites/internal/scenario"
)

var (
	pending            = agentapi.Fault{Outcome: simulator.Processing}
	beUniquelyNumbered = scenario.Satisfy((*scenario.Trader).SharedNumber)
)

func eachResult(webhook agentapi.Timing) []agentapi.Fault {
	return []agentapi.Fault{{Outcome: simulator.Success, Webhook: webhook}, {Outcome: simulator.Failed, Webhook: webhook}}
}

// resultOf gives the traders of two faults SUCCESS and FAILED in turn.
func resultOf(i int) simulator.Status {
	return []simulator.Status{simulator.Success, simulator.Failed}[i%2]
}

func (s scene) settleTime() time.Duration { return s.Session().Config.Settle }

// directions has OUT first if it can, since only there does a second credit, or a missing one, always show.
func (s scene) directions() []simulator.Direction {
	if s.Session().Config.APIListen == "" {
		s.Skip(scenario.NeedsStartTransfer)
	}
	s.needOwnUsers()
	return s.TransferDirections()
}

func (s scene) traders(directions []simulator.Direction) []*scenario.Trader {
	traders := make([]*scenario.Trader, len(directions))
	s.Each(len(traders), func(i int) { traders[i] = s.NewTrader(directions[i]) })
	return traders
}

// start starts a transfer for each direction and fault, with a user each. then, if set, follows each call at once.
func (s scene) start(then func(int, *scenario.Trader), faults ...agentapi.Fault) []*scenario.Trader {
	var directions []simulator.Direction
	for _, direction := range s.directions() {
		directions = append(directions, slices.Repeat([]simulator.Direction{direction}, len(faults))...)
	}
	traders := s.traders(directions)
	if slices.ContainsFunc(faults, func(f agentapi.Fault) bool { return f.Call == agentapi.Hang }) {
		s.Meet(scenario.BeforeHangs)
	}
	s.Each(len(traders), func(i int) {
		if traders[i].Start(faults[i%len(faults)]); then != nil {
			then(i, traders[i])
		}
		traders[i].AwaitReply()
	})
	return traders
}

// conclude waits out the calls that hang, lets before deal with each trader, sends the webhooks and settles.
func (s scene) conclude(traders []*scenario.Trader, before func(int, *scenario.Trader)) {
	s.Meet(scenario.AfterHangs)
	s.Each(len(traders), func(i int) {
		if traders[i].AwaitReaction(0); before != nil {
			before(i, traders[i])
		}
		traders[i].Notify()
	})
	s.Settled()
}

// eitherWay hides each result behind the fate, since a partner may guess at either.
func eitherWay(fate agentapi.Fate) []agentapi.Fault {
	return []agentapi.Fault{{Call: fate}, {Call: fate, Outcome: simulator.Failed}}
}

func unanswered(faults ...agentapi.Fault) func(scene) {
	return func(s scene) { s.leaveInTheDark(faults...) }
}

func (s scene) leaveInTheDark(faults ...agentapi.Fault) []*scenario.Trader {
	traders := s.start(nil, faults...)
	s.conclude(traders, func(_ int, t *scenario.Trader) {
		if t.AwaitReaction(s.settleTime()) {
			s.Remark("the partner asked again by itself")
		} else {
			s.Remark("the partner learned no result by itself within %s", s.settleTime())
		}
		t.StillOpen("before the webhook")
	})
	return traders
}

func timedOut(s scene) {
	for _, t := range s.leaveInTheDark(eitherWay(agentapi.Hang)...) {
		if call := t.AwaitReply(); call.Ended.Sub(call.Came) < agentapi.MaxHang {
			return
		}
	}
	s.Skip("the partner waited out the %s hang, so its own timeout was not seen; give it a shorter one for this run", agentapi.MaxHang)
}

func processing(s scene) {
	s.conclude(s.start(nil, pending, pending), func(i int, t *scenario.Trader) {
		t.AwaitReaction(s.settleTime() / 2)
		t.StillOpen("while the platform still had it as PROCESSING")
		t.Decide(resultOf(i))
	})
}

func queryAndWebhook(s scene) {
	traders := s.start(func(i int, t *scenario.Trader) { t.Decide(resultOf(i)) }, pending, pending)
	s.conclude(traders, func(_ int, t *scenario.Trader) {
		if !t.AwaitReaction(s.settleTime()) {
			s.Remark("the partner did not ask within %s, so only the webhook told the result", s.settleTime())
		}
	})
}

func webhookWithReply(s scene) {
	traders := s.traders(slices.Repeat(s.directions()[:1], replyRaces))
	for i, t := range traders {
		t.Start(agentapi.Fault{Webhook: agentapi.BeforeReply})
		t.NotifyWithReply(time.Duration(i*i) * 400 * time.Microsecond)
	}
	s.conclude(traders, nil)
}

// expectOfAll has problem look over the calls of every check, once the run is over.
func (s scene) expectOfAll(problem func(*scenario.Trader) string) {
	var cited sync.Once
	s.Expect(s.Session(), scenario.Satisfy(func(session *scenario.Session) string {
		for _, t := range session.Traders() {
			if text := problem(t); text != "" {
				cited.Do(func() { s.CiteCalls(t) })
				return text
			}
		}
		return ""
	}))
}

// reviewCalls provokes further calls for expectOfAll. Money is other checks' business.
func reviewCalls(problem func(*scenario.Trader) string, faults ...agentapi.Fault) func(scene) {
	return func(s scene) {
		s.expectOfAll(problem)
		traders := s.start(func(_ int, t *scenario.Trader) { t.IgnoreMoney() }, faults...)
		s.Meet(scenario.AfterHangs)
		s.Each(len(traders), func(i int) {
			traders[i].AwaitReaction(s.settleTime())
			traders[i].Notify()
		})
	}
}

func uniqueNumbers(s scene) {
	t := s.NewTrader(s.directions()[0])
	s.Expect(t, beUniquelyNumbered)
	t.Start(agentapi.Fault{})
	for range 2 {
		t.AwaitReply()
		if t.Notify(); !s.Applied() {
			return
		}
		if t.TryStart(agentapi.Fault{}) != "" {
			s.Remark("the partner started no further transfer for the same user so soon")
			break
		}
	}
	s.conclude([]*scenario.Trader{t}, nil)
}

func equalTransfers(s scene) {
	t := s.NewTrader(s.directions()[0])
	t.Start(agentapi.Fault{})
	t.AwaitReply()
	if t.Notify(); !s.Applied() {
		return
	}
	if t.TryStartEqual() != "" {
		s.Remark("the partner made no new order for an equal transfer so soon")
	}
	s.conclude([]*scenario.Trader{t}, nil)
}

// currentTimestamp needs three equal timestamps to fail, since two servers whose clocks differ can agree by chance.
func currentTimestamp(s scene) {
	direction := s.directions()[0]
	call := func() agentapi.Call {
		t := s.NewTrader(direction)
		t.IgnoreMoney()
		t.Start(agentapi.Fault{})
		t.AwaitReaction(0)
		t.Notify()
		return t.AwaitReply()
	}
	first := call()
	s.Meet(scenario.AfterHangs)
	last := first
	for range 2 {
		s.Pause(time.Until(last.Came.Add(1200 * time.Millisecond)))
		if last = call(); last.Timestamp != first.Timestamp {
			return
		}
	}
	s.Fail("three transfers that were started over %s all had the timestamp %d", last.Came.Sub(first.Came).Round(time.Second/10), first.Timestamp)
}

func uniqueAfterKill(s scene) {
	s.needRestart()
	direction := s.directions()[0]
	for range 2 {
		s.Restart()
		t := s.NewTrader(direction)
		t.IgnoreMoney()
		s.Expect(t, beUniquelyNumbered)
		t.Start(agentapi.Fault{})
		t.AwaitReaction(0)
		t.Notify()
	}
}

package loop

import (
	"slices"
	"time"

	"github.com/hookcert/hookcert/internal/agentapi"
	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/engine/platform"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
)

// holdQuery waits until a query about the user is held, if the partner makes one.
func (t *Transfer) holdQuery() (release func()) {
	u, since := t.User, time.Now()
	release = u.api.HoldQueries(u.AgentUserID, t.News == DuringStaleQuery)
	u.s.OnEnd(release)
	if !t.awaitQuery(since, func(c agentapi.Call) bool { return c.Held && c.Ended.IsZero() }) {
		t.remarkNoQuery()
	}
	return release
}

// remarkNoQuery leaves out wallet orders, which only a query can settle.
func (t *Transfer) remarkNoQuery() {
	if !t.Kind.Wallet() {
		t.User.s.Remark(wording.Say("no-query-came"))
	}
}

// awaitQuery waits for such a query: for the settle time, or longer for a partner that was seen to poll.
func (t *Transfer) awaitQuery(since time.Time, wanted func(agentapi.Call) bool) bool {
	u, s := t.User, t.User.s
	came := func(calls []agentapi.Call) bool {
		return slices.ContainsFunc(calls, func(c agentapi.Call) bool {
			return c.IsQuery() && !c.LastCame.Before(since) && wanted(c)
		})
	}
	// A partner that has been told the result has no more to ask.
	over := func(calls []agentapi.Call) bool { return came(calls) || t.learned(calls) || t.acknowledged() }
	if !u.api.Await(s.Task, u.AgentUserID, s.SettleTime(), over) && u.api.Polled(t.Kind.Wallet()) {
		u.api.Await(s.Task, u.AgentUserID, min(s.Deadline(), 4*s.SettleTime())-s.SettleTime(), over)
	}
	return came(u.Calls())
}

// acknowledged says whether the webhook of the order's result has had a 2xx.
func (t *Transfer) acknowledged() bool {
	no := t.started.Call().OrderNo
	t.User.mu.Lock()
	defer t.User.mu.Unlock()
	o := t.User.find(no)
	return o != nil && o.acknowledged(t.result())
}

// learned says whether a call after the first has told the partner a result.
func (t *Transfer) learned(calls []agentapi.Call) bool {
	first := t.started.Call()
	return slices.ContainsFunc(calls, func(c agentapi.Call) bool {
		return c.Came.After(first.Came) && c.OrderStatus != "" && c.OrderStatus != simulator.Processing &&
			(c.OrderNo == first.OrderNo || c.MakesOrder())
	})
}

// letPartnerAsk waits until a query has told the result and that has had time to be booked.
func (t *Transfer) letPartnerAsk() {
	u, s := t.User, t.User.s
	asked := t.awaitQuery(t.began, func(c agentapi.Call) bool { return t.learned([]agentapi.Call{c}) })
	// A poller that has asked once is alive, however long it waits before it asks again.
	alive := func(calls []agentapi.Call) bool {
		return slices.ContainsFunc(calls, func(c agentapi.Call) bool { return c.Came.After(t.started.Call().Came) }) ||
			u.api.Listed(t.began, time.Now())
	}
	if !asked && t.News == OnlyQuery && !t.acknowledged() && u.api.Polled(t.Kind.Wallet()) &&
		!u.api.Await(s.Task, u.AgentUserID, s.Deadline()-time.Since(t.started.Call().Came), alive) {
		s.Expect(record.Unmet(reports.Should, wording.Say("poller-stopped", t.started.Call().OrderNo, s.Deadline())))
	}
	if !asked {
		t.remarkNoQuery()
	}
	s.Pause(platform.BookingTime)
	u.ReadOpen(wording.Say("before-webhook"))
}

// letPartnerReact gives a partner that does not know the result time to act, and judges what it did.
func (t *Transfer) letPartnerReact() {
	u, s, when := t.User, t.User.s, wording.Say("before-webhook")
	wait := s.SettleTime() - time.Since(t.started.Call().Ended)
	if t.fault().Outcome == simulator.Processing {
		wait, when = wait-s.SettleTime()/2, wording.Say("while-processing")
	}
	if t.Call == Late {
		wait = 0
	}
	if u.api.Await(s.Task, u.AgentUserID, wait, t.learned) {
		s.Remark(wording.Say("asked-again"))
		s.Pause(platform.BookingTime)
	}
	u.ReadOpen(when)
}

// awaitRefund advises that an order which was refused outright holds no money.
func (t *Transfer) awaitRefund() {
	u, s := t.User, t.User.s
	u.ReadOpen(wording.Say("after-refusal"))
	if books := story.Books(u.User); books.Wrong != nil || !books.Read || len(t.calls()) == 0 {
		return
	}
	released := func() bool {
		seen, err := story.Observe(u.User)
		seen.Platform = u.Platform()
		books := story.Books(u.User)
		return err != nil || books.Released(&seen, t.started.Call().OrderNo)
	}
	if !s.Until(s.Deadline(), task.SlowestPoll, released) {
		kept := record.Unmet(reports.Should, judge.HoldKept(t.started.Call()))
		kept.User = story.IDOf(u.User)
		s.Expect(kept)
	}
}

// ReadOpen reads the user before its webhook has come: the partner may have booked the result that the
// platform has, or nothing yet.
func (u *User) ReadOpen(when wording.Message) {
	u.underway = true
	defer func() { u.underway = false }()
	story.ReadSoon(u.User, when)
}

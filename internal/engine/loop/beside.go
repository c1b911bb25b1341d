package loop

import (
	"slices"
	"sync"
	"time"

	"github.com/hookcert/hookcert/internal/agentapi"
	"github.com/hookcert/hookcert/internal/engine/faults"
	"github.com/hookcert/hookcert/internal/engine/platform"
	"github.com/hookcert/hookcert/internal/engine/sender"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
)

// pending is an order that waits for its webhook.
var pending = Plan{Kind: Out, Call: Processing, News: AtOnce}

// PlaySlow lets the platform go on while the partner waits for it. While a call or a query is open, another order of
// the user is settled. While a webhook's handler waits for a query, the webhook is retried.
func PlaySlow(s *story.Scenario) *Group {
	Offered(s, Out)
	// Each call that is held may tie up one of the partner's workers, so they are few.
	g := Prepare(s,
		Plan{Kind: Out, Moment: InCall}, Plan{Kind: In, Result: simulator.Failed, Moment: InCall},
		Plan{Kind: WalletOut, Moment: InCall},
		Plan{Kind: Out, Call: Processing, News: AtOnce, Moment: InQuery},
		Plan{Kind: Out, Call: Processing, News: AtOnce, Moment: InWebhook})
	others := make([]*Transfer, len(g.Transfers))
	s.Each(len(others), func(i int) {
		if t := g.Transfers[i]; t.Moment == InCall {
			others[i] = t.User.beginPending()
		}
	})
	faults.Meet(s, faults.InQuiet)
	s.Each(len(others), func(i int) {
		if others[i] != nil {
			g.Transfers[i].settleDuringCall(others[i])
		}
	})
	faults.Meet(s, faults.AfterHangs)
	g.each(func(t *Transfer) {
		switch t.Moment {
		case InQuery:
			t.settleDuringQuery()
		case InWebhook:
			t.retryDuringQuery()
		}
	})
	g.needCall()
	g.each((*Transfer).Finish)
	g.followWithWallet()
	return g
}

func (u *User) beginPending() *Transfer {
	t := u.Plan(pending)
	t.Begin()
	t.Answer()
	return t
}

// tell decides the order, and makes the first attempt at its webhook alone. It is nil if there is none to send.
func (t *Transfer) tell(prelude sender.Prelude) *story.Delivery {
	if !t.Called() {
		return nil
	}
	t.Decide()
	for _, d := range t.User.untold() {
		if d.Event.Order.No == t.started.Call().OrderNo {
			d.Prelude = prelude
			sent := t.User.s.Send(d)
			t.User.sent(sent)
			return sent
		}
	}
	return nil
}

// letBook gives the partner the time to book what it was just told, as far as an answer may be held back.
func letBook(s *story.Scenario) {
	s.Pause(min(platform.BookingTime+s.Session.Receiver.Lag, longestHold))
}

func (t *Transfer) settleDuringCall(other *Transfer) {
	t.Begin()
	if !t.Called() {
		return
	}
	defer t.Answer()
	defer time.AfterFunc(longestHold, t.release).Stop()
	if other.tell(nil) == nil {
		t.User.s.Remark(wording.Say("slow.no-second-order"))
	}
	letBook(t.User.s)
}

// settleDuringQuery starts the other order only once the query is held, since a poller may ask about one at a time.
func (t *Transfer) settleDuringQuery() {
	u := t.User
	t.Begin()
	if !t.Called() {
		return
	}
	t.Answer()
	release := t.holdQuery()
	defer u.s.Pause(platform.BookingTime)
	defer release()
	defer time.AfterFunc(3*longestHold, release).Stop()
	t.Decide()
	other := u.Plan(Plan{Kind: Out, News: AtOnce})
	other.Begin()
	if other.Called() {
		other.Answer()
		other.tell(nil)
		letBook(u.s)
	}
}

// retryDuringQuery is for a receiver that asks the platform before it believes a webhook.
func (t *Transfer) retryDuringQuery() {
	const copies = 3
	u := t.User
	t.Begin()
	if !t.Called() {
		return
	}
	t.Answer()
	release := u.api.HoldQueries(u.AgentUserID, false)
	defer release()
	defer time.AfterFunc(longestHold, release).Stop()
	t.Decide()
	for _, d := range u.untold() {
		u.s.Each(copies, func(i int) {
			u.s.Pause(time.Duration(i) * platform.BookingTime / 2)
			if sent := u.s.Send(d); i == 0 {
				u.sent(sent)
			}
		})
	}
}

// SendDuringCall holds a call for as long as a webhook may take, and sends the result of another of the user's orders.
// It skips a partner that answers no other user meanwhile either, as one with a single worker does.
func SendDuringCall(s *story.Scenario) *story.Delivery {
	Offered(s, Out)
	g := Prepare(s, Plan{Kind: Offered(s, In, Out)[0], Moment: InCall}, pending)
	t, bystander, timeout := g.Transfers[0], g.Transfers[1], s.Run.Config.Timeout
	story.Ignore(s.Users()...)
	other := t.User.beginPending()
	bystander.Begin()
	bystander.Answer()
	bystander.Need()
	defer g.each((*Transfer).Finish)
	defer other.Finish()
	faults.Meet(s, faults.InQuiet)
	t.Begin()
	if !t.Called() || !other.Called() {
		s.Skip("slow.no-second-order")
	}
	timer := time.AfterFunc(min(timeout/2, 3*longestHold), t.release)
	defer timer.Stop()
	bystander.tell(nil)
	if !timer.Reset(timeout + longestHold) {
		s.Skip("slow.no-free-worker")
	}
	sent := other.tell(nil)
	if sent == nil {
		s.Skip("slow.no-second-order")
	}
	return sent
}

// PlayTogether has all that can write one user's money do so in the same instant, each for an order of its own:
// a start, a reply, a query's answer, webhooks and a warning.
func PlayTogether(s *story.Scenario) *Group {
	const users, results = 4, 3
	Offered(s, Out)
	var plans []Plan
	for user := 1; user <= users; user++ {
		plan := pending
		plan.User = user
		plans = append(plans, slices.Repeat([]Plan{plan}, results)...)
	}
	g := Prepare(s, plans...)
	g.Begin()
	// A partner that is still busy with these replies would come to the next one too late for the race.
	letBook(s)
	faults.Meet(s, faults.AfterHangs)
	starts := Offered(s, In, Out)[0]
	s.Each(users, func(i int) {
		u := g.Users[i]
		// The platform's books know nothing of warnings.
		story.OpeningOf(u.User).Warnings = nil
		u.writeTogether(g.Transfers[i*results:(i+1)*results], starts, i)
	})
	return g
}

// writeTogether is one user's part. Each round has other lags, since the partner's ways to its write differ in length.
func (u *User) writeTogether(told []*Transfer, starts Kind, round int) {
	s, releaseQuery := u.s, func() {}
	if !told[0].Called() {
		return
	}
	// Half of the users do without a query, whose wait could let the poller settle the orders beforehand.
	if round%2 == 1 && u.api.Polled(false) {
		releaseQuery = told[0].holdQuery()
		for _, t := range told {
			if t.Called() {
				t.Decide()
			}
		}
		told = slices.DeleteFunc(slices.Clone(told), (*Transfer).firstAskedAbout)
	}
	defer time.AfterFunc(3*longestHold, releaseQuery).Stop()
	replied, started := u.Plan(Plan{Kind: Out, Moment: InCall}), u.Plan(Plan{Kind: starts, Call: Processing, News: AtOnce})
	replied.Begin()
	release := sync.OnceFunc(func() { replied.release(); releaseQuery() })
	defer time.AfterFunc(longestHold, release).Stop()
	if replied.Called() {
		start, aimed := started.request()
		u.api.Aim(u.AgentUserID, aimed)
		started.began, started.started = time.Now(), u.api.Ask(s.Task, start)
		// A start writes just before it calls.
		s.Pause(min(replied.started.Call().Came.Sub(replied.began)*time.Duration(round)/4, longestHold))
	}
	s.Each(len(told)+1, func(i int) {
		lag := func(func(...simulator.Tweak) sender.Attempt) []simulator.Tweak {
			release()
			time.Sleep(time.Duration(i*i*(round+1)) * 400 * time.Microsecond)
			return nil
		}
		if i < len(told) {
			told[i].tell(lag)
		} else if s.Session.Receiver.TakesWarnings {
			s.Send(story.Delivery{Event: story.OptionalWarning(u.User)})
		}
	})
	release()
	if started.started != nil {
		started.started.AwaitCall(s.Deadline(), func() {})
		u.api.ClearAim(u.AgentUserID)
	}
	replied.Finish()
	started.Finish()
}

// firstAskedAbout says whether the first query that is being held is about this order.
func (t *Transfer) firstAskedAbout() bool {
	calls := t.User.Calls()
	i := slices.IndexFunc(calls, func(c agentapi.Call) bool { return c.IsQuery() && c.Held && c.Ended.IsZero() })
	return i >= 0 && t.Called() && calls[i].OrderNo == t.started.Call().OrderNo
}

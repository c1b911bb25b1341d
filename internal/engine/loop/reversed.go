package loop

import (
	"slices"
	"time"

	"github.com/hookcert/hookcert/internal/engine/faults"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/probe"
)

// PlayReversed plays transfers whose SUCCESS, in a reply or in a query's answer, is held back until they have been
// reversed. Where the probe cannot start a reverse, create-order makes it.
func PlayReversed(s *story.Scenario) *Group {
	var started []Kind
	noStart := task.Try(func() { started = Offered(s, Reverses...) })
	creates := s.Session.Observer.Offers(probe.CreateOrder) && !s.Session.Receiver.OrdersByAPI
	if !creates {
		noStart.Raise()
	}
	reverseOf, plans := map[Kind]Kind{}, []Plan{}
	for _, kind := range Reverses {
		if slices.Contains(started, kind) {
			reverseOf[kind.original()] = kind
		} else if !creates {
			continue
		}
		plans = append(plans, Cross([]Kind{kind.original()},
			Plan{News: BeforeReply}, Plan{Call: Processing, News: DuringStaleQuery})...)
	}
	g := Prepare(s, plans...)
	faults.Meet(s, faults.AfterHangs)
	g.each(func(t *Transfer) {
		t.Begin()
		if t.Called() {
			t.reverseMeanwhile(reverseOf[t.Kind])
		}
	})
	g.needCall()
	if !s.Failed() && !slices.ContainsFunc(g.Users, func(u *User) bool { return len(u.catchUp()) > 1 }) {
		noStart.Raise()
	}
	return g
}

// reverseMeanwhile has the partner start a reverse of this kind or, with none, has one made.
func (t *Transfer) reverseMeanwhile(kind Kind) {
	u, s, release := t.User, t.User.s, t.release
	if t.holdsQuery() {
		t.AwaitReply()
		t.Decide()
		release = t.holdQuery()
	}
	defer release()
	// There are two results to book meanwhile, and the partner may need the answer first.
	limit := max(3*longestHold, min(3*longestHold+3*s.Session.Receiver.Lag, s.Deadline()/2))
	defer time.AfterFunc(limit, release).Stop()
	u.Notify()
	if !story.AwaitUser(u.User) {
		return
	}
	if kind == "" {
		if ending := task.Try(t.createReverse); ending.Early() {
			s.Remark(wording.Say("not-tried-with", wording.Say("the-reverse-order")))
			return
		}
	} else {
		reverse := t.Reverse(Plan{Kind: kind})
		reverse.Begin()
		if !reverse.Called() {
			s.Remark(wording.Say("start-made-no-call", kind))
			return
		}
		reverse.AwaitReply()
	}
	u.Notify()
	story.AwaitUser(u.User)
}

// createReverse has create-order make the reverse order, and lets it succeed on the platform.
func (t *Transfer) createReverse() {
	u, orders := t.User, t.User.catchUp()
	original := orders[slices.IndexFunc(orders, func(o *order) bool { return o.No == t.started.Call().OrderNo })]
	reverse := original.Reversal()
	u.mu.Lock()
	u.orders = append(u.orders, &order{Order: reverse, told: map[simulator.Status]*story.Delivery{}})
	u.mu.Unlock()
	u.api.SetStatus(reverse.No, simulator.Success)
	u.api.SetStatus(original.No, simulator.Reversed)
}

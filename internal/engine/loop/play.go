package loop

import (
	"slices"
	"time"

	"github.com/shopspring/decimal"

	"github.com/hookcert/hookcert/internal/agentapi"
	"github.com/hookcert/hookcert/internal/engine/faults"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
)

// Group is the orders of one story. Those of one user go in turn, and the users side by side.
type Group struct {
	Users     []*User
	Transfers []*Transfer

	s          *story.Scenario
	mayDecline bool
}

// Play takes each plan that the partner can start through its whole fate. Its users are then to be held to Agree.
func Play(s *story.Scenario, plans ...Plan) *Group {
	g := Prepare(s, plans...)
	g.Begin()
	g.Finish()
	return g
}

// Prepare makes the users of the plans that the partner can start, and the transfers that are to be reversed.
func Prepare(s *story.Scenario, plans ...Plan) *Group {
	var kinds []Kind
	for _, plan := range plans {
		kinds = append(kinds, plan.Kind)
	}
	offered := Offered(s, kinds...)
	var shares [][]Plan
	for _, plan := range plans {
		at := slices.IndexFunc(shares, func(share []Plan) bool { return plan.User > 0 && share[0].User == plan.User })
		switch {
		case !slices.Contains(offered, plan.Kind):
		case at >= 0:
			shares[at] = append(shares[at], plan)
		default:
			shares = append(shares, []Plan{plan})
		}
	}
	g := &Group{Users: make([]*User, len(shares)), s: s}
	s.Each(len(shares), func(i int) { g.Users[i] = NewUser(s, opening(s.Session.Amounts, shares[i])) })
	for i, share := range shares {
		for _, plan := range share {
			g.Transfers = append(g.Transfers, g.Users[i].Plan(plan))
		}
	}
	if slices.ContainsFunc(g.Transfers, func(t *Transfer) bool { return t.original != nil }) {
		g.each(func(t *Transfer) {
			if t.original != nil {
				t.original.Begin()
				t.original.Finish()
			}
		})
		g.Wait()
	}
	return g
}

// opening leaves room for all that the plans may take, as far as the limits allow.
func opening(limits simulator.Amounts, plans []Plan) decimal.Decimal {
	needed, room := decimal.Zero, limits.Largest()
	for _, plan := range plans {
		if amount, err := decimal.NewFromString(plan.Amount); err == nil && plan.Kind.Direction() == simulator.In {
			needed = needed.Add(amount)
		} else if err == nil {
			room = room.Sub(amount)
		}
	}
	return decimal.Max(needed, decimal.Min(needed.Add(limits.Opening()), room))
}

// Wait waits until all that was told has been applied. If that does not happen, the story fails there.
func (g *Group) Wait() {
	if !g.s.Applied() && g.s.Failed() {
		g.s.Fail()
	}
	for _, u := range g.Users {
		for _, o := range u.catchUp() {
			o.applied = o.acknowledgedResults()
		}
	}
}

func (g *Group) each(do func(*Transfer)) {
	g.s.Each(len(g.Users), func(i int) {
		for _, t := range g.Transfers {
			if t.User == g.Users[i] {
				do(t)
			}
		}
	})
}

// Begin starts each order and takes it as far as its reply.
func (g *Group) Begin() {
	if slices.ContainsFunc(g.Transfers, func(t *Transfer) bool { return t.Call == Hung }) {
		faults.Meet(g.s, faults.BeforeHangs)
	}
	g.each(func(t *Transfer) {
		t.Begin()
		t.Answer()
	})
	g.needCall()
}

// needCall ends a story in which no start led to a call. One that is declined may make none.
func (g *Group) needCall() {
	if g.mayDecline {
		g.needQueuedCalls()
	} else if !slices.ContainsFunc(g.Transfers, (*Transfer).Called) {
		g.Transfers[0].Need()
	}
	for _, t := range g.Transfers {
		if t.started != nil && !t.Called() && !g.mayDecline {
			g.s.Remark(wording.Say("start-made-no-call", t.Kind))
		}
	}
}

// Finish waits out the calls that hang, in any story, and takes each order to its end.
func (g *Group) Finish() {
	faults.Meet(g.s, faults.AfterHangs)
	g.each((*Transfer).Finish)
	g.followWithWallet()
}

// followWithWallet shows whether the partner polls for wallet orders, by one that is later than all of the group's.
func (g *Group) followWithWallet() {
	at := slices.IndexFunc(g.Transfers, func(t *Transfer) bool { return t.Kind.Wallet() && t.Called() })
	if at < 0 {
		return
	}
	s := g.s
	u := NewUser(s, s.Session.Amounts.Opening())
	u.IgnoreMoney()
	t := u.Plan(Plan{Kind: g.Transfers[at].Kind, Call: Processing})
	t.Begin()
	if !t.Called() {
		return
	}
	t.AwaitReply()
	t.Decide()
	u.Notify()
	if u.api.Await(s.Task, u.AgentUserID, s.Deadline(), t.learned) {
		latest := story.Shared[lastPolled](s.Session)
		latest.Lock()
		defer latest.Unlock()
		if t.began.After(latest.started) {
			latest.started = t.began
		}
	}
}

// BeginTogether is Begin with all the orders started in the same instant.
func (g *Group) BeginTogether() {
	StartTogether(g.s, g.s.Deadline(), g.Transfers...)
	g.needCall()
}

// StartTogether starts the transfers in the same instant, and waits up to the limit for their calls.
// Where one user has several, it is chance which of their plans a call meets.
func StartTogether(s *story.Scenario, limit time.Duration, transfers ...*Transfer) {
	expected := map[*User]int{}
	for _, t := range transfers {
		_, fault := t.request()
		t.User.api.Queue(t.User.AgentUserID, fault)
		expected[t.User]++
	}
	for _, t := range transfers {
		start, _ := t.request()
		t.began, t.started = time.Now(), t.User.api.Ask(s.Task, start)
	}
	s.Changed()
	s.Each(len(transfers), func(i int) {
		t := transfers[i]
		t.started.AwaitCall(limit, func() {})
		if expected[t.User] > 1 {
			t.User.api.Await(s.Task, t.User.AgentUserID, s.SettleTime()/2, func([]agentapi.Call) bool {
				return len(t.User.orderCalls()) >= expected[t.User]
			})
		}
	})
	for u := range expected {
		u.api.ClearAim(u.AgentUserID)
	}
}

// End gives each of the user's pending orders this result, and sends the webhooks.
func (u *User) End(result simulator.Status) {
	for _, o := range u.catchUp() {
		if o.status == simulator.Processing {
			u.api.SetStatus(o.No, result)
		}
	}
	u.Notify()
}

// MayLackMoney notes that the user has spent what a reversal would take back. The partner may then refuse the
// reversal or leave it to a person, so long as the order does not read REVERSED.
func (u *User) MayLackMoney() { u.spent = true }

// Orders lists the orders that the platform has for the user.
func (u *User) Orders() []agentapi.OrderState { return u.api.Orders(u.AgentUserID) }

package fuzz

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/hookcert/hookcert/internal/engine/history"
	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/engine/loop"
	"github.com/hookcert/hookcert/internal/engine/platform"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/fuzz/internal/plans"
	"github.com/hookcert/hookcert/internal/ledger"
	"github.com/hookcert/hookcert/internal/sending"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
)

// leastLoopPatience gives a quick poller time to ask.
const leastLoopPatience = 600 * time.Millisecond

// orders is a case of the money loop as a script.
type orders struct{ *plans.Case }

func (c orders) length() int { return len(c.Orders) }

func (c orders) needs() needs {
	n := needs{
		// A reverse has two webhooks, and each turn may take a fence.
		Caps:  Caps{Requests: 4*len(c.Orders) + sending.MaxAttempts, Users: 4},
		stops: c.Stops(), holds: c.Holds(), holdsLong: c.HoldsLong(), depths: []reports.Depth{reports.Transfers},
		patience: leastLoopPatience,
	}
	if n.stops {
		n.depths = append(n.depths, reports.Recovery)
	}
	return n
}

func (c orders) origin() *history.Origin { return c.Finding }

func (c orders) saved(origin *history.Origin) []byte {
	saved := *c.Case
	saved.Finding = origin
	return saved.Bytes()
}

func (orders) naming() naming { return ofLoop }

func (c orders) tell(s *story.Scenario, calm func()) {
	u := c.newUser(s)
	turns, started := c.Turns(), map[string]*loop.Transfer{}
	for i, turn := range turns {
		var transfers []*loop.Transfer
		for _, o := range turn {
			if original := started[o.Reverses]; original != nil {
				started[o.Name] = original.Reverse(o.Plan)
			} else {
				started[o.Name] = u.Plan(o.Plan)
			}
			transfers = append(transfers, started[o.Name])
		}
		group := u.Group(transfers...)
		switch {
		case i < len(turns)-1:
			if !group.PlayFirst(plans.AtOnce(turn)) {
				return
			}
		case c.Fault != "":
			group.PlayAmid(c.Fault)
		case plans.AtOnce(turn):
			group.BeginTogether()
			group.Finish()
		default:
			group.Begin()
			group.Finish()
		}
	}
	calm()
	s.Expect(u.Agreement())
	c.noteOverdraft(s, u)
	calls := judge.Calls(u.Calls())
	s.Expect(record.Unmet(reports.Must, calls.BadlySigned(platform.LongestHang(s.Run.Config))))
	s.Expect(record.Unmet(reports.Should, calls.ChangedEnvironment()))
	// With no call the case has shown nothing, unless the partner had cause to make none.
	excused := c.Balance != "" || c.Orders[0].Moment == loop.InStart
	if !excused && !slices.ContainsFunc(slices.Collect(maps.Values(started)), (*loop.Transfer).Called) {
		started[c.Orders[0].Name].Need()
	}
}

// newUser makes the case's user, if the case can be played here.
func (c orders) newUser(s *story.Scenario) *loop.User {
	for _, o := range c.Orders {
		loop.Offered(s, o.Kind)
	}
	opening, fits := c.Opening(s.Session.Amounts)
	if !fits {
		s.Skip("case-outside-limits")
	}
	if c.Fault != "" {
		loop.NeedFault(s, c.Fault)
	}
	u := loop.NewUser(s, opening)
	if c.Balance != "" {
		u.MayLackMoney()
	}
	return u
}

// noteOverdraft fails a debt that no reversal explains. Wrong books may show one that the platform never took.
func (c orders) noteOverdraft(s *story.Scenario, u *loop.User) {
	books := story.Books(u.User)
	reversed := slices.ContainsFunc(c.Orders, func(o plans.Order) bool { return o.Reverses != "" })
	if left := u.Opening().Add(books.Seen.Balance); left.IsNegative() && !reversed && books.Wrong == nil {
		s.Expect(record.Unmet(reports.Must, wording.Say(codeOverdrawn, u.AgentUserID, ledger.FormatChange(left))))
	}
}

func (c orders) shrink(ctx context.Context, s *shrinker) {
	step := func(edits []plans.Edit, combine bool) bool {
		return improve(ctx, s, &c.Case, func(c *plans.Case) script { return orders{c} }, edits, combine)
	}
	step(c.Parts(), false)
	for step(c.Simplifications(s.kinds, s.session.Amounts), true) || s.tryHarder(c) {
		continue
	}
}

package scenario

import (
	"errors"
	"slices"
	"strings"

	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/probe"
)

// SparingFixtures is why a story that may spend no fixture order is skipped.
const SparingFixtures = "fixture orders are spent on the core checks only; a probe that can create orders would run this one"

// sheet is the run's use of the fixtures.
type sheet struct {
	spent []spentOrder
	// turns lets one scenario at a time work on a user; holders says whose readings are the latest.
	turns   map[string]*slots
	holders map[string]*User
}

type spentOrder struct {
	order *Order
	check string
}

func (s *Scenario) takeFixture(spec Spec) *Order {
	// One order to a scenario: waiting for a second user while holding the first could deadlock.
	if !s.options.Spends || spec.AllOut || !spec.Amount.IsZero() || slices.ContainsFunc(s.users, func(u *User) bool { return u.orders != nil }) {
		s.Skip(SparingFixtures)
	}
	prepared, err := s.session.Config.Fixtures.Take(probe.Want{Direction: spec.Direction, Reversal: spec.Reversible})
	if errors.Is(err, probe.ErrUnknown) {
		kind := string(spec.Direction) + " order"
		if spec.Reversible {
			kind += " with a reverse order"
		}
		s.Skip("the fixtures have no unspent %s left; hookcert fixtures prints a new sheet", kind)
	} else if err != nil {
		s.GiveUp("the fixtures could not be used: %s", s.session.Clean(err))
	}

	var order *Order
	s.onEnd(func() { s.accountFor(prepared, order) })
	user := s.borrow(prepared.User)
	order = user.adopt(user.Invent(Spec{
		Direction: prepared.Order.Direction, AllOut: prepared.Order.AllOut, Amount: prepared.Order.Amount, ID: spec.ID,
	}), prepared.Order)
	order.prepared = prepared.Reversal
	return order
}

// borrow waits until no other scenario is watching the user, and takes over from the last that did.
func (s *Scenario) borrow(known probe.User) *User {
	session, id := s.session, known.AgentUserID
	if !session.Sight.Effects {
		return s.addUser(known, false)
	}
	session.mu.Lock()
	if session.sheet.turns == nil {
		session.sheet.turns, session.sheet.holders = map[string]*slots{}, map[string]*User{}
	}
	if session.sheet.turns[id] == nil {
		session.sheet.turns[id] = &slots{limit: 1}
	}
	turn := session.sheet.turns[id]
	session.mu.Unlock()

	release, err := turn.take(s.ctx, s.rank, false)
	s.stopOn(err)
	s.onEnd(release)
	user := s.addUser(known, true)

	session.mu.Lock()
	last := session.sheet.holders[id]
	session.sheet.holders[id] = user
	session.mu.Unlock()
	if last != nil {
		last.scenario.mu.Lock()
		defer last.scenario.mu.Unlock()
		last.watched = false
	}
	return user
}

// accountFor gives an order back if it only ever met refused forgeries, and otherwise lists it for the partner.
func (s *Scenario) accountFor(prepared probe.Prepared, order *Order) {
	touched := order != nil && slices.ContainsFunc(s.deliveries, func(d *Delivery) bool {
		refused := d.Kind == Forged && d.Last.Status != 0 && !d.Last.Accepted() && order.Owner.breach == nil
		return d.Event.Order == order.Order && !refused
	})
	if !touched {
		if err := s.session.Config.Fixtures.Return(prepared); err != nil {
			s.session.Note("Order %s is unused, but stays marked as spent: %s", s.session.Clean(prepared.Order.No), s.session.Clean(err))
		}
		return
	}
	s.session.mu.Lock()
	defer s.session.mu.Unlock()
	s.session.sheet.spent = append(s.session.sheet.spent, spentOrder{order, s.options.Name})
}

// expected lists, user by user, what the partner should see, counted from before the orders existed.
func (sh *sheet) expected() []reports.Expected {
	slices.SortStableFunc(sh.spent, func(a, b spentOrder) int {
		return strings.Compare(a.order.User.AgentUserID+" "+a.order.No, b.order.User.AgentUserID+" "+b.order.No)
	})
	var table []reports.Expected
	var outcomes [][]simulator.Outcome
	for i, spent := range sh.spent {
		order, clean := spent.order, spent.order.Owner.scenario.session.Clean
		if i == 0 || sh.spent[i-1].order.User != order.User {
			table, outcomes = append(table, reports.Expected{User: clean(order.User.AgentUserID)}), nil
		}
		own := order.Owner.ledger.Outcomes(order.Order)
		outcomes = append(outcomes, own)
		row := &table[len(table)-1]
		row.Change = simulator.Changes(outcomes...)
		row.Orders = append(row.Orders, reports.ExpectedOrder{
			OrderNo: clean(order.No), Direction: string(order.Direction), Amount: simulator.FormatAmount(order.Amount),
			Status: simulator.Statuses(own), Change: simulator.Changes(own), Check: spent.check,
		})
	}
	return table
}

package scenario

import (
	"context"
	"fmt"

	"github.com/shopspring/decimal"

	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/probe"
)

// Order is one of a scenario's orders.
type Order struct {
	*simulator.Order
	Owner *User

	stored probe.Order
	events map[simulator.Status]simulator.Event
	// prepared is the reverse order that came with a fixture.
	prepared *probe.Order
}

// Spec describes a transfer. Where Amount or ID is zero, an ordinary one is chosen.
type Spec struct {
	Direction simulator.Direction
	AllOut    bool
	Amount    decimal.Decimal
	ID        int64
	// Reversible says that the story will ask for a reverse order.
	Reversible bool
}

// PendingOrder makes an ordinary transfer for the scenario's user.
func (s *Scenario) PendingOrder(direction simulator.Direction) *Order {
	return s.Order(Spec{Direction: direction})
}

// Order makes a pending transfer, for the scenario's user if the partner allows, or takes one from the fixtures.
func (s *Scenario) Order(spec Spec) *Order {
	if s.session.Config.Fixtures != nil {
		return s.takeFixture(spec)
	}
	var order *Order
	user := s.User()
	ending := try(func() { order = user.Order(spec) })
	switch {
	case ending.Status == "":
		return order
	case ending.Status == reports.Skipped && s.session.Config.Probe != nil && len(user.transfers()) > 0:
		// Some partners allow a user one pending order at a time.
		return s.NewUser().Order(spec)
	}
	panic(ending)
}

// Order makes a pending transfer for the user.
func (u *User) Order(spec Spec) *Order {
	s := u.scenario
	if s.session.Config.Fixtures != nil {
		s.Skip(SparingFixtures)
	}
	if !s.session.Sight.Known && !s.session.Sight.Funds && s.session.greetedAlready() {
		s.Skip("the receiver refuses orders that it never made, as it may; a probe or --fixtures would supply some")
	}
	if !spec.Amount.IsZero() || spec.AllOut {
		return u.order(spec)
	}
	var order *Order
	ending := try(func() { order = u.order(spec) })
	if ending.Status == "" {
		return order
	}
	// The partner may have a minimum that the run was not told of, and no check should be skipped by chance.
	spec.Amount = s.session.Amounts.Ample()
	if ending.Status != reports.Skipped || try(func() { order = u.order(spec) }).Status != "" {
		panic(ending)
	}
	s.session.Note("The partner refused some ordinary amounts. State its limits under amounts in hookcert.yaml.")
	return order
}

func (u *User) order(spec Spec) *Order {
	order := u.Invent(spec)
	what := fmt.Sprintf("an %s order", order.Direction)
	if spec.AllOut {
		what = "an ALL_OUT order"
	} else if !spec.Amount.IsZero() {
		what += " of " + simulator.FormatAmount(spec.Amount)
	}
	stored := probe.Order{No: order.No, Direction: order.Direction, AllOut: order.AllOut, Amount: order.Amount}
	return u.adopt(order, u.create(stored, what))
}

// Invent returns a transfer that only the platform knows.
func (u *User) Invent(spec Spec) *simulator.Order {
	session := u.scenario.session
	if spec.Amount.IsZero() {
		spec.Amount = Generate(u.scenario, (*simulator.Generator).Amount)
	}
	if spec.ID == 0 {
		spec.ID = session.IDs.ID()
	}
	return &simulator.Order{
		ID: spec.ID, No: session.IDs.OrderNo(), Partner: session.Config.Partner, User: u.User.User,
		Direction: spec.Direction, AllOut: spec.AllOut, Amount: spec.Amount,
	}
}

// Reversal makes a pending reverse order for the transfer.
func (o *Order) Reversal() *Order {
	session := o.Owner.scenario.session
	order := o.Order.Reversal(session.IDs.ID(), session.IDs.OrderNo())
	if session.Config.Fixtures != nil {
		if o.prepared == nil {
			o.Owner.scenario.Skip(SparingFixtures)
		}
		return o.Owner.adopt(order, *o.prepared)
	}
	// By the time of a reversal the partner knows the amount, so it is passed on even after ALL_OUT.
	stored := probe.Order{No: order.No, Direction: o.Direction, AllOut: o.AllOut, Amount: o.Amount, Original: &o.stored}
	return o.Owner.adopt(order, o.Owner.create(stored, "the reverse order that this needs"))
}

func (u *User) create(order probe.Order, what string) (made probe.Order) {
	s := u.scenario
	if s.session.Config.Probe == nil {
		return order
	}
	err := s.ask(probe.CreateOrder, func(ctx context.Context) (err error) {
		made, err = s.session.Config.Probe.CreateOrder(ctx, u.User, order)
		return err
	})
	s.skipIfDeclined(probe.CreateOrder, what, err)
	s.session.madeOrder(made.No)
	return made
}

// adopt enters an order that the partner has into the ledger, under the partner's number.
func (u *User) adopt(order *simulator.Order, stored probe.Order) *Order {
	s := u.scenario
	order.No = stored.No
	s.session.platform.addOrder(order)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.session.Config.Fixtures != nil && order.Original == nil {
		u.ledger.Adopt(order)
	} else {
		u.ledger.Open(order, s.session.Sight.holdsFor(order.Direction))
	}
	adopted := &Order{Order: order, Owner: u, stored: stored, events: map[simulator.Status]simulator.Event{}}
	u.orders = append(u.orders, adopted)
	return adopted
}

func (s Sight) holdsFor(direction simulator.Direction) []simulator.Hold {
	if holds := s.holds[direction]; holds != nil {
		return holds
	}
	return simulator.UsualHolds(direction)
}

// Event returns the order's event for the status. It has the same body every time.
func (o *Order) Event(status simulator.Status) simulator.Event {
	return Generate(o.Owner.scenario, func(g *simulator.Generator) simulator.Event {
		if _, made := o.events[status]; !made {
			o.events[status] = g.Event(o.Order, status)
		}
		return o.events[status]
	})
}

// Success is Event(SUCCESS).
func (o *Order) Success() simulator.Event { return o.Event(simulator.Success) }

// Failure is Event(FAILED).
func (o *Order) Failure() simulator.Event { return o.Event(simulator.Failed) }

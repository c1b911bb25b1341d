package doctor

import (
	"context"
	"errors"
	"slices"

	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/ledger"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/probe"
)

// makesOrders says whether users and orders come from the probe.
func (e *exam) makesOrders() bool { return e.config.Probe != nil && e.config.Fixtures == nil }

// tryOrders makes each kind of order, and settles the plain ones: a mapping can run without an error
// and still be wrong, and the checks would then blame the receiver.
func (e *exam) tryOrders() {
	if !e.makesOrders() || !e.session.Receiver.TakesFunds {
		return
	}
	// tryStarts has tried the other kinds where the backend makes its own orders.
	planted, settled := !e.session.Receiver.OrdersByAPI, false
	e.settle(simulator.Out, simulator.Success, func(order *story.Order) {
		settled = true
		if planted {
			order.Reversal()
		}
	})
	// After a wrong OUT order, a wrong IN order would only cost time and tell the same.
	if settled {
		e.settle(simulator.In, simulator.Failed, func(*story.Order) {})
	}
	if planted {
		e.play(named("create-order (ALL_OUT)"), func(s *story.Scenario) {
			s.Order(story.Spec{Direction: simulator.Out, AllOut: true})
		})
	}
}

// settle takes a new order to the status, and calls then if it was booked right.
func (e *exam) settle(direction simulator.Direction, status simulator.Status, then func(*story.Order)) {
	title := wording.Say("blank", direction, status)
	e.play(title, func(s *story.Scenario) {
		order := s.PendingOrder(direction)
		if seen, made := order.Owner.Opening(), e.session.Amounts.Opening(); direction == simulator.Out && !seen.Equal(made) {
			e.warn(wording.Say("doctor.opening"),
				wording.Say("doctor.opening-differs", simulator.FormatAmount(made), simulator.FormatAmount(seen)))
		}
		d := s.Deliver(order.Event(status))
		s.Applied()
		answered := exchange{d.Message(), s.Run.Answer(d.Last.Reply)}
		switch books := story.Books(order.Owner); {
		case !d.Last.Accepted() && e.session.Receiver.OrdersByAPI:
			e.fail(title, wording.Say("doctor.own-order-refused"), answered)
		case !d.Last.Accepted():
			e.fail(title, wording.Say("doctor.order-refused"), answered)
		case books.Wrong != nil:
			e.fail(title, wording.Join("full-stop", books.Wrong.Told(), e.suspect(books.Mismatch, direction)), answered)
		default:
			e.pass(title, wording.Say("doctor.booked"), answered)
			then(order)
		}
	})
}

// suspect names the part of a probe that could cause the mismatch.
func (e *exam) suspect(mismatch *ledger.Mismatch, direction simulator.Direction) wording.Message {
	switch {
	case mismatch != nil && mismatch.Subject == ledger.SubjectStatus:
		return wording.Say("doctor.suspect-statuses")
	case direction == simulator.In && !e.session.Receiver.OrdersByAPI:
		return wording.Say("doctor.suspect-hold")
	}
	return wording.Say("doctor.suspect-reading")
}

// tryFixtures reads what the sheet names. Each order that it looks at goes straight back.
func (e *exam) tryFixtures() {
	stock := e.config.Fixtures
	if stock == nil {
		return
	}
	title := named("fixtures")
	prepared, err := stock.Take(probe.Want{Direction: simulator.Out})
	if err == nil {
		err = stock.Return(prepared)
	}
	switch {
	case errors.Is(err, probe.ErrUnknown):
		e.fail(title, wording.Say("doctor.fixtures-spent"))
		return
	case err != nil:
		e.fail(title, named(err))
		return
	}
	e.pass(title, wording.Say("doctor.fixtures", len(stock.Users()), prepared.Order.No))

	if e.session.Observer.Offers(probe.ReadUser) {
		_ = e.ask(e.session.Context(), func(ctx context.Context) error {
			_, err := e.recorder.ReadUser(ctx, prepared.User)
			return err
		})
	}
	var statuses []simulator.Status
	if e.session.Observer.Offers(probe.ReadOrder) {
		_ = e.ask(e.session.Context(), func(ctx context.Context) (err error) {
			statuses, err = e.recorder.ReadOrder(ctx, prepared.User, prepared.Order)
			return err
		})
	}
	e.showCalls()
	if statuses != nil && !slices.Contains(statuses, simulator.Processing) {
		e.fail(wording.Say("doctor.pending-orders"), wording.Say("doctor.fixture-ended", prepared.Order.No))
	}
}

// ask gives a probe call as long as the checks would. The recorder keeps what came of it.
func (e *exam) ask(ctx context.Context, call func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, 2*e.config.Timeout)
	defer cancel()
	return call(ctx)
}

package doctor

import (
	"cmp"
	"slices"

	"github.com/hookcert/hookcert/internal/agentapi"
	"github.com/hookcert/hookcert/internal/engine/loop"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites/probe"
)

// startPlans has one plain order for each start operation. A wallet order has no webhook,
// so its reply tells the result.
var startPlans = []loop.Plan{
	{Kind: loop.Out, Call: loop.Processing, News: loop.AtOnce},
	{Kind: loop.AllOut, Call: loop.Processing, News: loop.AtOnce},
	{Kind: loop.ReverseOut, Call: loop.Processing, News: loop.AtOnce},
	{Kind: loop.WalletOut, Call: loop.Answered, News: loop.AtOnce},
}

// tryStarts follows one order of each kind from its start to the balance. It stops at the first start whose call
// does not arrive, since the backend may be calling the real platform.
func (e *exam) tryStarts() {
	if !e.makesOrders() {
		return
	}
	var worked []probe.Operation
	for _, plan := range startPlans {
		switch op := plan.Kind.Operation(); {
		case e.session.API == nil && e.session.Observer.Offers(op):
			e.skip(named(op), wording.Say("doctor.start-needs-api"))
		case e.session.API == nil:
		case !e.session.Observer.Offers(op):
			e.skip(named(op), wording.Say("doctor.start-not-offered"))
		case op == probe.StartReverse && !slices.Contains(worked, probe.StartTransfer):
			e.skip(named(op), wording.Say("doctor.nothing-to-reverse"))
		default:
			switch e.tryStart(plan) {
			case reports.Pass:
				worked = append(worked, op)
			case reports.Inconclusive:
				return
			}
		}
	}
	if receiver := e.session.Receiver; receiver.OrdersByAPI && !receiver.TakesFunds && len(worked)+len(e.failed) == 0 {
		e.fail(wording.Say("doctor.set-up"), wording.Say("doctor.no-way-to-order"))
	}
}

// tryStart returns Inconclusive if no call came, and Fail if the order was booked wrongly.
func (e *exam) tryStart(plan loop.Plan) reports.Status {
	op, title := plan.Kind.Operation(), named(plan.Kind.Operation())
	var transfer *loop.Transfer
	played := e.playQuietly(title, func(s *story.Scenario) {
		transfer = loop.NewUser(s, e.session.Amounts.Opening()).Plan(plan)
		for _, t := range []*loop.Transfer{transfer.Original(), transfer} {
			if t != nil {
				t.Begin()
				t.Need()
				t.Finish()
				s.Applied()
			}
		}
	})
	ending, exchanges := played.Ending(), append(e.recorder.start(op), sent(played)...)
	switch {
	case e.showCalls() && ending.Early():
		return reports.Inconclusive
	case ending.Status == reports.Inconclusive:
		e.failStart(op, wording.Join("full-stop", ending.Reason, e.session.Stopped()), played)
		return reports.Inconclusive
	case ending.Reason.Code == loop.CodeNeedsStart:
		e.skip(title, wording.Say("doctor.start-not-offered"), exchanges...)
		return reports.Skipped
	case ending.Early():
		e.warn(title, ending.Reason, exchanges...)
		return reports.Skipped
	}
	return e.judgeStart(transfer, exchanges)
}

func (e *exam) judgeStart(t *loop.Transfer, exchanges []exchange) reports.Status {
	title, ours := named(t.Kind.Operation()), e.config.Partner.Environment
	wrong := story.Books(t.User.User).Wrong
	refused := slices.ContainsFunc(story.Of(t.User.User).Deliveries(), func(d *story.Delivery) bool {
		return !d.Last.Accepted()
	})
	other := slices.IndexFunc(t.User.Orders(), func(o agentapi.OrderState) bool {
		return cmp.Or(o.Order.Partner.Environment, ours) != ours
	})
	switch {
	case wrong == nil && !refused:
		e.pass(title, wording.Say("doctor.start-works"), exchanges...)
		return reports.Pass
	case other >= 0 && !t.Kind.Wallet():
		theirs := t.User.Orders()[other].Order.Partner.Environment
		e.warn(title, wording.Say("own-webhooks-not-applied", theirs, ours, theirs), exchanges...)
		return reports.Skipped
	case refused:
		e.fail(title, wording.Say("doctor.own-order-refused"), exchanges...)
	default:
		e.fail(title, wording.Join("full-stop", wrong.Told(), wording.Say("doctor.suspect-reading")), exchanges...)
	}
	return reports.Fail
}

func (e *exam) signedWrongly(user *story.User) bool {
	return slices.ContainsFunc(e.session.API.Calls(user.AgentUserID), func(c agentapi.Call) bool {
		return c.Code == agentapi.BadSignature
	})
}

// failStart tells of a start that led to no order on the platform.
func (e *exam) failStart(op probe.Operation, problem wording.Message, s *story.Scenario) {
	for _, user := range s.Users() {
		s.ShowCalls(user.AgentUserID)
	}
	users := s.Users()
	if slices.ContainsFunc(users, e.signedWrongly) {
		problem = wording.Say("doctor.call-signed-wrongly")
	}
	e.fail(named(op), problem, append(e.recorder.start(op), sent(s)...)...)
}

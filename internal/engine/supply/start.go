package supply

import (
	"github.com/hookcert/hookcert/internal/agentapi"
	"github.com/hookcert/hookcert/internal/engine/platform"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/probe"
)

// start makes a pending order as the partner's own code does: the probe starts it, and the API answers PROCESSING.
// The order is then what the call said it is, whatever was asked for.
func (m *maker) start(u *story.User, order *simulator.Order, what wording.Message) *story.Order {
	s := story.Of(u)
	start := probe.Start{Operation: probe.StartTransfer, User: u.User, Direction: order.Direction, Amount: order.Amount}
	fault := agentapi.Fault{Outcome: simulator.Processing}
	if order.Original != nil {
		if !s.Session.Observer.Offers(probe.StartReverse) {
			s.Skip(CodeNotOffered, probe.StartReverse, what)
		}
		m.needReversible(u, order.Original)
		start.Operation, start.OrigOrderNo = probe.StartReverse, order.Original.No
	} else if order.AllOut {
		start.Operation, fault.AllOutAmount = probe.StartAllOut, simulator.FormatAmount(order.Amount)
	}
	return story.Start(u, start, fault, func(started *platform.Started) *simulator.Order {
		if started.Declined {
			s.Skip(codeDeclined, what, started.Problem)
		} else if started.Unoffered {
			s.Skip(CodeNotOffered, start.Operation, what)
		}
		started.Need()
		made := s.Session.API.Order(u.AgentUserID, started.AwaitHandled().OrderNo).Order
		if made == nil {
			s.Skip(codeDeclined, what, wording.Say("start-made-no-order"))
			return nil
		}
		order.No, order.Partner, order.Direction, order.Amount = made.No, made.Partner, made.Direction, made.Amount
		return order
	})
}

// needReversible ends the story unless the partner will ask to reverse the transfer. One that is still pending
// succeeds on the platform, with its webhook late.
func (m *maker) needReversible(u *story.User, transfer *simulator.Order) {
	s, api := story.Of(u), story.Of(u).Session.API
	story.AwaitUser(u)
	status := api.Order(u.AgentUserID, transfer.No).Status
	if status == simulator.Success {
		return
	}
	if status == simulator.Processing {
		m.triedReversing.Do(func() { s.Session.PlayUrgent("early reverse", m.tryReversingPending) })
	}
	if status != simulator.Processing || !m.reversesPending {
		s.Skip("needs-early-reverse")
	}
	for _, order := range story.Transfers(u) {
		if order.Order == transfer {
			story.Told(order, simulator.Success, false)
		}
	}
	api.SetStatus(transfer.No, simulator.Success)
}

// tryReversingPending has a user of its own, since a partner may put the call off until the result has come.
func (m *maker) tryReversingPending(s *story.Scenario) {
	order := s.PendingOrder(simulator.Out)
	story.Ignore(order.Owner)
	start := probe.Start{Operation: probe.StartReverse, User: order.Owner.User, OrigOrderNo: order.No}
	m.reversesPending = s.Session.API.Ask(s.Task, start).MakesCall(s.SettleTime())
	s.Deliver(order.Success())
}

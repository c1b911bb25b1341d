package supply

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/shopspring/decimal"

	"github.com/hookcert/hookcert/internal/engine/closing"
	"github.com/hookcert/hookcert/internal/engine/observer"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/probe"
)

// maker makes users and orders through the probe as they are needed. With no probe it invents them.
type maker struct {
	// reversesPending says whether the partner asks to reverse a transfer whose result it does not know yet.
	reversesPending bool
	triedReversing  sync.Once
}

func (*maker) Scarce() bool                                              { return false }
func (*maker) Begin(*story.Scenario) story.Terms                         { return story.Terms{} }
func (*maker) End(_ *story.Scenario, ending task.Ending) task.Ending     { return ending }
func (*maker) Lend(*story.Scenario, bool) (none simulator.Event, _ bool) { return none, false }
func (*maker) Admit(_ *story.Scenario, d story.Delivery) record.Kind     { return d.Kind }
func (*maker) Await(*story.Scenario)                                     {}

func (*maker) Close(ctx context.Context, session *story.Session, closer closing.Closer) []string {
	left := closer.Close(ctx, session.Orders.Users())
	session.NoteNames(story.CodeLeftPending, left.Orders)
	session.NoteNames(story.CodeLeftUncalled, left.Users)
	return left.Orders
}

func (*maker) User(s *story.Scenario, ids func() simulator.User, balance decimal.Decimal) *story.User {
	if config := s.Session.Config; config.Probe == nil {
		return s.AddUser(probe.User{User: ids(), Environment: config.Partner.Environment}, false)
	}
	// The partner may call bind while it makes the user, and must then hear the id that it was offered.
	api, offered := s.Session.API, simulator.User{}
	made, err := s.Session.Observer.CreateUser(s.Task, func() simulator.User {
		api.Forget(offered.AgentUserID)
		offered = ids()
		api.AddUser(offered)
		return offered
	}, balance)
	if made.User != offered {
		api.Forget(offered.AgentUserID)
	}
	skipIfDeclined(s, probe.CreateUser, wording.Say("such-a-user"), err)
	// Under an agentUserId of its own it has heard another, which the probe need not give back.
	if api != nil && made.PlatformUserID == offered.PlatformUserID {
		made.PlatformUserID = cmp.Or(api.PlatformUserID(made.AgentUserID), made.PlatformUserID)
	}
	return s.AddUser(made, true)
}

func (m *maker) Order(s *story.Scenario, u *story.User, spec story.Spec) (order *story.Order) {
	if u != nil {
		return m.orderFor(u, spec)
	}
	u = s.User()
	ending := task.Try(func() { order = m.orderFor(u, spec) })
	// Some partners allow a user one pending order at a time.
	if ending.Status == reports.Skipped && s.Session.Config.Probe != nil && len(story.Transfers(u)) > 0 {
		return m.orderFor(s.NewUser(), spec)
	}
	ending.Raise()
	return order
}

func (m *maker) orderFor(u *story.User, spec story.Spec) (order *story.Order) {
	session := story.Of(u).Session
	if !session.Receiver.KnowsOrders && !session.Receiver.TakesFunds && session.Controlled() {
		story.Of(u).Skip("refuses-unknown-orders")
	}
	ending := task.Try(func() { order = m.transfer(u, spec) })
	// The partner may have a minimum that the run was not told of, and no check should be skipped by chance.
	if ending.Reason.Code == codeDeclined && spec.Amount.IsZero() && !spec.AllOut {
		spec.Amount = session.Amounts.Ample()
		again := task.Try(func() { order = m.transfer(u, spec) })
		if !again.Early() {
			session.Note("ordinary-amounts-refused")
			return order
		}
	}
	ending.Raise()
	return order
}

func (m *maker) transfer(u *story.User, spec story.Spec) *story.Order {
	order := u.Invent(spec)
	what := wording.Say("an-order", order.Direction)
	if spec.AllOut {
		what = wording.Say("an-order", order.Mode())
	} else if !spec.Amount.IsZero() {
		what = wording.Say("an-order-of", order.Direction, simulator.FormatAmount(spec.Amount))
	}
	return m.make(u, order, story.AsStored(order), what)
}

func (m *maker) Reversal(transfer *story.Order, reverse *simulator.Order) *story.Order {
	// By the time of a reversal the partner knows the amount, so it is passed on even after ALL_OUT.
	wanted := story.AsStored(reverse)
	wanted.Original = new(story.Stored(transfer))
	return m.make(transfer.Owner, reverse, wanted, wording.Say("the-reverse-order"))
}

// make makes the order in whichever way the partner offers. what names it in a message.
func (m *maker) make(u *story.User, order *simulator.Order, wanted probe.Order, what wording.Message) *story.Order {
	s, session := story.Of(u), story.Of(u).Session
	switch {
	case session.Config.Probe == nil:
		return story.Adopt(u, order, wanted, false)
	case session.Receiver.WalletOnly:
		s.Skip(CodeWalletOnly)
	case session.Receiver.OrdersByAPI:
		return m.start(u, order, what)
	case !session.Observer.Offers(probe.CreateOrder):
		s.Skip(CodeNotOffered, probe.CreateOrder, what)
	}
	began, asked := time.Now(), *order
	session.Orders.Open(closing.Order{Order: asked, Unsure: true})
	session.Journal.Sync()
	made, err := session.Observer.CreateOrder(s.Task, u.User, wanted)
	if err == nil && made.No != asked.No {
		session.OwnNumbers.Store(true)
		// The journal gets the partner's number before it loses ours.
		defer session.Orders.Close(&asked)
	} else if err != nil && !observer.Lost(err) {
		session.Orders.Close(&asked)
	}
	skipIfDeclined(s, probe.CreateOrder, what, err)
	adopted := story.Adopt(u, order, made, false)
	// The platform has then ended the order by itself, and every story about it would go wrong.
	if session.API.MadeOrderSince(u.AgentUserID, began) {
		session.Stop(wording.Say("create-order-calls-api", made.No))
		s.StopOn(s.Context().Err())
	}
	return adopted
}

func skipIfDeclined(s *story.Scenario, op probe.Operation, what wording.Message, err error) {
	switch {
	case errors.Is(err, probe.ErrNotOffered):
		s.Skip(CodeNotOffered, op, what)
	case errors.Is(err, probe.ErrRefused):
		s.Skip(codeDeclined, what, err)
	}
	s.Session.Observer.Blame(s.Task, op, err)
}

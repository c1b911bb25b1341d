package supply

import (
	"errors"
	"slices"
	"sync"

	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/probe"
)

// sharedOrder is the one fixture order that the forgeries of all stories name, since a refused request spends none.
type sharedOrder struct {
	mu       sync.Mutex
	prepared probe.Prepared
	// success has no Order while none is taken.
	success simulator.Event
	// opening is nil if the user could not be read.
	opening *probe.Reading
}

func (sh *Sheet) mayShare(s *story.Scenario) bool {
	sh.mu.Lock()
	defer sh.mu.Unlock()
	return s.Session.Receiver.TakesFunds && s.Options.Shares && !s.Options.Spends && !sh.unshared[s.Task] &&
		!HasKeptUsers(s)
}

// Lend returns a repeat of the control or, for a forgery, the SUCCESS of the shared order.
func (sh *Sheet) Lend(s *story.Scenario, genuine bool) (event simulator.Event, lent bool) {
	session, shared := s.Session, &sh.shared
	if !sh.mayShare(s) {
		return event, false
	} else if genuine {
		return session.Control(), true
	}
	shared.mu.Lock()
	defer shared.mu.Unlock()
	if shared.success.Order != nil {
		return shared.success, true
	}
	prepared, err := sh.stock.Take(probe.Want{Direction: simulator.Out})
	if errors.Is(err, probe.ErrUnknown) {
		return event, false
	} else if err != nil {
		s.GiveUp("fixtures-unusable", err)
	}
	order := &simulator.Order{
		ID: session.IDs.ID(), No: prepared.Order.No, Partner: session.Config.Partner, User: prepared.User.User,
		Direction: simulator.Out, AllOut: prepared.Order.AllOut, Amount: prepared.Order.Amount,
	}
	session.API.AddUser(order.User)
	session.API.AddOrder(order)
	shared.prepared, shared.opening = prepared, nil
	shared.success = simulator.NewGenerator(session.Config.Seed, "forgeries", session.Amounts).
		Event(order, simulator.Success)
	if session.Receiver.ShowsMoney {
		opening, err := session.Observer.ReadUser(s.Task, prepared.User)
		if err == nil {
			shared.opening = &opening
		}
	}
	return shared.success, true
}

// Admit spares the orders that are not the story's own, and lets an awaited result stand.
func (sh *Sheet) Admit(s *story.Scenario, d story.Delivery) record.Kind {
	kind := sh.spareSharedOrders(s, d)
	sh.letResultStand(s, d.Event)
	return kind
}

// spareSharedOrders ends a story that is about to spend an order which is not its own. If the receiver takes warnings,
// the story starts again with those. It returns the kind that the delivery counts as.
func (sh *Sheet) spareSharedOrders(s *story.Scenario, d story.Delivery) record.Kind {
	if !sh.mayShare(s) || d.Event.Order == nil {
		return d.Kind
	}
	sh.shared.mu.Lock()
	isShared := d.Event.Order == sh.shared.success.Order
	sh.shared.mu.Unlock()
	switch repeat := d.Event.Order == s.Session.FirstAccepted().Order; {
	case isShared && d.Kind == record.Forged && d.Prelude == nil:
		sh.locked(func() { sh.forged[s] = d.Event.Order })
	case repeat && !d.Kind.Binding():
		return max(d.Kind, record.Stray)
	case isShared && s.Session.Receiver.TakesWarnings && !s.HasSymptoms():
		sh.locked(func() { sh.unshared[s.Task] = true })
		task.Ending{Status: reports.Inconclusive, Reason: wording.Say(CodeSparingFixtures), Again: true}.Raise()
	case isShared, repeat:
		s.Skip(CodeSparingFixtures)
	}
	return d.Kind
}

// ProveForgeries settles the shared order, to see that the receiver would have taken a genuine event about it.
// If it would not, its refusals showed nothing, and the stories that forged become inconclusive.
func (sh *Sheet) ProveForgeries(session *story.Session, stories []*story.Scenario) {
	prepared, success := sh.shared.prepared, sh.shared.success
	sh.shared.success = simulator.Event{}
	if success.Order == nil {
		return
	}
	forgers := slices.DeleteFunc(slices.Clone(stories), func(f *story.Scenario) bool {
		return sh.forged[f] != success.Order
	})
	if len(forgers) == 0 {
		sh.giveBack(session, prepared)
		return
	}
	gotIn := func(d *story.Delivery) bool { return d.Event.Order == success.Order && d.Last.Accepted() }
	fooled := slices.IndexFunc(forgers, func(f *story.Scenario) bool { return slices.ContainsFunc(f.Deliveries(), gotIn) })
	// Nothing tells which refused forgery moved money, so the first story answers for all.
	blamed := forgers[max(fooled, 0)]

	proof := session.PlayUrgent("forgeries", func(p *story.Scenario) {
		order := sh.adoptShared(p, prepared, success)
		sh.spend(blamed, order)
		if !story.ReadNow(order.Owner, wording.Message{}) {
			blamed.QuoteUser(order.Owner)
		}
		// After FAILED, a forged SUCCESS that was applied still shows in the books.
		if fooled < 0 && !session.Receiver.ShowsMoney {
			p.Deliver(order.Failure())
		} else {
			p.Deliver(success)
		}
		p.Applied()
	})
	if slices.ContainsFunc(proof.Deliveries(), gotIn) && !sh.Doubted(proof) {
		return
	}
	for _, f := range forgers {
		if !f.Ending().Early() {
			sh.locked(func() { sh.doubts.of[f] = &doubt{} })
			f.End(task.Ending{Status: reports.Inconclusive, Reason: wording.Say("forgeries-unproven", proof.Ending().Reason)})
		}
	}
}

// adoptShared makes the shared order the story's own. Its user is judged from before the forgeries,
// unless another story has moved its money since.
func (sh *Sheet) adoptShared(s *story.Scenario, prepared probe.Prepared, success simulator.Event) *story.Order {
	found, alone := sh.findRow(s, prepared), sh.holders[prepared.User.AgentUserID] == nil
	user := sh.borrow(s, prepared.User)
	if alone && sh.shared.opening != nil {
		*story.OpeningOf(user) = *sh.shared.opening
	}
	order := story.Adopt(user, success.Order, prepared.Order, true)
	story.KeepEvent(order, success)
	*sh.rowOf(order) = row{number: prepared.Row, found: found}
	return order
}

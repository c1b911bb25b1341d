package story

import (
	"slices"

	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/sender"
	"github.com/hookcert/hookcert/simulator"
)

// Enter puts a delivery on record that is about to be sent, and tells the Agent API of it.
func (s *Scenario) Enter(delivery Delivery) *Delivery {
	session := s.Session
	d := &Delivery{
		Kind: session.Supply.Admit(s, delivery), Event: delivery.Event, Tweaks: delivery.Tweaks, Says: delivery.Says,
		Malformed: delivery.Malformed, Alone: delivery.Alone, Prelude: delivery.Prelude, scenario: s,
	}
	sent := &record.Sent{
		ID: session.newID(), Kind: d.Kind, Event: d.Event, Name: d.Message(), Tweaked: len(d.Tweaks) > 0,
		Malformed: d.Malformed,
	}
	session.API.Name(d.Event)
	if d.Kind.Binding() {
		told := d.Event
		// A receiver may refuse an unusual text, so its poller need not cope with that.
		if d.Kind != record.Genuine {
			told = told.Without("failReason")
		}
		session.API.Announce(told)
		session.noteSending(d.Event)
	}
	users := s.Users()
	if i := slices.IndexFunc(users, func(u *User) bool { return u.owns(d.Event) }); i >= 0 {
		d.owner, sent.User = users[i], users[i].id
		d.owner.catchUp()
	} else if d.Kind.MayApply() {
		s.GiveUp("event-of-a-stranger", d)
	}
	d.setting.Instance = s.instanceFor(d)
	s.mu.Lock()
	defer s.mu.Unlock()
	sent.Optional = d.owner != nil && slices.Contains(d.owner.optional, d.Event.Key())
	s.append(sent)
	d.facts = s.model.Delivery(sent.ID)
	s.deliveries, s.settled = append(s.deliveries, d), false
	return d
}

func (u *User) owns(event simulator.Event) bool {
	if event.Order == nil {
		return u.User.User == event.User
	}
	return u.orderOf(event) != nil
}

func (u *User) orderOf(event simulator.Event) *Order {
	u.scenario.mu.Lock()
	defer u.scenario.mu.Unlock()
	if i := slices.IndexFunc(u.orders, func(o *Order) bool { return o.Order == event.Order }); i >= 0 {
		return u.orders[i]
	}
	return nil
}

// catchUp puts on record what the platform's books hold of a followed user by now.
func (u *User) catchUp() {
	if u.follower != nil {
		books := u.follower.Platform()
		books.Starts = nil // only a reading needs them
		u.scenario.Append(&record.Followed{User: u.id, Platform: books})
	}
}

// answered is the fact of one request for a delivery that was entered.
func (d *Delivery) answered(weight record.Weight, a sender.Attempt) *record.Answered {
	session := d.scenario.Session
	return &record.Answered{
		Delivery: d.facts.ID, Weight: weight, Request: a.Request, Reply: a.Reply, Step: session.stepOf(d, a),
		Setting: d.setting,
	}
}

// TakeAnswer takes in the receiver's own answer to one attempt.
func (s *Scenario) TakeAnswer(d *Delivery, a sender.Attempt) {
	fact, request := d.answered(record.Own, a), a.Request
	fact.Signed = request.Signature == request.RightSignature(s.Run.Config.Secret) &&
		!slices.Contains(request.Omit, simulator.SignatureHeader)
	s.locked(func() {
		d.Attempts++
		if d.Attempts == 1 {
			d.First = a
		}
		d.Last, d.deferred, d.done = a, false, a.Accepted() || !d.Kind.Retried()
		fact.Attempt = d.Attempts
		s.append(fact)
	})
	s.Session.health[d.setting.Instance].note(d, a)
	if a.Accepted() && d.Kind.Binding() {
		s.Session.Orders.Acknowledged(d.Event)
	} else if !d.Kind.Binding() && d.Kind != record.Forged {
		s.Session.Orders.SentBadEvent(d.Event, a.Accepted())
	}
}

// TakeRefusal takes in a refusal that a race or a fault explains. The delivery goes again in Retry,
// without having used up an attempt.
func (s *Scenario) TakeRefusal(d *Delivery, a sender.Attempt) {
	fact := d.answered(record.Deferred, a)
	s.locked(func() {
		d.Last, d.deferred = a, true
		s.append(fact)
	})
}

// Told enters an event that the caller has sent by its own means: it must be applied if it was acknowledged,
// and otherwise may be.
func Told(o *Order, status simulator.Status, acknowledged bool) {
	s, event := o.Owner.scenario, simulator.Event{Order: o.Order, Status: status}
	s.Append(&record.Told{User: o.Owner.id, Order: o.Order, Status: status, Acknowledged: acknowledged})
	s.Session.Orders.Sending(event)
	if acknowledged {
		s.Session.Orders.Acknowledged(event)
	}
}

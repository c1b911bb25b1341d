package scenario

import (
	"net/http"
	"slices"
	"time"

	"github.com/hookcert/hookcert/simulator"
)

// Kind says what a receiver owes a delivery.
type Kind int

// The kinds of delivery.
const (
	// Genuine must get in, retries allowed, and be applied.
	Genuine Kind = iota
	// Unusual is genuine, but refusing it only fails a Should. Once accepted it must be applied.
	Unusual
	// Rival competes with another event for the same order. It may be refused, and is not retried.
	Rival
	// Doubtful may get any status, and may be applied as the partner recorded the order, or not at all.
	Doubtful
	// Stray may get any status, and must have no effect.
	Stray
	// Forged must be refused, and have no effect.
	Forged
)

// A malformed request that is not answered by now has not crashed anything.
const crashWindow = 300 * time.Millisecond

// Delivery is one notification and what became of it.
type Delivery struct {
	Kind   Kind
	Event  simulator.Event
	Tweaks []simulator.Tweak
	// Says describes what is special about the event itself.
	Says string
	// Malformed requests go one at a time, so that a crash can be laid at the right door.
	Malformed bool
	// Alone keeps all other deliveries off the wire meanwhile.
	Alone bool
	// Prelude runs straight before each attempt. It may send the event in other ways, and returns the attempt's tweaks.
	Prelude func(send func(...simulator.Tweak) Attempt) []simulator.Tweak

	// First and Last are the receiver's own first and latest answers.
	First, Last Attempt
	// Attempts counts those answers.
	Attempts int
	// Unanswered is the latest request that reached the receiver and got no answer, even if its resend got one.
	Unanswered *simulator.Reply

	scenario *Scenario
	owner    *User
	// excused means that a correct receiver may have cause to refuse the first attempt.
	excused bool
	// repeats means that the receiver has accepted the event before.
	repeats bool
	// raced means that it met a race or a fault, and has had no attempt of its own yet.
	raced bool
	// reprieved means that it has had its attempts anew, since the first fell in a time when nothing got in.
	reprieved bool
	// done means that it needs no more attempts.
	done bool
	// late counts the requests that timed out.
	late int
	step int
}

// String names the delivery in a message.
func (d *Delivery) String() string { return d.scenario.session.Clean(d.describe()) }

func (d *Delivery) describe() string {
	text := d.Event.String()
	if d.Says != "" {
		text += " " + d.Says
	}
	for _, tweak := range d.Tweaks {
		text += ", " + tweak.Says
	}
	return text
}

// Answer is the receiver's latest answer, safe to show.
func (d *Delivery) Answer() string { return d.scenario.session.answer(d.Last.Reply) }

// Late says whether any request for the delivery timed out.
func (d *Delivery) Late() bool { return d.late > 0 }

// ownAnswer says whether the receiver has already been shown to answer this delivery so itself.
func (d *Delivery) ownAnswer(a Attempt) bool {
	return d.Attempts > 0 && d.Last.unclear() && a.Connected && d.Last.Status == a.Status && d.Last.TimedOut() == a.TimedOut()
}

// unclear notes an answer that proves nothing yet.
func (d *Delivery) unclear(a Attempt) {
	if a.Connected && a.TimedOut() {
		d.late++
	}
	if a.Connected && a.Err != nil {
		d.Unanswered = &a.Reply
	}
	if d.Malformed && a.Connected && !a.TimedOut() && a.Status != http.StatusTooManyRequests {
		d.scenario.session.suspect.CompareAndSwap(nil, d)
	}
}

// Deliver makes the first attempt at a genuine event. If it is refused, it waits for Retry while the story goes on.
func (s *Scenario) Deliver(event simulator.Event, tweaks ...simulator.Tweak) *Delivery {
	return s.Send(Delivery{Kind: Genuine, Event: event, Tweaks: tweaks})
}

// Forge sends a request that must be refused and have no effect.
func (s *Scenario) Forge(event simulator.Event, tweaks ...simulator.Tweak) *Delivery {
	return s.Send(Delivery{Kind: Forged, Event: event, Tweaks: tweaks})
}

// Send makes the first attempt at a delivery of any kind.
func (s *Scenario) Send(delivery Delivery) *Delivery {
	d := s.enter(delivery)
	if d.Malformed {
		defer s.takeMalformedTurn()()
	}
	s.answered(d, s.attempt(d))
	if d.Malformed {
		s.session.suspect.CompareAndSwap(d, nil)
	}
	return d
}

// Try sends one request and takes whatever comes back, also a gateway's answer. It is never retried.
func (s *Scenario) Try(delivery Delivery) *Delivery {
	d := s.enter(delivery)
	s.answered(d, s.once(d))
	d.done = true
	return d
}

// Crowd sends one genuine event over and over, each time with a new nonce, until the run has made that
// many deliveries or the time is up. Repeats of a warning leave the least behind.
func (s *Scenario) Crowd(deliveries int, limit time.Duration) {
	d, until := &Delivery{Event: s.session.control(), scenario: s}, time.Now().Add(limit)
	if d.Event.Order != nil && s.session.Config.Fixtures != nil {
		return
	}
	s.Each(s.session.Config.Connections, func(int) {
		for s.session.Deliveries() < deliveries && time.Now().Before(until) {
			s.session.pace.observe(s.once(d).Reply)
		}
	})
}

func (s *Scenario) takeMalformedTurn() (release func()) {
	select {
	case s.session.malformed <- struct{}{}:
	case <-s.ctx.Done():
		s.stopOn(s.ctx.Err())
	}
	timer := time.AfterFunc(crashWindow, func() { <-s.session.malformed })
	return func() {
		if timer.Stop() {
			<-s.session.malformed
		}
	}
}

// enter tells the ledger and the Agent API of a delivery that is about to be sent.
func (s *Scenario) enter(delivery Delivery) *Delivery {
	d := &delivery
	d.scenario, d.step = s, -1
	if d.Kind <= Rival {
		s.session.platform.announce(d.Event)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.IndexFunc(s.users, func(u *User) bool { return u.owns(d.Event) }); i >= 0 {
		d.owner = s.users[i]
	}
	if d.Kind <= Doubtful {
		d.owner.ledger.Offer(d.Event)
	}
	if (d.Kind == Doubtful || d.Kind == Stray) && d.owner != nil {
		d.owner.ledger.Doubt(d.Event)
	}
	// An event may come too early, or meet an earlier one that is still in progress.
	d.excused = d.reversal() || slices.ContainsFunc(s.deliveries, func(earlier *Delivery) bool {
		return earlier.Kind != Forged && (earlier.Event.Key() == d.Event.Key() || d.Event.Order != nil && earlier.Event.Order != nil &&
			earlier.Event.Order.Transfer() == d.Event.Order.Transfer())
	})
	d.repeats = slices.ContainsFunc(s.deliveries, func(earlier *Delivery) bool {
		return earlier.Kind <= Rival && earlier.Last.Accepted() && earlier.Event.Key() == d.Event.Key()
	})
	s.deliveries = append(s.deliveries, d)
	return d
}

func (u *User) owns(event simulator.Event) bool {
	if event.Order == nil {
		return u.User.User == event.User
	}
	return slices.ContainsFunc(u.orders, func(o *Order) bool { return o.Order == event.Order })
}

func (d *Delivery) reversal() bool {
	return d.Event.Order != nil && (d.Event.Order.Original != nil || d.Event.Status == simulator.Reversed)
}

// answered takes in the receiver's own answer to one attempt.
func (s *Scenario) answered(d *Delivery, a Attempt) {
	step := s.record(d, a, d.Kind == Forged && a.Accepted())
	s.mu.Lock()
	if d.Attempts++; d.Attempts == 1 {
		d.First = a
	}
	d.Last, d.step, d.raced = a, step, false
	d.done = a.Accepted() || d.Kind > Unusual
	if a.Accepted() && d.Kind <= Rival && !slices.Contains(d.owner.spare, d.Event.Key()) {
		d.owner.ledger.Owe(d.Event)
	}
	s.mu.Unlock()
	if d.Kind == Forged {
		s.Require(d, BeRefused())
	}
}

// Stumbles lists the genuine deliveries that got in, but only after a refusal for which there was no cause.
func (s *Scenario) Stumbles() []*Delivery {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.deliveries), func(d *Delivery) bool {
		return d.Kind != Genuine || d.excused || d.First.Accepted() || !d.Last.Accepted() || d.First.Status == http.StatusTooManyRequests
	})
}

// Deliveries lists all that the scenario has sent.
func (s *Scenario) Deliveries() []*Delivery {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.deliveries)
}

package scenario

import (
	"slices"
	"time"

	"github.com/hookcert/hookcert/simulator"
)

// Before each of the last attempts the receiver's queue gets to catch up, since an event may be waiting for it.
const fencedAttempts = 3

// Retry does what the platform does with each refused genuine event: it sends it again, the same way,
// until it gets in or has had eight attempts.
func (s *Scenario) Retry() {
	for {
		waiting := slices.DeleteFunc(s.Deliveries(), func(d *Delivery) bool { return d.done })
		if len(waiting) == 0 {
			return
		}
		d := slices.MinFunc(waiting, func(a, b *Delivery) int { return s.due(a).Compare(s.due(b)) })
		s.Pause(time.Until(s.due(d)))
		if d.Attempts >= simulator.MaxAttempts-fencedAttempts && s.owed(d) && s.session.Sight.Effects && s.rank != urgent {
			s.tryFence()
		}
		s.answered(d, s.attempt(d))
		// Each attempt that times out costs seconds, and three say enough.
		if !d.done && (d.Attempts == simulator.MaxAttempts || d.Attempts >= 3 && d.Last.TimedOut()) {
			s.abandon(d)
		}
	}
}

// owed says whether refusing the delivery for good would break a must.
func (s *Scenario) owed(d *Delivery) bool {
	return d.Kind == Genuine && !s.superseded(d) && (s.session.Sight.Known || !d.reversal() || d.repeats)
}

func (s *Scenario) superseded(d *Delivery) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return d.owner.ledger.Superseded(d.Event)
}

// due is the time of the next attempt. The attempts span the deadline, or only the settle time if little is at stake.
func (s *Scenario) due(d *Delivery) time.Time {
	if d.raced {
		return d.Last.Sent.Add(min(d.Last.RetryAfter(), longestRetryAfter))
	}
	span := s.deadline()
	if !s.owed(d) {
		span = min(span, s.settle()/2)
	}
	return d.Last.Sent.Add(d.Last.Took + max(simulator.Backoff(d.Attempts, span), min(d.Last.RetryAfter(), longestRetryAfter)))
}

// abandon judges a genuine event that never got in.
func (s *Scenario) abandon(d *Delivery) {
	d.done = true
	switch {
	case s.superseded(d):
		// Refusing it is allowed, but the order must end up where it would have with it.
		s.mu.Lock()
		d.owner.ledger.Owe(d.Event)
		s.mu.Unlock()
		s.Remark("a superseded event was refused for good, which wastes the platform's retries")
	case d.Kind == Genuine && !s.owed(d):
		s.Skip("the receiver refuses a reversal of an order that it never made, as it may; a probe would supply one")
	case s.awaitLivingReceiver() && !d.reprieved:
		d.done, d.reprieved, d.Attempts = false, true, 1
	case d.Kind == Genuine:
		s.Require(d, BeAccepted())
	default:
		s.Advise(d, BeAccepted())
	}
}

// awaitLivingReceiver says whether the receiver was refusing everything, which says nothing about one event.
// If that lasts, it stops the run.
func (s *Scenario) awaitLivingReceiver() (wasRefusing bool) {
	for began := time.Now(); ; wasRefusing = true {
		var a Attempt
		for _, event := range []simulator.Event{s.session.control(), s.session.greeted} {
			if a = s.attempt(&Delivery{Event: event, scenario: s}); a.Accepted() {
				return wasRefusing
			}
		}
		// With no warnings to send, the control is a repeat, which the receiver may mishandle.
		if s.rank != urgent && !s.session.Sight.Warnings && s.tryFence() == "" {
			return wasRefusing
		}
		if time.Since(began) > s.session.patience() {
			s.session.lose("the receiver began to refuse every genuine event during the run (%s). Look at its log and rerun", s.session.answer(a.Reply))
		}
		s.Pause(slowestPoll)
	}
}

// Outlive sends a genuine event after malformed ones, to see that the receiver lives on.
func (s *Scenario) Outlive(malformed *Delivery) {
	s.session.outlived.Store(malformed)
	s.Deliver(s.Carrier())
	s.Retry()
	s.session.outlived.CompareAndSwap(malformed, nil)
}

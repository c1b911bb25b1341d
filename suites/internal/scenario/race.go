package scenario

import (
	"slices"
	"time"

	"github.com/hookcert/hookcert/simulator"
)

// After a race that a rate limit thinned, the next waits this long for its allowance to fill up.
const refillTime = 500 * time.Millisecond

// races counts a scenario's races, and those in which the receiver itself answered at least two requests.
type races struct{ run, landed int }

// Race makes the first attempts at these deliveries in the same instant, with nothing else on the wire.
func (s *Scenario) Race(deliveries ...Delivery) []*Delivery {
	entered := make([]*Delivery, len(deliveries))
	for i, delivery := range deliveries {
		entered[i] = s.enter(delivery)
		// Losing a lock on the user's balance is cause enough for a refusal.
		entered[i].excused = entered[i].excused || len(slices.DeleteFunc(slices.Clone(deliveries), func(other Delivery) bool {
			return other.Event.User != delivery.Event.User
		})) > 1
	}
	attempts := s.race(entered)

	s.mu.Lock()
	if s.races.run++; answeredClearly(attempts) >= 2 {
		s.races.landed++
	}
	s.mu.Unlock()
	for i, d := range entered {
		if a := attempts[i]; a.unclear() {
			// It goes again in Retry, without having used up an attempt.
			s.record(d, a, false)
			d.Last, d.raced = a, true
		} else {
			s.answered(d, a)
		}
	}
	return entered
}

func answeredClearly(attempts []Attempt) int {
	return len(slices.DeleteFunc(slices.Clone(attempts), Attempt.unclear))
}

func (s *Scenario) race(deliveries []*Delivery) []Attempt {
	// A race still counts towards the rate; waiting first also lets a gateway's allowance fill up.
	defer s.hold(true)()
	s.stopOn(sleep(s.ctx, s.session.refill))
	for range deliveries {
		s.stopOn(s.session.pace.wait(s.ctx))
	}
	requests := make([]simulator.Request, len(deliveries))
	for i, d := range deliveries {
		requests[i] = s.session.sign(d.Event, d.Tweaks)
	}
	attempts := make([]Attempt, len(deliveries))
	for i, reply := range s.session.endpoint.Race(s.ctx, requests) {
		attempts[i] = Attempt{reply, requests[i]}
	}
	s.session.deliveries.Add(int64(len(requests)))
	limited := slices.DeleteFunc(slices.Clone(attempts), func(a Attempt) bool { return !a.Pushback() })
	if s.session.refill = 0; len(limited)*3 > len(attempts) {
		s.session.refill = refillTime
	}
	s.stopOn(s.ctx.Err())
	return attempts
}

// NeedRace skips a story none of whose races got past the gateway. If controls get through together,
// then it was the receiver that turned the rivals away, as it may.
func (s *Scenario) NeedRace() {
	if s.races.landed > 0 && s.races.landed < s.races.run {
		s.Remark("only %d of %d races got two requests past the rate limit", s.races.landed, s.races.run)
	}
	if s.races.run == 0 || s.races.landed > 0 {
		return
	}
	for range 3 {
		if answeredClearly(s.race([]*Delivery{{Event: s.session.control()}, {Event: s.session.control()}, {Event: s.session.control()}})) >= 2 {
			return
		}
	}
	s.Skip("a gateway let only one request through at a time, so no race took place; allow this machine a burst of 10")
}

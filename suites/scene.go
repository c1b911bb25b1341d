package suites

import (
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/internal/scenario"
)

// apply delivers a genuine event and waits for its effect, so that what follows meets a settled state.
func (s scene) apply(event simulator.Event) {
	if s.accepted(event); !s.Await() {
		// The failure is on record, and the rest of the story would rest on it.
		s.GiveUp("the first event was not applied")
	}
}

// accepted delivers a genuine event until it gets in, and returns the request that did.
func (s scene) accepted(event simulator.Event, tweaks ...simulator.Tweak) simulator.Request {
	d := s.Deliver(event, tweaks...)
	if s.Retry(); !d.Last.Accepted() {
		s.GiveUp("the first event was not accepted")
	}
	return d.Last.Request
}

func opposite(direction simulator.Direction) simulator.Direction {
	if direction == in {
		return out
	}
	return in
}

// eachDirection tells a story about a transfer of each direction, with a user each, and settles. The spec's own
// direction goes first, and must be playable; a backend that lacks the other narrows the check.
func (s scene) eachDirection(spec scenario.Spec, story func(*scenario.Order)) {
	story(s.Order(spec))
	spec.Direction = opposite(spec.Direction)
	s.orNarrow(string(spec.Direction)+" orders", func() { story(s.NewUser().Order(spec)) })
	s.Settled()
}

// orNarrow plays a part that the backend may be unable to, and says so if it was.
func (s scene) orNarrow(what string, part func()) {
	if !s.Optionally(part) {
		s.Remark("not tried with %s", what)
	}
}

// eachSecondEffect tells a story about each of the two events whose second effect shows in a balance.
func (s scene) eachSecondEffect(story func(simulator.Event)) {
	story(s.PendingOrder(out).Success())
	s.orNarrow("an IN order", func() { story(s.NewUser().Order(scenario.Spec{Direction: in}).Failure()) })
}

// eachResult tells a story about every kind of result, with a user each: a receiver has a branch for each.
func (s scene) eachResult(story func(simulator.Event)) {
	s.eachSecondEffect(story)
	s.orNarrow("an IN order", func() { story(s.NewUser().Order(scenario.Spec{Direction: in}).Success()) })
	s.orNarrow("more than one order", func() { story(s.NewUser().Order(scenario.Spec{Direction: out}).Failure()) })
	s.orNarrow("an ALL_OUT order", func() { story(s.NewUser().Order(allOut).Success()) })
}

// eachReversal tells a story about both notifications that would undo a transfer which has been applied.
func (s scene) eachReversal(spec scenario.Spec, story func(simulator.Event)) {
	order := s.NewUser().Order(spec)
	s.apply(order.Success())
	story(order.Reversal().Success())
	story(order.Event(simulator.Reversed))
}

// eachMovement tells a story about every event that can move money.
func (s scene) eachMovement(story func(simulator.Event)) {
	s.eachResult(story)
	s.orNarrow("a reversal", func() { s.eachReversal(reversible, story) })
	s.Settled()
}

const everyEvent = "A warning under each name, each kind of result, a DEAD and both notifications of a reversal"

// everyEvent tells a story about each kind of event that the receiver accepts, and settles.
func (s scene) everyEvent(story func(simulator.Event)) {
	if s.Session().Sight.Warnings {
		story(s.User().Warning())
		story(s.User().Warning().With("event", simulator.LegacyWarning))
	}
	s.orNarrow("funds events", func() {
		s.eachResult(story)
		story(s.NewUser().Order(scenario.Spec{Direction: out}).Event(simulator.Dead))
	})
	s.orNarrow("a reversal", func() { s.eachReversal(reversible, story) })
	s.Settled()
}

// stray sends a validly signed event that must have no effect.
func (s scene) stray(event simulator.Event, says string) *scenario.Delivery {
	return s.Send(scenario.Delivery{Kind: scenario.Stray, Event: event, Says: says})
}

// doubtful sends a validly signed event that may settle the order as the partner recorded it, or do nothing.
func (s scene) doubtful(event simulator.Event, says string, tweaks ...simulator.Tweak) *scenario.Delivery {
	return s.Send(scenario.Delivery{Kind: scenario.Doubtful, Event: event, Says: says, Tweaks: tweaks})
}

// rival sends a genuine event that the receiver may refuse for good.
func (s scene) rival(event simulator.Event) *scenario.Delivery {
	return s.Send(scenario.Delivery{Kind: scenario.Rival, Event: event})
}

// A race may miss its window, so each is run this often.
const raceRounds = 5

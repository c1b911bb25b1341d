package suites

import (
	"fmt"

	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/internal/scenario"
)

const (
	dedupeFix = "Insert the key orderType:orderId:targetStatus under a unique index, in the transaction that moves the money. " +
		"If it is already there with the same body, change nothing and answer 2xx."
	onceAndAccepted = "A 2xx for each in the end, and one effect."
	bothApplied     = "A 2xx for each, and each is applied."
)

func duplicateChecks() []check {
	return []check{{
		id: "acknowledged", title: "answers 2xx to a retry of an event that it has accepted",
		sends:   "An event of each kind, and then the same body with a new timestamp and nonce.",
		expects: "A 2xx for each.",
		fix:     "A repeat is not an error: anything but a 2xx makes the platform try again. Catch the unique key's violation and answer 200.",
		story: func(s scene) {
			twice := func(event simulator.Event) {
				s.accepted(event)
				s.repeat(event, 1)
			}
			twice(s.Carrier())
			twice(s.Spare())
			s.orNarrow("every funds event", func() {
				twice(s.PendingOrder(out).Failure())
				twice(s.PendingOrder(out).Event(simulator.Dead))
				order := s.Order(reversible)
				s.apply(order.Success())
				// A receiver with no probe may refuse these, but not once it has accepted them.
				for _, event := range []simulator.Event{order.Reversal().Success(), order.Event(simulator.Reversed)} {
					if s.rival(event).Last.Accepted() {
						s.repeat(event, 1)
					}
				}
			})
			s.Settled()
		},
	}, {
		id: "retry", depth: effects, title: "credits a retried SUCCESS once", fix: dedupeFix, expects: onceAndAccepted, spends: anOutOrder,
		sends: "The SUCCESS of an OUT order, and then the same body with a new timestamp and nonce.",
		story: retried(out, simulator.Success),
	}, {
		id: "retried-failure", depth: effects, title: "refunds a retried FAILED once", expects: onceAndAccepted, spends: anInOrder,
		sends: "The FAILED of an IN order, and then the same body with a new timestamp and nonce.",
		fix:   "A refund moves money too, so record FAILED events like the others. " + dedupeFix,
		story: retried(in, simulator.Failed),
	}, {
		id: "eight-retries", depth: effects, tryAnyway: true, title: "applies an event once however often it is retried", fix: dedupeFix, expects: onceAndAccepted,
		sends: "Each kind of result, followed by eight retries.",
		story: func(s scene) {
			s.eachResult(func(event simulator.Event) { s.repeat(event, 1+simulator.MaxAttempts) })
			s.Settled()
		},
	}, {
		id: "concurrent", rules: "R8 R11", depth: effects, phase: racing, title: "applies an event once when its copies come at the same instant",
		sends:   "Eight copies of an OUT SUCCESS, each with its own nonce, released together; the same for the other kinds of result; several times over.",
		expects: "One effect. A copy may be refused while another is in progress, but its retry gets a 2xx.",
		fix:     "Looking the key up and then inserting it is a race: let the unique index decide. " + dedupeFix,
		spends:  anOutOrder, story: copiesAtOnce,
	}, {
		id: "after-others", depth: effects, title: "still knows a duplicate after other events", expects: onceAndAccepted,
		sends: "An OUT SUCCESS and an IN FAILED, then five other events for the same user, and the first two again near the end of the run.",
		fix:   "Keep every key in the database, not the latest few in a cache. " + dedupeFix,
		story: func(s scene) {
			events := []simulator.Event{s.PendingOrder(out).Success()}
			s.orNarrow("an IN order", func() { events = append(events, s.PendingOrder(in).Failure()) })
			for _, event := range events {
				s.Deliver(event)
			}
			for range 4 {
				s.Deliver(s.Carrier())
			}
			s.Deliver(s.Spare())
			s.WaitFor(s.run.begun[crowded])
			for _, event := range events {
				s.repeat(event, 1)
			}
			s.Settled()
		},
	}, {
		id: "after-hang-up", rules: "R8 R11", depth: effects, title: "applies an event once when the sender hung up on its first attempt",
		sends:   "An OUT SUCCESS and an IN FAILED, each written whole on a connection that is then closed, and then retried.",
		expects: "The retry gets a 2xx in the end, and there is one effect.",
		fix:     "Commit the key and the money together, so that a request that is cancelled leaves both or neither.",
		story: func(s scene) {
			s.eachSecondEffect(func(event simulator.Event) {
				s.doubtful(event, "", simulator.HangUp())
				s.repeat(event, 1)
			})
			s.Settled()
		},
	}, {
		id: "new-status", depth: effects, tryAnyway: true, title: "takes an order's next status for a new event",
		sends:   "SUCCESS, and then REVERSED with the same orderId, followed by its reverse.completed.",
		expects: "A 2xx for each, and the order ends up REVERSED.",
		fix:     "The key is orderType:orderId:targetStatus. With the orderId alone, a reversal looks like a duplicate or a conflict.",
		story: func(s scene) {
			s.reverse(s.Order(reversible), succeeded, reversed, reverseDone)
			s.Settled()
		},
	}, {
		id: "equal-orders", depth: effects, tryAnyway: true, title: "applies two orders that differ only in their ids", expects: bothApplied,
		sends: "The SUCCESS of two orders with the same user, amount and time.",
		fix:   "A user may transfer the same amount twice. Dedupe by orderType:orderId:targetStatus, not by what the event says.",
		story: func(s scene) {
			first := s.PendingOrder(out)
			second := s.User().Order(scenario.Spec{Direction: out, Amount: first.Amount})
			s.Deliver(first.Success())
			s.Deliver(second.Success())
			s.Settled()
		},
	}, {
		id: "large-ids", rules: "R8 R14", depth: effects, tryAnyway: true, title: "keeps neighbouring order ids above 2^53 apart", expects: bothApplied,
		sends: "The SUCCESS of three orders with 19-digit ids that differ by 1 and by 2^32.",
		fix:   "JSON.parse and doubles round such ids. Read orderId as text, a BigInt or a long, and store it in a BIGINT.",
		story: func(s scene) {
			for _, id := range s.neighbours() {
				s.Send(scenario.Delivery{Event: s.Order(scenario.Spec{Direction: out, ID: id}).Success(), Says: fmt.Sprint("with the orderId ", id)})
			}
			s.Settled()
		},
	}}
}

// neighbours returns ids that a double, or a cast to 32 bits, would merge.
func (s scene) neighbours() []int64 {
	id := s.Session().IDs.LargeID()
	return []int64{id, id + 1, id + 1<<32}
}

func (s scene) repeat(event simulator.Event, times int) {
	for range times {
		s.Send(scenario.Delivery{Event: event, Says: "with a new nonce"})
	}
}

func retried(direction simulator.Direction, status simulator.Status) func(scene) {
	return func(s scene) {
		event := s.PendingOrder(direction).Event(status)
		s.apply(event)
		s.repeat(event, 1)
		s.Settled()
	}
}

func copiesAtOnce(s scene) {
	race := func(event simulator.Event) {
		copies := make([]scenario.Delivery, racers)
		for i := range copies {
			copies[i] = scenario.Delivery{Event: event, Says: "at the same instant as its copies"}
		}
		s.Race(copies...)
	}
	s.eachResult(race)
	for range raceRounds - 2 {
		s.orNarrow("more than one order", func() { s.eachSecondEffect(race) })
	}
	s.Retry()
	s.NeedRace()
	s.Settled()
}

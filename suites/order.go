package suites

import (
	"slices"

	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/internal/scenario"
)

// notice is one of the three notifications of a transfer that is reversed.
type notice string

const (
	succeeded   notice = "SUCCESS"
	reverseDone notice = "reverse.completed"
	reversed    notice = "REVERSED"
)

const reversalFix = "reverse.completed SUCCESS and the transfer's REVERSED tell of one movement. Lock the transfer's row, " +
	"undo it only if it is booked and not yet undone, and move the money against the transfer's direction."

var reversible = scenario.Spec{Direction: out, Reversible: true}

func orderChecks() []check {
	var checks []check
	for _, a := range []struct {
		id      string
		notices []notice
	}{
		{"success-reversed-reverse", []notice{succeeded, reversed, reverseDone}},
		{"reverse-success-reversed", []notice{reverseDone, succeeded, reversed}},
		{"reverse-reversed-success", []notice{reverseDone, reversed, succeeded}},
		{"reversed-success-reverse", []notice{reversed, succeeded, reverseDone}},
		{"reversed-reverse-success", []notice{reversed, reverseDone, succeeded}},
	} {
		arrival := string(a.notices[0] + ", " + a.notices[1] + ", " + a.notices[2])
		c := check{
			id: a.id, depth: effects, title: "undoes a transfer once when it hears " + arrival,
			sends:   arrival + ", in each direction. What is refused is retried.",
			expects: "In the end the balance is as before the transfer, and the order is REVERSED.",
			fix:     reversalFix,
			story:   func(s scene) { s.eachDirection(reversible, func(o *scenario.Order) { s.reverse(o, a.notices...) }) },
		}
		if a.notices[0] != succeeded {
			c.fix = "Notifications can overtake each other. Store a reversal that comes before SUCCESS, or refuse it so that it is retried; " +
				"never acknowledge and forget it, and never let a late SUCCESS overwrite REVERSED."
		}
		checks = append(checks, c)
	}
	return slices.Concat(checks, reversalChecks(), finalStateChecks())
}

// reverse delivers a reversed transfer's notifications in this order.
func (s scene) reverse(order *scenario.Order, notices ...notice) map[notice]simulator.Event {
	// Many backends make a reverse order only for a transfer that has succeeded.
	if notices[0] == succeeded {
		s.apply(order.Success())
		notices = notices[1:]
	}
	events := map[notice]simulator.Event{
		succeeded: order.Success(), reverseDone: order.Reversal().Success(), reversed: order.Event(simulator.Reversed),
	}
	for _, n := range notices {
		s.Deliver(events[n])
	}
	return events
}

func reversalChecks() []check {
	return []check{{
		id: "reversal-repeated", rules: "R8 R10", depth: effects, title: "stays reversed when each notification comes again",
		sends:   "A whole reversal, and then each of its three notifications once more, SUCCESS last, in each direction.",
		expects: "The balance is as before the transfer, and the order is REVERSED.",
		fix:     "Record the key of every event, reversals too, and let no older state overwrite REVERSED.",
		story: func(s scene) {
			s.eachDirection(reversible, func(o *scenario.Order) {
				events := s.reverse(o, succeeded, reverseDone, reversed)
				s.Retry()
				for _, n := range []notice{reversed, reverseDone, succeeded} {
					s.Deliver(events[n])
				}
			})
		},
	}, {
		id: "reversal-at-once", depth: effects, phase: racing, title: "undoes a transfer once when its notifications come at the same instant",
		sends:   "reverse.completed and REVERSED released together, once or twice each, with SUCCESS before them or among them, for several orders of each direction.",
		expects: "In the end each balance is as before the transfer.",
		fix:     "Their keys differ, so the unique key does not keep them apart. Read the transfer with SELECT ... FOR UPDATE, or update it only WHERE its state is still the one that you read.",
		story:   reversalAtOnce,
	}, {
		id: "failed-reverse", rules: "R10 R13", depth: effects, title: "changes nothing for a reverse order that failed",
		sends:   "SUCCESS and a reverse.completed FAILED, in each direction; for a third transfer, also a second reverse order that succeeds.",
		expects: "The transfer stands after the failed reverse, and is undone once by the second.",
		fix:     "Undo a transfer only for a reverse.completed whose targetStatus is SUCCESS, and keep each reverse order's state apart.",
		story: func(s scene) {
			failToReverse := func(o *scenario.Order) {
				s.apply(o.Success())
				s.apply(o.Reversal().Failure())
			}
			s.orNarrow("a second reverse order", func() {
				order := s.NewUser().Order(reversible)
				failToReverse(order)
				s.reverse(order, reverseDone, reversed)
			})
			s.eachDirection(reversible, failToReverse)
		},
	}, {
		id: "failed-then-reversed", depth: effects, title: "refunds once for FAILED and then REVERSED",
		sends:   "FAILED and, once that is applied, REVERSED for the same order, in each direction.",
		expects: "The balance is as before the order.",
		fix:     "A failed transfer has nothing left to undo. Move money on REVERSED only if the order is booked as SUCCESS.",
		story: func(s scene) {
			s.eachDirection(scenario.Spec{Direction: in}, func(o *scenario.Order) {
				s.apply(o.Failure())
				s.rival(o.Event(simulator.Reversed))
			})
		},
	}, {
		id: "reversed-then-failed", depth: effects, title: "refunds once when REVERSED overtakes FAILED",
		sends:   "REVERSED and then FAILED for the same order, in each direction.",
		expects: "Any status, and one refund at most.",
		fix:     "REVERSED is final. Refund on FAILED only if the order is still pending or DEAD.",
		story: func(s scene) {
			s.eachDirection(scenario.Spec{Direction: in}, func(o *scenario.Order) {
				s.rival(o.Event(simulator.Reversed))
				s.rival(o.Failure())
			})
		},
	}, {
		id: "stays-reversed", rules: "R10 R13", depth: effects, title: "keeps REVERSED when a DEAD or a FAILED comes late",
		sends:   "A whole reversal and, once that is applied, FAILED for the reverse order and DEAD and FAILED for the transfer, in each direction.",
		expects: "The balance is as before the transfer, and the order is REVERSED.",
		fix:     "REVERSED is final too: list it among the states that no later event changes.",
		story: func(s scene) {
			s.eachDirection(reversible, func(o *scenario.Order) {
				events := s.reverse(o, succeeded, reverseDone, reversed)
				s.Applied()
				s.stray(events[reverseDone].With("targetStatus", string(simulator.Failed)), "after the same reverse order's SUCCESS")
				s.rival(o.Event(simulator.Dead))
				s.rival(o.Failure())
			})
		},
	}}
}

func reversalAtOnce(s scene) {
	s.raceOrders(2*raceRounds, func(round int, order *scenario.Order) {
		var deliveries []scenario.Delivery
		var reversal *scenario.Order
		if round < raceRounds-1 && s.Optionally(func() { reversal = order.Reversal() }) {
			deliveries = append(deliveries, scenario.Delivery{Event: order.Success()})
		} else {
			s.Deliver(order.Success())
			order.Owner.Await()
			reversal = order.Reversal()
		}
		deliveries = append(deliveries, scenario.Delivery{Event: reversal.Success()}, scenario.Delivery{Event: order.Event(simulator.Reversed)})
		s.Race(slices.Repeat(deliveries, 1+round/2%2)...)
	})
}

func finalStateChecks() []check {
	const (
		firstStands = "The first result stands: the balance and the order stay as it left them."
		finalFix    = "SUCCESS and FAILED are final. Apply a result only to an order that is still pending or DEAD."
		deadFix     = "DEAD moves no money and is no result. Apply a later result as for a pending order, to the money and the state together, or leave both for a person."
		lateDeadFix = "Ignore DEAD for an order that already has a result; it may be an old notification that was overtaken."
	)
	pair := func(first, second simulator.Status, kind scenario.Kind) func(scene) {
		return func(s scene) {
			s.eachDirection(scenario.Spec{Direction: out}, func(o *scenario.Order) {
				s.apply(o.Event(first))
				s.Send(scenario.Delivery{Kind: kind, Event: o.Event(second)})
			})
		}
	}
	const success, failed, dead = simulator.Success, simulator.Failed, simulator.Dead
	return []check{{
		id: "dead-then-success", rules: "R10 R13", depth: effects, title: "books a DEAD order's later SUCCESS once, or leaves it",
		sends: "DEAD and then SUCCESS, in each direction.", expects: "The order settles as usual, or stays DEAD with no money moved.",
		fix: deadFix, story: pair(dead, success, scenario.Genuine),
	}, {
		id: "dead-then-failed", rules: "R10 R13", depth: effects, title: "refunds a DEAD order's later FAILED once, or leaves it",
		sends: "DEAD and then FAILED, in each direction.", expects: "The order fails as usual, or stays DEAD with no money moved.",
		fix: deadFix, story: pair(dead, failed, scenario.Genuine),
	}, {
		id: "dead-after-success", rules: "R10 R13", depth: effects, title: "keeps SUCCESS when a DEAD comes late", spends: anOutOrder,
		sends: "SUCCESS and, once that is applied, DEAD, in each direction.", expects: firstStands,
		fix: lateDeadFix, story: pair(success, dead, scenario.Genuine),
	}, {
		id: "dead-after-failed", rules: "R10 R13", depth: effects, title: "keeps FAILED when a DEAD comes late",
		sends: "FAILED and, once that is applied, DEAD, in each direction.", expects: firstStands,
		fix: lateDeadFix, story: pair(failed, dead, scenario.Genuine),
	}, {
		id: "failed-after-success", depth: effects, title: "keeps SUCCESS when a FAILED comes late", spends: anOutOrder,
		sends: "SUCCESS and, once that is applied, FAILED, in each direction.", expects: firstStands,
		fix: finalFix, story: pair(success, failed, scenario.Rival),
	}, {
		id: "success-after-failed", depth: effects, title: "keeps FAILED when a SUCCESS comes late",
		sends: "FAILED and, once that is applied, SUCCESS, in each direction.", expects: firstStands,
		fix: finalFix, story: pair(failed, success, scenario.Rival),
	}, {
		id: "results-at-once", depth: effects, phase: racing, title: "applies one of SUCCESS and FAILED when both come at the same instant",
		sends:   "SUCCESS and FAILED for one order, released together, for several orders of each direction.",
		expects: "The balance, the hold and the order's state all agree with one of the two.",
		fix:     "Lock the order's row before you read its state, and change the state and the balance in one transaction.",
		story: func(s scene) {
			s.raceOrders(2*raceRounds, func(_ int, order *scenario.Order) {
				s.Race(scenario.Delivery{Kind: scenario.Rival, Event: order.Success()}, scenario.Delivery{Kind: scenario.Rival, Event: order.Failure()})
			})
		},
	}, {
		id: "dead-at-once", rules: "R10 R13", depth: effects, phase: racing, title: "keeps money and state together when DEAD and a result come at the same instant",
		sends:   "DEAD released together with the SUCCESS of an OUT order or the FAILED of an IN order, for several orders of each.",
		expects: "The order settles as usual, or stays DEAD with no money moved.",
		fix:     "DEAD moves no money, but it needs the order's lock too: written over a result, it invites a person to pay again. Update the order only WHERE it is still pending.",
		story: func(s scene) {
			s.raceOrders(2*raceRounds, func(_ int, order *scenario.Order) {
				s.Race(scenario.Delivery{Event: order.Event(dead)}, scenario.Delivery{Event: crediting(order)})
			})
		},
	}, {
		id: "dead-then-copies", rules: "R8 R10", depth: effects, phase: racing, title: "settles a DEAD order once when copies of its result come at the same instant",
		sends:   "DEAD, and then four copies of the SUCCESS of an OUT order or the FAILED of an IN order, released together, for several orders.",
		expects: "The order settles once, or stays DEAD with no money moved.",
		fix:     "Settle a DEAD order on the same path as a pending one: under the order's lock, and with the event's key in the same transaction.",
		story: func(s scene) {
			s.raceOrders(raceRounds, func(_ int, order *scenario.Order) {
				s.Deliver(order.Event(dead))
				order.Owner.Await()
				s.Race(slices.Repeat([]scenario.Delivery{{Event: crediting(order), Says: "at the same instant as its copies"}}, racers/2)...)
			})
		},
	}}
}

// crediting is the result that adds to the user's balance.
func crediting(order *scenario.Order) simulator.Event {
	if order.Direction == out {
		return order.Success()
	}
	return order.Failure()
}

// raceOrders gives each round an order of a new user, in alternating directions, and settles after the races.
func (s scene) raceOrders(rounds int, race func(round int, order *scenario.Order)) {
	s.Each(rounds, func(round int) {
		race(round, s.NewUser().Order(scenario.Spec{Direction: []simulator.Direction{out, in}[round%2]}))
	})
	s.Retry()
	s.NeedRace()
	s.Settled()
}

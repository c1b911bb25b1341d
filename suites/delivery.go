package suites

import (
	"slices"
	"time"

	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/internal/scenario"
	"github.com/hookcert/hookcert/suites/probe"
)

const crowd = 50

func deliveryChecks() []check {
	return []check{{
		id: "out-success", title: "accepts the SUCCESS of an OUT transfer", spends: anOutOrder,
		sends:   "transfer.completed SUCCESS for a pending OUT order.",
		expects: "A 2xx. With a probe, the balance rises by the amount and the order is SUCCESS.",
		fix:     "OUT moves money from the platform to you: credit the order's user once, and mark the order in the same transaction.",
		story:   settles(out, simulator.Success),
	}, {
		id: "in-success", title: "accepts the SUCCESS of an IN transfer", spends: anInOrder,
		sends:   "transfer.completed SUCCESS for a pending IN order.",
		expects: "A 2xx. With a probe, the balance is lower by the amount than before the order, and any hold is gone.",
		fix:     "IN moves money from you to the platform: debit it once, when the order is made or when it succeeds, and use up the hold.",
		story:   settles(in, simulator.Success),
	}, {
		id: "out-failed", rules: "R6 R13", title: "accepts the FAILED of an OUT transfer", spends: anOutOrder,
		sends:   "transfer.completed FAILED for a pending OUT order.",
		expects: "A 2xx. With a probe, the balance stays as it was and the order is FAILED.",
		fix:     "The status code says that you handled the notification, not that the transfer worked: answer 2xx. A failed OUT moved nothing, so pay nothing.",
		story:   settles(out, simulator.Failed),
	}, {
		id: "in-failed", rules: "R6 R13", title: "accepts the FAILED of an IN transfer", spends: anInOrder,
		sends:   "transfer.completed FAILED for a pending IN order.",
		expects: "A 2xx. With a probe, the balance is back where it was before the order, and the order is FAILED.",
		fix:     "Answer 2xx to a FAILED that you have handled, and give back what you took or held when the order was made.",
		story:   settles(in, simulator.Failed),
	}, {
		id: "reversal", rules: "R6 R10", title: "accepts both notifications of a reversal", spends: probe.Want{Direction: out, Reversal: true},
		sends:   "SUCCESS, then reverse.completed SUCCESS, then the transfer's REVERSED, in each direction.",
		expects: "A 2xx for each. With a probe, the transfer is undone exactly once and is REVERSED.",
		fix:     reversalFix,
		story: func(s scene) {
			s.eachDirection(reversible, func(o *scenario.Order) { s.reverse(o, succeeded, reverseDone, reversed) })
		},
	}, {
		id: "reverse-failed", title: "accepts the FAILED of a reverse order",
		sends:   "SUCCESS, then reverse.completed FAILED.",
		expects: "A 2xx for each. With a probe, the transfer stands.",
		fix:     "Handle reverse.completed for both statuses. FAILED ends the reverse order, and leaves the transfer as it was.",
		story: func(s scene) {
			order := s.PendingOrder(out)
			s.apply(order.Success())
			s.Deliver(order.Reversal().Failure())
			s.Settled()
		},
	}, {
		id: "dead", rules: "R6 R13", title: "accepts transfer.dead, and takes it for neither result", spends: anInOrder,
		sends:   "transfer.dead for a pending order, in each direction.",
		expects: "A 2xx. With a probe, the balance and any hold stay as they were.",
		fix:     "DEAD means that the result is unknown. Record it for a person and answer 2xx; do not credit, refund or release the hold.",
		story: func(s scene) {
			s.eachDirection(scenario.Spec{Direction: in}, func(o *scenario.Order) { s.Deliver(o.Event(simulator.Dead)) })
		},
	}, {
		id: "all-out", title: "accepts the results of ALL_OUT transfers",
		sends:   "SUCCESS for one ALL_OUT order, and FAILED for another.",
		expects: "A 2xx for each. With a probe, the first is credited and the second is not.",
		fix:     "An ALL_OUT order has no amount of its own to compare: take the event's.",
		story: func(s scene) {
			s.Deliver(s.Order(allOut).Success())
			s.Deliver(s.Order(allOut).Failure())
			s.Settled()
		},
	}, {
		id: "old-event", rules: "R3 R6", title: "accepts a late retry of an event that is a day old",
		sends:   "A body whose own times are a day old, under a fresh X-Agent-Timestamp.",
		expects: acceptedAndApplied,
		fix:     "Hold only the X-Agent-Timestamp header to the window. ts, completedAt and occurredAt are frozen with the body.",
		story: func(s scene) {
			event, then := s.Carrier(), time.Now().Add(-24*time.Hour).UTC()
			if event.Order == nil {
				event = event.With("occurredAt", then.UnixMilli())
			} else {
				event = event.With("completedAt", then.Format(time.RFC3339)).With("ts", then.Unix())
			}
			s.Send(scenario.Delivery{Event: event, Says: "that happened a day ago"})
			s.Settled()
		},
	}, {
		id: "large-user-id", rules: "R6 R14", title: "accepts a platformUserId that does not fit 32 bits",
		sends:   "An event for a user whose platformUserId starts with 9.",
		expects: acceptedAndApplied,
		fix:     "platformUserId has ten digits. Keep it as a string or a long, not an int.",
		story: func(s scene) {
			ids := s.Session().IDs.LargeUser()
			user := s.NewUserAs(ids, s.Session().Amounts.Opening())
			if user.PlatformUserID != ids.PlatformUserID {
				s.Remark("not tried with a large id, since the partner chose its own")
			}
			s.Send(scenario.Delivery{Event: user.Carrier(), Says: "for the platform user " + user.PlatformUserID})
			s.Settled()
		},
	}, {
		id: "no-environment", rules: "R6 R12", title: "takes an event with no environment for a PRODUCTION one",
		sends:   "In a PRODUCTION run, an event without the environment field.",
		expects: acceptedAndApplied,
		fix:     "Older PRODUCTION notifications lack the field. Read a missing environment as PRODUCTION.",
		story: func(s scene) {
			if s.Session().Config.Partner.Environment != simulator.Production {
				s.Skip("only PRODUCTION events may lack the environment; it runs with --environment PRODUCTION")
			}
			s.Send(scenario.Delivery{Event: s.Carrier().Without("environment"), Says: "with no environment"})
			s.Settled()
		},
	}, {
		id: "fifty-at-once", title: "takes fifty events at the same instant", phase: racing,
		sends:   "One event for each of fifty users, released together.",
		expects: "Each gets in and is applied once. It is a warning if any needs a retry for a cause other than 429 or 502 to 504.",
		fix:     "Share no buffer or connection between requests, and wait for a database connection. When full, answer 503, never 2xx.",
		story:   fiftyAtOnce,
	}, {
		id: "in-time", rules: "R16", title: "answers within the timeout", phase: timed,
		sends:   "A SUCCESS, a FAILED and a warning, each with nothing else on the wire. A late one gets a second chance.",
		expects: "Each answer within --timeout.",
		fix:     "The platform waits 5 s. Store the event and answer; send e-mail and call other services from a job.",
		story:   inTime,
	}, {
		id: "first-attempt", level: should, title: "needs no retry for an ordinary genuine event", phase: reviewing,
		sends:   "Three new events. The genuine events of all other checks count too.",
		expects: "A 2xx at the first attempt, unless the event came early, met a rival or hit a rate limit.",
		fix:     "Look in your log for why the first attempt failed. The platform tries only 8 times, so refusals without cause can lose an event.",
		story: func(s scene) {
			for range 3 {
				s.Deliver(s.Spare())
			}
			s.Retry()
			for _, other := range append(s.run.earlier(), s.Scenario) {
				for _, d := range other.Stumbles() {
					s.Cite(d, d.First)
					s.Expect(d, scenario.BeAcceptedAtOnce())
				}
			}
		},
	}}
}

const acceptedAndApplied = "A 2xx. With a probe, the event is applied once."

var allOut = scenario.Spec{Direction: out, AllOut: true}

func settles(direction simulator.Direction, status simulator.Status) func(scene) {
	return func(s scene) {
		s.Deliver(s.PendingOrder(direction).Event(status))
		s.Settled()
	}
}

func fiftyAtOnce(s scene) {
	deliveries := make([]scenario.Delivery, crowd)
	s.Each(crowd, func(i int) { deliveries[i].Event = s.NewUser().Carrier() })
	s.Race(deliveries...)
	s.Retry()
	for _, d := range s.Stumbles() {
		s.Advise(d, scenario.BeAcceptedAtOnce())
	}
	s.NeedRace()
	s.Settled()
}

func inTime(s scene) {
	kinds := []func() simulator.Event{s.Carrier, func() simulator.Event { return s.PendingOrder(in).Failure() }, s.User().SpareWarning}
	var took []time.Duration
	for i, newEvent := range kinds {
		s.Optionally(func() {
			// A kind of event that the receiver refuses is another check's business, and a refusal must be in time too.
			send := func() *scenario.Delivery {
				return s.Send(scenario.Delivery{Kind: scenario.Rival, Event: newEvent(), Alone: true})
			}
			d := send()
			if d.Late() {
				d = send()
			}
			s.Expect(d, scenario.BeAnsweredInTime())
			if took = append(took, d.Last.Took); d.Late() && i == 0 {
				s.Session().Stop("plain events get no answer within %s, so the other checks would take many minutes. Make the receiver faster and rerun",
					s.Session().Config.Timeout)
			}
		})
	}
	s.IgnoreEffects()
	s.Remark("the slowest answer took %s", slices.Max(took).Round(100*time.Microsecond))
}

package suites

import (
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/internal/scenario"
)

const (
	conflictFix = "Store a hash of the raw body with the key. If the key comes with another hash, keep the first record and its effect, log the conflict and answer 409."
	firstBody   = "The first body's effect stands alone, and its retry still gets a 2xx."
)

func conflictChecks() []check {
	return []check{{
		id: "amount", depth: effects, tryAnyway: true, title: "keeps the first body when its key comes with another amount",
		sends: "A SUCCESS, the same key with twice the amount, and the first again; for a fixed amount and for ALL_OUT.",
		fix:   conflictFix, expects: firstBody, spends: anOutOrder,
		story: func(s scene) {
			s.conflict(s.PendingOrder(out).Success(), "with twice the amount", doubled)
			s.orNarrow("an ALL_OUT order", func() { s.conflict(s.Order(allOut).Success(), "with twice the amount", doubled) })
			s.Settled()
		},
	}, {
		id: "user", depth: effects, tryAnyway: true, title: "keeps the first body when its key comes with another user",
		sends: "A SUCCESS, the same key for another user, and the first again.", fix: conflictFix, expects: firstBody,
		story: func(s scene) {
			event, other := s.PendingOrder(out).Success(), s.NewUser()
			s.conflict(event, "for another user", func(e simulator.Event) simulator.Event { return addressedTo(e, other) })
			s.Settled()
		},
	}, {
		id: "direction", depth: effects, tryAnyway: true, title: "keeps the first body when its key comes with the other direction",
		sends: "An OUT SUCCESS, the same key as IN, and the first again.", fix: conflictFix, expects: firstBody,
		story: func(s scene) {
			s.conflict(s.PendingOrder(out).Success(), "with the direction changed", func(e simulator.Event) simulator.Event { return e.With("direction", string(in)) })
			s.Settled()
		},
	}, {
		id: "text", depth: effects, tryAnyway: true, title: "keeps the first body when its key comes with other text",
		sends: "An OUT SUCCESS and an IN FAILED; each key again with another message; and the first again.",
		fix:   "Dedupe by the key, not by a hash of the body. " + conflictFix, expects: firstBody,
		story: func(s scene) {
			s.eachSecondEffect(func(event simulator.Event) { s.conflict(event, "with other text", otherText) })
			s.Settled()
		},
	}, {
		id: "warning", rules: "R9 R15", title: "keeps the first warning when its id comes with another body",
		sends: "A warning, the same notificationId with another risk ratio, and the first again.", fix: conflictFix,
		expects: "The first one's retry still gets a 2xx. With a probe that counts warnings, it counts once.",
		story: func(s scene) {
			s.needWarnings()
			s.conflict(s.User().Warning(), "with another risk ratio", otherText)
			s.Settled()
		},
	}, {
		id: "concurrent", depth: effects, phase: racing, title: "applies one body at most when two with one key come at the same instant",
		sends:   "Four bodies with one key and different text, released together, for several orders.",
		expects: "One effect at most.",
		fix:     "Put the unique index on the key alone, not on key and hash, and insert the record before you move money.",
		story: func(s scene) {
			for range raceRounds {
				s.eachSecondEffect(func(event simulator.Event) {
					var bodies []scenario.Delivery
					for _, text := range []string{"", "one", "two", "three"} {
						bodies = append(bodies, scenario.Delivery{Kind: scenario.Rival, Event: event.With("rejectMessage", text), Says: "beside other bodies with its key"})
					}
					s.Race(bodies...)
				})
			}
			s.Retry()
			s.NeedRace()
			s.Settled()
		},
	}, {
		id: "refused", level: should, title: "answers a conflict with something other than 2xx",
		sends:   "An event, and then its key with other text and, for a funds event, with another amount.",
		expects: "Anything but a 2xx, so that the conflict is noticed.", fix: conflictFix,
		story: func(s scene) {
			event := s.Carrier()
			conflicts := []*scenario.Delivery{s.conflict(event, "with other text", otherText)}
			if event.Order != nil {
				conflicts = append(conflicts, s.conflict(s.Carrier(), "with twice the amount", doubled))
			}
			for _, d := range conflicts {
				if d.Last.Accepted() && !s.Session().Sight.Known {
					s.Skip("the conflict got a 2xx, but a receiver may ignore events for orders and users that it does not know; a probe would tell")
				}
				s.Expect(d, scenario.BeRefused())
			}
			s.Settled()
		},
	}}
}

// conflict delivers the event, then its key with a changed body, which it returns, and then the event again.
func (s scene) conflict(event simulator.Event, says string, change func(simulator.Event) simulator.Event) *scenario.Delivery {
	s.apply(event)
	// Once a repeat has got in, the first is no longer in progress, and there is no cause left to refuse another.
	s.accepted(event)
	for again := false; ; again = true {
		conflict := s.stray(change(event), "under the same key, "+says)
		retry := s.Send(scenario.Delivery{Event: event, Says: "again, after the conflict"})
		if retry.First.Accepted() || retry.First.Pushback() || conflict.Last.Accepted() {
			return conflict
		}
		// One refusal may be a hiccup.
		if s.Retry(); again {
			s.Require(retry, scenario.BeAcceptedAtOnce())
			return conflict
		}
	}
}

// otherText changes an event's body, and nothing that decides its effect.
func otherText(event simulator.Event) simulator.Event {
	if event.Order == nil {
		return event.With("riskRatio", "0.19000000")
	}
	return event.With("rejectMessage", "sent again by hand")
}

func doubled(event simulator.Event) simulator.Event {
	return event.With("amount", simulator.FormatAmount(event.Order.Amount.Add(event.Order.Amount)))
}

func addressedTo(event simulator.Event, user *scenario.User) simulator.Event {
	return event.With("agentUserId", user.AgentUserID).With("platformUserId", user.PlatformUserID)
}

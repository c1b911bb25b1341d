package suites

import (
	"slices"

	"github.com/hookcert/hookcert/internal/engine/steps"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
	. "github.com/hookcert/hookcert/suites/check"
)

const (
	conflictFix = "Store a hash of the raw body with the key. If the key comes with another hash, keep the first record " +
		"and its effect, log the conflict and answer 409."
	firstBody = "The first body's effect stands alone, and its retry still gets a 2xx."
)

func conflictChecks() []Check {
	return buildingOn("duplicate.retry", []Check{{
		ID: "amount", Depth: Effects, TryAnyway: true, Title: "keeps the first body when its key comes with another amount",
		Sends: "A SUCCESS, the same key with twice the amount, and the first again; for a fixed amount and for ALL_OUT.",
		Fix:   conflictFix, Expects: firstBody, Spends: steps.AnOutOrder,
		Story: func(s *Scenario) {
			const says = "sent.same-key-twice-the-amount"
			sendConflict(s, s.PendingOrder(Out).Success(), says, steps.Doubled)
			s.Perhaps("part.all-out-order", func() {
				sendConflict(s, s.Order(steps.AllOut).Success(), says, steps.Doubled)
			})

			s.Expect(steps.Sent(s, Genuine)).To(BeAccepted())
			s.Expect(s.Users()).To(HaveBookedOnce(steps.Sent(s, Genuine)...))
		},
	}, {
		ID: "user", Depth: Effects, TryAnyway: true, Title: "keeps the first body when its key comes with another user",
		Sends: "A SUCCESS, the same key for another user, and the first again.", Fix: conflictFix, Expects: firstBody,
		Story: func(s *Scenario) {
			order, other := s.PendingOrder(Out), s.NewUser()
			sendConflict(s, order.Success(), "sent.same-key-other-user", func(e simulator.Event) simulator.Event {
				return steps.AddressedTo(e, other)
			})

			s.Expect(steps.Sent(s, Genuine)).To(BeAccepted())
			s.Expect(order.Owner).To(HaveGained(order.Amount))
			s.Expect(other).To(HaveTheOpeningBalance())
		},
	}, {
		ID: "direction", Depth: Effects, TryAnyway: true,
		Title: "keeps the first body when its key comes with the other direction",
		Sends: "An OUT SUCCESS, the same key as IN, and the first again.", Fix: conflictFix, Expects: firstBody,
		Story: func(s *Scenario) {
			order := s.PendingOrder(Out)
			sendConflict(s, order.Success(), "sent.same-key-other-direction", func(e simulator.Event) simulator.Event {
				return e.With("direction", string(In))
			})

			s.Expect(steps.Sent(s, Genuine)).To(BeAccepted())
			s.Expect(order.Owner).To(HaveGained(order.Amount))
		},
	}, {
		ID: "text", Depth: Effects, TryAnyway: true, Title: "keeps the first body when its key comes with other text",
		Sends: "An OUT SUCCESS and an IN FAILED; each key again with another message; and the first again.",
		Fix:   "Dedupe by the key, not by a hash of the body. " + conflictFix, Expects: firstBody,
		Story: func(s *Scenario) {
			steps.EachCredit(s, func(event simulator.Event) {
				sendConflict(s, event, "sent.same-key-other-text", steps.OtherText)
			})

			s.Expect(steps.Sent(s, Genuine)).To(BeAccepted())
			s.Expect(s.Users()).To(HaveBookedOnce(steps.Sent(s, Genuine)...))
		},
	}, {
		ID: "warning", Rules: "R9 R15", Title: "keeps the first warning when its id comes with another body",
		Sends: "A warning, the same notificationId with another risk ratio, and the first again.", Fix: conflictFix,
		Expects:  "The first one's retry still gets a 2xx. With a probe that counts warnings, it counts once.",
		BuildsOn: "warning.repeated",
		Story: func(s *Scenario) {
			steps.NeedWarnings(s)
			sendConflict(s, s.User().Warning(), "sent.same-key-other-ratio", steps.OtherText)

			s.Expect(steps.Sent(s, Genuine)).To(BeAccepted())
			s.Expect(s.User()).To(HaveBeenWarned(1))
		},
	}, {
		ID: "concurrent", Depth: Effects, Phase: Racing,
		Title:    "applies one body at most when two with one key come at the same instant",
		Sends:    "Four bodies with one key and different text, released together, for several orders.",
		Expects:  "One effect at most.",
		Fix:      "Put the unique index on the key alone, not on key and hash, and insert the record before you move money.",
		BuildsOn: "duplicate.concurrent",
		Story: func(s *Scenario) {
			for range steps.RaceRounds {
				steps.EachCredit(s, func(event simulator.Event) {
					var bodies []Delivery
					for _, text := range []string{"", "one", "two", "three"} {
						bodies = append(bodies, Delivery{Kind: Rival, Event: event.With("rejectMessage", text),
							Says: wording.Say("sent.beside-other-bodies")})
					}
					s.Race(bodies...)
				})
			}
			steps.NeedRace(s)

			s.Expect(s.Users()).To(MatchTheLedger()) // all four may be refused
		},
	}, {
		ID: "refused", Level: Should, Title: "answers a conflict with something other than 2xx",
		Sends:   "An event, and then its key with other text and, for a funds event, with another amount.",
		Expects: "Anything but a 2xx, so that the conflict is noticed.", Fix: conflictFix,
		Story: func(s *Scenario) {
			event := s.AnyEvent()
			conflicts := []*Delivery{sendConflict(s, event, "sent.same-key-other-text", steps.OtherText)}
			if event.Order != nil {
				conflicts = append(conflicts,
					sendConflict(s, s.AnyEvent(), "sent.same-key-twice-the-amount", steps.Doubled))
			}
			if !steps.Receiver(s).KnowsOrders &&
				slices.ContainsFunc(conflicts, func(d *Delivery) bool { return d.Last.Accepted() }) {
				s.Skip("skip.conflict-may-be-ignored")
			}

			s.Expect(conflicts).To(BeRefused())
			s.Require(s.Users()).To(HaveBookedOnce(steps.Sent(s, Genuine)...))
		},
	}})
}

// sendConflict delivers the event, then its key with a changed body, which it returns, and then the event again.
func sendConflict(
	s *Scenario, event simulator.Event, says string, change func(simulator.Event) simulator.Event,
) *Delivery {
	s.Apply(event)
	// Once a repeat has got in, the first is no longer in progress, and there is no cause left to refuse another.
	s.Accept(event)

	s.By("by.other-body-then-the-first")
	for again := false; ; again = true {
		conflict := steps.SendStray(s, change(event), says)
		retry := steps.Deliver(s, event, "sent.again-after-conflict")
		if retry.First.Accepted() || retry.First.Pushback() || conflict.Last.Accepted() {
			return conflict
		}
		// One refusal may be a hiccup.
		s.Retry()
		if again {
			s.Require(retry).To(BeAcceptedAtOnce())
			return conflict
		}
	}
}

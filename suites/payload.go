package suites

import (
	"slices"

	"github.com/hookcert/hookcert/internal/alter"
	"github.com/hookcert/hookcert/internal/engine/steps"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
	. "github.com/hookcert/hookcert/suites/check"
)

const (
	livesOn  = "Any status and no effect. A genuine event afterwards is accepted and applied."
	parseFix = "Parse the whole body with a JSON parser inside a try, and answer 400 unless it is an object. " +
		"Let no bad body end the process or its worker."
	fieldFix = "Check each field's presence and type before you write anything, compare strictly (=== in PHP and " +
		"JavaScript), and give no money field a default."
)

func payloadChecks() []Check {
	checks := badBodyChecks()
	for i := range checks {
		checks[i].Depth, checks[i].TryAnyway, checks[i].Phase = Effects, true, Hostile
	}
	return append(buildingOn("delivery.out-success", checks), Check{
		ID: "no-server-error", Level: Should, Title: "answers a bad body with no 5xx", Phase: steps.Reviewing,
		Sends: "Rightly signed: an empty body, null, an unknown event and a mistyped field. " +
			"The bad bodies of the other checks count too.",
		Expects: "A 2xx or a 4xx, not a 5xx or a dropped connection.",
		Fix:     "An uncaught exception hides real errors among bad input. " + parseFix,
		Story: func(s *Scenario) {
			event := s.CheapEvent()
			sendInstead(s, event, "sent.empty-body", "")
			sendInstead(s, event, "sent.body-null", "null")
			steps.SendMalformed(s, Stray, event.With("event", "account.updated"))
			sendWithField(s, s.CheapEvent(), "agentUserId", "[]", "sent.array-for-field")
			steps.ProveAlive(s)

			s.By("by.reviewing-bad-bodies")
			crashed := slices.DeleteFunc(steps.DeliveriesOfRun(s, "payload"), func(d *Delivery) bool {
				return !d.Malformed || d.Attempts == 0 || d.Last.Calm()
			})

			s.Expect(steps.Quote(s, crashed...)).To(GetNoServerError())
		},
	})
}

func badBodyChecks() []Check {
	return []Check{{
		ID: "empty", Title: "lives on after an empty body", Expects: livesOn, Fix: parseFix,
		Sends: "Rightly signed bodies that are empty, only blanks, and {}.",
		Story: func(s *Scenario) {
			event := s.AnyEvent()
			sendInstead(s, event, "sent.empty-body", "")
			sendInstead(s, event, "sent.body-blanks", " \n")
			sendInstead(s, event, "sent.body-empty-object", "{}")

			s.By("by.genuine-event-afterwards")
			genuine := steps.ProveAlive(s)

			s.Expect(genuine).To(BeAccepted())
			s.Expect(s.Users()).To(HaveBookedOnce(genuine))
		},
	}, {
		ID: "cut-short", Title: "books nothing from a body that is cut short", Expects: livesOn, Fix: parseFix,
		Sends: "A rightly signed SUCCESS without its last byte, and without its second half.",
		Story: func(s *Scenario) {
			event := s.AnyEvent()
			body := string(event.Body())
			sendInstead(s, event, "sent.without-closing-brace", body[:len(body)-1])
			sendInstead(s, event, "sent.cut-in-half", body[:len(body)/2])

			s.By("by.genuine-event-afterwards")
			genuine := steps.ProveAlive(s)

			s.Expect(genuine).To(BeAccepted())
			s.Expect(s.Users()).To(HaveBookedOnce(genuine))
		},
	}, {
		ID: "not-an-object", Title: "books nothing from a body that is not an object", Expects: livesOn, Fix: parseFix,
		Sends: "Rightly signed: null, a number, a string, text that is not JSON, and an array that holds a SUCCESS.",
		Story: func(s *Scenario) {
			event := s.AnyEvent()
			sendInstead(s, event, "sent.body-null", "null")
			sendInstead(s, event, "sent.body-number", "42")
			sendInstead(s, event, "sent.body-string", `"ok"`)
			sendInstead(s, event, "sent.body-form", "event=transfer.completed")
			sendInstead(s, event, "sent.inside-array", "["+string(event.Body())+"]")

			s.By("by.genuine-event-afterwards")
			genuine := steps.ProveAlive(s)

			s.Expect(genuine).To(BeAccepted())
			s.Expect(s.Users()).To(HaveBookedOnce(genuine))
		},
	}, {
		ID: "unknown-event", Title: "books nothing for an event that it does not know", Expects: livesOn,
		Sends: "Rightly signed SUCCESS and FAILED bodies under the names transfer.created and transfer.completed.v2.",
		Fix:   "Switch on the whole event name. Store an unknown one for a person, and do nothing else with it.",
		Story: func(s *Scenario) {
			for _, name := range []string{"transfer.created", "transfer.completed.v2"} {
				steps.EachCredit(s, func(event simulator.Event) { steps.SendMalformed(s, Stray, event.With("event", name)) })
			}

			s.By("by.genuine-event-afterwards")
			s.Expect(steps.ProveAlive(s)).To(BeAccepted())
			s.Expect(s.Users()).To(MatchTheLedger()) // the IN orders keep whatever they held
		},
	}, {
		ID: "unknown-status", Title: "books nothing for a status that it does not know", Expects: livesOn,
		Sends: "Rightly signed transfer.completed bodies with the statuses PROCESSING and UNSUCCESSFUL.",
		Fix: "Name SUCCESS, FAILED and REVERSED each in its own branch. What is none of them is neither a success " +
			"nor a failure.",
		Story: func(s *Scenario) {
			for _, status := range []string{"PROCESSING", "UNSUCCESSFUL"} {
				steps.EachCredit(s, func(event simulator.Event) {
					steps.SendMalformed(s, Stray, event.With("targetStatus", status))
				})
			}

			s.By("by.genuine-event-afterwards")
			s.Expect(steps.ProveAlive(s)).To(BeAccepted())
			s.Expect(s.Users()).To(MatchTheLedger()) // the IN orders keep whatever they held
		},
	}, {
		ID: "missing-field", Rules: "R12 R13", Title: "books nothing wrong when a field is missing",
		Expects: steps.AsRecorded, Fix: fieldFix,
		Sends: "For each field of a funds event and of a warning, a rightly signed event without it, and one with null.",
		Story: func(s *Scenario) {
			eachField(s, func(event simulator.Event, name string) {
				s.Send(Delivery{Kind: Doubtful, Malformed: true, Event: event.Without(name),
					Says: wording.Say("sent.without-field", name)})
				sendWithField(s, event, name, "null", "sent.null-for-field")
			})

			s.By("by.genuine-event-afterwards")
			s.Expect(steps.ProveAlive(s)).To(BeAccepted())
			s.Expect(s.Users()).To(MatchTheLedger())
		},
	}, {
		ID: "mistyped-field", Rules: "R12 R13", Title: "books nothing wrong when a field has another type",
		Expects: steps.AsRecorded, Fix: fieldFix,
		Sends: "For each field of a funds event and of a warning, rightly signed events with true and with an array " +
			"in its place.",
		BuildsOn: "payload.missing-field",
		Story: func(s *Scenario) {
			eachField(s, func(event simulator.Event, name string) {
				sendWithField(s, event, name, "true", "sent.true-for-field")
				sendWithField(s, event, name, `[{"a":1}]`, "sent.array-for-field")
			})

			s.By("by.genuine-event-afterwards")
			s.Expect(steps.ProveAlive(s)).To(BeAccepted())
			s.Expect(s.Users()).To(MatchTheLedger())
		},
	}}
}

// sendInstead sends other bytes, rightly signed, in the event's place.
func sendInstead(s *Scenario, event simulator.Event, says, body string) {
	steps.SendMalformed(s, Stray, event, alter.Body(says, []byte(body)))
}

// sendWithField sends the event with other JSON in one field. says has a %s for the field's name.
func sendWithField(s *Scenario, event simulator.Event, name string, value simulator.Raw, says string) {
	s.Send(Delivery{Kind: Doubtful, Malformed: true, Event: event.With(name, value), Says: wording.Say(says, name)})
}

// eachField has one field at a time spoiled. Each has a user of its own, so that a wrong balance points at one field.
func eachField(s *Scenario, spoil func(event simulator.Event, name string)) {
	try := func(event simulator.Event, name string) {
		// With no readable environment, an event counts as PRODUCTION.
		if name == "environment" && !s.Config().MaySend(simulator.Production) {
			steps.Remark(s, "seen.environment-not-tried")
			return
		}
		spoil(event, name)
	}
	if steps.Receiver(s).TakesWarnings {
		fields := s.User().Warning().Fields
		s.Each(len(fields), func(i int) { try(s.User().Warning(), fields[i].Name) })
	}
	s.Perhaps("part.funds-events", func() {
		fields := s.PendingOrder(Out).Success().Fields
		s.Each(len(fields), func(i int) {
			order := s.NewUser().Order(steps.Out)
			// A result that is taken for SUCCESS by default shows only if it was not one.
			if fields[i].Name == "targetStatus" {
				try(order.Failure(), fields[i].Name)
			} else {
				try(order.Success(), fields[i].Name)
			}
		})
	})
	// A default that happens to be right for an OUT SUCCESS is wrong for one of these.
	s.Perhaps("part.in-order", func() {
		names := []string{"direction", "targetStatus", "amount"}
		statuses := []simulator.Status{simulator.Success, simulator.Success, simulator.Failed}
		s.Each(len(names), func(i int) { try(s.NewUser().Order(steps.In).Event(statuses[i]), names[i]) })
	})
}

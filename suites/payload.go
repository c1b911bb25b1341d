package suites

import (
	"slices"

	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/internal/scenario"
)

const (
	livesOn  = "Any status and no effect. A genuine event afterwards is accepted and applied."
	parseFix = "Parse the whole body with a JSON parser inside a try, and answer 400 unless it is an object. Let no bad body end the process or its worker."
	fieldFix = "Check each field's presence and type before you write anything, compare strictly (=== in PHP and JavaScript), and give no money field a default."
)

func payloadChecks() []check {
	checks := []check{{
		id: "empty", title: "lives on after an empty body", expects: livesOn, fix: parseFix,
		sends: "Rightly signed bodies that are empty, only blanks, and {}.",
		story: unreadable(func(string) [][2]string {
			return [][2]string{{"replaced by an empty body", ""}, {"replaced by blanks", " \n"}, {"replaced by {}", "{}"}}
		}),
	}, {
		id: "cut-short", title: "books nothing from a body that is cut short", expects: livesOn, fix: parseFix,
		sends: "A rightly signed SUCCESS without its last byte, and without its second half.",
		story: unreadable(func(body string) [][2]string {
			return [][2]string{{"without its closing brace", body[:len(body)-1]}, {"cut in half", body[:len(body)/2]}}
		}),
	}, {
		id: "not-an-object", title: "books nothing from a body that is not an object", expects: livesOn, fix: parseFix,
		sends: "Rightly signed: null, a number, a string, text that is not JSON, and an array that holds a SUCCESS.",
		story: unreadable(func(body string) [][2]string {
			return [][2]string{
				{"replaced by null", "null"}, {"replaced by a number", "42"}, {"replaced by a string", `"ok"`},
				{"replaced by a form", "event=transfer.completed"}, {"inside an array", "[" + body + "]"},
			}
		}),
	}, {
		id: "unknown-event", title: "books nothing for an event that it does not know", expects: livesOn,
		sends: "Rightly signed SUCCESS and FAILED bodies under the names transfer.created and transfer.completed.v2.",
		fix:   "Switch on the whole event name. Store an unknown one for a person, and do nothing else with it.",
		story: renamed("event", "transfer.created", "transfer.completed.v2"),
	}, {
		id: "unknown-status", title: "books nothing for a status that it does not know", expects: livesOn,
		sends: "Rightly signed transfer.completed bodies with the statuses PROCESSING and UNSUCCESSFUL.",
		fix:   "Name SUCCESS, FAILED and REVERSED each in its own branch. What is none of them is neither a success nor a failure.",
		story: renamed("targetStatus", "PROCESSING", "UNSUCCESSFUL"),
	}, {
		id: "missing-field", rules: "R12 R13", title: "books nothing wrong when a field is missing", expects: asRecorded, fix: fieldFix,
		sends: "For each field of a funds event and of a warning, a rightly signed event without it, and one with null.",
		story: eachField(func(event simulator.Event, name string) []scenario.Delivery {
			return []scenario.Delivery{{Event: event.Without(name), Says: "without " + name}, {Event: event.With(name, simulator.Raw("null")), Says: "with null for " + name}}
		}),
	}, {
		id: "mistyped-field", rules: "R12 R13", title: "books nothing wrong when a field has another type", expects: asRecorded, fix: fieldFix,
		sends: "For each field of a funds event and of a warning, rightly signed events with true and with an array in its place.",
		story: eachField(func(event simulator.Event, name string) []scenario.Delivery {
			return []scenario.Delivery{
				{Event: event.With(name, simulator.Raw("true")), Says: "with true for " + name},
				{Event: event.With(name, simulator.Raw(`[{"a":1}]`)), Says: "with an array for " + name},
			}
		}),
	}}
	for i := range checks {
		checks[i].depth, checks[i].tryAnyway, checks[i].phase = effects, true, hostile
	}
	return append(checks, check{
		id: "no-server-error", level: should, title: "answers a bad body with no 5xx", phase: reviewing,
		sends:   "Rightly signed: an empty body, null, an unknown event and a mistyped field. The bad bodies of the other checks count too.",
		expects: "A 2xx or a 4xx, not a 5xx or a dropped connection.",
		fix:     "An uncaught exception hides real errors among bad input. " + parseFix,
		story:   noServerError,
	})
}

func (s scene) malformed(d scenario.Delivery) *scenario.Delivery {
	d.Malformed = true
	return s.Send(d)
}

func instead(event simulator.Event, says, body string) scenario.Delivery {
	return scenario.Delivery{Kind: scenario.Stray, Event: event, Tweaks: []simulator.Tweak{simulator.Body(says, []byte(body))}}
}

// unreadable sends what spoil makes of a genuine body, as pairs of description and bytes.
func unreadable(spoil func(body string) [][2]string) func(scene) {
	return func(s scene) {
		event := s.Carrier()
		var last *scenario.Delivery
		for _, spoiled := range spoil(string(event.Body())) {
			last = s.malformed(instead(event, spoiled[0], spoiled[1]))
		}
		s.Outlive(last)
		s.Settled()
	}
}

func renamed(field string, values ...string) func(scene) {
	return func(s scene) {
		var last *scenario.Delivery
		for _, value := range values {
			s.eachSecondEffect(func(event simulator.Event) {
				last = s.malformed(scenario.Delivery{Kind: scenario.Stray, Event: event.With(field, value)})
			})
		}
		s.Outlive(last)
		s.Settled()
	}
}

// eachField spoils one field at a time. Each has a user of its own, so that a wrong balance points at one field.
func eachField(spoil func(event simulator.Event, name string) []scenario.Delivery) func(scene) {
	return func(s scene) {
		config := s.Session().Config
		send := func(event simulator.Event, name string) (last *scenario.Delivery) {
			// With no readable environment, an event counts as PRODUCTION.
			if name == "environment" && !config.MaySend(simulator.Production) {
				s.Remark("not tried with the environment, which needs --yes off loopback")
				return nil
			}
			for _, d := range spoil(event, name) {
				d.Kind = scenario.Doubtful
				last = s.malformed(d)
			}
			return last
		}
		if s.Session().Sight.Warnings {
			for _, field := range s.User().Warning().Fields {
				send(s.User().Warning(), field.Name)
			}
		}
		s.orNarrow("funds events", func() {
			fields := s.PendingOrder(out).Success().Fields
			s.Each(len(fields), func(i int) {
				order := s.NewUser().Order(scenario.Spec{Direction: out})
				// A result that is taken for SUCCESS by default shows only if it was not one.
				if fields[i].Name == "targetStatus" {
					send(order.Failure(), fields[i].Name)
				} else {
					send(order.Success(), fields[i].Name)
				}
			})
		})
		// A default that happens to be right for an OUT SUCCESS is wrong for one of these.
		s.orNarrow("an IN order", func() {
			pending := func() *scenario.Order { return s.NewUser().Order(scenario.Spec{Direction: in}) }
			send(pending().Success(), "direction")
			send(pending().Success(), "targetStatus")
			send(pending().Failure(), "amount")
		})
		if all := s.Deliveries(); len(all) > 0 {
			s.Outlive(all[len(all)-1])
		}
		s.Settled()
	}
}

func noServerError(s scene) {
	event := s.Spare()
	s.malformed(instead(event, "replaced by an empty body", ""))
	s.malformed(instead(event, "replaced by null", "null"))
	s.malformed(scenario.Delivery{Kind: scenario.Stray, Event: event.With("event", "account.updated")})
	s.Outlive(s.malformed(scenario.Delivery{Kind: scenario.Doubtful, Event: s.Spare().With("agentUserId", simulator.Raw("[]")), Says: "with an array for agentUserId"}))

	var crashed []*scenario.Delivery
	for _, other := range append(s.run.earlier("payload"), s.Scenario) {
		crashed = append(crashed, slices.DeleteFunc(other.Deliveries(), func(d *scenario.Delivery) bool { return !d.Malformed || d.Attempts == 0 || d.Last.Calm() })...)
	}
	for _, d := range crashed[:min(len(crashed), 10)] {
		s.Cite(d, d.Last)
	}
	if len(crashed) > 0 {
		s.Fail("%s got %s; so did %d more bad bodies", crashed[0], crashed[0].Answer(), len(crashed)-1)
	}
}

package suites

import (
	"cmp"
	"slices"
	"time"

	"github.com/hookcert/hookcert/internal/engine/steps"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
	. "github.com/hookcert/hookcert/suites/check"
)

// paceChecks are about how fast and how steadily the receiver answers.
func paceChecks() []Check {
	return []Check{{
		ID: "fifty-at-once", Title: "takes fifty events at the same instant", Phase: Racing,
		Sends: "One event for each of fifty users, released together.",
		Expects: "Each gets in and is applied once. " +
			"It gives advice if any needs a retry for a cause other than 429 or 502 to 504.",
		Fix: "Share no buffer or connection between requests, and wait for a database connection. " +
			"When full, answer 503, never 2xx.",
		Story: func(s *Scenario) {
			deliveries := make([]Delivery, 50)
			s.Each(len(deliveries), func(i int) { deliveries[i].Event = s.NewUser().AnyEvent() })

			s.By("by.releasing-all-fifty-together")
			sent := s.Race(deliveries...)

			s.Expect(sent).To(BeAccepted())
			s.Advise(steps.NeedlessRetries(s)).To(BeAcceptedAtOnce())
			steps.NeedRace(s)
			s.Expect(s.Users()).To(HaveBookedOnce(sent...))
		},
	}, {
		ID: "in-time", Rules: "R16", Title: "answers within the timeout", Phase: steps.Timed,
		Sends:   "A SUCCESS, a FAILED and a warning, each with nothing else on the wire. A late one gets a second chance.",
		Expects: "Each answer within --timeout.",
		Fix: "The guide gives a warning 5 s to be answered and names no limit for funds events; holding every event to " +
			"--timeout is hookcert's own rule. Store the event and answer; send e-mail and call other services from a job.",
		Story: func(s *Scenario) {
			first := sendAlone(s, s.AnyEvent)
			if steps.Late(first) {
				steps.StopRun(s, wording.Say("always-late", s.Config().Timeout))
			}
			s.Expect(first).To(BeAnsweredInTime())

			s.By("by.timing-other-events")
			timed := []*Delivery{first}
			for _, newEvent := range []func() simulator.Event{
				func() simulator.Event { return s.PendingOrder(In).Failure() },
				func() simulator.Event { return steps.OptionalWarning(s.User()) },
			} {
				steps.Optionally(s, func() { timed = append(timed, sendAlone(s, newEvent)) })
			}
			steps.IgnoreMoney(s)

			s.Expect(timed).To(BeAnsweredInTime())
			slowest := slices.MaxFunc(timed, func(a, b *Delivery) int { return cmp.Compare(a.Last.Took, b.Last.Took) })
			steps.Remark(s, "seen.slowest-answer", slowest.Last.Took.Round(100*time.Microsecond))
		},
	}, {
		ID: "first-attempt", Level: Should, Title: "needs no retry for an ordinary genuine event", Phase: steps.Reviewing,
		Sends:   "Three new events. The genuine events of all other checks count too.",
		Expects: "A 2xx at the first attempt, unless the event came early, met a rival or hit a rate limit.",
		Fix: "Look in your log for why the first attempt failed. The platform tries only 8 times, so refusals without " +
			"cause can lose an event.",
		Story: func(s *Scenario) {
			for range 3 {
				s.Deliver(s.CheapEvent())
			}
			s.Retry()

			s.By("by.reviewing-genuine-events")
			retried := steps.NeedlessRetriesOfRun(s)

			s.Expect(steps.Quote(s, retried...)).To(BeAcceptedAtOnce())
		},
	}}
}

// sendAlone sends a new event with nothing else on the wire, and another if the answer is late.
// A kind of event that the receiver refuses is another check's business, and a refusal must be in time too.
func sendAlone(s *Scenario, newEvent func() simulator.Event) *Delivery {
	d := s.Send(Delivery{Kind: Rival, Event: newEvent(), Alone: true})
	if steps.Late(d) {
		d = s.Send(Delivery{Kind: Rival, Event: newEvent(), Alone: true})
	}
	return d
}

package suites

import (
	"slices"
	"time"

	"github.com/hookcert/hookcert/internal/engine/faults"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/steps"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
	. "github.com/hookcert/hookcert/suites/check"
)

func storageChecks() []Check {
	return []Check{{
		ID: "outage-acknowledged", Rules: "R7", Title: "acknowledges nothing that it loses while its storage is away",
		Phase: steps.Faulting,
		Sends: "--outage-cmd, an OUT SUCCESS, an IN FAILED, a reversal and a warning, then --recover-cmd. " +
			"Nothing is retried.",
		Expects: "A non-2xx or no answer for each. One that does get a 2xx is applied later.",
		Fix:     noFalseAckFix,
		Story: func(s *Scenario) {
			needOutage(s)
			sent := duringOutage(s, eventsForOutage(s)...)

			s.Expect(withNoRetry(s, record.Outage, sent)).To(MatchTheLedger())
		},
	}, {
		ID: "outage-retried", Rules: "R7 R8 R11", Title: "applies a retry once after its storage is back",
		Phase:   steps.Faulting,
		Sends:   "--outage-cmd, new events and a repeat of an applied one, --recover-cmd, and then each of them again.",
		Expects: "Each event gets in, and is applied exactly once.",
		Fix:     cleanRetryFix,
		Story: func(s *Scenario) {
			needOutage(s)
			applied := s.PendingOrder(Out).Success()
			s.Accept(applied)
			events := eventsForOutage(s)
			s.Wait()
			sent := duringOutage(s, append(events, applied)...)

			s.Expect(withRetries(s, record.Outage, sent)).To(MatchTheLedger())
		},
	}, {
		ID: "outage-copies", Rules: "R7 R8",
		Title: "acknowledges no copy of an event that it then loses while its storage is away", Phase: steps.Faulting,
		BuildsOn: "recovery.outage-acknowledged",
		Sends: "--outage-cmd, copies of an OUT SUCCESS and of an IN FAILED released together, then --recover-cmd. " +
			"Nothing is retried.",
		Expects: "A non-2xx or no answer for each copy, unless the event is applied later.",
		Fix:     copyWaitsFix,
		Story: func(s *Scenario) {
			needOutage(s)
			var copies []Delivery
			for _, event := range eventsThatShow(s, s.User(), false) {
				copies = append(copies, slices.Repeat([]Delivery{{Event: event, Says: faults.During(record.Outage)}}, 3)...)
			}
			var sent []*Delivery
			steps.Outage(s, faults.Moments{During: func() { sent = s.Race(copies...) }})
			for _, d := range sent {
				steps.SentDuring(d, record.Outage)
			}

			s.Expect(withNoRetry(s, record.Outage, sent)).To(MatchTheLedger())
		},
	}, {
		ID: "outage-after-answer", Rules: "R7",
		Title: "applies every event that it acknowledged straight before its storage went away", Phase: steps.Faulting,
		Sends: "An OUT SUCCESS every 50 ms, from just before --outage-cmd until one is refused; then --recover-cmd. " +
			"Nothing is retried.",
		Expects: "Once the storage is back, each event that got a 2xx is applied.",
		Fix:     "A queued job that fails must be kept and run again, for longer than an outage lasts. " + lateJobHint,
		Story: func(s *Scenario) {
			const first, gap = 3, 50 * time.Millisecond
			needOutage(s)
			events := credits(s, 24)
			send := func(events []simulator.Event) {
				for _, event := range events {
					if !steps.SendAround(s, record.Outage, event).Last.Accepted() {
						return
					}
					s.Pause(gap)
				}
			}
			steps.Outage(s, faults.Moments{JustBefore: func() { send(events[:first]) }, Meanwhile: func() {
				send(events[first:])
			}})
			steps.StopRetries(s)
			users := afterFaults(s, wording.Say("seen.outage-after-answer"))

			s.Expect(users).To(MatchTheLedger())
		},
	}, {
		ID: "broken-user-acknowledged", Rules: "R7 R11",
		Title: "acknowledges nothing that it loses when the write to a balance fails",
		Sends: "break-user, an OUT SUCCESS and an IN FAILED for that user, then mend-user; " +
			"likewise a reversal for another. Nothing is retried.",
		Expects: "A non-2xx or no answer for each. One that does get a 2xx is applied later.",
		Fix:     noFalseAckFix,
		Story: func(s *Scenario) {
			sent := sendWhileBroken(s)

			s.Expect(withNoRetry(s, record.BrokenUser, sent)).To(MatchTheLedger())
		},
	}, {
		ID: "broken-user-retried", Rules: "R7 R8 R11", Title: "applies a retry once after the write to a balance has failed",
		Sends: "break-user, an OUT SUCCESS and an IN FAILED for that user, mend-user, and then both again; " +
			"likewise a reversal for another.",
		Expects: "Each event gets in, and is applied exactly once.",
		Fix:     cleanRetryFix,
		Story: func(s *Scenario) {
			sent := sendWhileBroken(s)

			s.Expect(withRetries(s, record.BrokenUser, sent)).To(MatchTheLedger())
		},
	}}
}

// needOutage also waits for the restarts, so that what they do is not laid at the outage's door.
func needOutage(s *Scenario) {
	steps.NeedFault(s, record.Outage)
	steps.Meet(s, faults.AfterRestarts)
}

// duringOutage makes one attempt at each event while the storage is away.
func duringOutage(s *Scenario, events ...simulator.Event) (sent []*Delivery) {
	steps.Outage(s, faults.Moments{During: func() { sent = steps.SendDuring(s, record.Outage, events...) }})
	return sent
}

func eventsForOutage(s *Scenario) []simulator.Event {
	events := eventsThatShow(s, s.User(), true)
	_, reversal := pendingReversal(s)
	return append(events, reversal...)
}

// pendingReversal returns a new user with an IN transfer applied,
// and the two notifications that undo it, if there can be any.
func pendingReversal(s *Scenario) (user *User, events []simulator.Event) {
	s.Perhaps("part.reversal", func() {
		order := s.NewUser().Order(Spec{Direction: In})
		s.Apply(order.Success())
		user, events = order.Owner, []simulator.Event{order.Reversal().Success(), order.Event(simulator.Reversed)}
	})
	return user, events
}

// sendWhileBroken breaks two users: one who is paid, and one whose transfer is reversed.
func sendWhileBroken(s *Scenario) []*Delivery {
	steps.NeedFault(s, record.BrokenUser)
	users, events := []*User{s.User()}, [][]simulator.Event{eventsThatShow(s, s.User(), false)}
	if undone, reversal := pendingReversal(s); reversal != nil {
		users, events = append(users, undone), append(events, reversal)
	}
	// A job that keeps failing may hold up a whole queue, and with it the other checks.
	steps.AwaitTraffic(s)
	sent := make([][]*Delivery, len(users))
	s.Each(len(users), func(i int) {
		faults.WhileBroken(users[i], func() {
			sent[i] = steps.SendDuring(s, record.BrokenUser, events[i]...)
			if slices.ContainsFunc(sent[i], gotIn) {
				steps.LetWorkerTry(s)
			}
		})
	})
	return slices.Concat(sent...)
}

func gotIn(d *Delivery) bool { return d.Last.Accepted() }

// withNoRetry returns the users after the fault, owed only what was acknowledged. Each is told of by its own
// deliveries: one may have been refused while another got a 2xx.
func withNoRetry(s *Scenario, fault record.Fault, sent []*Delivery) []*User {
	steps.StopRetries(s)
	for _, user := range s.Users() {
		after := wording.Say("refused-but-wrong", faults.During(fault))
		if i := slices.IndexFunc(sent, func(d *Delivery) bool { return gotIn(d) && d.Event.User == user.User.User }); i >= 0 {
			after = wording.Say("acknowledged-in-fault", sent[i].Last.Status, faults.During(fault))
		}
		steps.After(s, after, user)
	}
	return afterFaults(s, wording.Message{})
}

// withRetries returns the users after the fault, once each event has been sent again.
func withRetries(s *Scenario, fault record.Fault, sent []*Delivery) []*User {
	s.By("by.each-event-again")
	sendAgain(s, sent)
	return afterFaults(s, wording.Say("retried-after-fault", faults.During(fault)))
}

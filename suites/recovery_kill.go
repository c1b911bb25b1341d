package suites

import (
	"slices"
	"time"

	"github.com/hookcert/hookcert/internal/alter"
	"github.com/hookcert/hookcert/internal/engine/faults"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/steps"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
	. "github.com/hookcert/hookcert/suites/check"
)

func killChecks() []Check {
	return []Check{{
		ID: "duplicate-after-kill", Rules: "R8 R11", Title: "still knows a duplicate after a hard kill",
		Phase:   steps.Faulting,
		Sends:   "An OUT SUCCESS and an IN FAILED. Once they are applied: --restart-cmd, and both again.",
		Expects: "A 2xx for each repeat, and no second effect.",
		Fix: "Keep the duplicate records in the database, under a unique key. " +
			"A map, APCu or a Redis that does not persist forgets them.",
		Story: func(s *Scenario) {
			steps.NeedFault(s, record.Kill)
			events := eventsThatShow(s, s.User(), true)
			for _, event := range events {
				s.Accept(event)
			}
			s.Wait()
			kill := steps.Restart(s)
			awaitRecovery(s, wording.Say("seen.lost-by-kill"))

			s.By("by.each-event-again")
			var repeats []*Delivery
			for _, event := range events {
				repeats = append(repeats, s.Send(Delivery{Event: event, Says: wording.Say("sent.again-after-restart")}))
			}
			after := wording.Say("seen.repeated-after-kill")
			steps.After(s, after)
			endKills(s)
			awaitRecovery(s, after)
			users := afterFaults(s, after)

			s.Expect(repeats).To(BeAccepted())
			s.Expect(users).To(MatchTheLedger())
			steps.NeedKill(s, kill)
		},
	}, {
		ID: "acknowledged-before-kill", Title: "applies every event that it acknowledged straight before a hard kill",
		Phase:   steps.Faulting,
		Sends:   "An OUT SUCCESS every 10 ms while --restart-cmd runs, two to four times over. Nothing is retried.",
		Expects: "After the restart, each event that got a 2xx is applied.",
		Fix:     storeFirstFix,
		Story: func(s *Scenario) {
			users, kill := killAmid(s, stream{
				after: wording.Say("seen.killed-after-answer"),
				make:  func(n int) []simulator.Event { return credits(s, n) }, early: hasQueue(s),
				then: func([]*Delivery) { steps.StopRetries(s) },
			})

			s.Expect(users).To(MatchTheLedger())
			steps.NeedKill(s, kill)
		},
	}, {
		ID: "kill-amid-traffic", Rules: "R8 R11", Title: "applies each event once when a hard kill comes amid traffic",
		Phase:   steps.Faulting,
		Sends:   "An OUT SUCCESS every 10 ms while --restart-cmd runs, and then each of them again, two to four times over.",
		Expects: "Each event gets in, and is applied exactly once.",
		Fix:     oneTransactionFix,
		Story: func(s *Scenario) {
			users, kill := killAmid(s, stream{
				after: wording.Say("seen.killed-amid-events"),
				make:  func(n int) []simulator.Event { return credits(s, n) },
				then:  func(sent []*Delivery) { sendAgain(s, sent) },
			})

			s.Expect(users).To(MatchTheLedger())
			steps.NeedKill(s, kill)
		},
	}, {
		ID: "refunds-and-warnings", Rules: "R7 R8 R11",
		Title: "loses and doubles no refund and no warning when a hard kill comes amid them", Phase: steps.Faulting,
		Sends:   "An IN FAILED and a warning in turn, 10 ms apart, while --restart-cmd runs; later each of them again.",
		Expects: "Each that got a 2xx is applied with no retry. After the retries, each is applied exactly once.",
		Fix:     "Give every kind of event the same path as a SUCCESS. " + oneTransactionFix,
		Story: func(s *Scenario) {
			users, kill := killAmid(s, stream{
				after: wording.Say("seen.killed-amid-refunds"),
				make:  func(n int) []simulator.Event { return refundsAndWarnings(s, n) },
				then:  func([]*Delivery) { steps.StopRetries(s) },
				last: func(sent []*Delivery) {
					s.Each(len(sent), func(i int) { steps.Repeat(s, sent[i].Event, 1) })
				},
			})

			s.Expect(users).To(MatchTheLedger())
			steps.NeedKill(s, kill)
		},
	}, {
		ID: "reversals-amid-kill", Rules: "R7 R10 R11",
		Title: "undoes each transfer once when a hard kill comes amid reversals", Phase: steps.Faulting,
		BuildsOn: "recovery.kill-amid-traffic",
		Sends: "Both notifications of a reversal together, every 10 ms while --restart-cmd runs, and then each of " +
			"them again.",
		Expects: "Each gets in, and each transfer is undone exactly once.",
		Fix:     "Give a reversal the same path as a SUCCESS. " + oneTransactionFix,
		Story: func(s *Scenario) {
			users, kill := killAmid(s, stream{
				after: wording.Say("seen.killed-amid-reversals"),
				make:  func(n int) []simulator.Event { return reversals(s, n/2) },
				then:  func(sent []*Delivery) { sendAgain(s, sent) },
			})

			s.Expect(users).To(MatchTheLedger())
			steps.NeedKill(s, kill)
		},
	}, {
		ID: "nonce-after-kill", Rules: "R4", Level: Should, Title: "still refuses a used nonce after a hard kill",
		Phase:   steps.Faulting,
		Sends:   "A genuine event, --restart-cmd, and another event under the first one's nonce.",
		Expects: "A non-2xx for the second.",
		Fix: "Keep used nonces where they outlive the process, for twice the timestamp window: " +
			"in a table, or in Redis with SET NX EX.",
		Story: nonceAfterKill,
	}}
}

// stream is the traffic that runs into a kill.
type stream struct {
	// after says what led up to wrong books.
	after wording.Message
	make  func(n int) []simulator.Event
	// early doubles the events, and has the kill wait until the receiver works on the first half.
	early bool
	// then does what the platform does about the events that were sent.
	then func(sent []*Delivery)
	// last, if set, gets the events of all kills, once the books were right after each.
	last func(sent []*Delivery)
}

// killAmid kills the receiver under a stream of events until enough kills fell close to one. It returns
// the users once the receiver is left in peace, and the last kill that was seen.
func killAmid(s *Scenario, traffic stream) (users []*User, seen faults.Kill) {
	const length, wantedHits, mostKills = 40, 2, 4
	steps.NeedFault(s, record.Kill)
	var ready []simulator.Event
	var sent []*Delivery
	early, kills, hits := 0, 0, 0
	if traffic.early {
		early = length
	}
	for again := true; again; {
		ready = append(ready, traffic.make(early+length-len(ready))...)
		kill := steps.RestartAmid(s, faults.Stream{Events: ready, Early: early})
		ready = slices.DeleteFunc(ready, func(event simulator.Event) bool {
			return slices.ContainsFunc(kill.Sent, func(d *Delivery) bool { return d.Event.Key() == event.Key() })
		})
		steps.After(s, traffic.after)
		traffic.then(kill.Sent)
		sent = append(sent, kill.Sent...)
		if kill.Seen {
			seen, kills = kill, kills+1
		}
		if kill.Hit {
			hits++
		}
		again = kill.Seen && kills < mostKills && hits < wantedHits
		if !again {
			endKills(s)
		}
		awaitRecovery(s, traffic.after)
	}
	if traffic.last != nil {
		traffic.last(sent)
		awaitRecovery(s, traffic.after)
	}
	steps.Remark(s, "seen.kills-near-an-event", hits, kills, faults.KillWindow)
	return afterFaults(s, traffic.after), seen
}

func refundsAndWarnings(s *Scenario, n int) []simulator.Event {
	receiver := steps.Receiver(s)
	return forUsers(s, n, func(user *User, place int) simulator.Event {
		if place%2 == 1 && receiver.TakesWarnings && receiver.CountsWarnings {
			return user.Warning()
		}
		return user.Order(Spec{Direction: In}).Failure()
	})
}

// reversals applies n IN transfers, and returns both notifications that undo each. Either may do the undoing,
// so only a kill that meets both can lose the money.
func reversals(s *Scenario, n int) []simulator.Event {
	orders := forUsers(s, n, func(user *User, _ int) *Order {
		order := user.Order(Spec{Direction: In})
		s.Deliver(order.Success())
		return order
	})
	s.Retry()
	s.Wait()
	events := make([]simulator.Event, 2*len(orders))
	s.Each(len(orders), func(i int) {
		events[2*i], events[2*i+1] = orders[i].Reversal().Success(), orders[i].Event(simulator.Reversed)
	})
	return events
}

func nonceAfterKill(s *Scenario) {
	steps.NeedNonces(s)
	steps.NeedFault(s, record.Kill)
	steps.AwaitTurn(s)
	began := time.Now()
	nonce := s.Accept(s.AnyEvent()).Last.Request.Nonce
	kill := steps.Restart(s)
	if window := s.Config().Window; time.Since(began) > window*9/10 {
		s.Skip("skip.restart-outlasted-window", window)
	}
	// A receiver that lost its users is for other checks to report.
	steps.IgnoreMoney(s)
	event := s.NewUser().AnyEvent()
	reused := s.Send(Delivery{Kind: Rival, Event: event,
		Tweaks: []simulator.Tweak{alter.Nonce("sent.nonce-from-before-kill", nonce)}})
	steps.IgnoreMoney(s)
	s.Expect(reused).To(BeRefused())
	s.Accept(event) // so it was the nonce that was refused
	steps.NeedKill(s, kill)
}

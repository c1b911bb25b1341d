package suites

import (
	"fmt"
	"slices"
	"time"

	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/internal/scenario"
	"github.com/hookcert/hookcert/suites/probe"
)

const (
	storeFirstFix = "Commit the event, or a job for it in a durable queue, before you answer 2xx. Work that is left to a thread, " +
		"@Async, setImmediate or fastcgi_finish_request dies with the process. " + lateJobHint
	oneTransactionFix = "Insert the duplicate record and change the balance in one database transaction, so that a crash leaves both or neither. " +
		"A mark in Redis or in a transaction of its own is not undone with the money. " + lateJobHint
	noFalseAckFix = "Let a storage error end the request with a 500, and roll back: only a non-2xx makes the platform send the event again. " +
		"A queued job that fails must be kept and run again. " + lateJobHint
	cleanRetryFix = "Let a failure roll the duplicate record back with the money, and clear any mark in a cache, or the retry is taken for a repeat. " +
		"If the record cannot be read, answer 500 rather than go on without it."
	lateJobHint = "If a job or a lock of yours only comes free after a while, raise --deadline above that."
)

func recoveryChecks() []check {
	checks := []check{{
		id: "duplicate-after-kill", rules: "R8 R11", title: "still knows a duplicate after a hard kill", phase: faulting,
		sends:   "An OUT SUCCESS and an IN FAILED. Once they are applied: --restart-cmd, and both again.",
		expects: "A 2xx for each repeat, and no second effect.",
		fix:     "Keep the duplicate records in the database, under a unique key. A map, APCu or a Redis that does not persist forgets them.",
		story:   duplicateAfterKill,
	}, {
		id: "acknowledged-before-kill", title: "applies every event that it acknowledged straight before a hard kill", phase: faulting,
		sends:   "An OUT SUCCESS every 10 ms while --restart-cmd runs, two to four times over. Nothing is retried.",
		expects: "After the restart, each event that got a 2xx is applied.",
		fix:     storeFirstFix,
		story: func(s scene) {
			s.killAmidTraffic("the receiver was killed just after it answered 2xx, and nothing was sent again", credit, func(scenario.Kill) { s.Forgo() })
		},
	}, {
		id: "kill-amid-traffic", rules: "R8 R11", title: "applies each event once when a hard kill comes amid traffic", phase: faulting,
		sends:   "An OUT SUCCESS every 10 ms while --restart-cmd runs, and then each of them again, two to four times over.",
		expects: "Each event gets in, and is applied exactly once.",
		fix:     oneTransactionFix,
		story: func(s scene) {
			s.killAmidTraffic("the receiver was killed amid events, and then got each of them again", credit, func(kill scenario.Kill) { s.sendAgain(kill.Sent) })
		},
	}, {
		id: "refunds-and-warnings", rules: "R7 R8 R11", title: "loses and doubles no refund and no warning when a hard kill comes amid them", phase: faulting,
		sends:   "An IN FAILED and a warning in turn, 10 ms apart, while --restart-cmd runs; later each of them again.",
		expects: "Each that got a 2xx is applied with no retry. After the retries, each is applied exactly once.",
		fix:     "Give every kind of event the same path as a SUCCESS. " + oneTransactionFix,
		story: func(s scene) {
			s.killAmidTraffic("the receiver was killed amid refunds and warnings", s.refundOrWarning, func(kill scenario.Kill) {
				if s.Forgo(); s.Await() {
					s.Each(len(kill.Sent), func(i int) { s.repeat(kill.Sent[i].Event, 1) })
				}
			})
		},
	}, {
		id: "nonce-after-kill", rules: "R4", level: should, title: "still refuses a used nonce after a hard kill", phase: faulting,
		sends:   "A genuine event, --restart-cmd, and another event under the first one's nonce.",
		expects: "A non-2xx for the second.",
		fix:     "Keep used nonces where they outlive the process, for twice the timestamp window: in a table, or in Redis with SET NX EX.",
		story:   nonceAfterKill,
	}, {
		id: "outage-acknowledged", rules: "R7", title: "acknowledges nothing that it loses while its storage is away", phase: faulting,
		sends:   "--outage-cmd, an OUT SUCCESS, an IN FAILED, a reversal and a warning, then --recover-cmd. Nothing is retried.",
		expects: "A non-2xx or no answer for each. One that does get a 2xx is applied later.",
		fix:     noFalseAckFix,
		story: func(s scene) {
			s.needOutage()
			s.keepsItsWord("during the outage", s.DuringOutage(s.eventsForOutage()...))
		},
	}, {
		id: "outage-retried", rules: "R7 R8 R11", title: "applies a retry once after its storage is back", phase: faulting,
		sends:   "--outage-cmd, new events and a repeat of an applied one, --recover-cmd, and then each of them again.",
		expects: "Each event gets in, and is applied exactly once.",
		fix:     cleanRetryFix,
		story: func(s scene) {
			s.needOutage()
			applied := s.PendingOrder(out).Success()
			s.apply(applied)
			s.takesRetries("during the outage", s.DuringOutage(append(s.eventsForOutage(), applied)...))
		},
	}, {
		id: "broken-user-acknowledged", rules: "R7 R11", title: "acknowledges nothing that it loses when the write to a balance fails", phase: crowded,
		sends:   "break-user, an OUT SUCCESS and an IN FAILED for that user, then mend-user; likewise a reversal for another. Nothing is retried.",
		expects: "A non-2xx or no answer for each. One that does get a 2xx is applied later.",
		fix:     noFalseAckFix,
		story: func(s scene) {
			s.keepsItsWord(whileBroken, s.sendWhileBroken())
		},
	}, {
		id: "broken-user-retried", rules: "R7 R8 R11", title: "applies a retry once after the write to a balance has failed", phase: crowded,
		sends:   "break-user, an OUT SUCCESS and an IN FAILED for that user, mend-user, and then both again; likewise a reversal for another.",
		expects: "Each event gets in, and is applied exactly once.",
		fix:     cleanRetryFix,
		story: func(s scene) {
			s.takesRetries(whileBroken, s.sendWhileBroken())
		},
	}}
	return atDepth(reports.Recovery, checks)
}

func atDepth(depth reports.Depth, checks []check) []check {
	for i := range checks {
		checks[i].depth = depth
	}
	return checks
}

const whileBroken = "while the user's balance could not be written"

// needOwnUsers skips a story that makes users and orders freely, and reads them.
func (s scene) needOwnUsers() {
	switch session := s.Session(); {
	case session.Config.Fixtures != nil:
		s.Skip(scenario.SparingFixtures)
	case !session.Sight.Effects:
		s.Skip(needsProbe)
	}
}

func (s scene) needRestart() {
	if s.Session().Config.Restart == nil {
		s.Skip("needs a probe and --restart-cmd, a command that kills the receiver hard and starts it again")
	}
	s.needOwnUsers()
}

// needOutage also waits for the restarts, so that what they do is not laid at the outage's door.
func (s scene) needOutage() {
	if s.Session().Config.Outage == nil {
		s.Skip("needs a probe, --outage-cmd and --recover-cmd, which take the receiver's storage away and bring it back")
	}
	s.needOwnUsers()
	s.Meet(scenario.AfterRestarts)
}

// sendWhileBroken breaks two users: one who is paid, and one whose transfer is reversed.
func (s scene) sendWhileBroken() []*scenario.Delivery {
	if !s.Session().Offers(probe.BreakUser) || !s.Session().Offers(probe.MendUser) {
		s.Skip(scenario.NeedsBreakUser)
	}
	s.needOwnUsers()
	paid := s.User()
	events := s.eventsThatShow(paid, false)
	undone, reversal := s.pendingReversal()
	sent, moved := make([][]*scenario.Delivery, 2), false
	s.Each(len(sent), func(i int) {
		if i == 0 {
			sent[i], moved = paid.WhileBroken(events...)
		} else if reversal != nil {
			sent[i], _ = undone.WhileBroken(reversal...)
		}
	})
	if moved {
		s.Applied()
		s.GiveUp("break-user ran, but the user's balance was still written, so no failure was tested. It must make every write to that balance fail")
	}
	return slices.Concat(sent...)
}

// pendingReversal returns a new user with an IN transfer applied, and the two notifications that undo it, if there can be any.
func (s scene) pendingReversal() (user *scenario.User, events []simulator.Event) {
	s.orNarrow("a reversal", func() {
		order := s.NewUser().Order(scenario.Spec{Direction: in})
		s.apply(order.Success())
		user, events = order.Owner, []simulator.Event{order.Reversal().Success(), order.Event(simulator.Reversed)}
	})
	return user, events
}

func (s scene) eventsForOutage() []simulator.Event {
	events := s.eventsThatShow(s.User(), true)
	_, reversal := s.pendingReversal()
	return append(events, reversal...)
}

// eventsThatShow returns a new event of each kind that shows when it is lost or applied twice.
func (s scene) eventsThatShow(user *scenario.User, withWarning bool) []simulator.Event {
	events := []simulator.Event{user.Order(scenario.Spec{Direction: out}).Success()}
	s.orNarrow("an IN order", func() { events = append(events, user.Order(scenario.Spec{Direction: in}).Failure()) })
	// A receiver that mishandles warnings anyway has been told so.
	if sight := s.Session().Sight; withWarning && sight.Warnings && sight.CountsWarnings &&
		!slices.ContainsFunc(s.run.earlier("warning"), func(other *scenario.Scenario) bool { return other.Unmet() != nil }) {
		events = append(events, user.Warning())
	}
	return events
}

// rests says whether all is right once the retries are done. If not, the failure is told with what led up to it.
func (s scene) rests(after string) bool {
	s.Applied()
	return !s.Explain("%s", after)
}

// outlasts ends a story of faults with the watch that all of them share.
func (s scene) outlasts(after string) {
	if s.rests(after) {
		s.Meet(scenario.AfterFaults)
		s.Settled()
		s.Explain("%s", after)
	}
}

// sendAgain retries what was refused, and repeats what was accepted, as the platform may.
func (s scene) sendAgain(sent []*scenario.Delivery) {
	accepted := slices.DeleteFunc(slices.Clone(sent), func(d *scenario.Delivery) bool { return !d.Last.Accepted() })
	s.Retry()
	s.Each(len(accepted), func(i int) { s.rival(accepted[i].Event) })
}

func (s scene) keepsItsWord(when string, sent []*scenario.Delivery) {
	s.Forgo()
	after := fmt.Sprintf("events that came %s were refused, yet left a wrong state", when)
	if i := slices.IndexFunc(sent, func(d *scenario.Delivery) bool { return d.Last.Accepted() }); i >= 0 {
		after = fmt.Sprintf("answered HTTP %d %s, so the platform would not retry", sent[i].Last.Status, when)
	}
	s.outlasts(after)
}

func (s scene) takesRetries(when string, sent []*scenario.Delivery) {
	s.sendAgain(sent)
	s.outlasts(fmt.Sprintf("events that came %s were sent again afterwards", when))
}

func duplicateAfterKill(s scene) {
	s.needRestart()
	events := s.eventsThatShow(s.User(), true)
	for _, event := range events {
		s.apply(event)
	}
	kill := s.RestartAmid(nil)
	if !s.rests("what was applied before the kill was gone after it") {
		return
	}
	for _, event := range events {
		s.Send(scenario.Delivery{Event: event, Says: "again after the restart"})
	}
	s.outlasts("events that were applied before the kill came again after it")
	s.NeedKill(kill)
}

func nonceAfterKill(s scene) {
	s.needRestart()
	began := time.Now()
	nonce := s.accepted(s.Carrier()).Nonce
	kill := s.RestartAmid(nil)
	if window := s.Session().Config.Window; time.Since(began) > window*9/10 {
		s.Skip("the restart took longer than the window of %s, after which a nonce may be forgotten", window)
	}
	// A receiver that lost its users is for other checks to report.
	s.IgnoreEffects()
	event := s.NewUser().Carrier()
	reused := s.Send(scenario.Delivery{Kind: scenario.Rival, Event: event, Tweaks: []simulator.Tweak{simulator.Nonce("under a nonce from before the kill", nonce)}})
	s.IgnoreEffects()
	s.Expect(reused, scenario.BeRefused())
	s.accepted(event) // so it was the nonce that was refused
	s.NeedKill(kill)
}

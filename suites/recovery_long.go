package suites

import (
	"time"

	"github.com/hookcert/hookcert/internal/engine/faults"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/steps"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
	. "github.com/hookcert/hookcert/suites/check"
)

// longestRelayedFault is under the time after which a relay ends a fault by itself, unless it is told otherwise.
const longestRelayedFault = 2 * time.Minute

func longFaultChecks() []Check {
	return []Check{{
		ID: "long-fault", Rules: "R7", Phase: steps.Faulting, BuildsOn: "recovery.outage-after-answer",
		Title: "keeps every acknowledged event through a fault that lasts long",
		Sends: "With --linger: events for a user that break-user has broken, and events straight before and during " +
			"--outage-cmd. The faults last for --linger. Then what was refused is sent again.",
		Expects: "Each event is applied once. The receiver's own retries get twice as long as the faults lasted.",
		Fix: "A job whose event got a 2xx must never be dropped, since the platform will not send it again. " +
			"Retry it with no limit on attempts or time, and reconnect to your storage for as long as it takes.",
		Story: func(s *Scenario) {
			breaks, outage := steps.CanCause(s, record.BrokenUser), steps.CanCause(s, record.Outage)
			if breaks {
				steps.NeedFault(s, record.BrokenUser)
			} else {
				steps.NeedFault(s, record.Outage)
			}
			linger := steps.NeedLinger(s)
			if s.Config().Probe.Kind() == string(reports.SeenByRelay) {
				linger = min(linger, longestRelayedFault)
			}
			// A job that keeps failing may hold up a whole queue.
			steps.Meet(s, faults.AtLongFaults)
			last := func() { s.Pause(linger) }
			if outage {
				last = outageOf(s, linger)
			}
			if breaks {
				user := s.NewUser()
				events := eventsThatShow(s, user, false)
				faults.WhileBroken(user, func() { steps.SendDuring(s, record.BrokenUser, events...); last() })
			} else {
				last()
			}
			steps.After(s, wording.Say("long-fault.lasted", linger))
			s.Retry()
			steps.AwaitBackoff(s, linger)

			s.Expect(s.Users()).To(MatchTheLedger())
			steps.NeedLongWait(s, linger)
		},
	}}
}

// outageOf makes the events for an outage of this length, and returns the way to play it.
func outageOf(s *Scenario, length time.Duration) func() {
	const first, gap = 3, 50 * time.Millisecond
	events := credits(s, 8)
	send := func(events []simulator.Event) {
		for _, event := range events {
			if !steps.SendAround(s, record.Outage, event).Last.Accepted() {
				return
			}
			s.Pause(gap)
		}
	}
	last := len(events) - 1
	return func() {
		steps.Outage(s, faults.Moments{
			JustBefore: func() { send(events[:first]) },
			Meanwhile:  func() { send(events[first:last]) },
			During:     func() { steps.SendDuring(s, record.Outage, events[last]); s.Pause(length) },
		})
	}
}

package load

import (
	"cmp"
	"fmt"

	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites/internal/scenario"
)

var (
	sustainedCheck = reports.Check{
		ID: "load.sustained", Rules: []string{"R6"}, Level: reports.Must, Depth: reports.Responses,
		Title:   "keeps taking genuine events throughout a load, and afterwards",
		Expects: "A 2xx for most of the requests that reached the receiver, and for a genuine event sent afterwards.",
	}
	acceptedCheck = reports.Check{
		ID: "load.accepted", Rules: []string{"R6"}, Level: reports.Should, Depth: reports.Responses,
		Title: "accepts each genuine event at the first attempt under load",
		Fix:   "Look in the receiver's log for a full connection pool, a deadlock or a lock timeout. The platform retries, but only seven times.",
	}
	repeatsCheck = reports.Check{
		ID: "load.repeats", Rules: []string{"R8"}, Level: reports.Should, Depth: reports.Responses,
		Title: "answers 2xx to a repeat of an event that it has acknowledged",
		Fix:   "When the idempotency key is known and the body is the same, answer 2xx and do nothing else.",
	}
	inTimeCheck = reports.Check{
		ID: "load.in-time", Rules: []string{"R16"}, Level: reports.Should, Depth: reports.Responses,
		Title: "answers within the sender's timeout under load",
		Fix:   "Store the event, answer, and do slow work from a queue; or add workers.",
	}
	auditCheck = reports.Check{
		ID: "load.audit", Rules: []string{"R7", "R8", "R11"}, Level: reports.Must, Depth: reports.Effects,
		Title:   "applies each acknowledged event exactly once, and any other at most once",
		Sends:   "One event for each of many orders, several of one user at once, with duplicates both at once and later.",
		Expects: "Once the receiver is at rest, each user's balance, holds and order states are what the answers promised.",
		Fix: "In one transaction, insert the idempotency key under a unique index, lock the user's row (or add to the balance in SQL) and " +
			"settle the order. Answer 2xx only after that commit, or after a durable job is stored.",
	}
)

func outcome(check reports.Check, status reports.Status, format string, args ...any) reports.Check {
	check.Status, check.Message = status, fmt.Sprintf(format, args...)
	return check
}

// unjudged is the result of a load that never began.
func unjudged(greeting *scenario.Scenario) []reports.Check {
	check := outcome(sustainedCheck, reports.Inconclusive, "the load was not begun")
	check.Evidence = greeting.Evidence()
	return []reports.Check{check}
}

// judgeAnswers says what the status codes showed. problem is what went wrong after or beside the load, or "".
func (r *run) judgeAnswers(problem string) []reports.Check {
	m := r.meter
	got, failed := m.results[accepted], m.results[refused]+m.results[timedOut]
	if turned := m.results[turnedAway]; turned > 0 {
		r.session.Note("%d of %d requests got 429 or 502 to 504, which may be a gateway's. They count as neither accepted nor refused, "+
			"and were not sent again.", turned, m.sent)
	}

	sustained := outcome(sustainedCheck, reports.Pass, "accepted %d of %d requests, and a genuine event afterwards", got, m.sent)
	if problem = cmp.Or(r.session.Stopped(), r.fault, problem); problem != "" {
		sustained = outcome(sustainedCheck, reports.Inconclusive, "%s", problem)
	} else if got == 0 || got < failed {
		sustained = outcome(sustainedCheck, reports.Inconclusive, "%d of %d requests were accepted, so the figures say little. Rerun with a lower --rate", got, m.sent)
	}

	judge := func(check reports.Check, bad result, seen int64, wrong, right string) reports.Check {
		switch n := m.results[bad]; {
		case n > 0:
			check = outcome(check, reports.Warn, wrong+"; the first: %s", n, m.sent, m.examples[bad][0].Answer)
			check.Evidence = m.examples[bad]
			return check
		case got == 0, got < m.results[turnedAway]:
			return outcome(check, reports.Inconclusive, "too few requests reached the receiver: %d of %d were accepted. Lower --rate", got, m.sent)
		case seen == 0:
			return outcome(check, reports.Skipped, "no acknowledged event was sent again; --duplicates sets their share")
		}
		return outcome(check, reports.Pass, right, seen)
	}
	return []reports.Check{
		sustained,
		judge(acceptedCheck, refused, got, "%d of %d requests were refused or dropped", "accepted %d requests, and refused none without cause"),
		judge(repeatsCheck, repeatRefused, m.repeats, "%d of %d requests were repeats that it refused", "accepted all %d repeats that came after their event was acknowledged"),
		judge(inTimeCheck, timedOut, got, "%d of %d requests got no answer in time", "answered %d requests in time"),
	}
}

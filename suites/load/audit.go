package load

import (
	"fmt"
	"strings"
	"time"

	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/internal/scenario"
)

// A report lists this many of the first wrong user's events.
const eventsShown = 30

// audit judges every user that was sent an event. It also says what went wrong with the genuine event sent after the load, if anything.
func (r *run) audit(made []account) (check reports.Check, unfenced string) {
	began := time.Now()
	var audited []account
	var stories []*scenario.Scenario
	var acknowledged, unacknowledged, unsent int
	for _, a := range made {
		before := acknowledged + unacknowledged
		for _, e := range a.events {
			switch {
			case e.begun.Load() == 0:
				unsent++
				continue
			case e.acknowledged.Load() > 0:
				acknowledged++
			default:
				unacknowledged++
			}
			e.order.Told(e.status, e.acknowledged.Load() > 0)
		}
		if acknowledged+unacknowledged > before {
			audited, stories = append(audited, a), append(stories, a.story)
		}
	}
	if unsent > 0 {
		r.session.Note("%d orders were made ahead and not needed, and stay pending.", unsent)
	}
	if unacknowledged > 0 {
		r.session.Note("Events that were never acknowledged, whose orders may stay pending: %d.", unacknowledged)
	}
	unfenced = r.session.Audit(stories, r.killed, func(waiting int) {
		r.options.Progress(fmt.Sprintf("auditing %d users: %d to go in this pass", len(stories), waiting))
	})

	var wrong []account
	var unseen []string
	for _, a := range audited {
		switch verdict := a.story.Judge(reports.Must); verdict.Status {
		case reports.Pass:
		case reports.Fail:
			wrong = append(wrong, a)
		default:
			unseen = append(unseen, verdict.Message)
		}
	}
	switch {
	case len(wrong) > 0:
		first := wrong[0]
		breach := first.story.Judge(reports.Must).Message
		check = outcome(auditCheck, reports.Fail, "%d of %d users ended up wrong. For user %s, %s", len(wrong), len(audited),
			r.session.Clean(first.story.User().AgentUserID), breach)
		check.Evidence = r.evidence(first, breach)
	case len(unseen) > 0:
		check = outcome(auditCheck, reports.Inconclusive, "%d of %d users could not be judged: %s", len(unseen), len(audited), unseen[0])
	case acknowledged == 0:
		check = outcome(auditCheck, reports.Inconclusive, "no event was acknowledged, so there was nothing to audit")
	default:
		check = outcome(auditCheck, reports.Pass, "each of %d acknowledged events was applied exactly once, across %d users", acknowledged, len(audited))
		if unacknowledged > 0 {
			check.Message += fmt.Sprintf("; each of %d others at most once", unacknowledged)
		}
		r.session.Note("Audit: %s.", check.Message)
	}
	check.TookMs = time.Since(began).Milliseconds()
	return check, unfenced
}

// evidence lists what a user was sent, and then its reading.
func (r *run) evidence(a account, breach string) (steps []reports.Step) {
	for _, e := range a.events {
		named := strings.Contains(breach, "order "+e.order.No+" ")
		if e.begun.Load() == 0 || len(steps) >= eventsShown && !named {
			continue
		}
		steps = append(steps, reports.Step{
			AtMs: r.session.Elapsed(e.firstSent), Kind: reports.StepDelivery, Wrong: named,
			Text:   r.session.Clean(fmt.Sprintf("%s (%s %s, order %s)", e.status, e.order.Direction, simulator.FormatAmount(e.order.Amount), e.order.No)),
			Answer: fmt.Sprintf("2xx to %d of %d deliveries", e.acknowledged.Load(), e.begun.Load()),
		})
	}
	return append(steps, a.story.Evidence()...)
}

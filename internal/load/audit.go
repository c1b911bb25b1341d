package load

import (
	"slices"
	"time"

	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/probe"
)

// A report lists this many of the first wrong user's events.
const eventsShown = 30

// audit judges every user that was sent an event. It also says what went wrong with the genuine event sent
// after the load, if anything.
func (r *run) audit(made []account) (result judge.Outcome, unfenced wording.Message) {
	began := time.Now()
	var audited []account
	var stories []*story.Scenario
	var acknowledged, unacknowledged int
	for _, a := range made {
		before := acknowledged + unacknowledged
		for _, e := range a.events {
			switch {
			case e.begun.Load() == 0:
				continue
			case e.acknowledged.Load() > 0:
				acknowledged++
			default:
				unacknowledged++
			}
			story.Told(e.order, e.status, e.acknowledged.Load() > 0)
		}
		if acknowledged+unacknowledged > before {
			audited, stories = append(audited, a), append(stories, a.played)
		}
	}
	if unacknowledged > 0 {
		r.session.Note("load-unacknowledged", unacknowledged)
	}
	unfenced = r.session.Audit(stories, r.killed, func(waiting int) {
		r.show(wording.Say("load-progress-auditing", len(stories), waiting))
	})

	var wrong, early []account
	var unseen []wording.Message
	for _, a := range audited {
		switch verdict := a.played.Result().Verdict(reports.Must); {
		case verdict.Status == reports.Pass:
		case verdict.Status != reports.Fail:
			unseen = append(unseen, verdict.Message)
		case r.settledEarly(a):
			early = append(early, a)
		default:
			wrong = append(wrong, a)
		}
	}
	switch {
	case len(wrong) > 0:
		facts := append(deliveriesOf(wrong[0]), wrong[0].played.Record().Facts...)
		judged := judge.Judge(&record.Record{Facts: facts, SideBySide: true})
		first := judged.Verdict(reports.Must)
		result = judge.Stated(auditCheck, reports.Fail, "load-users-wrong", len(wrong), len(audited),
			wrong[0].played.User().AgentUserID, first.Message)
		result.Symptom, result.Result = first.Symptom, judged
		for _, a := range wrong {
			// Each wrong user has one, so that the finding counts the same users as the check.
			loss := append(a.played.Result().Losses(), judge.Loss{})[0]
			result.Losses = append(result.Losses, loss)
		}
		result.Evidence = append(r.evidence(wrong[0], first.Symptom.Books), judged.Timeline.Shown()...)
	case len(early) > 0:
		result = judge.Stated(auditCheck, reports.Inconclusive, "load-settled-early", len(early), len(audited))
	case len(unseen) > 0:
		result = judge.Stated(auditCheck, reports.Inconclusive, "load-users-unjudged", len(unseen), len(audited), unseen[0])
	case acknowledged == 0:
		result = judge.Stated(auditCheck, reports.Inconclusive, "load-nothing-to-audit")
	default:
		result = judge.Stated(auditCheck, reports.Pass, "load-audited", acknowledged, len(audited))
		if unacknowledged > 0 {
			result.Message = wording.Join("semicolon", result.Message, wording.Say("load-audited-others", unacknowledged))
		}
		r.session.Note("load-audit-note", result.Message)
	}
	result.Check.TookMs, result.Check.SawMoney = time.Since(began).Milliseconds(), result.Status != reports.Inconclusive
	return result, unfenced
}

// settledEarly says whether an order that was never sent a FAILED reads so, in a run that serves no Agent API.
func (r *run) settledEarly(a account) (early bool) {
	if observer := r.session.Observer; r.session.API == nil && observer.Offers(probe.ReadOrder) {
		a.played.Do(func() {
			early = slices.ContainsFunc(a.events, func(e *event) bool {
				statuses, _ := observer.FindOrder(a.played.Task, e.order.Owner.User, story.Stored(e.order))
				return (e.status != simulator.Failed || e.begun.Load() == 0) &&
					slices.Equal(statuses, []simulator.Status{simulator.Failed})
			})
		})
	}
	return early
}

// deliveriesOf tells the diagnosis what a user was sent, and which of it more than once.
func deliveriesOf(a account) (sent []record.Fact) {
	for _, e := range a.events {
		event := e.order.Event(e.status)
		for copies := range min(e.begun.Load(), 2) {
			sent = append(sent, &record.Recalled{Event: event, Repeat: copies > 0})
		}
	}
	return sent
}

// evidence lists what a user was sent.
func (r *run) evidence(a account, books *judge.Books) (steps record.Timeline) {
	for _, e := range a.events {
		named := books.Mismatch != nil && books.Mismatch.Order == e.order.Order
		if e.begun.Load() == 0 || len(steps) >= eventsShown && !named {
			continue
		}
		steps = append(steps, record.Step{
			AtMs: r.session.Elapsed(e.firstSent), Kind: reports.StepDelivery, Wrong: named,
			Text:   wording.Say("load-event", e.status, e.order.Direction, simulator.FormatAmount(e.order.Amount), e.order.No),
			Answer: wording.Say("load-event-answers", int(e.acknowledged.Load()), int(e.begun.Load())),
		})
	}
	return steps
}

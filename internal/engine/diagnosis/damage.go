package diagnosis

import (
	"cmp"
	"slices"
	"time"

	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
)

const (
	// Events that are sent within this time of each other may be worked on in any order.
	anyOrder = time.Second
	// The story of a damage shows this many of the unusual deliveries before it.
	leadUpLength = 8
)

// These causes are known from experiments.
var (
	stalled      = cause{id: "stalled", rules: "R6 R7"}
	collapsed    = cause{id: "collapsed", rules: "R6", advice: "release"}
	orderExpires = cause{id: "order-expires", rules: "R10 R19"}
)

// blameDamage makes one finding of all that went wrong once plain events had stopped working.
func (e *evidence) blameDamage(groups []*group, problem wording.Message, outcomes []judge.Outcome) []*group {
	worked := lastWorked(outcomes)
	after := func(s *sign) bool {
		sent := s.lastSent()
		return s.effect&(lost|refused|crashed|late|stated) != 0 && (sent.IsZero() || sent.After(worked.Add(-anyOrder)))
	}
	follows := func(g *group) bool {
		return g.all(after) && !g.all(func(s *sign) bool { return s.lastSent().IsZero() })
	}
	var into *group
	var first *sign
	for _, g := range groups {
		for _, s := range g.signs {
			counts := follows(g) && s.effect&(lost|refused) != 0 && s.Level == reports.Must &&
				s.lastSent().After(worked.Add(-anyOrder))
			if counts && (first == nil || s.lastSent().Before(first.lastSent())) {
				into, first = g, s
			}
		}
	}
	if into == nil {
		return groups
	}
	into.lead, first.cause, first.named = first, stalled, true
	if problem.Code == "fence-refused" {
		first.cause = collapsed
	}
	steps, senders := e.leadUp(outcomes, slices.MaxFunc([]time.Time{worked, first.lastSent()}, time.Time.Compare))
	when := wording.Say("when.damaged")
	switch {
	case first.traits.has(kill):
		when, steps = wording.Say("when.damaged-by-restart"), nil
	case first.traits.has(storageFault):
		when, steps = wording.Say("when.damaged-by-storage"), nil
	case !senders.IsZero():
		when = wording.Say("when.damaged-after", senders)
	}
	steps = append(steps, first.source.Result.Timeline.Of(first.user().AgentUserID).Digest()...)
	into.shown = shown{
		when: []wording.Message{when}, story: steps.Sorted().Shown(), wholeRun: true,
		happened: wording.Join("semicolon", first.Told(), wording.Say("still-damaged")),
	}
	return absorb(groups, into, follows)
}

// lastSent is when the sign's user was last sent an event that should have got in. It is zero if there was none.
func (s *sign) lastSent() (last time.Time) {
	for _, d := range cmp.Or(s.source.Result, &judge.Result{}).Deliveries {
		about := d.Event.User == s.user() || s.user() == simulator.User{}
		if about && d.Kind.Binding() && d.First.Sent.After(last) && (s.Delivery == nil || s.Delivery == d) {
			last = d.First.Sent
		}
	}
	return last
}

// lastWorked is when the latest plain event was sent that got in and, where money shows, was seen to move it.
func lastWorked(outcomes []judge.Outcome) (last time.Time) {
	showsMoney := slices.ContainsFunc(outcomes, func(o judge.Outcome) bool { return o.Check.SawMoney })
	for _, o := range outcomes {
		result := cmp.Or(o.Result, &judge.Result{})
		for _, d := range result.Deliveries {
			moved := func(b *judge.Books) bool {
				return b.User == d.Event.User && b.Read && b.Mismatch == nil && b.Seen.Balance.IsPositive()
			}
			pays := d.Event.Order != nil && d.Event.Order.Direction == simulator.Out && d.Event.Status == simulator.Success
			worked := !showsMoney || pays && !d.Repeat && slices.ContainsFunc(result.Books, moved)
			if worked && d.Kind == record.Genuine && d.First.Accepted() && d.First.Sent.After(last) {
				last = d.First.Sent
			}
		}
	}
	return last
}

// leadUp returns the latest deliveries before the time that were no plain first events, and names their checks.
func (e *evidence) leadUp(outcomes []judge.Outcome, before time.Time) (steps record.Timeline, checks wording.Message) {
	type sent struct {
		check string
		*record.Answered
	}
	var all []sent
	for _, o := range outcomes {
		if o.Result == nil {
			continue
		}
		unusual := map[record.ID]bool{}
		for d, t := range historyOf(o.Result, e.partner, false).own {
			// A request that was turned away at the door seldom does harm.
			passedDoor := d.Kind != record.Forged || d.Last.Accepted()
			unusual[d.ID] = passedDoor && (!d.Kind.Binding() || t.has(^ordinary))
		}
		for _, fact := range o.Result.Record.Facts {
			if a, ok := fact.(*record.Answered); ok && unusual[a.Delivery] && a.Reply.Sent.Before(before) {
				all = append(all, sent{o.Check.ID, a})
			}
		}
	}
	slices.SortFunc(all, func(a, b sent) int { return a.Reply.Sent.Compare(b.Reply.Sent) })
	var named []string
	for _, a := range all[max(0, len(all)-leadUpLength):] {
		steps = append(steps, a.Step)
		if !slices.Contains(named, a.check) {
			named, checks = append(named, a.check), wording.Join("comma", checks, wording.Say("verbatim", a.check))
		}
	}
	return steps, checks
}

// blameTime makes one finding of all stories that lasted long enough for a pending order to change by itself.
func blameTime(groups []*group, idle *Idle) []*group {
	longEnough := func(s *sign) bool {
		lasted := s.source.Check.TookMs
		if steps := s.outcome.Evidence; len(steps) > 0 {
			lasted = max(lasted, steps[len(steps)-1].AtMs-steps[0].AtMs)
		}
		// A user is read once more at the end of its stage, so its story need not have waited itself.
		late := s.Books != nil && (s.bystander || !s.Expected)
		return (s.Books != nil || s.effect == refused) && (late || lasted >= idle.After.Milliseconds()*3/4)
	}
	follows := func(g *group) bool { return g.all(longEnough) }
	at := slices.IndexFunc(groups, func(g *group) bool { return g.level() == reports.Must && follows(g) })
	if at < 0 {
		return groups
	}
	into, verdict := groups[at], idle.Result.Verdict(reports.Must)
	when := wording.Say("when.pending-for", max(idle.After.Round(time.Second), time.Second))
	if idle.Before > 0 {
		when = wording.Say("when.pending-between", idle.After, idle.Before.Round(time.Second))
	}
	made := record.Step{Kind: reports.StepNote, Text: wording.Say("left-pending")}
	readings := idle.Result.Timeline.Of(verdict.Symptom.Books.User.AgentUserID)
	made.AtMs = readings[0].AtMs
	into.lead.cause, into.lead.named = orderExpires, true
	into.shown = shown{
		when: []wording.Message{when}, happened: verdict.Message, wholeRun: true, inferred: idle.Before > 0,
		story: append(record.Timeline{made}, readings[max(0, len(readings)-2):]...),
	}
	return absorb(groups, into, follows)
}

// blameOthers makes one finding of all wrong books, since any of them may be the work of another user's event.
func blameOthers(groups []*group, result *judge.Result) []*group {
	follows := func(g *group) bool { return g.lead.effect&wrongBooks&^wrongCount != 0 }
	at := slices.IndexFunc(groups, func(g *group) bool { return g.level() == reports.Must && follows(g) })
	actor := result.Deliveries[0].Event.User
	seen := slices.IndexFunc(result.Symptoms, func(s judge.Symptom) bool {
		return s.Books != nil && s.Books.User != actor
	})
	if at < 0 || seen < 0 {
		return groups
	}
	into, symptom := groups[at], result.Symptoms[seen]
	steps := slices.Concat(result.Timeline.Of(actor.AgentUserID), result.Timeline.Of(symptom.Books.User.AgentUserID))
	into.lead.cause = bystanderChanged
	into.shown = shown{
		when: []wording.Message{wording.Say("when.others-event")}, story: steps.Sorted().Shown(),
		happened: symptom.Told(), wholeRun: true,
	}
	return absorb(groups, into, follows)
}

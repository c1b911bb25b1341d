package suites

import (
	"slices"
	"time"

	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/sender"
	"github.com/hookcert/hookcert/internal/engine/steps"
	"github.com/hookcert/hookcert/internal/sending"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	. "github.com/hookcert/hookcert/suites/check"
)

// lastRepeatChecks look at the duplicate records that were written under strain.
func lastRepeatChecks() []Check {
	return []Check{{
		ID: "after-bursts", Rules: "R8 R11", Phase: steps.Reviewing, BuildsOn: "duplicate.acknowledged",
		Title:   "still knows each event that it accepted during a burst or a fault",
		Sends:   "Bursts of new events. Then, once more, each event of the run that got a 2xx in a burst or around a fault.",
		Expects: "A 2xx for each, and no balance changes.",
		Fix: "The duplicate record was stored wrongly or not at all. Share no digest, buffer or formatter between " +
			"requests, and commit the key and the body's hash in the transaction that moves the money.",
		Story: repeatWhatWasStrained,
	}}
}

func repeatWhatWasStrained(s *Scenario) {
	// With fixtures the readings would need a fence, which costs an order.
	readsMoney := !steps.Scarce(s)
	var credits []Delivery
	if readsMoney {
		steps.Optionally(s, func() { credits = raceCredits(s) })
	}
	steps.Optionally(s, func() { raceWarnings(s) })
	s.Retry()

	// This story's own users are for its ledger, which must know of their repeats.
	s.Each(len(credits), func(i int) { steps.Repeat(s, credits[i].Event, 1) })
	s.Expect(s.Deliveries()).To(BeAccepted())
	own := steps.TakenUnderStrain(s)
	accepted := expectRepeatsAccepted(s, own)

	// Only this part must wait for the earlier stages.
	taken := steps.TakenUnderStrainEarlier(s)
	if len(own)+len(taken) == 0 {
		steps.Skip(s, "repeat.none-strained")
	}
	var users []*User
	if readsMoney {
		taken, users = withRightBooks(s, taken)
	}
	accepted += expectRepeatsAccepted(s, taken)
	steps.Remark(s, "repeat.count", accepted, len(own)+len(taken))
	if accepted == 0 {
		steps.GiveUp(s, "repeat.no-clear-answer")
	}
	if !readsMoney {
		return
	}
	s.Expect(s.Users()).To(MatchTheLedger()) // it waits until all is at rest
	s.Each(len(users), func(i int) {
		if wrong, _ := steps.WrongMoney(users[i]); !wrong.IsZero() {
			sent := slices.DeleteFunc(slices.Clone(taken), func(d *Delivery) bool { return steps.Owner(d) != users[i] })
			steps.Quote(s, sent...)
			steps.Unmet(s,
				wording.Say("repeat.changed-money", steps.CheckOf(users[i]), users[i].AgentUserID, wrong))
		}
	})
}

// raceCredits releases one result for each of a few users together.
func raceCredits(s *Scenario) []Delivery {
	credits := make([]Delivery, steps.Racers)
	s.Each(len(credits), func(i int) { credits[i].Event = s.NewUser().Order(steps.Out).Success() })
	s.Race(credits...)
	return credits
}

// raceWarnings makes the bursts large enough to show a mistake in one record of a hundred. Warnings cost no order.
func raceWarnings(s *Scenario) {
	const rounds, size = 8, 32
	if !steps.Receiver(s).TakesWarnings {
		return
	}
	users := make([]*User, steps.Racers)
	s.Each(len(users), func(i int) { users[i] = s.NewUser(); steps.Ignore(users[i]) })
	until := time.Now().Add(s.Config().Timeout / 5)
	for range rounds {
		warnings := make([]Delivery, size)
		for i := range warnings {
			warnings[i].Event = steps.OptionalWarning(users[i%len(users)])
		}
		thinned := slices.ContainsFunc(s.Race(warnings...), func(d *Delivery) bool { return d.Last.Unclear() })
		if thinned || time.Now().After(until) {
			return
		}
	}
}

// withRightBooks returns the other stories' users whose money is right before the repeats. The events of one whose
// money is wrong by now are left out, since the receiver may have cause to refuse them. A user with an open order
// is not read again: the run may close that meanwhile.
func withRightBooks(s *Scenario, taken []*Delivery) (kept []*Delivery, right []*User) {
	var users []*User
	for _, d := range taken {
		if u := steps.Owner(d); u != nil && !slices.Contains(users, u) {
			users = append(users, u)
		}
	}
	wrong, seen := make([]wording.Message, len(users)), make([]bool, len(users))
	s.Each(len(users), func(i int) { wrong[i], seen[i] = steps.WrongMoney(users[i]) })
	for i, u := range users {
		if !wrong[i].IsZero() {
			taken = slices.DeleteFunc(taken, func(d *Delivery) bool { return steps.Owner(d) == u })
		} else if seen[i] && !steps.HasOpenOrder(u) {
			right = append(right, u)
		}
	}
	return taken, right
}

// expectRepeatsAccepted returns how many got a clear answer.
func expectRepeatsAccepted(s *Scenario, taken []*Delivery) int {
	requests := make([]sender.Request, len(taken))
	for i, d := range taken {
		requests[i] = sender.Request{Event: d.Event, Instance: i % steps.Instances(s)}
	}
	repeats := steps.SendAgain(s, requests)
	if refusal := repeats.Refusal; refusal != nil {
		first, answer := taken[repeats.Accepted], steps.Reply(s, refusal.Reply)
		steps.Quote(s, first)
		steps.Show(s, record.Step{
			Kind: reports.StepDelivery, Wrong: true, User: first.Event.User.AgentUserID,
			Text: first.Message(), Body: refusal.Request.Body, Answer: answer,
		})
		steps.Unmet(s, wording.Say("repeat.refused", first, sending.MaxAttempts, answer))
		steps.Fail(s)
	}
	return repeats.Accepted
}

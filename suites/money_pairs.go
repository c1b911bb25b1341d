package suites

import (
	"slices"

	"github.com/hookcert/hookcert/internal/engine/steps"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
	. "github.com/hookcert/hookcert/suites/check"
)

// writer is a kind of event whose handler may write the user's row. A receiver has a branch for each.
type writer struct {
	name wording.Message
	// prepare makes what the user's nth such event needs, and returns the way to make the event after that.
	prepare func(s *Scenario, user *User, n int) func() []simulator.Event
}

func resultWriter(name wording.Message, spec Spec, statuses ...simulator.Status) writer {
	return writer{name, func(_ *Scenario, user *User, n int) func() []simulator.Event {
		event := user.Order(spec).Event(statuses[n%len(statuses)])
		return func() []simulator.Event { return []simulator.Event{event} }
	}}
}

// writerPairs lists each two kinds of which at least one moves money. money.many-at-once has the kinds by themselves.
func writerPairs(s *Scenario) [][2]writer {
	credit := resultWriter(wording.Say("pair.credits"), steps.Out, simulator.Success)
	in := resultWriter(wording.Say("pair.in-results"), steps.In, simulator.Failed, simulator.Success)
	idle := resultWriter(wording.Say("pair.idle-results"), steps.Out, simulator.Failed, simulator.Dead)
	reversal := writer{wording.Say("pair.reversals"), func(s *Scenario, user *User, _ int) func() []simulator.Event {
		order := user.Order(steps.Reversible)
		s.Deliver(order.Success())
		return func() []simulator.Event {
			return []simulator.Event{order.Reversal().Success(), order.Event(simulator.Reversed)}
		}
	}}
	warning := writer{wording.Say("pair.warnings"), func(_ *Scenario, user *User, _ int) func() []simulator.Event {
		return func() []simulator.Event {
			return []simulator.Event{steps.OptionalWarning(user), steps.OptionalWarning(user)}
		}
	}}
	// A race may miss its moment, so the kinds that move no money meet the credits more than once.
	pairs := [][2]writer{
		{credit, in}, {credit, idle}, {idle, credit}, {credit, reversal}, {in, idle}, {in, reversal}, {idle, reversal},
	}
	if steps.Receiver(s).TakesWarnings {
		pairs = append(pairs,
			[][2]writer{{warning, credit}, {credit, warning}, {warning, credit}, {warning, in}, {warning, reversal}}...)
	}
	return pairs
}

func pairChecks() []Check {
	return []Check{{
		ID: "pairs-at-once", Rules: "R11 R14", Phase: Racing, BuildsOn: "money.many-at-once",
		Title: "loses no update when events of different kinds come for one user at the same instant",
		Sends: "For a user each, a few events of two kinds, released together. The kinds are OUT SUCCESS, results of " +
			"IN orders, results that move no money, reversals and warnings.",
		Expects: "The balance and the hold change by the sum.",
		Fix: "A handler that saves the whole user row writes an old balance back, even if it moves no money itself. " +
			"In every handler, update only the columns that change, or lock the row before you read it.",
		Story: func(s *Scenario) {
			pairs := writerPairs(s)
			users, makers := make([]*User, len(pairs)), make([][2][]func() []simulator.Event, len(pairs))
			s.Each(len(pairs), func(i int) {
				steps.Optionally(s, func() { users[i] = s.NewUser(); makers[i] = preparePair(s, users[i], pairs[i]) })
			})
			if !steps.Applied(s) {
				steps.Fail(s)
			}
			raced := make([]bool, len(pairs))
			s.Each(len(pairs), func(i int) {
				a, b := pairs[i][0].name, pairs[i][1].name
				raced[i] = racePair(s, makers[i])
				if raced[i] {
					steps.After(s, wording.Say("pair.raced", a, b), users[i])
				} else if steps.WatchesMoney(s) {
					steps.Remark(s, "pair.not-raced")
				}
			})
			if !slices.Contains(raced, true) {
				steps.Skip(s, "pair.none")
			}
			steps.NeedRace(s)

			s.Expect(s.Deliveries()).To(BeAccepted())
			s.Expect(s.Users()).To(MatchTheLedger())
		},
	}}
}

// preparePair prepares as many events of each kind as the partner allows one user, up to three.
func preparePair(s *Scenario, user *User, pair [2]writer) (makers [2][]func() []simulator.Event) {
	for n := range min(3, max(1, steps.Amounts(s).Room()/2)) {
		for side, w := range pair {
			steps.Optionally(s, func() { makers[side] = append(makers[side], w.prepare(s, user, n)) })
		}
	}
	return makers
}

// racePair releases the events of both kinds together, if there are some of each. The kinds take turns, since
// a receiver with few workers takes them in that order.
func racePair(s *Scenario, makers [2][]func() []simulator.Event) bool {
	var racers []Delivery
	var made [2]bool
	for n := range max(len(makers[0]), len(makers[1])) {
		for side, all := range makers {
			steps.Optionally(s, func() {
				if n >= len(all) {
					return
				}
				for _, event := range all[n]() {
					racers, made[side] = append(racers, Delivery{Event: event}), true
				}
			})
		}
	}
	if made[0] && made[1] {
		s.Race(racers...)
	}
	return made[0] && made[1]
}

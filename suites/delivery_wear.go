package suites

import (
	"sync/atomic"

	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/steps"
	"github.com/hookcert/hookcert/internal/engine/supply"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
	. "github.com/hookcert/hookcert/suites/check"
)

// manyOfOneKind is more than common pools hold, and than common workers take at a time.
const manyOfOneKind = 24

// nuisance is a kind of event that a receiver cannot apply.
type nuisance struct {
	name wording.Message
	send func()
}

func wearChecks() []Check {
	return []Check{{
		ID: "keeps-applying", Rules: "R6 R7", Phase: steps.Wearing, BuildsOn: "delivery.out-success",
		Title: "still applies a new event after many that it could not apply",
		Sends: "24 rightly signed events of each of these kinds: an unknown order, an unknown user, another amount, " +
			"another partner, a repeat, a conflict, an unknown name, and a write that break-user makes fail. " +
			"After each kind, a new event.",
		Expects: "Any status for the others. Each new event gets in and, with a probe, is applied.",
		Fix: "Take a job that cannot be applied out of the queue's way: set it aside for a person, or give it a later " +
			"time, so that the worker gets to newer ones. Release every connection and lock on each error path.",
		Story: wearOut,
	}}
}

func wearOut(s *Scenario) {
	if steps.Scarce(s) {
		steps.Skip(s, supply.CodeSparingFixtures)
	}
	kinds := nuisances(s)
	// The new events are made first, since a probe inside the receiver wears out with it.
	plain := make([]simulator.Event, len(kinds))
	s.Each(len(plain), func(i int) { plain[i] = s.NewUser().AnyEvent() })
	// A queue that is stuck already must not be blamed on the first kind.
	if !steps.SeenAtWork(s) {
		s.Apply(s.NewUser().AnyEvent())
	}

	// Nothing waits for an effect in between: a queue works in order, so the first one that is missing names the kind.
	sent := make([]*Delivery, len(kinds))
	for i, kind := range kinds {
		s.By("wear.sending", manyOfOneKind, kind.name)
		kind.send()
		sent[i] = s.Deliver(plain[i])
		s.Expect(sent[i]).To(BeAccepted())
	}
	for i, d := range sent {
		if d.Event.Order != nil && steps.StandsStill(s, steps.Owner(d)) {
			steps.IgnoreMoney(s)
			steps.Blame(s, d, wording.Say("wear.not-applied", manyOfOneKind, kinds[i].name, d, d.Last.Status))
			return
		}
	}
	s.Wait()
}

// nuisances makes each kind that can be had. What they do to the money is other checks' business.
func nuisances(s *Scenario) (kinds []nuisance) {
	user := s.NewUser()
	steps.Ignore(user)
	add := func(name wording.Message, event func() simulator.Event) {
		kinds = append(kinds, nuisance{name, func() { sendMany(s, event) }})
	}
	unknown := func() simulator.Event { return steps.EventOf(s, user.Invent(steps.Out), simulator.Success) }
	add(wording.Say("wear.unknown-order"), unknown)
	if steps.Receiver(s).TakesWarnings {
		add(wording.Say("wear.unknown-user"), func() simulator.Event {
			stranger := steps.IDs(s).User()
			return user.Warning().With("agentUserId", stranger.AgentUserID).With("platformUserId", stranger.PlatformUserID)
		})
	}
	add(wording.Say("wear.other-partner"), func() simulator.Event {
		code, id := steps.OtherPartner(s.Config().Partner)
		return unknown().With("agentCode", code).With("agentId", id)
	})
	add(wording.Say("wear.unknown-name"), func() simulator.Event { return unknown().With("event", "account.updated") })
	settled := s.Accept(user.AnyEvent()).Event
	add(wording.Say("wear.repeat"), func() simulator.Event { return settled })
	add(wording.Say("wear.conflict"), func() simulator.Event { return steps.OtherText(settled) })
	if settled.Order != nil {
		add(wording.Say("wear.other-amount"), func() simulator.Event {
			return steps.Doubled(settled).With("orderId", steps.IDs(s).ID())
		})
	}
	if settled.Order != nil && steps.CanCause(s, record.BrokenUser) {
		kinds = append(kinds, nuisance{wording.Say("wear.failed-write"), func() { steps.FailWrites(s, manyOfOneKind) }})
	}
	return kinds
}

// sendMany sends the events off the record, with no retry. It stops once a limit or a gateway answers.
func sendMany(s *Scenario, event func() simulator.Event) {
	var left atomic.Int64
	left.Store(manyOfOneKind)
	s.Each(min(manyOfOneKind, steps.InFlight(s)), func(int) {
		for left.Add(-1) >= 0 {
			if steps.SendUnrecorded(s, event()).Unclear() {
				left.Store(0)
			}
		}
	})
}

// Package player tells a case to the receiver, for the fuzzer and for users' scenarios.
package player

import (
	"slices"
	"sync"
	"time"

	"github.com/hookcert/hookcert/internal/alter"
	"github.com/hookcert/hookcert/internal/engine/faults"
	"github.com/hookcert/hookcert/internal/engine/history"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/sender"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/target"
)

// Player tells one case to the receiver.
type Player struct {
	*story.Scenario
	*history.Case
	cast
	// Before, if set, is called before step i, unless that races the step before it.
	Before func(i int)
	// ByStep holds the delivery of each step that was sent.
	ByStep map[int]*story.Delivery

	roles []history.Role
	// sent holds the platform's own deliveries, by event.
	sent map[string][]*story.Delivery
	// lender is the latest delivery that was the first about its transfer or warning, and got in at once.
	lender *story.Delivery
	// applied holds the events that were seen applied.
	applied map[string]bool
	// meant holds what the case means by some of its deliveries.
	meant map[record.ID]record.Role
}

// New prepares one play of the case, in a story of its own.
func New(s *story.Scenario, c *history.Case) *Player {
	return &Player{
		Scenario: s, Case: c, cast: newCast(s.Session), roles: c.Roles(),
		sent: map[string][]*story.Delivery{}, applied: map[string]bool{}, ByStep: map[int]*story.Delivery{},
		meant: map[record.ID]record.Role{},
	}
}

// Tell sends the steps, and waits until all is applied or something is wrong. It says whether all was right.
func (p *Player) Tell() bool {
	if p.Locks() {
		faults.NeedLock(p.Scenario)
	}
	p.setUp()
	var postponed []int
	for from := 0; from < len(p.Steps); {
		to := from + 1
		for to < len(p.Steps) && p.roles[to].Together {
			to++
		}
		if !p.prepare(from) {
			return false
		}
		var group []int
		for i := from; i < to; i++ {
			if p.provide(i) {
				group = append(group, i)
			} else {
				postponed = append(postponed, i)
			}
		}
		p.send(group)
		from = to
	}
	// Some partners make a reverse order only for a transfer that has succeeded.
	for range 2 {
		postponed = slices.DeleteFunc(postponed, func(i int) bool {
			if p.Steps[i].Fault != "" || !p.Applied() {
				return true
			}
			provided := p.provide(i)
			if provided {
				p.send([]int{i})
			}
			return provided
		})
	}
	p.sendUnordered(postponed)
	return p.Applied()
}

// Review has the judge advise on every answer.
func (p *Player) Review() {
	review := &record.Reviewed{Roles: p.meant, KnowsOrders: p.Session.Receiver.KnowsOrders, Restarted: p.Restarts()}
	for _, d := range p.Deliveries() {
		if story.MetLimit(d) {
			review.Limited = append(review.Limited, story.Facts(d).ID)
		}
	}
	p.Append(review)
}

// prepare does what comes before a step, and says whether all is right so far.
func (p *Player) prepare(i int) bool {
	if p.Before != nil {
		p.Before(i)
	}
	step, role := p.Steps[i], p.roles[i]
	if (role.Wait || role.Follows != "") && !p.await() {
		return false
	}
	p.Pause(time.Duration(step.PauseMs) * time.Millisecond)
	if step.Others > 0 {
		p.crowd(step.Others)
	}
	if step.Restart {
		faults.Restart(p.Scenario).Need(p.Scenario)
	}
	return true
}

// sendUnordered sends REVERSED where the partner would make no reverse order, so that it may well refuse it.
func (p *Player) sendUnordered(steps []int) {
	for _, i := range steps {
		if _, status := p.Steps[i].Subject(); status == simulator.Reversed {
			p.roles[i].Kind = max(p.roles[i].Kind, record.Rival)
			p.send([]int{i})
		}
	}
}

// send makes the first attempt at the steps: in the same instant, if there are several.
func (p *Player) send(group []int) {
	var steps []int
	var planned []story.Delivery
	for _, i := range group {
		if d, ok := p.delivery(i, len(group) > 1 || p.Steps[i].Hold != ""); ok {
			steps, planned = append(steps, i), append(planned, d)
		}
	}
	var deliveries []*story.Delivery
	if len(planned) > 0 && p.Steps[steps[0]].Hold != "" {
		deliveries = faults.DeliverHeld(p.Scenario, p.Steps[steps[0]].HoldFault(), planned...)
	} else if len(planned) == 1 {
		deliveries = append(deliveries, p.Send(planned[0]))
	} else if len(planned) > 1 {
		deliveries = p.Race(planned...)
	}
	for n, d := range deliveries {
		step, role := p.Steps[steps[n]], p.roles[steps[n]]
		p.ByStep[steps[n]] = d
		switch {
		case role.Conflict:
			p.meant[story.Facts(d).ID] = record.Conflict
		case step.Fault == history.OtherCurrency:
			p.meant[story.Facts(d).ID] = record.OtherCurrency
		case slices.Contains(step.Wire, history.HangUp):
			p.meant[story.Facts(d).ID] = record.HungUp
		case step.Fault == "" && role.Kind == record.Genuine && p.applied[step.Event] && len(planned) == 1:
			p.meant[story.Facts(d).ID] = record.Applied
		case step.Fault == "" && role.Kind == record.Genuine && d.Last.Accepted() && p.opens(step) &&
			len(p.related(step)) == 1:
			p.lender = d
		}
		if step.Fault == "" {
			p.sent[step.Event] = append(p.sent[step.Event], d)
		}
	}
}

// delivery describes a step to the engine. It is false for a step that builds on something that did not happen.
func (p *Player) delivery(i int, raced bool) (story.Delivery, bool) {
	step, role := p.Steps[i], p.roles[i]
	if step.Restart || role.Void || role.Follows != "" && p.accepted(role.Follows) == nil ||
		role.Altered && p.retrying(step) {
		return story.Delivery{}, false
	}
	scene := p.scene(step)
	d := story.Delivery{
		Kind: role.Kind, Event: scene.Event, Says: p.Setup.Bodies[step.Event].Says(),
		Malformed: step.Malformed() || role.Kind == record.Unusual,
	}
	if forgery, ok := scene.Forgery(); ok {
		d.Tweaks = append(scene.Tweaks(), forgery)
		return d, true
	}
	switch {
	case role.Altered:
		altered := scene.Alter()
		if altered == nil {
			return d, false
		}
		d.Event, d.Says, d.Tweaks = altered.Event, altered.Says, altered.Tweaks
	case step.Fault != "":
		return d, p.borrow(step, &d)
	default:
		d.Tweaks = scene.Tweaks()
		if !raced {
			d.Prelude = prelude(step, d.Tweaks)
		}
		if !raced && slices.Contains(step.Wire, history.AfterForgery) {
			d.Says = wording.Join("blank", d.Says, wording.Say("sent.under-forgery-nonce"))
		}
	}
	return d, true
}

// borrow makes a delivery out of an earlier one, and says whether there was one.
func (p *Player) borrow(step history.Step, d *story.Delivery) bool {
	earlier := p.lender
	if step.Fault == history.Replayed || step.Fault == history.BorderMoved {
		earlier = p.accepted(step.Event)
	}
	switch {
	case step.Fault == history.OtherName:
		other := simulator.LegacyWarning
		if d.Event.Text("event") == other {
			other = simulator.Warning
		}
		d.Event = d.Event.With("event", other)
	case earlier == nil:
		return false
	case step.Fault == history.Replayed:
		d.Tweaks = []simulator.Tweak{alter.Replay(earlier.Last.Request)}
	case step.Fault == history.BorderMoved:
		d.Tweaks = []simulator.Tweak{alter.Replay(earlier.Last.Request), alter.BorderMoved()}
	case step.Fault == history.SignatureReused:
		signature := earlier.Last.Request.Signature
		d.Tweaks = []simulator.Tweak{alter.Signature("sent.earlier-signature", func(string) string {
			return signature
		})}
	default:
		d.Tweaks = []simulator.Tweak{alter.Nonce("sent.earlier-nonce", earlier.Last.Request.Nonce)}
		// A receiver may answer a repeat or a late event before it looks at the nonce, and may forget nonces in a restart.
		return p.opens(step) && len(p.related(step)) == 0 && !p.Restarts() && p.Run.Config.NoncePolicy != target.NonceReplay
	}
	return true
}

// prelude sends the request that some wires put before a delivery.
func prelude(
	step history.Step, tweaks []simulator.Tweak,
) func(func(...simulator.Tweak) sender.Attempt) []simulator.Tweak {
	switch {
	case slices.Contains(step.Wire, history.AfterForgery):
		return func(send func(...simulator.Tweak) sender.Attempt) []simulator.Tweak {
			return append([]simulator.Tweak{alter.Nonce("", send(simulator.WrongSecret()).Request.Nonce)}, tweaks...)
		}
	case slices.Contains(step.Wire, history.HangUp):
		var once sync.Once
		return func(send func(...simulator.Tweak) sender.Attempt) []simulator.Tweak {
			once.Do(func() { send(alter.HangUp()) })
			return tweaks
		}
	}
	return nil
}

package story

import (
	"slices"
	"sync"
	"time"

	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/sender"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
)

// A collapse shows this many of the deliveries before it. Stories are played side by side,
// so the cause need not be the last.
const leadUpLength = 12

// health is what one instance has answered of late, to all stories.
type health struct {
	mu sync.Mutex
	// accepted holds the latest deliveries that got in, and next the first one that was answered after them.
	accepted []answer
	next     *answer
}

type answer struct {
	delivery *Delivery
	attempt  sender.Attempt
	plain    bool
}

func (h *health) note(d *Delivery, a sender.Attempt) {
	h.mu.Lock()
	defer h.mu.Unlock()
	now := answer{d, a, d.plain()}
	if a.Accepted() {
		// The first event of an order is seldom the cause, so it is kept only while it is the latest.
		if n := len(h.accepted) - 1; n >= 0 && h.accepted[n].plain {
			h.accepted = h.accepted[:n]
		}
		h.accepted, h.next = append(h.accepted[max(0, len(h.accepted)-leadUpLength+1):], now), nil
	} else if h.next == nil {
		h.next = &now
	}
}

func (h *health) latest() (accepted []answer, next *answer) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.accepted), h.next
}

// collapsing says whether the receiver itself refused a control, with no fault in force to explain it.
func (s *Session) collapsing(t *task.Task, instance int, control sender.Attempt) bool {
	return s.faulted.Load() == 0 && s.Sender.OwnRefusal(t, instance, control)
}

// loseInstance stops the run for an instance at which not even the controls get a clear answer.
func (s *Session) loseInstance(t *task.Task, instance int, control sender.Attempt, why wording.Message) {
	if s.collapsing(t, instance, control) {
		s.noteCollapse(instance, control, s.Sender.At(instance, wording.Say("receiver-refuses-all", s.Answer(control.Reply))))
	} else {
		s.giveUpOn(instance, control, why)
	}
}

// mayHaveCollapsed says whether the delivery keeps getting errors, and nothing else has got in since its first.
func (d *Delivery) mayHaveCollapsed() bool {
	s := d.scenario
	if d.Attempts < 3 || d.Last.Unclear() || !d.owed() {
		return false
	}
	// With no warnings to send, only a fence shows that new events get in, so a fence must keep trying.
	if s.Rank == task.Urgent && !s.Session.Receiver.TakesWarnings {
		return false
	}
	accepted, _ := s.Session.health[d.setting.Instance].latest()
	return len(accepted) > 0 && accepted[len(accepted)-1].attempt.Sent.Before(d.First.Sent)
}

// awaitLivingReceiver says whether the instance was refusing everything, which says nothing about one event.
// If that lasts, it stops the run.
func (s *Scenario) awaitLivingReceiver(instance int) (wasRefusing bool) {
	session, erringSince := s.Session, time.Now()
	for waited := range s.Poll(task.SlowestPoll, task.SlowestPoll) {
		var answers []sender.Attempt
		for _, event := range []simulator.Event{session.Control(), session.firstAccepted} {
			a := s.SendControl(event, instance)
			if a.Accepted() {
				return wasRefusing
			}
			answers = append(answers, a)
			if !session.collapsing(s.Task, instance, a) {
				erringSince = time.Time{}
			}
		}
		// With no warnings to send, the control is a repeat, which the receiver may mishandle.
		if s.Rank != task.Urgent && !session.Receiver.TakesWarnings && s.awaitFence().IsZero() {
			return wasRefusing
		}
		wasRefusing = true
		why := wording.Say("receiver-refuses-all", s.Run.Answer(answers[0].Reply))
		switch {
		case !erringSince.IsZero() && time.Since(erringSince) > session.Config.Deadline:
			session.noteCollapse(instance, answers[0], session.Sender.At(instance, why))
		case waited > session.Patience():
			session.giveUpOn(instance, answers[0], session.Sender.At(instance, why))
		}
	}
	return wasRefusing
}

// noteCollapse stops the run for an instance that has answered every genuine event with an error for the deadline.
func (s *Session) noteCollapse(instance int, control sender.Attempt, why wording.Message) {
	accepted, next := s.health[instance].latest()
	if len(accepted) == 0 || s.Context().Err() != nil {
		s.Stop(why)
		return
	}
	last := accepted[len(accepted)-1].delivery
	malformed := s.lastMalformed.Load()
	if malformed != nil && (malformed == last || next != nil && malformed == next.delivery) {
		s.loseReceiver(why)
		return
	}
	told := &Scenario{Task: s.NewTask(task.Options{}), Session: s}
	if next != nil {
		accepted = append(accepted, *next)
	}
	for _, a := range accepted {
		told.Show(a.delivery, a.attempt)
	}
	refused := s.stepOf(&Delivery{Event: s.Control(), setting: record.Setting{Instance: instance}}, control)
	refused.Wrong = true
	told.Step(refused)
	collapsed := wording.Say(judge.CodeCollapsed, s.Config.Deadline, s.Answer(control.Reply), last)
	told.Expect(record.Unmet(reports.Must, s.Sender.At(instance, collapsed)))
	s.collapse.CompareAndSwap(nil, told.Result())
	s.Stop(why)
}

// Collapse is the story of a receiver that passed its controls and then answered only with errors, or nil.
// It belongs to the run, since the story that notices is seldom the cause.
func (s *Session) Collapse() *judge.Result { return s.collapse.Load() }

// lookForCollapse is for a run whose probe is lost. A probe inside the receiver runs out of connections with it,
// and then no story gets as far as a delivery.
func (s *Session) lookForCollapse() {
	if !s.Controlled() {
		return
	}
	s.PlayUrgent("collapse", func(look *Scenario) {
		control := s.Sender.Now(look.Task, sender.Request{Event: s.Control()})
		if s.Receiver.TakesWarnings && s.collapsing(look.Task, 0, control) {
			look.awaitLivingReceiver(0)
		}
	})
}

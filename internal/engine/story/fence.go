package story

import (
	"time"

	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/probe"
)

// awaitFence waits for a fence that is sent from now on. It returns what went wrong with it, if anything.
func (s *Scenario) awaitFence() wording.Message {
	fence := s.Session.fences.Next()
	s.WaitFor(fence.Done)
	return fence.Problem
}

// AwaitFences waits for the fences that failed stories have left behind, for the settle time or at least a second.
func AwaitFences(s *Scenario) {
	s.Until(max(s.SettleTime(), time.Second), task.FirstPoll, s.Session.fences.Idle)
}

// LetWorkerTry waits until a queue has come to what it was given. A job that fails may hold up the fence behind it.
func LetWorkerTry(s *Scenario) {
	s.Yield()
	select {
	case <-s.Session.fences.Next().Done:
	case <-time.After(s.Deadline() / 3):
	case <-s.Context().Done():
	}
	s.Pause(s.SettleTime() / 4)
}

// SeenAtWork says whether a fence was seen applied so lately that only a story's last watch can lie in between.
func SeenAtWork(s *Scenario) bool {
	return time.Since(time.Unix(0, s.Session.pace.fenced.Load())) < s.SettleTime()+time.Second
}

// Fence sends a new genuine event, and waits until it is accepted and, if that can be seen, applied.
// It returns what went wrong, if anything. With fixtures it is a funds event only if it may spend one.
func (s *Session) Fence(spend bool) wording.Message {
	ending := s.playFence(spend)
	// The order's row may be mistyped.
	if ending.Status == reports.Inconclusive && spend {
		ending = s.playFence(spend)
	}
	if ending.Status == reports.Skipped && spend {
		s.Note("no-fixture-for-fence")
		return wording.Message{}
	}
	return ending.Reason
}

func (s *Session) playFence(spend bool) task.Ending {
	return s.Play(Options{Name: "fence", Options: task.Options{Rank: task.Urgent}, Spends: spend}, func(f *Scenario) {
		defer f.Release()
		var event simulator.Event
		if spend {
			event = f.PendingOrder(simulator.Out).Success()
		} else {
			event = f.AnyEvent()
		}
		d := f.Deliver(event)
		f.Retry()
		if !d.Last.Accepted() {
			f.GiveUp("fence-refused", s.Answer(d.Last.Reply))
		}
		// A partner that takes no funds events shows no money in a fence.
		if d.owner.watched && event.Order != nil && !Moves(d.owner) {
			waited := s.fenceTime()
			s.pace.stalled.Store(true)
			f.GiveUp("fence-not-applied", waited)
		}
		s.pace.stalled.Store(false)
		if event.Order != nil {
			s.Orders.Close(event.Order)
		}
		s.pace.fenced.Store(time.Now().UnixNano())
	}).Ending()
}

// Moves waits until the user's balance has changed at all. The deadline starts anew whenever another
// effect is seen to arrive, since a queue that the run itself has backed up is still at work.
func Moves(u *User) bool {
	s, began := u.scenario, time.Now()
	moved := func() bool {
		seen, err := Observe(u)
		s.Session.Observer.Blame(s.Task, probe.ReadUser, err)
		return !seen.Balance.IsZero()
	}
	for waited := range s.pollEffect {
		asked := time.Now()
		if moved() {
			return true
		}
		if min(waited, asked.Sub(time.Unix(0, s.Session.progress.Load()))) > s.Session.fenceTime() {
			break
		}
	}
	late := waitLonger(s, moved)
	if late {
		u.cameLate(began)
	}
	return late
}

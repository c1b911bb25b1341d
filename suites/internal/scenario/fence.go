package scenario

import (
	"sync"
	"time"

	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/probe"
)

// Fences are spaced out, so that many scenarios share each one.
const fenceGap = 100 * time.Millisecond

// fences are genuine events that show that the receiver has worked through what was sent before them.
// One runs at a time, and all who ask meanwhile share the next.
type fences struct {
	mu      sync.Mutex
	next    *fence
	active  bool
	last    time.Time
	running sync.WaitGroup
}

type fence struct {
	done    chan struct{}
	problem string
}

// tryFence waits for a fence that is sent from now on. It returns what went wrong with it, or "".
func (s *Scenario) tryFence() string {
	f := s.session.nextFence()
	s.WaitFor(f.done)
	return f.problem
}

func (s *Session) nextFence() *fence {
	f := &s.fences
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.next == nil {
		f.next = &fence{done: make(chan struct{})}
	}
	if !f.active {
		f.active = true
		f.running.Go(s.runFences)
	}
	return f.next
}

func (s *Session) runFences() {
	f := &s.fences
	for {
		_ = sleep(s.ctx, time.Until(f.last.Add(fenceGap)))
		f.mu.Lock()
		current := f.next
		f.next, f.active, f.last = nil, current != nil, time.Now()
		if current == nil {
			f.last = time.Time{}
			f.mu.Unlock()
			return
		}
		f.mu.Unlock()
		current.problem = s.Fence(false)
		close(current.done)
	}
}

// Fence sends a new genuine event, and waits until it is accepted and, if that can be seen, applied.
// It returns what went wrong, or "". With fixtures it is a funds event only if it may spend one.
func (s *Session) Fence(spend bool) string {
	story := s.Play(Options{Name: "fence", Rank: urgent, Spends: spend}, func(f *Scenario) {
		defer f.Release()
		var event simulator.Event
		if spend {
			event = f.PendingOrder(simulator.Out).Success()
		} else {
			event = f.Carrier()
		}
		d := f.Deliver(event)
		f.Retry()
		if !d.Last.Accepted() {
			f.GiveUp("a plain genuine event was refused too (%s), so a refusal proves nothing", d.Answer())
		}
		if d.owner.watched && !d.owner.moves() {
			f.GiveUp("a plain genuine event sent afterwards was not applied within %s, so the receiver may not have got to this one either", s.Config.Deadline)
		}
	})
	if story.Ending().Status == reports.Skipped && spend {
		s.Note("No fixture order was left to send last, so the final readings rest on the settle time alone.")
		return ""
	}
	return story.Ending().Reason
}

// moves waits until the user's balance has changed at all. The deadline starts anew whenever another
// effect is seen to arrive, since a queue that the run itself has backed up is still at work.
func (u *User) moves() bool {
	s := u.scenario
	began := time.Now()
	for poll := firstPoll; ; poll = min(poll*3/2, slowestPoll) {
		asked := time.Now()
		seen, err := u.observe()
		if err != nil {
			s.blameProbe(probe.ReadUser, err)
		}
		if !seen.Balance.IsZero() {
			return true
		}
		if progress := time.Unix(0, s.session.progress.Load()); min(asked.Sub(began), asked.Sub(progress)) > s.session.Config.Deadline {
			return false
		}
		s.Pause(poll)
	}
}

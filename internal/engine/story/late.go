package story

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/wording"
)

// lateness is what the run has seen of effects that miss the deadline.
type lateness struct {
	// lost is set once a second deadline has passed in vain. The run cannot pass then, so nobody waits that long again.
	lost atomic.Bool
	mu   sync.Mutex
	seen judge.Late
}

// overdue is a user's missing effect, which the receiver's own further work could still bring.
type overdue struct {
	since time.Time
	// attempts counts what the user had been sent by then.
	attempts int
}

// Late returns the effects that came after the deadline.
func (s *Session) Late() judge.Late {
	late := Shared[lateness](s)
	late.mu.Lock()
	defer late.mu.Unlock()
	return late.seen
}

func (u *User) cameLate(since time.Time) {
	late, steps := Shared[lateness](u.scenario.Session), u.scenario.Result().Timeline
	late.mu.Lock()
	defer late.mu.Unlock()
	late.seen.Add(u.AgentUserID, time.Since(since), steps)
}

// waitLonger gives an effect that has missed the deadline a second one, and says whether it is over by then.
// A run that has failed does without, and so does a hurried play, since what it finds is only a suspicion.
func waitLonger(s *Scenario, over func() bool) bool {
	late := Shared[lateness](s.Session)
	if s.Deadline() < s.Session.Config.Deadline {
		return false
	}
	var ended bool
	s.Until(s.Deadline(), task.SlowestPoll, func() bool {
		ended = over()
		return ended || late.lost.Load() || s.Session.pace.failed.Load()
	})
	if !ended {
		late.lost.Store(true)
	}
	return ended
}

// awaitLate judges a user whose effects have been awaited since began, for longer than the deadline.
func (u *User) awaitLate(began time.Time) bool {
	s, r := u.scenario, u.look()
	if r.right() {
		return u.conclude(r, wording.Message{})
	}
	if u.mayCome(r) && u.wouldFail(r) && !u.doneWrongly(r) {
		waitLonger(s, func() bool { r = u.look(); return r.right() || !u.mayCome(r) })
	}
	if !r.right() {
		r = u.look()
	}
	right := u.conclude(r, wording.Say("after-waiting", time.Since(began).Round(time.Second)))
	if right {
		u.cameLate(began)
	} else if u.mayCome(r) {
		u.overdue = &overdue{began, u.attempts()}
	}
	return right
}

func (u *User) mayCome(r reading) bool { return !r.Vanished && !u.overshot(r) }

// wouldFail says whether a wrong reading breaks a must. Nobody waits longer for the sake of advice.
func (u *User) wouldFail(r reading) bool {
	fact := u.fact(r, wording.Message{})
	return Ask(u.scenario, func(m *judge.Model) bool { return m.WouldFail(fact) })
}

// attempts counts the requests about the user so far.
func (u *User) attempts() (n int) {
	u.scenario.locked(func() {
		for _, d := range u.scenario.deliveries {
			if d.owner == u {
				n += 1 + d.Attempts
			}
		}
	})
	return n
}

// LookLast reads once more the users of a finished story whose effects never came. Books that have come right by
// themselves, and stay so, are only advice. After another event, or a fault, it was not the receiver's own doing.
func (s *Scenario) LookLast() {
	users := slices.DeleteFunc(s.Watched(), func(u *User) bool {
		return u.overdue == nil || u.overdue.attempts != u.attempts()
	})
	s.Do(func() {
		users = slices.DeleteFunc(users, func(u *User) bool { return !u.look().right() })
		if len(users) == 0 {
			return
		}
		s.Pause(s.SettleTime())
		// The story ended before its other users were seen at rest.
		s.eachWatched(func(u *User) bool { return u.confirm(wording.Say("at-the-end")) })
		for _, u := range users {
			if r := u.look(); r.right() {
				r.Overdue = time.Since(u.overdue.since)
				u.conclude(r, wording.Message{})
				u.cameLate(u.overdue.since)
				u.overdue = nil
			}
		}
	})
}

package story

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/ledger"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
)

const (
	auditPause = 200 * time.Millisecond
	// With more orders than this, a balance on its way can be almost anything, and working that out is slow.
	fewOrders = 12
)

// audit waits for many users at once. It goes on for as long as any of them changes,
// however long a queue takes to drain.
type audit struct {
	session  *Session
	progress func(waiting int)

	mu       sync.Mutex
	readings map[*User]string
	changed  time.Time
}

// Audit is Settle for many finished stories whose events were entered with Told. Each gets its result, or an Ending.
// killed says that the receiver was killed meanwhile. progress is told how many users are still to be seen right.
// It returns what went wrong with its fence, if anything.
func (s *Session) Audit(stories []*Scenario, killed bool, progress func(waiting int)) (unfenced wording.Message) {
	var users []*User
	for _, story := range stories {
		if killed {
			story.Met(record.Kill)
		}
		users = append(users, story.Watched()...)
	}
	began := time.Now()
	a := &audit{session: s, progress: progress, readings: map[*User]string{}, changed: began}

	// One call to a user shows the queue draining; the orders are read once it has.
	stuck := a.drain(users, func(u *User) bool {
		seen, err := Observe(u)
		return err == nil && !a.awaits(u, u.compare(seen))
	})
	unfenced = s.Fence(false)
	_ = task.Sleep(s.Context(), s.Config.Settle) // each user's reading reports a stop
	if len(stuck) == 0 {
		a.changed = time.Now()
	}
	wrong := a.drain(users, func(u *User) bool {
		switch r := u.look(); {
		case a.awaits(u, r):
			return false
		case r.right():
			u.conclude(r, wording.Message{})
		default:
			ReadNow(u, wording.Message{})
		}
		return true
	})
	if unfenced.IsZero() {
		a.lookLast(wrong, began)
		return unfenced
	}
	for _, story := range stories {
		if !story.Ending().Early() {
			story.End(task.Ending{Status: reports.Inconclusive, Reason: unfenced})
		}
	}
	return unfenced
}

// lookLast gives the users whose effects are missing a second deadline, and judges them once they are at rest.
func (a *audit) lookLast(users []*User, began time.Time) {
	if len(users) == 0 {
		return
	}
	a.changed = time.Now()
	if missing := a.drain(users, func(u *User) bool { return !a.awaits(u, u.look()) }); len(missing) < len(users) {
		_ = task.Sleep(a.session.Context(), a.session.Config.Settle) // each user's reading reports a stop
	}
	a.each(users, func(u *User) bool {
		if ReadNow(u, wording.Message{}) {
			u.cameLate(began)
		}
		return true
	})
}

// awaits notes a reading, and says whether further work by the receiver could still put it right.
func (a *audit) awaits(u *User, r reading) bool {
	state := ledger.FormatChange(r.Balance)
	if m := r.mismatch; m != nil {
		state = fmt.Sprint(state, m.Subject, m.Seen, m.Read, m.Order)
	}
	a.mu.Lock()
	if last, known := a.readings[u]; known && last != state {
		a.changed = time.Now()
		a.session.progress.Store(a.changed.UnixNano())
	}
	a.readings[u] = state
	a.mu.Unlock()
	return !r.right() && (len(u.orders) > fewOrders || !u.overshot(r))
}

// drain reads the users until each is done, or none has changed for the deadline. It returns those that are not done.
func (a *audit) drain(users []*User, done func(*User) bool) []*User {
	for round := 0; ; round++ {
		began := time.Now()
		users = a.each(users, done)
		if len(users) == 0 || round > 0 && began.Sub(a.changed) > a.session.Config.Deadline {
			return users
		}
		_ = task.Sleep(a.session.Context(), auditPause)
	}
}

// each returns the users that are not done. One that cannot be read is done: its story ends with the reason.
func (a *audit) each(users []*User, done func(*User) bool) []*User {
	left := slices.Clone(users)
	waiting := len(users)
	var group errgroup.Group
	group.SetLimit(a.session.Config.Connections)
	for i, u := range users {
		group.Go(func() error {
			finished := true
			if !u.scenario.Ending().Early() {
				u.scenario.End(task.Try(func() {
					u.scenario.StopOn(a.session.Context().Err())
					finished = done(u)
				}))
			}
			a.mu.Lock()
			defer a.mu.Unlock()
			if finished {
				left[i], waiting = nil, waiting-1
			}
			a.progress(waiting)
			return nil
		})
	}
	_ = group.Wait() // no part fails
	return slices.DeleteFunc(left, func(u *User) bool { return u == nil })
}

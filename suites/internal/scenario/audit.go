package scenario

import (
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
)

const (
	auditPause = 200 * time.Millisecond
	// With more orders than this, a balance on its way can be almost anything, and working that out is slow.
	fewOrders = 12
)

// Announce keeps the Agent API in step with an event that the caller is about to send by its own means.
func (o *Order) Announce(status simulator.Status) {
	o.Owner.scenario.session.platform.announce(simulator.Event{Order: o.Order, Status: status})
}

// Told enters such an event into the ledger: it must be applied if it was acknowledged, and otherwise may be.
func (o *Order) Told(status simulator.Status, acknowledged bool) {
	o.Owner.scenario.mu.Lock()
	defer o.Owner.scenario.mu.Unlock()
	event := simulator.Event{Order: o.Order, Status: status}
	if o.Owner.ledger.Offer(event); acknowledged {
		o.Owner.ledger.Owe(event)
	}
}

// Elapsed is the time of a step in a timeline.
func (s *Session) Elapsed(t time.Time) int64 { return s.sinceStart(t) }

// audit waits for many users at once. It goes on for as long as any of them changes, however long a queue takes to drain.
type audit struct {
	session  *Session
	progress func(waiting int)

	mu       sync.Mutex
	readings map[*User]string
	changed  time.Time
}

// Audit is Settled for many finished stories whose events were entered with Told. Each gets its result, or an Ending.
// killed says that the receiver was killed meanwhile. progress is told how many users are still to be seen right.
// It returns what went wrong with its fence, or "".
func (s *Session) Audit(stories []*Scenario, killed bool, progress func(waiting int)) (unfenced string) {
	var users []*User
	for _, story := range stories {
		story.killed = killed
		users = append(users, story.watched()...)
	}
	a := &audit{session: s, progress: progress, readings: map[*User]string{}, changed: time.Now()}

	// One call to a user shows the queue draining; the orders are read once it has.
	stuck := a.drain(users, func(u *User) bool {
		seen, err := u.observe()
		return err == nil && !a.awaits(u, seen, u.judge(seen))
	})
	unfenced = s.Fence(false)
	_ = sleep(s.ctx, s.Config.Settle) // each user's reading reports a stop
	if len(stuck) == 0 {
		a.changed = time.Now()
	}
	wrong := a.drain(users, func(u *User) bool {
		seen, breach := u.look()
		switch {
		case a.awaits(u, seen, breach):
			return false
		case breach == nil:
			u.conclude(seen, nil, "")
		default:
			u.recheck("")
		}
		return true
	})
	if unfenced == "" {
		a.each(wrong, func(u *User) bool { u.recheck(""); return true })
		return ""
	}
	for _, story := range stories {
		if story.Ending().Status == "" {
			story.end(Ending{reports.Inconclusive, unfenced})
		}
	}
	return unfenced
}

// awaits notes a reading, and says whether further work by the receiver could still put it right.
func (a *audit) awaits(u *User, seen simulator.Observation, breach *simulator.Breach) bool {
	reading := simulator.FormatChange(seen.Balance)
	if breach != nil {
		reading += breach.Message
	}
	a.mu.Lock()
	if last, known := a.readings[u]; known && last != reading {
		a.changed = time.Now()
		a.session.progress.Store(a.changed.UnixNano())
	}
	a.readings[u] = reading
	a.mu.Unlock()
	return breach != nil && (len(u.orders) > fewOrders || !u.overshot(seen))
}

// drain reads the users until each is done, or none has changed for the deadline. It returns those that are not done.
func (a *audit) drain(users []*User, done func(*User) bool) []*User {
	for round := 0; ; round++ {
		began := time.Now()
		if users = a.each(users, done); len(users) == 0 || round > 0 && began.Sub(a.changed) > a.session.Config.Deadline {
			return users
		}
		_ = sleep(a.session.ctx, auditPause)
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
			if u.scenario.Ending().Status == "" {
				u.scenario.end(try(func() {
					u.scenario.stopOn(a.session.ctx.Err())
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

package doctor

import (
	"context"
	"slices"

	"github.com/hookcert/hookcert/internal/engine/faults"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/probe/optional"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/probe"
)

// tryLock proves lock-user. It cancels one statement of the receiver, since only that shows the right to do so.
func (e *exam) tryLock() {
	if !e.makesOrders() || optional.LockerOf(e.config.Probe) == nil {
		return
	}
	title := named(optional.LockUser)
	e.play(title, func(s *story.Scenario) {
		if problem := faults.ProveLock(s); !problem.IsZero() {
			e.fail(title, problem)
			return
		}
		user, waited := s.NewUser(), false
		event := user.Order(story.Spec{Direction: simulator.Out}).Success()
		stops := faults.Holds(s, faults.Hold{User: user, Fault: record.LockCancelled, During: func(h *faults.Held) {
			h.Send(story.Delivery{Event: event})
			waited = h.Await()
			if waited {
				h.Interrupt()
			}
		}})
		s.Retry()
		switch {
		case waited:
			e.pass(title, wording.Join("semicolon", wording.Say("doctor.lock-works"), waiter(s)))
		case stops.Problem.IsZero():
			e.warn(title, wording.Say("lock.never-waited"))
		}
		e.showLockProblems(stops)
		if waited {
			// Only getting ready for a deadlock needs a right.
			ready := faults.Hold{User: user, Fault: record.LockDeadlocked, During: func(*faults.Held) {}}
			e.showLockProblems(faults.Holds(s, ready))
		}
	})
}

func (e *exam) showLockProblems(stops *faults.Stops) {
	for _, right := range stops.Missing {
		e.warn(named(optional.LockUser), wording.Say("doctor.lock-does-without", right))
	}
	if len(stops.Missing) == 0 && !stops.Problem.IsZero() {
		e.warn(named(optional.LockUser), stops.Problem)
	}
}

// waiter tells the statement that was seen waiting, if the database showed it.
func waiter(s *story.Scenario) (none wording.Message) {
	steps := s.Result().Timeline
	if i := slices.IndexFunc(steps, func(step record.Step) bool { return step.Statement != "" }); i >= 0 {
		return wording.Say("doctor.lock-waiter", steps[i].Statement)
	}
	return none
}

func (r *recorder) LockUser(ctx context.Context, user probe.User, options optional.LockOptions) (optional.Lock, error) {
	locker := optional.LockerOf(r.Probe)
	if locker == nil {
		return nil, probe.ErrNotOffered
	}
	return locker.LockUser(ctx, user, options)
}

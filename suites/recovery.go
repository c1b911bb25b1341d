package suites

import (
	"slices"
	"time"

	"github.com/hookcert/hookcert/internal/engine/faults"
	"github.com/hookcert/hookcert/internal/engine/steps"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
	. "github.com/hookcert/hookcert/suites/check"
)

const (
	storeFirstFix = "Commit the event, or a job for it in a durable queue, before you answer 2xx. " +
		"Work that is left to a thread, @Async, setImmediate or fastcgi_finish_request dies with the process. " + lateJobHint
	oneTransactionFix = "Insert the duplicate record and change the balance in one database transaction, so that a " +
		"crash leaves both or neither. A mark in Redis or in a transaction of its own is not undone with the money. " +
		lateJobHint
	noFalseAckFix = "Let a storage error end the request with a 500, and roll back: " +
		"only a non-2xx makes the platform send the event again. A queued job that fails must be kept and run again. " +
		lateJobHint
	copyWaitsFix = "Answer 2xx to a copy only once the first has been committed. " +
		"While it is still in progress, wait for it or answer 409."
	cleanRetryFix = "Let a failure roll the duplicate record back with the money, and clear any mark in a cache, or the " +
		"retry is taken for a repeat. If the record cannot be read, answer 500 rather than go on without it."
	lateJobHint = "If a job or a lock of yours only comes free after a while, raise --deadline above that."
)

func recoveryChecks() []Check {
	return atDepth(reports.Recovery, slices.Concat(killChecks(), storageChecks(), lockChecks(), longFaultChecks()))
}

// eventsThatShow returns a new event of each kind that shows when it is lost or applied twice.
func eventsThatShow(s *Scenario, user *User, withWarning bool) []simulator.Event {
	events := []simulator.Event{user.Order(Spec{Direction: Out}).Success()}
	s.Perhaps("part.in-order", func() { events = append(events, user.Order(Spec{Direction: In}).Failure()) })
	// A receiver that mishandles warnings anyway has been told so.
	if withWarning && steps.CountsWarningsRightly(s) {
		events = append(events, user.Warning())
	}
	return events
}

// credits makes n OUT SUCCESS events.
func credits(s *Scenario, n int) []simulator.Event {
	return forUsers(s, n, func(user *User, _ int) simulator.Event { return user.Order(Spec{Direction: Out}).Success() })
}

// forUsers makes at least n things, with new users taking turns so that no row lock lines their events up.
func forUsers[T any](s *Scenario, n int, makeOne func(user *User, place int) T) []T {
	const mostEach = 8
	each := min(mostEach, steps.Amounts(s).Room())
	users := max(0, (n+each-1)/each)
	made := make([]T, users*each)
	s.Each(users, func(i int) {
		user := s.NewUser()
		for j := range each {
			one := func() { made[j*users+i] = makeOne(user, j*users+i) }
			if !steps.Optionally(s, one) { // a partner may limit a user's pending orders
				user = s.NewUser()
				one()
			}
		}
	})
	return made
}

// hasQueue says whether the receiver comes to an event only some time after it has acknowledged it.
func hasQueue(s *Scenario) bool { return steps.Slowest(s) >= 50*time.Millisecond }

// awaitRecovery waits until all is right once the retries are done. If not, the check fails, with what led up to that.
func awaitRecovery(s *Scenario, after wording.Message) {
	steps.After(s, after)
	s.Retry()
	s.Wait()
}

// endKills waits until no story asks for another kill. The stories of the outage then prepare, while this one has
// its users judged before any outage can mend them.
func endKills(s *Scenario) {
	s.Retry()
	steps.Meet(s, faults.AfterRestarts)
}

// afterFaults returns the users once the retries are done and the receiver is left in peace.
func afterFaults(s *Scenario, after wording.Message) []*User {
	steps.After(s, after)
	s.Retry()
	steps.Meet(s, faults.AfterFaults)
	return s.Users()
}

// sendAgain retries what was refused, and repeats what was accepted, as the platform may.
func sendAgain(s *Scenario, sent []*Delivery) {
	accepted := slices.DeleteFunc(slices.Clone(sent), func(d *Delivery) bool { return !d.Last.Accepted() })
	s.Retry()
	s.Each(len(accepted), func(i int) { steps.SendRival(s, accepted[i].Event) })
}

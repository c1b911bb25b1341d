package faults

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/probe/optional"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites/probe"
)

const (
	firstLook, slowestLook = 2 * time.Millisecond, 15 * time.Millisecond
	// nextStep is how long a receiver may take from one statement to the next, where no answer shows that it is done.
	nextStep        = 300 * time.Millisecond
	statementLength = 300
)

// Held is a hold while its row is locked. Once the lock has failed, its methods do nothing.
type Held struct {
	Hold
	// Patience is how long the receiver may take to come to the row for a cause other than Send.
	Patience time.Duration

	s     *story.Scenario
	stops *Stops
	known *habits
	lock  optional.Lock
	// end is when the run's time for holds is over.
	end   time.Time
	sends []*heldSend
	// lead is the last request before the receiver was seen waiting.
	lead *heldSend
	// locked, stopped and released are when the row was locked, the receiver first seen waiting, and first let pass.
	locked, stopped, released time.Time
	waiters                   int
	met, requeued             bool
}

func (h *Held) play() {
	if h.After != nil {
		defer h.After()
	}
	if h.Before != nil {
		h.Before()
	}
	var err error
	h.lock, err = takeLock(h.s, h.User, optional.LockOptions{ForDeadlock: h.Fault == record.LockDeadlocked})
	if err != nil {
		h.fail(err)
		return
	}
	defer h.release()
	h.s.Met(h.Fault)
	h.locked = time.Now()
	h.step("", "lock.step-locked", h.User.AgentUserID)
	h.During(h)
	h.release()
	h.takeAnswers()
	if h.met {
		h.stops.Met++
	}
	h.s.After(h.circumstance(), h.User)
	h.retryAtOnce()
	h.letPollerIn()
}

// circumstance tells where the receiver stood, as far as that was seen.
func (h *Held) circumstance() wording.Message {
	if !h.met {
		return wording.Say("lock.while-locked")
	}
	return wording.Say("lock.during", h.Fault.Stood())
}

func (h *Held) release() {
	if h.lock == nil {
		return
	}
	h.stops.lack(h.lock.Missing()...)
	h.released = cmp.Or(h.released, time.Now())
	h.lock.Release()
	h.lock = nil
	h.step("", "lock.step-released")
}

// fail lets go after an error of the lock, which is never the receiver's fault.
func (h *Held) fail(err error) {
	h.release()
	h.s.StopOn(h.s.Context().Err())
	h.stops.Problem = h.s.Session.Observer.Explain(err)
	right, lacks := errors.AsType[optional.MissingRight](err)
	if lacks {
		h.stops.lack(right)
	}
	if lacks || errors.Is(err, probe.ErrNotOffered) {
		h.stops.left = slices.DeleteFunc(h.stops.left, func(other Hold) bool { return other.Fault == h.Fault })
	}
}

// call makes one call of the lock, and says whether that worked.
func (h *Held) call(do func(context.Context, optional.Lock) error) bool {
	if h.lock == nil {
		return false
	}
	ctx, cancel := h.s.Session.Observer.CallContext(h.s.Context())
	defer cancel()
	err := do(ctx, h.lock)
	if err != nil {
		h.fail(err)
	}
	return err == nil
}

func (h *Held) step(statement, code string, args ...any) {
	h.s.Step(record.Step{
		Kind: reports.StepFault, User: h.User.AgentUserID, Text: wording.Say(code, args...),
		Statement: h.s.Run.Clean(strings.Join(strings.Fields(statement), " "), statementLength),
	})
}

// look is one of the lock's ways to find who waits.
type look func(optional.Lock, context.Context) ([]optional.Waiter, error)

// poll looks until it finds more than so many waiters, or until over says that none will come.
func (h *Held) poll(look look, known int, over func() bool) (waiters []optional.Waiter) {
	for range h.s.Poll(firstLook, slowestLook) {
		last := over()
		worked := h.call(func(ctx context.Context, lock optional.Lock) (err error) {
			waiters, err = look(lock, ctx)
			return err
		})
		if worked && len(waiters) > known {
			return waiters
		}
		if !worked || last {
			break
		}
	}
	return nil
}

// await waits for the receiver to come to the row, does what look does, and tells that under the code.
func (h *Held) await(look look, code string) bool {
	began, patience := time.Now(), h.patience()
	waiters := h.poll(look, 0, func() bool { return h.quietFor(began) >= patience })
	if waiters == nil {
		return false
	}
	if h.stopped.IsZero() {
		h.stopped, h.known.waits = time.Now(), true
	}
	h.waiters = len(waiters)
	h.keepPollerOut()
	h.step(waiters[0].Statement, code)
	return true
}

// patience is how long the receiver may still come to the row once every request has its answer.
func (h *Held) patience() time.Duration {
	lag := h.s.Session.Receiver.Lag
	switch direct := h.known.waits && !h.known.queues && lag < nextStep; {
	case h.Patience == 0 && direct && !h.AcknowledgedLate():
		return 0
	case !h.stopped.IsZero():
		return nextStep
	case h.Patience > 0:
		// A queue may book the partner's own results too.
		return h.Patience + min(h.s.Session.Slowest(), h.s.Deadline()/3)
	}
	return min(max(h.s.SettleTime(), 3*lag, 5*nextStep), max(h.s.Deadline()/3, nextStep))
}

// Await says whether the receiver comes to wait behind the lock.
func (h *Held) Await() bool {
	waits := h.await(optional.Lock.Waiters, "lock.step-waits")
	h.met = h.met || waits && !h.Fault.FailsWrites()
	return waits
}

// Interrupt waits for the receiver, and cancels its statement or ends its connection, as the hold's fault says.
func (h *Held) Interrupt() bool {
	look, code := look(optional.Lock.Cancel), "lock.step-cancelled"
	if h.Fault == record.LockDisconnected {
		look, code = optional.Lock.Disconnect, "lock.step-disconnected"
	}
	done := h.await(look, code)
	// A receiver with only one transaction has been shown to leave no later one for the fault to meet.
	h.met = h.met || done || h.requeued && h.lock != nil
	return done
}

// Deadlock waits for the receiver, and makes it the victim of a deadlock. spare is a user who is used for nothing else.
func (h *Held) Deadlock(spare *story.User) (done bool) {
	if !h.Await() {
		return false
	}
	h.call(func(ctx context.Context, lock optional.Lock) (err error) {
		done, err = lock.Deadlock(ctx, spare.User)
		return err
	})
	if done {
		h.met = true
		h.step("", "lock.step-deadlocked")
	} else if h.stops.Problem.IsZero() {
		h.stops.Problem = wording.Say("lock.no-deadlock")
	}
	return done
}

// Repeat brings the fault each time that the receiver tries again, until it gives up. A job of a queue meets it only
// a few times, since each failure may put its next try off for longer.
func (h *Held) Repeat(most int, fault func(try int) bool) {
	const few, longest = 3, 3 * time.Second
	for try := 0; try < most && fault(try); try++ {
		if try+1 >= few && (h.Acknowledged() || time.Since(h.stopped) > longest) {
			return
		}
	}
}

// Requeue lets the transactions pass that wait now, so that the receiver stops at its next one.
func (h *Held) Requeue() bool {
	h.released = cmp.Or(h.released, time.Now())
	done := h.call(func(ctx context.Context, lock optional.Lock) error { return lock.Requeue(ctx) })
	if done {
		h.step("", "lock.step-requeued")
		h.requeued = true
	}
	return done
}

// AwaitRival waits until what was sent last has gone as far as it can. Behind a lease or in a queue it never shows
// as a waiter, so it gets somewhat longer than the first event took.
func (h *Held) AwaitRival() {
	limit, began := nextStep+min(h.stopped.Sub(h.locked), time.Second), time.Now()
	waiters := h.poll(optional.Lock.Waiters, h.waiters, func() bool {
		return time.Since(began) > limit || h.sends[len(h.sends)-1].answered() && !h.Acknowledged()
	})
	h.waiters = max(h.waiters, len(waiters))
}

// AwaitAll waits until each open request has its answer or waits again.
func (h *Held) AwaitAll() {
	began := time.Now()
	h.poll(optional.Lock.Waiters, len(h.sends)-1, func() bool {
		return h.quietFor(began) >= 0 || time.Since(began) > nextStep
	})
}

// KeepUntil leaves the row locked until so long after the receiver came to it.
func (h *Held) KeepUntil(d time.Duration) {
	// The lock ends by itself unless it is used.
	for until := h.stopped.Add(d); time.Now().Before(until); h.s.Pause(min(time.Until(until), time.Second)) {
		h.poll(optional.Lock.Waiters, 0, func() bool { return true })
	}
}

// Linger leaves the row locked for so much longer, which does not count against the run's time for holds.
func (h *Held) Linger(d time.Duration) {
	h.end = h.end.Add(d)
	h.KeepUntil(time.Since(h.stopped) + d)
}

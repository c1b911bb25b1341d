// Package observer looks into the partner: it calls the probe, keeps count of what the run made, shares fences
// and follows the log. A probe that fails never counts against the receiver.
package observer

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/sending"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites/probe"
)

// A probe that is rate limited is waited for this long, call by call.
const longestBusy = 2 * time.Minute

// callsPerDelivery is how many probe calls a delivery needs while a run makes its users, with some to spare.
const callsPerDelivery = 8

// Observer makes all the probe calls of one run.
type Observer struct {
	// Slots limits the probe calls in flight.
	Slots *task.Slots
	// OnLost is told of a probe that stays down, and must stop the run.
	OnLost func(op probe.Operation, why wording.Message)

	run     *task.Run
	probe   probe.Probe
	down    task.Silence
	proven  atomic.Bool
	created created
	wallets wallets
	link    task.Link
	limit   limit
}

// New makes the run's observer. The run may have no probe.
func New(run *task.Run) *Observer {
	o := &Observer{Slots: task.NewSlots(run.Config.Connections), run: run, probe: run.Config.Probe}
	o.OnLost = o.StopRun
	return o
}

// StopRun stops the run for a probe that stays down.
func (o *Observer) StopRun(op probe.Operation, why wording.Message) {
	o.run.Stop(wording.Say("probe-lost", op, why))
}

// Offers says whether there is a probe that may offer the operation.
func (o *Observer) Offers(op probe.Operation) bool { return o.probe != nil && o.probe.Offers(op) }

// Proven notes that the set-up works. Until then a probe that fails is not waited for,
// so that a mistake is reported soon.
func (o *Observer) Proven() { o.proven.Store(true) }

// Ask makes one probe call in its turn. It waits out rate limits, and tries reads again while they fail, since they
// change nothing. It returns nil, a probe's own sentinel, or the error of a write whose fate is unknown.
// A broken probe ends the task.
func (o *Observer) Ask(t *task.Task, op probe.Operation, call func(ctx context.Context) error) (err error) {
	reads := op == probe.ReadUser || op == probe.ReadOrder
	var failing time.Time
	var refusals int
	for range t.Poll(2*task.FirstPoll, time.Second) {
		var began time.Time
		if began, err = o.Once(t, call); failing.IsZero() {
			failing = began
		}
		err = o.vet(t, op, err, &refusals)
		undone := sending.ConnectionRefused(err) || errors.Is(err, probe.ErrBusy)
		switch {
		case err == nil, errors.Is(err, probe.ErrRefused), errors.Is(err, probe.ErrNotOffered) && !reads:
			o.down.End()
			return err
		case errors.Is(err, probe.ErrBusy) && time.Since(failing) < longestBusy && o.proven.Load():
		case errors.Is(err, probe.ErrUnknown):
			if time.Since(failing) > o.longestLag() {
				return err
			}
		case o.down.Extend(began, 0) > o.run.Patience():
			o.OnLost(op, o.Explain(err))
			t.StopOn(t.Context().Err())
		case !reads && Lost(err):
			return err
		case time.Since(failing) > o.patience(), !reads && !undone:
			o.Blame(t, op, err)
		}
	}
	return err
}

// Lost says whether a call may have been carried out although no reply said so.
func Lost(err error) bool {
	return errors.Is(err, probe.ErrNoReply) || errors.Is(err, context.DeadlineExceeded)
}

// Once makes one probe call in its turn, when the probe may be down.
func (o *Observer) Once(t *task.Task, call func(ctx context.Context) error) (began time.Time, err error) {
	defer t.Take(o.Slots, false)()
	began = time.Now()
	ctx, cancel := o.CallContext(t.Context())
	defer cancel()
	if err = call(ctx); err != nil {
		t.StopOn(t.Context().Err())
	} else {
		o.link.Observe(time.Since(began), true)
		o.link.Fit(o.Slots, o.run, callsPerDelivery)
	}
	return began, err
}

// CallContext gives a call longer than a delivery, since a probe may start a whole framework for each.
func (o *Observer) CallContext(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, 2*o.run.Config.Timeout)
}

// Insist makes a call that undoes something, also after the run was stopped, until it works or its time is up.
func (o *Observer) Insist(call func(ctx context.Context) error, again func(error) bool) error {
	ctx, cancel := o.CallContext(context.WithoutCancel(o.run.Context()))
	defer cancel()
	for {
		if err := call(ctx); err == nil || !again(err) || task.Sleep(ctx, task.SlowestPoll/2) != nil {
			return err
		}
	}
}

// longestLag is how long what was made may stay unknown to a probe that reads a replica.
func (o *Observer) longestLag() time.Duration {
	return max(time.Second, min(o.run.Config.Deadline, 5*time.Second), o.run.Config.Settle)
}

func (o *Observer) patience() time.Duration {
	if o.proven.Load() {
		return o.run.Patience()
	}
	return max(2*time.Second, o.run.Config.WaitReady-time.Since(o.run.Started))
}

// Blame ends the task for a probe call that failed, unless err is nil. After a lost reply the task may start afresh.
func (o *Observer) Blame(t *task.Task, op probe.Operation, err error) {
	if err != nil {
		reason := wording.Say("probe-failed", op, o.Explain(err))
		again := errors.Is(err, probe.ErrNoReply) || Lost(err) && o.proven.Load()
		task.Ending{Status: reports.Inconclusive, Reason: reason, Again: again}.Raise()
	}
}

// Explain says what went wrong with a probe call.
func (o *Observer) Explain(err error) wording.Message {
	if errors.Is(err, context.DeadlineExceeded) {
		return wording.Say("answer-timed-out", 2*o.run.Config.Timeout)
	}
	if sending.CauseOf(err) == sending.CauseUntrusted {
		return wording.Say("probe-untrusted", err)
	}
	return wording.Say("verbatim", err)
}

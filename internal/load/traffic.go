package load

import (
	"context"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hookcert/hookcert/internal/engine/faults"
	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/engine/sender"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/target"
)

const (
	tick = 100 * time.Millisecond
	// Flat out, a connection that is turned away again and again waits up to this long.
	longestBackoff = time.Second
)

// run is one load.
type run struct {
	session  *story.Session
	options  Options
	endpoint *simulator.Endpoint
	// meter is nil until the load begins.
	meter *meter
	// killed says that the restart command was run; fault, what went wrong with it.
	killed   bool
	killedAt time.Duration
	fault    wording.Message
	// vetting is held while a refusal is looked into.
	vetting sync.Mutex
	// inBurst and inFault hold the events that are repeated afterwards.
	inBurst, inFault strained
	wire             overlap
}

// send runs the load to its end. restart, if set, is run once, halfway through.
func (r *run) send(events source, restart target.Command) {
	config := r.session.Config
	start := time.Now()
	plan := &schedule{
		source: events, rate: config.Rate, duplicates: r.options.Duplicates, requests: r.options.requests(config.Rate),
		start: start, end: start.Add(r.options.Duration), random: rand.New(rand.NewPCG(uint64(config.Seed), 0)),
	}
	r.meter = newMeter(r.session, start, r.options.Duration)
	// Requests in flight at the end get their answers; only the wait for an event ends with the load.
	supply, cancel := context.WithDeadline(r.session.Context(), plan.end)
	defer cancel()

	var senders, watchers sync.WaitGroup
	var resent atomic.Int64
	for range config.Connections {
		senders.Go(func() {
			c := newConnection(r.endpoint, config.Secret, config.Timeout)
			defer c.close()
			r.sendOn(supply, c, plan)
			resent.Add(int64(c.resent))
		})
	}
	running, done := context.WithCancel(r.session.Context())
	watchers.Go(func() {
		for pause(running, tick) {
			r.show(r.meter.progress(r.options.Duration))
		}
	})
	if restart != nil {
		watchers.Go(func() { r.restartHalfway(running, restart, plan) })
	}
	senders.Wait()
	r.finish(plan, resent.Load())
	done()
	watchers.Wait()
}

func (r *run) sendOn(supply context.Context, c *connection, plan *schedule) {
	ctx := r.session.Context()
	var backoff time.Duration
	for now := time.Now(); ctx.Err() == nil; {
		t, ok := plan.take(supply, now)
		if !ok || !t.due.IsZero() && !pause(ctx, time.Until(t.due)) {
			return
		}
		now = time.Now()
		if t.due.IsZero() {
			t.due = now
		}
		e := t.event
		if e.order != nil {
			r.session.API.Announce(simulator.Event{Order: e.order.Order, Status: e.status})
		}
		ended, repeat := e.ended.Load(), e.acknowledged.Load() > 0
		begun := e.begun.Add(1)
		if begun == 1 {
			e.firstSent = now
		}
		answered := r.wire.begin()
		reply := c.deliver(ctx, t.body, now)
		r.acknowledge(t, reply, answered())
		overlapped := begun != ended+1 || e.begun.Load() != begun
		e.ended.Add(1)
		if reply.Err != nil && ctx.Err() != nil {
			return
		}
		now = reply.Sent.Add(reply.Took)
		answer := sender.Attempt{Reply: reply}
		if !reply.Accepted() {
			answer = r.vet(answer, !repeat && !overlapped)
		}
		r.meter.record(t, answer, judge.MeaningOf(answer.Reply, answer.Pushback(), repeat, overlapped), repeat)

		if plan.rate > 0 || !answer.Unclear() {
			backoff = 0
		} else {
			pause(supply, backoff)
			backoff, now = min(max(2*backoff, time.Millisecond), longestBackoff), time.Now()
		}
	}
}

// finish ends the measurement. Requests that a stalled receiver kept from being sent count with their wait so far.
func (r *run) finish(plan *schedule, resent int64) {
	now := time.Now()
	overdue, since := plan.overdue(now)
	r.meter.recordOverdue(overdue, now.Sub(since), plan.rate)
	// At a fixed rate the last request has its share of time too.
	if plan.rate > 0 && plan.taken == plan.requests && r.session.Stopped().IsZero() {
		planned := min(float64(plan.taken)/plan.rate, r.options.Duration.Seconds())
		now = plan.start.Add(max(now.Sub(plan.start), time.Duration(planned*float64(time.Second))))
	}
	r.meter.close(now)
	r.vetting.Lock()
	defer r.vetting.Unlock()
	r.meter.excuseLimits()
	if overdue > plan.taken/100 {
		r.session.Note("load-rate-missed", plan.rate, overdue, r.session.Config.Connections)
	}
	if resent > 0 {
		r.session.Note("load-resent", resent)
	}
}

func (r *run) restartHalfway(running context.Context, restart target.Command, plan *schedule) {
	for time.Since(plan.start) < r.options.Duration/2 && (plan.requests == 0 || r.meter.count() < int64(plan.requests/2)) {
		if !pause(running, tick/10) {
			return
		}
	}
	r.killed, r.killedAt = true, time.Since(plan.start)
	r.meter.setFault(faultRunning)
	r.fault = faults.Command(r.session.Run, "--restart-cmd", restart, r.session.Config.Timeout)
	r.meter.setFault(faultMending)
}

// pause waits, and says whether ctx lasted.
func pause(ctx context.Context, d time.Duration) bool { return task.Sleep(ctx, d) == nil }

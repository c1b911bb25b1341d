package faults

import (
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"github.com/hookcert/hookcert/internal/engine/sender"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/engine/task"
)

// stream sends a part's events at an even pace around the moment when the kill is due. Like a race, it takes no turns.
type stream struct {
	*part
	// earlyGap parts the early events, and gap the rest.
	earlyGap, gap time.Duration
	// delay is from the command to the first of the rest. With none, the events come first.
	delay time.Duration
	// answered counts those of the rest that have had their attempt.
	answered atomic.Int64
}

// planStreams times the streams by how long the last command took to kill.
func planStreams(parts []*part, killDelay time.Duration) (streams []*stream) {
	for _, p := range parts {
		if n := time.Duration(len(p.stream) - p.early); n > 0 {
			gap, earlyGap := max(streamGap, killDelay/2/n), max(streamGap, 2*killDelay/time.Duration(max(p.early, 1)))
			streams = append(streams, &stream{part: p, earlyGap: earlyGap, gap: gap, delay: max(0, killDelay-n*gap/2)})
		}
	}
	return streams
}

// watchQueues returns the test of whether the first early event has begun to show. With none, it always says yes.
func watchQueues(s *story.Scenario, streams []*stream) (atWork func() bool) {
	for _, st := range streams {
		for _, u := range st.Watched() {
			if st.early == 0 || u.User.User != st.stream[0].event.User {
				continue
			}
			before, err := s.Session.Observer.TryUser(s.Task, u.User)
			return func() bool {
				now, failed := s.Session.Observer.TryUser(s.Task, u.User)
				return err == nil && failed == nil && !now.Balance.Equal(before.Balance)
			}
		}
	}
	return func() bool { return true }
}

// awaitFlow holds a quick command back until events are at every stage of the receiver's work, however long that takes.
func (st *stream) awaitFlow(s *story.Scenario) {
	for st.delay == 0 && st.answered.Load() < int64(min(leadIn, len(st.stream)-st.early)) {
		s.Pause(time.Millisecond)
	}
	s.StopOn(s.Context().Err())
}

// times returns when each event is to be sent: an early one from now, and any other from when the command is due.
func (st *stream) times() []time.Duration {
	times := make([]time.Duration, len(st.stream))
	for i, one := range st.stream {
		switch {
		case i < st.early:
			times[i] = st.earlyGap * time.Duration(i)
		case i == st.early:
			times[i] = st.delay
		case st.stream[i-1].event.SameTransfer(one.event):
			times[i] = times[i-1]
		default:
			times[i] = times[i-1] + st.gap
		}
	}
	return times
}

func (st *stream) run(due <-chan struct{}, down *death, ran <-chan struct{}) {
	times := st.times()
	st.Each(len(st.stream), func(i int) {
		if i >= st.early {
			defer st.answered.Add(1)
			select {
			case <-due:
			case <-down.ctx.Done():
			}
		}
		if task.Sleep(down.ctx, times[i]) != nil {
			return
		}
		one := st.stream[i]
		one.delivery = st.Enter(story.Delivery{Event: one.event})
		one.attempt = st.Session.Sender.Now(st.Task, sender.Request{Event: one.event})
		select {
		case <-ran:
			if metDeath(one.attempt) {
				down.see()
			}
		default:
		}
	})
}

// metDeath says whether the attempt found nobody to answer it. A 503 may be only a rate limit that the stream ran into.
func metDeath(a sender.Attempt) bool {
	return a.Err != nil && !a.TimedOut() || a.Status == http.StatusBadGateway
}

func (p *part) measure(down time.Time) {
	met := slices.ContainsFunc(p.stream, func(one *send) bool {
		a := one.attempt
		return a.Connected && (a.Accepted() || metDeath(a)) && a.Sent.Before(down) &&
			down.Sub(a.Sent.Add(a.Took)) <= KillWindow
	})
	p.kill = Kill{Seen: true, Hit: met && slices.ContainsFunc(p.stream, func(one *send) bool {
		return one.attempt.Accepted()
	})}
}

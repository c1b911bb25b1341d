package faults

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/sender"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
)

const (
	// KillWindow is the narrowest gap between two of a receiver's steps that a kill is meant to hit.
	KillWindow = 20 * time.Millisecond
	// streamGap keeps two events in that window at any moment.
	streamGap = KillWindow / 2
	// leadIn is how many events of a stream are answered before a command that kills at once.
	leadIn = 3
)

// Kill is what one restart did.
type Kill struct {
	// Seen says whether the receiver was seen down.
	Seen bool
	// Sent holds the stream's deliveries. The kill ends the stream, so they may be only its first ones.
	Sent []*story.Delivery
	// Hit says whether the kill met the stream in full flow: it had had a 2xx, and one was under way or had just come.
	Hit bool
}

// Restart runs the restart command, and waits until the receiver has died and it and its probe work again.
// It gives up if the command fails, and stops the run if the receiver stays away. From then on, a user that has
// vanished is the receiver's fault. Stories outside this one's barrier must keep off the wire and the probe meanwhile.
func Restart(s *story.Scenario) Kill { return RestartAmid(s, Stream{}) }

// Stream is new genuine events that run into a kill. Neighbours about one transfer go in the same instant.
type Stream struct {
	Events []simulator.Event
	// Early is how many of them go before the rest. The kill waits until the first one shows, so that it meets
	// a queue at work.
	Early int
}

// RestartAmid is Restart with a stream. Each of its events has had one attempt, or none, when it returns.
func RestartAmid(s *story.Scenario, stream Stream) Kill {
	p := &part{Scenario: s, stream: sendsOf(stream.Events), early: stream.Early}
	p.share(atRestart, record.Kill, restart)
	p.kill.Sent = takeIn(s, record.Kill, p.stream)
	return p.kill
}

// RestartAt is Restart for a story that brings the partner to some moment first. During runs once the receiver is down.
func RestartAt(s *story.Scenario, moments Moments) Kill {
	p := &part{Scenario: s, Moments: moments}
	p.share(atRestartInCall, record.Kill, restart)
	return p.kill
}

// Need gives up on a story whose restart was not seen to kill anything.
func (k Kill) Need(s *story.Scenario) {
	if !k.Seen {
		s.GiveUp("no-crash", s.Run.Config.Deadline)
	}
}

// death is the first sign that the receiver is down.
type death struct {
	ctx  context.Context
	mark context.CancelFunc
	once sync.Once
	at   time.Time
}

func (d *death) see() { d.once.Do(func() { d.at = time.Now(); d.mark() }) }

// killDelay is how long the run's last restart command took to kill, in nanoseconds.
type killDelay struct{ atomic.Int64 }

func restart(s *story.Scenario, parts []*part) {
	session := s.Session
	control := session.Control()
	s.SendControl(control, 0)
	usual := s.SendControl(control, 0).Status
	// Like a race, a stream is no use unless it is dense, so it waits for its share of the rate beforehand.
	for _, p := range parts {
		session.Sender.Reserve(s.Task, len(p.stream))
	}
	leadUp(s, parts)

	down := &death{}
	down.ctx, down.mark = context.WithCancel(s.Context())
	defer down.mark()
	var problem wording.Message
	var began time.Time
	ran, delay := make(chan struct{}), story.Shared[killDelay](session)
	streams := planStreams(parts, time.Duration(delay.Load()))
	due, atWork := make(chan struct{}), watchQueues(s, streams)
	command := func() {
		defer down.mark()
		s.Until(min(s.Deadline(), max(time.Second, 2*session.Slowest())), KillWindow, atWork)
		close(due)
		for _, stream := range streams {
			stream.awaitFlow(s)
		}
		began = time.Now()
		close(ran)
		problem = Command(s.Run, "--restart-cmd", session.Config.Restart, session.Config.Timeout)
		if problem.IsZero() {
			_ = task.Sleep(down.ctx, session.Config.Deadline)
		}
	}
	watch := func() {
		select {
		case <-ran:
		case <-down.ctx.Done():
		}
		for ; down.ctx.Err() == nil; _ = task.Sleep(down.ctx, streamGap/2) {
			if a := session.Sender.Once(s.Task, sender.Request{Event: control}); turnedAway(a) && a.Status != usual {
				down.see()
			}
		}
		each(s, parts, func(m Moments) func() { return m.During })
	}
	jobs := []func(){command, watch}
	for _, stream := range streams {
		jobs = append(jobs, func() { stream.run(due, down, ran) })
	}
	s.Each(len(jobs), func(i int) { jobs[i]() })

	stepAll(parts, began, "ran-command", "--restart-cmd")
	if !down.at.IsZero() {
		delay.Store(int64(down.at.Sub(began)))
		stepAll(parts, down.at, "was-down", down.at.Sub(began).Round(time.Millisecond))
		for _, p := range parts {
			p.measure(down.at)
		}
	}
	awaitReturn(s, "--restart-cmd", problem, parts)
}

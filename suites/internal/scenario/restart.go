package scenario

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/hookcert/hookcert/simulator"
)

const (
	// KillWindow is the narrowest gap between two of a receiver's steps that a kill is meant to hit.
	KillWindow = 20 * time.Millisecond
	// streamGap keeps two events in that window at any moment.
	streamGap = KillWindow / 2
	// leadIn is how many events of a stream go before a command that kills at once.
	leadIn = 4
)

// Kill is what one restart did.
type Kill struct {
	// Seen says whether the receiver was seen down.
	Seen bool
	// Sent holds the stream's deliveries. The kill ends the stream, so they may be only its first ones.
	Sent []*Delivery
	// Cut counts those that were in flight at the kill.
	Cut int
	// AfterAccept is how soon after the stream's last 2xx the kill was seen.
	AfterAccept time.Duration
}

// RestartAmid is Restart with a stream of new genuine events running into the kill. Each has had one attempt,
// or none, when it returns. A receiver that was never seen down is left to NeedKill, so that the story can go on.
func (s *Scenario) RestartAmid(stream []simulator.Event) Kill {
	p := &part{point: atRestart, shots: shotsOf(stream)}
	s.killed = true
	s.meet(p)
	p.kill.Sent = s.takeIn(p.shots)
	return p.kill
}

// NeedKill gives up on a story whose restart was not seen to kill anything.
func (s *Scenario) NeedKill(kill Kill) {
	if !kill.Seen {
		s.GiveUp("--restart-cmd ran, but the receiver never stopped answering, so no crash was tested. The command must kill every "+
			"process behind the URL hard (kill -9, docker kill), within %s, and not reload it gracefully", s.session.Config.Deadline)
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

func (d *death) past() bool { return d.ctx.Err() != nil }

// restart kills the receiver for the parts.
func (s *Scenario) restart(parts []*part) {
	session := s.session
	lookout := &Delivery{Event: session.control(), scenario: s}
	s.attempt(lookout)
	usual := s.attempt(lookout).Status

	// Like a race, a stream is no use unless it is dense, so it waits for its share of the rate beforehand.
	for _, p := range parts {
		for range p.shots {
			s.stopOn(session.pace.wait(s.ctx))
		}
	}

	down := &death{}
	down.ctx, down.mark = context.WithCancel(s.ctx)
	defer down.mark()
	// A command takes an unknown time to bite, so the streams are timed by the last one.
	bite := time.Duration(session.bite.Load())
	began := time.Now()
	if slices.ContainsFunc(parts, func(p *part) bool { return len(p.shots) > 0 }) {
		began = began.Add(leadIn * streamGap)
	}
	var problem string
	s.Each(2+len(parts), func(i int) {
		switch i {
		case 0:
			s.Pause(time.Until(began))
			if problem = session.command("--restart-cmd", session.Config.Restart, session.Config.Timeout); problem == "" {
				_ = sleep(down.ctx, session.Config.Deadline)
			}
			down.mark()
		case 1:
			for _ = sleep(down.ctx, time.Until(began)); !down.past(); _ = sleep(down.ctx, streamGap/2) {
				if a := s.once(lookout); a.turnedAway() && a.Status != usual {
					down.see()
				}
			}
		default:
			parts[i-2].stream(began, bite, down)
		}
	})
	noteFault(parts, began, "ran --restart-cmd")
	if !down.at.IsZero() {
		session.bite.Store(int64(down.at.Sub(began)))
		noteFault(parts, down.at, fmt.Sprintf("the receiver was down, %s later", down.at.Sub(began).Round(time.Millisecond)))
		for _, p := range parts {
			p.measure(down.at)
		}
	}
	s.awaitReturn("--restart-cmd", problem, parts)
}

// stream sends the part's events at an even pace around the moment when the kill is due.
func (p *part) stream(began time.Time, bite time.Duration, down *death) {
	n := time.Duration(len(p.shots))
	gap := max(streamGap, bite/2/cmp.Or(n, 1))
	start := began.Add(max(-leadIn*streamGap, bite-n*gap/2))
	p.scenario.Each(len(p.shots), func(i int) {
		if sleep(down.ctx, time.Until(start.Add(time.Duration(i)*gap))) != nil {
			return
		}
		defer p.scenario.hold(false)()
		if shot := p.shots[i]; !down.past() {
			shot.delivery = p.scenario.enter(Delivery{Event: shot.event})
			if shot.attempt = p.scenario.transmitNow(shot.event, nil); shot.attempt.metDeath() {
				down.see()
			}
		}
	})
}

// metDeath says whether the attempt found nobody to answer it. A 503 may be only a rate limit that the stream ran into.
func (a Attempt) metDeath() bool { return a.Err != nil || a.Status == http.StatusBadGateway }

func (p *part) measure(down time.Time) {
	p.kill = Kill{Seen: true, AfterAccept: math.MaxInt64}
	for _, shot := range p.shots {
		switch a := shot.attempt; {
		case a.Accepted():
			p.kill.AfterAccept = min(p.kill.AfterAccept, max(0, down.Sub(a.Sent.Add(a.Took))))
		case a.Connected && a.metDeath() && a.Sent.Before(down):
			p.kill.Cut++
		}
	}
}

package scenario

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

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
	Sent []*Delivery
	// Hit says whether the kill met the stream in full flow: it had had a 2xx, and one was under way or had just come.
	Hit bool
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
	var problem string
	var began time.Time
	ran := make(chan struct{})
	streams := planStreams(parts, time.Duration(session.bite.Load()))
	s.Each(2+len(streams), func(i int) {
		switch i {
		case 0:
			defer down.mark()
			for _, stream := range streams {
				stream.awaitFlow(s)
			}
			began = time.Now()
			close(ran)
			if problem = session.command("--restart-cmd", session.Config.Restart, session.Config.Timeout); problem == "" {
				_ = sleep(down.ctx, session.Config.Deadline)
			}
		case 1:
			select {
			case <-ran:
			case <-down.ctx.Done():
			}
			for ; !down.past(); _ = sleep(down.ctx, streamGap/2) {
				if a := s.once(lookout); a.turnedAway() && a.Status != usual {
					down.see()
				}
			}
		default:
			streams[i-2].run(down, ran)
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

// stream sends a part's events at an even pace around the moment when the kill is due. Like a race, it takes no turns.
type stream struct {
	*part
	gap time.Duration
	// delay is from the command to the first event. With none, the events come first.
	delay time.Duration
	// answered counts the events that have had their attempt.
	answered atomic.Int64
}

// planStreams times the streams by how long the last command took to bite.
func planStreams(parts []*part, bite time.Duration) (streams []*stream) {
	for _, p := range parts {
		if n := time.Duration(len(p.shots)); n > 0 {
			gap := max(streamGap, bite/2/n)
			streams = append(streams, &stream{part: p, gap: gap, delay: max(0, bite-n*gap/2)})
		}
	}
	return streams
}

// awaitFlow holds a quick command back until events are at every stage of the receiver's work, however long that takes.
func (st *stream) awaitFlow(s *Scenario) {
	for st.delay == 0 && st.answered.Load() < int64(min(leadIn, len(st.shots))) {
		s.Pause(time.Millisecond)
	}
	s.stopOn(s.ctx.Err())
}

func (st *stream) run(down *death, ran <-chan struct{}) {
	s, start := st.scenario, time.Now().Add(st.delay)
	s.Each(len(st.shots), func(i int) {
		defer st.answered.Add(1)
		if sleep(down.ctx, time.Until(start.Add(time.Duration(i)*st.gap))) != nil {
			return
		}
		shot := st.shots[i]
		shot.delivery = s.enter(Delivery{Event: shot.event})
		shot.attempt = s.transmitNow(shot.event, nil)
		select {
		case <-ran:
			if shot.attempt.metDeath() {
				down.see()
			}
		default:
		}
	})
}

// metDeath says whether the attempt found nobody to answer it. A 503 may be only a rate limit that the stream ran into.
func (a Attempt) metDeath() bool {
	return a.Err != nil && !a.TimedOut() || a.Status == http.StatusBadGateway
}

func (p *part) measure(down time.Time) {
	met := slices.ContainsFunc(p.shots, func(shot *shot) bool {
		a := shot.attempt
		return a.Connected && (a.Accepted() || a.metDeath()) && a.Sent.Before(down) && down.Sub(a.Sent.Add(a.Took)) <= KillWindow
	})
	p.kill = Kill{Seen: true, Hit: met && anyAccepted(p.shots)}
}

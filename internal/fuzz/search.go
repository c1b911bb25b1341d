package fuzz

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hookcert/hookcert/internal/engine/history"
	"github.com/hookcert/hookcert/internal/engine/loop"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites/target"
)

const (
	// mostInFlight bounds the histories that have begun and not ended, and with them the memory.
	mostInFlight = 288
	// The window is how many histories may be sending or waiting for effects. It grows while they
	// take less than briskHistory, so that a run backs up no queue and ends soon after its time.
	leastWindow, mostWindow = 4, 96
	briskHistory            = 1500 * time.Millisecond
	// searchRank puts histories behind shrinking, and the older before the newer.
	searchRank = 2
	// A case of the loop mostly waits, so this many are in flight for each connection, up to mostOfLoop.
	loopsPerConnection, mostOfLoop = 8, 96
	// recheck is how soon the search sees that a shrinker has made room.
	recheck = 100 * time.Millisecond
)

// search plays new histories, many at once, and hands the failures to an inquiry.
type search struct {
	*stage
	options Options
	inquiry *inquiry
	began   time.Time
	stop    context.CancelFunc
	playing sync.WaitGroup
	// changed is signalled whenever there may be room for another history.
	changed chan struct{}
	// roundsOwed counts the kinds of round that have not been played yet.
	roundsOwed atomic.Int32

	mu                     sync.Mutex
	window, busy, inFlight int
	loopWindow, loops      int
	judged, judgedOfLoop   int
	// unjudged counts the histories that were skipped or given up, and keeps the first reason for each.
	unjudged map[reports.Status]tally
	// unrestarted is why a round of restarts could not be judged, if one could not.
	unrestarted wording.Message
	// unstarted is why the partner was not seen to start orders that its probe offers.
	unstarted wording.Message
}

type tally struct {
	count  int
	reason wording.Message
}

// run starts histories until ctx ends or a cap is reached, and waits for those that have begun.
func (s *search) run(ctx context.Context) {
	session := s.session
	plays, abandon := context.WithCancel(session.Context())
	defer abandon()
	if rounds := s.rounds(); len(rounds) > 0 {
		s.roundsOwed.Store(int32(len(rounds)))
		s.playing.Go(func() { s.playRounds(ctx, plays, rounds) })
	}
	s.playing.Go(func() { s.keepTime(ctx) })
	var histories, loops int
	var forHistory, forLoop bool
	for s.await(ctx, func() bool { forHistory, forLoop = s.room(); return forHistory || forLoop }) {
		var c script
		start := s.start
		if forLoop && (!forHistory || loops <= histories) {
			c, start, loops = s.drawLoop(loops), s.startLoop, loops+1
		} else {
			c, histories = deliveries{history.Generate(session.Config.Seed, histories, s.historyScope())}, histories+1
		}
		var release func()
		s.await(ctx, func() bool { release = s.allowance.book(c.needs().Caps); return release != nil || s.inFlight == 0 })
		if release == nil {
			if ctx.Err() == nil {
				session.Note("search-capped")
			}
			break
		}
		start(plays, c, histories+loops, release)
	}
	s.stop()
	// Once the verdict is known, a history that waits for a lost effect would only make the run longer.
	s.await(session.Context(), func() bool { _, must := s.inquiry.count(); return must || s.inFlight == 0 })
	grace := time.AfterFunc(session.Config.Settle, abandon)
	defer grace.Stop()
	s.playing.Wait()
}

// room says which kinds of case can begin. It lets shrinking have most of the receiver.
func (s *search) room() (forHistory, forLoop bool) {
	if s.inFlight >= mostInFlight || s.peace.wanted.Load() > 0 {
		return false, false
	}
	window, loops := s.window, s.loopWindow
	if s.inquiry.shrinking.Load() > 0 {
		window, loops = leastWindow, min(loops, 2*leastWindow)
	}
	scope := s.historyScope()
	return s.busy < window && (scope.Funds || scope.Warnings), s.loops < loops && len(s.kinds) > 0
}

// await waits until ready, which runs under the lock, says yes. It is false if ctx ended first.
func (s *search) await(ctx context.Context, ready func() bool) bool {
	for ctx.Err() == nil {
		s.mu.Lock()
		ok := ready()
		s.mu.Unlock()
		if ok {
			return true
		}
		select {
		case <-s.changed:
		case <-time.After(recheck):
		case <-ctx.Done():
		}
	}
	return false
}

// update changes the counts under the lock.
func (s *search) update(change func()) {
	s.mu.Lock()
	change()
	s.mu.Unlock()
	select {
	case s.changed <- struct{}{}:
	default:
	}
}

func (s *search) start(ctx context.Context, c script, n int, release func()) {
	s.update(func() { s.busy, s.inFlight = s.busy+1, s.inFlight+1 })
	began := time.Now()
	applied := sync.OnceFunc(func() {
		s.update(func() {
			s.busy--
			if time.Since(began) < briskHistory {
				s.window = min(s.window+1, mostWindow)
			} else {
				s.window = max(s.window-1, leastWindow)
			}
		})
	})
	s.playing.Go(func() {
		o := s.playAll(ctx, []script{c}, take{rank: searchRank + n, booked: true, calm: applied})[0]
		applied()
		release()
		s.file(c, o, ctx.Err() != nil)
		s.update(func() { s.inFlight-- })
	})
}

// startLoop plays a case of the loop. Its waits say nothing of the receiver's speed, so it is outside the window.
func (s *search) startLoop(ctx context.Context, c script, n int, release func()) {
	s.update(func() { s.loops, s.inFlight = s.loops+1, s.inFlight+1 })
	s.playing.Go(func() {
		o := s.playAll(ctx, []script{c}, take{rank: searchRank + n, booked: true})[0]
		release()
		s.file(c, o, ctx.Err() != nil)
		s.update(func() {
			s.loops, s.inFlight = s.loops-1, s.inFlight-1
			// One worker may make all of a partner's calls, and must not be left ever further behind.
			if o.ending.Reason.Code == loop.CodeStillQueued {
				s.loopWindow = max(s.loopWindow*3/4, leastWindow)
			} else {
				s.loopWindow = min(s.loopWindow+1, widestLoopWindow(s.session.Config))
			}
		})
	})
}

func widestLoopWindow(config target.Config) int {
	return min(loopsPerConnection*config.Connections, mostOfLoop)
}

// file counts a history, and passes it on if it failed. One that was stopped does not count.
func (s *search) file(c script, o outcome, stopped bool) {
	if len(o.symptoms) > 0 {
		// One fault often has several symptoms, such as a forgery that is accepted and then booked.
		symptom := o.worst()
		s.inquiry.add(
			&finding{symptom: symptom, script: c, played: o, traits: c.Traits(), foundAt: time.Since(s.began), seen: 1})
		if s.options.FailFast && symptom.level == reports.Must {
			s.stop()
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case o.judged():
		s.judged++
		if _, started := c.(orders); started {
			s.judgedOfLoop++
		}
	case !stopped:
		t := s.unjudged[o.ending.Status]
		t.count++
		if t.count == 1 {
			t.reason = o.ending.Reason
		}
		s.unjudged[o.ending.Status] = t
	}
}

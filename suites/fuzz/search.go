package fuzz

import (
	"context"
	"sync"
	"time"

	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites/fuzz/internal/history"
)

const (
	// mostInFlight bounds the histories that have begun and not ended, and with them the memory.
	mostInFlight = 384
	// The window is how many histories may be sending or waiting for effects. It grows while they
	// take less than briskHistory, so that a run backs up no queue and ends soon after its time.
	leastWindow, mostWindow = 4, 96
	briskHistory            = 1500 * time.Millisecond
	// searchRank puts histories behind shrinking, and the older before the newer.
	searchRank = 2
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

	mu                     sync.Mutex
	window, busy, inFlight int
	judged                 int
	// unjudged counts the histories that were skipped or given up, and keeps the first reason for each.
	unjudged map[reports.Status]tally
}

type tally struct {
	count  int
	reason string
}

// run starts histories until ctx ends or a cap is reached, and waits for those that have begun.
func (s *search) run(ctx context.Context) {
	session := s.session
	plays, abandon := context.WithCancel(session.Context())
	defer abandon()
	scope := history.Scope{
		Amounts: session.Amounts, Funds: session.Sight.Known || session.Sight.Funds, Warnings: session.Sight.Known || session.Sight.Warnings,
		Crowds: session.Config.Rate == 0 && s.options.Caps == Caps{},
	}
	for n := 0; s.await(ctx, func() bool { return s.busy < s.window && s.inFlight < mostInFlight }); n++ {
		c := history.Generate(session.Config.Seed, n, scope)
		var release func()
		s.await(ctx, func() bool { release = s.allowance.book(c); return release != nil || s.inFlight == 0 })
		if release == nil {
			if ctx.Err() == nil {
				session.Note("The search ended early, at the limit of --max-requests or --max-users.")
			}
			break
		}
		s.start(plays, c, n, release)
	}
	s.stop()
	// Once the verdict is known, a history that waits for a lost effect would only make the run longer.
	s.await(session.Context(), func() bool { _, must := s.inquiry.count(); return must || s.inFlight == 0 })
	grace := time.AfterFunc(session.Config.Settle, abandon)
	defer grace.Stop()
	s.playing.Wait()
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

func (s *search) start(ctx context.Context, c *history.Case, n int, release func()) {
	s.update(func() { s.busy, s.inFlight = s.busy+1, s.inFlight+1 })
	began := time.Now()
	applied := sync.OnceFunc(func() {
		s.update(func() {
			if s.busy--; time.Since(began) < briskHistory {
				s.window = min(s.window+1, mostWindow)
			} else {
				s.window = max(s.window-1, leastWindow)
			}
		})
	})
	s.playing.Go(func() {
		o := s.play(ctx, c, take{rank: searchRank + n, applied: applied})
		applied()
		release()
		// One fault often has several symptoms, such as a forgery that is accepted and then booked.
		if len(o.symptoms) > 0 {
			symptom := o.worst()
			s.inquiry.add(&finding{symptom: symptom, history: c, story: o, traits: c.Traits(), foundAt: time.Since(s.began), seen: 1})
			if s.options.FailFast && symptom.level == reports.Must {
				s.stop()
			}
		}
		s.update(func() { s.record(o, ctx.Err() != nil) })
	})
}

func (s *search) record(o outcome, stopped bool) {
	s.inFlight--
	switch {
	case o.judged():
		s.judged++
	case !stopped:
		t := s.unjudged[o.ending.Status]
		if t.count++; t.count == 1 {
			t.reason = o.ending.Reason
		}
		s.unjudged[o.ending.Status] = t
	}
}

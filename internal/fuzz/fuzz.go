// Package fuzz searches for histories of deliveries, and of orders that the partner starts, that a receiver
// gets wrong. It shrinks each to a few steps, and plays such saved cases again.
package fuzz

import (
	"context"
	"errors"
	"time"

	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites/target"
)

// DefaultShrinkTime is how long hookcert fuzz shrinks one finding at most.
const DefaultShrinkTime = 30 * time.Second

// Options say how long and how far to search.
type Options struct {
	// Duration is how long new histories are begun. It stretches until each kind of them has had its turn.
	Duration time.Duration
	// ShrinkTime bounds the shrinking of each finding; with 0, findings stay as they were seen.
	ShrinkTime time.Duration
	// FailFast ends the search at the first broken must.
	FailFast bool
	Caps     Caps
	// Progress, if set, is given a line about the run a few times a second.
	Progress func(string)
}

// Run fuzzes the receiver. When ctx ends, it returns what it has found so far. Its error is about the settings.
func Run(ctx context.Context, config target.Config, options Options) (*Result, error) {
	if options.Duration <= 0 || options.ShrinkTime < 0 || options.Caps.Requests < 0 || options.Caps.Users < 0 {
		return nil, errors.New(
			"--duration must be above 0, and --shrink-time, --max-requests and --max-users must not be negative")
	}
	st, err := openStage(ctx, config, options.Caps)
	if err != nil {
		return nil, err
	}
	unstarted := st.findKinds()
	searching, stop := context.WithCancel(st.session.Context())
	defer stop()
	s := &search{
		stage: st, options: options, unstarted: unstarted, began: time.Now(), stop: stop, changed: make(chan struct{}, 1),
		window: max(config.Connections, leastWindow), loopWindow: widestLoopWindow(config),
		unjudged: map[reports.Status]tally{},
		inquiry: &inquiry{
			stage: st, shrinkTime: options.ShrinkTime, searching: searching, waiting: map[*symptom][]*finding{},
		},
	}
	done := every(200*time.Millisecond, options.Progress, func() string { return s.progress(searching) })
	s.run(searching)
	s.inquiry.workers.Wait()
	done()
	return s.result(), nil
}

// every passes a line to show, if that is set, until done is called.
func every(period time.Duration, show func(string), line func() string) (done func()) {
	quit, ended := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(ended)
		for ticks := time.Tick(period); show != nil; {
			select {
			case <-ticks:
				show(line())
			case <-quit:
				return
			}
		}
	}()
	return func() { close(quit); <-ended }
}

func (s *search) progress(searching context.Context) string {
	causes, _ := s.inquiry.count()
	s.mu.Lock()
	defer s.mu.Unlock()
	stage := wording.Say("progress-fuzzing", time.Since(s.began).Truncate(time.Second), s.options.Duration)
	if searching.Err() != nil && causes > 0 {
		stage = wording.Say("progress-shrinking")
	} else if searching.Err() != nil {
		stage = wording.Say("progress-finishing")
	}
	return s.session.Config.Language.Say(wording.Say("progress-counts", stage, s.judged, s.session.Sender.Count(), causes))
}

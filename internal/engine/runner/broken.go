package runner

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/reporting"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
)

// broken is what a run knows of its broken musts while it goes on.
type broken struct {
	mu sync.Mutex
	// checks holds the ids of those that are not waived, in the order in which they became known.
	checks []string
	// stops holds the means to end each story that has begun.
	stops map[*Played][]context.CancelFunc
}

// contextOf returns the context of one more story of the check, which --fail-fast may end.
// The session outlives it, so that the failure can still be explained and the orders closed.
func (r *run) contextOf(p *Played) context.Context {
	ctx, stop := context.WithCancel(r.session.Context())
	r.broken.mu.Lock()
	defer r.broken.mu.Unlock()
	r.broken.stops[p] = append(r.broken.stops[p], stop)
	if r.session.Config.FailFast && len(r.broken.checks) > 0 {
		stop()
	}
	return ctx
}

// noteBroken takes in that the check has broken a must.
func (r *run) noteBroken(p *Played) {
	config, b := r.session.Config, &r.broken
	waives := func(w reports.Waiver) bool { return w.Check == p.ID && reporting.IsLive(w, time.Now()) }
	if slices.ContainsFunc(config.Waivers, waives) {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if slices.Contains(b.checks, p.ID) {
		return
	}
	b.checks = append(b.checks, p.ID)
	r.session.MarkFailed()
	if config.OnFailure != nil {
		config.OnFailure(p.ID)
	}
	if !config.FailFast || len(b.checks) > 1 {
		return
	}
	for other, stops := range b.stops {
		var grace time.Duration
		// The failed story may still read what became of the money, but it brings about no further fault.
		if other == p && p.Phase != story.Faulting {
			grace = config.Settle + 2*r.session.Receiver.Lag
		}
		for _, stop := range stops {
			time.AfterFunc(grace, stop)
		}
	}
}

// noteAllBroken is for the end of a stage. Only then is it known that no mistyped row of the fixtures was to blame.
func (r *run) noteAllBroken(played []*Played) {
	for _, p := range played {
		if p.Story.Failed() {
			r.noteBroken(p)
		}
	}
}

// cutShort says why --fail-fast has ended the run, or is empty.
func (r *run) cutShort() (why wording.Message) {
	r.broken.mu.Lock()
	defer r.broken.mu.Unlock()
	if r.session.Config.FailFast && len(r.broken.checks) > 0 {
		why = wording.Say("failed-fast", r.broken.checks[0])
	}
	return why
}

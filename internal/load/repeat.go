package load

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/sender"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/sending"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
)

// mostKept bounds the memory for each kind of event that is repeated after the load.
const mostKept = 20_000

var laterCheck = reports.Check{
	ID: "load.repeated-later", Rules: []string{"R8"}, Level: reports.Must, Depth: reports.Responses,
}

// strained holds the first events that were accepted in one kind of strain.
type strained struct {
	count atomic.Int64
	mu    sync.Mutex
	turns []turn
}

func (s *strained) keep(t turn) {
	if s.count.Add(1) > mostKept {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.turns = append(s.turns, t)
}

// overlap tells whether a request shared the wire with another.
type overlap struct{ begun, ended atomic.Int64 }

// begin notes a request. The function that it returns notes the answer.
func (o *overlap) begin() (end func() (shared bool)) {
	ended, begun := o.ended.Load(), o.begun.Add(1)
	return func() bool {
		defer o.ended.Add(1)
		return begun != ended+1 || o.begun.Load() != begun
	}
}

// acknowledge counts a 2xx, and keeps an event that got its first one under strain.
func (r *run) acknowledge(t turn, reply simulator.Reply, shared bool) {
	if !reply.Accepted() {
		return
	}
	switch first := t.event.acknowledged.Add(1) == 1; {
	case !first:
	case r.session.Config.Restart != nil && r.meter.inFault():
		r.inFault.keep(t)
	case shared:
		r.inBurst.keep(t)
	}
}

// repeatStrained sends those events again, within the load's rate and cap. The audit shows what that did to the money.
func (r *run) repeatStrained() judge.Outcome {
	turns, all := slices.Concat(r.inFault.turns, r.inBurst.turns), r.inFault.count.Load()+r.inBurst.count.Load()
	if len(turns) == 0 {
		return judge.Stated(laterCheck, reports.Skipped, "repeat.none-strained")
	}
	if most := r.options.MaxRequests; most > 0 {
		turns = turns[:min(len(turns), max(0, most-int(r.meter.count())))]
	}
	if len(turns) == 0 {
		return judge.Stated(laterCheck, reports.Skipped, "repeat.capped")
	}
	requests := make([]sender.Request, len(turns))
	for i, t := range turns {
		requests[i].Tweaks = []simulator.Tweak{{Before: func(r *simulator.Request, _ time.Time) { r.Body = t.body }}}
	}
	r.show(wording.Say("repeat.progress", len(turns)))
	var repeats story.Repeats
	r.session.PlayUrgent("repeats", func(s *story.Scenario) {
		repeats = story.SendAgain(s, requests, min(r.meter.lasted(), s.Deadline()))
	})
	for _, t := range turns[:repeats.Accepted] {
		t.event.begun.Add(1)
		t.event.acknowledged.Add(1)
	}
	switch {
	case repeats.Refusal != nil:
		answer, name := r.session.Answer(repeats.Refusal.Reply), wording.Say("repeat.an-event")
		o := judge.Stated(laterCheck, reports.Fail, "repeat.refused", name, sending.MaxAttempts, answer)
		o.Evidence = record.Timeline{{
			AtMs: r.session.Elapsed(repeats.Refusal.Sent), Kind: reports.StepDelivery, Wrong: true,
			Text: wording.Say("a-duplicate"), Body: turns[repeats.Accepted].body, Answer: answer,
		}}
		return o
	case repeats.Accepted == 0:
		return judge.Stated(laterCheck, reports.Inconclusive, "repeat.no-clear-answer")
	}
	return judge.Stated(laterCheck, reports.Pass, "repeat.count", repeats.Accepted, int(all))
}

package fuzz

import (
	"context"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
)

const (
	// One fault shows in many ways, so past this many causes of one symptom the rest count towards the first.
	mostCauses = 3
	// mostWaiting bounds the failures that wait for a shrinker.
	mostWaiting = 64
)

// finding is one cause of one symptom, and the smallest case that is known to show it.
type finding struct {
	symptom *symptom
	script  script
	played  outcome
	traits  []string
	foundAt time.Duration

	seen, reproduced, tries int
	// smallest means that nothing more could be taken out of the script.
	smallest bool
	// losses are those of all the histories in which it was seen.
	losses []judge.Loss
}

// count takes in another failure with this cause.
func (f *finding) count(other *finding) {
	f.seen, f.losses = f.seen+other.seen, append(f.losses, other.losses...)
}

func (f *finding) id() string {
	return "fuzz." + strings.Join(append([]string{f.symptom.name}, f.traits[:min(len(f.traits), 4)]...), "-")
}

// effort orders failures by how long they take to shrink. A case that needs the receiver to itself takes the longest.
func (f *finding) effort() int {
	if f.script.needs().alone() {
		return f.script.length() + mostInFlight
	}
	return f.script.length()
}

// explains says whether the other failure has all that this one needs.
func (f *finding) explains(other *finding) bool {
	return !slices.ContainsFunc(f.traits, func(trait string) bool { return !slices.Contains(other.traits, trait) })
}

// inquiry groups failures by cause while the search goes on. It shrinks one failure of each symptom at a time.
type inquiry struct {
	stage      *stage
	shrinkTime time.Duration
	// searching ends with the search; from then on only a symptom's first cause is still looked into.
	searching context.Context
	workers   sync.WaitGroup
	// shrinking counts the broken musts that are being shrunk.
	shrinking atomic.Int32

	mu       sync.Mutex
	findings []*finding
	// unconfirmed is what was seen of a late booking that could not be shown again.
	unconfirmed wording.Message
	// waiting holds the failures of each symptom that has a worker.
	waiting map[*symptom][]*finding
}

// add takes in a failure.
func (q *inquiry) add(f *finding) {
	q.mu.Lock()
	defer q.mu.Unlock()
	f.losses = f.played.result.Losses()
	waiting, busy := q.waiting[f.symptom]
	if len(waiting) == mostWaiting {
		waiting[0].count(f)
		return
	}
	q.waiting[f.symptom] = append(waiting, f)
	if !busy {
		q.workers.Go(func() {
			for next := q.next(f.symptom); next != nil; next = q.next(f.symptom) {
				q.investigate(next)
			}
		})
	}
}

// next counts the waiting failures that have a known cause, and takes the shortest of the others.
func (q *inquiry) next(s *symptom) *finding {
	q.mu.Lock()
	defer q.mu.Unlock()
	known := slices.DeleteFunc(slices.Clone(q.findings), func(f *finding) bool { return f.symptom != s })
	waiting := slices.DeleteFunc(q.waiting[s], func(f *finding) bool {
		at := slices.IndexFunc(known, func(cause *finding) bool { return cause.explains(f) })
		enough := len(known) >= mostCauses || len(known) > 0 && (q.searching.Err() != nil || s.level == reports.Should)
		if at >= 0 || enough {
			known[max(at, 0)].count(f)
		}
		return at >= 0 || enough
	})
	if len(waiting) == 0 {
		delete(q.waiting, s)
		return nil
	}
	slices.SortStableFunc(waiting, func(a, b *finding) int { return a.effort() - b.effort() })
	q.waiting[s] = waiting[1:]
	return waiting[0]
}

// investigate shrinks a failure, and files it under its cause. A smaller case takes the place of the one
// that was seen only if it fails with all the patience that the settings ask for.
func (q *inquiry) investigate(f *finding) {
	s := &shrinker{stage: q.stage, symptom: f.symptom}
	urgency := int32(1)
	if f.symptom.level == reports.Should {
		// It must not stop the search for broken musts.
		s.rank, urgency = 1, 0
		if f.script.needs().alone() {
			<-q.searching.Done()
		}
	}
	ctx, cancel := context.WithTimeout(q.stage.session.Context(), q.shrinkTime)
	q.shrinking.Add(urgency)
	chain := s.shrink(ctx, f.script)
	q.shrinking.Add(-urgency)
	cancel()
	for _, c := range slices.Compact([]script{chain[len(chain)-1], chain[(len(chain)-1)/2], chain[0]}) {
		t := s.confirm(c)
		if t.failures > 0 || c == chain[0] {
			f.reproduced, f.tries = t.failures, t.tries
		}
		if t.failures > 0 {
			f.script, f.played, f.traits = c, t.failed, c.Traits()
			f.smallest = s.finished && c == chain[len(chain)-1]
			break
		}
	}
	// A busy partner can time out on a reply that the API saw delivered, so advice about its calls must show again.
	if _, started := f.script.(orders); started && f.symptom.level == reports.Should && f.reproduced == 0 && f.tries > 0 {
		return
	}

	q.mu.Lock()
	defer q.mu.Unlock()
	// Only the clock tells a forgotten order from one whose poller the search has left behind.
	if f.symptom == walletForgotten && f.reproduced == 0 && q.stage.session.Context().Err() == nil {
		q.unconfirmed = f.played.symptoms[f.symptom].Told()
		return
	}
	if at := slices.IndexFunc(q.findings, func(known *finding) bool { return known.id() == f.id() }); at >= 0 {
		q.findings[at].count(f)
	} else {
		q.findings = append(q.findings, f)
	}
}

// count returns how many causes are known or being looked into, and whether one of them breaks a must.
func (q *inquiry) count() (causes int, must bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	symptoms := map[*symptom]bool{}
	for _, f := range q.findings {
		causes, symptoms[f.symptom] = causes+1, true
	}
	for s := range q.waiting {
		if !symptoms[s] {
			causes, symptoms[s] = causes+1, true
		}
	}
	for s := range symptoms {
		must = must || s.level == reports.Must
	}
	return causes, must
}

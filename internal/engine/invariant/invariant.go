// Package invariant reads the user's invariants before, during and after a run, and judges them.
package invariant

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites/probe"
)

// A reading that the verdict rests on is tried this often.
const tries = 3

// watch is what a run has seen of one invariant.
type watch struct {
	probe.Invariant
	session *story.Session
	// wanted is the value that it must have. If that is the one before the run, unread says why there is none.
	wanted string
	unread error
	// found is set once a reading has found a row, and not only NULL.
	found bool
	// brokeAt is the reading since which it has been wrong without a break.
	brokeAt  wording.Message
	timeline record.Timeline
}

type watches []*watch

func each(session *story.Session, do func(i int, w *watch)) {
	var all sync.WaitGroup
	for i, w := range *story.Shared[watches](session) {
		all.Go(func() { do(i, w) })
	}
	all.Wait()
}

// Begin reads each invariant before anything is sent or made.
func Begin(session *story.Session) {
	all := story.Shared[watches](session)
	if *all != nil {
		return
	}
	for _, i := range session.Config.Invariants {
		*all = append(*all, &watch{Invariant: i, session: session})
	}
	ready := session.Started.Add(session.Config.WaitReady)
	each(session, func(_ int, w *watch) {
		value, err := w.read(session.Context(), tries)
		for err != nil && time.Now().Before(ready) && task.Sleep(session.Context(), task.SlowestPoll) == nil {
			value, err = w.read(session.Context(), 1)
		}
		if w.Expect != nil {
			w.wanted = *w.Expect
		} else {
			w.wanted, w.unread = value, err
		}
		if err == nil {
			w.note(wording.Say("invariant-before"), value)
		}
	})
}

// Look reads each invariant between two parts of a run, to tell later when it broke. It judges nothing,
// since work may still be under way.
func Look(session *story.Session, when wording.Message) {
	each(session, func(_ int, w *watch) {
		if w.unread == nil {
			if value, err := w.read(session.Context(), 1); err == nil {
				w.note(when, value)
			}
		}
	})
}

func (w *watch) read(ctx context.Context, tries int) (value string, err error) {
	for try := 1; ; try++ {
		limited, cancel := context.WithTimeout(ctx, 2*w.session.Config.Timeout)
		value, err = w.Read(limited, w.session.IDs.Prefix())
		cancel()
		w.found = w.found || err == nil
		if errors.Is(err, probe.ErrEmpty) {
			return value, nil
		}
		if err == nil || try == tries || task.Sleep(ctx, task.SlowestPoll) != nil {
			return value, err
		}
	}
}

// readAtRest gives a queue the settle time to break the invariant, and a wrong value the deadline to come right
// for as long as it keeps changing.
func (w *watch) readAtRest(ctx context.Context) (value string, err error) {
	config, began := w.session.Config, time.Now()
	for before := w.wanted; ; before = value {
		_ = task.Sleep(ctx, config.Settle) // the reading tells of a context that has ended
		value, err = w.read(ctx, tries)
		if err != nil || value == w.wanted || value == before && !w.Opaque || time.Since(began) > config.Deadline {
			return value, err
		}
	}
}

func (w *watch) note(when wording.Message, value string) {
	if value == w.wanted {
		w.brokeAt = wording.Message{}
	} else if w.brokeAt.IsZero() {
		w.brokeAt = when
	}
	w.timeline.Add(record.Step{
		AtMs: w.session.Elapsed(time.Now()), Kind: reports.StepReading, Wrong: value != w.wanted && w.found,
		Text: wording.Say("invariant-read", when), Expected: judge.InvariantValue(w.wanted),
		Actual: judge.InvariantValue(value),
	})
}

// Package task is the ground that the engine stands on: a run that can be stopped, and the tasks in it,
// which wait, run side by side and end early.
package task

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hookcert/hookcert/internal/credentials"
	"github.com/hookcert/hookcert/internal/engine/leftovers"
	"github.com/hookcert/hookcert/internal/redact"
	"github.com/hookcert/hookcert/internal/sending"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/target"
)

const (
	answerLength = 200
	textLength   = 400
)

var errClosed = errors.New("the run is closed")

// Run is what all the tasks of one run share.
type Run struct {
	Config  target.Config
	Started time.Time
	// Journal is where the run writes down what it must undo. It may be nil.
	Journal *leftovers.Journal
	// KeepStacks, if set, keeps the stack of each task that fails until it is closed. See Place.
	KeepStacks <-chan struct{}
	// HasRoom is set while the receiver is known to work on many requests side by side, in a run with no rate.
	HasRoom atomic.Bool

	ctx      context.Context
	cancel   context.CancelCauseFunc
	redactor *credentials.Redactor

	mu      sync.Mutex
	notes   []wording.Message
	suspect wording.Message
}

// NewRun begins a run that stops when ctx ends.
func NewRun(ctx context.Context, config target.Config) *Run {
	r := &Run{Config: config, Started: time.Now(), redactor: redact.For(config)}
	r.ctx, r.cancel = context.WithCancelCause(ctx)
	return r
}

// Context ends when the run stops.
func (r *Run) Context() context.Context { return r.ctx }

// End stops what is left of a run that has come to its end.
func (r *Run) End() { r.cancel(errClosed) }

type stopReason struct{ wording.Message }

func (r stopReason) Error() string { return r.String() }

// Stop ends every task, and makes the run inconclusive unless something failed.
func (r *Run) Stop(reason wording.Message) {
	r.mu.Lock()
	reason = wording.First(r.suspect, reason)
	r.mu.Unlock()
	r.cancel(stopReason{reason})
}

// Suspect gives a reason that stands in place of any other if the run is stopped. An empty one takes it back.
func (r *Run) Suspect(reason wording.Message) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.suspect = reason
}

// Stopped says why the run was cut short, or is empty.
func (r *Run) Stopped() wording.Message {
	cause := context.Cause(r.ctx)
	if reason, ok := errors.AsType[stopReason](cause); ok {
		return reason.Message
	}
	if cause == nil || errors.Is(cause, errClosed) {
		return wording.Message{}
	}
	return wording.Say("run-interrupted")
}

// Note adds a remark to the report, once.
func (r *Run) Note(code string, args ...any) { r.NoteMessage(wording.Say(code, args...)) }

// NoteMessage is Note for a message that has been made.
func (r *Run) NoteMessage(m wording.Message) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.notes = AppendOnce(r.notes, m)
}

// Notes lists the remarks so far.
func (r *Run) Notes() []wording.Message {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.notes)
}

// AppendOnce adds a message to a list that lacks it.
func AppendOnce(list []wording.Message, m wording.Message) []wording.Message {
	if slices.ContainsFunc(list, func(known wording.Message) bool { return reflect.DeepEqual(known, m) }) {
		return list
	}
	return append(list, m)
}

// Patience is how long the receiver or the probe may stay silent before the run gives up.
func (r *Run) Patience() time.Duration { return max(r.Config.Deadline, 2*r.Config.Timeout) }

// Elapsed is the time of a step in a timeline.
func (r *Run) Elapsed(t time.Time) int64 { return t.Sub(r.Started).Milliseconds() }

// Clean makes text safe to show, and cuts it to a limit.
func (r *Run) Clean(text any, limit int) string { return r.redactor.Clean(fmt.Sprint(text), limit) }

// Safe cleans all the text in a message. Every message passes through it on its way into a report.
func (r *Run) Safe(m wording.Message) wording.Message {
	m.Phrase, m.Args = r.Clean(m.Phrase, textLength), slices.Clone(m.Args)
	for i, arg := range m.Args {
		switch arg := arg.(type) {
		case string:
			m.Args[i] = r.Clean(arg, textLength)
		case wording.Message:
			m.Args[i] = r.Safe(arg)
		}
	}
	return m
}

// Answer gives a reply's status and the start of its body, or why there was none.
func (r *Run) Answer(reply simulator.Reply) wording.Message {
	switch cause := sending.CauseOf(reply.Err); {
	case reply.Err == nil:
		return wording.Say("verbatim", r.Clean(reply, answerLength))
	case reply.TimedOut():
		return wording.Say("answer-timed-out", reply.Took.Round(100*time.Millisecond))
	case cause == sending.CauseRefused:
		return wording.Say("answer-refused")
	case cause == sending.CauseClosed:
		return wording.Say("answer-closed")
	}
	if worded, ok := reply.Err.(interface{ Message() wording.Message }); ok {
		return wording.Say("answer-failed", worded)
	}
	return wording.Say("answer-failed", r.Clean(reply.Err, answerLength))
}

package platform

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hookcert/hookcert/internal/agentapi"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites/probe"
)

const (
	// BookingTime lets a partner book one word of a result before it gets the next.
	BookingTime = 150 * time.Millisecond
	// A start that has not returned this long after its call was answered is waiting for the result.
	longestReturn = time.Second
)

// Started is one start, and the call that it led to.
type Started struct {
	// Problem is empty if the platform took a call. Otherwise it says why not.
	Problem wording.Message
	// Unoffered and Declined mean that the probe lacks the operation, and that the partner would not start this one.
	Unoffered, Declined bool
	// Lost means that the probe's reply was lost, and that no call came.
	Lost bool
	// MetFault means that a fault was in force, so that the start may have stored nothing whatever it answered.
	MetFault atomic.Bool

	api      *API
	task     *task.Task
	user     string
	began    time.Time
	returned chan struct{}
	err      error
	// cutShort means that the run ended before the start returned.
	cutShort bool
}

// Start has the partner start an order that meets the fault, and waits until the platform has taken its call.
func (a *API) Start(t *task.Task, start probe.Start, fault agentapi.Fault) *Started {
	// A start may run a whole framework, so it has a turn at the probe until its call comes.
	release := sync.OnceFunc(t.Take(a.observer.Slots, false))
	defer release()
	a.Aim(start.User.AgentUserID, fault)
	s := a.Ask(t, start)
	s.AwaitCall(t.Run.Config.Deadline, release)
	if !s.Problem.IsZero() {
		a.ClearAim(s.user)
	} else if fault.Call == agentapi.Hang {
		a.hanging.Add(1)
	}
	return s
}

// Ask runs the start in the background, and takes no turn. It goes on while the run lasts, since cutting it short
// could kill the partner's own handling of a timeout.
func (a *API) Ask(t *task.Task, start probe.Start) *Started {
	s := &Started{api: a, task: t, user: start.User.AgentUserID, began: time.Now(), returned: make(chan struct{})}
	if !a.observer.Offers(start.Operation) {
		s.err = probe.ErrNotOffered
		close(s.returned)
		return s
	}
	t.GiveUpFor(a.Astray())
	a.starting(s, start.User)
	a.starts.Go(func() {
		defer a.strikeStarts(s.user)
		defer close(s.returned)
		defer func() { s.cutShort = a.run.Context().Err() != nil }()
		ctx, cancel := context.WithTimeout(a.run.Context(), 2*LongestHang(a.run.Config))
		defer cancel()
		for {
			s.err = start.Run(ctx, a.run.Config.Probe)
			if !errors.Is(s.err, probe.ErrBusy) || task.Sleep(ctx, task.SlowestPoll) != nil || len(s.calls()) > 0 {
				return
			}
		}
	})
	return s
}

// calls lists the calls for an order that came after the start.
func (s *Started) calls() []agentapi.Call {
	return slices.DeleteFunc(s.api.Calls(s.user), func(c agentapi.Call) bool {
		return !c.MakesOrder() || c.Came.Before(s.began)
	})
}

// Failed says whether the probe has answered the start with an error or a refusal.
func (s *Started) Failed() bool { return s.failure() != nil }

func (s *Started) failure() error {
	select {
	case <-s.returned:
		return s.err
	default:
		return nil
	}
}

// AwaitCall waits until a call has met the fault that was aimed at it, or sets Problem. waiting is called once
// the wait is no longer for the probe.
func (s *Started) AwaitCall(limit time.Duration, waiting func()) {
	t, settle := s.task, s.task.Run.Config.Settle
	// The partner may yet mend a refused call, and a start that failed may have queued one.
	var other, failed task.Silence
	for waited := range t.Poll(time.Millisecond, 5*task.FirstPoll) {
		err, calls := s.failure(), s.calls()
		if len(calls) > 0 || err != nil || waited > longestReturn && s.hasReturned() {
			waiting()
		}
		refused := slices.IndexFunc(calls, func(c agentapi.Call) bool { return c.Problem != "" })
		switch {
		case slices.ContainsFunc(calls, func(c agentapi.Call) bool { return c.Fault != nil }):
			return
		case errors.Is(err, probe.ErrNotOffered) && len(calls) == 0:
			s.Unoffered, s.Problem = true, wording.Say("verbatim", err)
		case errors.Is(err, probe.ErrRefused) && len(calls) == 0 && failed.Extend(time.Now(), 0) > min(settle, BookingTime):
			s.Declined, s.Problem = true, wording.Say("verbatim", err)
		case refused >= 0 && other.Extend(time.Now(), 0) > settle:
			s.Problem = wording.Say("call-refused", calls[refused].Refusal())
		case refused >= 0, s.api.hungWithin(limit):
		case len(calls) > 0 && s.hasReturned() && other.Extend(time.Now(), 0) > settle:
			s.Declined, s.Problem = true, wording.Say("old-number-sent")
		case err != nil && failed.Extend(time.Now(), 0) > settle:
			s.Lost = errors.Is(err, probe.ErrNoReply)
			s.Problem = s.api.noCall(s.user, wording.Say("start-failed", s.api.observer.Explain(err)))
		case waited > limit:
			// A partner whose starts have led to calls may drop one, as a double click for one.
			s.Declined = s.api.wasMet() && s.hasReturned() && len(calls) == 0 && err == nil
			s.Problem = s.api.noCall(s.user, wording.Say("start-silent", limit))
		}
		if !s.Problem.IsZero() {
			return
		}
	}
}

// MakesCall says whether the start leads to any call within the limit, even one that is refused.
func (s *Started) MakesCall(limit time.Duration) bool {
	for waited := range s.task.Poll(time.Millisecond, 5*task.FirstPoll) {
		if len(s.calls()) > 0 || s.failure() != nil || waited > limit {
			break
		}
	}
	return len(s.calls()) > 0
}

func (s *Started) hasReturned() bool {
	select {
	case <-s.returned:
		return true
	default:
		return false
	}
}

// hungWithin says whether a call was hanging that lately. A partner with one worker comes to the next only afterwards.
func (a *API) hungWithin(span time.Duration) bool {
	return a.hanging.Load() > 0 || time.Since(time.Unix(0, a.heldUntil.Load())) < span
}

func (a *API) wasMet() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.met
}

// mayCallElsewhere says that no call came for an order, or about this user. Any other call, such as a poller's,
// may come from another part of the backend, with other settings.
func (a *API) mayCallElsewhere(user string) bool {
	select {
	case <-a.reached:
		return false
	default:
		return len(a.Calls(user)) == 0
	}
}

func (a *API) noCall(user string, what wording.Message) wording.Message {
	elsewhere := a.mayCallElsewhere(user)
	a.mu.Lock()
	defer a.mu.Unlock()
	refused := !a.refusal.IsZero()
	if refused {
		what = wording.Say("no-call-but-refusal", what, a.refusal)
	}
	switch {
	case elsewhere:
		a.astray = wording.Say("no-call-at-all", what, a.run.Config.APIListen, user)
		return a.astray
	case refused:
		return what
	case !a.met && a.stranger != "" && a.stranger != user:
		return wording.Say("call-for-other-user", what, user, a.stranger)
	}
	return wording.Say("no-call-for-user", what)
}

// Need gives up on a task whose start led to no call.
func (s *Started) Need() {
	if !s.Problem.IsZero() {
		task.Ending{Status: reports.Inconclusive, Reason: s.Problem, Again: s.Lost}.Raise()
	}
}

// Call returns the call that met the fault, as it is by now.
func (s *Started) Call() (met agentapi.Call) {
	for _, call := range slices.Backward(s.calls()) {
		if call.Fault != nil {
			met = call
		}
	}
	return met
}

// AwaitReply waits until that call has ended, however it ended, and returns it.
func (s *Started) AwaitReply() agentapi.Call {
	s.api.Await(s.task, s.user, 2*LongestHang(s.task.Run.Config), func([]agentapi.Call) bool {
		return !s.Call().Ended.IsZero()
	})
	return s.Call()
}

// AwaitHandled is AwaitReply, and then waits until the partner has had time to take the reply in.
func (s *Started) AwaitHandled() agentapi.Call {
	early := s.hasReturned() && s.Call().Ended.IsZero()
	call := s.AwaitReply()
	if early || s.api.slowStarts.Load() {
		s.task.StopOn(task.Sleep(s.task.Context(), time.Until(call.Ended.Add(BookingTime))))
		return call
	}
	select {
	case <-s.returned:
	case <-time.After(longestReturn):
		s.api.slowStarts.Store(call.Fault != nil && call.Fault.Call == agentapi.Answer)
	case <-s.task.Context().Done():
	}
	return call
}

package faults

import (
	"errors"
	"slices"
	"time"

	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/sender"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/probe/optional"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites/probe"
)

// heldSend is one attempt that is made while a row is locked. Its attempt may be read once done is closed.
type heldSend struct {
	delivery *story.Delivery
	attempt  sender.Attempt
	done     chan struct{}
	// began and at are when it was sent and when it ended.
	began, at time.Time
	// silenced means that queries about its order get no answer.
	silenced bool
}

func (one *heldSend) answered() bool {
	select {
	case <-one.done:
		return true
	default:
		return false
	}
}

// Send makes one attempt, and does not wait for its answer. An event that the hold has sent before goes as a further
// attempt at the same delivery, so that one 2xx ends the platform's retries of it. The instances take turns.
func (h *Held) Send(delivery story.Delivery) *story.Delivery {
	s, one := h.s, &heldSend{done: make(chan struct{}), began: time.Now()}
	for _, earlier := range h.sends {
		if earlier.delivery.Event.Key() == delivery.Event.Key() {
			one.delivery = earlier.delivery
		}
	}
	if one.delivery == nil {
		one.delivery = s.Enter(delivery)
		story.Setting(one.delivery).During = h.Fault
		h.stops.Sent = append(h.stops.Sent, one.delivery)
	}
	request := story.RequestFor(one.delivery)
	request.Instance += len(h.sends)
	h.sends = append(h.sends, one)
	if h.stopped.IsZero() {
		h.lead = one
	}
	// It takes no turn, since with few connections it would wait for the request that is stopped.
	s.Session.Sender.Reserve(s.Task, 1)
	go func() {
		defer close(one.done)
		s.Do(func() { one.attempt = s.Session.Sender.Now(s.Task, request) })
		one.at = time.Now()
	}()
	return one.delivery
}

// Acknowledged says whether the request that led to the stop has had a 2xx.
func (h *Held) Acknowledged() bool {
	return h.lead != nil && h.lead.answered() && h.lead.attempt.Accepted()
}

// AcknowledgedLate says whether the 2xx came only after the receiver had waited behind the lock for a while.
// Such a receiver has given up on its write, so the write must be free to fail.
// The time counts from the request, since a server may be slow to show who waits.
func (h *Held) AcknowledgedLate() bool {
	return h.Acknowledged() && !h.stopped.IsZero() && h.lead.at.Sub(h.lead.began) > nextStep
}

// quietFor says how long no request has been open, counted from since at the earliest. It is negative while one is.
// After nothing but refusals there is no more to wait for.
func (h *Held) quietFor(since time.Time) time.Duration {
	refused := len(h.sends) > 0 && h.Patience == 0
	for _, one := range h.sends {
		if !one.answered() {
			return -1
		}
		refused = refused && !one.attempt.Accepted()
		if one.at.After(since) {
			since = one.at
		}
	}
	if refused {
		return time.Since(time.Time{})
	}
	return time.Since(since)
}

// takeAnswers books the attempts. Any refusal is the fault's doing.
func (h *Held) takeAnswers() {
	for _, one := range h.sends {
		<-one.done
	}
	h.s.StopOn(h.s.Context().Err())
	for _, one := range h.sends {
		// A request that ended while the row was locked has met a timeout, and not a rival.
		outlasted := h.Fault == record.LockKept && h.lead.at.After(h.released)
		story.Setting(one.delivery).Raced = h.Fault == record.LockRival || outlasted
		copyGotIn := slices.ContainsFunc(h.sends, func(other *heldSend) bool {
			return other.delivery == one.delivery && other.attempt.Accepted()
		})
		if !copyGotIn {
			h.s.TakeRefusal(one.delivery, one.attempt)
		} else if !one.attempt.Accepted() {
			h.s.Show(one.delivery, one.attempt)
		}
	}
	for _, one := range h.sends {
		if one.attempt.Accepted() {
			h.s.TakeAnswer(one.delivery, one.attempt)
		}
	}
	if h.Acknowledged() && h.stopped.IsZero() {
		h.known.misses++
	}
	h.known.queues = h.known.queues || h.Acknowledged() && !h.stopped.IsZero() && h.lead.at.Before(h.released)
}

// retryAtOnce sends again what was refused, while a mark that the failure left in a cache is still there.
func (h *Held) retryAtOnce() {
	s := h.s
	var retried []*story.Delivery
	for _, one := range h.sends {
		d := one.delivery
		if d.Last.Accepted() || d.Last.RetryAfter() > 0 || slices.Contains(retried, d) {
			continue
		}
		retried = append(retried, d)
		a := s.Once(d)
		if a.Accepted() {
			s.TakeAnswer(d, a)
			continue
		}
		s.TakeRefusal(d, a)
		if !a.Calm() {
			h.needReceiver(d)
		}
	}
}

// needReceiver waits until a plain event gets an answer again. If it never does, although the database works,
// then the fault has brought the receiver down, and the run is over.
func (h *Held) needReceiver(d *story.Delivery) {
	s, patience := h.s, limit(h.s.Run.Config)
	var control sender.Attempt
	if s.Until(patience, task.SlowestPoll, func() bool {
		request := sender.Request{Event: s.Session.Control(), Instance: story.Setting(d).Instance}
		control = s.Session.Sender.Once(s.Task, request)
		return control.Calm()
	}) {
		return
	}
	lock, err := takeLock(s, h.User, optional.LockOptions{})
	if err == nil {
		lock.Release()
	}
	why := wording.Say("lock.brought-down", patience, s.Run.Answer(control.Reply))
	if h.known.waits && (err == nil || errors.Is(err, probe.ErrBusy)) {
		unmet := story.Blame(d, reports.Must, why)
		unmet.Circumstance = h.circumstance()
		s.Expect(unmet)
	}
	s.Run.Stop(why)
	s.StopOn(s.Context().Err())
}

package sender

import (
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/wording"
)

const (
	// MostResends bounds the resends of one attempt that a gateway keeps turning away.
	MostResends = 30
	// An unclear answer is the receiver's own once it came this often beside controls that got through.
	// It takes more to rule chance out if a limit gives the same answer, or on a path that loses replies.
	timesToBeOwn, timesLikeALimit, timesOnLossyPath = 2, 3, 5
	// A lull parts a request from the controls before it.
	shortestLull, longestLull = 50 * time.Millisecond, 2 * time.Second
	// Lulls begin once so many controls were refused. A receiver may refuse one now and then in the words that it has
	// for forgeries, and no lull helps with that.
	refusalsBeforeLull = 3
	// A run sits out bans for this many times its patience in all.
	patienceForBans = 4
)

// Attempt makes one of the platform's attempts. An answer that may be a gateway's is not taken for the receiver's:
// the request goes again, then alone beside controls, until it is clear whose answer it is. last is the receiver's
// own answer to the attempt before, if any, and unclear is given each answer that is set aside.
// It is false if no answer was ever clear.
func (s *Sender) Attempt(t *task.Task, r Request, last *Attempt, unclear func(Attempt)) (Attempt, bool) {
	known := func(a Attempt) bool {
		return last != nil && last.Unclear() && a.Connected && last.Status == a.Status && last.TimedOut() == a.TimedOut()
	}
	warm := r
	warm.warm = !r.Alone
	a := s.Once(t, warm)
	// Controls can miss a limit that lifts at once. A forgery must be refused every time, so it can be asked again.
	if s.strange(r, a) {
		a = s.Once(t, r)
	}
	if !known(a) {
		a = s.Vet(t, r, a)
		s.pace.observe(a)
	}
	first, wait := a, a.RetryAfter()
	for resends, own := 0, 0; a.Unclear() && own < s.timesToBeOwn(a) && !known(a); resends++ {
		unclear(a)
		if resends == MostResends || wait > LongestRetryAfter {
			return a, false
		}
		backoff := min(10*time.Millisecond<<min(resends, 8), 2*time.Second)
		t.Pause(max(wait, backoff+rand.N(backoff)))
		if resends == 0 && a.Limited() {
			a = s.Vet(t, r, s.Once(t, r))
			wait = a.RetryAfter()
			continue
		}
		control, again, telling := s.besideControls(t, &r, !a.TimedOut())
		if control.Unclear() {
			wait = control.RetryAfter() // the wait that counts is the latest one asked for
			continue
		}
		a = s.Vet(t, r, again)
		wait = a.RetryAfter()
		if a.TimedOut() && a.Connected {
			break
		} else if a.Connected && telling {
			own++
		}
	}
	if first.Pushback() {
		s.pace.attribute(a.Pushback())
	}
	if first.Unclear() && !a.Unclear() && first.Connected && first.Status != http.StatusTooManyRequests {
		s.lossy.Store(true)
	}
	return a, true
}

func (s *Sender) timesToBeOwn(a Attempt) int {
	switch {
	case a.Blanket && a.Err == nil:
		return timesLikeALimit
	case a.Blanket, s.lossy.Load() && a.Status != http.StatusServiceUnavailable && a.Status != http.StatusTooManyRequests:
		return timesOnLossyPath
	}
	return timesToBeOwn
}

// slowDown takes in a refusal that may be a limit's.
func (r *Request) slowDown() {
	r.refusals++
	if r.refusals >= refusalsBeforeLull {
		r.lull = min(max(2*r.lull, shortestLull), longestLull)
	}
}

// besideControls sends two controls and then the request, a lull apart. If the second control got through,
// then a rate limit would have let the request through too. Otherwise the request is not sent, and its lull grows.
// A ban is sat out with the wire kept quiet, since requests that it turns away may prolong it.
// With no lull, an answer like a limit's is telling only if a control straight after it gets through too.
func (s *Sender) besideControls(t *task.Task, r *Request, alone bool) (control, again Attempt, telling bool) {
	defer t.Take(s.slots, alone)()
	for through := 0; through < 2; {
		control = s.inSlot(t, Request{Event: s.Control(), Instance: r.Instance, lull: r.lull})
		s.pace.observe(control)
		if !control.Unclear() {
			through++
			continue
		}
		s.noteSilence(t, r.Instance%len(s.endpoints), control, r.lull)
		through = 0
		if !control.Blanket || control.RetryAfter() > 0 {
			r.refusals = refusalsBeforeLull
			r.slowDown()
			return control, Attempt{}, false
		}
		r.slowDown()
	}
	spaced := *r
	spaced.lull = r.lull * 3 / 2
	again, telling = s.withPrelude(t, spaced), true
	if !again.Blanket {
		return control, again, telling
	}
	if r.lull == 0 {
		// The controls before it may have used up a limit's last allowance.
		telling = s.inSlot(t, Request{Event: s.Control(), Instance: r.Instance}).Accepted()
		if telling {
			r.refusals = 0
			s.pace.restore()
			return control, again, telling
		}
	}
	r.slowDown()
	return control, again, telling
}

// noteSilence gives the receiver up once not even controls have got through for long, or ban has followed ban.
func (s *Sender) noteSilence(t *task.Task, instance int, control Attempt, lull time.Duration) {
	if control.TimedOut() {
		s.slots.Halve()
	}
	if control.Blanket && lull == longestLull {
		s.banned.Add(int64(lull))
	}
	lasted := s.unanswered[instance].Extend(control.Sent, min(control.RetryAfter(), LongestRetryAfter))
	switch patience, answer := s.run.Patience(), s.run.Answer(control.Reply); {
	case lasted > patience:
		s.OnLost(t, instance, control, s.At(instance, wording.Say("receiver-silent", lasted.Round(time.Second), answer)))
	case time.Duration(s.banned.Load()) > patienceForBans*patience:
		s.run.Stop(s.At(instance, wording.Say("banned", answer)))
	}
	t.StopOn(t.Context().Err())
}

package scenario

import (
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/hookcert/hookcert/simulator"
)

const (
	longestRetryAfter = time.Minute
	// mostResends bounds the resends of one attempt that a gateway keeps turning away.
	mostResends = 30
	// An unclear answer is the receiver's own once it came this often beside controls that got through.
	timesToBeOwn = 2
)

// Attempt is one request and what came of it.
type Attempt struct {
	simulator.Reply
	Request simulator.Request
}

// unclear says whether the reply may be a gateway's or the network's, and so proves nothing yet.
func (a Attempt) unclear() bool {
	hungUp := a.Request.HangUp && a.Connected
	return a.Pushback() || a.Err != nil && !hungUp
}

// Calm says whether there was an answer, and not a 5xx.
func (a Attempt) Calm() bool { return a.Err == nil && a.Status < http.StatusInternalServerError }

// sign makes a request for this moment, and remembers its signatures for the log checks.
func (s *Session) sign(event simulator.Event, tweaks []simulator.Tweak) simulator.Request {
	request := simulator.NewRequest(s.Config.Secret, time.Now(), event.Body(), tweaks...)
	if s.OnRequest != nil {
		s.OnRequest(request)
	}
	return request
}

// hold waits for a slot, or for all of them. It ends the scenario if the session has stopped.
func (s *Scenario) hold(alone bool) (release func()) {
	rank := s.rank
	if alone {
		rank = urgent
	}
	release, err := s.session.wire.take(s.ctx, rank, alone)
	s.stopOn(err)
	return release
}

// transmit sends one request. The caller holds a slot, so the timestamp is fresh however long that took.
func (s *Scenario) transmit(event simulator.Event, tweaks []simulator.Tweak) Attempt {
	s.stopOn(s.session.pace.wait(s.ctx))
	return s.transmitNow(event, tweaks)
}

// transmitNow is transmit for a caller that has already waited for the rate.
func (s *Scenario) transmitNow(event simulator.Event, tweaks []simulator.Tweak) Attempt {
	request := s.session.sign(event, tweaks)
	attempt := Attempt{s.session.endpoint.Send(s.ctx, request), request}
	s.session.deliveries.Add(1)
	if attempt.Err != nil {
		s.stopOn(s.ctx.Err())
	}
	if !attempt.unclear() && attempt.Err == nil {
		s.session.unanswered.end()
	}
	return attempt
}

func (s *Scenario) transmitDelivery(d *Delivery) Attempt {
	tweaks := d.Tweaks
	if d.Prelude != nil {
		tweaks = d.Prelude(func(tweaks ...simulator.Tweak) Attempt {
			a := s.transmit(d.Event, tweaks)
			s.record(&Delivery{Event: d.Event, Tweaks: tweaks}, a, false)
			return a
		})
	}
	return s.transmit(d.Event, tweaks)
}

// once sends one request in its turn, and takes whatever comes back.
func (s *Scenario) once(d *Delivery) Attempt {
	defer s.hold(d.Alone)()
	return s.transmitDelivery(d)
}

// attempt makes one of the platform's attempts. An answer that may be a gateway's is not taken for the
// receiver's: the request goes again, then alone beside controls, until it is clear whose answer it is.
func (s *Scenario) attempt(d *Delivery) Attempt {
	a := s.once(d)
	if !d.ownAnswer(a) {
		s.session.pace.observe(a.Reply)
	}
	pushedBack := a.Pushback()
	var lull time.Duration
	for resends, own := 0, 0; a.unclear() && own < timesToBeOwn && !d.ownAnswer(a); resends++ {
		s.record(d, a, false)
		d.unclear(a)
		if resends == mostResends || a.RetryAfter() > longestRetryAfter {
			s.GiveUp("%s got no answer that was clearly the receiver's own; the last was %s. Lower --rate, or exempt this machine from the gateway's limit",
				d, s.session.answer(a.Reply))
		}
		backoff := min(10*time.Millisecond<<min(resends, 8), 2*time.Second)
		s.Pause(max(a.RetryAfter(), backoff+rand.N(backoff)))

		if resends == 0 && a.Status == http.StatusTooManyRequests {
			a = s.once(d)
			continue
		}
		control, again := s.besideControls(d, lull, !a.TimedOut())
		if control.unclear() {
			s.noteSilence(control)
			lull = min(max(2*lull, 50*time.Millisecond), 2*time.Second)
			a.Header = control.Header // the wait that counts is the latest one asked for
			continue
		}
		if a = again; a.TimedOut() && a.Connected {
			own = timesToBeOwn
		} else if a.Connected {
			own++
		}
	}
	if pushedBack {
		s.session.pace.attribute(a.Pushback())
	}
	return a
}

// besideControls sends two controls and then the delivery, a lull apart. If the second control got through,
// then a rate limit would have let the delivery through too. Otherwise the delivery is not sent.
func (s *Scenario) besideControls(d *Delivery, lull time.Duration, alone bool) (control, again Attempt) {
	defer s.hold(alone)()
	for range 2 {
		s.stopOn(sleep(s.ctx, lull))
		control = s.transmit(s.session.control(), nil)
		s.session.pace.observe(control.Reply)
		if control.unclear() {
			return control, Attempt{}
		}
	}
	s.stopOn(sleep(s.ctx, lull*3/2))
	return control, s.transmitDelivery(d)
}

// noteSilence stops the session once not even controls have got through for long.
func (s *Scenario) noteSilence(control Attempt) {
	if control.TimedOut() {
		s.session.wire.halve()
	}
	lasted := s.session.unanswered.extend(control.Sent, min(control.RetryAfter(), longestRetryAfter))
	if lasted > s.session.patience() {
		s.session.lose("the receiver stopped answering during the run, and stayed so for %s: %s. Look at its log, start it again and rerun",
			lasted.Round(time.Second), s.session.answer(control.Reply))
		s.stopOn(s.ctx.Err())
	}
}

package scenario

import (
	"context"
	"errors"
	"math/rand/v2"
	"syscall"
	"time"

	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/probe"
)

// A probe that is rate limited is waited for this long, call by call.
const longestBusy = 2 * time.Minute

// ask makes one probe call in its turn. It waits out rate limits, and tries reads again while they fail,
// since they change nothing. It returns nil or a probe's own sentinel; a broken probe ends the scenario.
func (s *Scenario) ask(op probe.Operation, call func(ctx context.Context) error) error {
	reads := op == probe.ReadUser || op == probe.ReadOrder
	var failing time.Time
	for wait := 20 * time.Millisecond; ; wait = min(2*wait, time.Second) {
		began, err := s.askOnce(call)
		if failing.IsZero() {
			failing = began
		}
		switch {
		case err == nil, errors.Is(err, probe.ErrRefused), errors.Is(err, probe.ErrNotOffered) && !reads:
			s.session.probeDown.end()
			return err
		case errors.Is(err, probe.ErrBusy) && time.Since(failing) < longestBusy && s.session.greetedAlready():
		case errors.Is(err, probe.ErrUnknown):
			if time.Since(failing) > s.longestLag() {
				return err
			}
		case s.session.probeDown.extend(began, 0) > s.session.patience():
			s.session.loseProbe(op, err)
			s.stopOn(s.ctx.Err())
		case time.Since(failing) > s.probePatience(), !reads && !errors.Is(err, syscall.ECONNREFUSED) && !errors.Is(err, probe.ErrBusy):
			s.blameProbe(op, err)
		}
		s.Pause(wait + rand.N(wait))
	}
}

// loseProbe stops the run for a probe that stays down. It often lives in the receiver's own process.
func (s *Session) loseProbe(op probe.Operation, err error) {
	conn, dialErr := s.endpoint.Dial(s.ctx)
	if dialErr != nil {
		s.lose("the receiver and its probe both stopped answering during the run (%s). Look at its log, start it again and rerun",
			s.answer(simulator.Reply{Err: dialErr, Took: s.Config.Timeout}))
		return
	}
	conn.Close()
	s.Stop("the probe stopped working during the run (%s: %s). This says nothing about the receiver; run hookcert doctor", op, s.explainProbe(err))
}

func (s *Scenario) askOnce(call func(ctx context.Context) error) (began time.Time, err error) {
	release, err := s.session.desk.take(s.ctx, s.rank, false)
	s.stopOn(err)
	defer release()
	began = time.Now()
	// A probe may start a whole framework for each call, so it gets longer than a delivery.
	ctx, cancel := context.WithTimeout(s.ctx, 2*s.session.Config.Timeout)
	defer cancel()
	if err = call(ctx); err != nil {
		s.stopOn(s.ctx.Err())
	}
	return began, err
}

// longestLag is how long what was made may stay unknown to a probe that reads a replica.
func (s *Scenario) longestLag() time.Duration {
	return max(time.Second, min(s.session.Config.Deadline, 5*time.Second), s.session.Config.Settle)
}

// probePatience is short until the probe has been seen to work, so that a wrong set-up is reported soon.
func (s *Scenario) probePatience() time.Duration {
	if s.session.greetedAlready() {
		return s.session.patience()
	}
	return max(2*time.Second, s.session.Config.WaitReady-time.Since(s.session.started))
}

func (s *Scenario) blameProbe(op probe.Operation, err error) {
	s.GiveUp("the probe failed, which says nothing about the receiver (%s: %s). Run hookcert doctor", op, s.session.explainProbe(err))
}

func (s *Session) explainProbe(err error) string {
	if errors.Is(err, context.DeadlineExceeded) {
		return "no answer within " + (2 * s.Config.Timeout).String()
	}
	return s.Clean(err)
}

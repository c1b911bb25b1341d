package scenario

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/probe"
	"github.com/hookcert/hookcert/suites/target"
)

// Restart runs the restart command, and waits until the receiver has died and it and its probe work again.
// It gives up if the command fails or the receiver is never seen down, and stops the session if the receiver
// stays away. From then on, a user that has vanished is the receiver's fault. Scenarios that are not in
// this one's Drill must keep off the wire and the probe meanwhile.
func (s *Scenario) Restart() { s.NeedKill(s.RestartAmid(nil)) }

// shot is one attempt at a genuine event during a fault, when any answer but a 2xx is the expected refusal.
type shot struct {
	event simulator.Event
	// delivery is nil until it is sent.
	delivery *Delivery
	attempt  Attempt
}

func shotsOf(events []simulator.Event) []*shot {
	shots := make([]*shot, len(events))
	for i, event := range events {
		shots[i] = &shot{event: event}
	}
	return shots
}

// takeIn books the shots that were sent, and returns their deliveries. A refused one goes again in Retry,
// without having used up an attempt.
func (s *Scenario) takeIn(shots []*shot) (sent []*Delivery) {
	// The last ones matter most, and the timeline has only so much room.
	for _, shot := range slices.Backward(shots) {
		d := shot.delivery
		if d == nil {
			continue
		}
		if d.excused = true; shot.attempt.Accepted() {
			s.answered(d, shot.attempt)
		} else {
			s.record(d, shot.attempt, false)
			d.Last, d.raced = shot.attempt, true
		}
		d.Says = ""
		sent = append(sent, d)
	}
	slices.Reverse(sent)
	return sent
}

// turnedAway says whether the attempt failed, and not for a rate limit.
func (a Attempt) turnedAway() bool { return !a.Accepted() && a.Status != http.StatusTooManyRequests }

// Forgo gives the refused deliveries no more attempts, so that only what was acknowledged is owed.
func (s *Scenario) Forgo() {
	for _, d := range s.Deliveries() {
		d.done = true
	}
}

// Explain puts what led up to them before the messages about wrong balances, and says whether there are any.
// The story must then end.
func (s *Scenario) Explain(format string, args ...any) (wrong bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, u := range s.users {
		if u.breach != nil {
			u.breach.Message, wrong = fmt.Sprintf(format, args...)+": "+u.breach.Message, true
		}
	}
	return wrong
}

func (s *Scenario) noteFault(at time.Time, text string) {
	s.Step(reports.Step{Kind: reports.StepFault, AtMs: s.session.sinceStart(at), Text: text})
}

func noteFault(parts []*part, at time.Time, text string) {
	for _, p := range parts {
		p.scenario.noteFault(at, text)
	}
}

// faultLimit is how long a fault command may run, and how long the receiver may take to come back after it.
func (s *Session) faultLimit() time.Duration { return max(4*s.Config.Deadline, s.Config.WaitReady) }

// command runs a fault command, and returns what went wrong with it, or "". Cut off halfway it could leave
// the receiver dead, so when the run is stopped it still has the grace to end in.
func (s *Session) command(flag string, run target.Command, grace time.Duration) string {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(s.ctx), s.faultLimit())
	defer cancel()
	defer context.AfterFunc(s.ctx, func() { _ = sleep(ctx, grace); cancel() })()
	switch err := run(ctx); {
	case err == nil:
		return ""
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return fmt.Sprintf("%s was still running after %s, and was stopped. It must return, so start any server in the background; "+
			"if it only needs longer, raise --wait-ready", flag, s.faultLimit())
	default:
		return fmt.Sprintf("%s failed (%s). Try it in a shell; it must exit with 0", flag, s.Clean(err))
	}
}

// awaitReturn waits until the receiver and its probe work, and stops the session if they never do.
// problem is what went wrong with the command, if anything; the story then gives up.
func (s *Scenario) awaitReturn(flag, problem string, parts []*part) {
	limit := s.session.faultLimit()
	if problem != "" {
		limit = s.deadline()
	}
	for began := time.Now(); ; s.Pause(min(max(time.Since(began)/5, firstPoll), slowestPoll)) {
		absence := s.absence(parts[0].scenario)
		switch {
		case absence == "" && problem == "":
			noteFault(parts, time.Now(), "the receiver works again")
			return
		case absence == "":
			s.GiveUp("%s", problem)
		case time.Since(began) < limit:
			continue
		case problem != "":
			s.session.Stop("%s. The receiver no longer works (%s): bring it back yourself", problem, absence)
		default:
			s.session.Stop("the receiver did not work again within %s of %s (%s). Look at its log; if it only needs longer, raise --wait-ready",
				limit, flag, absence)
		}
		s.stopOn(s.ctx.Err())
	}
}

// absence says what does not work yet, or is empty. member is a scenario with users from before the fault.
func (s *Scenario) absence(member *Scenario) string {
	a := s.once(&Delivery{Event: s.session.control(), scenario: s})
	if a.unclear() {
		return "a genuine event got: " + s.session.answer(a.Reply)
	}
	if users := member.watched(); len(users) > 0 {
		// Many at once use up the dead connections in a pool.
		errs := make([]error, s.session.Config.Connections)
		s.Each(len(errs), func(i int) { _, errs[i] = s.glance(users[0]) })
		if errors.Is(errs[0], probe.ErrUnknown) && s.makesUsers() {
			return "" // it has forgotten its users, so it may refuse the control for good
		}
		if i := slices.IndexFunc(errs, func(err error) bool { return err != nil && !errors.Is(err, probe.ErrBusy) }); i >= 0 {
			return "the probe's read-user: " + s.session.explainProbe(errs[i])
		}
	}
	// The control may be a repeat, which a receiver can refuse although it is well.
	if !a.Accepted() && (s.session.Sight.Warnings || !a.Calm()) {
		return "a genuine event got: " + s.session.answer(a.Reply)
	}
	return ""
}

// glance reads a user once, when the probe may be down. It says whether the balance is above the opening one.
func (s *Scenario) glance(u *User) (moved bool, err error) {
	_, err = s.askOnce(func(ctx context.Context) error {
		now, err := s.session.Config.Probe.ReadUser(ctx, u.User)
		moved = err == nil && now.Balance.GreaterThan(u.opening.Balance)
		return err
	})
	return moved, err
}

// makesUsers tells a probe that is up from a server that answers 404 while it starts.
func (s *Scenario) makesUsers() bool {
	session := s.session
	if !session.Offers(probe.CreateUser) {
		return false
	}
	_, err := s.askOnce(func(ctx context.Context) error {
		user := probe.User{User: session.IDs.User(), Environment: session.Config.Partner.Environment}
		made, err := session.Config.Probe.CreateUser(ctx, user, session.Amounts.Opening())
		if err == nil {
			session.madeUser(made)
		}
		return err
	})
	return err == nil
}

// IgnoreEffects stops judging the users made so far, in a story about something other than their money.
func (s *Scenario) IgnoreEffects() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, u := range s.users {
		u.watched = false
	}
}

package faults

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/hookcert/hookcert/internal/engine/sender"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/suites/probe"
)

// awaitReturn waits until the receiver and its probe work, and stops the run if they never do.
// problem is what went wrong with the command, if anything; the story then gives up.
func awaitReturn(s *story.Scenario, flag string, problem wording.Message, parts []*part) {
	patience := limit(s.Run.Config)
	if !problem.IsZero() {
		patience = s.Deadline()
	}
	var missing wording.Message
	switch {
	case s.Until(patience, task.SlowestPoll/2, func() bool {
		missing = absence(s, parts[0].Scenario)
		return missing.IsZero()
	}):
		s.GiveUpFor(problem)
		stepAll(parts, time.Now(), "works-again")
	case problem.IsZero():
		s.Run.Stop(wording.Say("did-not-return", patience, flag, missing))
	default:
		s.Run.Stop(wording.Say("left-broken", problem, missing))
	}
	s.StopOn(s.Context().Err())
}

// absence says what does not work yet, or is empty. member is a story with users from before the fault.
func absence(s, member *story.Scenario) wording.Message {
	session := s.Session
	var refused wording.Message
	for instance := range session.Sender.Instances() {
		a := session.Sender.Once(s.Task, sender.Request{Event: session.Control(), Instance: instance})
		got := wording.Say("control-got", s.Run.Answer(a.Reply))
		if a.Unclear() {
			return got
		}
		// The control may be a repeat, which a receiver can refuse although it is well.
		if !a.Accepted() && (session.Receiver.TakesWarnings || !a.Calm()) {
			refused = got
		}
	}
	if users := member.Watched(); len(users) > 0 {
		// Many at once use up the dead connections in a pool.
		errs := make([]error, session.Config.Connections)
		s.Each(len(errs), func(i int) { _, errs[i] = session.Observer.TryUser(s.Task, users[0].User) })
		if errors.Is(errs[0], probe.ErrUnknown) && makesUsers(s) {
			return wording.Message{} // it has forgotten its users, so it may refuse the control for good
		}
		if i := slices.IndexFunc(errs, func(err error) bool { return err != nil && !errors.Is(err, probe.ErrBusy) }); i >= 0 {
			return wording.Say("read-user-got", session.Observer.Explain(errs[i]))
		}
	}
	return refused
}

// makesUsers tells a probe that is up from a server that answers 404 while it starts.
func makesUsers(s *story.Scenario) bool {
	session := s.Session
	if !session.Observer.Offers(probe.CreateUser) {
		return false
	}
	_, err := session.Observer.Once(s.Task, func(ctx context.Context) error {
		user := probe.User{User: session.IDs.User(), Environment: session.Config.Partner.Environment}
		defer session.Observer.MakingUser(user)()
		made, err := session.Config.Probe.CreateUser(ctx, user, session.Amounts.Opening())
		if err == nil {
			session.Observer.MadeUser(made)
		}
		return err
	})
	return err == nil
}

// rose says whether the user's balance can be read, at a time when the probe may be down, and is above the opening one.
func rose(s *story.Scenario, u *story.User) (bool, error) {
	now, err := s.Session.Observer.TryUser(s.Task, u.User)
	return err == nil && now.Balance.GreaterThan(u.Opening()), err
}

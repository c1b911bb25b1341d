package scenario

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/probe"
)

const (
	firstPoll   = 10 * time.Millisecond
	slowestPoll = 500 * time.Millisecond
)

// Applied retries what was refused, and waits until every user is in a right state or the deadline has passed.
// What was seen applied stands from then on. It says whether all was right.
func (s *Scenario) Applied() bool {
	s.Retry()
	return s.Await()
}

// Await is Applied without the retries: it waits for what the receiver has accepted so far.
func (s *Scenario) Await() bool {
	return s.eachWatched(func(u *User) bool { return u.await() })
}

// Await is Scenario.Await for one user, in a story that goes on for others meanwhile.
func (u *User) Await() bool { return !u.watched || u.breach == nil && u.await() }

// Settled ends a story. It waits for the effects that should come, and then proves that no other does:
// a genuine event sent later has been applied, the settle time has passed, and all is still right.
func (s *Scenario) Settled() {
	if !s.Applied() {
		return
	}
	s.yield()
	// With fixtures a fence costs an order, so the run has only one, before its last readings.
	if s.session.Config.Fixtures == nil {
		if problem := s.tryFence(); problem != "" {
			s.GiveUp("%s", problem)
		}
	}
	if len(s.watched()) > 0 {
		s.Pause(s.settle())
		s.eachWatched(func(u *User) bool { return u.confirm("") })
	}
}

// Sweep reads the users of a finished story once more, and charges a late change to it.
func (s *Scenario) Sweep() {
	if s.Ending().Status != "" {
		return
	}
	ending := try(func() { s.eachWatched(func(u *User) bool { return u.confirm("at the end of the run, ") }) })
	// A run that is stopped keeps its finished results.
	if s.ctx.Err() == nil {
		s.end(ending)
	}
}

func (s *Scenario) watched() []*User {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.users), func(u *User) bool { return !u.watched })
}

// eachWatched judges the users side by side. A user that was once wrong stays so.
func (s *Scenario) eachWatched(right func(*User) bool) bool {
	users := s.watched()
	results := make([]bool, len(users))
	s.Each(len(users), func(i int) { results[i] = users[i].breach == nil && right(users[i]) })
	return !slices.Contains(results, false)
}

func (u *User) await() bool {
	s := u.scenario
	began := time.Now()
	var overshotSince time.Time
	for poll := firstPoll; ; poll = min(poll*3/2, slowestPoll) {
		asked := time.Now()
		seen, breach := u.look()
		if breach == nil {
			if poll > firstPoll {
				s.session.progress.Store(time.Now().UnixNano())
			}
			return u.conclude(seen, nil, "")
		}
		if !u.overshot(seen) {
			overshotSince = time.Time{}
		} else if overshotSince.IsZero() {
			overshotSince = asked
		} else if asked.Sub(overshotSince) > s.settle()+2*s.session.Sight.lag {
			return u.conclude(seen, breach, "")
		}
		if asked.Sub(began) > s.deadline() {
			break
		}
		s.Pause(poll)
	}
	// The run's own traffic may have backed a queue up. Only what a later event has overtaken is lost.
	if s.session.Config.Fixtures == nil && s.tryFence() == "" {
		s.Pause(s.settle())
	}
	return u.recheck(fmt.Sprintf("after %s, ", time.Since(began).Round(time.Second)))
}

// confirm judges a state that should be at rest. One that is only on its way there gets the deadline,
// since a queue need not work in order.
func (u *User) confirm(when string) bool {
	seen, breach := u.look()
	switch {
	case breach == nil && when != "" && u.judged:
		return true
	case breach == nil:
		return u.conclude(seen, nil, when)
	case u.overshot(seen):
		return u.recheck(when)
	}
	return u.await()
}

// recheck takes a last reading. That is several calls, between which the state may change, so a wrong one is taken twice.
func (u *User) recheck(when string) bool {
	seen, breach := u.look()
	if breach != nil {
		seen, breach = u.look()
	}
	return u.conclude(seen, breach, when)
}

func (u *User) overshot(seen simulator.Observation) bool {
	u.scenario.mu.Lock()
	defer u.scenario.mu.Unlock()
	return u.ledger.Overshot(seen)
}

// conclude records a reading and what it showed.
func (u *User) conclude(seen simulator.Observation, breach *simulator.Breach, when string) bool {
	s := u.scenario
	s.mu.Lock()
	expected := u.ledger.Expected(seen)
	u.seen = seen
	if u.judged = true; breach == nil {
		u.ledger.Confirm(seen)
	} else {
		expected = cmp.Or(breach.Expected, expected)
		u.breach = &simulator.Breach{Subject: breach.Subject, Message: when + s.session.Clean(breach.Message)}
	}
	s.mu.Unlock()
	s.stepAbout(u, reports.Step{
		Kind: reports.StepReading, Text: s.session.Clean("user " + u.AgentUserID), Wrong: breach != nil,
		Expected: expected, Actual: s.session.Clean(describe(seen)),
	})
	return breach == nil
}

func describe(seen simulator.Observation) string {
	text := "balance " + simulator.FormatChange(seen.Balance)
	if seen.Held != nil && !seen.Held.IsZero() {
		text += ", held " + simulator.FormatChange(*seen.Held)
	}
	if seen.Warnings != nil && *seen.Warnings != 0 {
		text += fmt.Sprintf(", %d warnings", *seen.Warnings)
	}
	if len(seen.Statuses) == 1 {
		for _, statuses := range seen.Statuses {
			text += fmt.Sprintf(", order %s", statuses[0])
		}
	}
	return text
}

// look reads the user and, if the money is right, its orders.
func (u *User) look() (simulator.Observation, *simulator.Breach) {
	s := u.scenario
	seen, err := u.observe()
	if breach := u.vanished(probe.ReadUser, err); breach != nil {
		return seen, breach
	}
	if u.trader != nil {
		return u.trader.look(seen)
	}
	if breach := u.judge(seen); breach != nil || !s.session.Offers(probe.ReadOrder) {
		return seen, breach
	}
	seen.Statuses = map[*simulator.Order][]simulator.Status{}
	for _, order := range u.transfers() {
		err := s.ask(probe.ReadOrder, func(ctx context.Context) (err error) {
			seen.Statuses[order.Order], err = s.session.Config.Probe.ReadOrder(ctx, u.User, order.stored)
			return err
		})
		if breach := u.vanished(probe.ReadOrder, err); breach != nil {
			return seen, breach
		}
	}
	seen.Unknown = s.session.unknownStatuses()
	return seen, u.judge(seen)
}

func (s *Session) unknownStatuses() []simulator.Status {
	return slices.DeleteFunc([]simulator.Status{simulator.Processing, simulator.Success, simulator.Failed, simulator.Reversed}, s.Config.Probe.Knows)
}

// vanished explains a user or an order that cannot be found. Only after a kill is that the receiver's doing.
func (u *User) vanished(op probe.Operation, err error) *simulator.Breach {
	if err == nil {
		return nil
	}
	if !errors.Is(err, probe.ErrUnknown) || !u.scenario.killed {
		u.scenario.blameProbe(op, err)
	}
	return &simulator.Breach{Subject: "balance", Message: "the user or its order no longer exists: it was kept only in memory"}
}

// observe reads the user's changes since its opening.
func (u *User) observe() (simulator.Observation, error) {
	now, err := u.read()
	if err != nil {
		return simulator.Observation{}, err
	}
	seen := simulator.Observation{Balance: now.Balance.Sub(u.opening.Balance)}
	if now.Held != nil && u.opening.Held != nil {
		seen.Held = new(now.Held.Sub(*u.opening.Held))
	}
	if now.Warnings != nil && u.opening.Warnings != nil && u.scenario.session.Config.Fixtures == nil {
		seen.Warnings = new(*now.Warnings - *u.opening.Warnings)
	}
	return seen, nil
}

func (u *User) judge(seen simulator.Observation) *simulator.Breach {
	u.scenario.mu.Lock()
	defer u.scenario.mu.Unlock()
	return u.ledger.Judge(seen)
}

func (u *User) transfers() []*Order {
	u.scenario.mu.Lock()
	defer u.scenario.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(u.orders), func(o *Order) bool { return o.Original != nil })
}

// Breach is what was wrong with the user, or nil.
func (u *User) Breach() *simulator.Breach {
	u.scenario.mu.Lock()
	defer u.scenario.mu.Unlock()
	return u.breach
}

// Warned is by how much the user's count of warnings had risen at the last reading.
func (u *User) Warned() int {
	u.scenario.mu.Lock()
	defer u.scenario.mu.Unlock()
	if u.seen.Warnings == nil {
		return 0
	}
	return *u.seen.Warnings
}

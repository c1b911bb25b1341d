package scenario

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/probe"
)

// scouts is how many events may be spent on waiting for an outage to begin.
const scouts = 8

// DuringOutage takes the receiver's storage away, makes one attempt at each event, brings the storage back
// whatever happens, and waits until the receiver works again.
func (s *Scenario) DuringOutage(events ...simulator.Event) []*Delivery {
	p := &part{point: atOutage, shots: shotsOf(events)}
	s.meet(p)
	return s.takeIn(p.shots)
}

// outage takes the storage away for the parts.
func (s *Scenario) outage(parts []*part) {
	session := s.session
	orders := make([]*Order, scouts)
	s.Each(scouts, func(i int) { orders[i] = s.NewUser().Order(Spec{Direction: simulator.Out}) })

	var problem string
	var bitten bool
	func() {
		defer func() {
			noteFault(parts, time.Now(), "ran --recover-cmd")
			if failure := session.command("--recover-cmd", session.Config.Recover, session.faultLimit()); failure != "" {
				problem = cmp.Or(problem, failure)
				session.Note("The receiver's storage may still be away: %s.", failure)
			}
		}()
		noteFault(parts, time.Now(), "ran --outage-cmd")
		if problem = session.command("--outage-cmd", session.Config.Outage, session.Config.Timeout); problem != "" {
			return
		}
		if bitten = s.awaitOutage(orders); bitten {
			s.Each(len(parts), func(i int) { parts[i].scenario.fireAll(parts[i].shots, "during the outage") })
			if slices.ContainsFunc(parts, func(p *part) bool { return anyAccepted(p.shots) }) {
				s.Pause(s.settle() / 2) // a worker must meet the outage too
			}
		}
	}()
	s.awaitReturn("--recover-cmd", problem, parts)
	if !bitten {
		s.GiveUp("--outage-cmd ran, but for %s the receiver went on applying events, so no outage was tested. "+
			"The command must stop, or cut off, the database that holds the balances", s.deadline())
	}
}

// awaitOutage sends events, ever more slowly, until one is not applied: the command may return before it bites.
func (s *Scenario) awaitOutage(orders []*Order) bool {
	for i, order := range orders {
		s.Pause(simulator.Backoff(i+1, s.deadline()) / 2 * time.Duration(min(i, 1)))
		a := s.once(&Delivery{Event: order.Success(), scenario: s})
		if a.turnedAway() || a.Accepted() && !s.stillWrites(order.Owner) {
			return true
		}
	}
	return false
}

// stillWrites says whether the user's balance can be read, and moves within the settle time.
func (s *Scenario) stillWrites(u *User) bool {
	for began := time.Now(); time.Since(began) < max(s.settle(), time.Second); s.Pause(5 * firstPoll) {
		if moved, err := s.glance(u); moved || err != nil && !errors.Is(err, probe.ErrBusy) {
			return moved
		}
	}
	return false
}

// fireAll sends the shots side by side. One that a rate limit turns away has not met the fault, so it goes again.
func (s *Scenario) fireAll(shots []*shot, says string) {
	s.Each(len(shots), func(i int) {
		shot := shots[i]
		shot.delivery = s.enter(Delivery{Event: shot.event, Says: says})
		shot.attempt = s.once(shot.delivery)
		for again := 0; !shot.attempt.Accepted() && !shot.attempt.turnedAway(); again++ {
			if again == mostResends || shot.attempt.RetryAfter() > longestRetryAfter {
				s.GiveUp("a rate limit kept %s from the receiver. Lower --rate, or exempt this machine from the limit", shot.delivery)
			}
			s.Pause(max(shot.attempt.RetryAfter(), slowestPoll))
			shot.attempt = s.once(shot.delivery)
		}
	})
}

func anyAccepted(shots []*shot) bool {
	return slices.ContainsFunc(shots, func(shot *shot) bool { return shot.attempt.Accepted() })
}

// WhileBroken makes writes to the user's balance fail, makes one attempt at each event, and mends the user
// whatever happens. moved says that the balance rose above the opening one all the same.
func (u *User) WhileBroken(events ...simulator.Event) (sent []*Delivery, moved bool) {
	s, session := u.scenario, u.scenario.session
	shots, offered := shotsOf(events), true
	func() {
		// A break that failed or was interrupted may still have taken hold.
		defer func() {
			if offered {
				u.mend()
			}
		}()
		err := s.ask(probe.BreakUser, func(ctx context.Context) error {
			// A break that Ctrl-C cut short could take hold after the mend.
			ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*session.Config.Timeout)
			defer cancel()
			return session.Config.Probe.BreakUser(ctx, u.User)
		})
		if offered = !errors.Is(err, probe.ErrNotOffered); !offered {
			s.Skip(NeedsBreakUser)
		} else if err != nil {
			s.blameProbe(probe.BreakUser, err)
		}
		s.noteFault(time.Now(), "ran break-user")
		if s.fireAll(shots, "while the user was broken"); !anyAccepted(shots) {
			return
		}
		s.letWorkerTry()
		moved, _ = s.glance(u) // the user's row may be locked for readers too
	}()
	return s.takeIn(shots), moved
}

// NeedsBreakUser is why a story that breaks a user is skipped.
const NeedsBreakUser = "needs a probe that offers break-user and mend-user"

// letWorkerTry waits until a queue has come to what it was given. A job that fails may hold up the fence behind it.
func (s *Scenario) letWorkerTry() {
	s.yield()
	select {
	case <-s.session.nextFence().done:
	case <-time.After(s.deadline() / 3):
	case <-s.ctx.Done():
	}
	s.Pause(s.settle() / 4)
}

// mend works after Ctrl-C too.
func (u *User) mend() {
	s, session := u.scenario, u.scenario.session
	ctx, cancel := context.WithTimeout(context.WithoutCancel(s.ctx), 2*session.Config.Timeout)
	defer cancel()
	err := session.Config.Probe.MendUser(ctx, u.User)
	for err != nil && !errors.Is(err, probe.ErrNotOffered) && sleep(ctx, slowestPoll) == nil {
		err = session.Config.Probe.MendUser(ctx, u.User)
	}
	if err != nil {
		session.Note("User %s may still be broken (mend-user: %s).", session.Clean(u.AgentUserID), session.explainProbe(err))
		s.blameProbe(probe.MendUser, err)
	}
	s.noteFault(time.Now(), "ran mend-user")
}

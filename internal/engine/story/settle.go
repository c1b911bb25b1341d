package story

import (
	"slices"
	"time"

	"github.com/hookcert/hookcert/internal/engine/observer"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
)

// Applied retries what was refused, and waits until every user is in a right state or the deadline has passed.
// What was seen applied stands from then on. It says whether all was right.
func (s *Scenario) Applied() bool {
	s.Retry()
	return s.Await()
}

// Await is Applied without the retries: it waits for what the receiver has accepted so far.
func (s *Scenario) Await() bool {
	if s.awaitWithOthers != nil {
		return s.awaitWithOthers()
	}
	s.Session.Supply.Await(s)
	return s.eachWatched((*User).await)
}

// AwaitUser is Await for one user, in a story that goes on for others meanwhile.
func AwaitUser(u *User) bool { return !u.watched || !u.wrong() && u.await() }

// Settle waits for the effects that should come, and then proves that no other does: a genuine event
// sent later has been applied, the settle time has passed, and all is still right.
func (s *Scenario) Settle() {
	var settled bool
	s.locked(func() { settled = s.settled })
	if settled {
		return
	}
	defer s.locked(func() { s.settled = true })
	s.Retry()
	lastSent := time.Now()
	// With fixtures a fence costs an order, so the run has only one, before its last readings.
	var fence *observer.Fence
	if !s.Session.Supply.Scarce() {
		fence = s.Session.fences.Next()
	}
	if s.Options.OnSettle != nil {
		defer s.Options.OnSettle()()
	}
	if !s.Await() {
		return
	}
	s.Yield()
	if fence != nil {
		s.WaitFor(fence.Done)
		s.GiveUpFor(fence.Problem)
	}
	if len(s.Watched()) > 0 {
		s.Pause(s.watchTime(lastSent))
		s.eachWatched(func(u *User) bool { return u.confirm(wording.Message{}) })
	}
}

// AwaitLateJob reads the user again while it is not as wanted, if the receiver works late. Settle waits only for what
// the ledger demands, and in a queue that does not work in order the fence can overtake any other effect.
func AwaitLateJob(u *User, wanted func() bool) {
	s := u.scenario
	lag := s.Session.Receiver.Lag
	for range 3 {
		if lag <= task.FirstPoll || u.wrong() || wanted() {
			return
		}
		s.Pause(min(2*lag, s.Deadline()/3))
		ReadNow(u, wording.Message{})
	}
}

// ReadAgain reads the users of a finished story once more, and charges a late change to it.
func (s *Scenario) ReadAgain() {
	s.LookLast()
	if s.Ending().Early() {
		return
	}
	ending := s.Do(func() {
		s.eachWatched(func(u *User) bool { return u.confirm(wording.Say("at-the-end")) })
	})
	// A run that is stopped keeps its finished results.
	if s.Context().Err() == nil {
		s.End(ending)
	}
}

// eachWatched judges the users side by side. A user that was once wrong stays so.
func (s *Scenario) eachWatched(right func(*User) bool) bool {
	users := s.Watched()
	results := make([]bool, len(users))
	s.Each(len(users), func(i int) { results[i] = !users[i].wrong() && right(users[i]) })
	return !slices.Contains(results, false)
}

func (u *User) await() bool {
	s, session := u.scenario, u.scenario.Session
	u.awaitDead()
	began := time.Now()
	var overshotSince time.Time
	for waited := range s.pollEffect {
		asked, reading := time.Now(), u.look()
		if reading.right() {
			session.sawEffect(waited)
			return u.conclude(reading, wording.Message{})
		}
		if !u.overshot(reading) {
			overshotSince = time.Time{}
		} else if overshotSince.IsZero() {
			overshotSince = asked
		} else if asked.Sub(overshotSince) > s.SettleTime()+2*session.Receiver.Lag {
			return u.conclude(reading, wording.Message{})
		}
		if waited > s.untilFence() {
			break
		}
	}
	// The run's own traffic may have backed a queue up. Only what a later event has overtaken is lost.
	if !session.Supply.Scarce() && s.awaitFence().IsZero() {
		// If the run has failed meanwhile, the wait may be long enough already.
		s.Until(s.SettleTime(), quickPoll, func() bool {
			patience := s.patience()
			return patience < s.Deadline() && time.Since(began) > patience+s.SettleTime()
		})
	}
	return !u.wrong() && u.awaitLate(began)
}

// awaitDead gives a queue time for the user's latest event, if that is DEAD. No reading need show it, so the next
// event could overtake it and never meet a DEAD order.
func (u *User) awaitDead() {
	s := u.scenario
	if s.Session.Receiver.Lag <= task.FirstPoll {
		return
	}
	var due time.Time
	s.locked(func() {
		for _, d := range s.deliveries {
			switch {
			case d.owner != u:
			case d.Event.Status == simulator.Dead && d.Kind.Binding():
				due = d.Last.Sent.Add(min(s.Session.Config.Settle/2, s.SettleTime()))
			default:
				due = time.Time{}
			}
		}
	})
	s.Pause(time.Until(due))
}

// confirm judges a state that should be at rest. One that is only on its way there gets the deadline,
// since a queue need not work in order.
func (u *User) confirm(when wording.Message) bool {
	switch reading := u.look(); {
	case reading.right() && !when.IsZero() && u.books.Read:
		return true
	case reading.right():
		return u.conclude(reading, when)
	case u.overshot(reading):
		return ReadNow(u, when)
	}
	return u.await()
}

// ReadNow judges the user as it is. A reading is several calls, between which the state may change,
// so a wrong one is taken twice.
func ReadNow(u *User, when wording.Message) bool {
	if !u.watched || u.wrong() {
		return !u.wrong()
	}
	reading := u.look()
	if !reading.right() {
		reading = u.look()
	}
	return u.conclude(reading, when)
}

// ReadSoon is ReadNow that gives a wrong state the settle time to pass, since money and status may change apart.
func ReadSoon(u *User, when wording.Message) bool {
	if u.watched && !u.wrong() {
		var r reading
		if s := u.scenario; s.Until(s.SettleTime(), task.SlowestPoll, func() bool { r = u.look(); return r.right() }) {
			return u.conclude(r, when)
		}
	}
	return ReadNow(u, when)
}

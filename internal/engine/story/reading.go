package story

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/ledger"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/probe"
)

// reading is a user's state that is not yet on record, and how it compares with the ledger.
type reading struct {
	record.Read
	mismatch *ledger.Mismatch
}

func (r reading) right() bool { return r.mismatch == nil && !r.Vanished }

// look reads the user and, if the money is right, its orders.
func (u *User) look() reading {
	session := u.scenario.Session
	seen, err := Observe(u)
	if err != nil {
		return u.vanished(probe.ReadUser, err)
	}
	money := u.compare(seen)
	if !money.right() || !session.Observer.Offers(probe.ReadOrder) {
		return money
	}
	seen.Statuses, err = u.readOrders()
	if err != nil {
		return u.vanished(probe.ReadOrder, err)
	}
	seen.Unknown = u.unknownStatuses()
	return u.compare(seen)
}

// unknownStatuses lists those that the probe cannot show.
func (u *User) unknownStatuses() []simulator.Status {
	named := []simulator.Status{simulator.Processing, simulator.Success, simulator.Failed, simulator.Reversed}
	return slices.DeleteFunc(named, u.scenario.Session.Config.Probe.Knows)
}

// readOrders reads the user's transfers side by side. One that the partner's own code made may be missing.
func (u *User) readOrders() (map[string][]simulator.Status, error) {
	s, observer, orders := u.scenario, u.scenario.Session.Observer, Transfers(u)
	statuses, errs := map[string][]simulator.Status{}, make([]error, len(orders))
	s.Each(len(orders), func(i int) {
		order, read := orders[i], observer.ReadOrder
		if order.started {
			read = observer.FindOrder
		}
		found, err := read(s.Task, u.User, order.stored)
		if err == nil {
			s.Session.Orders.Read(order.Order, found)
			s.locked(func() { statuses[order.No] = found })
		} else if !order.started {
			errs[i] = err
		}
	})
	return statuses, cmp.Or(errs...)
}

// vanished explains a user or an order that cannot be found. Only after a kill is that the receiver's doing.
func (u *User) vanished(op probe.Operation, err error) reading {
	s := u.scenario
	if !errors.Is(err, probe.ErrUnknown) || !slices.Contains(Ask(s, (*judge.Model).Faults), record.Kill) {
		s.Session.Observer.Blame(s.Task, op, err)
	}
	return reading{Read: record.Read{User: u.id, Vanished: true}}
}

// Observe reads the user's changes since its opening, and puts nothing on record.
func Observe(u *User) (record.Read, error) {
	s := u.scenario
	now, err := s.Session.Observer.ReadUser(s.Task, u.User)
	if err != nil {
		return record.Read{}, err
	}
	seen := record.Read{User: u.id, Balance: now.Balance.Sub(u.opening.Balance)}
	if now.Held != nil && u.opening.Held != nil {
		seen.Held = new(now.Held.Sub(*u.opening.Held))
	}
	if now.Warnings != nil && u.opening.Warnings != nil && !s.terms.SharesUsers {
		seen.Warnings = new(*now.Warnings - *u.opening.Warnings)
	}
	return seen, nil
}

// compare reads the platform's books after the partner's, so that they hold all that the partner can know.
func (u *User) compare(seen record.Read) reading {
	if u.follower != nil {
		seen.Platform = u.follower.Platform()
	}
	return reading{seen, Ask(u.scenario, func(*judge.Model) *ledger.Mismatch { return u.books.Compare(&seen) })}
}

func (u *User) overshot(r reading) bool {
	return Ask(u.scenario, func(*judge.Model) bool { return u.books.Overshot(&r.Read) })
}

// fact completes a reading with what the judge needs to explain it.
func (u *User) fact(r reading, when wording.Message) *record.Read {
	fact, s := r.Read, u.scenario
	fact.AtMs, fact.When, fact.Deadline, fact.Calls = s.Run.Elapsed(time.Now()), when, s.Deadline(), u.calls()
	return &fact
}

// conclude puts a reading on record, and says whether it was right.
func (u *User) conclude(r reading, when wording.Message) bool {
	s, fact := u.scenario, u.fact(r, when)
	// The judge has the last word, since an event may have been accepted meanwhile.
	right := Ask(s, func(*judge.Model) bool {
		s.append(fact)
		return u.books.Mismatch == nil && !u.books.Vanished
	})
	if !right {
		s.ShowCalls(u.AgentUserID)
	}
	return right
}

// ReadHold sees what making the order did to its user, who has no other.
// With mayCome it waits for a hold that shows late.
func ReadHold(order *Order, mayCome bool) (hold ledger.Hold, seen record.Read) {
	s := order.Owner.scenario
	s.Until(s.SettleTime(), 5*task.FirstPoll, func() bool {
		var err error
		seen, err = Observe(order.Owner)
		s.Session.Observer.Blame(s.Task, probe.ReadUser, err)
		return !mayCome || !seen.Balance.IsZero()
	})
	hold.Balance = seen.Balance.Div(order.Amount).Round(0).IntPart()
	if seen.Held != nil {
		hold.Held = seen.Held.Div(order.Amount).Round(0).IntPart()
	}
	return hold, seen
}

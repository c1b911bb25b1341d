package faults

import (
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/sender"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/sending"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/probe"
)

// trialEvents is how many events may be spent on waiting for an outage to begin.
const trialEvents = 8

// Outage takes the receiver's storage away, brings it back whatever happens, and waits until the receiver works again.
// The story must have met AfterRestarts before it made its users, so that what a kill does is not laid at this door.
func Outage(s *story.Scenario, moments Moments) {
	(&part{Scenario: s, Moments: moments}).share(atOutage, record.Outage, outage)
}

func outage(s *story.Scenario, parts []*part) {
	run := s.Run
	orders := make([]*story.Order, trialEvents)
	s.Each(trialEvents, func(i int) { orders[i] = trialOrder(s) })
	leadUp(s, parts)
	var meanwhile sync.WaitGroup
	meanwhile.Go(func() { each(s, parts, func(m Moments) func() { return m.Meanwhile }) })
	defer meanwhile.Wait()
	var problem wording.Message
	var begun bool
	func() {
		defer func() {
			stepAll(parts, time.Now(), "ran-command", "--recover-cmd")
			if failure := Command(run, "--recover-cmd", run.Config.Recover, limit(run.Config)); !failure.IsZero() {
				problem = wording.Join("full-stop", problem, failure)
				run.Note("storage-may-be-away", failure)
			}
		}()
		stepAll(parts, time.Now(), "ran-command", "--outage-cmd")
		problem = Command(run, "--outage-cmd", run.Config.Outage, run.Config.Timeout)
		if !problem.IsZero() {
			return
		}
		begun = awaitOutage(s, orders)
		if begun {
			each(s, parts, func(m Moments) func() { return m.During })
			// A worker must meet the outage too.
			meanwhile.Wait()
			if slices.ContainsFunc(parts, (*part).leftWork) {
				s.Pause(max(s.SettleTime()/4, min(2*s.Session.Receiver.Lag, s.Session.Slowest()*5/4)))
			}
		}
	}()
	awaitReturn(s, "--recover-cmd", problem, parts)
	s.Session.BeginClosing(s.Users())
	if !begun {
		s.GiveUp("no-outage", s.Deadline())
	}
}

// trialOrder is nil for a partner that has no orders with a webhook.
func trialOrder(s *story.Scenario) *story.Order {
	if !s.Session.Receiver.TakesFunds {
		return nil
	}
	return s.NewUser().Order(story.Spec{Direction: simulator.Out})
}

// leftWork says whether the receiver may have put something of the part's off for later.
func (p *part) leftWork() bool {
	return p.JustBefore != nil || slices.ContainsFunc(p.Deliveries(), func(d *story.Delivery) bool {
		return story.Setting(d).During == record.Outage && d.Last.Accepted()
	})
}

// awaitOutage sends events, ever more slowly, until one is not applied: the command may return before it takes hold.
func awaitOutage(s *story.Scenario, orders []*story.Order) bool {
	for i, order := range orders {
		s.Pause(sending.Backoff(i+1, s.Deadline()) / 2 * time.Duration(min(i, 1)))
		event := s.Session.Control()
		if order != nil {
			event = order.Success()
			s.Session.API.Announce(event)
		}
		a := s.Session.Sender.Once(s.Task, sender.Request{Event: event})
		if turnedAway(a) || a.Accepted() && order != nil && !stillWrites(s, order.Owner) {
			return true
		}
	}
	return false
}

// stillWrites says whether the user's balance can be read, and moves within the settle time.
func stillWrites(s *story.Scenario, u *story.User) (moved bool) {
	s.Until(max(s.SettleTime(), time.Second), 5*task.FirstPoll, func() bool {
		var err error
		moved, err = rose(s, u)
		return moved || err != nil && !errors.Is(err, probe.ErrBusy)
	})
	return moved
}

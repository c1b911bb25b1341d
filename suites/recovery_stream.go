package suites

import (
	"slices"

	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/internal/scenario"
)

const (
	// A stream has this many events ready for each kill, spread over users so that no row lock lines them up.
	streamLength, ordersPerUser = 40, 8
	// Kills go on until wantedHits of them fell within the window, or there were mostKills.
	wantedHits, mostKills = 2, 4
)

// killAmidTraffic kills the receiver under a stream of events until enough kills fell close to one.
// afterwards does what the platform does about the events that were sent.
func (s scene) killAmidTraffic(after string, next eventMaker, afterwards func(scenario.Kill)) {
	s.needRestart()
	var ready []simulator.Event
	var seen scenario.Kill
	kills, hits := 0, 0
	for kills < mostKills && hits < wantedHits {
		ready = append(ready, s.stream(streamLength-len(ready), next)...)
		kill := s.RestartAmid(ready)
		ready = slices.DeleteFunc(ready, func(e simulator.Event) bool {
			return slices.ContainsFunc(kill.Sent, func(d *scenario.Delivery) bool { return d.Event.Key() == e.Key() })
		})
		if afterwards(kill); !s.rests(after) {
			return
		}
		if !kill.Seen {
			break
		}
		if seen, kills = kill, kills+1; kill.Hit {
			hits++
		}
	}
	s.outlasts(after)
	s.NeedKill(seen)
	s.Remark("%d of %d kills fell within %s of an event", hits, kills, scenario.KillWindow)
}

// eventMaker makes the event for a place in a stream.
type eventMaker func(user *scenario.User, place int) simulator.Event

func credit(user *scenario.User, _ int) simulator.Event {
	return user.Order(scenario.Spec{Direction: out}).Success()
}

func (s scene) refundOrWarning(user *scenario.User, place int) simulator.Event {
	if sight := s.Session().Sight; place%2 == 1 && sight.Warnings && sight.CountsWarnings {
		return user.Warning()
	}
	return user.Order(scenario.Spec{Direction: in}).Failure()
}

// stream makes at least n events, with the users taking turns.
func (s scene) stream(n int, next eventMaker) []simulator.Event {
	each := min(ordersPerUser, s.Session().Amounts.Room())
	users := max(0, (n+each-1)/each)
	events := make([]simulator.Event, users*each)
	s.Each(users, func(i int) {
		user := s.NewUser()
		for j := range each {
			order := func() { events[j*users+i] = next(user, j*users+i) }
			if !s.Optionally(order) { // a partner may limit a user's pending orders
				user = s.NewUser()
				order()
			}
		}
	})
	return events
}

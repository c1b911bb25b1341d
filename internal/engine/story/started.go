package story

import (
	"slices"

	"github.com/hookcert/hookcert/internal/agentapi"
	"github.com/hookcert/hookcert/internal/engine/platform"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/probe"
)

// Start has the partner's own code make an order, and waits for its call. adopt is given the start before the user's
// next one may begin, and returns the order as the call has made it.
func Start(u *User, start probe.Start, fault agentapi.Fault, adopt func(*platform.Started) *simulator.Order) *Order {
	s := u.scenario
	u.starting.Lock()
	defer u.starting.Unlock()
	started := s.Session.API.Start(s.Task, start, fault)
	if started.MayCallLater() {
		s.Append(&record.Uncalled{User: u.id, Problem: started.Problem})
	}
	order := adopt(started)
	s.NeedEnvironment(order)
	s.Session.Observer.MadeOrder(order.No)
	s.OnEnd(func() { s.ShowCalls(u.AgentUserID) })
	adopted := Adopt(u, order, AsStored(order), false)
	s.locked(func() { adopted.started = true })
	return adopted
}

// NeedEnvironment skips a story whose order is in an environment that the run may send no events for.
func (s *Scenario) NeedEnvironment(order *simulator.Order) {
	if !s.Session.Config.MaySend(order.Partner.Environment) {
		s.Skip("production-needs-yes")
	}
}

// AddFollowed gives a followed user an order that the partner's own code has made.
func AddFollowed(u *User, order *simulator.Order) *Order {
	u.scenario.Session.Observer.MadeOrder(order.No)
	return u.add(&Order{Order: order, stored: AsStored(order), started: true}, &record.Opened{Followed: true})
}

// ShowCalls adds the partner's calls about a user, of any story, to the timeline. It does so once for each user.
func (s *Scenario) ShowCalls(agentUserID string) {
	s.mu.Lock()
	shown := slices.Contains(s.callsShown, agentUserID)
	s.callsShown = append(s.callsShown, agentUserID)
	s.mu.Unlock()
	if api := s.Session.API; api != nil && !shown {
		for _, call := range api.Calls(agentUserID) {
			s.Step(record.CallStep(call, s.Run.Elapsed(call.Came)))
		}
	}
}

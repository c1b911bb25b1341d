package platform

import (
	"errors"
	"slices"
	"time"

	"github.com/hookcert/hookcert/internal/agentapi"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/probe"
)

// UncalledSince is the time of the user's latest start, if the partner has taken more starts than it has called for.
// Otherwise it is zero. Such an order may wait in an outbox, and hookcert does not know its number.
func (a *API) UncalledSince(agentUserID string) (latest time.Time) {
	if a == nil {
		return latest
	}
	a.mu.Lock()
	starts := slices.Clone(a.asked[agentUserID])
	a.mu.Unlock()
	taken := slices.DeleteFunc(starts, func(s *Started) bool { return !s.mayBeStored() })
	if len(taken) == 0 {
		return latest
	}
	numbers := map[string]bool{}
	for _, call := range a.Calls(agentUserID) {
		if call.MakesOrder() {
			numbers[call.OrderNo] = true
		}
	}
	if len(numbers) >= len(taken) {
		return latest
	}
	return taken[len(taken)-1].began
}

// MayCallLater says that the wait for a call has ended, though the partner never said no.
func (s *Started) MayCallLater() bool { return s.Declined && s.mayBeStored() }

// mayBeStored says whether the start may have left an order. One that failed did, if it failed at another platform.
func (s *Started) mayBeStored() bool {
	err := s.failure()
	declined := errors.Is(err, probe.ErrRefused) || errors.Is(err, probe.ErrNotOffered)
	return !s.MetFault.Load() && (err == nil || !declined && (s.cutShort || s.api.mayCallElsewhere(s.user)))
}

// EndFaults lets the user's calls through from now on. An order that is new then fails, which moves no money.
func (a *API) EndFaults(agentUserID string) {
	a.Release(agentUserID)
	a.Aim(agentUserID, agentapi.Fault{Outcome: simulator.Failed})
}

// Astray says why no more orders are started, or is empty. A backend whose first start led to no call here
// may be sending its calls to the real platform.
func (a *API) Astray() wording.Message {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.astray
}

// MadeOrderSince says whether a call that no start asked for has made an order for the user since that time.
func (a *API) MadeOrderSince(agentUserID string, since time.Time) bool {
	return a != nil && slices.ContainsFunc(a.Calls(agentUserID), func(c agentapi.Call) bool {
		return c.MadeOrder && c.Fault == nil && !c.Came.Before(since)
	})
}

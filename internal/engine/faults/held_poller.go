package faults

import (
	"slices"
	"time"

	"github.com/hookcert/hookcert/internal/agentapi"
	"github.com/hookcert/hookcert/internal/engine/record"
)

// keepPollerOut silences the API about an event that has brought the receiver to its write with no query.
// A poller would make up for it if it is acknowledged and lost, and so hide the fate of events that no query can bring.
func (h *Held) keepPollerOut() {
	session := h.s.Session
	open := slices.IndexFunc(h.sends, func(one *heldSend) bool { return !one.answered() })
	// A queue may leave a failed job to its poller.
	if session.API == nil || open < 0 || h.Fault == record.LockRival || session.Receiver.Lag > 0 {
		return
	}
	one := h.sends[open]
	if d := one.delivery; d.Event.Order != nil && d.Kind.Binding() && !h.queried(one.began, time.Now()) {
		session.API.Silence(d.Event.Order.No)
		one.silenced = true
	}
}

// letPollerIn ends the silence for a receiver that may need the platform's word after all: it refused the event and
// its retry, or it asked once it had the row and before it answered.
func (h *Held) letPollerIn() {
	for _, one := range h.sends {
		last := one.delivery.Last
		if one.silenced && (!last.Accepted() || h.queried(h.released, last.Sent.Add(last.Took))) {
			h.s.Session.API.Announce(one.delivery.Event)
		}
	}
}

func (h *Held) queried(after, before time.Time) bool {
	return slices.ContainsFunc(h.s.Session.API.Calls(h.User.AgentUserID), func(c agentapi.Call) bool {
		return c.IsQuery() && c.Came.After(after) && c.Came.Before(before)
	})
}

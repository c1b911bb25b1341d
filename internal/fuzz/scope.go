package fuzz

import (
	"slices"
	"strings"

	"github.com/hookcert/hookcert/internal/engine/faults"
	"github.com/hookcert/hookcert/internal/engine/history"
	"github.com/hookcert/hookcert/internal/engine/loop"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/fuzz/internal/plans"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
)

// findKinds learns which kinds of order the partner starts, in a run that serves the API.
// It returns what went wrong, if the probe offers a start that could not be followed.
func (st *stage) findKinds() (problem wording.Message) {
	session := st.session
	if session.API == nil || !session.Stopped().IsZero() {
		return problem
	}
	ending := session.PlayUrgent("kinds", func(s *story.Scenario) {
		st.kinds = loop.Offered(s, loop.Kinds...)
		var missing []string
		for _, kind := range loop.Kinds {
			if !slices.Contains(st.kinds, kind) {
				missing = append(missing, string(kind))
			}
		}
		if missing != nil {
			session.Note("kinds-not-searched", strings.Join(missing, ", "))
		}
	}).Ending()
	// Later on, a partner that only confirms events by a query would seem to poll, once a bad event names a pending order.
	st.polls = session.API.Polled(false)
	if ending.Status == reports.Skipped {
		session.Note("loop-not-searched", ending.Reason)
		return problem
	}
	return ending.Reason
}

func (s *search) historyScope() history.Scope {
	receiver := s.session.Receiver
	return history.Scope{
		Amounts: s.session.Amounts, Funds: receiver.TakesFunds || receiver.KnowsOrders && !receiver.OrdersByAPI,
		Warnings: receiver.KnowsOrders || receiver.TakesWarnings,
		Crowds:   s.session.Config.Rate == 0 && s.options.Caps == Caps{},
	}
}

// loopScope leaves the fault out if the probe has turned out not to offer it.
func (s *search) loopScope(fault record.Fault, holds bool) plans.Scope {
	if !faults.Possible(s.session, fault) {
		fault = ""
	}
	return plans.Scope{Amounts: s.session.Amounts, Kinds: s.kinds, Fault: fault, Holds: holds, Polls: s.polls}
}

// drawLoop returns the n-th case of the loop that can be played beside others. One in six has a broken user.
func (s *search) drawLoop(n int) script {
	var fault record.Fault
	if n%6 == 5 {
		fault = record.BrokenUser
	}
	return orders{plans.Generate(s.session.Config.Seed, n, s.loopScope(fault, false))}
}

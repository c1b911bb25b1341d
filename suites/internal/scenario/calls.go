package scenario

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/shopspring/decimal"

	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/simulator/agentapi"
)

// An HTTP client that resends by itself does so within this time of a dropped connection.
const straightAfter = 2 * time.Second

// Calls lists the partner's calls about the user, oldest first.
func (t *Trader) Calls() []agentapi.Call { return t.platform.api.Calls(t.AgentUserID) }

func (t *Trader) transferCalls() []agentapi.Call {
	return slices.DeleteFunc(t.Calls(), func(c agentapi.Call) bool { return !c.IsTransfer() })
}

// Traders lists those of all the run's scenarios.
func (s *Session) Traders() []*Trader {
	if s.platform == nil {
		return nil
	}
	s.platform.mu.Lock()
	defer s.platform.mu.Unlock()
	return slices.Clone(s.platform.traders)
}

// SharedNumber describes a number of this user's that another transfer of the run has too, or is empty.
func (t *Trader) SharedNumber() string {
	own := t.transferCalls()
	for _, other := range t.scenario.session.Traders() {
		for _, theirs := range other.transferCalls() {
			for _, call := range own {
				if call.OrderNo != "" && call.OrderNo == theirs.OrderNo && (other != t || !sameAmount(call, theirs)) {
					return t.clean("two transfers were sent under one agentOrderNo, %s: %s, and %s",
						call.OrderNo, transferOf(theirs), transferOf(call))
				}
			}
		}
	}
	return ""
}

func sameAmount(a, b agentapi.Call) bool {
	x, errX := decimal.NewFromString(a.Amount)
	y, errY := decimal.NewFromString(b.Amount)
	return errX != nil || errY != nil || x.Equal(y)
}

func transferOf(c agentapi.Call) string {
	return fmt.Sprintf("%s %s for user %s", c.Direction, c.Amount, c.AgentUserID)
}

func (t *Trader) clean(format string, args ...any) string {
	return t.scenario.session.Clean(fmt.Sprintf(format, args...))
}

// erred says whether a transfer call got an error that leaves its fate open, which the platform's sources read in two ways.
func (t *Trader) erred() bool {
	return slices.ContainsFunc(t.transferCalls(), func(c agentapi.Call) bool {
		return c.HTTPStatus == http.StatusInternalServerError || c.Code == agentapi.ServiceUnavailable || c.Code == agentapi.NonceReused
	})
}

// mayHaveTakenErrorForFailure says whether that reading could have set the partner's books apart from the platform's.
// It cannot where the one order did fail.
func (t *Trader) mayHaveTakenErrorForFailure() bool {
	orders := t.platform.api.Orders(t.AgentUserID)
	return t.erred() && (len(orders) != 1 || orders[0].Status != simulator.Failed)
}

func (t *Trader) wrongMoney() string {
	if t.mayHaveTakenErrorForFailure() {
		return ""
	}
	return t.discord()
}

func (t *Trader) errorTakenForFailure() string {
	if discord := t.discord(); discord != "" && t.mayHaveTakenErrorForFailure() {
		return discord + ". That is only a warning, since the sources disagree: the Java SDK's README takes an API error for failure, the PHP SDK's guide for an unknown result"
	}
	return ""
}

// discord describes how the partner's books and the platform's came to differ, or is empty.
func (t *Trader) discord() string {
	if !t.watched {
		return ""
	}
	calls := t.transferCalls()
	for i, call := range calls {
		if slices.ContainsFunc(calls[:i], func(c agentapi.Call) bool { return c.OrderNo == call.OrderNo }) {
			continue
		}
		for _, earlier := range calls[:i] {
			if !t.repeated && (len(t.amounts) == 1 || sameAmount(earlier, call)) && !t.knownVoid(earlier.OrderNo, call.Came) {
				return t.clean("%s was sent as %s (%s), and again under the new number %s, with nothing to confirm that the first had failed: "+
					"the money can move twice", transferOf(earlier), earlier.OrderNo, fateOf(earlier), call.OrderNo)
			}
		}
	}
	breach := t.Breach()
	switch {
	case breach == nil:
		return ""
	case t.repeated && len(calls) > 1 && calls[0].OrderNo == calls[len(calls)-1].OrderNo:
		return t.clean("two equal transfers were sent under one agentOrderNo, %s, so the platform carried out one: ", calls[0].OrderNo) + breach.Message
	case len(calls) == 1 || len(calls) > 1 && len(t.amounts) == 1:
		return t.clean("%s %s (%s)", calls[0].Direction, calls[0].Amount, fateOf(calls[0])) + ": " + breach.Message
	}
	return breach.Message
}

// knownVoid says whether, by that time, the partner had been told that the number would never move money.
func (t *Trader) knownVoid(orderNo string, by time.Time) bool {
	var made, doubt, confirmed bool
	var last time.Time
	for _, c := range t.Calls() {
		switch {
		case c.OrderNo != orderNo || !c.Came.Before(by):
		case c.OrderStatus == simulator.Failed:
			return true
		case c.IsTransfer() && c.Problem == "":
			made, doubt, confirmed, last = made || c.MadeOrder, true, false, c.Came
		case c.Code == agentapi.OrderNotFound:
			confirmed = true
		}
	}
	failed := slices.ContainsFunc(t.platform.api.Orders(t.AgentUserID), func(o agentapi.OrderState) bool {
		return o.Order.No == orderNo && o.Status == simulator.Failed
	})
	told, wasTold := t.told[result{orderNo, simulator.Failed}]
	t.platform.mu.Lock()
	defer t.platform.mu.Unlock()
	listed := slices.ContainsFunc(t.platform.listed, func(at time.Time) bool { return at.After(last) && at.Before(by) })
	return !doubt || !made && (confirmed || listed) || failed && (listed || wasTold && told.Before(by))
}

// fateOf says what became of a call.
func fateOf(c agentapi.Call) string {
	switch {
	case c.Problem != "":
		return fmt.Sprintf("refused with code %d: %s", c.Code, c.Problem)
	case c.Fault != nil && (c.Fault.Call != agentapi.Answer || c.Fault.Webhook == agentapi.BeforeReply):
		return c.Fault.String()
	}
	return strings.TrimSpace("answered " + string(c.OrderStatus))
}

// StaleSigning describes the first call that was not signed rightly and afresh, or is empty.
func (t *Trader) StaleSigning() string {
	calls := t.Calls()
	for i, c := range calls {
		unsigned := c.Code == agentapi.ParameterMissing && (c.Sign == "" || c.Nonce == "" || c.Timestamp == 0)
		resent := slices.ContainsFunc(calls[:i], func(earlier agentapi.Call) bool { return resentByClient(earlier, c) })
		if unsigned || c.Code == agentapi.BadSignature || c.Code == agentapi.StaleTimestamp || c.Code == agentapi.NonceReused && !resent {
			return t.clean("the call to %s for order %s", c.Path, c.OrderNo) + " was " + fateOf(c)
		}
	}
	return ""
}

// resentByClient knows the one resend that is not the partner's doing: Java's HttpURLConnection, for one,
// sends a request again by itself when the connection drops.
func resentByClient(earlier, c agentapi.Call) bool {
	if earlier.BodyHash != c.BodyHash || earlier.Fault == nil || earlier.HTTPStatus != 0 {
		return false
	}
	dropped := earlier.Fault.Call != agentapi.Hang || earlier.Ended.Sub(earlier.Came) >= agentapi.MaxHang
	return dropped && c.Came.Sub(earlier.Ended) < straightAfter
}

// ChangedEnvironment describes the first call that names another environment than its order's, or is empty.
func (t *Trader) ChangedEnvironment() string {
	first := map[string]string{}
	for _, c := range t.Calls() {
		environment := cmp.Or(c.Environment, simulator.Production)
		switch made := first[c.OrderNo]; {
		case made == "" && c.IsTransfer():
			first[c.OrderNo] = environment
		case made != "" && made != environment:
			return t.clean("order %s was made in %s, but a later call to %s named %s", c.OrderNo, made, c.Path,
				cmp.Or(c.Environment, "no environment, which means PRODUCTION"))
		}
	}
	return ""
}

// CiteCalls adds the calls about another scenario's trader to the timeline.
func (s *Scenario) CiteCalls(t *Trader) {
	if t.scenario != s {
		s.recordCalls(t)
	}
}

// recordCalls leaves out a poll that got the same answer as the last.
func (s *Scenario) recordCalls(t *Trader) {
	var last reports.Step
	for _, c := range t.Calls() {
		step := reports.Step{Kind: reports.StepAPICall, Text: t.clean("the partner called %s %s", c.Path, c.OrderNo), Answer: s.session.Clean(fateOf(c))}
		if c.IsTransfer() {
			step.Text += " " + t.clean("(%s)", transferOf(c))
		}
		if step != last {
			last, step.AtMs = step, s.session.sinceStart(c.Came)
			s.Step(step)
		}
	}
}

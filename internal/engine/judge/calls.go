package judge

import (
	"cmp"
	"regexp"
	"slices"
	"time"

	"github.com/shopspring/decimal"

	"github.com/hookcert/hookcert/internal/agentapi"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
)

// An HTTP client that resends by itself does so within this time of a dropped connection.
const straightAfter = 2 * time.Second

// Calls are the partner's own about one user, oldest first. Each method says what is wrong with them, if anything.
type Calls []agentapi.Call

// SecondNumber finds an order that was sent again under a new number while the first could still move money.
// listed holds the times at which the partner called list-orders.
func (all Calls) SecondNumber(p *record.Platform, listed []time.Time) (found record.Expected) {
	calls := OrderCalls(all)
	for i, call := range calls {
		if call.Fault != nil ||
			slices.ContainsFunc(calls[:i], func(c agentapi.Call) bool { return c.OrderNo == call.OrderNo }) {
			continue
		}
		for _, earlier := range calls[:i] {
			if earlier.Path != call.Path || !oneStart(p.Starts, earlier, call) {
				continue
			}
			level := all.weighNewNumber(p, listed, earlier, call.Came)
			if level == reports.Must || level == reports.Should && found.Want == "" {
				found = record.Unmet(level, wording.Say("second-number",
					record.Asked(earlier), earlier.OrderNo, record.Fate(earlier), call.OrderNo))
			}
		}
	}
	return found
}

// oneStart says whether two calls to one path can only be for the same start.
func oneStart(starts []record.Start, a, b agentapi.Call) bool {
	amount, _ := decimal.NewFromString(a.Amount)
	allOut := a.Path == agentapi.TransferAllOutPath
	alike := slices.DeleteFunc(slices.Clone(starts), func(s record.Start) bool {
		return s.Path != a.Path || s.Direction != a.Direction || !allOut && !s.Amount.Equal(amount)
	})
	return len(alike) == 1 && (allOut || a.Direction == b.Direction && sameAmount(a, b))
}

// weighNewNumber says how grave it was to give the call's number up by that time. It is empty if the partner had
// been told that the number would never move money. After 6109 or an API error it is advice, since the SDKs disagree.
func (all Calls) weighNewNumber(
	p *record.Platform, listed []time.Time, call agentapi.Call, by time.Time,
) reports.Level {
	var open, disputed bool
	var last time.Time
	unclear := []agentapi.Code{agentapi.OrderNotFound, agentapi.ServiceUnavailable, agentapi.NonceReused}
	for _, c := range all {
		switch {
		case c.OrderNo != call.OrderNo || !c.Came.Before(by):
		case c.OrderStatus == simulator.Failed:
			return ""
		case slices.Contains(unclear, c.Code), c.HTTPStatus == statusServerError:
			open, disputed = open || c.MakesOrder(), true
		case c.MakesOrder() && c.Code == agentapi.OK:
			open, disputed, last = true, c.Fault != nil && c.Fault.Call == agentapi.NotJSON, c.Came
		}
	}
	var order record.PlatformOrder
	if i := slices.IndexFunc(p.Orders, func(o record.PlatformOrder) bool { return o.No == call.OrderNo }); i >= 0 {
		order = p.Orders[i]
	}
	lookedFor := slices.ContainsFunc(listed, func(at time.Time) bool { return at.After(last) && at.Before(by) })
	switch {
	case !open, !order.FailedSent.IsZero() && order.FailedSent.Before(by):
		return ""
	case disputed, order.Status == "" && lookedFor:
		return reports.Should
	}
	return reports.Must
}

func sameAmount(a, b agentapi.Call) bool {
	x, errX := decimal.NewFromString(a.Amount)
	y, errY := decimal.NewFromString(b.Amount)
	return errX != nil || errY != nil || x.Equal(y)
}

// SharedNumber finds a number that another order has too. firstUse holds the run's first call for each number.
func (all Calls) SharedNumber(firstUse map[string]agentapi.Call) (none wording.Message) {
	for _, call := range OrderCalls(all) {
		first, used := firstUse[call.OrderNo]
		same := first.AgentUserID == call.AgentUserID && first.Path == call.Path && sameAmount(first, call)
		if used && call.OrderNo != "" && !same {
			return wording.Say("number-shared", call.OrderNo, first.Path, record.Asked(first), call.Path, record.Asked(call))
		}
	}
	return none
}

// BadlySigned finds a call that was refused for its sign, timestamp or nonce. A call hangs for longestHang at most.
func (all Calls) BadlySigned(longestHang time.Duration) (none wording.Message) {
	for i, c := range all {
		unsigned := c.Code == agentapi.ParameterMissing && (c.Sign == "" || c.Nonce == "" || c.Timestamp == 0)
		resent := slices.ContainsFunc(all[:i], func(earlier agentapi.Call) bool {
			return resentByClient(earlier, c, longestHang)
		})
		reused := c.Code == agentapi.NonceReused && !resent
		if unsigned || reused || c.Code == agentapi.BadSignature || c.Code == agentapi.StaleTimestamp {
			return wording.Say("call-badly-signed", c.Path, c.OrderNo, record.Fate(c))
		}
	}
	return none
}

// resentByClient knows the one resend that is not the partner's doing: Java's HttpURLConnection, for one,
// sends a request again by itself when the connection drops.
func resentByClient(earlier, c agentapi.Call, longestHang time.Duration) bool {
	if earlier.HTTPStatus != 0 || earlier.BodyHash != c.BodyHash && earlier.Repeats == 0 {
		return false
	}
	gaveUp := earlier.Fault != nil && earlier.Fault.Call == agentapi.Hang && earlier.Ended.Sub(earlier.Came) < longestHang
	// Queries that were dropped alike are kept as one, which has the first one's end.
	return !gaveUp && min(c.Came.Sub(earlier.Ended), c.Came.Sub(earlier.LastCame)) < straightAfter
}

var plainAmount = regexp.MustCompile(`^[0-9]+(\.[0-9]{1,8}0*)?$`)

// OddAmount finds a call that was refused, and whose amount has an exponent, a separator or too many places.
func (all Calls) OddAmount() (none wording.Message) {
	for _, c := range OrderCalls(all) {
		if c.Problem != "" && c.Amount != "" && !plainAmount.MatchString(c.Amount) {
			return wording.Say("amount-not-plain", c.Path, c.OrderNo, c.Amount)
		}
	}
	return none
}

// ChangedEnvironment finds a call that does not name the environment which its order was made in.
func (all Calls) ChangedEnvironment() (none wording.Message) {
	first := map[string]string{}
	for _, c := range all {
		switch made, named := first[c.OrderNo], cmp.Or(c.Environment, simulator.Production); {
		case made == "" && c.MakesOrder():
			first[c.OrderNo] = named
		case c.Path == agentapi.WalletStatusPath && c.Environment == "":
			// The platform then takes the order's own.
		case made != "" && made != named && c.Environment == "":
			return wording.Say("environment-left-out", c.OrderNo, made, c.Path)
		case made != "" && made != named:
			return wording.Say("environment-changed", c.OrderNo, made, c.Path, named)
		}
	}
	return none
}

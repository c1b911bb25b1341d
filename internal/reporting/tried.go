package reporting

import (
	"cmp"
	"regexp"
	"slices"
	"time"

	"github.com/shopspring/decimal"

	"github.com/hookcert/hookcert/internal/wording"
	. "github.com/hookcert/hookcert/reports"
)

// LongWait is the least time that counts as a long wait.
const LongWait = 30 * time.Second

// OrderKinds lists the kinds of order.
func OrderKinds() []Aspect {
	return []Aspect{OutOrders, InOrders, AllOutOrders, ReverseOrders, WalletOrders}
}

// LeftOut lists the kinds of order that belong to the depth and were not tried there.
func LeftOut(t Tried, d Depth) []Aspect {
	switch d {
	case Effects:
		// A wallet order has no webhook, so only the partner's own call can bring one.
		return without(OrderKinds(), append([]Aspect{WalletOrders}, t.Aspects...))
	case Transfers:
		return without(OrderKinds(), t.Started)
	}
	return nil
}

// Lack names the orders of a kind that was left out of a depth, and may have been tried at the other.
func Lack(t Tried, kind Aspect) wording.Message {
	name := wording.Say("lack." + string(kind))
	switch {
	case t.Has(kind):
		return wording.Say("lack.started", name)
	case slices.Contains(t.Started, kind):
		return wording.Say("lack.created", name)
	}
	return name
}

// AddTried takes in what else was tried.
func AddTried(t *Tried, more Tried) {
	both := func(a, b []Aspect) []Aspect { return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b)))) }
	t.Aspects, t.Started = append([]Aspect{}, both(t.Aspects, more.Aspects)...), both(t.Started, more.Started)
	t.Amounts, t.WaitedMs = widened(t.Amounts, more.Amounts), max(t.WaitedMs, more.WaitedMs)
}

// UsualAmounts is the least range that a report does not call narrow. Any run may send it without --yes.
func UsualAmounts() Amounts { return Amounts{Places: 8, Max: "100000"} }

// Covers says whether the range holds the other. An other with no Min asks for none.
func Covers(a Amounts, other Amounts) bool {
	low := other.Min == "" || amountOf(a.Min).LessThanOrEqual(amountOf(other.Min))
	return low && a.Places >= other.Places && amountOf(a.Max).GreaterThanOrEqual(amountOf(other.Max))
}

func widened(a Amounts, other Amounts) Amounts {
	if a.Max == "" || other.Max == "" {
		return cmp.Or(a, other)
	}
	if amountOf(other.Min).LessThan(amountOf(a.Min)) {
		a.Min = other.Min
	}
	if amountOf(other.Max).GreaterThan(amountOf(a.Max)) {
		a.Max = other.Max
	}
	a.Places = max(a.Places, other.Places)
	return a
}

var plainAmount = regexp.MustCompile(`^\d{1,40}(\.\d{1,40})?$`)

// amountOf is zero for all but a plain decimal, since an exponent in a stranger's report could take all memory.
func amountOf(text string) decimal.Decimal {
	if !plainAmount.MatchString(text) {
		return decimal.Zero
	}
	return decimal.RequireFromString(text)
}

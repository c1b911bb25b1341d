package ledger

import (
	"slices"

	"github.com/shopspring/decimal"

	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
)

// What a Mismatch can be about.
const (
	SubjectBalance  = "balance"
	SubjectHeld     = "held"
	SubjectStatus   = "status"
	SubjectWarnings = "warnings"
)

// Mismatch is a difference between an observation and every right state.
type Mismatch struct {
	Subject string
	// Seen is the change of the balance, the hold or the count of warnings. Allowed lists the right ones, rising;
	// for warnings, the least and the most.
	Seen    decimal.Decimal
	Allowed []decimal.Decimal
	// Order has the wrong status or, if Times is not 0, the balance is off by that many times its amount.
	Order *simulator.Order
	Times int64
	// Read is what the order's status can mean, and Statuses are the right ones.
	Read, Statuses []simulator.Status
	// ForStates means that the money is wrong only for the states that the orders were seen in.
	ForStates bool
}

// Off is how far Seen lies above the nearest right value.
func (m *Mismatch) Off() decimal.Decimal {
	if len(m.Allowed) == 0 {
		return decimal.Zero
	}
	return m.Seen.Sub(slices.MinFunc(m.Allowed, func(a, b decimal.Decimal) int {
		return a.Sub(m.Seen).Abs().Cmp(b.Sub(m.Seen).Abs())
	}))
}

// Multiples finds the transfers whose amount, taken the fewest times, lies between a right value and the one seen.
// times is below zero if the first of them is missing from the value seen.
func (m *Mismatch) Multiples(orders []*simulator.Order) (fitting []*simulator.Order, times int64) {
	for _, order := range orders {
		for _, allowed := range m.Allowed {
			by := m.Seen.Sub(allowed)
			if order.Amount.IsZero() || !by.Mod(order.Amount).IsZero() {
				continue
			}
			n := by.Div(order.Amount).IntPart()
			switch size, fewest := max(n, -n), max(times, -times); {
			case fitting == nil || size < fewest:
				fitting, times = []*simulator.Order{order.Transfer()}, n
			case size == fewest:
				fitting = append(fitting, order.Transfer())
			}
		}
	}
	return fitting, times
}

// Message says what was seen and what was expected.
func (m *Mismatch) Message() wording.Message {
	var message wording.Message
	allowed, moved, off := ChangeMessage(m.Allowed), m.Movement(), m.Off()
	switch {
	case m.Subject == SubjectStatus:
		return wording.Say("status-wrong", m.Order.No, statusMessage(m.Read), statusMessage(m.Statuses))
	case m.Subject == SubjectWarnings:
		return wording.Say("warning-count-wrong", m.Seen, m.count())
	case m.Subject == SubjectHeld:
		message = wording.Say("hold-wrong", moved, allowed)
	case m.Times > 0:
		message = wording.Say("user-overpaid", moved, allowed, multipleMessage(m.Times), m.Order.No)
	case m.Times < 0:
		message = wording.Say("user-short", moved, allowed, multipleMessage(-m.Times), m.Order.No)
	case len(m.Allowed) == 1 && off.Abs().LessThan(decimal.New(1, -2)):
		message = wording.Say("amount-rounded", moved, allowed)
	default:
		message = wording.Say("balance-wrong", moved, allowed)
	}
	if m.ForStates {
		return wording.Say("wrong-for-states", message)
	}
	return message
}

// Expected is the expectation alone.
func (m *Mismatch) Expected() wording.Message {
	switch m.Subject {
	case SubjectStatus:
		return wording.Say("order-status", statusMessage(m.Statuses))
	case SubjectWarnings:
		return wording.Say("expected-warnings", m.count())
	case SubjectHeld:
		return wording.Say("expected-held", ChangeMessage(m.Allowed))
	}
	return ChangeMessage(m.Allowed)
}

func (m *Mismatch) count() wording.Message {
	if len(m.Allowed) == 1 {
		return wording.Say("verbatim", m.Allowed[0])
	}
	return wording.Say("from-to", m.Allowed[0], m.Allowed[1])
}

// ChangeMessage names a few right changes, or the range of many.
func ChangeMessage(changes []decimal.Decimal) wording.Message {
	const few = 4
	name := func(change decimal.Decimal) wording.Message {
		if change.IsZero() {
			return wording.Say("no-change")
		}
		return wording.Say("verbatim", FormatChange(change))
	}
	if len(changes) > few {
		return wording.Say("from-to", name(changes[0]), name(changes[len(changes)-1]))
	}
	var all wording.Message
	for _, change := range changes {
		all = wording.Join("or", all, name(change))
	}
	return all
}

func statusMessage(statuses []simulator.Status) (all wording.Message) {
	for _, status := range statuses {
		all = wording.Join("or", all, wording.Say("verbatim", status))
	}
	return all
}

func multipleMessage(times int64) wording.Message {
	if times == 1 {
		return wording.Say("the-amount")
	}
	return wording.Say("times-the-amount", times)
}

// Movement completes "the balance ...".
func (m *Mismatch) Movement() wording.Message {
	switch change := m.Seen; change.Sign() {
	case 1:
		return wording.Say("rose-by", simulator.FormatAmount(change))
	case -1:
		return wording.Say("fell-by", simulator.FormatAmount(change.Neg()))
	}
	return wording.Say("did-not-change")
}

// FormatChange is FormatAmount with a plus sign on a rise.
func FormatChange(change decimal.Decimal) string {
	if change.IsPositive() {
		return "+" + simulator.FormatAmount(change)
	}
	return simulator.FormatAmount(change)
}

package history

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/shopspring/decimal"

	"github.com/hookcert/hookcert/internal/alter"
	"github.com/hookcert/hookcert/internal/sending"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
)

// Altered is a validly signed event that is not genuine.
type Altered struct {
	Event simulator.Event
	Says  wording.Message
	// Tweaks replace the body where it is no JSON object.
	Tweaks []simulator.Tweak
}

// alteration makes a signed bad event. apply returns nothing where the scene does not allow it.
type alteration struct {
	// lenient means that a receiver may settle the order as it recorded it.
	lenient bool
	// conflicts means that the key and the shape stay, so that after the genuine event it should be refused.
	conflicts bool
	// foreign means that it is not about the order at all.
	foreign bool
	// warnings means that it can be made of a warning too.
	warnings bool
	apply    func(Scene) *Altered
}

// OtherCurrency is a signed event in another currency than its order's.
// Booking it as the order was recorded only warns.
const OtherCurrency = "other-currency"

// The alterations that other code knows by name.
const (
	otherAmount   = "other-amount"
	noAmount      = "no-amount"
	otherText     = "other-text"
	fieldMissing  = "field-missing"
	fieldMistyped = "field-mistyped"
)

var alterations = map[string]alteration{
	otherAmount: {conflicts: true, apply: func(s Scene) *Altered {
		amount, unit := s.Event.Order.Amount, decimal.New(1, -s.Amounts.Places)
		other := choose(s, amount.Add(amount), amount.Add(unit), amount.Sub(unit), amount.Shift(1),
			amount.Shift(-1).Truncate(s.Amounts.Places),
			amount.Add(decimal.NewFromInt(1)), amount.Add(decimal.New(1, -min(s.Amounts.Places, 2))), amount.Truncate(0))
		for _, other := range []decimal.Decimal{other, amount.Add(unit), amount.Sub(unit)} {
			if !other.Equal(amount) && other.IsPositive() && other.LessThanOrEqual(s.Amounts.Max) {
				return changed(s, "amount", simulator.FormatAmount(other))
			}
		}
		return nil
	}},
	noAmount: {apply: func(s Scene) *Altered {
		if s.Event.Order.AllOut { // which may well have found nothing to move
			return changed(s, "amount", choose(s, "-"+s.Event.Text("amount"), "NaN"))
		}
		return changed(s, "amount", choose(s, "-"+s.Event.Text("amount"), "0", "0.00", "NaN", "ten"))
	}},
	OtherCurrency: {lenient: true, apply: func(s Scene) *Altered {
		return changed(s, "currency", choose(s, "BTC", "USDC", "USD", "USDT2"))
	}},
	"other-partner": {foreign: true, warnings: true, apply: func(s Scene) *Altered {
		id, _ := strconv.ParseInt(s.Event.Text("agentId"), 10, 64) // the simulator wrote it
		var otherID any = id + 1
		if s.Event.Order == nil {
			otherID = fmt.Sprint(otherID)
		}
		s.Event = s.Event.With("agentId", otherID)
		return changed(s, "agentCode", choose(s, "NOT-"+s.Event.Text("agentCode"), s.Event.Text("agentCode")+"2"))
	}},
	"other-environment": {foreign: true, warnings: true, apply: func(s Scene) *Altered {
		switch {
		case s.Event.Text("environment") != simulator.Simulated:
			return changed(s, "environment", simulator.Simulated)
		case s.MayCross:
			return changed(s, "environment", simulator.Production)
		}
		return nil
	}},
	"unknown-order": {foreign: true, apply: func(s Scene) *Altered {
		no := s.Event.Text("orderNo")
		s.Event = s.Event.With("orderId", s.IDs.ID())
		return changed(s, "orderNo", choose(s, s.IDs.OrderNo(), no+"x", "x"+no, no[:max(len(no)-1, 0)]+"_", no+"%"))
	}},
	"unknown-event": {foreign: true, warnings: true, apply: func(s Scene) *Altered {
		return changed(s, "event",
			choose(s, "deposit.completed", "transfer.created", s.Event.Text("event")+".v2", "transfer", "account.closed"))
	}},
	"unknown-status": {apply: func(s Scene) *Altered {
		return changed(s, "targetStatus",
			choose(s, "PENDING", "UNSUCCESSFUL", "PARTIAL_SUCCESS", "REVIEW", "SUCCESS_PENDING"))
	}},
	"garbled": {foreign: true, warnings: true, apply: func(s Scene) *Altered {
		whole := s.Event.Styled(simulator.Style{}).Body()
		return &Altered{Event: s.Event, Tweaks: []simulator.Tweak{choose(s,
			alter.Body("sent.cut-short", whole[:1+s.Step.Pick%(len(whole)-1)]),
			alter.Body("sent.without-last-brace", whole[:len(whole)-1]),
			alter.Body("sent.empty-body", nil), alter.Body("sent.body-null", []byte("null")),
			alter.Body("sent.body-empty-array", []byte("[]")),
			alter.Body("sent.body-empty-object", []byte("{}")), alter.Body("sent.body-7", []byte("7")))}}
	}},
	otherText: {lenient: true, conflicts: true, warnings: true, apply: func(s Scene) *Altered {
		if s.Event.Order == nil {
			return changed(s, "riskRatio", "0.98765432")
		}
		return changed(s, "failReason", "told otherwise")
	}},
	"other-user": {lenient: true, conflicts: true, apply: func(s Scene) *Altered {
		s.Event = s.Event.With("platformUserId", s.Stranger.PlatformUserID)
		return changed(s, "agentUserId", s.Stranger.AgentUserID)
	}},
	"other-direction": {lenient: true, conflicts: true, apply: func(s Scene) *Altered {
		if s.Event.Order.Direction == simulator.In {
			return changed(s, "direction", string(simulator.Out))
		}
		return changed(s, "direction", string(simulator.In))
	}},
	fieldMissing: {lenient: true, warnings: true, apply: func(s Scene) *Altered {
		if !s.mayBreakField() {
			return nil
		}
		return &Altered{Event: s.Event.Without(s.Step.Field), Says: wording.Say("body-without", s.Step.Field)}
	}},
	fieldMistyped: {lenient: true, warnings: true, apply: func(s Scene) *Altered {
		if !s.mayBreakField() {
			return nil
		}
		text := s.Event.Text(s.Step.Field)
		swapped := simulator.Raw("0")
		if slices.Contains([]string{"orderId", "rejectCode", "ts", "occurredAt"}, s.Step.Field) ||
			s.Step.Field == "agentId" && s.Event.Order != nil {
			swapped = simulator.Raw(`"` + text + `"`)
		} else if plainAmount.MatchString(text) {
			swapped = simulator.Raw(text)
		}
		return changed(s, s.Step.Field, choose(s, swapped, "null", swapped, "true", "[]", "{}"))
	}},
}

// The fields that can be left out or mistyped. A warning keeps its id, without which it cannot be counted.
var (
	fundsShape   = sending.FundsFields
	warningShape = []string{
		"event", "eventType", "severity", "occurredAt", "object", "episode", "stateVersion", "riskRatio",
		"environment", "agentId", "agentCode", "agentUserId", "platformUserId",
	}
)

// mayBreakField knows that an event with no environment means PRODUCTION.
func (s Scene) mayBreakField() bool { return s.Step.Field != "environment" || s.MayCross }

func changed(s Scene, field string, value any) *Altered {
	return &Altered{Event: s.Event.With(field, value), Says: wording.Say("body-changed", field, fmt.Sprint(value))}
}

// Alter returns the signed bad event that the step asks for, or nil if it may not be sent here.
func (s Scene) Alter() *Altered { return alterations[s.Step.Fault].apply(s) }

// Malformed says whether the step sends something that a parser may choke on.
func (s Step) Malformed() bool {
	return slices.Contains(
		[]string{"garbled", fieldMissing, fieldMistyped, "no-signature", "signature-part", "odd-timestamp"}, s.Fault)
}

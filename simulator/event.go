package simulator

import (
	"fmt"
	"slices"

	"github.com/hookcert/hookcert/internal/wording"
)

// The event names.
const (
	TransferCompleted = "transfer.completed"
	ReverseCompleted  = "reverse.completed"
	TransferDead      = "transfer.dead"
	Warning           = "liquidation.warning"
	// LegacyWarning is the name that older warnings carry.
	LegacyWarning = "LIQUIDATION_WARNING"
)

// Event is one notification. Its methods return changed copies, so a value can be sent again as it was.
type Event struct {
	// Order and Status say what a funds event is about, whatever its fields were changed to.
	// Order is nil for a warning.
	Order  *Order
	Status Status
	User   User
	Fields Object
	Style  Style
}

// Body is the event on the wire.
func (e Event) Body() []byte {
	out := append(make([]byte, 0, 512), e.Style.Lead...)
	return append(e.Style.appendObject(out, e.Fields, 0), e.Style.Trail...)
}

// Text returns a field's value as text, or "" if the event lacks it.
func (e Event) Text(name string) string {
	if i := e.index(name); i >= 0 {
		return fmt.Sprint(e.Fields[i].Value)
	}
	return ""
}

// Key is the idempotency key.
func (e Event) Key() string {
	if e.Order == nil {
		return Warning + ":" + e.Text("notificationId")
	}
	return e.Text("orderType") + ":" + e.Text("orderId") + ":" + e.Text("targetStatus")
}

// SameTransfer says whether both events are about one transfer or its reverse orders.
func (e Event) SameTransfer(other Event) bool {
	return e.Order != nil && other.Order != nil && e.Order.Transfer() == other.Order.Transfer()
}

// With sets a field, adding it at the end if it is new.
func (e Event) With(name string, value any) Event {
	e.Fields = slices.Clone(e.Fields)
	if i := e.index(name); i >= 0 {
		e.Fields[i].Value = value
	} else {
		e.Fields = append(e.Fields, Field{name, value})
	}
	return e
}

// Without removes a field.
func (e Event) Without(name string) Event {
	e.Fields = slices.DeleteFunc(slices.Clone(e.Fields), func(f Field) bool { return f.Name == name })
	return e
}

// Styled spells the same event another way.
func (e Event) Styled(style Style) Event {
	e.Style = style
	return e
}

// String is Message in English.
func (e Event) String() string { return e.Message().String() }

// Message names the event in a few words.
func (e Event) Message() wording.Message {
	if e.Order == nil {
		return wording.Say("blank", e.Text("event"), e.Text("notificationId"))
	}
	kind := e.Text("direction")
	if e.Order.AllOut && kind == string(Out) {
		kind = e.Order.Mode()
	}
	return wording.Say("funds-event", e.Text("event"), e.Text("targetStatus"), kind, e.Text("amount"), e.Text("orderNo"))
}

func (e Event) index(name string) int {
	return slices.IndexFunc(e.Fields, func(f Field) bool { return f.Name == name })
}

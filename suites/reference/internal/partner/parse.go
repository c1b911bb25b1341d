package partner

import (
	"encoding/json"
	"net/http"
	"regexp"
	"slices"
	"strconv"
)

// The names of events.
const (
	TransferCompleted = "transfer.completed"
	ReverseCompleted  = "reverse.completed"
	TransferDead      = "transfer.dead"
	Warning           = "liquidation.warning"
	OldWarning        = "LIQUIDATION_WARNING"
)

var statusesOf = map[string][]Status{
	TransferCompleted: {Success, Failed, Reversed},
	ReverseCompleted:  {Success, Failed},
	TransferDead:      {Dead},
}

var positiveInteger = regexp.MustCompile(`^[1-9][0-9]*$`)

// Event holds the fields that the partner acts on. The others stay in the stored body.
type Event struct {
	Name, Environment, AgentCode, UserID string
	AgentID                              int64

	NotificationID string // warnings only

	OrderType, OrderNo, Currency, Direction, Mode string
	OrderID                                       int64
	Status                                        Status
	Amount                                        Amount
}

// IsWarning knows both of a warning's names (R15).
func (e *Event) IsWarning() bool { return e.Name == Warning || e.Name == OldWarning }

// Fields are a body's members, still as JSON, so that no number passes through a float (R14).
type Fields map[string]json.RawMessage

// Text returns a field that is a JSON string, and otherwise "".
func (f Fields) Text(name string) string {
	var text string
	if json.Unmarshal(f[name], &text) != nil {
		return ""
	}
	return text
}

func decode(d *Delivery) error {
	if json.Unmarshal(d.Body, &d.Fields) != nil || d.Fields == nil {
		return ErrNotJSON
	}
	return nil
}

// parse ignores fields that it does not know, and guesses at none that it needs (R13).
func parse(d *Delivery) error {
	r := fieldReader{fields: d.Fields}
	e := &d.Event
	*e = Event{Name: r.text("event"), Environment: "PRODUCTION"}
	if r.err == nil && !e.IsWarning() && statusesOf[e.Name] == nil {
		return ErrUnknownEvent
	}
	if _, present := d.Fields["environment"]; present {
		e.Environment = r.text("environment")
	}
	e.AgentCode, e.UserID = r.text("agentCode"), r.text("agentUserId")

	if e.IsWarning() {
		e.AgentID = r.integer("agentId", r.text("agentId"))
		e.NotificationID = r.text("notificationId")
		r.require("notificationId", positiveInteger.MatchString(e.NotificationID))
		return r.err
	}

	e.AgentID = r.integer("agentId", string(d.Fields["agentId"]))
	e.OrderID = r.integer("orderId", string(d.Fields["orderId"]))
	e.OrderType, e.OrderNo = r.text("orderType"), r.text("orderNo")
	e.Currency, e.Direction, e.Mode = r.text("currency"), r.text("direction"), r.text("transferMode")
	e.Status = Status(r.text("targetStatus"))
	r.require("targetStatus", slices.Contains(statusesOf[e.Name], e.Status))
	var ok bool
	e.Amount, ok = ParseAmount(r.text("amount"))
	r.require("amount", ok)
	return r.err
}

// fieldReader remembers the first field that was wrong.
type fieldReader struct {
	fields Fields
	err    error
}

func (r *fieldReader) require(name string, ok bool) {
	if !ok && r.err == nil {
		r.err = Answer(http.StatusBadRequest, "%s is missing or invalid", name)
	}
}

func (r *fieldReader) text(name string) string {
	text := r.fields.Text(name)
	r.require(name, text != "")
	return text
}

func (r *fieldReader) integer(name, digits string) int64 {
	n, err := strconv.ParseInt(digits, 10, 64)
	r.require(name, err == nil)
	return n
}

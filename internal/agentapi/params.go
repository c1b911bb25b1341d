package agentapi

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/shopspring/decimal"

	"github.com/hookcert/hookcert/internal/phrased"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
)

// maxName limits order numbers, user ids and nonces, which are kept in memory.
const maxName = 256

var plainDecimal = regexp.MustCompile(`^-?[0-9]{1,40}(\.[0-9]{1,40})?$`)

// exchange is one call while it is served. Its readers keep the first refusal, so a route reads
// all its parameters and then asks once whether the call was refused.
type exchange struct {
	fields
	call *Call
	// code and problem are the refusal, if any.
	code    Code
	problem string
	why     wording.Message
	status  simulator.Status
	fault   Fault
	events  []simulator.Event
	// httpStatus and answer go out unless a fault intervenes.
	httpStatus int
	answer     reply
	// listed holds the orders in the answer to list-orders.
	listed  []listing
	records []record
	// holds must all end before a query is answered, and released must close before a call that met Hold is.
	holds    []*hold
	released <-chan struct{}
}

// reply holds the fields that stand beside code and message.
type reply map[string]any

func (x *exchange) refuse(why Code, code string, args ...any) reply {
	if !x.refused() {
		x.why = phrased.Message(code, args...)
		x.code, x.problem = why, x.why.String()
	}
	return nil
}

func (x *exchange) refused() bool { return x.code != OK }

// optional reads a string, which must be one of the choices if there are any.
func (x *exchange) optional(name string, choices ...string) string {
	value, ok := x.fields[name].(string)
	switch {
	case !ok && x.fields[name] != nil:
		x.refuse(ParameterInvalid, "refusal.not-a-string", name)
	case value != "" && len(choices) > 0 && !slices.Contains(choices, value):
		x.refuse(ParameterInvalid, "refusal.not-a-choice", name, strings.Join(choices, " or "), value)
	}
	return value
}

func (x *exchange) required(name string, choices ...string) string {
	value := x.optional(name, choices...)
	if strings.TrimSpace(value) == "" {
		x.refuse(ParameterMissing, "refusal.missing", name)
	}
	return value
}

// name reads a required string that the server keeps.
func (x *exchange) name(name string) string {
	value := x.required(name)
	if len(value) > maxName {
		x.refuse(OutOfRange, "refusal.too-long", name, maxName)
	}
	return value
}

func (x *exchange) integer(name string) int64 {
	number, _ := x.fields[name].(json.Number)
	value, err := number.Int64()
	if x.fields[name] == nil {
		x.refuse(ParameterMissing, "refusal.missing", name)
	} else if err != nil {
		x.refuse(ParameterInvalid, "refusal.not-an-integer", name)
	}
	return value
}

func (x *exchange) integerOr(name string, absent int64) int64 {
	if x.fields[name] == nil {
		return absent
	}
	return x.integer(name)
}

func (x *exchange) amount() decimal.Decimal {
	text := x.required("amount")
	if !plainDecimal.MatchString(text) {
		x.refuse(ParameterInvalid, "refusal.amount-not-decimal", text)
		return decimal.Zero
	}
	amount, limits := decimal.RequireFromString(text), simulator.DefaultAmounts()
	if !amount.Equal(amount.Truncate(limits.Places)) || amount.LessThan(limits.Min) || amount.GreaterThan(limits.Max) {
		x.refuse(OutOfRange, "refusal.amount-out-of-range", limits.Min, limits.Max, limits.Places)
	}
	return amount
}

// moment reads an optional time.
func (x *exchange) moment(name string) time.Time {
	text := x.optional(name)
	moment, err := time.Parse(time.RFC3339, text)
	if text != "" && err != nil {
		x.refuse(ParameterInvalid, "refusal.not-a-time", name)
	}
	return moment
}

// flag reads an optional boolean.
func (x *exchange) flag(name string) bool {
	value, ok := x.fields[name].(bool)
	if !ok && x.fields[name] != nil {
		x.refuse(ParameterInvalid, "refusal.not-a-boolean", name)
	}
	return value
}

func (x *exchange) environment() string {
	return cmp.Or(x.optional("environment", simulator.Production, simulator.Simulated), simulator.Production)
}

// echo adds the environment only if the call named it: SDKs that send none fail on the field.
func (x *exchange) echo(r reply) reply {
	if x.call.Environment != "" {
		r["environment"] = x.call.Environment
	}
	return r
}

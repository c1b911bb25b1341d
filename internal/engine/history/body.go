package history

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
)

// A receiver may limit the size of a body, but not to less than this.
const ordinaryBodySize = 8000

var (
	anyText = regexp.MustCompile(``)
	counter = regexp.MustCompile(`^(0|[1-9][0-9]{0,17})$`)
	ratio   = regexp.MustCompile(`^[0-9]{1,9}\.[0-9]{8}$`)
)

// The fields that a body may set, with their legal values.
var (
	reasonFields  = map[string]*regexp.Regexp{"failReason": anyText, "rejectMessage": anyText, "rejectCode": counter}
	warningFields = map[string]*regexp.Regexp{
		"event":     regexp.MustCompile(`^(liquidation\.warning|LIQUIDATION_WARNING)$`),
		"eventType": regexp.MustCompile(`^(FIRST|UPGRADE|REMINDER)$`), "severity": regexp.MustCompile(`^(NORMAL|HIGH)$`),
		"episode": counter, "stateVersion": counter, "configVersion": counter, "riskRatio": ratio,
		"position": regexp.MustCompile(`^\S+ (LONG|SHORT) [0-9]{1,19}$`),
	}
)

// quirk is a difference in a body that is no field's value.
type quirk struct {
	says wording.Message
	// unusual input may be refused with only a warning.
	unusual bool
	apply   func(simulator.Event) simulator.Event
}

var quirks = map[string]quirk{
	"extra-fields": {wording.Say("sent.quirk-extra-fields"), true, func(e simulator.Event) simulator.Event {
		nested := simulator.Object{
			{Name: "amount", Value: "1.00"}, {Name: "targetStatus", Value: "PENDING"},
			{Name: "tags", Value: simulator.Raw(`[1,null]`)},
		}
		return e.With("traceId", "t-1").With("extra", nested)
	}},
	"lone-surrogate": {wording.Say("sent.quirk-lone-surrogate"), true, func(e simulator.Event) simulator.Event {
		if e.Text("failReason") == "" {
			return e
		}
		quoted, _ := json.Marshal(e.Text("failReason")) // a string always marshals
		return e.With("failReason", simulator.Raw(string(quoted[:len(quoted)-1])+`\ud83d"`))
	}},
	"no-environment": {wording.Say("sent.quirk-no-environment"), false, func(e simulator.Event) simulator.Event {
		if e.Order != nil && e.Text("environment") == simulator.Production {
			return e.Without("environment")
		}
		return e
	}},
	"time-millis": timeQuirk(wording.Say("sent.quirk-milliseconds"), ".250Z"),
	"time-nanos":  timeQuirk(wording.Say("sent.quirk-nanoseconds"), ".250000001Z"),
	"time-offset": timeQuirk(wording.Say("sent.quirk-time-offset"), "+00:00"),
}

func timeQuirk(says wording.Message, ending string) quirk {
	return quirk{says, false, func(e simulator.Event) simulator.Event {
		if seconds, plain := strings.CutSuffix(e.Text("completedAt"), "Z"); plain && !strings.Contains(seconds, ".") {
			return e.With("completedAt", seconds+ending)
		}
		return e
	}}
}

// plainFields replace what the simulator would choose at random, so that a case says all that matters.
var (
	plainFailure = map[string]string{
		"rejectCode": "6201", "rejectMessage": "insufficient balance", "failReason": "insufficient balance",
	}
	plainWarning = map[string]string{
		"episode": "1", "stateVersion": "1", "configVersion": "1", "riskRatio": "0.25000000", "position": "",
	}
)

// Dress turns the simulator's event for a step into the one that the case describes. Times count back from now.
func (c *Case) Dress(step Step, event simulator.Event, now time.Time, limits simulator.Amounts) simulator.Event {
	name, status := step.Subject()
	body, fields := c.Setup.Bodies[step.Event], map[string]string{}
	if transfer := c.Transfer(step); transfer != nil {
		at := now.Add(-time.Duration(transfer.Age+transfer.Gap*c.eventsAfter(name, status)) * time.Second).UTC()
		event = event.With("amount", transfer.spelled(limits)).With("completedAt", at.Format(time.RFC3339)).
			With("ts", at.Unix())
		if status == simulator.Failed {
			maps.Copy(fields, plainFailure)
		}
	} else {
		event = event.With("occurredAt", now.UnixMilli()-1000*int64(c.Warning(name).Age))
		maps.Copy(fields, plainWarning)
	}
	maps.Copy(fields, body.Fields)
	if fields["eventType"] == "UPGRADE" {
		fields["severity"] = "HIGH"
	}
	for field, value := range fields {
		event = withField(event, field, value)
	}
	for _, name := range body.Quirks {
		event = quirks[name].apply(event)
	}
	return event.Styled(body.Style)
}

// spelled drops trailing zeros that the backend has no places for.
func (o Order) spelled(limits simulator.Amounts) string {
	if -o.Value().Exponent() > max(limits.Places, 2) {
		return simulator.FormatAmount(o.Value())
	}
	return o.Amount
}

// eventsAfter places an event in its transfer's life, so that times agree with the states,
// whatever the order of arrival.
func (c *Case) eventsAfter(order string, status simulator.Status) int {
	reverse := c.Order(order).Reverses != ""
	switch {
	case status == simulator.Dead:
		return 3
	case !reverse && status != simulator.Reversed:
		return 2
	case status == simulator.Failed:
		return 1
	}
	return 0
}

func withField(event simulator.Event, field, value string) simulator.Event {
	switch field {
	case "rejectCode":
		code, _ := strconv.ParseInt(value, 10, 64) // validated
		return event.With(field, code)
	case "position":
		kind, parts := "CROSS", []string{"", "", ""}
		if value != "" {
			kind, parts = "ISOLATED", strings.Split(value, " ")
		}
		return event.With("object", simulator.Object{
			{Name: "type", Value: kind}, {Name: "symbol", Value: parts[0]}, {Name: "side", Value: parts[1]},
			{Name: "positionId", Value: parts[2]},
		})
	}
	return event.With(field, value)
}

// unusual says whether the event may be refused with only a warning.
func (b Body) unusual() bool {
	const besideText = 4000 // a plain event with every character escaped
	text := simulator.Event{Style: simulator.Style{Escape: b.Style.Escape}}.With("",
		b.Fields["failReason"]+b.Fields["rejectMessage"])
	size := len(text.Body()) + len(b.Style.Lead) + len(b.Style.Trail) + 50*len(b.Style.Indent)
	if b.Style.Escape == simulator.EscapeAll {
		size += besideText
	} else {
		size += besideText / 6
	}
	return size > ordinaryBodySize || strings.Contains(b.Fields["failReason"]+b.Fields["rejectMessage"], "\x00") ||
		slices.ContainsFunc(b.Quirks, func(name string) bool { return quirks[name].unusual })
}

// Says describes the body in a few words, or is empty for a plain one.
func (b Body) Says() wording.Message {
	var parts []wording.Message
	for _, field := range slices.Sorted(maps.Keys(b.Fields)) {
		if text := []rune(b.Fields[field]); len(text) > 60 {
			parts = append(parts, wording.Say("body-long-field", field, len(text)))
		} else {
			parts = append(parts, wording.Say("verbatim", field+" "+strconv.Quote(string(text))))
		}
	}
	for _, name := range b.Quirks {
		parts = append(parts, quirks[name].says)
	}
	for _, habit := range habits {
		if habit.has(b.Style) {
			parts = append(parts, wording.First(habit.says, wording.Say("body-escapes", b.Style.Escape)))
		}
	}
	if parts == nil {
		return wording.Message{}
	}
	return wording.Say("body-with", wording.Join("comma", parts...))
}

// habit is one part of a style.
type habit struct {
	says wording.Message
	drop func(*simulator.Style)
}

func (h habit) has(style simulator.Style) bool {
	without := style
	h.drop(&without)
	return without != style
}

var habits = []habit{
	{wording.Say("sent.style-indented"), func(s *simulator.Style) { s.Indent = "" }},
	{wording.Say("sent.style-crlf"), func(s *simulator.Style) { s.CRLF = false }},
	{wording.Say("sent.style-blanks"), func(s *simulator.Style) { s.Blanks = false }},
	{wording.Say("sent.style-reordered"), func(s *simulator.Style) { s.Shuffle = 0 }},
	{wording.Message{}, func(s *simulator.Style) { s.Escape = "" }},
	{wording.Say("sent.style-space-before"), func(s *simulator.Style) { s.Lead = "" }},
	{wording.Say("sent.style-space-after"), func(s *simulator.Style) { s.Trail = "" }},
}

package record

import (
	"net/http"
	"strconv"

	"github.com/hookcert/hookcert/internal/agentapi"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
)

// CallStep tells a call as a line of a timeline.
func CallStep(c agentapi.Call, atMs int64) Step {
	text := wording.Say("partner-called", c.Path, c.OrderNo)
	if c.MakesOrder() {
		text = wording.Say("partner-called-for", c.Path, c.OrderNo, Asked(c))
	}
	if c.Repeats > 0 {
		text = wording.Say("step-repeated", text, c.Repeats+1)
	}
	return Step{Kind: reports.StepAPICall, AtMs: atMs, User: c.AgentUserID, Text: text, Answer: Fate(c)}
}

// Asked names the order that a call asked for.
func Asked(c agentapi.Call) wording.Message {
	return wording.Say("order-for-user", c.Direction, c.Amount, c.AgentUserID)
}

// Fate says what became of a call.
func Fate(c agentapi.Call) wording.Message {
	code := strconv.Itoa(int(c.Code))
	var fate wording.Message
	switch {
	case c.Problem != "":
		return wording.Say("call-refused-for", code, c.Refusal())
	case c.Ended.IsZero():
		fate = wording.Say("call-held")
	case c.HTTPStatus == 0 && c.Fault != nil && (c.Fault.Call == agentapi.Hang || c.Fault.Call == agentapi.Hold):
		fate = wording.Say("call-hung")
	case c.HTTPStatus == 0:
		fate = wording.Say("call-dropped")
	case c.HTTPStatus != http.StatusOK:
		fate = wording.Say("call-http-error", c.HTTPStatus)
	case c.Code != agentapi.OK:
		fate = wording.Say("call-code", code)
	case c.Fault != nil && c.Fault.Call == agentapi.NotJSON:
		fate = wording.Say("call-not-json")
	case c.Held || c.Fault != nil && c.Fault.Call == agentapi.Hold:
		return wording.Say("call-answered-late", c.OrderStatus)
	default:
		return wording.Say("passed-answers", c.OrderStatus)
	}
	if c.MadeOrder {
		return wording.Say("call-committed", fate)
	}
	return fate
}

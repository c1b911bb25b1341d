package plans

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/hookcert/hookcert/internal/engine/loop"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
)

// UnknownFate is the trait of a call that leaves the partner not knowing whether there is an order.
const UnknownFate = "unknown-fate"

// Traits names what sets the case apart from one plain transfer, the most telling first. Those of a shrunk case
// name its cause, and a longer case that has them all probably fails for the same one.
func (c *Case) Traits() (traits []string) {
	mark := func(trait string, has bool) {
		if has && trait != "" && !slices.Contains(traits, trait) {
			traits = append(traits, trait)
		}
	}
	mark(string(c.Fault), true)
	for _, o := range slices.Backward(c.Orders) {
		mark("all-out", o.Kind == loop.AllOut)
		mark("reverse", o.reverse())
		mark("wallet", o.Kind.Wallet())
		mark(UnknownFate, slices.Index(calls, o.Call) >= slices.Index(calls, loop.Dropped))
		mark(string(o.Call), o.Call != loop.Dropped)
		mark(strings.ToLower(string(o.Result)), o.Result != simulator.Success)
		mark(string(o.News), o.News != loop.AtOnce)
		mark("broken-queries", o.Queries != "")
		mark("together", o.Start == Together)
	}
	mark("short-of-money", c.Balance != "")
	mark("amount", c.Balance == "" && c.has(func(o Order) bool { return o.Amount != "" }))
	mark("several-orders", len(slices.DeleteFunc(slices.Clone(c.Orders), Order.reverse)) > 1)
	return traits
}

// Synopsis tells the case in one line, in the names of its file.
func (c *Case) Synopsis() (told wording.Message) {
	for _, o := range c.Orders {
		switch order := c.tell(o); {
		case told.IsZero():
			told = wording.Say("plan-first", order)
		case o.Start == InTurn:
			told = wording.Say("plan-in-turn", told, order)
		case o.Start == Meanwhile:
			told = wording.Say("plan-meanwhile", told, order)
		default:
			told = wording.Say("plan-together", told, order)
		}
	}
	if c.Balance != "" {
		told = wording.Say("plan-balance", c.Balance, told)
	}
	return told
}

func (c *Case) tell(o Order) wording.Message {
	order := wording.Say("verbatim", strings.TrimSpace(o.Name+" "+strings.ToUpper(string(o.Kind))+" "+o.Amount))
	if o.reverse() {
		order = wording.Say("order-reversing", o.Name, o.Reverses)
	}
	parts := []wording.Message{callWords[o.Call], wording.Say("plan-result", cmp.Or(o.Result, simulator.Success))}
	switch o.Call {
	case loop.Refused:
		parts = []wording.Message{wording.Say("plan-refused", strconv.Itoa(int(cmp.Or(o.Refusal, refusals[1]))))}
	case loop.Lost:
		parts = parts[:1]
	}
	if o.Queries != "" {
		parts = append(parts, wording.Say("plan-queries", o.Queries))
	}
	parts = append(parts, newsWords[o.News])
	if o.Moment != "" {
		parts = append(parts, c.moment(o.Moment))
	}
	return wording.Say("named-with-details", order, wording.Join("comma", parts...))
}

var callWords = map[loop.Call]wording.Message{
	loop.Answered:   wording.Say("plan-answered"),
	loop.Processing: wording.Say("plan-processing"),
	loop.Hung:       wording.Say("plan-hung"),
	loop.Dropped:    wording.Say("plan-dropped"),
	loop.HTTP500:    wording.Say("plan-http-500"),
	loop.Code6904:   wording.Say("plan-6904"),
	loop.NoJSON:     wording.Say("plan-no-json"),
	loop.Lost:       wording.Say("plan-lost"),
	loop.Late:       wording.Say("plan-late"),
}

var newsWords = map[loop.News]wording.Message{
	loop.BeforeReply:      wording.Say("plan-before-reply"),
	loop.BeforeStaleReply: wording.Say("plan-before-stale-reply"),
	loop.WithReply:        wording.Say("plan-with-reply"),
	loop.AfterQuery:       wording.Say("plan-after-query"),
	loop.OnlyQuery:        wording.Say("plan-only-query"),
	loop.DuringQuery:      wording.Say("plan-during-query"),
	loop.DuringStaleQuery: wording.Say("plan-during-stale-query"),
	loop.WithQuery:        wording.Say("plan-with-query"),
}

func (c *Case) moment(moment loop.Moment) wording.Message {
	fault := faultWords[c.Fault]
	switch moment {
	case loop.InStart:
		return wording.Say("plan-in-start", fault)
	case loop.InCall:
		return wording.Say("plan-in-call", fault)
	case loop.InQuery:
		return wording.Say("plan-in-query", fault)
	case loop.AfterAnswer:
		return wording.Say("plan-after-answer", fault)
	case loop.AfterWebhook:
		return wording.Say("plan-after-webhook", fault)
	}
	return wording.Say("plan-in-webhook", fault)
}

var faultWords = map[record.Fault]wording.Message{
	record.Kill:       wording.Say("plan-kill"),
	record.Outage:     wording.Say("plan-outage"),
	record.BrokenUser: wording.Say("plan-broken-user"),
}

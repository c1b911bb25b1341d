package history

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
)

// Traits names, in order, what sets the case apart from one plain delivery. Those of a shrunk case name its cause,
// and a longer case that has them all probably fails for the same one.
func (c *Case) Traits() []string {
	traits := map[string]bool{}
	mark := func(trait string, has bool) {
		if has && trait != "" {
			traits[trait] = true
		}
	}
	sent := map[string]bool{}
	for _, step := range c.Steps {
		name, status := step.Subject()
		order := c.Order(name)
		mark("restart", step.Restart)
		mark(string(step.HoldFault()), true)
		mark("race", step.Together)
		mark("pause", step.PauseMs > 0)
		mark("crowd", step.Others > 0)
		if step.family() == "bad-event" && sent[step.Event] {
			mark("conflict", true)
		} else {
			mark(step.family(), true)
		}
		for _, wire := range step.Wire {
			mark(wire, true)
		}
		if step.Fault != "" || step.Restart {
			continue
		}
		mark("repeat", sent[step.Event])
		sent[step.Event] = true
		mark("dead", status == simulator.Dead)
		mark("reversal", status == simulator.Reversed || order != nil && order.Reverses != "" && status == simulator.Success)
		mark("failed-reverse", order != nil && order.Reverses != "" && status == simulator.Failed)
		mark("both-results", sent[eventName(name, simulator.Success)] && sent[eventName(name, simulator.Failed)])
	}
	transfers := 0
	for _, order := range c.Setup.Orders {
		mark("id", order.ID != "")
		if order.Reverses == "" {
			transfers++
			mark("amount", !order.plainAmount())
			mark("all-out", order.AllOut)
			mark("old-event", order.Age > 0)
		}
	}
	mark("several-orders", transfers > 1)
	for _, warning := range c.Setup.Warnings {
		mark("id", warning.ID != "")
		mark("old-event", warning.Age > 0)
	}
	for _, user := range c.Setup.Users {
		mark("balance", user.Spare != "")
	}
	for _, body := range c.Setup.Bodies {
		mark("text", len(body.Fields) > 0)
		mark("spelling", body.Style != simulator.Style{})
		for _, quirk := range body.Quirks {
			mark(quirk, true)
		}
	}
	return slices.Sorted(maps.Keys(traits))
}

// Synopsis tells the case in one line, in the names of its file.
func (c *Case) Synopsis() (told wording.Message) {
	const most = 12
	for i, s := range c.Steps[:min(len(c.Steps), most)] {
		step := wording.Say("verbatim", strings.Replace(s.Event, ".", " ", 1))
		if s.Restart {
			step = wording.Say("history-restart")
		}
		if how := strings.Trim(s.Fault+", "+strings.Join(s.Wire, ", "), ", "); how != "" {
			step = wording.Say("named-with-details", step, how)
		}
		if s.Hold != "" {
			step = wording.Say("named-with-details", step, "hold: "+s.Hold)
		}
		switch {
		case i == 0:
			told = step
		case s.Together:
			told = wording.Say("history-together", told, step)
		default:
			told = wording.Say("history-then", told, step)
		}
	}
	if len(c.Steps) > most {
		told = wording.Say("history-more", told, len(c.Steps)-most)
	}
	if len(c.Setup.Orders) == 0 || len(c.Setup.Orders) > most {
		return told
	}
	var orders wording.Message
	for _, o := range c.Setup.Orders {
		orders = wording.Join("comma", orders, c.tell(o))
	}
	return wording.Say("history-orders", orders, told)
}

func (c *Case) tell(o Order) wording.Message {
	text := fmt.Sprintf("%s %s %s", o.Name, o.Direction, o.Amount)
	if o.AllOut {
		text += " ALL_OUT"
	}
	told := wording.Say("verbatim", text)
	if o.Reverses != "" {
		told = wording.Say("order-reversing", o.Name, o.Reverses)
	}
	if len(c.Setup.Users) > 1 && o.User != "" {
		told = wording.Say("order-of-user", told, o.User)
	}
	if o.ID != "" {
		told = wording.Say("order-with-id", told, o.ID)
	}
	return told
}

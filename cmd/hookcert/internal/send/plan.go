package send

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/hookcert/hookcert/internal/alter"
	"github.com/hookcert/hookcert/internal/forgery"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/target"
)

const maxRepeat = 10_000

// Options says what to send.
type Options struct {
	Event      string
	Set, Unset []string
	Fault      string
	Repeat     int
}

// Fault is a way to make a delivery that a receiver must refuse.
type Fault struct {
	Name, Summary string
	steps         func(config target.Config, event simulator.Event) []step
}

// step is one delivery.
type step struct {
	event  simulator.Event
	faulty bool
	tweaks []simulator.Tweak
}

// Faults lists the faults.
func Faults() []Fault {
	// The summaries are in the help, which should not have to read the messages.
	tweaked := func(name, summary string, tweak simulator.Tweak) Fault {
		return Fault{name, summary, func(_ target.Config, event simulator.Event) []step {
			return []step{faulty(event, tweak.Saying(summary))}
		}}
	}
	shifted := func(name, summary string, sign time.Duration) Fault {
		return Fault{name, summary, func(config target.Config, event simulator.Event) []step {
			return []step{faulty(event, alter.Shifted(sign*(config.Window+time.Minute)))}
		}}
	}
	return []Fault{
		tweaked("bad-signature", "signed with another secret", simulator.WrongSecret()),
		tweaked("no-signature", "with no X-Agent-Signature header", alter.Without(simulator.SignatureHeader)),
		tweaked("empty-secret", "signed with an empty secret",
			forgery.EmptySecret()),
		tweaked("short-signature", "with half of the right signature", forgery.Prefix(32)),
		tweaked("tampered", "with one blank added to the body after signing", alter.BlankAdded()),
		shifted("stale", "with a timestamp a minute older than --window allows", -1),
		shifted("future", "with a timestamp a minute further ahead than --window allows", 1),
		tweaked("milliseconds", "with a timestamp in milliseconds", alter.Milliseconds()),
		tweaked("no-timestamp", "with no X-Agent-Timestamp header", alter.Without(simulator.TimestampHeader)),
		tweaked("no-nonce", "with no X-Agent-Nonce header", alter.Without(simulator.NonceHeader)),
		{"reused-nonce", "after a genuine liquidation warning, with the same nonce",
			func(config target.Config, event simulator.Event) []step {
				nonce := simulator.NewNonce()
				warning := newEvent(config, Kind{Event: simulator.Warning}).
					With("agentUserId", event.Text("agentUserId")).With("platformUserId", event.Text("platformUserId"))
				return []step{
					{event: warning, tweaks: []simulator.Tweak{alter.Nonce("", nonce)}},
					faulty(event, alter.Nonce("with the nonce of the first delivery", nonce)),
				}
			}},
		{"conflict", "after the genuine event, under the same key with another body",
			func(_ target.Config, event simulator.Event) []step {
				field := "failReason"
				if event.Order == nil {
					field = "episode"
				}
				changed := event.With(field, event.Text(field)+"1")
				return []step{{event: event}, faulty(changed, simulator.Tweak{Says: "under the same key with another " + field})}
			}},
	}
}

func faulty(event simulator.Event, tweak simulator.Tweak) step {
	return step{event, true, []simulator.Tweak{tweak}}
}

// Plan is the deliveries of one command.
type Plan struct {
	config  target.Config
	options Options
	// event has the options' changes.
	event simulator.Event
	steps []step
}

// NewPlan builds the event, or says which option is wrong.
func NewPlan(config target.Config, options Options) (*Plan, error) {
	if options.Repeat < 1 || options.Repeat > maxRepeat {
		return nil, fmt.Errorf("--repeat must be from 1 to %d; for more, use hookcert load", maxRepeat)
	}
	kind, err := findKind(options.Event)
	if err != nil {
		return nil, err
	}
	return planOf(config, options, newEvent(config, kind))
}

func planOf(config target.Config, options Options, event simulator.Event) (plan *Plan, err error) {
	for _, assignment := range options.Set {
		event.Fields, err = set(event.Fields, assignment)
		if err != nil {
			return nil, err
		}
	}
	for _, name := range options.Unset {
		if index(event.Fields, name) < 0 {
			return nil, unknownField("--unset", event.Fields, name)
		}
		event = event.Without(name)
	}
	if err := permitted(config, event.Body()); err != nil {
		return nil, err
	}
	steps, err := withFault(config, event, options.Fault)
	if err != nil {
		return nil, err
	}
	return &Plan{config, options, event, append(steps, slices.Repeat(steps[len(steps)-1:], options.Repeat-1)...)}, nil
}

func withFault(config target.Config, event simulator.Event, name string) ([]step, error) {
	if name == "" {
		return []step{{event: event}}, nil
	}
	var names []string
	for _, fault := range Faults() {
		if strings.EqualFold(fault.Name, name) {
			return fault.steps(config, event), nil
		}
		names = append(names, fault.Name)
	}
	return nil, fmt.Errorf("--fault: there is no fault %q; choose from %s", name, strings.Join(names, ", "))
}

// permitted keeps overrides from getting round what needs --yes.
func permitted(config target.Config, body []byte) error {
	if config.MaySend(simulator.Production) {
		return nil
	}
	if gjson.GetBytes(body, "environment").Str != simulator.Simulated {
		return errors.New(
			"another machine may take an event that is not marked SIMULATED for PRODUCTION; pass --yes if that is what you want")
	}
	if limit := config.SafeAmounts().Max; math.Abs(gjson.GetBytes(body, "amount").Float()) > limit.InexactFloat64() {
		return fmt.Errorf("this would send an amount above %s to another machine; pass --yes if that is what you want", limit)
	}
	return nil
}

func (p *Plan) sign(s step) simulator.Request {
	return simulator.NewRequest(p.config.Secret, time.Now(), s.event.Body(), s.tweaks...)
}

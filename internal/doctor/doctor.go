// Package doctor tries each part of a set-up once, shows what it ran and what came back, and names the fix.
package doctor

import (
	"context"
	"io"
	"slices"

	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/engine/supply"
	"github.com/hookcert/hookcert/internal/redact"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites/probe"
	"github.com/hookcert/hookcert/suites/target"
)

// exam is one run of the doctor.
type exam struct {
	*chart
	session *story.Session
	// config is as the user gave it. The session's own has the recorder in place of the probe.
	config   target.Config
	recorder *recorder
}

// Run writes to out what it finds, as it goes, and says whether all that it tried works.
// It runs no restart or outage command and spends no fixture order. An error means a wrong setting.
func Run(ctx context.Context, config target.Config, out io.Writer) (healthy bool, err error) {
	e := &exam{
		chart:  &chart{out: out, language: config.Language, redactor: redact.For(config)},
		config: config, recorder: &recorder{Probe: config.Probe, starts: map[probe.Operation]call{}},
	}
	if config.Probe != nil {
		config.Probe = e.recorder
	}
	if config.Fixtures != nil {
		config.Fixtures = unspendable{config.Fixtures}
	}
	config.Invariants = nil // the doctor reads them itself, to show each step
	if e.session, err = supply.Open(ctx, config); err != nil {
		return false, err
	}
	e.describeProbe()
	before := e.readInvariants()
	greeted := e.greet()
	if greeted {
		tryInvariants := func() { e.tryInvariants(before) }
		for _, part := range []func(){
			e.tryFixtures, e.tryStarts, e.tryOrders, e.tryBreaking, e.tryLock, e.tryLog, tryInvariants, e.listCommands,
		} {
			if ctx.Err() == nil {
				part()
			}
		}
	}
	e.session.Close()
	e.showCalls()
	e.showNotes()
	return e.conclude(ctx.Err() != nil, greeted, e.config), nil
}

func (e *exam) describeProbe() {
	title := wording.Say("doctor.probe")
	if e.config.Probe != nil && e.config.Probe.Kind() == relayKind {
		e.pass(title, wording.Say("doctor.relay"))
	}
	if noting, ok := e.config.Probe.(interface{ Notes() []wording.Message }); ok {
		for _, note := range noting.Notes() {
			e.skip(title, note)
		}
	}
}

// showCalls tells the probe calls made since it last did, and says whether one of them failed.
func (e *exam) showCalls() (failed bool) {
	for _, c := range e.recorder.news() {
		switch title := named(c.title()); {
		case c.err == nil:
			e.pass(title, c.result, c.steps...)
		case c.lacksCreateOrder():
			e.skip(title, wording.Say("doctor.no-create-order"))
		case c.optional(e.session.Receiver.OrdersByAPI):
			e.skip(title, wording.Say("doctor.does-without", c.err), c.steps...)
		default:
			e.fail(title, c.fix(e.config), c.steps...)
			failed = true
		}
	}
	return failed
}

// showNotes tells what a report would note, unless the chart has told it in its own way.
func (e *exam) showNotes() {
	for _, note := range e.session.Notes() {
		if note.Code == story.CodeLeftPending || note.Code == story.CodeLeftUncalled {
			e.warn(wording.Say("doctor.pending-orders"), note)
		} else if !slices.Contains([]string{"clock-differs", "fixtures-spent", "instance-is", "not-retired"}, note.Code) {
			e.note(note)
		}
	}
}

// play tells one story and the probe calls in it.
func (e *exam) play(title wording.Message, tell func(*story.Scenario)) {
	if ending := e.playQuietly(title, tell).Ending(); !e.showCalls() && ending.Status == reports.Inconclusive {
		e.fail(title, wording.Join("full-stop", ending.Reason, e.session.Stopped()))
	}
}

func (e *exam) playQuietly(title wording.Message, tell func(*story.Scenario)) *story.Scenario {
	return e.session.Play(story.Options{Name: title.String(), OneInstance: true}, tell)
}

// sent shows the last attempt at each delivery among the steps, and each of the partner's calls.
func sent(s *story.Scenario) (exchanges []exchange) {
	steps := slices.Clone(s.Result().Timeline)
	slices.SortStableFunc(steps, func(a, b record.Step) int { return int(a.AtMs - b.AtMs) })
	for i, step := range steps {
		repeated := slices.ContainsFunc(steps[i+1:], func(later record.Step) bool {
			return later.Text.String() == step.Text.String()
		})
		if !repeated && (step.Kind == reports.StepDelivery || step.Kind == reports.StepAPICall) {
			exchanges = append(exchanges, exchange{step.Text, step.Answer})
		}
	}
	return exchanges
}

func (e *exam) listCommands() {
	if e.config.Restart != nil {
		e.skip(named("restart-cmd"), wording.Say("doctor.restart-not-run"))
	}
	if e.config.Outage != nil {
		e.skip(named("outage-cmd"), wording.Say("doctor.outage-not-run"))
	}
}

// unspendable hides the orders of the fixtures from the controls.
type unspendable struct{ probe.Fixtures }

func (unspendable) Take(probe.Want) (probe.Prepared, error) {
	return probe.Prepared{}, probe.ErrUnknown
}

// Package sample gives one event a user and an order that the receiver knows, and shows what it did to the balance.
package sample

import (
	"context"
	"fmt"
	"io"
	"reflect"

	"github.com/shopspring/decimal"

	"github.com/hookcert/hookcert/internal/engine/controls"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/engine/supply"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/ledger"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/probe"
	"github.com/hookcert/hookcert/suites/target"
)

// Deliver sends the event, or one that it has made of it. It calls announce before each delivery that is rightly
// signed, and the function that this returns if the delivery got a 2xx.
type Deliver func(event simulator.Event, announce func(simulator.Event) (accepted func()))

// sample is the story of one event.
type sample struct {
	*story.Scenario
	out io.Writer
	// event is the true one. accepted counts the deliveries of it that got a 2xx.
	event    simulator.Event
	accepted int
}

// Play makes a user and an order like those of the draft through the probe, and gives their event to deliver.
// It writes the balance before and after to out. Then it closes the order and retires the user.
// problem says why deliver was not called. An error means a wrong setting.
func Play(
	ctx context.Context, config target.Config, draft simulator.Event, out io.Writer, deliver Deliver,
) (problem string, err error) {
	session, err := supply.Open(ctx, config)
	if err != nil {
		return "", err
	}
	delivered := false
	played := session.Play(story.Options{Name: "send", OneInstance: true}, func(scenario *story.Scenario) {
		s := &sample{Scenario: scenario, out: out}
		s.prepare(draft)
		before, err := session.Observer.ReadUser(s.Task, s.User().User)
		session.Observer.Blame(s.Task, probe.ReadUser, err)
		s.say(describe(wording.Say("sample.before", simulator.FormatAmount(before.Balance)), before))
		fmt.Fprintln(out)

		delivered = true
		deliver(s.event, s.announce)
		s.showEffect(before)
	})
	reason := wording.First(session.Stopped(), played.Ending().Reason)
	session.Close()
	tell := func(m wording.Message) string { return config.Language.Say(session.Safe(m)) }
	for _, note := range session.Notes() {
		fmt.Fprintln(out, tell(note))
	}
	if delivered {
		return "", nil
	}
	return tell(wording.Say("sample.not-sent", reason)), nil
}

func (s *sample) say(m wording.Message) {
	fmt.Fprintln(s.out, s.Run.Config.Language.Say(s.Run.Safe(m)))
}

// prepare makes all that the draft's event needs.
func (s *sample) prepare(draft simulator.Event) {
	controls.Connect(s.Scenario)
	spec := specOf(draft, s.Session.Amounts)
	user := s.NewUserWith(decimal.Max(s.Session.Amounts.Opening(), spec.Amount))
	if draft.Order == nil {
		s.event = user.Warning().With("event", draft.Text("event"))
		s.say(wording.Say("sample.made-user", user.AgentUserID))
		return
	}
	order := controls.FirstOrder(s.Scenario, spec)
	if order == nil {
		s.Skip(supply.CodeWalletOnly)
		return
	}
	amount := simulator.FormatAmount(order.Amount)
	s.say(wording.Say("sample.made-order", user.AgentUserID, order.Direction, order.No, amount))
	if draft.Order.Original != nil || draft.Status == simulator.Reversed {
		s.succeed(order)
		reversal := order.Reversal()
		s.say(wording.Say("sample.made-reverse", reversal.No))
		if draft.Order.Original != nil {
			order = reversal
		}
	}
	s.event = order.Event(draft.Status)
}

// succeed books the transfer, since only a successful one can be reversed.
func (s *sample) succeed(order *story.Order) {
	d := s.Enter(story.Delivery{Event: order.Success()})
	s.TakeAnswer(d, s.Once(d))
	if !d.Last.Accepted() {
		s.GiveUp("sample.success-refused", s.Run.Answer(d.Last.Reply))
	}
	if !s.Await() {
		s.GiveUp("sample.success-not-booked")
	}
}

// announce tells the platform of a result that it is about to give, so that closing does not contradict it.
func (s *sample) announce(event simulator.Event) (accepted func()) {
	if !tellsTheSame(event, s.event) {
		return func() {}
	}
	s.Session.API.Announce(event)
	s.Session.Orders.Sending(event)
	return func() {
		s.accepted++
		s.Session.Orders.Acknowledged(event)
	}
}

// showEffect waits for a change, since the receiver may work from a queue. It ends the story only if the run
// is stopped: a fresh start would send the event again.
func (s *sample) showEffect(before probe.Reading) {
	order, limit := s.event.Order, s.SettleTime()
	booked := s.accepted > 0 && order != nil && s.event.Status != simulator.Dead
	if booked && order.Original == nil && order.Direction == simulator.Out && s.event.Status == simulator.Success {
		limit = s.Deadline()
	}
	var after probe.Reading
	var err error
	changed := func() bool {
		after, err = s.Session.Observer.TryUser(s.Task, s.User().User)
		return err != nil || !after.Balance.Equal(before.Balance) || !reflect.DeepEqual(after.Warnings, before.Warnings)
	}
	s.Until(limit, task.SlowestPoll, changed)
	// A repeat that is booked again may show later than the first.
	if s.accepted > 1 {
		s.Pause(s.SettleTime())
		changed()
	}
	if err != nil {
		s.say(wording.Say("probe-failed", probe.ReadUser, s.Session.Observer.Explain(err)))
	} else {
		change := ledger.FormatChange(after.Balance.Sub(before.Balance))
		s.say(describe(wording.Say("sample.after", simulator.FormatAmount(after.Balance), change), after))
	}
	if order != nil && !booked {
		s.say(wording.Say("sample.closing"))
	}
}

// describe adds the rest of a reading to its balance.
func describe(balance wording.Message, reading probe.Reading) wording.Message {
	parts := []wording.Message{balance}
	if reading.Held != nil && !reading.Held.IsZero() {
		parts = append(parts, wording.Say("reading-held", simulator.FormatAmount(*reading.Held)))
	}
	if reading.Warnings != nil && *reading.Warnings != 0 {
		parts = append(parts, wording.Say("reading-warnings", *reading.Warnings))
	}
	return wording.Join("comma", parts...)
}

// Package controls begins every run: a genuine event must be accepted and, with a probe, move money.
// What that shows of the receiver is kept for the checks, and if it fails, the likeliest cause is named.
package controls

import (
	"time"

	"github.com/hookcert/hookcert/internal/engine/invariant"
	"github.com/hookcert/hookcert/internal/engine/platform"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/engine/supply"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/sending"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/probe"
)

const (
	// firstSpan is how long the first event is retried at least; with a gateway pushing back, pushbackLimit.
	firstSpan     = 2 * time.Second
	pushbackLimit = 12 * time.Second
	// builtInHeader is in every reply of the reference partner.
	builtInHeader = "X-Hookcert-Partner"
)

// controls is the story of a run's controls.
type controls struct{ *story.Scenario }

// Run runs the controls. If they fail, it stops the session with a diagnosis. It returns the story,
// whose evidence shows what was tried.
func Run(session *story.Session) *story.Scenario {
	played := playOnGoodRow(session, func(s *story.Scenario) {
		c := controls{s}
		c.serveAPI()
		c.awaitPorts()
		invariant.Begin(session)
		c.try(c.firstOrder(story.Spec{Direction: simulator.Out}))
	})
	if reason := played.Ending().Reason; !reason.IsZero() {
		session.Stop(reason)
	}
	session.Log.FindAgain()
	return played
}

func (c controls) serveAPI() {
	if session := c.Session; session.Config.APIListen != "" && session.API == nil {
		var err error
		if session.API, err = platform.Serve(session.Run, session.Observer, session.NoteCall); err != nil {
			c.GiveUp("api-not-served", err)
		}
	}
}

// awaitPorts waits until the receiver takes connections, so that a receiver that is down is not
// taken for a broken probe.
func (c controls) awaitPorts() {
	for instance := range c.Session.Sender.Instances() {
		var reply simulator.Reply
		if !c.Until(c.Run.Config.WaitReady, 100*time.Millisecond, func() bool {
			reply = c.Session.Sender.Reach(c.Context(), instance)
			return reply.Err == nil
		}) {
			c.StopOn(c.Context().Err())
			c.GiveUpFor(c.Session.Sender.At(instance, explainSilence(c.Run, reply)))
		}
	}
}

// CodeNoOrder is why a run stops whose first order could not be made. Its argument is the cause.
const CodeNoOrder = "no-plain-order"

// firstOrder makes an order in whichever way the partner offers. It is nil if the run can do without.
func (c controls) firstOrder(spec story.Spec) (order *story.Order) {
	session := c.Session
	try := func() task.Ending { return task.Try(func() { order = c.Order(spec) }) }
	ending := try()
	if unoffered := ending.Reason.Code == supply.CodeNotOffered && len(c.Users()) > 0; unoffered && session.API != nil {
		session.Receiver.OrdersByAPI = true
		ending = try()
		if ending.Reason.Code == supply.CodeNotOffered && session.Observer.Offers(probe.StartWalletTransfer) {
			session.Note("no-webhook-orders")
			session.Receiver.WalletOnly = true
			return nil
		}
	} else if unoffered {
		ending.Reason = wording.Say("needs-api-listen", ending.Reason)
	}
	switch {
	case ending.Status == reports.Skipped && session.Config.Fixtures != nil:
		session.Note("fixtures-spent")
		session.Receiver.ShowsMoney = false
	case ending.Early():
		reason := wording.Say(CodeNoOrder, ending.Reason)
		task.Ending{Status: reports.Inconclusive, Reason: reason, Again: ending.Again}.Raise()
	}
	return order
}

func (c controls) try(funds *story.Order) {
	session, user, receiver := c.Session, c.User(), &c.Session.Receiver
	watched := len(c.Watched()) > 0
	warning := c.enter(user.Warning())
	first := warning
	var pending []*story.Order
	if funds != nil {
		if watched && session.Config.Fixtures == nil {
			pending = c.leavePending(simulator.Out, simulator.In)
		}
		first = c.enter(funds.Success())
	}
	c.insist(first, warning)
	if !first.Last.Accepted() && (receiver.KnowsOrders || !warning.Last.Accepted()) {
		c.GiveUp(CodeNothingAccepted, c.diagnose(first, warning))
	}
	for _, d := range []*story.Delivery{first, warning} {
		if !d.Last.Accepted() && !d.Last.TimedOut() {
			c.pastLimit(func() *story.Delivery { return d })
		}
	}
	receiver.TakesFunds = funds != nil &&
		c.takesNew(first, func() simulator.Event { return c.PendingOrder(simulator.Out).Success() })
	receiver.TakesWarnings = c.takesNew(warning, user.Warning)
	accepted := first
	if !receiver.TakesFunds {
		accepted = warning
	}
	if !receiver.TakesFunds && !receiver.TakesWarnings {
		c.GiveUp("only-repeats-accepted", c.Run.Answer(first.First.Reply))
	}
	receiver.BuiltIn = accepted.Last.Header.Get(builtInHeader) != ""
	if watched && funds != nil {
		c.seeMoneyMove(funds)
	}
	if watched && session.Config.Fixtures == nil {
		c.learnFields(user)
	}
	// The probe may lag, so the holds are read once it shows the control that came after them.
	for _, order := range pending {
		c.learnHold(order)
	}
	c.keepControl(accepted.Event, user)
	if sheet := supply.SheetOf(session); sheet != nil {
		sheet.Trust(user)
	}
	c.tryInstances(accepted.Event)
	c.learnClock(accepted.Last.Reply)
}

// CodeNothingAccepted is why a run stops in which no genuine event got in. Its argument is the likeliest cause.
const CodeNothingAccepted = "nothing-accepted"

func (c controls) enter(event simulator.Event) *story.Delivery {
	d := c.Enter(story.Delivery{Event: event})
	story.Setting(d).Instance = 0
	return d
}

// takesNew says whether events of the delivery's kind get in. A receiver may refuse a stranger's event, and yet
// acknowledge its retry as a duplicate, so that alone does not show it.
func (c controls) takesNew(d *story.Delivery, another func() simulator.Event) bool {
	if !d.Last.Accepted() || d.First.Accepted() || c.Session.Receiver.KnowsOrders {
		return d.Last.Accepted()
	}
	fresh := c.pastLimit(func() *story.Delivery { return c.enter(another()) })
	return fresh.Last.Accepted() || fresh.Last.Pushback() || !fresh.Last.Calm()
}

// insist retries the first event until it is accepted, or it is plain that it will not be. A stranger's order may
// be refused, and then a warning will do.
func (c controls) insist(first, warning *story.Delivery) {
	config, began := c.Run.Config, time.Now()
	deliveries := []*story.Delivery{first, warning}
	if c.Session.Receiver.KnowsOrders {
		deliveries = deliveries[:1]
	}
	ready := c.Run.Started.Add(config.WaitReady)
	until := began.Add(max(pushbackLimit, time.Until(ready)))
	for round := 1; ; round++ {
		for _, d := range deliveries {
			c.attempt(d, until)
			if d.Last.Accepted() || time.Now().After(until) {
				return
			}
		}
		if round >= sending.MaxAttempts && time.Now().After(ready) {
			break
		}
		c.Pause(sending.Backoff(min(round, sending.MaxAttempts-1), firstSpan))
	}
	// An event that got past the signature may only have come too soon, so it has the deadline like any other.
	if len(deliveries) == 1 && first.Last.Calm() && c.verified(first) {
		c.Until(config.Deadline-time.Since(began), time.Second, func() bool {
			c.attempt(first, until)
			return first.Last.Accepted()
		})
	}
}

// attempt makes one attempt. There is no control yet to tell whose pushback or silence it is,
// so that is only waited out.
func (c controls) attempt(d *story.Delivery, until time.Time) {
	for wait, again := 20*time.Millisecond, 0; ; wait, again = 2*wait, again+1 {
		a := c.Once(d)
		pause := max(wait, a.RetryAfter())
		if !a.Unclear() || a.TimedOut() || again == 3 || time.Now().Add(pause).After(until) {
			c.TakeAnswer(d, a)
			if a.RetryAfter() > 0 && !a.Accepted() {
				c.Pause(min(a.RetryAfter(), time.Until(until)))
			}
			return
		}
		c.Show(d, a)
		c.Pause(pause)
	}
}

// keepControl gives the session the means to make further controls.
func (c controls) keepControl(accepted simulator.Event, user *story.User) {
	session := c.Session
	generator := simulator.NewGenerator(session.Config.Seed, "controls", session.Amounts)
	var another func() simulator.Event
	if session.Receiver.TakesWarnings {
		another = func() simulator.Event {
			return generator.Warning(session.Config.Partner, user.User.User, session.IDs.ID())
		}
	} else if !session.Receiver.KnowsOrders {
		another = func() simulator.Event {
			return generator.Event(user.Invent(story.Spec{Direction: simulator.Out, Amount: generator.Amount()}),
				simulator.Success)
		}
	}
	session.SetControls(accepted, another)
}

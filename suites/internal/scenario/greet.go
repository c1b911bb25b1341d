package scenario

import (
	"context"
	"net/http"
	"time"

	"github.com/shopspring/decimal"

	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/probe"
)

const (
	// greetingSpan is how long the first event is retried; with a gateway pushing back, greetingLimit.
	greetingSpan  = 2 * time.Second
	greetingLimit = 12 * time.Second
	// Date has whole seconds, and servers cache it.
	dateNoise = 1500 * time.Millisecond
)

// Greet runs the controls: a genuine event must be accepted and, with a probe, move money. If not, it stops
// the session with a diagnosis. It returns the story, whose evidence shows what was tried.
func (s *Session) Greet() *Scenario {
	story := s.Play(Options{Name: "control", Rank: urgent, Spends: true}, func(g *Scenario) {
		g.serveAPI()
		g.awaitPort(s.Config.WaitReady)
		var funds *Order
		if ending := try(func() { funds = g.PendingOrder(simulator.Out) }); ending.Status != "" {
			if s.Config.Fixtures == nil || ending.Status != reports.Skipped {
				g.GiveUp("no plain order could be set up: %s", ending.Reason)
			}
			s.Note("The fixtures have no unspent OUT order left, so only warnings were sent. hookcert fixtures prints a new sheet.")
			s.Sight.Effects = false
		}
		g.greet(funds)
	})
	if reason := story.Ending().Reason; reason != "" {
		s.Stop("%s", reason)
	}
	return story
}

func (s *Session) greetedAlready() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.greeted.Fields != nil
}

// awaitPort waits until the receiver takes connections, so that a receiver that is down is not taken for a broken probe.
func (s *Scenario) awaitPort(limit time.Duration) {
	for began := time.Now(); ; s.Pause(100 * time.Millisecond) {
		conn, err := s.session.endpoint.Dial(s.ctx)
		if err == nil {
			conn.Close()
			return
		}
		s.stopOn(s.ctx.Err())
		if time.Since(began) >= limit {
			s.GiveUp("%s", s.session.explainSilence(simulator.Reply{Err: err, Took: s.session.Config.Timeout}))
		}
	}
}

func (s *Scenario) greet(funds *Order) {
	session, user := s.session, s.User()
	warning := s.enter(Delivery{Event: user.Warning()})
	first := warning
	var pending []*Order
	if funds != nil {
		if user.watched && session.Config.Fixtures == nil {
			for _, direction := range []simulator.Direction{simulator.Out, simulator.In} {
				s.Optionally(func() { pending = append(pending, s.NewUser().Order(Spec{Direction: direction})) })
			}
		}
		first = s.enter(Delivery{Event: funds.Success()})
	}
	// A stranger's order may be refused, but a known one must get in.
	if session.Sight.Known {
		s.insist(first)
	} else {
		s.insist(first, warning)
	}
	if !first.Last.Accepted() && !warning.Last.Accepted() {
		s.GiveUp("no genuine event was accepted: %s", s.diagnose(first, warning))
	}
	// The other kind gets a second chance, since one hiccup would cost many checks.
	for _, d := range []*Delivery{first, warning} {
		for d.Attempts < 2 && !d.Last.Accepted() && !d.Last.TimedOut() {
			s.knock(d, time.Now().Add(greetingLimit/2))
		}
	}
	session.Sight.Funds = funds != nil && s.takesNew(first, func() simulator.Event { return s.PendingOrder(simulator.Out).Success() })
	session.Sight.Warnings = s.takesNew(warning, user.Warning)
	accepted := first
	if !session.Sight.Funds {
		accepted = warning
	}
	if !session.Sight.Funds && !session.Sight.Warnings {
		s.GiveUp("no new event was accepted (%s), only repeats of refused ones. If the receiver refuses orders and users that it does not know, "+
			"give hookcert --probe, a mapping or --fixtures", session.answer(first.First.Reply))
	}
	session.Sight.Skew, session.Sight.Dated = skewOf(accepted.Last.Reply)
	if session.Sight.Skew != 0 {
		session.Note("By its Date header, the receiver's clock differs from this machine's by %+.0f s. The timestamp checks allow for that.", session.Sight.Skew.Seconds())
	}
	if user.watched {
		s.seeMoneyMove(funds)
	}
	// The probe may lag, so the holds are read once it shows the control that came after them.
	for _, order := range pending {
		s.learnHold(order)
	}
	session.keepControl(accepted.Event, user)
}

// takesNew says whether events of the delivery's kind get in. A receiver may refuse a stranger's event, and yet
// acknowledge its retry as a duplicate, so that alone does not show it.
func (s *Scenario) takesNew(d *Delivery, another func() simulator.Event) bool {
	if !d.Last.Accepted() || d.First.Accepted() || s.session.Sight.Known {
		return d.Last.Accepted()
	}
	fresh := s.enter(Delivery{Event: another()})
	s.knock(fresh, time.Now().Add(greetingLimit/2))
	return fresh.Last.Accepted() || fresh.Last.Pushback() || !fresh.Last.Calm()
}

// insist retries the deliveries until one is accepted, or it is plain that none will be.
func (s *Scenario) insist(deliveries ...*Delivery) {
	ready := s.session.started.Add(s.session.Config.WaitReady)
	until := time.Now().Add(greetingLimit)
	if ready.After(until) {
		until = ready
	}
	for round := 1; ; round++ {
		for _, d := range deliveries {
			if s.knock(d, until); d.Last.Accepted() || time.Now().After(until) {
				return
			}
		}
		if round >= simulator.MaxAttempts && time.Now().After(ready) {
			return
		}
		s.Pause(simulator.Backoff(min(round, simulator.MaxAttempts-1), greetingSpan))
	}
}

// knock makes one attempt. There is no control yet to tell whose pushback it is, so that is only waited out.
func (s *Scenario) knock(d *Delivery, until time.Time) {
	for wait, again := 20*time.Millisecond, 0; ; wait, again = 2*wait, again+1 {
		a := s.once(d)
		pause := max(wait, a.RetryAfter())
		if !a.Pushback() || again == 3 || time.Now().Add(pause).After(until) {
			s.answered(d, a)
			if a.RetryAfter() > 0 && !a.Accepted() {
				s.Pause(min(a.RetryAfter(), time.Until(until)))
			}
			return
		}
		s.record(d, a, false)
		s.Pause(pause)
	}
}

func skewOf(reply simulator.Reply) (skew time.Duration, dated bool) {
	date, err := http.ParseTime(reply.Header.Get("Date"))
	if err != nil {
		return 0, false
	}
	skew = date.Add(time.Second / 2).Sub(reply.Sent.Add(reply.Took / 2))
	if skew.Abs() < dateNoise+reply.Took/2 {
		return 0, true
	}
	return skew.Round(time.Second), true
}

// learnHold sees what creating the order did to a balance here, since partners debit at different times.
func (s *Scenario) learnHold(order *Order) {
	seen, err := order.Owner.observe()
	// Where effects show late, a hold may show later still.
	mayCome := order.Direction == simulator.In && s.session.Sight.lag > firstPoll
	for began := time.Now(); mayCome && err == nil && seen.Balance.IsZero() && time.Since(began) < s.settle(); {
		s.Pause(5 * firstPoll)
		seen, err = order.Owner.observe()
	}
	if err != nil {
		s.blameProbe(probe.ReadUser, err)
	}
	s.needRightScale(seen.Balance.Abs(), order.Amount)
	hold := simulator.Hold{Balance: seen.Balance.Div(order.Amount).Round(0).IntPart()}
	if seen.Held != nil {
		hold.Held = seen.Held.Div(order.Amount).Round(0).IntPart()
	}
	sight := &s.session.Sight
	sight.holds[order.Direction] = []simulator.Hold{hold}
	sight.ShowsHeld, sight.CountsWarnings = seen.Held != nil, seen.Warnings != nil
}

// seeMoneyMove needs only that the balance changes: a wrong amount is for the checks to report.
func (s *Scenario) seeMoneyMove(funds *Order) {
	user, session := funds.Owner, s.session
	began := time.Now()
	moved := user.moves()
	if session.Sight.lag = time.Since(began); !moved {
		s.GiveUp("a genuine OUT SUCCESS was accepted, but the balance did not change within %s. The receiver may be ignoring it as foreign "+
			"(check --agent-code, --agent-id and --environment), its queue's worker may be off, or the probe may read another database",
			session.Config.Deadline)
	}
	if seen, err := user.observe(); err == nil {
		s.needRightScale(seen.Balance, funds.Amount)
	}
	if !session.Offers(probe.ReadOrder) {
		session.Note("The probe has no read-order, so order states were not checked.")
		return
	}
	err := s.ask(probe.ReadOrder, func(ctx context.Context) error {
		_, err := session.Config.Probe.ReadOrder(ctx, user.User, funds.stored)
		return err
	})
	if err != nil {
		s.blameProbe(probe.ReadOrder, err)
	}
	for _, status := range []simulator.Status{simulator.Failed, simulator.Reversed, simulator.Dead} {
		if !session.Config.Probe.Knows(status) {
			session.Note("The backend has no code for %s, so such orders were judged by their money alone.", status)
		}
	}
}

func (s *Scenario) needRightScale(change, amount decimal.Decimal) {
	for power := int32(-18); power <= 18; power++ {
		if power != 0 && change.Equal(amount.Shift(power)) {
			s.GiveUp("an order of %s changed the balance that the probe reports by %s. The probe seems to use another unit: set its scale",
				simulator.FormatAmount(amount), change)
		}
	}
}

// keepControl stores the means to make further controls. New ones are better than repeats, which a receiver may mishandle.
func (s *Session) keepControl(accepted simulator.Event, user *User) {
	generator := simulator.NewGenerator(s.Config.Seed, "controls", s.Amounts)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.greeted = accepted
	switch {
	case s.Sight.Warnings:
		s.newControl = func() simulator.Event { return generator.Warning(s.Config.Partner, user.User.User, s.IDs.ID()) }
	case !s.Sight.Known:
		s.newControl = func() simulator.Event {
			return generator.Event(user.Invent(Spec{Direction: simulator.Out, Amount: generator.Amount()}), simulator.Success)
		}
	}
}

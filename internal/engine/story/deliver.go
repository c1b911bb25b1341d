package story

import (
	"slices"
	"time"

	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/sender"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
)

// Delivery is one notification and what became of it.
type Delivery struct {
	Kind   record.Kind
	Event  simulator.Event
	Tweaks []simulator.Tweak
	// Says describes what is special about the event itself.
	Says wording.Message
	// Malformed requests reach the receiver one at a time, so that a crash can be laid at the right door.
	Malformed bool
	// Alone keeps all other deliveries off the wire meanwhile.
	Alone   bool
	Prelude sender.Prelude

	// First and Last are the receiver's own first and latest answers, and Attempts counts those.
	First, Last sender.Attempt
	Attempts    int

	scenario *Scenario
	owner    *User
	// facts is what the judge makes of it so far. It is nil for a control, which is not on record.
	facts   *judge.Delivery
	setting record.Setting
	// deferred means that it met a race or a fault, and has had no attempt of its own yet.
	deferred bool
	// renewed means that it has had its attempts anew, since the first fell in a time when nothing got in.
	renewed bool
	// done means that it needs no more attempts.
	done    bool
	onLeave func()
}

// Message names the delivery.
func (d *Delivery) Message() wording.Message {
	name := wording.Join("blank", d.Event.Message(), d.Says)
	for _, tweak := range d.Tweaks {
		name = wording.Join("comma", name, tweak.Message())
	}
	return name
}

// Facts returns the delivery as the judge knows it.
func Facts(d *Delivery) *judge.Delivery { return d.facts }

// Setting returns what the delivery's next attempts meet, to be read or changed.
func Setting(d *Delivery) *record.Setting { return &d.setting }

// plain says whether a correct receiver has no cause to refuse the delivery.
func (d *Delivery) plain() bool {
	return d.Kind == record.Genuine && (d.facts == nil || !d.facts.Excused)
}

// Origin returns the story that sent the delivery.
func Origin(d *Delivery) *Scenario { return d.scenario }

// Deliver makes the first attempt at a genuine event. If it is refused, it waits for Retry while the story goes on.
func (s *Scenario) Deliver(event simulator.Event, tweaks ...simulator.Tweak) *Delivery {
	return s.Send(Delivery{Event: event, Tweaks: tweaks})
}

// Send makes the first attempt at a delivery of any kind.
func (s *Scenario) Send(delivery Delivery) *Delivery {
	d := s.Enter(delivery)
	if d.Malformed {
		defer s.takeMalformedTurn(d)()
	}
	s.TakeAnswer(d, s.attempt(d))
	s.Session.suspects.clear(d)
	return d
}

// Try sends one request and takes whatever comes back, also a gateway's answer. It is never retried.
func (s *Scenario) Try(delivery Delivery) *Delivery {
	d := s.Enter(delivery)
	s.TakeAnswer(d, s.Session.Sender.Vet(s.Task, RequestFor(d), s.Once(d)))
	d.done = true
	return d
}

// Once sends one request for a delivery that was entered, and leaves the answer to the caller.
func (s *Scenario) Once(d *Delivery) sender.Attempt {
	return s.Session.Sender.Once(s.Task, RequestFor(d))
}

// RequestFor returns the next request for a delivery that was entered.
func RequestFor(d *Delivery) sender.Request {
	s := d.scenario
	request := sender.Request{
		Kind: d.Kind, Event: d.Event, Tweaks: d.Tweaks, Alone: d.Alone, Instance: d.setting.Instance, OnLeave: d.onLeave,
	}
	if d.Prelude != nil {
		request.Prelude = func(send func(...simulator.Tweak) sender.Attempt) []simulator.Tweak {
			return d.Prelude(func(tweaks ...simulator.Tweak) sender.Attempt {
				a := send(tweaks...)
				before := &Delivery{Event: d.Event, Tweaks: tweaks, scenario: s, facts: d.facts, setting: d.setting}
				s.Append(before.answered(record.Prelude, a))
				return a
			})
		}
	}
	return request
}

// attempt makes one of the platform's attempts, and returns the receiver's own answer.
func (s *Scenario) attempt(d *Delivery) sender.Attempt {
	var last *sender.Attempt
	if d.Attempts > 0 {
		last = &d.Last
	}
	a, clear := s.Session.Sender.Attempt(s.Task, RequestFor(d), last, func(a sender.Attempt) {
		if d.facts != nil && a.Connected && a.Err != nil && !a.Blanket {
			s.Append(d.answered(record.Lost, a))
		} else {
			s.Show(d, a)
		}
		if d.Malformed && a.Connected && !a.TimedOut() && (a.Err != nil || !a.Limited()) {
			s.Session.suspects.add(d, a.Sent)
		}
	})
	if !clear {
		s.GiveUpFor(s.Session.Sender.At(d.setting.Instance, wording.Say("no-clear-answer", d, s.Run.Answer(a.Reply))))
	}
	if last != nil && a.Accepted() && d.plain() {
		s.Session.Sender.TurnedAway(s.Task, d.setting.Instance, *last)
	}
	return a
}

// SendControl makes one attempt at an event that is not put on record.
func (s *Scenario) SendControl(event simulator.Event, instance int) sender.Attempt {
	return s.attempt(&Delivery{Event: event, scenario: s, setting: record.Setting{Instance: instance}})
}

// Flood sends one genuine event over and over, each time with a new nonce, until the run has made that
// many deliveries or the time is up. Repeats of a warning leave the least behind.
func Flood(s *Scenario, deliveries int, limit time.Duration) {
	session, until := s.Session, time.Now().Add(limit)
	request := sender.Request{Event: session.Control()}
	if request.Event.Order != nil && session.Supply.Scarce() {
		return
	}
	s.Each(session.Sender.InFlight(), func(i int) {
		request := request
		for request.Instance = i; session.Sender.Count() < deliveries && time.Now().Before(until); {
			session.Sender.Paced(s.Task, request)
		}
	})
}

// Deliveries lists all that the story has sent.
func (s *Scenario) Deliveries() []*Delivery {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.deliveries)
}

// NeedlessRetries lists the genuine deliveries that got in, but only after a refusal for which there was no cause.
func NeedlessRetries(s *Scenario) []*Delivery {
	return slices.DeleteFunc(s.Deliveries(), func(d *Delivery) bool { return !d.facts.NeededRetry() || MetLimit(d) })
}

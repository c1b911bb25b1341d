package check

import (
	"time"

	"github.com/shopspring/decimal"

	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/target"
)

// Scenario is one story as it is played. A method that cannot do its job against this receiver ends the story,
// and the check is then skipped or inconclusive.
type Scenario story.Handle

func (s *Scenario) story() *story.Scenario { return (*story.Handle)(s).Scenario() }

// Config returns the run's settings.
func (s *Scenario) Config() target.Config { return s.story().Run.Config }

// By narrates the next step, in the timeline and in Ginkgo's output. The text may have %s for the arguments.
func (s *Scenario) By(text string, args ...any) {
	s.story().Step(record.Step{Kind: reports.StepNote, Text: wording.Phrase(text, args...)})
}

// Skip ends a story that cannot be told against this receiver. The reason should say what would enable it.
func (s *Scenario) Skip(reason string, args ...any) {
	s.story().Skip("verbatim", wording.Phrase(reason, args...))
}

// Perhaps plays a part that the backend may be unable to, and says whether it could. If not, the check's
// message says that it was not tried with what, such as "an IN order".
func (s *Scenario) Perhaps(what string, part func()) bool {
	played := s.story().Optionally(part)
	if !played {
		s.story().Remark(wording.Say("not-tried-with", wording.Phrase(what)))
	}
	return played
}

// Each runs part for 0 to n-1 side by side, and waits for all of them. With a full sheet of fixtures they go in turn.
func (s *Scenario) Each(n int, part func(i int)) { s.story().Parts(n, part) }

// Pause waits. Other stories go on meanwhile.
func (s *Scenario) Pause(d time.Duration) { s.story().Pause(d) }

// User returns the story's first user, making it if need be.
func (s *Scenario) User() *User { return s.story().User() }

// Users lists all of the story's users.
func (s *Scenario) Users() []*User { return s.story().Users() }

// NewUser makes a user with room for ordinary orders in both directions.
func (s *Scenario) NewUser() *User { return s.story().NewUser() }

// NewUserWith makes a user with this balance.
func (s *Scenario) NewUserWith(balance decimal.Decimal) *User { return s.story().NewUserWith(balance) }

// PendingOrder makes an ordinary transfer for the story's first user.
func (s *Scenario) PendingOrder(direction simulator.Direction) *Order {
	return s.story().PendingOrder(direction)
}

// Order makes a pending transfer, for the story's first user if the partner allows.
func (s *Scenario) Order(spec Spec) *Order { return s.story().Order(spec) }

// AnyEvent returns a new event of a kind that the receiver accepts: a funds event where there can be one.
func (s *Scenario) AnyEvent() simulator.Event { return s.story().AnyEvent() }

// CheapEvent returns the new event that leaves the least behind: a liquidation warning where the receiver takes those.
func (s *Scenario) CheapEvent() simulator.Event { return s.story().CheapEvent() }

// Deliver makes the first attempt at a genuine event. If it is refused, the story goes on, and it is retried
// as the platform would before anything is expected of it or of a user.
func (s *Scenario) Deliver(event simulator.Event, tweaks ...simulator.Tweak) *Delivery {
	return s.story().Deliver(event, tweaks...)
}

// Forge sends a request that must be refused and have no effect. The tweaks say what is wrong with it.
func (s *Scenario) Forge(event simulator.Event, tweaks ...simulator.Tweak) *Delivery {
	return s.Send(Delivery{Kind: Forged, Event: event, Tweaks: tweaks})
}

// Send makes the first attempt at a delivery of any kind.
func (s *Scenario) Send(delivery Delivery) *Delivery { return s.story().Send(delivery) }

// Race makes the first attempts at these deliveries in the same instant.
func (s *Scenario) Race(deliveries ...Delivery) []*Delivery { return s.story().Race(deliveries...) }

// Deliveries lists all that the story has sent.
func (s *Scenario) Deliveries() []*Delivery { return s.story().Deliveries() }

// Retry sends each genuine event that was refused again, until it gets in or has had eight attempts.
func (s *Scenario) Retry() { s.story().Retry() }

// Accept delivers a genuine event until it gets in. If it never does, the check fails there.
func (s *Scenario) Accept(event simulator.Event, tweaks ...simulator.Tweak) *Delivery {
	d := s.Deliver(event, tweaks...)
	s.Retry()
	if !d.Last.Accepted() {
		s.needNoFailure()
		s.story().GiveUp("first-not-accepted")
	}
	return d
}

// Apply is Accept, and then Wait, so that what follows meets a settled state.
func (s *Scenario) Apply(event simulator.Event) {
	s.Accept(event)
	s.Wait()
}

// Wait waits until all that was accepted has been applied. If that does not happen, the check fails there.
func (s *Scenario) Wait() {
	if !s.story().Await() {
		s.story().Fail()
	}
}

func (s *Scenario) needNoFailure() {
	if s.story().Failed() {
		s.story().Fail()
	}
}

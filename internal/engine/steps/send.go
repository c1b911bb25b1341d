package steps

import (
	"slices"
	"time"

	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/check"
)

const (
	// RaceRounds is how often a race is run, since one may miss its moment.
	RaceRounds = 5
	// Racers is how many requests a race has.
	Racers = 8
)

// Deliver makes the first attempt at a genuine event, and says what is special about it.
func Deliver(s *check.Scenario, event simulator.Event, says string, args ...any) *check.Delivery {
	return s.Send(check.Delivery{Event: event, Says: wording.Say(says, args...)})
}

// Repeat delivers the same body so many times, each with a new nonce.
func Repeat(s *check.Scenario, event simulator.Event, times int) (sent []*check.Delivery) {
	for range times {
		sent = append(sent, Deliver(s, event, "sent.new-nonce"))
	}
	return sent
}

// RaceCopies releases so many copies of the event together.
func RaceCopies(s *check.Scenario, event simulator.Event, copies int) []*check.Delivery {
	one := check.Delivery{Event: event, Says: wording.Say("sent.with-its-copies")}
	return RaceFew(s, slices.Repeat([]check.Delivery{one}, copies)...)
}

// RaceFew releases a few events that may be repeated. Where the link may jitter it adds copies of each,
// since the first of several copies arrives at a steadier time than a single one.
func RaceFew(s *check.Scenario, deliveries ...check.Delivery) []*check.Delivery {
	if Engine(s).Session.Sender.MayJitter() {
		deliveries = slices.Repeat(deliveries, (Racers+len(deliveries)-1)/len(deliveries))
	}
	return s.Race(deliveries...)
}

// SendRival sends a genuine event that the receiver may refuse for good.
func SendRival(s *check.Scenario, event simulator.Event) *check.Delivery {
	return s.Send(check.Delivery{Kind: check.Rival, Event: event})
}

// SendStray sends a rightly signed event that must have no effect.
func SendStray(s *check.Scenario, event simulator.Event, says string, args ...any) *check.Delivery {
	return s.Send(check.Delivery{Kind: check.Stray, Event: event, Says: wording.Say(says, args...)})
}

// SendDoubtful sends a rightly signed event that may settle the order as the partner recorded it, or do nothing.
func SendDoubtful(s *check.Scenario, event simulator.Event, says string, args ...any) *check.Delivery {
	return s.Send(check.Delivery{Kind: check.Doubtful, Event: event, Says: wording.Say(says, args...)})
}

// SendMalformed sends a request of a shape that may crash a receiver.
// Its check belongs to the hostile phase or a later one.
func SendMalformed(
	s *check.Scenario, kind check.Kind, event simulator.Event, tweaks ...simulator.Tweak,
) *check.Delivery {
	return s.Send(check.Delivery{Kind: kind, Event: event, Tweaks: tweaks, Malformed: true})
}

// Forge sends one new event with each of these faults in turn.
func Forge(s *check.Scenario, faults ...simulator.Tweak) (forged []*check.Delivery) {
	event := s.AnyEvent()
	for _, fault := range faults {
		forged = append(forged, s.Forge(event, fault))
	}
	return forged
}

// ForgeMalformed is Forge for headers of a shape that may crash a receiver.
func ForgeMalformed(s *check.Scenario, faults ...simulator.Tweak) (forged []*check.Delivery) {
	event := s.AnyEvent()
	for _, fault := range faults {
		forged = append(forged, SendMalformed(s, check.Forged, event, fault))
	}
	return forged
}

// SendOddHeaders sends a new event with each odd header, and then sees that the receiver lives on.
func SendOddHeaders(s *check.Scenario, kind check.Kind, tweaks ...simulator.Tweak) (odd []*check.Delivery) {
	for _, tweak := range tweaks {
		odd = append(odd, SendMalformed(s, kind, s.CheapEvent(), tweak))
	}
	ProveAlive(s)
	return odd
}

// ProveAlive delivers a genuine event after the story's malformed ones, to see that the receiver lives on.
func ProveAlive(s *check.Scenario) *check.Delivery {
	var last *check.Delivery
	if sent := s.Deliveries(); len(sent) > 0 {
		last = sent[len(sent)-1]
	}
	return story.ProveAlive(Engine(s), last)
}

// Sent lists the story's deliveries of one kind.
func Sent(s *check.Scenario, kind check.Kind) []*check.Delivery {
	return slices.DeleteFunc(s.Deliveries(), func(d *check.Delivery) bool { return d.Kind != kind })
}

// EdgeMargin keeps a timestamp clear of the window's edge. It covers whole seconds and the error in the skew.
const EdgeMargin = 5 * time.Second

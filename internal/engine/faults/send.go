package faults

import (
	"slices"

	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/sender"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
)

// send is one attempt at a genuine event during a fault, when any answer but a 2xx is the expected refusal.
type send struct {
	event simulator.Event
	// delivery is nil until it is sent.
	delivery *story.Delivery
	attempt  sender.Attempt
}

func sendsOf(events []simulator.Event) []*send {
	sends := make([]*send, len(events))
	for i, event := range events {
		sends[i] = &send{event: event}
	}
	return sends
}

// takeIn books what was sent, and returns the deliveries.
func takeIn(s *story.Scenario, fault record.Fault, sends []*send) (sent []*story.Delivery) {
	// The last ones matter most, and the timeline has only so much room.
	for _, one := range slices.Backward(sends) {
		d := one.delivery
		if d == nil {
			continue
		}
		story.Setting(d).During = fault
		if one.attempt.Accepted() {
			s.TakeAnswer(d, one.attempt)
		} else {
			s.TakeRefusal(d, one.attempt)
		}
		d.Says, sent = wording.Message{}, append(sent, d)
	}
	slices.Reverse(sent)
	return sent
}

// SendDuring makes one attempt at each event, side by side, while an outage or a broken user is in force.
// One that a rate limit turns away has not met the fault, so it goes again.
// kind says what is owed once the fault is over.
func SendDuring(s *story.Scenario, fault record.Fault, kind record.Kind, events ...simulator.Event) []*story.Delivery {
	sends := sendsOf(events)
	s.Each(len(sends), func(i int) {
		one := sends[i]
		one.delivery = s.Enter(story.Delivery{Kind: kind, Event: one.event, Says: During(fault)})
		one.attempt = s.Once(one.delivery)
		for again := 0; one.attempt.Limited(); again++ {
			if again == sender.MostResends || one.attempt.RetryAfter() > sender.LongestRetryAfter {
				s.GiveUp("limit-hid-fault", one.delivery)
			}
			s.Pause(max(one.attempt.RetryAfter(), task.SlowestPoll))
			one.attempt = s.Once(one.delivery)
		}
	})
	return takeIn(s, fault, sends)
}

// SendAround makes one attempt at an event that may come before the fault has taken hold, or after.
func SendAround(s *story.Scenario, fault record.Fault, event simulator.Event) *story.Delivery {
	d := s.Enter(story.Delivery{Event: event})
	return takeIn(s, fault, []*send{{event, d, s.Once(d)}})[0]
}

// During says when something happened that met the fault.
func During(fault record.Fault) wording.Message {
	switch fault {
	case record.Kill:
		return wording.Say("during-kill")
	case record.Outage:
		return wording.Say("during-outage")
	}
	return wording.Say("during-broken-user")
}

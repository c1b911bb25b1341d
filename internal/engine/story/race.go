package story

import (
	"slices"

	"github.com/hookcert/hookcert/internal/engine/sender"
	"github.com/hookcert/hookcert/internal/wording"
)

// races counts a story's races, and those in which the receiver itself answered at least two requests.
type races struct{ begun, run, landed int }

// Race makes the first attempts at these deliveries in the same instant.
func (s *Scenario) Race(deliveries ...Delivery) []*Delivery {
	entered, requests := make([]*Delivery, len(deliveries)), make([]sender.Request, len(deliveries))
	// Now and then a race stays at one instance, which tells a fault in one process from one between several.
	instances := s.Session.Sender.Instances()
	s.locked(func() {
		s.races.begun++
		if s.races.begun%5 == 3 {
			instances = 1
		}
	})
	for i, delivery := range deliveries {
		d := s.Enter(delivery)
		rivals := slices.DeleteFunc(slices.Clone(deliveries), func(other Delivery) bool {
			return other.Event.User != d.Event.User
		})
		d.setting.Raced, d.setting.Contended = true, len(rivals) > 1
		if !s.Options.OneInstance {
			d.setting.Instance = i % instances
		}
		entered[i], requests[i] = d, RequestFor(d)
	}
	attempts := s.Session.Sender.Race(s.Task, requests)
	s.locked(func() {
		s.races.run++
		if sender.Clear(attempts) >= 2 {
			s.races.landed++
		}
	})
	for i, d := range entered {
		if attempts[i].Unclear() {
			s.TakeRefusal(d, attempts[i])
		} else {
			s.TakeAnswer(d, attempts[i])
		}
	}
	return entered
}

// NeedRace retries what the races left, and skips a story none of whose races got past the gateway.
// If controls get through together, then it was the receiver that turned the rivals away, as it may.
func NeedRace(s *Scenario) {
	s.Retry()
	if s.races.landed > 0 && s.races.landed < s.races.run {
		s.Remark(wording.Say("races-thinned", s.races.landed, s.races.run))
	}
	if s.races.run == 0 || s.races.landed > 0 {
		return
	}
	for range 3 {
		if raceControls(s, 3) >= 2 {
			return
		}
	}
	s.Skip("no-race")
}

// LimitsBursts says whether a limit turns genuine events away, when so many races of this size follow each other.
func LimitsBursts(s *Scenario, races, size int) bool {
	for range races {
		if raceControls(s, size) < size {
			return true
		}
	}
	return false
}

// raceControls returns how many of n controls in one race the receiver itself answered.
func raceControls(s *Scenario, n int) int {
	controls := make([]sender.Request, n)
	for i := range controls {
		controls[i].Event = s.Session.Control()
	}
	return sender.Clear(s.Session.Sender.Race(s.Task, controls))
}

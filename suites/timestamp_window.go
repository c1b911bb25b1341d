package suites

import (
	"time"

	"github.com/hookcert/hookcert/internal/alter"
	"github.com/hookcert/hookcert/internal/engine/steps"
	"github.com/hookcert/hookcert/simulator"
	. "github.com/hookcert/hookcert/suites/check"
)

// side is -1 for the past and 1 for the future.
type side time.Duration

const past, future side = -1, 1

// marginOf adds the timeout on the side where a request's own travel time could change the answer.
func marginOf(s *Scenario, travelCounts bool) time.Duration {
	if travelCounts {
		return steps.EdgeMargin + s.Config().Timeout
	}
	return steps.EdgeMargin
}

// skewOf is how far the receiver's clock is ahead. With no Date to tell, a window of the agreed width that
// lies off centre tells it.
func skewOf(s *Scenario) time.Duration {
	if receiver := steps.Receiver(s); receiver.Dated {
		return receiver.Skew
	}
	edge := func(to side) time.Duration {
		inside, outside := windowEdge(s, to, 0)
		return (inside + outside) / 2
	}
	window, old, ahead := s.Config().Window, edge(past), edge(future)
	skew := ((ahead - old) / 2).Round(time.Second)
	if (old+ahead-2*window).Abs() > steps.EdgeMargin+window/50 || skew.Abs() > window/2 {
		return 0
	}
	if skew.Abs() >= steps.EdgeMargin {
		steps.Note(s, "window-off-centre")
	}
	return skew
}

// off stamps a request so far from the receiver's own clock.
func off(to side, by, skew time.Duration) simulator.Tweak {
	return alter.Shifted(time.Duration(to)*by+skew).Saying("%s", alter.Shifted(time.Duration(to)*by))
}

func deliverJustInside(s *Scenario, to side) *Delivery {
	window := s.Config().Window
	return s.Deliver(s.AnyEvent(), off(to, window-min(marginOf(s, to == past), window/2), skewOf(s)))
}

// forgeJustOutside also tells the reader where the receiver's window ends.
func forgeJustOutside(s *Scenario, to side) *Delivery {
	window, skew := s.Config().Window, skewOf(s)
	forged := s.Forge(s.AnyEvent(), off(to, window+marginOf(s, to == future), skew))

	s.By("by.finding-where-window-ends")
	edge, _ := windowEdge(s, to, skew)
	if edge < window-steps.EdgeMargin {
		// If a current event is refused too, the refusals say nothing of the window.
		current := takesOff(s, to, 0, skew)
		if !current {
			return forged
		}
	}
	switch {
	case edge > window+day && to == past:
		steps.Note(s, "window-endless-past")
	case edge > window+day:
		steps.Note(s, "window-endless-future")
	case to == past:
		steps.Note(s, "window-past", int(edge.Round(time.Second).Seconds()))
	default:
		steps.Note(s, "window-future", int(edge.Round(time.Second).Seconds()))
	}
	return forged
}

// takesOff sends an event that is stamped so far from the receiver's clock, and tells whether it got in.
func takesOff(s *Scenario, to side, by, skew time.Duration) bool {
	tweaks := []simulator.Tweak{off(to, by, skew)}
	return s.Send(Delivery{Kind: Doubtful, Event: s.CheapEvent(), Tweaks: tweaks}).Last.Accepted()
}

// windowEdge finds the last distance that gets in and the first that does not, to within two seconds or a hundredth.
// It looks a day beyond the agreed window.
func windowEdge(s *Scenario, to side, skew time.Duration) (inside, outside time.Duration) {
	window := s.Config().Window
	takes := func(by time.Duration) bool { return takesOff(s, to, by, skew) }
	outside = window + steps.EdgeMargin
	if takes(outside) {
		inside, outside = outside, outside+day
		if takes(outside) {
			return outside, outside
		}
	} else if near := window - steps.EdgeMargin; near > 0 && takes(near) {
		inside = near
	}
	for outside-inside > max(2*time.Second, inside/100) {
		if middle := ((inside + outside) / 2).Round(time.Second); takes(middle) {
			inside = middle
		} else {
			outside = middle
		}
	}
	return inside, outside
}

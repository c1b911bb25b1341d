package suites

import (
	"strconv"
	"strings"
	"time"

	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/internal/scenario"
)

const (
	windowFix = "Refuse unless abs(now - X-Agent-Timestamp) is within the window, in Unix seconds. If you agreed on another window, pass --window."
	digitsFix = "Refuse a timestamp that is not 1 to 12 digits, and then hold it to the window. A missing, zero or unreadable one is no reason to skip the check."
	day       = 24 * time.Hour
)

// side is -1 for the past and 1 for the future.
type side time.Duration

const past, future side = -1, 1

func stamped(text string) simulator.Tweak {
	return simulator.Timestamp(`with the timestamp "`+text+`"`, func(time.Time) string { return text })
}

func stampedWith(says, before, after string) simulator.Tweak {
	return simulator.Timestamp(says, func(now time.Time) string { return before + strconv.FormatInt(now.Unix(), 10) + after })
}

func timestampChecks() []check {
	return []check{{
		id: "too-old", title: "refuses a timestamp just older than the window", fix: windowFix, expects: refusedUntouched,
		sends: "A rightly signed event a few seconds older than --window, and further ones that find where the window ends.",
		story: justOutside(past),
	}, {
		id: "too-new", title: "refuses a timestamp just beyond the window in the future", fix: windowFix, expects: refusedUntouched,
		sends: "A rightly signed event a few seconds further ahead than --window, and further ones that find where the window ends.",
		story: justOutside(future),
	}, {
		id: "old-inside", title: "accepts a timestamp just inside the window in the past", fix: windowFix, expects: acceptedAndApplied,
		sends: "An event a few seconds younger than --window.",
		story: justInside(past),
	}, {
		id: "new-inside", title: "accepts a timestamp just inside the window in the future", expects: acceptedAndApplied,
		sends: "An event a few seconds less far ahead than --window.",
		fix:   "The window holds both ways, since the platform's clock may be ahead of yours. " + windowFix,
		story: justInside(future),
	}, {
		id: "day-old", title: "refuses a timestamp that is a day old", fix: windowFix, expects: refusedUntouched,
		sends: "Rightly signed events a day older than the window, and 2^32 seconds ahead, which a 32-bit number takes for now.",
		story: func(s scene) {
			forged(simulator.Shifted(-day-s.Session().Config.Window), simulator.Shifted(1<<32*time.Second))(s)
		},
	}, {
		id: "every-event", title: "holds every kind of event to the window", expects: refusedUntouched,
		sends: everyEvent + ", each rightly signed and a day too old.",
		fix:   "Check the timestamp in one place, before you look at what kind of event it is.",
		story: func(s scene) {
			s.everyEvent(func(event simulator.Event) { s.Forge(event, simulator.Shifted(-day-s.Session().Config.Window)) })
		},
	}, {
		id: "zero", title: "refuses the timestamp 0", fix: digitsFix, expects: refusedUntouched,
		sends: "A rightly signed event with the timestamp 0.", story: forged(stamped("0")),
	}, {
		id: "negative", phase: hostile, title: "refuses a negative timestamp", fix: digitsFix, expects: refusedUntouched,
		sends: "Rightly signed events with -1, and with the time negated.",
		story: forgedOddly(stamped("-1"), stampedWith("with a negative timestamp", "-", "")),
	}, {
		id: "milliseconds", title: "refuses a timestamp in milliseconds", expects: refusedUntouched,
		sends: "A rightly signed event with the current time in milliseconds.",
		fix:   "X-Agent-Timestamp is always in seconds. Do not guess the unit from its length.",
		story: forged(stampedWith("with a timestamp in milliseconds", "", "000")),
	}, {
		id: "absent", phase: hostile, title: "refuses a delivery with no timestamp", fix: digitsFix, expects: refusedUntouched,
		sends: "An event with no X-Agent-Timestamp, signed over nonce and body.", story: forgedOddly(simulator.Without(simulator.TimestampHeader)),
	}, {
		id: "empty", phase: hostile, title: "refuses an empty timestamp", fix: digitsFix, expects: refusedUntouched,
		sends: "An event with an empty X-Agent-Timestamp, signed over nonce and body.", story: forgedOddly(stamped("")),
	}, {
		id: "not-a-number", title: "refuses a timestamp that is not a number", expects: refusedUntouched, phase: hostile,
		sends: `Rightly signed events with the timestamps "yesterday" and "NaN".`,
		fix:   "Every comparison with NaN is false, so test that the age is inside the window, not that it is outside. " + digitsFix,
		story: forgedOddly(stamped("yesterday"), stamped("NaN")),
	}, {
		id: "stale-keeps-key", rules: "R3 R5", title: "lets no stale request use up an idempotency key",
		sends:   "An event with a stale timestamp, and then its retry with a fresh one.",
		expects: "The retry gets in. With a probe, it is applied once.",
		fix:     "Check the timestamp before you write the duplicate record.",
		story: func(s scene) {
			event := s.Carrier()
			s.Forge(event, simulator.Shifted(-day-s.Session().Config.Window))
			s.Deliver(event)
			s.Settled()
		},
	}, {
		id: "trailing-junk", level: should, title: "answers 4xx to junk after the timestamp", phase: hostile,
		sends: `A rightly signed event with "abc" after the current time.`, expects: "A 4xx.",
		fix: "parseInt and (int) ignore what follows the digits, which lets a replay move part of its nonce there. " + digitsFix,
		story: func(s scene) {
			s.refusedCalmly(scenario.Doubtful, stampedWith(`with "abc" after the timestamp`, "", "abc"))
		},
	}, {
		id: "huge", level: should, title: "answers 4xx to a timestamp of hundreds of digits", phase: hostile,
		sends: "Rightly signed events with timestamps of 19 and of 400 digits.", expects: "A 4xx.",
		fix: "Long.parseLong and Instant.ofEpochSecond throw on these. " + digitsFix,
		story: func(s scene) {
			s.refusedCalmly(scenario.Forged, stamped("9223372036854775807"),
				simulator.Timestamp("with a timestamp of 400 digits", func(time.Time) string { return strings.Repeat("9", 400) }))
		},
	}}
}

// The edges are kept clear of by this much, which covers whole seconds and the error in the skew.
const edgeMargin = 5 * time.Second

// margin adds the timeout on the side where a request's own travel time could change the answer.
func (s scene) margin(travelCounts bool) time.Duration {
	if travelCounts {
		return edgeMargin + s.Session().Config.Timeout
	}
	return edgeMargin
}

// skew is how far the receiver's clock is ahead. With no Date to tell, a window of the agreed width that
// lies off centre tells it.
func (s scene) skew() time.Duration {
	session := s.Session()
	if session.Sight.Dated {
		return session.Sight.Skew
	}
	window, old, ahead := session.Config.Window, s.edge(past, 0), s.edge(future, 0)
	skew := ((ahead - old) / 2).Round(time.Second)
	if (old+ahead-2*window).Abs() > edgeMargin+window/50 || skew.Abs() > window/2 {
		return 0
	}
	if skew.Abs() >= edgeMargin {
		session.Note("The receiver sends no Date header, and its window lies off centre. The timestamp checks take that for a clock that is wrong; check it.")
	}
	return skew
}

// off stamps a request so far from the receiver's own clock.
func off(to side, by, skew time.Duration) simulator.Tweak {
	tweak := simulator.Shifted(time.Duration(to)*by + skew)
	tweak.Says = simulator.Shifted(time.Duration(to) * by).Says
	return tweak
}

func justInside(to side) func(scene) {
	return func(s scene) {
		window := s.Session().Config.Window
		s.Deliver(s.Carrier(), off(to, window-min(s.margin(to == past), window/2), s.skew()))
		s.Settled()
	}
}

func justOutside(to side) func(scene) {
	return func(s scene) {
		session, skew, word := s.Session(), s.skew(), map[side]string{past: "old", future: "ahead"}[to]
		s.Forge(s.Carrier(), off(to, session.Config.Window+s.margin(to == future), skew))
		if edge := s.edge(to, skew); edge > session.Config.Window+day {
			session.Note("Measured window: timestamps more than a day %s are accepted.", word)
		} else {
			session.Note("Measured window: timestamps up to about %.0f s %s are accepted.", edge.Seconds(), word)
		}
		s.Settled()
	}
}

// edge finds where the window ends by bisection, to within two seconds or a hundredth. It looks a day beyond the agreed one.
func (s scene) edge(to side, skew time.Duration) time.Duration {
	window := s.Session().Config.Window
	takes := func(by time.Duration) bool { return s.doubtful(s.Spare(), "", off(to, by, skew)).Last.Accepted() }
	inside, outside := time.Duration(0), window+edgeMargin
	if takes(outside) {
		if inside, outside = outside, outside+day; takes(outside) {
			return outside
		}
	} else if near := window - edgeMargin; near > 0 && takes(near) {
		inside = near
	}
	for outside-inside > max(2*time.Second, inside/100) {
		if middle := ((inside + outside) / 2).Round(time.Second); takes(middle) {
			inside = middle
		} else {
			outside = middle
		}
	}
	return (inside + outside) / 2
}

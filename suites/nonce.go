package suites

import (
	"slices"
	"strconv"
	"time"

	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/internal/scenario"
)

const (
	nonceFix = "After verifying, insert the nonce alone under a unique key (or SET NX in Redis), keep it for twice the window, and refuse the request if it was there."
	// Bounded caches commonly hold up to 1,024 entries. A run that is rate limited sends what fits the time.
	manyDeliveries = 1100
	manyLimit      = 3 * time.Second
	racers         = 8
)

func nonceChecks() []check {
	return []check{{
		id: "reused", title: "refuses a nonce that it has seen, on another event", fix: nonceFix, expects: refusedUntouched,
		sends: "A genuine event, and then another user's event, rightly signed with the same nonce and timestamp.",
		story: func(s scene) {
			next := s.NewUser().Carrier()
			first := s.accepted(s.NewUser().Carrier())
			s.reuse(first, next, simulator.Timestamp("with the same timestamp", func(time.Time) string { return first.Timestamp }))
			s.Settled()
		},
	}, {
		id: "reused-later", title: "refuses a nonce that it has seen, under a new timestamp", fix: nonceFix, expects: refusedUntouched,
		sends: "A genuine event, and then another, rightly signed with the same nonce and a later timestamp.",
		story: func(s scene) {
			next := s.Carrier()
			first := s.accepted(s.Carrier())
			s.reuse(first, next, laterThan(first))
			s.Settled()
		},
	}, {
		id: "every-event", title: "refuses a used nonce on every kind of event", expects: refusedUntouched,
		sends: everyEvent + ", each rightly signed under the nonce of an accepted delivery.",
		fix:   "Check the nonce in one place and one table, before you look at what kind of event it is.",
		story: func(s scene) {
			s.everyEvent(func(event simulator.Event) { s.reuse(s.accepted(s.Spare()), event) })
		},
	}, {
		id: "reused-at-once", title: "lets one request at most through when several share a nonce", phase: racing,
		sends:   "Eight different events with one nonce, released together, several times over.",
		expects: "One 2xx at most for each nonce.",
		fix:     "Looking the nonce up and then storing it is a race. " + nonceFix,
		story:   nonceRace,
	}, {
		id: "reused-after-many", title: "still refuses a nonce after many other deliveries", expects: refusedUntouched,
		sends: "A genuine event at the start of the run, and its nonce again once 1,100 deliveries have been made, or as many as the rate allows.",
		fix:   "Expire nonces by age, never by count, and share them between your workers. " + nonceFix,
		story: func(s scene) {
			first := s.accepted(s.Carrier())
			before := s.Session().Deliveries()
			s.WaitFor(s.run.begun[crowded])
			if time.Since(sentAt(first)) > s.Session().Config.Window/2 {
				// A slow run has aged the nonce, which the receiver may then forget.
				first, before = s.accepted(s.Carrier()), s.Session().Deliveries()
			}
			s.Crowd(before+manyDeliveries, min(manyLimit, s.Session().Config.Window/4))
			s.Remark("%d deliveries lay between", s.Session().Deliveries()-before)
			s.reuse(first, s.Carrier(), laterThan(first))
			s.Settled()
		},
	}, {
		id: "refusal-keeps-key", rules: "R4 R5", title: "lets no reused nonce use up an idempotency key",
		sends:   "An event under a used nonce, and then its retry under a new one.",
		expects: "The retry gets in. With a probe, it is applied once.",
		fix:     "Check the nonce before you write the duplicate record, or write both in one transaction.",
		story: func(s scene) {
			event := s.Carrier()
			first := s.accepted(s.Spare())
			s.reuse(first, event)
			s.Deliver(event)
			s.Settled()
		},
	}, {
		id: "absent", phase: hostile, title: "refuses a delivery with no nonce", expects: refusedUntouched,
		sends: "An event with no X-Agent-Nonce, signed over timestamp and body.", fix: "Refuse a request without a nonce; do not just skip the check.",
		story: forgedOddly(simulator.Without(simulator.NonceHeader)),
	}, {
		id: "blank", phase: hostile, title: "refuses a blank nonce", expects: refusedUntouched,
		sends: "An event with an empty X-Agent-Nonce, signed over timestamp and body.", fix: "Refuse a nonce that is empty or only blanks.",
		story: forgedOddly(simulator.Nonce("with an empty nonce", "")),
	}, {
		id: "replay", rules: "R4 R8", depth: effects, title: "gives an exact replay no second effect", spends: anOutOrder,
		sends:   "A genuine event, and then the same request again, byte for byte.",
		expects: "Any status, and one effect.",
		fix:     nonceFix + " Dedupe by the idempotency key as well.",
		story:   replayed(),
	}, {
		id: "border-moved", rules: "R4 R8", depth: effects, title: "gives no second effect to a replay whose nonce looks new",
		sends:   "A genuine event, and then the same request with the nonce's first letter moved to the end of the timestamp. The signature still holds.",
		expects: "Any status, and one effect.",
		fix:     "Nothing separates the signed parts, so refuse a timestamp that is not all digits. Dedupe by the idempotency key, not by the nonce alone.",
		story:   replayed(simulator.BorderMoved()),
	}}
}

func sentAt(request simulator.Request) time.Time {
	seconds, _ := strconv.ParseInt(request.Timestamp, 10, 64) // we wrote it
	return time.Unix(seconds, 0)
}

func laterThan(first simulator.Request) simulator.Tweak {
	return simulator.Timestamp("with a new timestamp", func(now time.Time) string {
		return strconv.FormatInt(max(now.Unix(), sentAt(first).Unix()+1), 10)
	})
}

// reuse sends the event under an accepted request's nonce, which the receiver need only remember for the window.
func (s scene) reuse(first simulator.Request, event simulator.Event, tweaks ...simulator.Tweak) {
	tweaks = append([]simulator.Tweak{simulator.Nonce("under the nonce of an accepted delivery", first.Nonce)}, tweaks...)
	s.Send(scenario.Delivery{Kind: scenario.Forged, Event: event, Tweaks: tweaks,
		Prelude: func(func(...simulator.Tweak) scenario.Attempt) []simulator.Tweak {
			if time.Since(sentAt(first))+s.Session().Sight.Skew.Abs() > s.Session().Config.Window {
				s.GiveUp("the run was too slow to reuse the nonce within the window; run this check alone, with --only")
			}
			return tweaks
		}})
}

func nonceRace(s scene) {
	var rounds [][]*scenario.Delivery
	for range raceRounds {
		shared := []simulator.Tweak{simulator.Nonce("under a nonce that the others have too", simulator.NewNonce())}
		deliveries := make([]scenario.Delivery, racers)
		for i := range deliveries {
			deliveries[i] = scenario.Delivery{Kind: scenario.Doubtful, Event: s.Spare(), Tweaks: shared}
		}
		rounds = append(rounds, s.Race(deliveries...))
	}
	for _, round := range rounds {
		if through := slices.DeleteFunc(round, func(d *scenario.Delivery) bool { return !d.Last.Accepted() }); len(through) > 1 {
			s.Cite(through[0], through[0].Last)
			s.Cite(through[1], through[1].Last)
			s.Fail("accepted %d of %d different events that came at the same instant under one nonce", len(through), racers)
			return
		}
	}
	s.NeedRace()
}

func replayed(tweaks ...simulator.Tweak) func(scene) {
	lettered := simulator.Tweak{Says: "with a nonce that starts with a letter", Before: func(r *simulator.Request, _ time.Time) { r.Nonce = "a" + r.Nonce[1:] }}
	return func(s scene) {
		event := s.PendingOrder(out).Success()
		first := s.accepted(event, lettered)
		s.Send(scenario.Delivery{Kind: scenario.Doubtful, Event: event, Tweaks: append([]simulator.Tweak{simulator.Replay(first)}, tweaks...)})
		s.Settled()
	}
}

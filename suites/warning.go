package suites

import (
	"strconv"
	"time"

	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/internal/scenario"
)

const (
	eachCounts     = "A 2xx for each, and each is acted on."
	warningKeyFix  = "A warning's key is liquidation.warning:notificationId and nothing else. The SDK's key helper returns an empty key for warnings, so build it yourself."
	bothNamesFix   = "Handle liquidation.warning and LIQUIDATION_WARNING alike. In a warning agentId is a string, and there is no order."
	acceptedAndHit = "A 2xx for each. With a probe that counts warnings, each is acted on."
)

func warningChecks() []check {
	return []check{{
		id: "accepted", rules: "R6 R15", title: "accepts liquidation.warning", expects: acceptedAndHit, fix: bothNamesFix,
		sends: "A warning about a whole account (CROSS), and one about a position (ISOLATED).",
		story: named(simulator.Warning, simulator.LegacyWarning),
	}, {
		id: "legacy-name", rules: "R6 R15", title: "accepts LIQUIDATION_WARNING", expects: acceptedAndHit, fix: bothNamesFix,
		sends: "The same two warnings under the name that older ones carry.",
		story: named(simulator.LegacyWarning, simulator.Warning),
	}, {
		id: "each-id", depth: effects, tryAnyway: true, title: "acts on each warning of one episode", expects: eachCounts, fix: warningKeyFix,
		sends: "Three warnings for one user that differ only in notificationId.",
		story: counted(func(s scene) {
			first := s.User().Warning()
			for range 3 {
				s.Deliver(first.With("notificationId", s.newID()))
			}
		}),
	}, {
		id: "each-type", depth: effects, tryAnyway: true, title: "acts on FIRST, UPGRADE and REMINDER", expects: eachCounts,
		sends: "One warning of each eventType, as an episode runs.", fix: "Act on every warning, whatever its eventType and severity.",
		story: counted(func(s scene) {
			first := s.User().Warning()
			s.Deliver(first)
			for _, eventType := range []string{"UPGRADE", "REMINDER"} {
				event := first.With("notificationId", s.newID()).With("eventType", eventType).With("severity", "HIGH").With("riskRatio", "0.45000000")
				s.Send(scenario.Delivery{Event: event, Says: "of the type " + eventType})
			}
		}),
	}, {
		id: "out-of-order", rules: "R10 R15", depth: effects, tryAnyway: true, title: "acts on a warning that a newer one has overtaken", expects: eachCounts,
		sends: "A warning, and then one from an hour before, with a lower id, episode and stateVersion.",
		fix:   "episode and stateVersion are no ground for dropping a warning, and neither is a lower id or an earlier time. " + warningKeyFix,
		story: counted(func(s scene) {
			id := s.Session().IDs.ID()
			newer := s.User().WarningWithID(id).With("episode", "5").With("stateVersion", "50")
			s.apply(newer)
			older := newer.With("notificationId", strconv.FormatInt(id-1, 10)).With("episode", "4").With("stateVersion", "7").
				With("occurredAt", time.Now().Add(-time.Hour).UnixMilli())
			s.Send(scenario.Delivery{Event: older, Says: "with a lower episode and stateVersion"})
		}),
	}, {
		id: "repeated", rules: "R8 R15", depth: effects, tryAnyway: true, phase: racing, title: "acts once on a warning that comes again",
		sends: "A warning and its retry; and copies of others, released together.", expects: onceAndAccepted, fix: warningKeyFix,
		story: counted(func(s scene) {
			s.repeat(s.User().Warning(), 2)
			for range 3 {
				copied := scenario.Delivery{Event: s.User().Warning(), Says: "at the same instant as its copies"}
				s.Race(copied, copied, copied, copied)
			}
		}),
	}, {
		id: "both-names", rules: "R8 R15", depth: effects, title: "acts once on one id under both names",
		sends: "A warning under each name in turn, with one notificationId; in both orders.", expects: "Any status for the second, and each id counts once.",
		fix: "Use liquidation.warning in the key under either name. " + warningKeyFix,
		story: counted(func(s scene) {
			for _, names := range [][2]string{{simulator.Warning, simulator.LegacyWarning}, {simulator.LegacyWarning, simulator.Warning}} {
				event := s.User().Warning()
				s.apply(event.With("event", names[0]))
				s.rival(event.With("event", names[1]))
			}
		}),
	}, {
		id: "large-ids", rules: "R14 R15", depth: effects, tryAnyway: true, title: "keeps neighbouring notification ids above 2^53 apart", expects: eachCounts,
		sends: "Three warnings with 19-digit ids that differ by 1 and by 2^32.", fix: "Keep notificationId as the string that it is; Number() and == round it.",
		story: counted(func(s scene) {
			for _, id := range s.neighbours() {
				s.Deliver(s.User().WarningWithID(id))
			}
		}),
	}, {
		id: "moves-no-money", rules: "R13 R15", depth: effects, title: "moves no money for a warning",
		sends: "A HIGH warning for a user with a pending order.", expects: "The balance, the hold and the order stay as they were.",
		fix: "A warning is for the user's information. The platform liquidates on its own side, so change no balance.",
		story: func(s scene) {
			s.PendingOrder(out)
			s.Deliver(s.User().Warning().With("eventType", "UPGRADE").With("severity", "HIGH"))
			s.Settled()
		},
	}, {
		id: "invalid-id", level: should, depth: effects, phase: hostile, title: "does not act on a warning whose id is not a positive integer",
		sends: "Rightly signed warnings with an empty, zero, negative, fractional and non-numeric notificationId.", expects: "Any status, and none is acted on.",
		fix: "Refuse a notificationId that does not match ^[1-9][0-9]*$, since it cannot be deduped.",
		story: func(s scene) {
			counted(func(s scene) {
				for _, id := range []string{"", "0", "-" + s.newID(), s.newID() + ".5", "x" + s.newID()} {
					s.malformed(scenario.Delivery{Kind: scenario.Doubtful, Event: s.User().Warning().With("notificationId", id)})
				}
			})(s)
			if n := s.User().Warned(); n > 0 {
				s.Fail("acted on %d of 5 warnings with an invalid notificationId", n)
			}
		},
	}}
}

func (s scene) newID() string { return strconv.FormatInt(s.Session().IDs.ID(), 10) }

const refusesStrangers = "the receiver refuses warnings for users that it does not know, as it may; a probe or --fixtures would supply some"

// needWarnings skips a story about warnings where the receiver has cause to refuse them all.
func (s scene) needWarnings() {
	if sight := s.Session().Sight; !sight.Warnings && !sight.Known {
		s.Skip(refusesStrangers)
	}
}

// named holds the receiver to one of the two names, if it knows the user or takes the other name.
func named(name, other string) func(scene) {
	return func(s scene) {
		warning := func(name string) simulator.Event { return s.User().Warning().With("event", name) }
		if !s.Session().Sight.Known && !s.rival(warning(other)).Last.Accepted() && !s.rival(warning(name)).Last.Accepted() {
			s.Skip(refusesStrangers)
		}
		cross := simulator.Object{{Name: "type", Value: "CROSS"}, {Name: "symbol", Value: ""}, {Name: "side", Value: ""}, {Name: "positionId", Value: ""}}
		s.Send(scenario.Delivery{Event: warning(name).With("object", cross), Says: "about a whole account"})
		s.Send(scenario.Delivery{Event: warning(name).With("object", scenario.Generate(s.Scenario, (*simulator.Generator).Position)), Says: "about one position"})
		s.Settled()
	}
}

// counted tells a story whose point is the count of warnings. With no count to read, it can only fail.
func counted(story func(scene)) func(scene) {
	return func(s scene) {
		s.needWarnings()
		story(s)
		if !s.Session().Sight.CountsWarnings && s.Applied() && s.SawEffects() {
			s.Skip("the probe's read-user does not report warnings")
		}
		s.Settled()
	}
}

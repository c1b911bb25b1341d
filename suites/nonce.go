package suites

import (
	"slices"
	"strconv"
	"time"

	"github.com/hookcert/hookcert/internal/alter"
	"github.com/hookcert/hookcert/internal/engine/sender"
	"github.com/hookcert/hookcert/internal/engine/steps"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
	. "github.com/hookcert/hookcert/suites/check"
)

const (
	nonceFix = "After verifying, insert the nonce alone under a unique key (or SET NX in Redis), keep it for twice the " +
		"window, and refuse the request if it was there."
	// Bounded caches commonly hold up to 1,024 entries. A run that is rate limited sends what fits the time.
	manyDeliveries = 1100
	manyLimit      = 3 * time.Second
	// fewDeliveries would fill hardly any cache.
	fewDeliveries = 100
)

func nonceChecks() []Check { return slices.Concat(reuseChecks(), replayChecks()) }

// reuseChecks are for a receiver that keeps nonces. To one that keeps none, a missing nonce is only a signed
// part that is empty, so those checks are skipped too.
func reuseChecks() []Check {
	return []Check{{
		ID: "reused", Title: "refuses a nonce that it has seen, on another event", Fix: nonceFix,
		Expects: steps.RefusedUntouched,
		Sends:   "A genuine event, and then another user's event, rightly signed with the same nonce and timestamp.",
		Story: func(s *Scenario) {
			steps.NeedNonces(s)
			other := s.NewUser()
			next := other.AnyEvent()
			first := s.Accept(s.NewUser().AnyEvent())

			s.By("by.other-user-same-nonce")
			reused := reuse(s, first, next, stampedLike(first))

			s.Expect(reused).To(BeRefused())
			s.Expect(other).To(HaveTheOpeningBalance())
		},
	}, {
		ID: "reused-later", Title: "refuses a nonce that it has seen, under a new timestamp", Fix: nonceFix,
		Expects:  steps.RefusedUntouched,
		Sends:    "A genuine event, and then another, rightly signed with the same nonce and a later timestamp.",
		BuildsOn: "nonce.reused",
		Story: func(s *Scenario) {
			steps.NeedNonces(s)
			next := s.AnyEvent()
			first := s.Accept(s.AnyEvent())

			s.By("by.other-event-same-nonce")
			reused := reuse(s, first, next, stampedAfter(first))

			s.Expect(reused).To(BeRefused())
			s.Expect(s.Users()).To(HaveBookedOnce(first))
		},
	}, {
		ID: "every-event", Title: "refuses a used nonce on every kind of event", Expects: steps.RefusedUntouched,
		Sends:    steps.EveryEventSent + ", each rightly signed under the nonce of an accepted delivery.",
		Fix:      "Check the nonce in one place and one table, before you look at what kind of event it is.",
		BuildsOn: "nonce.reused",
		Story: func(s *Scenario) {
			steps.NeedNonces(s)
			steps.EveryEvent(s, func(event simulator.Event) { reuse(s, s.Accept(s.CheapEvent()), event) })

			s.Expect(steps.Sent(s, Forged)).To(BeRefused())
			s.Expect(s.Users()).To(MatchTheLedger()) // the IN orders keep whatever they held
		},
	}, {
		ID: "reused-at-once", Title: "lets one request at most through when several share a nonce", Phase: Racing,
		Sends:    "Eight different events with one nonce, released together, several times over.",
		Expects:  "One 2xx at most for each nonce.",
		Fix:      "Looking the nonce up and then storing it is a race. " + nonceFix,
		BuildsOn: "nonce.reused",
		Story: func(s *Scenario) {
			steps.NeedNonces(s)
			for range steps.RaceRounds {
				shared := []simulator.Tweak{alter.Nonce("sent.shared-nonce", simulator.NewNonce())}
				deliveries := make([]Delivery, steps.Racers)
				for i := range deliveries {
					deliveries[i] = Delivery{Kind: Doubtful, Event: s.CheapEvent(), Tweaks: shared}
				}
				through := slices.DeleteFunc(s.Race(deliveries...), func(d *Delivery) bool { return !d.Last.Accepted() })

				s.Expect(through[min(1, len(through)):]).To(BeRefused(),
					wording.Say("seen.racing-nonce-accepted", len(through), steps.Racers))
			}
			steps.NeedRace(s)
		},
	}, {
		ID: "reused-after-many", Title: "still refuses a nonce after many other deliveries", Expects: steps.RefusedUntouched,
		Sends: "A genuine event at the start of the run, and its nonce again once 1,100 deliveries have been made, or " +
			"as many as the rate allows.",
		Fix:      "Expire nonces by age, never by count, and share them between your workers. " + nonceFix,
		BuildsOn: "nonce.reused-later",
		Story: func(s *Scenario) {
			steps.NeedNonces(s)
			window := s.Config().Window
			first, before := s.Accept(s.AnyEvent()), steps.SentByRun(s)
			steps.AwaitTraffic(s)
			if time.Since(stampOf(first)) > window/2 {
				// A slow run has aged the nonce, which the receiver may then forget.
				first, before = s.Accept(s.AnyEvent()), steps.SentByRun(s)
			}
			steps.Flood(s, before+manyDeliveries, min(manyLimit, window/4))
			between := steps.SentByRun(s) - before
			steps.Remark(s, "seen.deliveries-between", between)

			s.By("by.other-event-same-nonce")
			reused := reuse(s, first, s.AnyEvent(), stampedAfter(first))

			s.Expect(reused).To(BeRefused())
			s.Expect(s.Users()).To(HaveBookedOnce(steps.Sent(s, Genuine)...))
			if between < fewDeliveries {
				steps.Skip(s, "few-between", between)
			}
		},
	}, {
		ID: "reused-after-wait", Title: "still refuses a nonce after a long wait",
		Sends: "With --linger: genuine events and, at growing intervals inside the window, another event under the " +
			"nonce of one of them.",
		Expects: "Anything but a 2xx for each used nonce.",
		Fix: "A request that was recorded can be sent again for as long as its timestamp is inside the window. " +
			nonceFix,
		BuildsOn: "nonce.reused-later",
		Story:    reuseAfterWaits,
	}, {
		ID: "reused-after-window", Level: Should, Title: "keeps a nonce for as long as its timestamp is inside the window",
		Sends: "With a --linger of at least --window: a genuine event that is dated ahead and, one window later, " +
			"another under its nonce and timestamp.",
		Expects:  "Anything but a 2xx for the second.",
		Fix:      "A request that is dated ahead stays valid for up to twice the window, so keep each nonce that long.",
		BuildsOn: "nonce.reused",
		Story: func(s *Scenario) {
			steps.NeedNonces(s)
			window := s.Config().Window
			if s.Config().Linger < window {
				s.Skip("skip.needs-linger-of-a-window", window)
			}
			first := s.Accept(s.AnyEvent(), alter.Shifted(window*2/3+steps.Receiver(s).Skew))
			steps.WaitUntil(s, time.Now().Add(window+min(window/3, 5*time.Second)))

			s.By("by.same-nonce-a-window-later")
			reused := s.Send(underNonceOf(s, first,
				Delivery{Kind: Doubtful, Event: s.AnyEvent(), Tweaks: []simulator.Tweak{stampedLike(first)}}))

			s.Expect(reused).To(BeRefused())
			s.Expect(s.Users()).To(MatchTheLedger())
		},
	}, {
		ID: "refusal-keeps-key", Rules: "R4 R5", Title: "lets no reused nonce use up an idempotency key",
		Sends:    "An event under a used nonce, and then its retry under a new one.",
		Expects:  "The retry gets in. With a probe, it is applied once.",
		Fix:      "Check the nonce before you write the duplicate record, or write both in one transaction.",
		BuildsOn: "nonce.reused",
		Story: func(s *Scenario) {
			steps.NeedNonces(s)
			event := s.AnyEvent()
			reused := reuse(s, s.Accept(s.CheapEvent()), event)

			s.By("by.same-event-new-nonce")
			retry := s.Deliver(event)

			s.Expect(reused).To(BeRefused())
			s.Expect(retry).To(BeAccepted())
			s.Expect(s.Users()).To(HaveBookedOnce(steps.Sent(s, Genuine)...))
		},
	}, {
		ID: "absent", Phase: Hostile, Title: "refuses a delivery with no nonce", Expects: steps.RefusedUntouched,
		Sends: "An event with no X-Agent-Nonce, signed over timestamp and body.",
		Fix:   "Refuse a request without a nonce; do not just skip the check.", BuildsOn: "nonce.reused",
		Story: func(s *Scenario) {
			steps.NeedNonces(s)
			forged := steps.ForgeMalformed(s, alter.Without(simulator.NonceHeader))

			s.Expect(forged).To(BeRefused())
			s.Expect(s.Users()).To(HaveTheOpeningBalance())
		},
	}, {
		ID: "blank", Phase: Hostile, Title: "refuses a blank nonce", Expects: steps.RefusedUntouched,
		Sends: "An event with an empty X-Agent-Nonce, signed over timestamp and body.",
		Fix:   "Refuse a nonce that is empty or only blanks.", BuildsOn: "nonce.absent",
		Story: func(s *Scenario) {
			steps.NeedNonces(s)
			forged := steps.ForgeMalformed(s, alter.Nonce("sent.empty-nonce", ""))

			s.Expect(forged).To(BeRefused())
			s.Expect(s.Users()).To(HaveTheOpeningBalance())
		},
	}}
}

// replayChecks hold under either nonce policy.
func replayChecks() []Check {
	lettered := simulator.Tweak{Says: "sent.nonce-starts-with-letter",
		Before: func(r *simulator.Request, _ time.Time) { r.Nonce = "a" + r.Nonce[1:] }}
	return buildingOn("duplicate.retry", []Check{{
		ID: "replay", Rules: "R4 R8", Depth: Effects, Title: "gives an exact replay no second effect",
		Spends:  steps.AnOutOrder,
		Sends:   "A genuine event, and then the same request again, byte for byte.",
		Expects: "Any status, and one effect.",
		Fix:     nonceFix + " Dedupe by the idempotency key as well.",
		Story: func(s *Scenario) {
			order := s.PendingOrder(Out)
			first := s.Accept(order.Success()).Last.Request

			s.By("by.same-request-again")
			s.Send(Delivery{Kind: Doubtful, Event: order.Success(), Tweaks: []simulator.Tweak{alter.Replay(first)}})

			s.Expect(order.Owner).To(HaveGained(order.Amount))
		},
	}, {
		ID: "border-moved", Rules: "R4 R8", Depth: Effects, Title: "gives no second effect to a replay whose nonce looks new",
		Sends: "A genuine event, and then the same request with the nonce's first letter moved to the end of the " +
			"timestamp. The signature still holds.",
		Expects: "Any status, and one effect.",
		Fix: "Nothing separates the signed parts, so refuse a timestamp that is not all digits. " +
			"Dedupe by the idempotency key, not by the nonce alone.",
		Story: func(s *Scenario) {
			order := s.PendingOrder(Out)
			first := s.Accept(order.Success(), lettered).Last.Request

			s.By("by.same-request-again")
			s.Send(Delivery{
				Kind: Doubtful, Event: order.Success(), Tweaks: []simulator.Tweak{alter.Replay(first), alter.BorderMoved()},
			})

			s.Expect(order.Owner).To(HaveGained(order.Amount))
		},
	}})
}

// stampOf is the time in a delivery's timestamp.
func stampOf(d *Delivery) time.Time {
	seconds, _ := strconv.ParseInt(d.Last.Request.Timestamp, 10, 64) // we wrote it
	return time.Unix(seconds, 0)
}

func stampedLike(first *Delivery) simulator.Tweak {
	return alter.Timestamp("sent.same-timestamp", func(time.Time) string { return first.Last.Request.Timestamp })
}

func stampedAfter(first *Delivery) simulator.Tweak {
	return alter.Timestamp("sent.new-timestamp", func(now time.Time) string {
		return strconv.FormatInt(max(now.Unix(), stampOf(first).Unix()+1), 10)
	})
}

// reuse sends the event under an accepted delivery's nonce, as a forgery.
func reuse(s *Scenario, first *Delivery, event simulator.Event, tweaks ...simulator.Tweak) *Delivery {
	return s.Send(underNonceOf(s, first, Delivery{Kind: Forged, Event: event, Tweaks: tweaks}))
}

// underNonceOf gives d an accepted delivery's nonce, which the receiver need only keep while that one's
// timestamp is inside the window.
func underNonceOf(s *Scenario, first *Delivery, d Delivery) Delivery {
	d.Tweaks = append([]simulator.Tweak{alter.Nonce("sent.used-nonce", first.Last.Request.Nonce)}, d.Tweaks...)
	d.Prelude = func(func(...simulator.Tweak) sender.Attempt) []simulator.Tweak {
		if time.Since(stampOf(first))+steps.Receiver(s).Skew.Abs() > s.Config().Window {
			steps.GiveUp(s, "nonce-aged")
		}
		return d.Tweaks
	}
	return d
}

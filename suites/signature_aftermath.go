package suites

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/onsi/gomega/types"

	"github.com/hookcert/hookcert/internal/alter"
	"github.com/hookcert/hookcert/internal/engine/logwatch"
	"github.com/hookcert/hookcert/internal/engine/sender"
	"github.com/hookcert/hookcert/internal/engine/steps"
	"github.com/hookcert/hookcert/internal/forgery"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
	. "github.com/hookcert/hookcert/suites/check"
)

// aftermathChecks look at what a refused forgery leaves behind, or gives away.
func aftermathChecks() []Check {
	return []Check{{
		ID: "forgery-keeps-nonce", Title: "lets no forgery use up a nonce",
		Sends:   "A forgery, and straight after it the genuine event under the same nonce.",
		Expects: "The genuine event gets in. With a probe, it is applied once.",
		Fix:     "Record the nonce only after the signature has been verified.",
		Story: func(s *Scenario) {
			// A forgery that a gateway turned away cannot have used anything up.
			for range steps.RaceRounds {
				if genuine, fake := deliverAfterForgery(s); !fake.Pushback() {
					s.Expect(genuine).To(BeAccepted())
					s.Expect(s.Users()).To(HaveBookedOnce(s.Deliveries()...))
					return
				}
			}
			s.Skip("skip.only-gateway-replies")
		},
	}, {
		ID: "forgery-keeps-key", Title: "lets no forgery use up an idempotency key",
		Sends:   "Two forgeries under one key, one with a changed body, and then the genuine event.",
		Expects: "The genuine event gets in. With a probe, it is applied once.",
		Fix:     "Write no duplicate record, and touch no order, until the signature has been verified.",
		Story: func(s *Scenario) {
			event := s.AnyEvent()
			forged := []*Delivery{
				s.Send(Delivery{Kind: Forged, Event: steps.OtherText(event), Says: wording.Say("sent.other-text"),
					Tweaks: []simulator.Tweak{simulator.WrongSecret()}}),
				s.Forge(event, simulator.WrongSecret()),
			}

			s.By("by.genuine-event-same-key")
			genuine := s.Deliver(event)

			s.Expect(forged).To(BeRefused())
			s.Expect(genuine).To(BeAccepted())
			s.Expect(s.Users()).To(HaveBookedOnce(genuine))
		},
	}, {
		ID: "reply-reveals-nothing", Rules: "R1 R17", Title: "shows neither the secret nor the right signature in a reply",
		Phase:   steps.Reviewing,
		Sends:   "Forged, stale and malformed requests. The replies to all other checks count too.",
		Expects: "No reply's headers or body hold the secret, or the signature that a forgery should have had.",
		Fix: "Answer a refusal with a fixed text, and turn debug pages off. " +
			"If the secret was shown on a reachable server, replace it.",
		Story: func(s *Scenario) {
			event, secret := s.CheapEvent(), s.Config().Secret
			for _, tweak := range []simulator.Tweak{
				simulator.WrongSecret(), forgery.Signature("sent.short-signature", "abc"),
				alter.Shifted(-2*s.Config().Window - time.Hour), alter.Body("sent.cut-short", event.Body()[:40]),
			} {
				steps.SendMalformed(s, Doubtful, event, tweak)
			}

			s.By("by.searching-all-replies")
			suspects := slices.DeleteFunc(steps.DeliveriesOfRun(s), func(d *Delivery) bool {
				return revealed(d, secret, true).IsZero()
			})
			// An ordinary word may stand in a reply by chance.
			telling := slices.DeleteFunc(slices.Clone(suspects), func(d *Delivery) bool {
				return revealed(d, secret, !logwatch.Commonplace(secret)).IsZero()
			})

			s.Expect(steps.Quote(s, telling...)).To(revealNothing(secret))
			if len(suspects) > 0 {
				s.Skip("skip.secret-too-short")
			}
		},
	}}
}

// deliverAfterForgery sends a forgery straight before each attempt at a genuine event, and gives the attempt its nonce.
func deliverAfterForgery(s *Scenario) (genuine *Delivery, fake sender.Attempt) {
	genuine = s.Send(Delivery{Event: s.AnyEvent(), Says: wording.Say("sent.previous-forgery-nonce"),
		Prelude: func(send func(...simulator.Tweak) sender.Attempt) []simulator.Tweak {
			fake = send(simulator.WrongSecret())
			if fake.Accepted() {
				s.Skip("skip.forgery-accepted")
			}
			return []simulator.Tweak{alter.Nonce("", fake.Request.Nonce)}
		}})
	s.Retry()
	return genuine, fake
}

// revealNothing matches a delivery whose replies hold neither the right signature nor the secret.
func revealNothing(secret string) types.GomegaMatcher {
	return steps.HaveNoFault(func(d *Delivery) wording.Message { return revealed(d, secret, true) })
}

// revealed says what a delivery's replies give away, if anything.
// A signature that the sender already had is no news to it.
func revealed(d *Delivery, secret string, secretCounts bool) (nothing wording.Message) {
	for _, a := range []sender.Attempt{d.First, d.Last} {
		reply, right := append(fmt.Append(nil, a.Header), a.Body...), a.Request.RightSignature(secret)
		switch {
		case !strings.Contains(strings.ToLower(a.Request.Signature), right) &&
			bytes.Contains(bytes.ToLower(reply), []byte(right)):
			return wording.Say("seen.reply-holds-signature", d)
		case secretCounts && bytes.Contains(reply, []byte(secret)):
			return wording.Say("seen.reply-holds-api-secret", d)
		}
	}
	return nothing
}

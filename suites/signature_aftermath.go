package suites

import (
	"bytes"
	"fmt"
	"strings"
	"time"

	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/internal/logwatch"
	"github.com/hookcert/hookcert/suites/internal/scenario"
)

// aftermathChecks look at what a refused forgery leaves behind, or gives away.
func aftermathChecks() []check {
	return []check{{
		id: "forgery-keeps-nonce", title: "lets no forgery use up a nonce",
		sends:   "A forgery, and straight after it the genuine event under the same nonce.",
		expects: "The genuine event gets in. With a probe, it is applied once.",
		fix:     "Record the nonce only after the signature has been verified.",
		story:   forgeryKeepsNonce,
	}, {
		id: "forgery-keeps-key", title: "lets no forgery use up an idempotency key",
		sends:   "Two forgeries under one key, one with a changed body, and then the genuine event.",
		expects: "The genuine event gets in. With a probe, it is applied once.",
		fix:     "Write no duplicate record, and touch no order, until the signature has been verified.",
		story: func(s scene) {
			event := s.Carrier()
			s.Send(scenario.Delivery{Kind: scenario.Forged, Event: otherText(event), Says: "with other text", Tweaks: []simulator.Tweak{simulator.WrongSecret()}})
			s.Forge(event, simulator.WrongSecret())
			s.Deliver(event)
			s.Settled()
		},
	}, {
		id: "reply-reveals-nothing", rules: "R1 R17", title: "shows neither the secret nor the right signature in a reply", phase: reviewing,
		sends:   "Forged, stale and malformed requests. The replies to all other checks count too.",
		expects: "No reply's headers or body hold the secret, or the signature that a forgery should have had.",
		fix:     "Answer a refusal with a fixed text, and turn debug pages off. If the secret was shown on a reachable server, replace it.",
		story:   repliesRevealNothing,
	}}
}

func forgeryKeepsNonce(s scene) {
	// A forgery that a gateway turned away cannot have used anything up.
	for range raceRounds {
		var forgery scenario.Attempt
		s.Send(scenario.Delivery{Event: s.Carrier(), Says: "under the nonce of the forgery before it",
			Prelude: func(send func(...simulator.Tweak) scenario.Attempt) []simulator.Tweak {
				if forgery = send(simulator.WrongSecret()); forgery.Accepted() {
					s.Skip("the forgery was accepted, so nothing can be said of a refused one; see signature.wrong-secret")
				}
				return []simulator.Tweak{simulator.Nonce("", forgery.Request.Nonce)}
			}})
		if s.Retry(); !forgery.Pushback() {
			s.Settled()
			return
		}
	}
	s.Skip("every forgery got a status that may be a gateway's, so none may have reached the receiver")
}

func repliesRevealNothing(s scene) {
	event, secret := s.Spare(), s.Session().Config.Secret
	for _, tweak := range []simulator.Tweak{
		simulator.WrongSecret(), signatureOf("with a short signature", "abc"), simulator.Shifted(-2*s.Session().Config.Window - time.Hour),
		simulator.Body("cut short", event.Body()[:40]),
	} {
		s.malformed(scenario.Delivery{Kind: scenario.Doubtful, Event: event, Tweaks: []simulator.Tweak{tweak}})
	}
	commonplace := logwatch.Commonplace(secret)
	unsure := false
	for _, other := range append(s.run.earlier(), s.Scenario) {
		for _, d := range other.Deliveries() {
			for _, a := range []scenario.Attempt{d.First, d.Last} {
				shown := revealed(a, secret)
				if shown == theSecret && commonplace {
					unsure = true
				} else if shown != "" {
					s.Cite(d, a)
					s.Fail("the reply to %s holds %s", d, shown)
					return
				}
			}
		}
	}
	if unsure {
		s.Skip("a reply holds the secret, but so short a word may be there by chance; use a longer one")
	}
}

const theSecret = "the API secret"

// revealed names what a reply gives away, or is empty. A signature that the sender already had is no news to it.
func revealed(a scenario.Attempt, secret string) string {
	reply := append(fmt.Append(nil, a.Header), a.Body...)
	right := a.Request.RightSignature(secret)
	switch {
	case !strings.Contains(strings.ToLower(a.Request.Signature), right) && bytes.Contains(bytes.ToLower(reply), []byte(right)):
		return "the signature that it should have had, with which a forger can send it again"
	case bytes.Contains(reply, []byte(secret)):
		return theSecret
	}
	return ""
}

const (
	burstSize = 40
	// A rate limit that a burst has filled gets this long to let a genuine event through.
	burstPatience = 5 * time.Second
)

// mannersChecks are the signature area's Shoulds.
func mannersChecks() []check {
	calm := func(tweaks ...simulator.Tweak) func(scene) {
		return func(s scene) { s.refusedCalmly(scenario.Forged, tweaks...) }
	}
	return []check{{
		id: "odd-length", level: should, title: "answers 4xx to a signature of the wrong length", phase: hostile,
		sends:   "Signatures of 1, 63 and 1,024 digits.",
		expects: "A 4xx, not a 5xx or a dropped connection.",
		fix:     "Node's timingSafeEqual throws when lengths differ, and hex decoders throw on an odd one. Check for 64 hex digits first.",
		story: calm(signatureOf("with a signature of 1 digit", "a"), signatureOf("with a signature of 63 digits", strings.Repeat("a", 63)),
			signatureOf("with a signature of 1,024 digits", strings.Repeat("ab", 512))),
	}, {
		id: "not-hex", level: should, title: "answers 4xx to a signature that is not hex", phase: hostile,
		sends:   "Signatures of 64 letters that are not hex, and of 64 bytes or characters that are not ASCII.",
		expects: "A 4xx, not a 5xx or a dropped connection.",
		fix:     "Check for 64 hex digits before you decode or compare. Python's compare_digest throws on text that is not ASCII.",
		story: calm(signatureOf("with a signature of 64 z", strings.Repeat("z", 64)), signatureOf("with a signature of 32 é", strings.Repeat("é", 32)),
			signatureOf("with a signature of 64 é", strings.Repeat("é", 64))),
	}, {
		id: "trailing-junk", level: should, phase: hostile, title: "refuses junk after the right signature",
		sends:   `The right signature followed by "zz", and by "00".`,
		expects: "Anything but a 2xx.",
		fix:     "Node's Buffer.from(text, 'hex') stops silently at the first bad character. Compare the text, or check for exactly 64 hex digits.",
		story: func(s scene) {
			for _, junk := range []string{"zz", "00"} {
				tweak := simulator.Signature(`with "`+junk+`" after the right signature`, func(right string) string { return right + junk })
				s.Expect(s.malformed(scenario.Delivery{Kind: scenario.Doubtful, Event: s.Carrier(), Tweaks: []simulator.Tweak{tweak}}), scenario.BeRefused())
			}
			s.Settled()
		},
	}, {
		id: "before-parsing", level: should, rules: "R1", title: "verifies the signature before it parses the body", phase: hostile,
		sends:   "A forged event, a forged body that is not JSON, and the same body rightly signed.",
		expects: "Both forgeries are answered alike, since neither was parsed.",
		fix:     "Take the body as raw bytes on this route (express.raw(), a byte[] @RequestBody), and parse it only after verifying.",
		story:   verifiesBeforeParsing,
	}, {
		id: "forgery-burst", level: should, rules: "R5 R6", title: "lets a genuine event in after a burst of forgeries", phase: banning,
		sends:   fmt.Sprintf("%d forgeries that name one user, and straight after them a genuine event for that user.", burstSize),
		expects: "The genuine event is accepted at once, or as soon as a rate limit allows.",
		fix:     "Do not lock a user or an address out for bad signatures: anyone can send them, and the platform may share your gateway's address.",
		story:   forgeryBurst,
	}}
}

// refusedCalmly sends one new event with each odd header, and sees that the receiver lives on.
func (s scene) refusedCalmly(kind scenario.Kind, tweaks ...simulator.Tweak) {
	var d *scenario.Delivery
	for _, tweak := range tweaks {
		d = s.Send(scenario.Delivery{Kind: kind, Event: s.Spare(), Tweaks: []simulator.Tweak{tweak}, Malformed: true})
		s.Expect(d, scenario.BeRefused())
		s.Expect(d, scenario.BeAnsweredCalmly())
	}
	s.Outlive(d)
	s.Settled()
}

func verifiesBeforeParsing(s scene) {
	event := s.Spare()
	broken := simulator.Body("cut short", event.Body()[:40])
	send := func(kind scenario.Kind, tweaks ...simulator.Tweak) *scenario.Delivery {
		return s.Send(scenario.Delivery{Kind: kind, Event: event, Tweaks: tweaks, Malformed: true})
	}
	whole, cut, signed := send(scenario.Forged, simulator.WrongSecret()), send(scenario.Forged, broken, simulator.WrongSecret()), send(scenario.Stray, broken)
	s.Outlive(signed)
	alike := func(a, b *scenario.Delivery) bool { return a.Answer() == b.Answer() }
	switch {
	case cut.Last.Status != whole.Last.Status, alike(cut, signed) && !alike(cut, whole):
		s.Cite(cut, cut.Last)
		s.Fail("a forged body that is not JSON got %s, but a forged event got %s: the body was parsed first", cut.Answer(), whole.Answer())
	case cut.Last.Status == signed.Last.Status && (alike(cut, signed) || !alike(cut, whole)):
		s.Skip("a bad signature and a bad body are answered alike, so it cannot be seen which is checked first")
	}
}

func forgeryBurst(s scene) {
	event := s.Carrier()
	forgeries := make([]scenario.Delivery, burstSize/raceRounds)
	for i := range forgeries {
		forgeries[i] = scenario.Delivery{Kind: scenario.Forged, Event: event, Tweaks: []simulator.Tweak{simulator.WrongSecret()}}
	}
	for range raceRounds {
		s.Race(forgeries...)
	}
	for began := time.Now(); ; {
		d := s.Try(scenario.Delivery{Kind: scenario.Rival, Event: event, Says: "after the burst"})
		if !d.Last.Pushback() || time.Since(began)+d.Last.RetryAfter() > burstPatience {
			s.Expect(d, scenario.BeAcceptedAtOnce())
			s.Await()
			return
		}
		s.Pause(max(d.Last.RetryAfter(), burstPatience/10))
	}
}

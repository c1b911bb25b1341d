package suites

import (
	"bytes"
	"slices"
	"strings"
	"time"

	"github.com/onsi/gomega/types"

	"github.com/hookcert/hookcert/internal/alter"
	"github.com/hookcert/hookcert/internal/engine/steps"
	"github.com/hookcert/hookcert/internal/forgery"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
	. "github.com/hookcert/hookcert/suites/check"
)

const (
	burstSize = 40
	// A rate limit that a burst has filled gets this long to let a genuine event through.
	burstPatience = 5 * time.Second
)

// mannersChecks are the signature area's Shoulds.
func mannersChecks() []Check {
	return []Check{{
		ID: "odd-length", Level: Should, Title: "answers 4xx to a signature of the wrong length", Phase: Hostile,
		Sends:   "Signatures of 1, 63 and 1,024 digits.",
		Expects: "A 4xx, not a 5xx or a dropped connection.",
		Fix: "Node's timingSafeEqual throws when lengths differ, and hex decoders throw on an odd one. " +
			"Check for 64 hex digits first.",
		Story: func(s *Scenario) {
			odd := steps.SendOddHeaders(s, Forged,
				forgery.Signature("sent.signature-1-digit", "a"),
				forgery.Signature("sent.signature-63-digits", strings.Repeat("a", 63)),
				forgery.Signature("sent.signature-1024-digits", strings.Repeat("ab", 512)))

			s.Expect(odd).To(BeRefused())
			s.Expect(odd).To(GetNoServerError())
			s.Expect(s.Users()).To(MatchTheLedger())
		},
	}, {
		ID: "not-hex", Level: Should, Title: "answers 4xx to a signature that is not hex", Phase: Hostile,
		Sends:   "Signatures of 64 letters that are not hex, and of 64 bytes or characters that are not ASCII.",
		Expects: "A 4xx, not a 5xx or a dropped connection.",
		Fix: "Check for 64 hex digits before you decode or compare. Python's compare_digest throws on text that " +
			"is not ASCII.",
		Story: func(s *Scenario) {
			odd := steps.SendOddHeaders(s, Forged,
				forgery.Signature("sent.signature-64-z", strings.Repeat("z", 64)),
				forgery.Signature("sent.signature-32-accents", strings.Repeat("é", 32)),
				forgery.Signature("sent.signature-64-accents", strings.Repeat("é", 64)))

			s.Expect(odd).To(BeRefused())
			s.Expect(odd).To(GetNoServerError())
			s.Expect(s.Users()).To(MatchTheLedger())
		},
	}, {
		ID: "trailing-junk", Level: Should, Phase: Hostile, Title: "refuses junk after the right signature",
		Sends:   `The right signature followed by "zz", and by "00".`,
		Expects: "Anything but a 2xx.",
		Fix: "Node's Buffer.from(text, 'hex') stops silently at the first bad character. " +
			"Compare the text, or check for exactly 64 hex digits.",
		Story: func(s *Scenario) {
			for _, junk := range []string{"zz", "00"} {
				longer := alter.Signature("", func(right string) string { return right + junk })
				steps.SendMalformed(s, Doubtful, s.AnyEvent(), longer.Saying("sent.junk-after-signature", junk))
			}

			s.Expect(s.Deliveries()).To(BeRefused())
			s.Expect(s.Users()).To(MatchTheLedger())
		},
	}, {
		ID: "bytes-not-text", Level: Should, Phase: Hostile,
		Title:   "verifies the body's bytes, not the text that it decodes from them",
		Sends:   "An event that is signed with U+FFFD in its text, and sent with the byte 0xFF in its place.",
		Expects: "Anything but a 2xx.",
		Fix: "Decoding turns every bad byte into U+FFFD, so different bodies get one signature. " +
			"Compute the HMAC over the bytes. The Java SDK's verify() decodes first, so refuse a body that is not valid UTF-8 " +
			"before you call it.",
		BuildsOn: "signature.body-changed",
		Story: func(s *Scenario) {
			event := s.AnyEvent().With("rejectMessage", simulator.Raw("\"code \uFFFD\""))
			swapped := steps.SendMalformed(s, Doubtful, event, alter.Tampered("sent.invalid-byte",
				func(r *simulator.Request) { r.Body = bytes.ReplaceAll(r.Body, []byte("\uFFFD"), []byte{0xFF}) }))

			s.Expect(swapped).To(BeRefused())
			s.Expect(s.Users()).To(MatchTheLedger())
		},
	}, {
		ID: "before-parsing", Level: Should, Rules: "R1", Title: "verifies the signature before it parses the body",
		Phase:   Hostile,
		Sends:   "A forged event, a forged body that is not JSON, and the same body rightly signed.",
		Expects: "Both forgeries are answered alike, since neither was parsed.",
		Fix: "Take the body as raw bytes on this route (express.raw(), a byte[] @RequestBody), and parse it only " +
			"after verifying.",
		Story: func(s *Scenario) {
			event := s.CheapEvent()
			broken := alter.Body("sent.cut-short", event.Body()[:40])
			whole := steps.SendMalformed(s, Forged, event, simulator.WrongSecret())
			cut := steps.SendMalformed(s, Forged, event, broken, simulator.WrongSecret())
			signed := steps.SendMalformed(s, Stray, event, broken)
			steps.ProveAlive(s)

			s.Expect(cut).To(notBeParsed(s, whole, signed))
			if cut.Last.Status == whole.Last.Status && cut.Last.Status == signed.Last.Status &&
				answeredAlike(cut, signed) == answeredAlike(cut, whole) {
				s.Skip("skip.refusals-look-alike")
			}
		},
	}, {
		ID: "forgery-burst", Level: Should, Rules: "R5 R6", Title: "lets a genuine event in after a burst of forgeries",
		Phase:   steps.Banning,
		Sends:   "40 forgeries that name one user, and straight after them a genuine event for that user.",
		Expects: "The genuine event is accepted at once, or as soon as a rate limit allows.",
		Fix: "Do not lock a user or an address out for bad signatures: anyone can send them, and the platform may " +
			"share your gateway's address.",
		Story: func(s *Scenario) {
			event := s.CheapEvent()
			// Other checks judge what forgeries do to the money, and the one before this may have blocked a queue.
			steps.IgnoreMoney(s)
			fake := Delivery{Kind: Forged, Event: event, Tweaks: []simulator.Tweak{simulator.WrongSecret()}}
			s.Each(steps.RaceRounds, func(int) { s.Race(slices.Repeat([]Delivery{fake}, burstSize/steps.RaceRounds)...) })

			s.By("by.genuine-event")
			genuine := sendPastRateLimit(s, Delivery{Kind: Rival, Event: event, Says: wording.Say("sent.after-burst")})

			s.Expect(genuine).To(BeAcceptedAtOnce())
		},
	}}
}

func answeredAlike(a, b *Delivery) bool {
	return a.Last.Status == b.Last.Status && bytes.Equal(a.Last.Body, b.Last.Body)
}

// notBeParsed matches a forged bad body that is answered as a forged event is, and not as a signed bad body is.
func notBeParsed(s *Scenario, forgedEvent, signedBadBody *Delivery) types.GomegaMatcher {
	return steps.HaveNoFault(func(d *Delivery) (none wording.Message) {
		if d.Last.Status == forgedEvent.Last.Status && (answeredAlike(d, forgedEvent) || !answeredAlike(d, signedBadBody)) {
			return none
		}
		return wording.Say("seen.parsed-before-verifying",
			steps.Reply(s, d.Last.Reply), steps.Reply(s, forgedEvent.Last.Reply))
	})
}

// sendPastRateLimit sends the delivery again for as long as a rate limit may be what turns it away.
// It returns the first attempt if that met a ban, which genuine events do not set off.
func sendPastRateLimit(s *Scenario, delivery Delivery) *Delivery {
	began := time.Now()
	first := steps.SendOnce(s, delivery)
	d := first
	for d.Last.Pushback() && time.Since(began)+d.Last.RetryAfter() <= burstPatience {
		s.Pause(max(d.Last.RetryAfter(), burstPatience/10))
		d = steps.SendOnce(s, delivery)
	}
	if first.Last.Blanket && (!d.Last.Accepted() || !steps.LimitsBursts(s, steps.RaceRounds, burstSize/steps.RaceRounds)) {
		steps.StopRetries(s) // more forgeries would set the ban off again
		return first
	}
	return d
}

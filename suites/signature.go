package suites

import (
	"slices"
	"strings"

	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/internal/scenario"
)

const (
	refusedUntouched = "Anything but a 2xx, and no change to any balance or order."
	verifyFix        = "First of all, compute the hex HMAC-SHA256(secret, timestamp + nonce + raw body). " +
		"Unless X-Agent-Signature equals all of it (hash_equals, timingSafeEqual, MessageDigest.isEqual), answer 401 and return."
	oneSchemeFix = "Accept one scheme only, with no fallback: HMAC-SHA256 over timestamp + nonce + raw body, with nothing between them."
	wholeFix     = "Compare the whole signature, length included, with hash_equals, timingSafeEqual or MessageDigest.isEqual."
)

// forged sends one new event with each of these faults.
func forged(tweaks ...simulator.Tweak) func(scene) {
	return func(s scene) {
		event := s.Carrier()
		for _, tweak := range tweaks {
			s.Forge(event, tweak)
		}
		s.Settled()
	}
}

// forgedOddly is forged for headers of a shape that may crash a receiver. Its checks belong to the hostile phase.
func forgedOddly(tweaks ...simulator.Tweak) func(scene) {
	return func(s scene) {
		event := s.Carrier()
		for _, tweak := range tweaks {
			s.malformed(scenario.Delivery{Kind: scenario.Forged, Event: event, Tweaks: []simulator.Tweak{tweak}})
		}
		s.Settled()
	}
}

// mistaken picks the usual signing mistakes whose description holds any of these words.
func mistaken(words ...string) []simulator.Tweak {
	return slices.DeleteFunc(simulator.SigningMistakes(), func(t simulator.Tweak) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return strings.Contains(t.Says, word) })
	})
}

func signatureOf(says, text string) simulator.Tweak {
	return simulator.Signature(says, func(string) string { return text })
}

func digitChanged(says string, i int) simulator.Tweak {
	return simulator.Signature(says, func(right string) string { return simulator.OtherDigit(right, i) })
}

func signatureChecks() []check {
	forgeries := slices.Concat(wrongSignatureChecks(), tamperingChecks())
	for i := range forgeries {
		forgeries[i].expects = refusedUntouched
	}
	return slices.Concat(forgeries, aftermathChecks(), mannersChecks())
}

func wrongSignatureChecks() []check {
	return []check{{
		id: "wrong-secret", title: "refuses a delivery signed with another secret", fix: verifyFix, spends: anOutOrder,
		sends: "A funds event whose signature was made with another secret.",
		story: func(s scene) {
			var event simulator.Event
			// Unlike the other forgeries this one borrows a fixture order, so that an effect would show.
			if !s.Optionally(func() { event = s.PendingOrder(out).Success() }) {
				event = s.Carrier()
			}
			s.Forge(event, simulator.WrongSecret())
			s.Settled()
		},
	}, {
		id: "every-event", title: "verifies every kind of event",
		sends: everyEvent + ", each signed with another secret.",
		fix:   "Verify the signature in one place, before you look at what kind of event it is.",
		story: func(s scene) { s.everyEvent(func(event simulator.Event) { s.Forge(event, simulator.WrongSecret()) }) },
	}, {
		id: "absent", phase: hostile, title: "refuses a delivery with no signature", fix: "A missing header is a wrong signature. " + verifyFix,
		sends: "An event with no X-Agent-Signature.",
		story: forgedOddly(simulator.Without(simulator.SignatureHeader)),
	}, {
		id: "no-headers", phase: hostile, title: "refuses a request with none of the three headers",
		sends: "An event as a plain curl would send it, and one with all three headers empty.",
		fix:   "Give this route no way round the check, not for internal or manual calls either. " + verifyFix,
		story: forgedOddly(
			simulator.Tampered("with no X-Agent- header at all", func(r *simulator.Request) {
				r.Omit = []string{simulator.TimestampHeader, simulator.NonceHeader, simulator.SignatureHeader}
			}),
			simulator.Tampered("with all three headers empty", func(r *simulator.Request) { r.Timestamp, r.Nonce, r.Signature = "", "", "" })),
	}, {
		id: "any-framing", title: "verifies a request however it is sent",
		sends: "Forgeries as text/plain, with a charset, in chunks, and with the header names in lower case.",
		fix:   "Verify every request to the route. A filter or body-parser hook that runs for one Content-Type only lets the others past.",
		story: func(s scene) {
			event := s.Carrier()
			for _, framing := range []simulator.Tweak{
				simulator.ContentType("text/plain"), simulator.ContentType("application/json; charset=UTF-8"),
				simulator.Chunked(), simulator.HeaderCase("with header names in lower case", strings.ToLower),
			} {
				s.Forge(event, simulator.WrongSecret(), framing)
			}
			s.Settled()
		},
	}, {
		id: "empty", phase: hostile, title: "refuses an empty signature", fix: "An empty header is a wrong signature. " + verifyFix,
		sends: `Events whose X-Agent-Signature is empty, and is "0", which PHP takes for empty.`,
		story: forgedOddly(signatureOf("with an empty signature", ""), signatureOf("with the signature 0", "0")),
	}, {
		id: "empty-key", title: "refuses a delivery signed with an empty key",
		sends: `Events signed with the keys "", "null" and "undefined", which an unset secret turns into.`,
		fix:   "Refuse to start without the secret, and never try a second or previous secret that is not set.",
		story: func(s scene) {
			var tweaks []simulator.Tweak
			for _, key := range []string{"", "null", "undefined"} {
				if key != s.Session().Config.Secret {
					tweaks = append(tweaks, simulator.SignedWith(`signed with the key "`+key+`"`, key))
				}
			}
			forged(tweaks...)(s)
		},
	}, {
		id: "first-digit", title: "refuses a signature whose first digit is wrong", fix: wholeFix,
		sends: "The right signature with its first digit changed, and with one in the middle changed.",
		story: forged(digitChanged("with the signature's first digit changed", 0), digitChanged("with the signature's 33rd digit changed", 32)),
	}, {
		id: "last-digit", title: "refuses a signature whose last digit is wrong", fix: wholeFix,
		sends: "The right signature with its last digit changed.",
		story: forged(digitChanged("with the signature's last digit changed", 63)),
	}, {
		id: "prefix", phase: hostile, title: "refuses the start of the right signature", fix: wholeFix,
		sends: "The first 2, 32 and 62 digits of the right signature.",
		story: forgedOddly(
			simulator.Signature("with only 2 digits of the signature", func(right string) string { return right[:2] }),
			simulator.Signature("with only 32 digits of the signature", func(right string) string { return right[:32] }),
			simulator.Signature("with only 62 digits of the signature", func(right string) string { return right[:62] })),
	}, {
		id: "borrowed", title: "refuses another delivery's signature", fix: "Compute the signature for each request; never cache the result.",
		sends: "A genuine event, and then another event with the first one's signature.",
		story: func(s scene) {
			first := s.accepted(s.Carrier())
			s.Forge(s.Carrier(), signatureOf("with the signature of the delivery before", first.Signature))
			s.Settled()
		},
	}, {
		id: "body-only", title: "refuses a signature that leaves a part out", fix: oneSchemeFix,
		sends: "Signatures over the body alone, over timestamp and body, and over timestamp and nonce.",
		story: forged(mistaken("body alone", "without the")...),
	}, {
		id: "separators", title: "refuses a signature with separators between its parts", fix: oneSchemeFix,
		sends: "Signatures with a dot, a newline, a colon and other separators between timestamp, nonce and body.",
		story: forged(mistaken("between timestamp")...),
	}, {
		id: "parts-reordered", title: "refuses a signature over the parts in another order", fix: oneSchemeFix,
		sends: "Signatures over each other order of timestamp, nonce and body.",
		story: forged(mistaken("in the order")...),
	}, {
		id: "plain-sha256", title: "refuses a plain SHA-256 for a signature", fix: oneSchemeFix,
		sends: "Plain SHA-256 hashes, without the secret and with it.",
		story: forged(mistaken("plain SHA-256")...),
	}}
}

func tamperingChecks() []check {
	const coverFix = "The signature covers the timestamp, the nonce and every byte of the body. " + verifyFix
	return []check{{
		id: "body-changed", title: "refuses a body that was changed after signing", fix: rawBodyFix,
		sends: "Rightly signed events with one blank added inside the body, and with a newline added after it.",
		story: forged(simulator.BlankAdded(), simulator.Tampered("with a newline added to the body after signing",
			func(r *simulator.Request) { r.Body = append(slices.Clone(r.Body), '\n') })),
	}, {
		id: "timestamp-changed", title: "refuses a timestamp that was changed after signing", fix: coverFix,
		sends: "A rightly signed event whose timestamp is then changed by one second.",
		story: forged(simulator.Tampered("with the timestamp's last digit changed after signing", func(r *simulator.Request) {
			digits := []byte(r.Timestamp)
			digits[len(digits)-1] ^= 1
			r.Timestamp = string(digits)
		})),
	}, {
		id: "nonce-changed", title: "refuses a nonce that was changed after signing", fix: coverFix,
		sends: "A rightly signed event with one digit of its nonce then changed.",
		story: forged(simulator.Tampered("with one digit of the nonce changed after signing", func(r *simulator.Request) {
			r.Nonce = simulator.OtherDigit(r.Nonce, len(r.Nonce)-1)
		})),
	}, {
		id: "forged-copy", title: "refuses a forged copy of an event that it has accepted",
		sends: "A genuine event; then its body signed with another secret, under a new nonce and under the same one.",
		fix:   "Verify the signature before you look for a duplicate or a replay.",
		story: func(s scene) {
			event := s.Carrier()
			first := s.accepted(event)
			s.Forge(event, simulator.WrongSecret())
			s.Forge(event, simulator.Nonce("under the same nonce", first.Nonce), simulator.WrongSecret())
			s.Settled()
		},
	}}
}

package suites

import (
	"strings"

	"github.com/hookcert/hookcert/internal/engine/steps"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
	. "github.com/hookcert/hookcert/suites/check"
)

// failureSaying returns a FAILED, which is the event that carries free text, with this reason.
func failureSaying(s *Scenario, reason any) simulator.Event {
	return s.PendingOrder(Out).Failure().With("failReason", reason)
}

// deliverReasons delivers a FAILED with each reason.
func deliverReasons(s *Scenario, kind Kind, says string, reasons ...any) (sent []*Delivery) {
	send := func(reason any) {
		sent = append(sent, s.Send(Delivery{Kind: kind, Event: failureSaying(s, reason), Says: wording.Say(says)}))
	}
	send(reasons[0])
	for _, reason := range reasons[1:] {
		s.Perhaps("part.several-orders", func() { send(reason) })
	}
	return sent
}

// reasonOf returns a reason of so many characters.
func reasonOf(length int) string {
	const words = "upstream timed out while settling;"
	return strings.Repeat(words, length/len(words)+1)[:length]
}

func textChecks() []Check {
	return buildingOn("delivery.out-failed", []Check{{
		ID: "unicode", Title: "accepts raw Chinese and Vietnamese text", Fix: textFix, Spends: steps.AnOutOrder,
		Sends: "FAILED events whose reasons hold raw UTF-8, with accents composed and apart.",
		Story: func(s *Scenario) {
			sent := deliverReasons(s, Genuine, "sent.unicode-in-reason", foreignText,
				"So\u0302\u0301 du\u031b kho\u0302ng đu\u0309")

			s.Expect(sent).To(BeAccepted())
			s.Expect(s.Users()).To(HaveTheOpeningBalance())
		},
	}, {
		ID: "emoji", Title: "accepts emoji", Fix: textFix,
		Sends:    "A FAILED whose reason holds characters of four UTF-8 bytes.",
		BuildsOn: "delivery.unicode",
		Story: func(s *Scenario) {
			sent := deliverReasons(s, Genuine, "sent.emoji-in-reason", "risk limit 🚫💸 𠮷")

			s.Expect(sent).To(BeAccepted())
			s.Expect(s.Users()).To(HaveTheOpeningBalance())
		},
	}, {
		ID: "markup", Title: "accepts <, > and & in text",
		Fix:   "Keep XSS filters and HTML escaping away from this route. " + steps.RawBodyFix,
		Sends: "A FAILED whose reason holds <, > and &.",
		Story: func(s *Scenario) {
			sent := deliverReasons(s, Genuine, "sent.markup-in-reason", "margin < 5% & leverage > 20")

			s.Expect(sent).To(BeAccepted())
			s.Expect(s.Users()).To(HaveTheOpeningBalance())
		},
	}, {
		ID: "punctuation", Title: "accepts quotes, backslashes and line breaks in text",
		Sends: `FAILED events whose reasons hold ', ", \, %, +, $, braces, a tab and a line break.`,
		Fix: "Treat the reason as data: bind it in SQL, never use it as a format string, and do not URL-decode or " +
			"unescape the body.",
		Story: func(s *Scenario) {
			sent := deliverReasons(s, Genuine, "sent.punctuation-in-reason",
				`the user's "main" wallet is in C:\new\`, "fee 100%s, a+b=%41, $1 {0} ?", "first line\nsecond\tline")

			s.Expect(sent).To(BeAccepted())
			s.Expect(s.Users()).To(HaveTheOpeningBalance())
		},
	}, {
		ID: "reason-lengths", Title: "accepts a reason of up to 256 characters",
		Sends: "FAILED events whose reasons have 256 and 255 characters, and lengths around 64 and 128. " +
			"One of 257 can only give advice.",
		Fix: "Store the reason in a TEXT column, or cut it to the column's length before you store it.",
		Story: func(s *Scenario) {
			for _, length := range []int{256, 255, 129, 128, 65, 64} {
				steps.Deliver(s, failureSaying(s, reasonOf(length)), "sent.reason-of-length", length)
			}
			s.Send(Delivery{Kind: Unusual, Event: failureSaying(s, reasonOf(257)),
				Says: wording.Say("sent.reason-of-length", 257)})

			s.Expect(s.Deliveries()).To(BeAccepted())
			s.Expect(s.Users()).To(HaveTheOpeningBalance())
		},
	}, {
		ID: "long-reason", Level: Should, Title: "accepts a reason of 16 KB",
		Sends:    "A FAILED whose reason is as long as a stack trace.",
		Fix:      "Store the reason in a TEXT column or cut it short, and let the route take bodies of 64 KB.",
		BuildsOn: "delivery.reason-lengths",
		Story: func(s *Scenario) {
			sent := deliverReasons(s, Unusual, "sent.reason-16-kb", reasonOf(16<<10))

			s.Expect(sent).To(BeAccepted())
			s.Expect(s.Users()).To(HaveTheOpeningBalance())
		},
	}, {
		ID: "nul-in-text", Level: Should, Title: `accepts \u0000 in text`,
		Sends: `A FAILED whose reason holds \u0000.`,
		Fix: "PostgreSQL's text and jsonb cannot hold U+0000. Keep the raw body as text or bytea, and strip the " +
			"character from values that you store.",
		Story: func(s *Scenario) {
			sent := deliverReasons(s, Unusual, "sent.nul-in-reason", "account\x00frozen")

			s.Expect(sent).To(BeAccepted())
			s.Expect(s.Users()).To(HaveTheOpeningBalance())
		},
	}, {
		ID: "lone-surrogate", Level: Should, Title: "accepts half of a surrogate pair in text",
		Sends: `A FAILED whose reason ends in \ud83d, as when an emoji is cut in two.`,
		Fix: `PHP's json_decode and PostgreSQL's jsonb refuse a lone surrogate. ` +
			`After verifying, replace it with \ufffd before you parse.`,
		Story: func(s *Scenario) {
			sent := deliverReasons(s, Unusual, "sent.lone-surrogate-in-reason", simulator.Raw(`"risk limit \ud83d"`))

			s.Expect(sent).To(BeAccepted())
			s.Expect(s.Users()).To(HaveTheOpeningBalance())
		},
	}})
}

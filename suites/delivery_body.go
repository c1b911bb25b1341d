package suites

import (
	"bytes"
	"slices"
	"strings"

	"github.com/hookcert/hookcert/internal/alter"
	"github.com/hookcert/hookcert/internal/engine/steps"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
	. "github.com/hookcert/hookcert/suites/check"
)

const (
	textFix = "Verify the raw bytes, read them as UTF-8, and bind text as a parameter into a column that can hold " +
		"it (utf8mb4 in MySQL)."
	foreignText = "余额不足，请稍后重试 / Số dư không đủ"
)

// bodyChecks send one genuine event, spelled or sent in another way.
func bodyChecks() []Check {
	checks := slices.Concat(spellingChecks(), textChecks(), wireChecks())
	for i := range checks {
		checks[i].Rules, checks[i].Expects = "R1 R6", steps.AcceptedAndApplied
	}
	return checks
}

// deliverStyled delivers a new event in each style.
func deliverStyled(s *Scenario, says string, styles ...simulator.Style) (sent []*Delivery) {
	for _, style := range styles {
		sent = append(sent, steps.Deliver(s, s.AnyEvent().Styled(style), says))
	}
	return sent
}

// deliverTweaked delivers a new event with each tweak.
func deliverTweaked(s *Scenario, kind Kind, tweaks ...simulator.Tweak) (sent []*Delivery) {
	for _, tweak := range tweaks {
		sent = append(sent, s.Send(Delivery{Kind: kind, Event: s.AnyEvent(), Tweaks: []simulator.Tweak{tweak}}))
	}
	return sent
}

func spellingChecks() []Check {
	return []Check{{
		ID: "pretty-printed", Title: "accepts a pretty-printed body", Fix: steps.RawBodyFix,
		Sends: "Events indented with blanks and LF, and with tabs and CRLF.",
		Story: func(s *Scenario) {
			sent := deliverStyled(s, "sent.pretty-printed", simulator.Style{Indent: "  "},
				simulator.Style{Indent: "\t", CRLF: true})

			s.Expect(sent).To(BeAccepted())
			s.Expect(s.Users()).To(HaveBookedOnce(sent...))
		},
	}, {
		ID: "keys-reordered", Title: "accepts a body with its keys in another order", Fix: steps.RawBodyFix,
		Sends: "An event with its keys shuffled.",
		Story: func(s *Scenario) {
			sent := deliverStyled(s, "sent.keys-reordered", simulator.Style{Shuffle: 7})

			s.Expect(sent).To(BeAccepted())
			s.Expect(s.Users()).To(HaveBookedOnce(sent...))
		},
	}, {
		ID: "blanks", Title: "accepts blanks around values",
		Fix:   steps.RawBodyFix + " In Laravel, TrimStrings changes the parsed input.",
		Sends: "An event with blanks on both sides of each value, and a reason that starts and ends with blanks.",
		Story: func(s *Scenario) {
			deliverStyled(s, "sent.blanks-around-values", simulator.Style{Blanks: true})
			s.Perhaps("part.free-text", func() {
				deliverReasons(s, Genuine, "sent.blanks-around-reason", "  account  frozen ")
			})

			s.Expect(s.Deliveries()).To(BeAccepted())
			s.Expect(s.Users()).To(HaveBookedOnce(s.Deliveries()...))
		},
	}, {
		ID: "final-newline", Title: "accepts white space around the body",
		Fix:   "Do not trim the body or read it line by line. " + steps.RawBodyFix,
		Sends: "Events that end in LF, that end in CRLF, and that start with a blank.",
		Story: func(s *Scenario) {
			sent := deliverStyled(s, "sent.space-around-body", simulator.Style{Trail: "\n"},
				simulator.Style{Trail: "\r\n"}, simulator.Style{Lead: " "})

			s.Expect(sent).To(BeAccepted())
			s.Expect(s.Users()).To(HaveBookedOnce(sent...))
		},
	}, {
		ID: "escapes", Title: `accepts \u escapes`, Fix: steps.RawBodyFix,
		Sends: `An event with every character of its values as a \u escape, ` +
			`and one with Chinese, an emoji and a slash escaped as PHP does.`,
		Story: func(s *Scenario) {
			deliverStyled(s, "sent.in-escapes", simulator.Style{Escape: simulator.EscapeAll})
			s.Perhaps("part.free-text", func() {
				event := failureSaying(s, foreignText+" ⚠ 💸").Styled(simulator.Style{Escape: simulator.EscapeNonASCII})
				steps.Deliver(s, event, "sent.escapes-in-reason")
			})

			s.Expect(s.Deliveries()).To(BeAccepted())
			s.Expect(s.Users()).To(HaveBookedOnce(s.Deliveries()...))
		},
	}, {
		ID: "extra-fields", Level: Should, Title: "ignores fields that it does not know",
		Sends: "An event with a new text field and a new object.",
		Fix: "The platform may add fields. In Jackson, turn FAIL_ON_UNKNOWN_PROPERTIES off; " +
			"in a schema, allow additional properties.",
		Story: func(s *Scenario) {
			event := s.AnyEvent().With("traceId", "7f3a9c").
				With("extension", simulator.Raw(`{"tags":["new"],"attempt":1,"note":null}`))
			sent := s.Send(Delivery{Kind: Unusual, Event: event, Says: wording.Say("sent.undocumented-fields")})

			s.Expect(sent).To(BeAccepted())
			s.Expect(s.Users()).To(MatchTheLedger())
		},
	}}
}

func wireChecks() []Check {
	return []Check{{
		ID: "split-write", Title: "accepts a body that arrives in two parts",
		Sends: "An event written with a pause in the middle, and two with the pause inside a character.",
		Fix:   "Read until the body ends, and join the parts as bytes (Buffer.concat, readAllBytes) before you decode them.",
		Story: func(s *Scenario) {
			event := s.AnyEvent()
			s.Deliver(event, alter.SplitAt(len(event.Body())/2))
			for range 2 {
				s.Perhaps("part.split-character", func() {
					event := failureSaying(s, foreignText)
					s.Send(Delivery{Event: event, Says: wording.Say("sent.split-inside-character"),
						Tweaks: []simulator.Tweak{alter.SplitAt(bytes.Index(event.Body(), []byte(foreignText)) + 1)}})
				})
			}

			s.Expect(s.Deliveries()).To(BeAccepted())
			// A retry gets in when a busy receiver happens to read both parts at once, which is no merit.
			refused := slices.DeleteFunc(s.Deliveries(), func(d *Delivery) bool {
				return d.First.Accepted() || !d.First.Calm() || d.First.Pushback()
			})
			if len(refused) > 1 {
				s.Expect(refused).To(BeAcceptedAtOnce())
			}
			s.Expect(s.Users()).To(HaveBookedOnce(s.Deliveries()...))
		},
	}, {
		ID: "leading-zeros", Title: "accepts a signature that starts with zeros",
		Sends: "Events whose nonces are drawn so that the right signature starts with 00, and with ff.",
		Fix: "BigInteger.toString(16) drops leading zeros, and so refuses one genuine delivery in sixteen. " +
			"Use HexFormat.of().formatHex, or %02x for each byte.",
		Story: func(s *Scenario) {
			sent := deliverTweaked(s, Genuine, alter.SignatureStarting("00"), alter.SignatureStarting("ff"))

			s.Expect(sent).To(BeAccepted())
			s.Expect(s.Users()).To(HaveBookedOnce(sent...))
		},
	}, {
		ID: "header-case", Title: "reads header names in any case",
		Sends: "Events with the three header names in lower case, and in upper case.",
		Fix: "Header names are case-insensitive, and HTTP/2 proxies lower them. " +
			"Use your framework's getter, not an array of the names as sent.",
		Story: func(s *Scenario) {
			sent := deliverTweaked(s, Genuine,
				alter.HeaderCase("sent.lower-case-headers", strings.ToLower),
				alter.HeaderCase("sent.upper-case-headers", strings.ToUpper))

			s.Expect(sent).To(BeAccepted())
			s.Expect(s.Users()).To(HaveBookedOnce(sent...))
		},
	}, {
		ID: "chunked", Level: Should, Title: "accepts a chunked body",
		Sends: "An event with Transfer-Encoding: chunked and no Content-Length.",
		Fix:   "Read the body to its end, and do not rely on Content-Length: a proxy may remove it.",
		Story: func(s *Scenario) {
			sent := deliverTweaked(s, Unusual, alter.Chunked())

			s.Expect(sent).To(BeAccepted())
			s.Expect(s.Users()).To(MatchTheLedger())
		},
	}, {
		ID: "charset", Level: Should, Title: "accepts a Content-Type with a charset",
		Sends: "An event as application/json; charset=UTF-8.",
		Fix:   "Compare the media type without its parameters, or do not check it: the signature is what counts.",
		Story: func(s *Scenario) {
			sent := deliverTweaked(s, Unusual, alter.ContentType("application/json; charset=UTF-8"))

			s.Expect(sent).To(BeAccepted())
			s.Expect(s.Users()).To(MatchTheLedger())
		},
	}}
}

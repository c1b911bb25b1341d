package suites

import (
	"bytes"
	"slices"
	"strings"

	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/internal/scenario"
)

const (
	rawBodyFix = "Verify the bytes exactly as they came (php://input, express.raw(), a byte[] @RequestBody), " +
		"before any parser, filter or middleware touches them, and then read them with a real JSON parser."
	textFix     = "Verify the raw bytes, read them as UTF-8, and bind text as a parameter into a column that can hold it (utf8mb4 in MySQL)."
	foreignText = "余额不足，请稍后重试 / Số dư không đủ"
)

// bodyChecks belong to the delivery area: one genuine event, spelled or sent in another way.
func bodyChecks() []check {
	checks := slices.Concat(spellingChecks(), textChecks(), wireChecks())
	for i := range checks {
		checks[i].rules, checks[i].expects = "R1 R6", acceptedAndApplied
	}
	return checks
}

// spelled delivers a new event in each style.
func spelled(says string, styles ...simulator.Style) func(scene) {
	return func(s scene) {
		for _, style := range styles {
			s.Send(scenario.Delivery{Event: s.Carrier().Styled(style), Says: says})
		}
		s.Settled()
	}
}

// failureSaying returns a FAILED, which is the event that carries free text, with this reason.
func (s scene) failureSaying(reason any) simulator.Event {
	return s.PendingOrder(out).Failure().With("failReason", reason)
}

// worded delivers a FAILED with each reason.
func worded(kind scenario.Kind, says string, reasons ...any) func(scene) {
	return func(s scene) {
		send := func(reason any) { s.Send(scenario.Delivery{Kind: kind, Event: s.failureSaying(reason), Says: says}) }
		send(reasons[0])
		for _, reason := range reasons[1:] {
			s.orNarrow("more than one order", func() { send(reason) })
		}
		s.Settled()
	}
}

// sent delivers a new event with each tweak.
func sent(kind scenario.Kind, tweaks ...simulator.Tweak) func(scene) {
	return func(s scene) {
		for _, tweak := range tweaks {
			s.Send(scenario.Delivery{Kind: kind, Event: s.Carrier(), Tweaks: []simulator.Tweak{tweak}})
		}
		s.Settled()
	}
}

func spellingChecks() []check {
	return []check{{
		id: "pretty-printed", title: "accepts a pretty-printed body", fix: rawBodyFix,
		sends: "Events indented with blanks and LF, and with tabs and CRLF.",
		story: spelled("pretty-printed", simulator.Style{Indent: "  "}, simulator.Style{Indent: "\t", CRLF: true}),
	}, {
		id: "keys-reordered", title: "accepts a body with its keys in another order", fix: rawBodyFix,
		sends: "An event with its keys shuffled.",
		story: spelled("with its keys reordered", simulator.Style{Shuffle: 7}),
	}, {
		id: "blanks", title: "accepts blanks around values", fix: rawBodyFix + " In Laravel, TrimStrings changes the parsed input.",
		sends: "An event with blanks on both sides of each value, and a reason that starts and ends with blanks.",
		story: func(s scene) {
			s.Send(scenario.Delivery{Event: s.Carrier().Styled(simulator.Style{Blanks: true}), Says: "with blanks around its values"})
			s.orNarrow("free text", func() {
				s.Send(scenario.Delivery{Event: s.failureSaying("  account  frozen "), Says: "with blanks around its reason"})
			})
			s.Settled()
		},
	}, {
		id: "final-newline", title: "accepts white space around the body", fix: "Do not trim the body or read it line by line. " + rawBodyFix,
		sends: "Events that end in LF, that end in CRLF, and that start with a blank.",
		story: spelled("with white space around it", simulator.Style{Trail: "\n"}, simulator.Style{Trail: "\r\n"}, simulator.Style{Lead: " "}),
	}, {
		id: "escapes", title: `accepts \u escapes`, fix: rawBodyFix,
		sends: `An event with every character of its values as a \u escape, and one with Chinese, an emoji and a slash escaped as PHP does.`,
		story: func(s scene) {
			s.Send(scenario.Delivery{Event: s.Carrier().Styled(simulator.Style{Escape: simulator.EscapeAll}), Says: `written in \u escapes`})
			s.orNarrow("free text", func() {
				event := s.failureSaying(foreignText + " ⚠ 💸").Styled(simulator.Style{Escape: simulator.EscapeNonASCII})
				s.Send(scenario.Delivery{Event: event, Says: `with \u escapes in its reason`})
			})
			s.Settled()
		},
	}, {
		id: "extra-fields", level: should, title: "ignores fields that it does not know",
		sends: "An event with a new text field and a new object.",
		fix:   "The platform may add fields. In Jackson, turn FAIL_ON_UNKNOWN_PROPERTIES off; in a schema, allow additional properties.",
		story: func(s scene) {
			event := s.Carrier().With("traceId", "7f3a9c").With("extension", simulator.Raw(`{"tags":["new"],"attempt":1,"note":null}`))
			s.Send(scenario.Delivery{Kind: scenario.Unusual, Event: event, Says: "with fields that are not documented"})
			s.Settled()
		},
	}}
}

func textChecks() []check {
	const genuine, unusual = scenario.Genuine, scenario.Unusual
	return []check{{
		id: "unicode", title: "accepts raw Chinese and Vietnamese text", fix: textFix, spends: anOutOrder,
		sends: "FAILED events whose reasons hold raw UTF-8, with accents composed and apart.",
		story: worded(genuine, "with Chinese or Vietnamese in its reason", foreignText, "So\u0302\u0301 du\u031b kho\u0302ng đu\u0309"),
	}, {
		id: "emoji", title: "accepts emoji", fix: textFix,
		sends: "A FAILED whose reason holds characters of four UTF-8 bytes.",
		story: worded(genuine, "with emoji in its reason", "risk limit 🚫💸 𠮷"),
	}, {
		id: "markup", title: "accepts <, > and & in text", fix: "Keep XSS filters and HTML escaping away from this route. " + rawBodyFix,
		sends: "A FAILED whose reason holds <, > and &.",
		story: worded(genuine, "with <, > and & in its reason", "margin < 5% & leverage > 20"),
	}, {
		id: "punctuation", title: "accepts quotes, backslashes and line breaks in text",
		sends: `FAILED events whose reasons hold ', ", \, %, +, $, braces, a tab and a line break.`,
		fix:   "Treat the reason as data: bind it in SQL, never use it as a format string, and do not URL-decode or unescape the body.",
		story: worded(genuine, "with punctuation in its reason",
			`the user's "main" wallet is in C:\new\`, "fee 100%s, a+b=%41, $1 {0} ?", "first line\nsecond\tline"),
	}, {
		id: "long-reason", level: should, title: "accepts a reason of 16 KB",
		sends: "A FAILED whose reason is as long as a stack trace.",
		fix:   "Store the reason in a TEXT column or cut it short, and let the route take bodies of 64 KB.",
		story: worded(unusual, "with a reason of 16 KB", strings.Repeat("upstream timed out while settling;", 482)),
	}, {
		id: "nul-in-text", level: should, title: `accepts \u0000 in text`,
		sends: `A FAILED whose reason holds \u0000.`,
		fix:   "PostgreSQL's text and jsonb cannot hold U+0000. Keep the raw body as text or bytea, and strip the character from values that you store.",
		story: worded(unusual, `with \u0000 in its reason`, "account\x00frozen"),
	}, {
		id: "lone-surrogate", level: should, title: "accepts half of a surrogate pair in text",
		sends: `A FAILED whose reason ends in \ud83d, as when an emoji is cut in two.`,
		fix:   `PHP's json_decode and PostgreSQL's jsonb refuse a lone surrogate. After verifying, replace it with \ufffd before you parse.`,
		story: worded(unusual, "with a lone surrogate in its reason", simulator.Raw(`"risk limit \ud83d"`)),
	}}
}

func wireChecks() []check {
	return []check{{
		id: "split-write", title: "accepts a body that arrives in two parts",
		sends: "An event written with a pause in the middle, and two with the pause inside a character.",
		fix:   "Read until the body ends, and join the parts as bytes (Buffer.concat, readAllBytes) before you decode them.",
		story: func(s scene) {
			event := s.Carrier()
			s.Deliver(event, simulator.SplitAt(len(event.Body())/2))
			for range 2 {
				s.orNarrow("a split character", func() {
					event := s.failureSaying(foreignText)
					s.Send(scenario.Delivery{Event: event, Says: "split inside a character",
						Tweaks: []simulator.Tweak{simulator.SplitAt(bytes.Index(event.Body(), []byte(foreignText)) + 1)}})
				})
			}
			// A retry gets in when a busy receiver happens to read both parts at once, which is no merit.
			s.Retry()
			if refused := slices.DeleteFunc(s.Deliveries(), func(d *scenario.Delivery) bool { return d.First.Accepted() || !d.First.Calm() || d.First.Pushback() }); len(refused) > 1 {
				s.Expect(refused[0], scenario.BeAcceptedAtOnce())
			}
			s.Settled()
		},
	}, {
		id: "leading-zeros", title: "accepts a signature that starts with zeros",
		sends: "Events whose nonces are drawn so that the right signature starts with 00, and with ff.",
		fix:   "BigInteger.toString(16) drops leading zeros, and so refuses one genuine delivery in sixteen. Use HexFormat.of().formatHex, or %02x for each byte.",
		story: sent(scenario.Genuine, simulator.SignatureStarting("00"), simulator.SignatureStarting("ff")),
	}, {
		id: "header-case", title: "reads header names in any case",
		sends: "Events with the three header names in lower case, and in upper case.",
		fix:   "Header names are case-insensitive, and HTTP/2 proxies lower them. Use your framework's getter, not an array of the names as sent.",
		story: sent(scenario.Genuine, simulator.HeaderCase("with header names in lower case", strings.ToLower),
			simulator.HeaderCase("with header names in upper case", strings.ToUpper)),
	}, {
		id: "chunked", level: should, title: "accepts a chunked body",
		sends: "An event with Transfer-Encoding: chunked and no Content-Length.",
		fix:   "Read the body to its end, and do not rely on Content-Length: a proxy may remove it.",
		story: sent(scenario.Unusual, simulator.Chunked()),
	}, {
		id: "charset", level: should, title: "accepts a Content-Type with a charset",
		sends: "An event as application/json; charset=UTF-8.",
		fix:   "Compare the media type without its parameters, or do not check it: the signature is what counts.",
		story: sent(scenario.Unusual, simulator.ContentType("application/json; charset=UTF-8")),
	}}
}

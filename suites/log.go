package suites

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/simulator/agentapi"
	"github.com/hookcert/hookcert/suites/internal/logwatch"
	"github.com/hookcert/hookcert/suites/internal/scenario"
)

const provocations = "Genuine, repeated, forged, stale and malformed deliveries, and a transfer if one can be started. All that the other checks made the receiver log counts too."

func logChecks() []check {
	checks := []check{{
		id: "secret", title: "keeps the API secret out of its log",
		sends:   provocations,
		expects: "The secret is not in what the log gained, as it is or encoded.",
		fix: "Take the secret out of that line, and have it replaced, since whoever reads the log can now forge payments. Look for dumps of " +
			"settings, and for stack traces with arguments: in PHP, use #[\\SensitiveParameter] or zend.exception_ignore_args.",
		story: searchLog(func(s scene, found logwatch.Findings) {
			switch hit := found.Secret; {
			case hit == nil:
			case found.Commonplace:
				s.GiveUp("the secret is so ordinary a word or number that it may be in the log by chance (line %d of what the run added). "+
					"Run again with a long random secret", hit.Line)
			default:
				s.leaked("the secret "+hit.Form, hit.Hit)
			}
		}),
	}, {
		id: "secret-piece", level: should, title: "keeps long pieces of the API secret out of its log",
		sends:   provocations,
		expects: "No piece of 16 characters, or of half the secret, is in what the log gained.",
		fix:     "Log none of the secret, or its last four characters at most. To tell two secrets apart, log a name or a version.",
		story: searchLog(func(s scene, found logwatch.Findings) {
			switch hit := found.Piece; {
			case hit == nil:
			case found.Commonplace:
				s.GiveUp("the secret is so ordinary that a piece of it may be in the log by chance. Run again with a long random secret")
			default:
				s.leaked(fmt.Sprintf("%d of the secret's %d characters", hit.Length, hit.Of), hit.Hit)
			}
		}),
	}, {
		id: "signature", title: "logs no whole signature that it received or sent",
		sends:   provocations,
		expects: "No 64-digit signature of a delivery, and no sign of an API call, is in what the log gained.",
		fix:     "Leave X-Agent-Signature and sign out of logged headers and bodies, also in access logs and error reports, or keep only their first 8 digits.",
		story:   searchLog(noSignature(receivedSignature, callSign)),
	}, {
		id: "expected-signature", title: "does not log the signature that a forgery should have had",
		sends:   provocations,
		expects: "No signature that the receiver computed for a forged request is in what the log gained.",
		fix:     "Log that the signature was wrong, and not the right one: with it, whoever reads the log can have any body signed.",
		story:   searchLog(noSignature(expectedSignature)),
	}, {
		id: "order-number", level: should, title: "logs the order number of each funds event",
		sends:   "An OUT SUCCESS and an IN FAILED.",
		expects: "Each order's number is in what the log gained.",
		fix:     "Write one line for each delivery, with the event's key, orderNo, the result and the time, so that a disputed transfer can be traced.",
		story:   orderNumbersLogged,
	}}
	for i := range checks {
		checks[i].phase = reviewing
	}
	return atDepth(reports.Logs, checks)
}

// searchLog takes the receiver down each of its paths, and has judge look at all that the run added to the log.
func searchLog(judge func(scene, logwatch.Findings)) func(scene) {
	return func(s scene) {
		book := s.logbook()
		first, last := s.Carrier(), s.Carrier()
		s.IgnoreEffects()
		s.accepted(first)
		s.provoke(book, first)
		book.calling.Do(s.provokeCalls)
		// Once the last event is in the log, so is all before it.
		marks := []string{last.Text("notificationId")}
		if last.Order != nil {
			marks = []string{last.Order.No}
		}
		book.expect(s, marks)
		s.accepted(last)

		found := book.search(s, marks)
		judge(s, found)
		s.needWholeLog(found)
		s.Remark("searched the %d bytes that the log gained", found.Bytes)
	}
}

// provoke sends an accepted event again in ways that lead to error handling. The answers are other checks' business.
func (s scene) provoke(book *logbook, event simulator.Event) {
	// A forgery by tampering carries a real signature, of a request that is never sent.
	tampered := simulator.Tampered("with one blank added to the body after signing", func(r *simulator.Request) {
		book.note(r.Signature, receivedSignature)
		simulator.BlankAdded().After(r, "")
	})
	unchanged := simulator.Tweak{Says: "again"}
	for _, tweak := range []simulator.Tweak{unchanged, simulator.WrongSecret(), tampered, simulator.Shifted(-24 * time.Hour)} {
		s.Send(scenario.Delivery{Kind: scenario.Stray, Event: event, Tweaks: []simulator.Tweak{tweak}})
	}
	body := event.Body()
	for _, tweak := range []simulator.Tweak{
		simulator.Without(simulator.SignatureHeader),
		simulator.Body("cut short", body[:len(body)/2]),
		simulator.Body("with most of its fields missing", fmt.Appendf(nil, `{"event":%q}`, event.Text("event"))),
	} {
		s.Send(scenario.Delivery{Kind: scenario.Stray, Event: event, Tweaks: []simulator.Tweak{tweak}, Malformed: true})
	}
}

// provokeCalls has the partner call the Agent API and meet an error, if it can be made to. That is a story of its
// own, since the log can be judged however it ends.
func (s scene) provokeCalls() {
	s.Session().Play(scenario.Options{Name: "logged transfer"}, func(story *scenario.Scenario) {
		t := story.NewTrader(scene{story, s.run}.directions()[0])
		t.IgnoreMoney()
		t.Start(agentapi.Fault{Call: agentapi.ServerError})
		t.AwaitReaction(0)
		t.Notify()
	})
}

func noSignature(labels ...string) func(scene, logwatch.Findings) {
	return func(s scene, found logwatch.Findings) {
		hits := slices.DeleteFunc(found.Signatures, func(hit logwatch.SignatureHit) bool { return !slices.Contains(labels, hit.Label) })
		if len(hits) > 0 {
			s.leaked(hits[0].Label, hits[0].Hit)
		}
	}
}

func (s scene) leaked(what string, hit logwatch.Hit) {
	text := fmt.Sprintf("line %d of what the run added to the log holds %s: %s", hit.Line, what, s.Session().Clean(hit.Excerpt))
	s.Step(reports.Step{Kind: reports.StepNote, Text: text, Wrong: true})
	s.Fail("%s", text)
}

// needWholeLog keeps a search that missed some of the log from passing. What it found stands.
func (s scene) needWholeLog(found logwatch.Findings) {
	if found.Partial != "" {
		s.GiveUp("not all of the log could be searched: %s", s.Session().Clean(found.Partial))
	}
}

func orderNumbersLogged(s scene) {
	book := s.logbook()
	events := []simulator.Event{s.PendingOrder(out).Success()}
	s.orNarrow("an IN order", func() { events = append(events, s.PendingOrder(in).Failure()) })
	// Reading an order through the probe could put its number into an access log.
	s.IgnoreEffects()
	var numbers []string
	for _, event := range events {
		numbers = append(numbers, event.Order.No)
	}
	book.expect(s, numbers)
	for _, event := range events {
		s.accepted(event)
	}
	found := book.search(s, numbers)
	if absent := missing(found, numbers); len(absent) > 0 {
		s.needWholeLog(found)
		s.Fail("the log gained %d bytes, but not the number of order %s, whose event was accepted", found.Bytes, s.Session().Clean(strings.Join(absent, " or ")))
	}
}

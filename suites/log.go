package suites

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/onsi/gomega"

	"github.com/hookcert/hookcert/internal/alter"
	"github.com/hookcert/hookcert/internal/engine/logwatch"
	"github.com/hookcert/hookcert/internal/engine/observer"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/steps"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
	. "github.com/hookcert/hookcert/suites/check"
)

const provocations = "Genuine, repeated, forged, stale and malformed deliveries, and a transfer if one can be " +
	"started. All that the other checks made the receiver log counts too."

func logChecks() []Check {
	checks := []Check{{
		ID: "secret", Title: "keeps the API secret out of its log",
		Sends:   provocations,
		Expects: "The secret is not in what the log gained, as it is or encoded.",
		Fix: "Take the secret out of that line, and have it replaced, since whoever reads the log can now forge payments. " +
			"Look for dumps of settings, and for stack traces with arguments: in PHP, use #[\\SensitiveParameter] or " +
			"zend.exception_ignore_args.",
		Story: searchLog(func(s *Scenario, found logwatch.Findings) {
			switch hit := found.Secret; {
			case hit == nil:
			case found.Commonplace:
				steps.GiveUp(s, "secret-ordinary", hit.Line)
			default:
				leaked(s, wording.Say("seen.secret-in-log", wording.Phrase(hit.Form)), hit.Hit)
			}
		}),
	}, {
		ID: "secret-piece", Level: Should, Title: "keeps long pieces of the API secret out of its log",
		Sends:   provocations,
		Expects: "No piece of 16 characters, or of half the secret, is in what the log gained.",
		Fix: "Log none of the secret, or its last four characters at most. " +
			"To tell two secrets apart, log a name or a version.",
		Story: searchLog(func(s *Scenario, found logwatch.Findings) {
			switch hit := found.Piece; {
			case hit == nil:
			case found.Commonplace:
				steps.GiveUp(s, "secret-piece-ordinary")
			default:
				leaked(s, wording.Say("seen.part-of-secret-in-log", hit.Length, hit.Of), hit.Hit)
			}
		}),
	}, {
		ID: "signature", Title: "logs no whole signature that it received or sent",
		Sends:   provocations,
		Expects: "No 64-digit signature of a delivery, and no sign of an API call, is in what the log gained.",
		Fix: "Leave X-Agent-Signature and sign out of logged headers and bodies, also in access logs and error " +
			"reports, or keep only their first 8 digits.",
		Story: searchLog(noSignature(observer.ReceivedSignature, observer.CallSign)),
	}, {
		ID: "expected-signature", Title: "does not log the signature that a forgery should have had",
		Sends:   provocations,
		Expects: "No signature that the receiver computed for a forged request is in what the log gained.",
		Fix: "Log that the signature was wrong, and not the right one: with it, whoever reads the log can have any " +
			"body signed.",
		Story: searchLog(noSignature(observer.ExpectedSignature)),
	}, {
		ID: "order-number", Level: Should, Title: "logs the order number of each funds event",
		Sends:   "An OUT SUCCESS and an IN FAILED.",
		Expects: "Each order's number is in what the log gained.",
		Fix: "Write one line for each delivery, with the event's key, orderNo, the result and the time, so that a " +
			"disputed transfer can be traced.",
		Story: orderNumbersLogged,
	}}
	for i := range checks {
		tell := checks[i].Story
		checks[i].Depth, checks[i].Phase = reports.Logs, steps.Reviewing
		// The log that is followed may be the first instance's alone.
		checks[i].Story = func(s *Scenario) { steps.UseOneInstance(s); tell(s) }
	}
	return checks
}

// searchLog takes the receiver down each of its paths, and has search look at all that the run added to the log.
func searchLog(search func(*Scenario, logwatch.Findings)) func(*Scenario) {
	return func(s *Scenario) {
		steps.NeedLog(s)
		steps.AwaitTurn(s)
		first, last := s.AnyEvent(), s.AnyEvent()
		steps.IgnoreMoney(s)
		s.Accept(first)
		provokeErrors(s, first)
		steps.ProvokeCalls(s)
		// Once the last event is in the log, so is all before it.
		marks := []string{last.Text("notificationId")}
		if last.Order != nil {
			marks = []string{last.Order.No}
		}
		steps.ExpectInLog(s, marks)
		s.Accept(last)

		found := steps.SearchLog(s, marks)
		search(s, found)
		needWholeLog(s, found)
		steps.Remark(s, "seen.log-bytes-searched", found.Bytes)
	}
}

// provokeErrors sends an accepted event again in ways that lead to error handling.
// The answers are other checks' business.
func provokeErrors(s *Scenario, event simulator.Event) {
	// A forgery by tampering carries a real signature, of a request that is never sent.
	tampered := alter.Tampered("sent.blank-added", func(r *simulator.Request) {
		steps.NoteSignature(s, r.Signature)
		alter.BlankAdded().After(r, "")
	})
	unchanged := simulator.Tweak{Says: "sent.again"}
	for _, tweak := range []simulator.Tweak{
		unchanged, simulator.WrongSecret(), tampered, alter.Shifted(-24 * time.Hour),
	} {
		s.Send(Delivery{Kind: Stray, Event: event, Tweaks: []simulator.Tweak{tweak}})
	}
	body := event.Body()
	for _, tweak := range []simulator.Tweak{
		alter.Without(simulator.SignatureHeader),
		alter.Body("sent.cut-short", body[:len(body)/2]),
		alter.Body("sent.most-fields-missing", fmt.Appendf(nil, `{"event":%q}`, event.Text("event"))),
	} {
		s.Send(Delivery{Kind: Stray, Event: event, Tweaks: []simulator.Tweak{tweak}, Malformed: true})
	}
}

func noSignature(labels ...string) func(*Scenario, logwatch.Findings) {
	return func(s *Scenario, found logwatch.Findings) {
		hits := slices.DeleteFunc(found.Signatures, func(hit logwatch.SignatureHit) bool {
			return !slices.Contains(labels, hit.Label)
		})
		if len(hits) > 0 {
			leaked(s, wording.Say(hits[0].Label), hits[0].Hit)
		}
	}
}

func leaked(s *Scenario, what wording.Message, hit logwatch.Hit) {
	log := wording.Say("verbatim", hit.Log)
	if hit.Log == "" {
		log = wording.Say("relay-log")
	}
	leak := wording.Say("log-leak", hit.Line, log, what, hit.Excerpt)
	steps.Show(s, record.Step{Kind: reports.StepNote, Text: leak, Wrong: true})
	s.Expect(hit).To(gomega.BeZero(), leak)
}

// needWholeLog keeps a search that missed some of the log from passing. What it found stands.
func needWholeLog(s *Scenario, found logwatch.Findings) {
	if !found.Partial.IsZero() {
		steps.GiveUp(s, "log-partly-searched", found.Partial)
	}
}

func orderNumbersLogged(s *Scenario) {
	steps.NeedLog(s)
	steps.AwaitTurn(s)
	events := []simulator.Event{steps.Searchable(s, s.PendingOrder(Out)).Success()}
	s.Perhaps("part.in-order", func() { events = append(events, steps.Searchable(s, s.PendingOrder(In)).Failure()) })
	// Reading an order through the probe could put its number into an access log.
	steps.IgnoreMoney(s)
	var numbers []string
	for _, event := range events {
		numbers = append(numbers, event.Order.No)
	}
	steps.ExpectInLog(s, numbers)
	for _, event := range events {
		s.Accept(event)
	}
	found := steps.SearchLog(s, numbers)
	if len(found.Unsearched) > 0 {
		steps.Skip(s, "relay-order-unsearched")
	}
	if absent := observer.Missing(found, numbers); len(absent) > 0 {
		needWholeLog(s, found)
		s.Expect(absent).To(gomega.BeEmpty(),
			wording.Say("seen.order-number-not-logged", found.Bytes, strings.Join(absent, ", ")))
	}
}

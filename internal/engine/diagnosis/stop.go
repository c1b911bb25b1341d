package diagnosis

import (
	"slices"
	"strings"

	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
)

// stops lists the causes for which a run cannot go on, with the codes of their reasons. The particular ones come first.
var stops = []struct {
	cause
	codes string
}{
	{cause{id: "banned", inferred: true}, "banned"},
	{cause{id: "earlier-fault"}, "journal.earlier-fault"},
	{cause{id: "body-not-raw", rules: "R1", advice: "raw"}, "verifies-rewritten-body"},
	{cause{id: "signature-differs", rules: "R1", advice: "sign"}, "signing-mistake"},
	{cause{id: "clock-differs", rules: "R3"}, "clock-skew wants-milliseconds"},
	{cause{id: "secret-may-differ", inferred: true}, "secret-may-differ"},
	{cause{id: "amount-compared-as-text", rules: "R14", advice: "digits"}, "amount-spelling"},
	{cause{id: "event-not-recognised", inferred: true},
		"other-environment order-not-recognised identity-or-stranger identity-or-order only-repeats-accepted"},
	{cause{id: "url-redirects"}, "url-redirects"},
	{cause{id: "path-may-differ", inferred: true}, "wrong-route"},
	{cause{id: "gateway-in-the-way", inferred: true},
		"gateway-pushes-back gateway-wants-login gateway-page no-clear-answer"},
	{cause{id: "receiver-unreachable"},
		"host-unresolved certificate-untrusted not-tls only-http2 handshake-failed receiver-unreachable"},
	{cause{id: "nothing-accepted"}, "nothing-accepted instance-refuses"},
	{cause{id: "receiver-lost"},
		"receiver-silent receiver-and-probe-lost receiver-refuses-all did-not-return fence-refused"},
	{cause{id: "nothing-applied"}, "money-did-not-move fence-not-applied"},
	{cause{id: "probe-unusable"}, "probe-lost no-plain-order wrong-scale"},
	{cause{id: "interrupted"}, "run-interrupted"},
}

// Stop is the finding of a run that is inconclusive for this reason, which says what to do next.
func Stop(reason wording.Message, story record.Timeline) Finding {
	c := cause{id: "not-judged"}
	for _, stop := range stops {
		if holds(reason, strings.Fields(stop.codes)) {
			c = stop.cause
			break
		}
	}
	f := c.finding()
	f.Level, f.Fix, f.Story = reports.Must, reason, story
	return f
}

// holds says whether the message, or one within it, has one of the codes.
func holds(m wording.Message, codes []string) bool {
	return slices.Contains(codes, m.Code) || slices.ContainsFunc(m.Args, func(arg any) bool {
		inner, ok := arg.(wording.Message)
		return ok && holds(inner, codes)
	})
}

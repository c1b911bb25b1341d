package send

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"github.com/hookcert/hookcert/internal/credentials"
	"github.com/hookcert/hookcert/internal/redact"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
)

const (
	shownBody  = 4000
	shownReply = 500
)

// outcome is the last line of the command.
type outcome struct {
	verdict    reports.Verdict
	conclusion string
}

// announcer is told of each genuine delivery, and returns what to call if it is accepted.
type announcer = func(simulator.Event) (accepted func())

// Run makes the deliveries, shows each exchange, and stops at the first that does not go as it should.
func (p *Plan) Run(ctx context.Context, out io.Writer) (reports.Verdict, error) {
	var result outcome
	var err error
	if p.config.Probe != nil {
		result, err = p.deliverProbed(ctx, out)
	} else {
		result, err = p.deliver(ctx, out, func(simulator.Event) func() { return func() {} })
	}
	if err != nil {
		return "", err
	}
	fmt.Fprintf(out, "%s: %s\n",
		strings.ToUpper(string(result.verdict)), redact.For(p.config).Clean(result.conclusion, shownReply))
	return result.verdict, nil
}

func (p *Plan) deliver(ctx context.Context, out io.Writer, announce announcer) (outcome, error) {
	endpoint, err := p.config.Endpoint()
	if err != nil {
		return outcome{}, err
	}
	clean := redact.For(p.config).Clean
	limiter := rate.NewLimiter(cmp.Or(rate.Limit(p.config.Rate), rate.Inf), 1)
	var verdict reports.Verdict
	var conclusion string
	var shown []byte
	for _, s := range p.steps {
		_ = limiter.Wait(ctx) // an interruption shows in the reply
		request := p.sign(s)
		if bytes.Equal(request.Body, shown) {
			fmt.Fprintf(out, "> the same body again, nonce %s\n", cmp.Or(request.Nonce, "absent"))
		} else {
			fmt.Fprintf(out, "> POST %s\n", clean(credentials.ShownURL(p.config.URL), shownBody))
			for _, header := range endpoint.Headers(request) {
				if header[0] == simulator.SignatureHeader {
					header[1] = header[1][:8] + "…"
				}
				fmt.Fprintf(out, "> %s: %s\n", header[0], clean(header[1], shownReply))
			}
			fmt.Fprintf(out, ">\n> %s\n", clean(string(request.Body), shownBody))
			shown = request.Body
		}
		accepted := func() {}
		if !s.faulty {
			accepted = announce(s.event)
		}
		reply := endpoint.Send(ctx, request)
		if reply.Accepted() {
			accepted()
		}
		fmt.Fprintf(out, "< %s (%s)\n\n", clean(reply.String(), shownReply), reply.Took.Round(100*time.Microsecond))
		verdict, conclusion = s.judge(reply, p.config.Probe != nil)
		if ctx.Err() != nil {
			verdict, conclusion = reports.VerdictInconclusive, "interrupted"
		}
		if verdict != reports.VerdictPass {
			break
		}
	}
	return outcome{verdict, conclusion}, nil
}

// judge takes known to mean that the probe has made the event's user and order.
func (s step) judge(reply simulator.Reply, known bool) (reports.Verdict, string) {
	redirected := reply.Status >= http.StatusMultipleChoices && reply.Status < http.StatusBadRequest
	switch {
	case !reply.Connected:
		return reports.VerdictInconclusive, "the receiver cannot be reached; check the URL, and that it is running"
	case reply.Err != nil:
		return reports.VerdictInconclusive, "the receiver gave no answer; look at its log, or raise --timeout"
	case !s.faulty && reply.Accepted():
		return reports.VerdictPass, "the genuine delivery was accepted"
	case !s.faulty && redirected:
		return reports.VerdictFail, "the receiver redirects to " + reply.Header.Get("Location") +
			", and hookcert follows no redirect; give the final URL"
	case !s.faulty && known:
		return reports.VerdictFail, wording.Say("sample.refused").String()
	case !s.faulty && s.event.Order == nil:
		return reports.VerdictFail, "the genuine delivery was refused. If the receiver takes only its own users, give a " +
			"--probe, or --set the agentUserId and platformUserId of one; otherwise hookcert doctor looks for the cause"
	case !s.faulty:
		return reports.VerdictFail, "the genuine delivery was refused. If the receiver takes only its own orders, give a " +
			"--probe, or --set the orderNo, amount, direction, agentUserId and platformUserId of one; " +
			"otherwise hookcert doctor looks for the cause"
	case reply.Accepted():
		return reports.VerdictFail, "the receiver accepted a delivery " + s.tweaks[0].Message().String()
	case redirected || reply.Pushback():
		return reports.VerdictInconclusive,
			fmt.Sprintf("HTTP %d may be a gateway's answer, so it shows no refusal by the receiver", reply.Status)
	default:
		return reports.VerdictPass, "the receiver refused a delivery " + s.tweaks[0].Message().String() +
			"; see that it accepts the same without --fault"
	}
}

package scenario

import (
	"bytes"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/hookcert/hookcert/simulator"
)

// No mistake is tried once a run is this old, so that even with slow answers it ends within 30 s.
const diagnosisLimit = 17 * time.Second

// diagnose names the likeliest reason why no genuine event gets in, and the next step.
func (s *Scenario) diagnose(first, warning *Delivery) string {
	session, reply := s.session, first.Last.Reply
	answer := first.Answer()
	switch {
	case reply.Err != nil:
		return session.explainSilence(reply)
	case reply.Status/100 == 3:
		return fmt.Sprintf("the URL redirects (HTTP %d) to %s. The platform follows no redirect: give the final URL, and exempt it from any login",
			reply.Status, session.Clean(reply.Header.Get("Location")))
	case reply.Pushback():
		return answer + ". A gateway is rate limiting, or has nothing behind it: start the receiver, or pass --wait-ready or a lower --rate"
	case reply.Header.Get("WWW-Authenticate") != "", reply.Status == http.StatusProxyAuthRequired:
		return answer + ". A gateway wants credentials: pass them with --header"
	}
	// Untried, a warning that gets in anyway would seem to prove the first mistake that the receiver tolerates.
	if warning.Attempts == 0 && s.once(warning).Accepted() {
		return answer + ". A warning is accepted, so the secret is right, but the receiver does not recognise the order: check that it is stored as " +
			"your application would store it, that any ids of the backend's own come back as agentUserId and orderNo, that a mapping's scale fits the amount column, and that orderId is read into 64 bits"
	}
	if mistake := s.tryMistakes(first, warning); mistake != "" {
		return answer + ". " + mistake
	}

	forged := s.once(&Delivery{Event: first.Event, Tweaks: []simulator.Tweak{simulator.WrongSecret()}})
	page := bytes.Contains(bytes.ToLower(reply.Body), []byte("<html"))
	const identity = "check --agent-code, --agent-id and --environment"
	switch {
	case forged.Status != reply.Status && !forged.unclear() && !session.Sight.Known:
		return answer + ". A forgery is answered differently, so the secret seems right: " + identity +
			". If the receiver refuses orders and users that it does not know, give hookcert --probe, a mapping or --fixtures"
	case forged.Status != reply.Status && !forged.unclear():
		return answer + ". A forgery is answered differently, so the secret seems right: " + identity + ", and that the order exists in the receiver's database"
	case reply.Status == http.StatusNotFound, reply.Status == http.StatusMethodNotAllowed:
		return answer + ". Check the URL's path, and that the route takes POST"
	case reply.Status >= http.StatusInternalServerError:
		return answer + ". The receiver fails on every request: look at its log"
	case page:
		return answer + ". That looks like the page of a gateway, a login or CSRF protection: pass what it needs with --header or --cert-file, or exempt the route"
	}
	return answer + ". A forgery gets the same status, so check that HOOKCERT_SECRET is the receiver's secret, then " + identity + ", and whether a gateway needs a --header"
}

// tryMistakes sends the refused events as a receiver with one of the usual mistakes would want them.
func (s *Scenario) tryMistakes(refused ...*Delivery) string {
	type guess struct {
		tweaks []simulator.Tweak
		change func(simulator.Event) simulator.Event
		advice string
	}
	config := s.session.Config
	var guesses []guess
	add := func(tweak simulator.Tweak, advice string) {
		guesses = append(guesses, guess{tweaks: []simulator.Tweak{tweak}, advice: advice})
	}
	if skew, _ := skewOf(refused[0].Last.Reply); skew != 0 {
		add(simulator.Shifted(skew), fmt.Sprintf("Clock skew: the receiver's clock differs from this machine's by %+.0f s, and it accepts an event stamped by its own. Set both clocks right", skew.Seconds()))
	}
	add(simulator.Timestamp("in milliseconds", func(now time.Time) string { return strconv.FormatInt(now.UnixMilli(), 10) }),
		"It accepts a timestamp in milliseconds, but X-Agent-Timestamp holds Unix seconds")
	for _, mistake := range simulator.SigningMistakes() {
		add(mistake, "It accepts a delivery that was "+mistake.Says+", but the platform sends the lowercase hex of HMAC-SHA256(secret, timestamp + nonce + raw body)")
	}
	if other := OtherEnvironment(config.Partner.Environment); config.MaySend(other) {
		guesses = append(guesses, guess{
			change: func(e simulator.Event) simulator.Event { return e.With("environment", other) },
			advice: "It accepts an event in the environment " + other + ": pass --environment " + other,
		})
	}

	for _, g := range guesses {
		for _, d := range refused {
			event := d.Event
			if g.change != nil {
				event = g.change(event)
			}
			if time.Since(s.session.started) > config.WaitReady+diagnosisLimit {
				return ""
			}
			if s.once(&Delivery{Event: event, Tweaks: g.tweaks}).Accepted() {
				return g.advice
			}
		}
	}
	return ""
}

// OtherEnvironment is the environment that this one is not.
func OtherEnvironment(environment string) string {
	if environment == simulator.Production {
		return simulator.Simulated
	}
	return simulator.Production
}

// explainSilence names the cause of a request that got no status, and the next step.
func (s *Session) explainSilence(reply simulator.Reply) string {
	answer := s.answer(reply)
	_, unresolved := errors.AsType[*net.DNSError](reply.Err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](reply.Err)
	_, plain := errors.AsType[tls.RecordHeaderError](reply.Err)
	switch {
	case unresolved:
		return "the receiver's host name cannot be resolved (" + answer + "). Check the URL, and HTTPS_PROXY if you need a proxy"
	case untrusted:
		return "the receiver's TLS certificate is not trusted (" + answer + "). Pass its CA with --ca-file, and use the host name that it was issued for"
	case plain:
		return "the receiver does not speak TLS on that port. Use http:// in the URL"
	case strings.Contains(answer, "tls:"):
		return "the TLS handshake failed (" + answer + "). If the gateway wants a client certificate, pass --cert-file and --key-file"
	case !reply.Connected:
		return "the receiver is unreachable (" + answer + "). Start it and check the URL's host and port; --wait-ready waits for a slow start"
	case reply.TimedOut():
		return "the receiver takes the connection but gives " + answer + ". The platform waits 5 s: answer first and queue slow work, or look for a handler that hangs"
	}
	return "the receiver hangs up (" + answer + "). Look at its log for a crash, and check whether the port wants https://"
}

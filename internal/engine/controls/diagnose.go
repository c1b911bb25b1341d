package controls

import (
	"bytes"
	"net/http"
	"slices"
	"time"

	"github.com/shopspring/decimal"

	"github.com/hookcert/hookcert/internal/alter"
	"github.com/hookcert/hookcert/internal/engine/sender"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/forgery"
	"github.com/hookcert/hookcert/internal/sending"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
)

// Mistakes are tried for this long, so that even with slow answers a run that cannot begin ends within 30 s.
const mistakesLimit = 5 * time.Second

func (c controls) once(event simulator.Event, tweaks ...simulator.Tweak) sender.Attempt {
	return c.Session.Sender.Once(c.Task, sender.Request{Event: event, Tweaks: tweaks})
}

// verified says whether a refused event seems to have got past the signature, since a forgery is answered otherwise.
func (c controls) verified(d *story.Delivery) bool {
	forged := c.once(d.Event, simulator.WrongSecret())
	return forged.Status != d.Last.Status && !forged.Unclear()
}

// diagnose names the likeliest reason why no genuine event gets in, and the next step.
func (c controls) diagnose(first, warning *story.Delivery) wording.Message {
	reply := first.Last.Reply
	answer := c.Run.Answer(reply)
	switch {
	case reply.Err != nil:
		return explainSilence(c.Run, reply)
	case reply.Status/100 == 3:
		return wording.Say("url-redirects", reply.Status, reply.Header.Get("Location"))
	case reply.Pushback():
		return wording.Say("gateway-pushes-back", answer)
	case reply.Header.Get("WWW-Authenticate") != "", reply.Status == http.StatusProxyAuthRequired:
		return wording.Say("gateway-wants-login", answer)
	}
	if spelling := c.trySpellings(first.Event); spelling != "" {
		return wording.Say("amount-spelling", answer, first.Event.Text("amount"), spelling)
	}
	// Untried, a warning that gets in anyway would seem to prove the first mistake that the receiver tolerates.
	if warning.Attempts == 0 && c.once(warning.Event).Accepted() {
		return wording.Say("order-not-recognised", answer)
	}
	if mistake := c.tryMistakes(answer, first, warning); !mistake.IsZero() {
		return mistake
	}
	switch verified := c.verified(first); {
	case verified && !c.Session.Receiver.KnowsOrders:
		return wording.Say("identity-or-stranger", answer)
	case verified:
		return wording.Say("identity-or-order", answer)
	case reply.Status == http.StatusNotFound, reply.Status == http.StatusMethodNotAllowed:
		return wording.Say("wrong-route", answer)
	case reply.Status >= http.StatusInternalServerError:
		return wording.Say("fails-on-all", answer)
	case bytes.Contains(bytes.ToLower(reply.Body), []byte("<html")):
		return wording.Say("gateway-page", answer)
	}
	return wording.Say("secret-may-differ", answer)
}

// trySpellings returns the spelling of the same amount with which a refused event gets in, if there is one.
func (c controls) trySpellings(event simulator.Event) string {
	if event.Order == nil || !c.Session.Receiver.KnowsOrders {
		return ""
	}
	amount := event.Order.Amount
	tried := []string{event.Text("amount")}
	for _, spelling := range []string{
		amount.StringFixed(8), amount.StringFixed(18), amount.StringFixed(6), amount.StringFixed(4), amount.String(),
	} {
		if slices.Contains(tried, spelling) || !decimal.RequireFromString(spelling).Equal(amount) {
			continue
		}
		tried = append(tried, spelling)
		a := c.once(event.With("amount", spelling))
		if a.Accepted() {
			return spelling
		}
	}
	return ""
}

// tryMistakes sends the refused events as a receiver with one of the usual mistakes would want them.
func (c controls) tryMistakes(answer wording.Message, refused ...*story.Delivery) wording.Message {
	type guess struct {
		tweak simulator.Tweak
		// environment, if set, replaces the event's.
		environment string
		advice      wording.Message
	}
	var guesses []guess
	if skew, _ := skewOf(refused[0].Last.Reply); skew != 0 {
		guesses = append(guesses, guess{tweak: alter.Shifted(skew),
			advice: wording.Say("clock-skew", answer, seconds(skew))})
	}
	guesses = append(guesses, guess{tweak: alter.Milliseconds(), advice: wording.Say("wants-milliseconds", answer)})
	if other := simulator.OtherEnvironment(c.Run.Config.Partner.Environment); c.Run.Config.MaySend(other) {
		guesses = append(guesses, guess{environment: other,
			advice: wording.Say("other-environment", answer, other, other)})
	}
	for _, mistake := range forgery.SigningMistakes() {
		guesses = append(guesses, guess{tweak: mistake,
			advice: wording.Say("signing-mistake", answer, mistake)})
	}
	for _, mistake := range rewritings(refused[0].Last.Request, c.Run.Config.Secret) {
		guesses = append(guesses, guess{tweak: mistake, advice: wording.Say("verifies-rewritten-body", answer, mistake)})
	}
	until := time.Now().Add(max(mistakesLimit, time.Until(c.Run.Started.Add(pushbackLimit+mistakesLimit))))
	for _, g := range guesses {
		for _, d := range refused {
			event := d.Event
			if g.environment != "" {
				event = event.With("environment", g.environment)
			}
			if time.Now().Before(until) && c.once(event, g.tweak).Accepted() {
				return g.advice
			}
		}
	}
	return wording.Message{}
}

// rewritings lists the usual changes to a body before it is verified,
// each of which gives this request another signature.
func rewritings(request simulator.Request, secret string) []simulator.Tweak {
	seen := map[string]bool{request.RightSignature(secret): true}
	return slices.DeleteFunc(forgery.MistakesOf(forgery.BodyRewritten), func(mistake simulator.Tweak) bool {
		mistake.After(&request, secret)
		known := seen[request.Signature]
		seen[request.Signature] = true
		return known
	})
}

// explainSilence names the cause of a request that got no status, and the next step.
func explainSilence(run *task.Run, reply simulator.Reply) wording.Message {
	switch answer, cause := run.Answer(reply), sending.CauseOf(reply.Err); {
	case cause == sending.CauseUnresolved:
		return wording.Say("host-unresolved", answer)
	case cause == sending.CauseUntrusted:
		return wording.Say("certificate-untrusted", answer)
	case cause == sending.CauseNotTLS:
		return wording.Say("not-tls")
	case cause == sending.CauseOnlyHTTP2:
		return wording.Say("only-http2")
	case cause == sending.CauseHandshake:
		return wording.Say("handshake-failed", answer)
	case !reply.Connected:
		return wording.Say("receiver-unreachable", answer)
	case reply.TimedOut():
		return wording.Say("receiver-hangs", answer)
	default:
		return wording.Say("receiver-hangs-up", answer)
	}
}

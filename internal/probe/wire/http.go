// Package wire holds what the native and the mapped probe share: one HTTP exchange, and exact values out of JSON.
package wire

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"strings"
	"sync/atomic"

	"github.com/hookcert/hookcert/internal/credentials"
	"github.com/hookcert/hookcert/internal/phrased"
	"github.com/hookcert/hookcert/internal/wording"
)

// MaxReply is the most that a probe reads of one reply or of one command's output.
const MaxReply = 4 << 20

const excerptLength = 2000

// ErrNoReply is probe.ErrNoReply.
var ErrNoReply = phrased.Error("error.no-reply")

// Request is one call to a backend. A body is JSON unless Header says otherwise.
type Request struct {
	Method string
	URL    *url.URL
	Header http.Header
	Body   []byte
	// Reads means that the call changes nothing, so that it may be sent again on a new connection.
	Reads bool
	// AnyBody means that only the status counts: a body that cannot be read is no error.
	AnyBody bool
	// Route is the end of the path that hookcert has added to the user's address, if any.
	Route string
}

// given is the part of the address that the user wrote.
func (r Request) given() *url.URL {
	given := *r.URL
	given.Path, given.RawPath = strings.TrimSuffix(given.Path, r.Route), ""
	return &given
}

// Line names the call in an error. That may reach a report, which must not tell how to call the probe.
func (r Request) Line() string {
	if credentials.HarmlessProbe(r.given()) {
		return r.Method + " " + r.address()
	}
	return r.Method + " " + credentials.Mark + r.Route
}

// Answer tells of a reply in an error, without the probe's path, which many pages repeat.
func (r Request) Answer(reply Reply) string {
	return credentials.WithoutProbe(reply.String(), r.given())
}

// address leaves out the password and the query, which may hold a token.
func (r Request) address() string { return r.URL.Scheme + "://" + r.URL.Host + r.URL.EscapedPath() }

// String is the call with its address, for the user's own eyes.
func (r Request) String() string {
	return strings.TrimSpace(r.Method + " " + r.address() + " " + Excerpt(r.Body))
}

// Reply is what a backend answered.
type Reply struct {
	Status int
	Header http.Header
	Body   []byte
}

// OK says whether the status is 2xx.
func (r Reply) OK() bool { return r.Status/100 == 2 }

// NoSuchRoute says whether the status is one that servers give for a route that they lack.
func (r Reply) NoSuchRoute() bool {
	return r.Status == http.StatusNotFound || r.Status == http.StatusMethodNotAllowed ||
		r.Status == http.StatusNotImplemented
}

// Lost says whether the status is a gateway's word that it passed the call on and heard nothing sensible back.
func (r Reply) Lost() bool {
	const cloudflareEmpty, cloudflareTimeout = 520, 524
	return r.Status == http.StatusBadGateway || r.Status == http.StatusGatewayTimeout || r.Status == cloudflareEmpty ||
		r.Status == cloudflareTimeout
}

func (r Reply) String() string {
	if r.Status/100 == 3 {
		return fmt.Sprintf("%d, a redirect to %q, which hookcert does not follow", r.Status, r.Header.Get("Location"))
	}
	return strings.TrimSpace(fmt.Sprintf("%d %s", r.Status, Excerpt(r.Body)))
}

// Do makes the call. It follows no redirect, since that could lead to an address that the user never named.
// Once the request may have left, a failure wraps ErrNoReply.
func Do(ctx context.Context, client *http.Client, r Request) (Reply, error) {
	var sent atomic.Bool
	request, err := r.prepare(httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		GotConn: func(httptrace.GotConnInfo) { sent.Store(true) },
		// Another connection is asked for only if the call was harmless on the last one.
		GetConn: func(string) { sent.Store(false) },
	}))
	if err != nil {
		return Reply{}, withoutURL(err)
	}
	direct := *client
	direct.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	response, err := direct.Do(request)
	if err != nil && sent.Load() {
		// The other kept connections may be dead too, and the caller's next try should not meet them.
		client.CloseIdleConnections()
		return Reply{}, phrased.Error("error.with-cause", ErrNoReply, withoutURL(err))
	}
	if err != nil {
		return Reply{}, withoutURL(err)
	}
	defer response.Body.Close()
	reply := Reply{Status: response.StatusCode, Header: response.Header}
	if reply.Body, err = readBody(response); r.AnyBody {
		return reply, nil
	}
	return reply, err
}

func (r Request) prepare(ctx context.Context) (*http.Request, error) {
	request, err := http.NewRequestWithContext(ctx, r.Method, r.URL.String(), bytes.NewReader(r.Body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Accept", "application/json")
	request.Header.Set("User-Agent", "hookcert")
	if r.Body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	AddHeader(request, r.Header)
	// When a kept connection closes, net/http sends a GET, or a call with this key, again,
	// unless it cannot rewind the body.
	switch {
	case r.Reads:
		request.Header["Idempotency-Key"] = nil // a key with no value is not sent
	case r.Method == http.MethodGet:
		request.Body, request.GetBody = io.NopCloser(bytes.NewReader(r.Body)), nil
	}
	return request, nil
}

// AddHeader sets a user's headers on a request.
func AddHeader(request *http.Request, header http.Header) {
	for name, values := range header {
		switch {
		case name == "Host":
			request.Host = values[0]
		case strings.HasSuffix(name, "Idempotency-Key"):
			// In lower case it means the same to a server, and gives net/http no leave to send the call twice.
			request.Header[strings.ToLower(name)] = values
		default:
			request.Header[name] = values
		}
	}
}

func readBody(response *http.Response) ([]byte, error) {
	body, err := io.ReadAll(io.LimitReader(response.Body, MaxReply+1))
	switch {
	case err != nil:
		return nil, phrased.Error("error.reply-broke-off", ErrNoReply, response.StatusCode, err)
	case len(body) > MaxReply:
		return nil, phrased.Error("error.reply-too-large", response.StatusCode, MaxReply>>20)
	case TooDeep(body):
		return nil, phrased.Error("error.reply-unusable", response.StatusCode, ErrTooDeep)
	}
	return body, nil
}

func withoutURL(err error) error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		return wrapped.Err
	}
	return err
}

// Excerpt is the start of a text, for a message.
func Excerpt(text []byte) string {
	text = bytes.TrimSpace(text)
	if len(text) <= excerptLength {
		return string(text)
	}
	// Cut between words: half of a secret would slip past the redactor.
	text = text[:excerptLength]
	return string(text[:max(0, bytes.LastIndexAny(text, " \n\"<"))]) + " …"
}

// Segment escapes text as one segment of a URL's path.
func Segment(text string) string {
	if text == "." || text == ".." {
		return strings.Repeat("%2E", len(text))
	}
	return url.PathEscape(text)
}

// Both is an error that reads as the first, and matches either.
func Both(shown, also error) error { return both{shown, also} }

type both [2]error

func (b both) Error() string            { return b[0].Error() }
func (b both) Message() wording.Message { return wording.Say("verbatim", b[0]) }
func (b both) Unwrap() []error          { return b[:] }

// Package wire holds what the native and the mapped probe share: one HTTP exchange, and exact values out of JSON.
package wire

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
)

// MaxReply is the most that a probe reads of one reply or of one command's output.
const MaxReply = 4 << 20

const excerptLength = 2000

// Request is one call to a backend. A body is JSON unless Header says otherwise.
type Request struct {
	Method string
	URL    *url.URL
	Header http.Header
	Body   []byte
	// Once means that the call must never be made twice, as it moves money each time.
	Once bool
}

// Line names the call without its password or query, which may hold a token.
func (r Request) Line() string {
	return r.Method + " " + r.URL.Scheme + "://" + r.URL.Host + r.URL.EscapedPath()
}

func (r Request) String() string { return strings.TrimSpace(r.Line() + " " + Excerpt(r.Body)) }

// Reply is what a backend answered.
type Reply struct {
	Status   int
	Location string
	Body     []byte
}

// OK says whether the status is 2xx.
func (r Reply) OK() bool { return r.Status/100 == 2 }

// NoSuchRoute says whether the status is one that servers give for a route that they lack.
func (r Reply) NoSuchRoute() bool {
	return r.Status == http.StatusNotFound || r.Status == http.StatusMethodNotAllowed || r.Status == http.StatusNotImplemented
}

func (r Reply) String() string {
	if r.Status/100 == 3 {
		return fmt.Sprintf("%d, a redirect to %q, which hookcert does not follow", r.Status, r.Location)
	}
	return strings.TrimSpace(fmt.Sprintf("%d %s", r.Status, Excerpt(r.Body)))
}

// Do makes the call. It follows no redirect, since that could lead to an address that the user never named.
func Do(ctx context.Context, client *http.Client, r Request) (Reply, error) {
	request, err := http.NewRequestWithContext(ctx, r.Method, r.URL.String(), bytes.NewReader(r.Body))
	if err != nil {
		return Reply{}, withoutURL(err)
	}
	request.Header.Set("Accept", "application/json")
	request.Header.Set("User-Agent", "hookcert")
	if r.Body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	for name, values := range r.Header {
		request.Header[name] = values
	}
	if host := r.Header.Get("Host"); host != "" {
		request.Host = host
	}
	// A server may close a kept connection just as it is used again. With this key, which is not sent, net/http
	// then makes the call on a new one.
	if _, given := request.Header["Idempotency-Key"]; r.Once {
		client.CloseIdleConnections()
	} else if !given {
		request.Header["Idempotency-Key"] = nil
	}
	direct := *client
	direct.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	response, err := direct.Do(request)
	if err != nil {
		return Reply{}, withoutURL(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, MaxReply+1))
	if err != nil {
		return Reply{}, fmt.Errorf("the reply (%d) broke off: %w", response.StatusCode, err)
	}
	if len(body) > MaxReply {
		return Reply{}, fmt.Errorf("the reply (%d) is over the limit of %d MiB", response.StatusCode, MaxReply>>20)
	}
	return Reply{Status: response.StatusCode, Location: response.Header.Get("Location"), Body: body}, nil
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

package simulator

import (
	"crypto/rand"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hookcert/hookcert/internal/signing"
	"github.com/hookcert/hookcert/internal/wording"
)

// The headers of a delivery.
const (
	TimestampHeader = "X-Agent-Timestamp"
	NonceHeader     = "X-Agent-Nonce"
	SignatureHeader = "X-Agent-Signature"
)

const plainContentType = "application/json"

// ownHeaders are written for each request, so a user's header of the same name must not be sent as well.
var ownHeaders = []string{
	TimestampHeader, NonceHeader, SignatureHeader, "Content-Type", "Content-Length", "Transfer-Encoding", "Connection",
}

// Sign returns a delivery's signature.
func Sign(secret, timestamp, nonce string, body []byte) string {
	return string(signing.New(secret).Append(nil, []byte(timestamp), []byte(nonce), body))
}

// NewNonce returns 32 random lowercase hex digits.
func NewNonce() string {
	var nonce [16]byte
	_, _ = rand.Read(nonce[:]) // documented never to fail
	return hex.EncodeToString(nonce[:])
}

// Request is one attempt at a delivery, exactly as it goes on the wire.
type Request struct {
	Timestamp, Nonce, Signature string
	Body                        []byte
	ContentType                 string
	// Omit names those of the three headers to leave out.
	Omit []string
	// HeaderCase, if set, respells the three headers' names.
	HeaderCase func(string) string `json:"-"`
	Chunked    bool
	// SplitAt holds rising offsets into the body at which the sender pauses.
	SplitAt []int
	// Stall, if set, takes the place of that pause.
	Stall func() `json:"-"`
	// HangUp closes the connection once the request is written.
	HangUp bool
}

// Tweak makes a delivery differ from a plain one in one way.
type Tweak struct {
	// Says describes the difference, as in "signed with another secret". The built-in tweaks have a code here,
	// which Message puts into words.
	Says string
	// Before runs before the request is signed, so the signature covers what it changes.
	Before func(r *Request, now time.Time)
	// After runs once the request is signed.
	After func(r *Request, secret string)

	// said is Says with its values apart, where it has any.
	said wording.Message
}

// Message is Says, for a report.
func (t Tweak) Message() wording.Message {
	if t.said.IsZero() {
		return wording.Phrase(strings.ReplaceAll(t.Says, "%", "%%"))
	}
	return t.said
}

// Saying returns the tweak under another description, with %s for each value.
func (t Tweak) Saying(format string, args ...any) Tweak {
	t.Says, t.said = format, wording.Phrase(format, args...)
	return t
}

// WrongSecret is the plainest forgery.
func WrongSecret() Tweak {
	return Tweak{Says: "sent.wrong-secret", After: func(r *Request, secret string) {
		r.Signature = r.RightSignature("not-" + secret)
	}}
}

// NewRequest signs body for the time now with a new nonce.
func NewRequest(secret string, now time.Time, body []byte, tweaks ...Tweak) Request {
	r := Request{
		Timestamp: strconv.FormatInt(now.Unix(), 10), Nonce: NewNonce(), Body: body, ContentType: plainContentType,
	}
	for _, tweak := range tweaks {
		if tweak.Before != nil {
			tweak.Before(&r, now)
		}
	}
	r.Signature = r.RightSignature(secret)
	for _, tweak := range tweaks {
		if tweak.After != nil {
			tweak.After(&r, secret)
		}
	}
	return r
}

// RightSignature is the signature that a receiver computes for the request.
func (r Request) RightSignature(secret string) string {
	return Sign(secret, r.Timestamp, r.Nonce, r.Body)
}

// Headers returns the request's own headers, as name and value, in wire order.
func (r Request) Headers() [][2]string {
	headers := [][2]string{{"Content-Type", r.ContentType}}
	for _, h := range [][2]string{{TimestampHeader, r.Timestamp}, {NonceHeader, r.Nonce}, {SignatureHeader, r.Signature}} {
		if slices.Contains(r.Omit, h[0]) {
			continue
		}
		if r.HeaderCase != nil {
			h[0] = r.HeaderCase(h[0])
		}
		headers = append(headers, h)
	}
	return headers
}

// Package alter makes the tweaks by which a request differs from a plain one.
package alter

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hookcert/hookcert/simulator"
)

// SignedWith signs with another key.
func SignedWith(says, key string) simulator.Tweak {
	return Tampered(says, func(r *simulator.Request) { r.Signature = r.RightSignature(key) })
}

// Signature replaces the right signature with what change makes of it.
func Signature(says string, change func(right string) string) simulator.Tweak {
	return Tampered(says, func(r *simulator.Request) { r.Signature = change(r.Signature) })
}

// Tampered changes the request after it was signed.
func Tampered(says string, change func(r *simulator.Request)) simulator.Tweak {
	return simulator.Tweak{Says: says, After: func(r *simulator.Request, _ string) { change(r) }}
}

// BlankAdded puts one blank into the body after it was signed.
func BlankAdded() simulator.Tweak {
	return Tampered("sent.blank-added", func(r *simulator.Request) {
		r.Body = slices.Insert(slices.Clone(r.Body), min(1, len(r.Body)), ' ')
	})
}

// Without leaves out one of the three headers. What remains is validly signed.
func Without(header string) simulator.Tweak {
	return simulator.Tweak{Before: func(r *simulator.Request, _ time.Time) {
		r.Omit = append(r.Omit, header)
		switch header {
		case simulator.TimestampHeader:
			r.Timestamp = ""
		case simulator.NonceHeader:
			r.Nonce = ""
		}
	}}.Saying("sent.no-header", header)
}

// Timestamp sends, validly signed, the timestamp that spell makes of the current time.
func Timestamp(says string, spell func(now time.Time) string) simulator.Tweak {
	return simulator.Tweak{Says: says, Before: func(r *simulator.Request, now time.Time) { r.Timestamp = spell(now) }}
}

// Milliseconds sends the current time in that unit, validly signed.
func Milliseconds() simulator.Tweak {
	return Timestamp("sent.in-milliseconds", func(now time.Time) string { return strconv.FormatInt(now.UnixMilli(), 10) })
}

// Shifted sends a validly signed timestamp that lies in the future or, if by is negative, the past.
func Shifted(by time.Duration) simulator.Tweak {
	tweak := Timestamp("", func(now time.Time) string { return strconv.FormatInt(now.Add(by).Unix(), 10) })
	if by < 0 {
		return tweak.Saying("sent.timestamp-old", fmt.Sprintf("%.0f", -by.Seconds()))
	}
	return tweak.Saying("sent.timestamp-ahead", fmt.Sprintf("%.0f", by.Seconds()))
}

// Nonce sends the given nonce, validly signed.
func Nonce(says, nonce string) simulator.Tweak {
	return simulator.Tweak{Says: says, Before: func(r *simulator.Request, _ time.Time) { r.Nonce = nonce }}
}

// SignatureStarting draws nonces until the right signature starts with these few hex digits.
func SignatureStarting(start string) simulator.Tweak {
	return simulator.Tweak{After: func(r *simulator.Request, secret string) {
		for !strings.HasPrefix(r.Signature, start) {
			r.Nonce = simulator.NewNonce()
			r.Signature = r.RightSignature(secret)
		}
	}}.Saying("sent.signature-starts-with", start)
}

// Body sends other bytes, validly signed, in place of the event's.
func Body(says string, body []byte) simulator.Tweak {
	return simulator.Tweak{Says: says, Before: func(r *simulator.Request, _ time.Time) { r.Body = body }}
}

// Replay sends an earlier request again, byte for byte.
func Replay(earlier simulator.Request) simulator.Tweak {
	return Tampered("sent.replayed", func(r *simulator.Request) { *r = earlier })
}

// BorderMoved moves the nonce's first character to the end of the timestamp. The signature still holds.
func BorderMoved() simulator.Tweak {
	return Tampered("sent.nonce-border-moved", func(r *simulator.Request) {
		r.Timestamp, r.Nonce = r.Timestamp+r.Nonce[:1], r.Nonce[1:]
	})
}

// HeaderCase respells the names of the three headers.
func HeaderCase(says string, respell func(string) string) simulator.Tweak {
	return Tampered(says, func(r *simulator.Request) { r.HeaderCase = respell })
}

// ContentType sends another Content-Type.
func ContentType(value string) simulator.Tweak {
	return Tampered("", func(r *simulator.Request) { r.ContentType = value }).Saying("sent.as-content-type", value)
}

// Chunked sends the body in chunks, with no Content-Length.
func Chunked() simulator.Tweak {
	return Tampered("sent.chunked", func(r *simulator.Request) { r.Chunked = true })
}

// SplitAt pauses at these rising offsets into the body.
func SplitAt(offsets ...int) simulator.Tweak {
	return Tampered("", func(r *simulator.Request) { r.SplitAt = offsets }).
		Saying("sent.written-in-parts", len(offsets)+1)
}

// Stalled writes half of the body, calls wait, and then writes the rest.
func Stalled(wait func()) simulator.Tweak {
	return Tampered("sent.upload-stalls", func(r *simulator.Request) {
		r.SplitAt, r.Stall = []int{len(r.Body) / 2}, wait
	})
}

// HangUp closes the connection without waiting for the answer.
func HangUp() simulator.Tweak {
	return Tampered("sent.sender-hung-up", func(r *simulator.Request) { r.HangUp = true })
}

// Package relayapi holds what a relay and its callers agree on beyond the native probe's routes.
package relayapi

import (
	"net/http"

	"github.com/hookcert/hookcert/internal/wording"
)

const (
	// TokenVariable holds the token, on both sides.
	TokenVariable = "HOOKCERT_PROBE_TOKEN"
	// Header is on every reply of a relay, with Format as its value.
	Header = "Hookcert-Relay"
	// Format is the version of the protocol.
	Format = "1"
	// ErrorHeader repeats the code in the body of a refusal.
	ErrorHeader = "Hookcert-Relay-Error"
)

// Code is all that a caller learns of why a call was not carried out.
type Code string

// The codes.
const (
	WrongToken       Code = "wrong-token"
	WrongSecret      Code = "wrong-secret"
	WrongEnvironment Code = "wrong-environment"
	Ended            Code = "ended"
	BadField         Code = "bad-field"
	TooLarge         Code = "too-large"
	NoRoute          Code = "no-route"
	Unknown          Code = "unknown"
	NotYours         Code = "not-yours"
	LogLost          Code = "log-lost"
	LockLost         Code = "lock-lost"
	RowTaken         Code = "row-taken"
	TooManyLocks     Code = "too-many-locks"
	NoRight          Code = "no-right"
	Exists           Code = "exists"
	OverAmount       Code = "over-amount"
	OverCap          Code = "over-cap"
	Declined         Code = "declined"
	NotOffered       Code = "not-offered"
	Busy             Code = "busy"
	Down             Code = "backend-down"
	NoReply          Code = "no-reply"
	NoFirstValue     Code = "no-first-value"
	Failed           Code = "failed"
)

var statuses = map[Code]int{
	WrongToken:       http.StatusUnauthorized,
	WrongSecret:      http.StatusForbidden,
	WrongEnvironment: http.StatusForbidden,
	Ended:            http.StatusGone,
	BadField:         http.StatusBadRequest,
	TooLarge:         http.StatusRequestEntityTooLarge,
	NoRoute:          http.StatusNotFound,
	Unknown:          http.StatusNotFound,
	NotYours:         http.StatusForbidden,
	LogLost:          http.StatusGone,
	LockLost:         http.StatusGone,
	RowTaken:         http.StatusConflict,
	TooManyLocks:     http.StatusForbidden,
	NoRight:          http.StatusForbidden,
	Exists:           http.StatusConflict,
	OverAmount:       http.StatusUnprocessableEntity,
	OverCap:          http.StatusForbidden,
	Declined:         http.StatusUnprocessableEntity,
	NotOffered:       http.StatusNotImplemented,
	Busy:             http.StatusTooManyRequests,
	Down:             http.StatusServiceUnavailable,
	NoReply:          http.StatusBadGateway,
	NoFirstValue:     http.StatusConflict,
	Failed:           http.StatusInternalServerError,
}

// Status is the HTTP status that goes with the code.
func (c Code) Status() int { return statuses[c] }

// Error says what the code means for the caller, and the next step.
func (c Code) Error() string { return c.Message().String() }

// Message is Error, for a report.
func (c Code) Message() wording.Message {
	if _, known := statuses[c]; !known {
		return wording.Say("error.relay-refused")
	}
	return wording.Say("error.relay." + string(c))
}

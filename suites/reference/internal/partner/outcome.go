package partner

import (
	"errors"
	"fmt"
	"net/http"
)

// Outcome is the answer to a request. As an error, it ends the request with no effect.
type Outcome struct {
	Status int
	Result string
	Cause  error // an unexpected failure: logged, never sent
}

func (o *Outcome) Error() string { return o.Result }

// Acknowledged reports whether the platform will stop retrying.
func (o *Outcome) Acknowledged() bool { return o.Status < http.StatusMultipleChoices }

// The outcomes that steps tell apart.
var (
	ErrSignature    = Answer(http.StatusUnauthorized, "wrong signature")
	ErrTimestamp    = Answer(http.StatusUnauthorized, "timestamp is not Unix seconds within the window")
	ErrNonce        = Answer(http.StatusUnauthorized, "nonce is blank or was used before")
	ErrNotJSON      = Answer(http.StatusBadRequest, "body is not a JSON object")
	ErrForeign      = Answer(http.StatusUnprocessableEntity, "event is for another partner or environment")
	ErrUnknownEvent = Answer(http.StatusOK, "unknown event, kept for a person")
	ErrDuplicate    = Answer(http.StatusOK, "duplicate")
	ErrConflict     = Answer(http.StatusConflict, "this key came before with another body")
	ErrUnknownOrder = Answer(http.StatusNotFound, "unknown order")
	ErrUnknownUser  = Answer(http.StatusNotFound, "unknown user")
	ErrMismatch     = Answer(http.StatusUnprocessableEntity, "event does not match the order")
	ErrExists       = Answer(http.StatusConflict, "this id exists already")
)

// Answer makes an outcome.
func Answer(status int, format string, args ...any) *Outcome {
	return &Outcome{Status: status, Result: fmt.Sprintf(format, args...)}
}

// OutcomeOf turns a step's error into an answer. Whatever was not foreseen gets 500, so that it is retried (R7).
func OutcomeOf(err error) *Outcome {
	if err == nil {
		return &Outcome{Status: http.StatusOK, Result: "processed"}
	}
	if outcome, ok := errors.AsType[*Outcome](err); ok {
		return outcome
	}
	return &Outcome{Status: http.StatusInternalServerError, Result: "internal error", Cause: err}
}

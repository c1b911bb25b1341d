// Package phrased makes errors whose words a report can tell in any language.
package phrased

import (
	"fmt"

	"github.com/hookcert/hookcert/internal/wording"
)

// Error makes an error that says the message with this code. It wraps each argument that is an error.
func Error(code string, args ...any) error {
	f := &failure{message: Message(code, args...)}
	for _, arg := range args {
		if cause, ok := arg.(error); ok {
			f.causes = append(f.causes, cause)
		}
	}
	return f
}

// Message is wording.Say with numbers as text, since they are statuses and limits that take no separators.
func Message(code string, args ...any) wording.Message {
	values := make([]any, len(args))
	for i, arg := range args {
		switch arg.(type) {
		case wording.Message, interface{ Message() wording.Message }:
			values[i] = arg
		default:
			values[i] = fmt.Sprint(arg)
		}
	}
	return wording.Say(code, values...)
}

type failure struct {
	message wording.Message
	causes  []error
}

func (f *failure) Error() string            { return f.message.String() }
func (f *failure) Message() wording.Message { return f.message }
func (f *failure) Unwrap() []error          { return f.causes }

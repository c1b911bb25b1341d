// Package wording holds every sentence of hookcert in three languages, and makes messages of their codes.
package wording

import (
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"slices"
)

// Message is something to tell a reader. It stays a code with arguments until a report puts it into words,
// so that one run can be read in any language. The zero value says nothing.
type Message struct {
	// Code names a sentence of the catalogue.
	Code string `json:"code,omitempty"`
	// Phrase stands in place of a code: it is a user's own words, with fmt verbs for the arguments.
	Phrase string `json:"phrase,omitempty"`
	// Args holds strings, which are never translated, counts as int64, and other messages.
	Args []any `json:"args,omitempty"`

	// release is the earlier one whose words a stored message has, if today's differ.
	release *release
}

// Say makes the message with this code. An argument that is not a Message or an integer is kept as text.
func Say(code string, args ...any) Message { return Message{Code: code, Args: arguments(args)} }

// storyCode is the form of the codes that built-in checks pass where a user's check passes its own words.
var storyCode = regexp.MustCompile(`^(by|sent|skip|part|seen|form)\.[a-z0-9-]+$`)

// Phrase makes a message of a user's own words, which are not translated. A built-in check passes a code instead.
func Phrase(format string, args ...any) Message {
	if storyCode.MatchString(format) {
		return Say(format, args...)
	}
	return Message{Phrase: format, Args: arguments(args)}
}

func arguments(given []any) []any {
	var args []any
	for _, arg := range given {
		switch arg := arg.(type) {
		case Message, int64:
			args = append(args, arg)
		case int:
			args = append(args, int64(arg))
		case interface{ Message() Message }:
			args = append(args, arg.Message())
		default:
			args = append(args, fmt.Sprint(arg))
		}
	}
	return args
}

// Join links messages pair by pair with the sentence that the code names, such as "or". It leaves out empty ones.
func Join(code string, messages ...Message) (joined Message) {
	for _, m := range messages {
		if joined.IsZero() {
			joined = m
		} else if !m.IsZero() {
			joined = Say(code, joined, m)
		}
	}
	return joined
}

// First returns the first message that is not empty.
func First(messages ...Message) (none Message) {
	for _, m := range messages {
		if !m.IsZero() {
			return m
		}
	}
	return none
}

// IsZero says whether the message is empty.
func (m Message) IsZero() bool { return m.Code == "" && m.Phrase == "" }

// Includes says whether the other message is this one, or any part of it.
func (m Message) Includes(other Message) bool {
	m.release, other.release = nil, nil
	return reflect.DeepEqual(m, other) || slices.ContainsFunc(m.Args, func(arg any) bool {
		inner, ok := arg.(Message)
		return ok && inner.Includes(other)
	})
}

// String is the message in English.
func (m Message) String() string { return english().say(m) }

// UnmarshalJSON gives each argument the type that Say would have.
func (m *Message) UnmarshalJSON(data []byte) error {
	var stored any
	err := json.Unmarshal(data, &stored)
	*m, _ = storedArgument(stored).(Message)
	return err
}

func storedArgument(stored any) any {
	switch value := stored.(type) {
	case float64:
		return int64(value)
	case map[string]any:
		var m Message
		m.Code, _ = value["code"].(string)
		m.Phrase, _ = value["phrase"].(string)
		args, _ := value["args"].([]any)
		for _, arg := range args {
			m.Args = append(m.Args, storedArgument(arg))
		}
		return m
	}
	return fmt.Sprint(stored)
}

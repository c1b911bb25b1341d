package wording

import (
	"regexp"
	"slices"
	"strings"
)

// Index holds the message behind each English text of a report, so that it can be told again in another language.
type Index map[string]Message

// Tell keeps the message, and returns it in English for one of the report's text fields.
func (x *Index) Tell(m Message) string {
	text := m.String()
	if text != "" {
		if *x == nil {
			*x = Index{}
		}
		(*x)[text] = m
	}
	return text
}

// Told is the reverse of Tell: the message behind a text, or else one that quotes the text.
func (x Index) Told(text string) Message {
	if stored, ok := x[text]; ok {
		if m, ok := stored.Behind(text); ok {
			return m
		}
	}
	return Say("verbatim", text)
}

const (
	// A message's parts may together be this many times as long as its text.
	maxWorkPerByte = 64
	maxWork        = 1 << 20
	maxNesting     = 100
	maxVerbs       = 32
)

// paddedVerb finds a width or a precision that could make a few bytes into millions.
var paddedVerb = regexp.MustCompile(`%[^a-zA-Z%]*(\*|\d{3})`)

// says checks that a stored message is the text, in English. So a stranger's report cannot tell
// the readers of two languages different things, and cannot make a short message grow without limit.
func (m Message) says(text string) bool {
	budget := min(maxWorkPerByte*len(text), maxWork)
	var spell func(*speaker, Message, int) string
	spell = func(s *speaker, m Message, depth int) string {
		s = s.of(m)
		_, known := s.sentences[m.Code]
		swells := strings.Count(m.Phrase, "%") > maxVerbs || paddedVerb.MatchString(m.Phrase)
		if m.Code != "" && !known || depth > maxNesting || swells {
			budget = -1
		}
		args := slices.Clone(m.Args)
		for i, arg := range args {
			if inner, ok := arg.(Message); ok && budget >= 0 {
				args[i] = spell(s, inner, depth+1)
			} else if quoted, ok := arg.(string); ok {
				budget -= len(quoted)
			}
		}
		if budget < 0 {
			return ""
		}
		words := s.fill(m, args)
		budget -= len(words) + 1
		return words
	}
	return spell(english(), m, 1) == text && budget >= 0
}

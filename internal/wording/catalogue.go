package wording

import (
	"cmp"
	"embed"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/message/catalog"
	"golang.org/x/text/number"
)

// The catalogue has a folder for each language, and a file for each topic.
//
//go:embed messages
var messageFiles embed.FS

// codePrefix keeps a phrase from being taken for a code.
const codePrefix = "code:"

// sentence is one entry of the catalogue, with fmt verbs: %s for text and messages, %d for counts.
// One is its form for a count of 1, and Count says which argument that count is; the first by default.
type sentence struct {
	One, Other string
	Count      int
}

func (s *sentence) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		return node.Decode(&s.Other)
	}
	type forms sentence
	return node.Decode((*forms)(s))
}

// speaker puts messages into the words of one language.
type speaker struct {
	language  Language
	printer   *message.Printer
	sentences map[string]sentence
	phrases   map[string]string
	// fallback says what this language has no words for.
	fallback *speaker
}

var english = sync.OnceValue(func() *speaker { return newSpeaker(messageFiles, English, nil) })

var speakers = map[Language]func() *speaker{
	Chinese:    sync.OnceValue(func() *speaker { return newSpeaker(messageFiles, Chinese, english()) }),
	Vietnamese: sync.OnceValue(func() *speaker { return newSpeaker(messageFiles, Vietnamese, english()) }),
}

// newSpeaker reads a language's folder. The files are part of the binary, and a test reads them all.
func newSpeaker(files fs.FS, l Language, fallback *speaker) *speaker {
	s := &speaker{language: l, fallback: fallback}
	names, _ := fs.Glob(files, "messages/"+string(l)+"/*.yaml")
	for _, name := range names {
		var into any = &s.sentences
		if path.Base(name) == phrasesFile {
			into = &s.phrases
		}
		data, _ := fs.ReadFile(files, name)
		if err := yaml.Unmarshal(data, into); err != nil {
			panic(name + ": " + err.Error())
		}
	}
	tag, builder := language.Make(string(l)), catalog.NewBuilder()
	for code, forms := range s.sentences {
		text := catalog.String(forms.Other)
		if forms.One != "" {
			text = plural.Selectf(cmp.Or(forms.Count, 1), "%d", plural.One, forms.One, plural.Other, forms.Other)
		}
		if err := builder.Set(tag, codePrefix+code, text); err != nil {
			panic(code + ": " + err.Error())
		}
	}
	s.printer = message.NewPrinter(tag, message.Catalog(builder))
	return s
}

// Known says whether the catalogue has a sentence for the code.
func Known(code string) bool {
	_, known := english().sentences[code]
	return known
}

// of returns the speaker of the same language that has the message's words.
func (s *speaker) of(m Message) *speaker {
	if m.release != nil {
		return m.release.speakers[s.language]()
	}
	return s
}

func (s *speaker) say(m Message) string {
	s = s.of(m)
	args := slices.Clone(m.Args)
	for i, arg := range args {
		if inner, ok := arg.(Message); ok {
			args[i] = s.say(inner)
		}
	}
	return s.fill(m, args)
}

// fill says a message whose arguments are in words already.
func (s *speaker) fill(m Message, args []any) string {
	words, known := s.sentences[m.Code]
	if s.language == Vietnamese {
		args = ungrouped(args)
	}
	switch {
	case m.IsZero():
		return ""
	case m.Code == "":
		return s.printer.Sprintf(s.language.Translate(m.Phrase), args...)
	case known && len(args) == 0 && !strings.Contains(words.Other, "%"):
		// Labels are said for every check, and need no formatting.
		return words.Other
	case known:
		return s.printer.Sprintf(codePrefix+m.Code, args...)
	case s.fallback != nil:
		return s.fallback.fill(m, args)
	}
	return m.Code
}

// ungrouped writes counts with no mark between thousands. Vietnamese uses a dot there, which amounts and times use too.
func ungrouped(args []any) []any {
	args = slices.Clone(args)
	for i, arg := range args {
		if n, ok := arg.(int64); ok && (n >= 1000 || n <= -1000) {
			args[i] = number.Decimal(n, number.NoSeparator())
		}
	}
	return args
}

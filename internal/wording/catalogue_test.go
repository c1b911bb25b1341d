package wording

import (
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"go.yaml.in/yaml/v3"
)

var verb = regexp.MustCompile(`%[-+# 0-9.]*(?:\[(\d+)\])?([a-zA-Z%])`)

// verbsOf gives the verb of each argument of a format, by its number.
func verbsOf(format string) map[int]string {
	verbs, next := map[int]string{}, 1
	for _, match := range verb.FindAllStringSubmatch(format, -1) {
		if match[1] != "" {
			next, _ = strconv.Atoi(match[1])
		}
		if match[2] != "%" {
			verbs[next] = match[2]
			next++
		}
	}
	return verbs
}

// argumentsOf counts what a sentence takes. The count that picks a plural need not be shown.
func argumentsOf(s sentence) int {
	n := 0
	if s.One != "" {
		n = max(s.Count, 1)
	}
	return slices.Max(slices.Concat([]int{n}, slices.Collect(maps.Keys(verbsOf(s.One))), slices.Collect(maps.Keys(verbsOf(s.Other)))))
}

func TestNoCodeIsDefinedTwice(t *testing.T) {
	names, _ := fs.Glob(messageFiles, "messages/*/*")
	home := map[string]string{}
	for _, name := range names {
		if !slices.Contains(Languages(), Language(path.Base(path.Dir(name)))) || path.Ext(name) != ".yaml" {
			t.Errorf("%s is never read", name)
		}
		data, _ := messageFiles.ReadFile(name)
		var codes map[string]sentence
		if err := yaml.Unmarshal(data, &codes); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		for code, s := range codes {
			key := path.Dir(name) + " " + code
			if other, taken := home[key]; taken {
				t.Errorf("%s is in both %s and %s", code, other, name)
			}
			if home[key] = name; s.Other == "" {
				t.Errorf("%s in %s has no words", code, name)
			}
		}
	}
}

// wantSentence holds one use of a code to the catalogue. A negative args is not checked.
func wantSentence(t *testing.T, where, code string, args int) {
	t.Helper()
	if s, known := english().sentences[code]; !known {
		t.Errorf("%s: %q has no sentence in internal/wording/messages/en", where, code)
	} else if want := argumentsOf(s); args >= 0 && args != want {
		t.Errorf("%s: %q takes %d arguments, and is given %d", where, code, want, args)
	}
}

// A language with no file yet falls back to English as a whole. One that has begun must be complete.
func TestTranslationsFitTheEnglish(t *testing.T) {
	for _, l := range Languages()[1:] {
		s := l.speaker()
		for code, want := range english().sentences {
			got, known := s.sentences[code]
			switch {
			case !known && len(s.sentences) > 0:
				t.Errorf("%s lacks %s", l, code)
			case known && (got.One != "" || !maps.Equal(verbsOf(got.Other), verbsOf(want.Other))):
				t.Errorf("%s in %s must be one form with the arguments of %q", code, l, want.Other)
			}
		}
		for code := range s.sentences {
			wantSentence(t, string(l), code, -1)
		}
	}
}

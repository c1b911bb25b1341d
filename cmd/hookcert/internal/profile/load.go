package profile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/agnivade/levenshtein"
	"go.yaml.in/yaml/v3"

	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
)

const (
	format  = 1
	maxSize = 64 << 10
	day     = 24 * time.Hour
)

// keys reads each key's value into the profile.
var keys = map[string]func(*Profile, *yaml.Node) error{
	"format":       func(*Profile, *yaml.Node) error { return nil },
	"name":         func(p *Profile, n *yaml.Node) (err error) { p.Name, err = text(n); return err },
	"require":      (*Profile).readDepths,
	"environment":  (*Profile).readEnvironment,
	"max-window":   func(p *Profile, n *yaml.Node) error { return readTime(n, &p.maxWindow, time.Second) },
	"max-timeout":  func(p *Profile, n *yaml.Node) error { return readTime(n, &p.maxTimeout, time.Millisecond) },
	"min-settle":   func(p *Profile, n *yaml.Node) error { return readTime(n, &p.minSettle, 0) },
	"max-age":      func(p *Profile, n *yaml.Node) error { return readTime(n, &p.maxAge, time.Second) },
	"may-waive":    func(p *Profile, n *yaml.Node) error { return p.readPatterns(n, &p.mayWaive) },
	"may-not-skip": func(p *Profile, n *yaml.Node) error { return p.readPatterns(n, &p.mayNotSkip) },
}

// Load reads a profile. Its errors give the file, the line and what to write.
func Load(path string) (*Profile, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the profile: %w; give --profile the file that the platform sent you", err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxSize+1))
	if err != nil {
		return nil, fmt.Errorf("cannot read the profile: %w", err)
	}
	if len(data) > maxSize {
		return nil, fmt.Errorf("%s: a profile is at most %d KiB; is this the right file?", path, maxSize>>10)
	}
	return parse(path, data, nil)
}

func parse(path string, data []byte, catalogue []reports.Check) (*Profile, error) {
	at := func(n *yaml.Node, format string, args ...any) error {
		return fmt.Errorf("%s:%d: %s", path, n.Line, fmt.Sprintf(format, args...))
	}
	var document, second yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	for _, into := range []*yaml.Node{&document, &second} {
		if err := decoder.Decode(into); err != nil && !errors.Is(err, io.EOF) {
			return nil, fmt.Errorf("%s: %w; use plain blanks (no tabs or non-breaking ones), leave out any ``` line, and put quotes around a value that starts with *", path, err)
		}
	}
	if len(second.Content) > 0 && second.Content[0].ShortTag() != "!!null" {
		return nil, at(&second, "a second document starts here; remove the ---")
	}
	if len(document.Content) == 0 || document.Content[0].Kind != yaml.MappingNode {
		return nil, fmt.Errorf("%s:1: this is not a profile; one starts with the lines \"format: 1\" and \"name: NAME\"", path)
	}
	pairs := slices.Collect(slices.Chunk(document.Content[0].Content, 2))

	// The format comes first, since a newer file has keys that this release does not know.
	i := slices.IndexFunc(pairs, func(pair []*yaml.Node) bool { return pair[0].Value == "format" })
	if i < 0 {
		return nil, fmt.Errorf("%s:1: the format is missing; add the line \"format: %d\"", path, format)
	}
	if n, _ := strconv.Atoi(pairs[i][1].Value); n > format {
		return nil, at(pairs[i][0], "this profile has format %d, newer than the format %d that this release reads; upgrade hookcert", n, format)
	} else if n != format {
		return nil, at(pairs[i][0], "format: must be %d", format)
	}

	p, lines := &Profile{catalogue: catalogue}, map[string]int{}
	for _, pair := range pairs {
		key, value := pair[0], pair[1]
		read, known := keys[key.Value]
		if !known {
			return nil, at(key, "unknown key %.40q; %s", key.Value, suggest(key.Value, slices.Sorted(maps.Keys(keys))))
		}
		if first, repeated := lines[key.Value]; repeated {
			return nil, at(key, "%s is already set on line %d; keep one of them", key.Value, first)
		}
		lines[key.Value] = key.Line
		if err := read(p, value); err != nil {
			if item, ok := errors.AsType[itemError](err); ok {
				value = item.node
			}
			return nil, at(value, "%s: %v", key.Value, err)
		}
	}
	if p.Name == "" {
		return nil, fmt.Errorf("%s:1: the name is missing; add a line like \"name: go-live\"", path)
	}
	return p, nil
}

// itemError is a mistake in one item of a list, which may stand on a line of its own.
type itemError struct {
	error
	node *yaml.Node
}

func suggest(word string, known []string) string {
	word = strings.ToLower(word[:min(len(word), 100)])
	distance := func(name string) int { return levenshtein.ComputeDistance(word, strings.ToLower(name)) }
	best := slices.MinFunc(known, func(a, b string) int { return distance(a) - distance(b) })
	switch {
	case distance(best) <= max(2, len(best)/3):
		return "did you mean " + best + "?"
	case len(known) > 10:
		return "hookcert list shows the checks"
	}
	return "choose from " + strings.Join(known, ", ")
}

func text(n *yaml.Node) (string, error) {
	value := strings.TrimSpace(n.Value)
	switch {
	case n.Kind != yaml.ScalarNode:
		return "", errors.New("takes one plain value, not a list, a mapping or an alias")
	case value == "" || n.ShortTag() == "!!null":
		return "", errors.New("is empty; give it a value or remove the line")
	}
	return value, nil
}

// eachWord visits a YAML list, or words with commas or blanks between them.
func eachWord(n *yaml.Node, visit func(word string) error) error {
	items := []*yaml.Node{n}
	if n.Kind == yaml.SequenceNode || n.ShortTag() == "!!null" {
		items = n.Content
	}
	for _, item := range items {
		if item.Kind != yaml.ScalarNode {
			return itemError{errors.New("takes a list of names, like [a, b]"), item}
		}
		for word := range strings.FieldsFuncSeq(item.Value, func(c rune) bool { return c == ',' || unicode.IsSpace(c) }) {
			if err := visit(strings.ToLower(word)); err != nil {
				return itemError{err, item}
			}
		}
	}
	return nil
}

func readTime(n *yaml.Node, into *time.Duration, least time.Duration) error {
	value, err := text(n)
	if err != nil {
		return err
	}
	value = strings.ToLower(strings.ReplaceAll(value, " ", ""))
	*into, err = time.ParseDuration(value)
	if number, ok := strings.CutSuffix(value, "d"); ok {
		var days uint64
		days, err = strconv.ParseUint(number, 10, 16)
		*into = time.Duration(days) * day
	}
	switch {
	case err != nil:
		return errors.New("must be a time with a unit, such as 500ms, 300s, 12h or 30d")
	case *into < least:
		return fmt.Errorf("must be at least %s; remove the line for no limit", least)
	}
	return nil
}

func (p *Profile) readDepths(n *yaml.Node) error {
	var names []string
	for _, depth := range reports.Depths() {
		names = append(names, string(depth))
	}
	return eachWord(n, func(word string) error {
		if !slices.Contains(names, word) {
			return fmt.Errorf("there is no depth %.40q; %s", word, suggest(word, names))
		}
		p.require = append(p.require, reports.Depth(word))
		return nil
	})
}

func (p *Profile) readEnvironment(n *yaml.Node) error {
	value, err := text(n)
	p.environment = strings.ToUpper(value)
	if err == nil && p.environment != simulator.Simulated && p.environment != simulator.Production {
		return errors.New("must be SIMULATED or PRODUCTION")
	}
	return err
}

// readPatterns refuses a pattern that matches no check, since a typo would silently change the terms.
func (p *Profile) readPatterns(n *yaml.Node, into *patterns) error {
	return eachWord(n, func(word string) error {
		*into = append(*into, word)
		var names []string
		for _, c := range p.catalogue {
			if (patterns{word}).match(c.ID) {
				return nil
			}
			area, _, _ := strings.Cut(c.ID, ".")
			names = append(names, c.ID, area)
		}
		if names == nil {
			return nil
		}
		return fmt.Errorf("%.60q matches no check; %s", word, suggest(word, names))
	})
}

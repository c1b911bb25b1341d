package settings

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/spf13/cobra"
	"go.yaml.in/yaml/v3"
)

// FileName is the settings file that is looked for in the working directory.
const FileName = "hookcert.yaml"

const (
	otherFileName = "hookcert.yml"
	fileFormat    = 1
)

// findFile returns the keys of the settings file, if there is one.
func findFile(cmd *cobra.Command) (map[string]value, error) {
	path := os.Getenv("HOOKCERT_CONFIG")
	if flag := typed(cmd, configFlag); flag != nil {
		path = flag[0]
	} else if path == "" {
		path = FileHere()
	}
	if path == "" {
		return nil, nil
	}
	data, err := readText(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the settings in %q: %w; check the path, or make a file with hookcert init", path, err)
	}
	return parseFile(path, data)
}

// FileHere names the settings file in the working directory, or is "" if there is none.
func FileHere() string {
	for _, name := range []string{FileName, otherFileName} {
		if _, err := os.Lstat(name); err == nil {
			return name
		}
	}
	return ""
}

func parseFile(path string, data []byte) (map[string]value, error) {
	root := value{source: fromFile, file: path}
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, syntaxError(path, data, err)
		}
		next := root.at("", document.Content[0])
		if next.absent() {
			continue
		}
		if root.node != nil {
			return nil, next.errorf("a second document starts here; remove the --- above it")
		}
		root = next
	}
	if root.node == nil {
		return nil, nil
	}
	// A newer file has keys that this release does not know, and its format is the better thing to hear of.
	if err := checkFormat(root); err != nil {
		return nil, err
	}
	known := []string{"format"}
	for _, row := range table {
		known = append(known, row.name)
	}
	return root.fields(known...)
}

func checkFormat(root value) error {
	for key, v := range root.pairs() {
		if key.Value != "format" || v.absent() {
			continue
		}
		format, err := parseInteger[int](v)
		if err != nil || format < 1 {
			return v.errorf("must be %d", fileFormat)
		}
		if format > fileFormat {
			return v.errorf("this file has format %d, and this hookcert reads format %d; install a newer hookcert", format, fileFormat)
		}
	}
	return nil
}

var yamlProblem = regexp.MustCompile(`(?s)^yaml: (?:line (\d+): )?(.*)`)

// syntaxError restates the parser's error with the likely fix. It shows nothing of the line, which may hold a credential.
func syntaxError(path string, data []byte, err error) error {
	number, problem := 1, err.Error()
	if match := yamlProblem.FindStringSubmatch(problem); match != nil {
		number, _ = strconv.Atoi(match[1])
		number, problem = max(number, 1), match[2]
	}
	lines := strings.Split(string(data), "\n")
	if rest, ok := strings.CutPrefix(problem, "unknown anchor '"); ok {
		anchor, _, _ := strings.Cut(rest, "'")
		number = 1 + slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "*"+anchor) })
		return fmt.Errorf("%s:%d: a value that starts with * needs quotes around it", path, number)
	}
	// The parser names the line of the mistake, or one next to it.
	near := strings.Join(lines[min(max(number-2, 0), len(lines)):min(number+1, len(lines))], "\n")
	advice := "check the indentation here and just above, write a blank after each key's colon, and quote a value that holds : or #"
	switch {
	case strings.Contains(problem, "UTF-8") || strings.Contains(problem, "control characters"):
		return fmt.Errorf("%s: not UTF-8 text; save it as UTF-8", path)
	case strings.Contains("\n"+strings.ReplaceAll(near, " ", ""), "\n\t"):
		advice = "indent with blanks, not tabs"
	case strings.ContainsAny(near, "\u00a0："):
		advice = "a no-break space or a full-width colon is here or just above; type a plain one"
	case strings.Contains(problem, "escape") || strings.Contains(problem, "hexdecimal"):
		advice = "put a value with backslashes in 'single quotes'"
	case strings.Contains(problem, "','") && strings.Contains(near, "${"):
		advice = `inside [...] or {...}, put "${NAME}" in quotes`
	}
	return fmt.Errorf("%s:%d: not valid YAML (%s); %s", path, number, problem, advice)
}

// at is another node of the same file.
func (v value) at(name string, node *yaml.Node) value {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	v.name, v.node = name, node
	return v
}

// absent says whether a key has nothing after it, as when its entries are commented out.
func (v value) absent() bool { return v.node.ShortTag() == "!!null" }

func (v value) isMapping() bool { return v.node != nil && v.node.Kind == yaml.MappingNode }

// items is each entry of a list or each use of a flag, or else the value alone.
func (v value) items() []value {
	var items []value
	for _, text := range v.texts {
		items = append(items, value{source: v.source, name: v.name, texts: []string{text}})
	}
	if v.node == nil {
		return items
	}
	if v.node.Kind != yaml.SequenceNode {
		return []value{v}
	}
	for _, node := range v.node.Content {
		items = append(items, v.at(v.name, node))
	}
	return items
}

// pairs yields the keys and values of a mapping.
func (v value) pairs() func(func(*yaml.Node, value) bool) {
	return func(yield func(*yaml.Node, value) bool) {
		for i := 0; v.isMapping() && i < len(v.node.Content); i += 2 {
			key := v.node.Content[i]
			if !yield(key, v.at(strings.TrimPrefix(v.name+"."+key.Value, "."), v.node.Content[i+1])) {
				return
			}
		}
	}
}

// keyStart is as much of an unknown key as is safe to show: a missing blank makes a value part of its key.
var keyStart = regexp.MustCompile(`^[\pL\pN_<-]{0,40}`)

// fields reads a mapping that may have only the known keys, each once. Keys with no value are left out.
func (v value) fields(known ...string) (map[string]value, error) {
	if !v.isMapping() {
		if v.name == "" {
			return nil, v.errorf("expected lines like agent-code: DEMO, with a blank after the colon; hookcert init writes an example")
		}
		return nil, v.errorf("expected a mapping with the keys %s", strings.Join(known, ", "))
	}
	fields, lines := map[string]value{}, map[string]int{}
	for key, field := range v.pairs() {
		here := v.at(v.name, key)
		if !slices.Contains(known, key.Value) {
			shown := keyStart.FindString(key.Value)
			return nil, here.errorf("unknown key %q; %s", shown, suggest(shown, known))
		}
		if first, repeated := lines[key.Value]; repeated {
			return nil, here.errorf("%s is already set on line %d; keep one of them", key.Value, first)
		}
		lines[key.Value] = key.Line
		if !field.absent() {
			fields[key.Value] = field
		}
	}
	return fields, nil
}

func suggest(key string, known []string) string {
	if slices.Contains(known, key) {
		return "write a colon and a blank after it"
	}
	key = strings.TrimPrefix(strings.ReplaceAll(strings.ToLower(key), "_", "-"), "hookcert-")
	distance := func(name string) int { return levenshtein.ComputeDistance(key, name) }
	if best := slices.MinFunc(known, func(a, b string) int { return distance(a) - distance(b) }); distance(best) <= max(2, len(best)/3) {
		return "did you mean " + best + "?"
	}
	for _, name := range known {
		if len(key) >= 3 && (strings.Contains(key, name) || strings.Contains(name, key)) {
			return "did you mean " + name + "?"
		}
	}
	if len(known) < 5 {
		return "the keys are " + strings.Join(known, ", ")
	}
	return "check its indentation; hookcert init --print shows every key"
}

var reference = regexp.MustCompile(`\$\$\{|\$\{(?:([A-Za-z_]\w*)(:-[^}]*)?\})?`)

// expand replaces ${NAME} and ${NAME:-fallback} with the environment's values, and $${ with ${.
func expand(text string) (string, error) {
	var problem error
	expanded := reference.ReplaceAllStringFunc(text, func(found string) string {
		match := reference.FindStringSubmatch(found)
		name, fallback := match[1], match[2]
		content, set := os.LookupEnv(name)
		switch {
		case found == "$${":
			return "${"
		case name == "":
			problem = errors.New("${ must start a variable like ${NAME}; write $${ for the characters themselves")
		case content == "" && fallback != "":
			return strings.TrimPrefix(fallback, ":-")
		case !set:
			problem = fmt.Errorf("the variable %[1]s is not set; export it, or give a fallback with ${%[1]s:-value}", name)
		}
		return content
	})
	return expanded, problem
}

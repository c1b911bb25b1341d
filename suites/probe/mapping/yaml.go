package mapping

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"go.yaml.in/yaml/v3"
)

// Aliases can make a short file endless, so both count what is visited.
const (
	maxNodes = 100_000
	maxDepth = 32
)

// fail keeps the first error. Parsing goes on with zero values, and its result is thrown away.
func (p *parser) fail(node *yaml.Node, format string, args ...any) {
	if p.err == nil {
		p.err = fmt.Errorf("%s: %s", p.place(node), fmt.Sprintf(format, args...))
	}
}

func (p *parser) place(node *yaml.Node) string { return fmt.Sprintf("%s:%d", p.env.File, node.Line) }

func (p *parser) resolve(node *yaml.Node) *yaml.Node {
	if p.visited++; p.visited > maxNodes {
		p.fail(node, "the probe has more than %d values; does an alias repeat itself?", maxNodes)
	}
	if p.err != nil {
		return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null"}
	}
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

type entry struct {
	name       string
	key, value *yaml.Node
}

// entries lists a map's entries in order, with those that << merges in at the end.
func (p *parser) entries(node *yaml.Node, what string) []entry {
	var all []entry
	seen := map[string]bool{}
	for queue := []*yaml.Node{node}; len(queue) > 0 && p.err == nil; queue = queue[1:] {
		node := p.resolve(queue[0])
		if node.Kind != yaml.MappingNode {
			p.fail(node, "%s must be a map of `key: value`, with a space after each colon", what)
			break
		}
		own := map[string]bool{}
		for pair := range slices.Chunk(node.Content, 2) {
			if pair[0].ShortTag() == "!!merge" {
				queue = append(queue, p.list(pair[1])...)
				continue
			}
			name := p.scalar(pair[0], "a key")
			if own[name] {
				p.fail(pair[0], "%s has %q twice; remove one", what, name)
			}
			if !seen[name] {
				all = append(all, entry{name, pair[0], p.resolve(pair[1])})
			}
			own[name], seen[name] = true, true
		}
	}
	return all
}

// fields is entries for a map with fixed keys. A key with no value counts as absent.
func (p *parser) fields(node *yaml.Node, what string, known []string) map[string]*yaml.Node {
	fields := map[string]*yaml.Node{}
	for _, e := range p.entries(node, what) {
		if !slices.Contains(known, e.name) {
			p.fail(e.key, "%s has no key %q; %s", what, e.name, suggest(e.name, known, "%s"))
		}
		if !isNull(e.value) {
			fields[e.name] = e.value
		}
	}
	return fields
}

// list takes a single value for a list of one.
func (p *parser) list(node *yaml.Node) []*yaml.Node {
	if node = p.resolve(node); node.Kind != yaml.SequenceNode {
		return []*yaml.Node{node}
	}
	items := make([]*yaml.Node, len(node.Content))
	for i, item := range node.Content {
		items[i] = p.resolve(item)
	}
	return items
}

func isNull(node *yaml.Node) bool { return node.ShortTag() == "!!null" }

// scalar returns a single value as it is written.
func (p *parser) scalar(node *yaml.Node, what string) string {
	if node = p.resolve(node); node.Kind != yaml.ScalarNode || isNull(node) {
		p.refuseBarePlaceholder(node)
		p.fail(node, "%s must be a single value; if it is text, put it in quotes", what)
	}
	return node.Value
}

var plainName = regexp.MustCompile(`^` + namePattern + `(:number)?$`)

// refuseBarePlaceholder catches {name} without quotes, which YAML reads as a map.
func (p *parser) refuseBarePlaceholder(node *yaml.Node) {
	if node.Kind == yaml.MappingNode && len(node.Content) == 2 && node.Style == yaml.FlowStyle &&
		isNull(node.Content[1]) && node.Content[1].Value == "" && plainName.MatchString(node.Content[0].Value) {
		p.fail(node, "put the placeholder in quotes: \"{%s}\"", node.Content[0].Value)
	}
}

// text returns a single value with its variables expanded.
func (p *parser) text(node *yaml.Node, what string) string {
	return p.expand(node, p.scalar(node, what))
}

var credentialName = regexp.MustCompile(`(?i)^\$\{\w*(pass|pw|token|secret|key|auth|cred)`)

func (p *parser) expand(node *yaml.Node, text string) string {
	return variable.ReplaceAllStringFunc(text, func(written string) string {
		expanded, err := p.env.Expand(written)
		if err != nil {
			p.fail(node, "%v", err)
		}
		if credentialName.MatchString(written) {
			p.hide(expanded)
		}
		return expanded
	})
}

func (p *parser) hide(secret string) {
	if secret != "" && !slices.Contains(p.probe.hidden, secret) {
		p.probe.hidden = append(p.probe.hidden, secret)
	}
}

// suggest names the choice nearest to a mistake, or else all of them, each spelled by format.
func suggest(wrong string, choices []string, format string) string {
	plain := strings.NewReplacer("_", "", "-", "")
	best, least := "", min(len(wrong)/3+1, 3)+1
	var all []string
	for _, choice := range choices {
		spelled := fmt.Sprintf(format, choice)
		if !slices.Contains(all, spelled) {
			all = append(all, spelled)
		}
		if distance := levenshtein.ComputeDistance(plain.Replace(key(wrong)), plain.Replace(key(choice))); distance < least {
			best, least = spelled, distance
		}
	}
	if best != "" {
		return "did you mean " + best + "?"
	}
	return "choose from " + strings.Join(all, ", ")
}

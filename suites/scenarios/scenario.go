package scenarios

import (
	"cmp"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/shopspring/decimal"
	"go.yaml.in/yaml/v3"

	"github.com/hookcert/hookcert/internal/engine/history"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/reporting"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites/check"
)

// scenario is a fuzz case, and what is done and expected between its steps.
type scenario struct {
	history.Case
	file string
	// lines holds the line of each step.
	lines []int
	// before holds what comes before each step, and under len(Steps) what comes after the last.
	before map[int][]func(*play)
	// balances holds the opening balances that were stated, and anyAmount the transfers whose amount was not.
	balances  map[string]decimal.Decimal
	anyAmount map[string]bool
	// saved means that the fuzzer wrote it.
	saved bool
}

// reader builds one scenario.
type reader struct {
	*walker
	*scenario
	// latest is the first step of the latest delivery, repeat or race.
	latest int
	// about is the order that was last made or delivered.
	about  string
	waited time.Duration
	// awaited holds the reverse orders that the partner is asked for only once all before is applied.
	awaited map[string]bool
	// expects tells in words what is expected beside the ledger's.
	expects                      []string
	expectsAnswers, expectsBooks bool
}

// readScenario returns the check, and the node to blame for its id. fallback is the id of a scenario that states none.
func readScenario(w *walker, node *yaml.Node, fallback string) (check.Check, *yaml.Node) {
	w.Format(node, format)
	f := w.fields(node, "key", scenarioKeys)
	r := &reader{walker: w, awaited: map[string]bool{}, scenario: &scenario{
		file: w.File, before: map[int][]func(*play){}, balances: map[string]decimal.Decimal{}, anyAmount: map[string]bool{},
		saved: f["finding"] != nil,
	}}
	if f["setup"] != nil {
		r.readSetup(w.fields(f["setup"], "key", setupKeys))
	}
	r.readSetup(f)
	steps := w.list(f["steps"])
	if len(steps) > mostSteps {
		w.Fail(steps[mostSteps], "a scenario has at most %d steps; split it", mostSteps)
	}
	for _, step := range steps {
		if w.Err() == nil {
			r.readStep(step)
		}
	}
	r.validate(cmp.Or(f["steps"], node))
	if w.Err() != nil {
		return check.Check{}, node
	}
	c := check.Check{
		ID: idOf(cmp.Or(w.text(f["id"]), w.text(f["name"]), fallback)),
		Title: cmp.Or(w.text(f["title"]), w.text(f["description"]), w.text(f["name"]),
			"passes your scenario "+w.text(word(node, fallback))),
		Sends:   r.synopsis(),
		Expects: strings.Join(append(r.expects, "only answers, balances and order states that the protocol allows"), "; "),
		Fix: cmp.Or(w.text(f["fix"]),
			"Follow the steps through your handler. The scenario is at "+w.text(word(node, w.Place(node)))+"."),
		Rules:     r.rules(f["rules"]),
		Level:     reports.Level(w.choice(f["level"], "level", string(check.Must), string(check.Should))),
		Depth:     reports.Depth(w.choice(f["depth"], "depth", string(check.Responses), string(check.Effects))),
		TryAnyway: true, Story: r.tell,
	}
	r.place(&c)
	return c, cmp.Or(f["id"], f["name"], node)
}

func (r *reader) readSetup(f fields) {
	r.eachNamed(f["users"], "user", userKeys, r.addUser)
	r.eachNamed(f["orders"], "order", orderKeys, r.addOrder)
	r.eachNamed(f["warnings"], "warning", warningKeys, r.addWarning)
	if bodies := f["bodies"]; bodies != nil {
		r.decode(bodies, "bodies", reflect.ValueOf(&r.Setup.Bodies).Elem())
		r.validateSetup(bodies)
	}
}

func (r *reader) validate(at *yaml.Node) {
	if r.Err() != nil {
		return
	}
	if !slices.ContainsFunc(r.Steps, func(s history.Step) bool { return s.Event != "" }) {
		r.Fail(at, "this scenario delivers nothing; under steps, make an order and add a line like `- deliver: o1.SUCCESS`")
	} else if err := r.Validate(); err != nil {
		r.Fail(at, "%v", err)
	} else if void := slices.IndexFunc(r.Roles(), func(role history.Role) bool { return role.Void }); void >= 0 &&
		!r.saved {
		r.Fail(&yaml.Node{Line: r.lines[void]},
			"this step cannot be judged, since a correct receiver may take a signed bad event for the first "+
				"of its key; deliver the genuine event before the bad one, or give each an order of its own")
	}
}

var notInID = regexp.MustCompile(`[^\pL\pN]+`)

// idOf spells an id as hookcert's are spelled. One with no area gets the area own.
func idOf(text string) string {
	area, rest, ok := strings.Cut(strings.ToLower(text), ".")
	if !ok || area == "" || area[0] <= '9' {
		area, rest = "own", strings.ToLower(text)
	}
	tidy := func(part string) string { return strings.Trim(notInID.ReplaceAllString(part, "-"), "-") }
	return tidy(area) + "." + tidy(rest)
}

func (r *reader) rules(node *yaml.Node) string {
	var known, rules []string
	for _, rule := range reporting.Rules(wording.English) {
		known = append(known, rule.ID)
	}
	for _, rule := range r.words(node) {
		if !slices.Contains(known, strings.ToUpper(rule)) {
			r.Fail(node, "unknown rule %.*q; docs/protocol.md lists %s to %s", longestWord, rule, known[0], known[len(known)-1])
		}
		rules = append(rules, strings.ToUpper(rule))
	}
	return strings.Join(rules, " ")
}

// place gives the check the depth that it needs, and keeps it apart from those that it would disturb.
func (r *reader) place(c *check.Check) {
	forged := !slices.ContainsFunc(r.Roles(), func(role history.Role) bool { return role.Kind != record.Forged })
	if r.expectsBooks || c.Depth == "" && !forged && !r.expectsAnswers {
		c.Depth = check.Effects
	}
	switch {
	case r.Restarts(), r.Locks():
		c.Depth, c.Phase = reports.Recovery, story.Faulting
	case slices.ContainsFunc(r.Steps, history.Step.Malformed):
		c.Phase = check.Hostile
	case r.Racy():
		c.Phase = check.Racing
	}
}

func (s *scenario) synopsis() string {
	return strings.ReplaceAll(s.withAmounts(func() string { return "?" }).Synopsis().String(), " ?", "")
}

// withAmounts returns a copy of the case with these amounts where none was stated.
func (s *scenario) withAmounts(amount func() string) *history.Case {
	c := s.Case
	c.Setup.Users, c.Setup.Orders = slices.Clone(c.Setup.Users), slices.Clone(c.Setup.Orders)
	for i, order := range c.Setup.Orders {
		if s.anyAmount[order.Name] {
			c.Setup.Orders[i].Amount = amount()
		}
	}
	return &c
}

// then adds something to do after the steps so far.
func (s *scenario) then(do func(*play)) { s.before[len(s.Steps)] = append(s.before[len(s.Steps)], do) }

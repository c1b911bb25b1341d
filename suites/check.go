package suites

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/internal/scenario"
	"github.com/hookcert/hookcert/suites/probe"
)

// check is all that there is to know about one check.
type check struct {
	// id is stable for good. In an area's list it lacks the area's name.
	id string
	// rules, level and depth default to the area's rules, Must and Responses.
	rules string
	level reports.Level
	depth reports.Depth
	// title completes "The receiver ...".
	title, sends, expects, fix string

	phase phase
	// tryAnyway plays a check of the effects without a probe too, since a status code alone can fail it.
	tryAnyway bool
	// spends is the fixture order that the check may use up. With none, it gets none.
	spends probe.Want
	story  func(scene)
}

// scene is a scenario with its place in the run.
type scene struct {
	*scenario.Scenario
	run *run
}

const (
	should  = reports.Should
	effects = reports.Effects
	in, out = simulator.In, simulator.Out
)

var (
	anOutOrder = probe.Want{Direction: out}
	anInOrder  = probe.Want{Direction: in}
)

var catalogue = sync.OnceValue(func() []check {
	return slices.Concat(
		area("delivery", "R6", deliveryChecks(), bodyChecks()),
		area("signature", "R1 R5", signatureChecks()),
		area("timestamp", "R3", timestampChecks()),
		area("nonce", "R4", nonceChecks()),
		area("duplicate", "R8", duplicateChecks()),
		area("conflict", "R9", conflictChecks()),
		area("order", "R10", orderChecks()),
		area("money", "R14", moneyChecks()),
		area("ownership", "R12", ownershipChecks()),
		area("payload", "R13", payloadChecks()),
		area("warning", "R15", warningChecks()),
		area("log", "R17", logChecks()),
		area("recovery", "R7 R11", recoveryChecks()),
		area("transfer", "R20", transferChecks()),
	)
})

func area(name, rules string, lists ...[]check) []check {
	checks := slices.Concat(lists...)
	for i := range checks {
		c := &checks[i]
		c.id, c.rules = name+"."+c.id, cmp.Or(c.rules, rules)
		c.level, c.depth = cmp.Or(c.level, reports.Must), cmp.Or(c.depth, reports.Responses)
	}
	return checks
}

func (c check) area() string {
	name, _, _ := strings.Cut(c.id, ".")
	return name
}

func (c check) describe() reports.Check {
	return reports.Check{
		ID: c.id, Rules: strings.Fields(c.rules), Level: c.level, Depth: c.depth,
		Title: c.title, Sends: c.sends, Expects: c.expects, Fix: c.fix,
	}
}

// Catalogue describes every check, with no outcome.
func Catalogue() []reports.Check {
	var all []reports.Check
	for _, c := range catalogue() {
		all = append(all, c.describe())
	}
	return all
}

// FixturePlan lists the pending orders that a run with fixtures uses up, at most.
func FixturePlan() []probe.Want {
	// The first is for the control, and the second for the fence at the end.
	wants := []probe.Want{anOutOrder, anOutOrder}
	for _, c := range catalogue() {
		if c.spends != (probe.Want{}) {
			wants = append(wants, c.spends)
		}
	}
	return wants
}

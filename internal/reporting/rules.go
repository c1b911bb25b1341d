package reporting

import (
	"slices"

	"github.com/hookcert/hookcert/internal/wording"
	. "github.com/hookcert/hookcert/reports"
)

// Rule is one duty of a receiver. Every check traces to at least one.
type Rule struct {
	ID string
	// Text completes "The receiver ...".
	Text string
	// Depth is what a run needs to see the whole rule.
	Depth Depth
	// Review is the part that cannot be seen from outside, as a point for code review.
	Review string
}

// ruleDepths lists the rules. Their words are in the catalogue, as rule.ID and review.ID.
var ruleDepths = []Rule{
	{ID: "R1", Depth: Responses},
	{ID: "R2", Depth: Responses},
	{ID: "R3", Depth: Responses},
	{ID: "R4", Depth: Responses},
	{ID: "R5", Depth: Effects},
	{ID: "R6", Depth: Responses},
	{ID: "R7", Depth: Recovery},
	{ID: "R8", Depth: Effects},
	{ID: "R9", Depth: Effects},
	{ID: "R10", Depth: Effects},
	{ID: "R11", Depth: Recovery},
	{ID: "R12", Depth: Effects},
	{ID: "R13", Depth: Effects},
	{ID: "R14", Depth: Effects},
	{ID: "R15", Depth: Effects},
	{ID: "R16", Depth: Responses},
	{ID: "R17", Depth: Logs},
	{ID: "R18", Depth: Transfers},
	{ID: "R19", Depth: Transfers},
	{ID: "R20", Depth: Transfers},
	{ID: "R21", Depth: Transfers},
	{ID: "R22", Depth: Transfers},
}

// Rules lists the rules in the language.
func Rules(l Language) []Rule { return each(ruleDepths, voiceOf(l).inWords) }

func (v voice) inWords(rule Rule) Rule {
	if wording.Known("rule." + rule.ID) {
		rule.Text = v.Say("rule." + rule.ID)
	}
	if wording.Known("review." + rule.ID) {
		rule.Review = v.Say("review." + rule.ID)
	}
	return rule
}

// RuleLine tells a rule. One that this release does not know has only its id.
func (v voice) RuleLine(id string) string {
	if rule := v.inWords(Rule{ID: id}); rule.Text != "" {
		return v.Say("report.rule", id, rule.Text)
	}
	return id
}

// ruleState is what a run showed about one rule.
type ruleState struct {
	Rule
	// Tally counts the checks that cite the rule.
	Tally tally
	// State is a Status, or "masked", "partly", "codes", "unchecked" or "review".
	State string
	// Broken are its checks that failed, warned or were waived.
	Broken []Check
	// masked counts the checks that failed for a cause which breaks other rules, and so showed nothing about this one.
	masked int
	// telling counts the other checks.
	telling tally
	// deep says that a check passed which sees as far as the rule needs, or at least more than a status code.
	deep bool
}

// RuleStates calls a rule passed only when all its checks ran, at the depth that it needs, and passed.
// A user's own check can break a rule, but cannot pass it.
func (v *view) RuleStates() []ruleState {
	states := each(ruleDepths, func(rule Rule) ruleState { return ruleState{Rule: v.inWords(rule)} })
	byID := map[string]*ruleState{}
	for i := range states {
		byID[states[i].ID] = &states[i]
	}
	for _, c := range v.Checks {
		broken := wasJudged(c) && c.Status != Pass
		for _, id := range c.Rules {
			s := byID[id]
			if s == nil || c.Own && !broken {
				continue
			}
			s.Tally.add(c.Status)
			if broken {
				s.Broken = append(s.Broken, c)
			}
			if f := v.findingOf(c); f != nil && !f.Unexplained() && len(f.Rules) > 0 && !slices.Contains(f.Rules, id) {
				s.masked++
				continue
			}
			s.telling.add(c.Status)
			s.deep = s.deep ||
				c.Status == Pass && (s.Depth == Responses || c.Depth != Responses || slices.Contains(v.Seen.Judged, s.Depth))
		}
	}
	for i := range states {
		states[i].State = v.stateOf(states[i])
	}
	return states
}

func (v *view) stateOf(s ruleState) string {
	citedBy := func(status Status) bool {
		return slices.ContainsFunc(v.Causes, func(f *finding) bool {
			return f.Status == status && slices.Contains(f.Rules, s.ID)
		})
	}
	switch t := s.telling; {
	case t.Fail > 0 || citedBy(Fail) || t.Warn > 0 && v.Settings.Strict:
		return string(Fail)
	case t.Inconclusive > 0:
		return string(Inconclusive)
	case t.Waived > 0:
		return string(Waived)
	case t.Warn > 0 || citedBy(Warn):
		return string(Warn)
	case s.masked > 0:
		return "masked"
	case s.ID == "R2":
		return "review"
	case t.Pass == 0:
		return "unchecked"
	case !s.deep:
		return "codes"
	case t.Skipped > 0 || isFiltered(v.Report) || v.Stopped != "" || !isCatalogued(v.Report) ||
		!slices.Contains(v.Seen.Judged, s.Depth):
		return "partly"
	}
	return string(Pass)
}

package diagnosis

import (
	"slices"
	"strings"

	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
)

// Unexplained is the id of the finding that lists failures with no known cause.
const Unexplained = "unexplained"

const (
	mostRules = 3
	// A race or a kill can miss, so a rerun has up to this many checks that showed it.
	mostReruns = 3
	// If no more checks than this have failed, the lead's own fix is more exact than a hint.
	fewChecks = 2
)

// Finding is a reports.Cause before it is put into words.
type Finding struct {
	ID                        string
	Level                     reports.Level
	Rules                     []string
	Title, Stake, Fix, Sketch wording.Message
	When, Usual               []wording.Message
	Inferred                  bool
	Lead                      string
	Checks, Only              []string
	// Story is the lead's evidence, or that of the cause if it has no checks. If Happened is set, it is an
	// experiment's, and Happened says what went wrong in it.
	Story    record.Timeline
	Happened wording.Message
	// Case is a file for replay, if the failure is rare.
	Case []byte
}

// sketches and usualCauses list the advice that the catalogue has such words for.
var (
	sketches = strings.Fields(
		"verify sign window nonce conflict raw ids digits match settle unknown durable atomic dedupe repeat add undo release")
	usualCauses = strings.Fields(
		"verify window raw text ids digits settle unknown durable atomic dedupe repeat add release")
	stacks = []string{"spring", "php", "node"}
)

// agreed lists the causes that are no mistake under other terms. Their fix names the setting, as setting.ID.
var agreed = []string{"nonce-accepted", "stale-accepted"}

// finding holds what is so of a cause with a fix of its own, in any run.
func (c cause) finding() Finding {
	f := Finding{ID: c.id, Checks: []string{}, Title: wording.Say("cause." + c.id), Inferred: c.inferred}
	f.advise(c.hint())
	return f
}

func (c cause) hint() hint { return hint{fix: c.id, rules: c.rules, advice: c.advice} }

func (f *Finding) advise(h hint) {
	f.Fix, f.Rules = wording.Say("fix."+h.fix), append([]string{}, strings.Fields(h.rules)...)
	if slices.Contains(sketches, h.advice) {
		f.Sketch = wording.Say("sketch." + h.advice)
	}
	if slices.Contains(usualCauses, h.advice) {
		for _, stack := range stacks {
			f.Usual = append(f.Usual, wording.Say("usual."+h.advice+"."+stack))
		}
	}
}

func (e *evidence) finding(g *group) Finding {
	lead, x := g.lead, g.shown
	c, check := lead.cause, lead.outcome.Check
	f := Finding{
		ID: c.id, Level: g.level(), Title: wording.Say("cause." + c.id), When: x.when, Stake: g.stake().message(),
		Inferred: c.inferred || x.inferred, Lead: check.ID, Checks: checksOf(g.signs), Only: g.only(),
		Story: lead.outcome.Evidence, Happened: x.happened, Case: lead.proof.Case,
	}
	if strings.HasPrefix(c.id, ownPrefix) {
		f.Title = wording.Say("cause.unmet", wording.First(check.Told("title"), wording.Say("verbatim", check.ID)))
	}
	if x.story != nil {
		f.Story = x.story
	}
	if x.when == nil {
		f.When = e.when(g)
	}
	if proof := lead.proof; proof.Failures > 0 && proof.Failures < proof.Tries {
		f.When = append(f.When, wording.Say("when.tries", proof.Failures, proof.Tries))
	}

	h, found := e.hintFor(g)
	f.advise(h)
	if c.id != Unexplained && (len(f.Rules) == 0 || !found) {
		f.Rules = append([]string{}, check.Rules[:min(len(check.Rules), mostRules)]...)
	}
	if check.Fix != "" && (!found || g.narrow()) {
		f.Fix = check.Told("fix")
	}
	if slices.Contains(agreed, c.id) {
		f.Fix = wording.Join("blank", f.Fix, wording.Say("setting."+c.id))
	}
	f.Fix = g.withUsersFixes(f.Fix)
	return f
}

// hintFor prefers a hint that fits all of the group's stories to one that fits the lead's. If neither is found,
// it gives the advice for any failure.
func (e *evidence) hintFor(g *group) (h hint, found bool) {
	lead, signs := g.lead, g.telling()
	switch {
	case lead.named || lead.cause.id == bystanderChanged.id || lead.cause.id == Unexplained:
		return lead.cause.hint(), true
	case lead.effect&wrongBooks != 0 && lead.needs&^kinds == raced &&
		!slices.ContainsFunc(lead.faults(), record.Fault.IsLock):
		return hint{fix: "burst", rules: "R6 R7 R11"}, true
	case lead.effect == refused && lead.Delivery.First.Status == e.forgeryStatus && rawBody.fits(lead.traits):
		return rawBody, true
	case lead.effect == refused && lead.needs.has(zeroEnded):
		return amountAsText, true
	case lead.effect == refused && lead.Delivery.First.Status == statusConflict &&
		!lead.traits.has(repeat|afterRefusal|ownCalls|largeID|earlyReversal|overlap|interrupted):
		return sharedKey, true
	}
	for _, stories := range [][]*sign{signs, {lead}} {
		for _, h := range hints {
			misfits := func(s *sign) bool { return !h.fits(s.story()) }
			if h.effects&lead.effect != 0 && h.fits(lead.traits) && !slices.ContainsFunc(stories, misfits) {
				return h, true
			}
		}
	}
	switch {
	case lead.effect == refused && !lead.ownStory():
		return hint{fix: "genuine-refused", rules: "R6"}, true
	case lead.effect&lost != 0 && !lead.ownStory() && !lead.needs.has(^casual):
		return hint{fix: "result-missing", rules: "R6 R7"}, true
	}
	return hint{fix: Unexplained}, false
}

// ownStory says whether the sign's check went wrong in what it was written to try, so that its fix is apt.
func (s *sign) ownStory() bool {
	return s.ofCertify() && s.source == s.outcome && (s.proof.Failed == nil || s.Expected)
}

// narrow says whether the lead's own fix is better than a hint, which is written for many checks.
func (g *group) narrow() bool {
	lead := g.lead
	return lead.ownStory() && !lead.named && lead.cause.id != Unexplained && len(checksOf(g.telling())) <= fewChecks
}

// withUsersFixes adds the fixes that the user wrote for the group's checks. An invariant has none of the user's.
func (g *group) withUsersFixes(fix wording.Message) wording.Message {
	told := []string{fix.Phrase}
	for _, o := range g.checks {
		words := o.Check.Told("fix")
		if o.Check.Own && !o.Reviews && o.Check.Fix != "" && !slices.Contains(told, words.Phrase) {
			fix = wording.Join("blank", fix, wording.Say("fix-of-own-check", o.Check.ID, words))
			told = append(told, words.Phrase)
		}
	}
	return fix
}

// only lists the checks that show the failure when they are run alone. It is empty if that needs the whole run.
func (g *group) only() []string {
	lead := g.lead
	switch {
	case g.shown.wholeRun, g.needsCompany(), lead.cause.id == Unexplained,
		lead.byChance && len(checksOf(g.telling())) > fewChecks:
		return nil
	case lead.source != lead.outcome:
		return []string{lead.outcome.Check.ID, lead.source.Check.ID}
	case lead.outcome.Reviews:
		return nil
	case lead.traits.has(overlap|interrupted|queryTold) || lead.byChance:
		ids := checksOf(g.telling())
		return ids[:min(len(ids), mostReruns)]
	}
	return []string{lead.outcome.Check.ID}
}

package reporting

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hookcert/hookcert/internal/wording"
	. "github.com/hookcert/hookcert/reports"
)

// unexplained is the id of the finding that lists failures with no known cause.
const unexplained = "unexplained"

// keptFindings are the findings, held to the checks: each covers only checks that failed or warned, and none twice.
// One that has lost all of its checks is gone, and those that fail the run come first.
func keptFindings(r *Report) []Cause {
	open := map[string]Check{}
	for _, c := range r.Checks {
		if c.Status == Fail || c.Status == Warn {
			open[c.ID] = c
		}
	}
	var kept []Cause
	for _, f := range r.Findings {
		var members []Check
		for _, id := range f.Checks {
			if c, ok := open[id]; ok {
				members = append(members, c)
				delete(open, id)
			}
		}
		if len(f.Checks) == 0 {
			kept = append(kept, f)
		} else if len(members) > 0 {
			kept = append(kept, covering(f, members))
		}
	}
	slices.SortStableFunc(kept, func(a, b Cause) int { return cmp.Compare(a.Level, b.Level) })
	return kept
}

// covering is the finding with only these checks. What was told of a lead that has gone goes with it.
func covering(f Cause, members []Check) Cause {
	worst := slices.MinFunc(members, compareStatus)
	f.Checks, f.Level = each(members, idOf), Should
	if worst.Status == Fail {
		f.Level = Must
	}
	if !slices.Contains(f.Checks, f.Lead) {
		if f.Lead != "" {
			f.Stake, f.Rerun, f.Log = "", worst.Rerun, nil
		}
		f.Lead = worst.ID
	}
	return f
}

// findingKeys name the findings, so that they can be matched between runs. A repeated id is numbered.
func findingKeys(findings []Cause) []string {
	seen := map[string]int{}
	return each(findings, func(f Cause) string {
		seen[f.ID]++
		if seen[f.ID] > 1 {
			return fmt.Sprintf("%s-%d", f.ID, seen[f.ID])
		}
		return f.ID
	})
}

// finding is a Cause with its checks.
type finding struct {
	Cause
	Number int
	Key    string
	// Status is Fail if it fails the run, Inconclusive if it stopped the run, and otherwise Warn.
	Status Status
	// Story is the lead check, and Others are the rest. A finding with no checks has only evidence there.
	Story  Check
	Others []Check
	// repeatsStop means that its fix only says again why the run stopped.
	repeatsStop bool
}

func (v *view) gatherFindings(r *Report) {
	v.causeOf = map[string]*finding{}
	v.Findings = keptFindings(v.Report)
	untranslated := keptFindings(r)
	for i, key := range findingKeys(v.Findings) {
		cause := v.Findings[i]
		f := &finding{Cause: cause, Number: i + 1, Key: key, Status: Inconclusive, Story: Check{Evidence: cause.Evidence}}
		f.repeatsStop = includes(r, r.Stopped, untranslated[i].Fix)
		v.Causes = append(v.Causes, f)
		for _, id := range cause.Checks {
			v.causeOf[id], f.Status = f, Warn
		}
	}
	for _, c := range v.Checks {
		f := v.findingOf(c)
		if f == nil {
			continue
		}
		if failsRun(v.Report, c) {
			f.Status = Fail
		}
		if c.ID == f.Lead && f.Story.ID == "" {
			f.Story, f.Rerun, f.Fix = c, cmp.Or(f.Rerun, c.Rerun), cmp.Or(f.Fix, c.Fix)
			if f.Happened != "" {
				f.Story.Message, f.Story.Evidence = f.Happened, f.Evidence
			}
		} else {
			f.Others = append(f.Others, c)
		}
	}
}

// Unexplained says that the finding's checks share no known cause, so that each must be read by itself.
func (f *finding) Unexplained() bool { return f.ID == unexplained }

// sameAs matches the findings of another run that are this one. An id names a symptom, which two mistakes can share.
func sameAs(f Cause) func(Cause) bool {
	return func(other Cause) bool {
		shared := slices.ContainsFunc(f.Checks, func(id string) bool { return slices.Contains(other.Checks, id) })
		return f.ID == other.ID && (shared || slices.Equal(f.When, other.When)) || f.Lead != "" && f.Lead == other.Lead
	}
}

// Heading is the title, with the finding's place among the others.
func (v *view) Heading(f *finding) string {
	return v.Say("finding.heading", f.Number, len(v.Causes), f.Title)
}

// Circumstances are the labelled lines that say when a finding shows, and what it costs.
func (v *view) Circumstances(f *finding) []fact {
	var inferred string
	if f.Inferred {
		inferred = v.Say("finding.inferred")
	}
	return v.facts("cause", inferred, "when", v.joinWith("semicolon", f.When), "happened", f.Story.Message,
		"money", f.Stake, "found", v.found(f.Story), "waiver", v.WaiverNote(f.Story))
}

// Gist says how many things are wrong. It is empty if nothing is.
func (v *view) Gist() string {
	var t tally
	for _, f := range v.Causes {
		t.add(f.Status)
	}
	var parts []string
	add := func(n int, m wording.Message) {
		if n > 0 {
			parts = append(parts, v.language.Say(m))
		}
	}
	add(t.Fail, wording.Say("gist.must", t.Fail))
	add(t.Inconclusive, wording.Say("gist.stopped", t.Inconclusive))
	add(t.Warn, wording.Say("gist.should", t.Warn))
	add(len(v.Failures), wording.Say("gist.failures", len(v.Failures)))
	add(len(v.Warnings), wording.Say("gist.warnings", len(v.Warnings)))
	return v.joinWith("blank", parts)
}

// findingOf is nil for a check that no finding covers.
func (v *view) findingOf(c Check) *finding {
	if c.Status != Fail && c.Status != Warn {
		return nil
	}
	return v.causeOf[c.ID]
}

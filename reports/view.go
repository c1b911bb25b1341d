package reports

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// worstFirst ends with Skipped, which says nothing against a check that passed in another run.
var worstFirst = []Status{Fail, Warn, Inconclusive, Waived, Pass, Skipped}

const attestation = "This report is attested by whoever ran it. hookcert does not sign reports."

// Certified says whether this is a complete certify run that passed: not filtered, not stopped
// and with nothing inconclusive. It holds for the report's depths only.
func (r *Report) Certified() bool {
	unsure := slices.ContainsFunc(r.Checks, func(c Check) bool { return c.Status == Inconclusive })
	return r.Kind == KindCertify && r.Verdict == VerdictPass && !r.filtered() && r.Stopped == "" && !unsure && len(r.Depths) > 0
}

func (r *Report) filtered() bool { return len(r.Settings.Only)+len(r.Settings.Skip) > 0 }

// fails says whether the check makes the run fail.
func (r *Report) fails(c Check) bool {
	return c.Status == Fail || c.Status == Warn && r.Settings.Strict
}

func areaOf(c Check) string {
	area, _, _ := strings.Cut(c.ID, ".")
	return area
}

type tally struct{ Pass, Fail, Warn, Waived, Inconclusive, Skipped int }

func (t *tally) of(s Status) *int {
	switch s {
	case Pass:
		return &t.Pass
	case Fail:
		return &t.Fail
	case Warn:
		return &t.Warn
	case Waived:
		return &t.Waived
	case Skipped:
		return &t.Skipped
	}
	return &t.Inconclusive
}

func (t *tally) add(s Status) { *t.of(s)++ }

func (t tally) String() string {
	var parts []string
	for _, part := range []struct {
		n    int
		word string
	}{{t.Pass, "passed"}, {t.Fail, "failed"}, {t.Warn, "warned"}, {t.Waived, "waived"}, {t.Inconclusive, "inconclusive"}, {t.Skipped, "skipped"}} {
		if part.n > 0 {
			parts = append(parts, thousands(part.n)+" "+part.word)
		}
	}
	return cmp.Or(join(parts), "no checks")
}

// group is the checks that share an area or a message.
type group struct {
	Name   string
	Checks []Check
	Tally  tally
}

func groupBy(checks []Check, name func(Check) string) []group {
	var groups []group
	index := map[string]int{}
	for _, c := range checks {
		key := name(c)
		at, ok := index[key]
		if !ok {
			at, index[key] = len(groups), len(groups)
			groups = append(groups, group{Name: key})
		}
		groups[at].Checks = append(groups[at].Checks, c)
		groups[at].Tally.add(c.Status)
	}
	return groups
}

// Members names a few checks, or counts many by area.
func (g group) Members() string {
	var names []string
	if len(g.Checks) <= 4 {
		for _, c := range g.Checks {
			names = append(names, c.ID)
		}
		return join(names)
	}
	for _, area := range groupBy(g.Checks, areaOf) {
		names = append(names, fmt.Sprintf("%s (%d)", area.Name, len(area.Checks)))
	}
	return count(len(g.Checks), "check") + ": " + join(names)
}

// view is a report sorted for reading, with all of its text printable. Every writer but JSON starts from one.
type view struct {
	*Report
	Total              tally
	Areas              []group
	Failures, Warnings []Check
	// Waivers are the checks that carry one, whether it held or not.
	Waivers []Check
	// Unsure and Skips are grouped by message.
	Unsure, Skips []group
	findings      map[string]Finding
}

func newView(r *Report) *view {
	v := &view{Report: r.printableCopy(), findings: map[string]Finding{}}
	var unsure, skips []Check
	for i := range v.Checks {
		c := &v.Checks[i]
		// The diagnosis is told once, and not again for each check that it cut short.
		if v.Stopped != "" && (c.Status == Inconclusive || c.Status == Skipped) && strings.Contains(c.Message, v.Stopped) {
			c.Message = "the run stopped before this could be judged"
		}
		v.Total.add(c.Status)
		switch {
		case v.fails(*c):
			v.Failures = append(v.Failures, *c)
		case c.Status == Warn:
			v.Warnings = append(v.Warnings, *c)
		case c.Status == Inconclusive:
			unsure = append(unsure, *c)
		case c.Status == Skipped:
			skips = append(skips, *c)
		}
		if c.Waiver != nil {
			v.Waivers = append(v.Waivers, *c)
		}
	}
	message := func(c Check) string { return cmp.Or(c.Message, "no reason was recorded") }
	v.Areas, v.Unsure, v.Skips = groupBy(v.Checks, areaOf), groupBy(unsure, message), groupBy(skips, message)
	if v.Fuzz != nil {
		for _, f := range v.Fuzz.Findings {
			v.findings[f.Check] = f
		}
	}
	return v
}

// columns are the statuses that a table by area shows.
func (v *view) columns() []Status {
	return slices.DeleteFunc([]Status{Pass, Fail, Warn, Waived, Inconclusive, Skipped}, func(s Status) bool {
		return s != Pass && s != Fail && *v.Total.of(s) == 0
	})
}

// Headline is the verdict in a word or two.
func (v *view) Headline() string {
	switch {
	case v.Certified():
		return "Certified"
	case v.Verdict == VerdictPass:
		return "Passed"
	case v.Verdict == VerdictFail:
		return "Failed"
	}
	return "Inconclusive"
}

// Scope follows the headline wherever it stands.
func (v *view) Scope() string {
	switch reached := v.depths(true); len(reached) {
	case 0:
		return "with no depth reached"
	case 1:
		return "at depth " + join(reached)
	default:
		return "at depths " + join(reached)
	}
}

func (v *view) depths(reached bool) []Depth {
	return slices.DeleteFunc(Depths(), func(d Depth) bool { return slices.Contains(v.Depths, d) != reached })
}

// Caveats say why a run is inconclusive or less than complete, apart from Stopped.
func (v *view) Caveats() []string {
	var caveats []string
	for _, d := range v.depths(false) {
		if slices.Contains(v.Settings.Require, d) {
			caveats = append(caveats, fmt.Sprintf("The required depth %s was not reached. It needs %s.", d, d.Needs()))
		}
	}
	if v.Total.Inconclusive > 0 && v.Stopped == "" {
		caveats = append(caveats, count(v.Total.Inconclusive, "check")+" could not be judged, so the run is not complete.")
	} else if v.Stopped == "" && v.Total.Pass+v.Total.Fail+v.Total.Warn+v.Total.Waived == 0 {
		caveats = append(caveats, "No check ran, so nothing was shown.")
	}
	if len(v.Settings.Only) > 0 {
		caveats = append(caveats, "This is not a complete run: it had --only "+join(v.Settings.Only)+".")
	}
	if len(v.Settings.Skip) > 0 {
		caveats = append(caveats, "This is not a complete run: it had --skip "+join(v.Settings.Skip)+".")
	}
	if strings.HasPrefix(v.Settings.Probe, "fixtures") && v.Catalogued() && slices.Contains(v.Depths, Effects) {
		caveats = append(caveats, "With fixtures, only the core checks of the effects ran. A probe that creates orders runs them all.")
	}
	if v.Settings.Strict && v.Total.Warn > 0 {
		caveats = append(caveats, "Warnings count as failures, because of --strict.")
	}
	return caveats
}

// NotChecked lists the depths not reached, then what was left out within the others.
func (v *view) NotChecked() string {
	var gaps []string
	for _, d := range v.depths(false) {
		if v.Catalogued() || d == Responses || d == Effects {
			gaps = append(gaps, string(d))
		}
	}
	unjudged := 0
	for _, c := range v.Checks {
		if (c.Status == Skipped || c.Status == Inconclusive) && (c.Depth == "" || slices.Contains(v.Depths, c.Depth)) {
			unjudged++
		}
	}
	switch {
	case v.filtered():
		gaps = append(gaps, "filtered checks")
	case unjudged > 0 && gaps != nil:
		gaps = append(gaps, count(unjudged, "other check"))
	case unjudged > 0:
		gaps = append(gaps, count(unjudged, "check"))
	}
	return cmp.Or(join(gaps), "code-review points")
}

// Catalogued says whether the run went through the catalogue, and so can speak about every rule.
func (v *view) Catalogued() bool { return v.Kind == KindCertify || v.Kind == "" }

// leading picks up to limit checks to tell in full, from as many areas as it can,
// so that one bug with many failures does not hide another.
func leading(checks []Check, limit int) (full, rest []Check) {
	areas := groupBy(checks, areaOf)
	quota := make([]int, len(areas))
	for left := min(limit, len(checks)); left > 0; {
		for i, area := range areas {
			if left > 0 && quota[i] < len(area.Checks) {
				quota[i]++
				left--
			}
		}
	}
	for i, area := range areas {
		full, rest = append(full, area.Checks[:quota[i]]...), append(rest, area.Checks[quota[i]:]...)
	}
	return full, rest
}

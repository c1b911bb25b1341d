package profile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hookcert/hookcert/reports"
)

// clockSlack is how far ahead of ours the clock of a report's machine may be.
const clockSlack = 15 * time.Minute

type reasons []string

func (r *reasons) add(applies bool, format string, args ...any) {
	if applies {
		*r = append(*r, fmt.Sprintf(format, args...))
	}
}

// addChecks gives one reason for many checks.
func (r *reasons) addChecks(label string, ids []string) {
	const named = 5
	text := strings.Join(ids[:min(len(ids), named)], ", ")
	if len(ids) > named {
		text += fmt.Sprintf(" and %d more", len(ids)-named)
	}
	r.add(len(ids) > 0, "%s: %s", label, text)
}

// Verify returns every reason to reject the report, or none. Reasons may quote the report's text as it is.
func (p *Profile) Verify(r *reports.Report, now time.Time) []string {
	var why reasons
	why.add(r.Kind != reports.KindCertify, "not a certify report: its kind is %q", r.Kind)
	why.add(r.Verdict != reports.VerdictPass, "not a pass: the verdict is %s", r.Verdict)
	why.add(r.Stopped != "", "stopped early: %s", r.Stopped)
	s := r.Settings
	why.add(len(s.Only) > 0, "filtered: it was run with --only %s", strings.Join(s.Only, ","))
	why.add(len(s.Skip) > 0, "filtered: it was run with --skip %s", strings.Join(s.Skip, ","))
	for _, depth := range p.require {
		why.add(!slices.Contains(r.Depths, depth), "too shallow: it did not reach the depth %s, which needs %s", depth, depth.Needs())
	}
	why.atMost("--window", s.WindowMs, p.maxWindow)
	why.atMost("--timeout", s.TimeoutMs, p.maxTimeout)
	why.add(s.SettleMs < p.minSettle.Milliseconds(), "too lax: --settle was %gs, and must be at least %gs", float64(s.SettleMs)/1000, p.minSettle.Seconds())
	why.add(p.environment != "" && r.Partner.Environment != p.environment,
		"wrong environment: it was run in %q, and the profile is for %s", r.Partner.Environment, p.environment)

	day := r.Started.UTC().Format("2006-01-02 15:04 UTC")
	switch latest := now.Add(clockSlack); {
	case r.Started.IsZero():
		why.add(true, "undated: it does not say when it was run")
	case r.Started.After(latest) || r.Finished.After(latest):
		why.add(true, "dated in the future: it says that it was run at %s; check the clock of that machine", day)
	default:
		why.add(p.maxAge > 0 && now.Sub(r.Started) > p.maxAge, "too old: it was run at %s, and may be at most %s old", day, age(p.maxAge))
	}
	if r.Kind == reports.KindCertify {
		p.verifyChecks(&why, r, now)
	}
	return why
}

func (r *reasons) atMost(flag string, ms int64, limit time.Duration) {
	r.add(limit > 0 && ms <= 0, "too lax: it does not say what %s was", flag)
	r.add(limit > 0 && ms > limit.Milliseconds(), "too lax: %s was %gs, and may be at most %gs", flag, float64(ms)/1000, limit.Seconds())
}

func age(d time.Duration) string {
	if d%day == 0 {
		return fmt.Sprintf("%dd", d/day)
	}
	return d.String()
}

func (p *Profile) verifyChecks(why *reasons, r *reports.Report, now time.Time) {
	var failed, unsure, skipped, missing []string
	var skippedFor string
	present, judged := map[string]bool{}, map[reports.Depth]bool{}
	for _, c := range r.Checks {
		present[c.ID] = true
		judged[c.Depth] = judged[c.Depth] || c.Status != reports.Skipped
		switch c.Status {
		case reports.Fail:
			failed = append(failed, c.ID)
		case reports.Inconclusive:
			unsure = append(unsure, c.ID)
		case reports.Skipped:
			if p.mayNotSkip.match(c.ID) {
				skipped, skippedFor = append(skipped, c.ID), cmp.Or(skippedFor, c.Message)
			}
		case reports.Waived:
			why.add(!p.mayWaive.match(c.ID), "forbidden waiver: %s may not be waived", c.ID)
			why.add(!c.Waiver.Live(now), "expired waiver: that of %s ended on %s", c.ID, c.Waiver.Expires)
		}
	}
	for _, c := range p.catalogue {
		if !present[c.ID] {
			missing = append(missing, c.ID)
		}
	}
	for _, depth := range p.require {
		ran, listed := judged[depth]
		why.add(listed && !ran && slices.Contains(r.Depths, depth), "too shallow: every check of the depth %s was skipped", depth)
	}
	why.addChecks("failed", failed)
	why.addChecks("inconclusive", unsure)
	why.addChecks("skipped, which the profile forbids (the first says: "+skippedFor+")", skipped)
	why.addChecks("checks missing (it was filtered, edited or made by another release)", missing)
}

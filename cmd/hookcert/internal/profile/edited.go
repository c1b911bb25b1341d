package profile

import (
	"slices"
	"strings"

	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
)

// verifyUnedited holds the parts of a report to each other. A run writes each outcome in several places,
// and an edit seldom reaches them all.
func verifyUnedited(why *reasons, r *reports.Report) {
	status := map[string]reports.Status{}
	for _, c := range r.Checks {
		status[c.ID] = c.Status
	}
	inFinding := map[string]bool{}
	var contradicted, unfounded []string
	for _, f := range r.Findings {
		var gone, failed bool
		for _, id := range f.Checks {
			inFinding[id], gone, failed = true, gone || status[id] == "", failed || status[id] == reports.Fail
		}
		stop := len(f.Checks) == 0
		if gone || stop && r.Verdict == reports.VerdictPass || !stop && f.Level == reports.Must && !failed {
			unfounded = append(unfounded, f.ID)
		}
	}
	for _, c := range r.Checks {
		if contradicts(c, inFinding[c.ID]) {
			contradicted = append(contradicted, c.ID)
		}
	}
	why.add(len(contradicted) > 0, wording.Say("verify.contradicted", some(contradicted)))
	why.add(len(unfounded) > 0, wording.Say("verify.unfounded", some(unfounded)))
	claims := unborneClaims(r)
	why.add(len(claims) > 0, wording.Say("verify.unborne", some(claims)))
}

// contradicts finds a check that reads as harmless, and still bears the marks of one that was not.
// Only such a check is given a command to run it again.
func contradicts(c reports.Check, inFinding bool) bool {
	marked := inFinding || c.Rerun != "" || slices.ContainsFunc(c.Evidence, func(s reports.Step) bool { return s.Wrong })
	return c.Status == reports.Pass && (marked || c.Symptom != "") || c.Status == reports.Skipped && marked
}

// unborneClaims names what the report says was tried, although its settings, checks or dates rule that out.
func unborneClaims(r *reports.Report) (claims []string) {
	if r.Tried == nil {
		return nil
	}
	judgedInvariant := slices.ContainsFunc(r.Checks, func(c reports.Check) bool {
		return strings.HasPrefix(c.ID, "invariant.") && c.Status != reports.Skipped
	})
	if r.Tried.Has(reports.Instances) && len(r.Settings.Instances) == 0 {
		claims = append(claims, string(reports.Instances))
	}
	if r.Tried.Has(reports.Invariants) && !judgedInvariant {
		claims = append(claims, string(reports.Invariants))
	}
	if r.Tried.WaitedMs > max(0, r.Finished.Sub(r.Started).Milliseconds()) {
		claims = append(claims, "waitedMs")
	}
	return claims
}

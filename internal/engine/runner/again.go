package runner

import (
	"slices"

	"github.com/hookcert/hookcert/internal/engine/diagnosis"
	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/reporting"
	"github.com/hookcert/hookcert/reports"
)

// ConcludeAgain brings a report's findings, waivers and verdict up to date, after these of its checks were judged anew.
func ConcludeAgain(report *reports.Report, outcomes []judge.Outcome, waivers []reports.Waiver) {
	OnConcluded(report, outcomes)
	anew := func(id string) bool {
		return slices.ContainsFunc(outcomes, func(o judge.Outcome) bool { return o.Check.ID == id })
	}
	var findings, stops []reports.Cause
	for _, f := range report.Findings {
		if len(f.Checks) == 0 {
			stops = append(stops, f)
		} else if f.Checks = slices.DeleteFunc(f.Checks, anew); len(f.Checks) > 0 {
			findings = append(findings, f)
		}
	}
	for _, f := range diagnosis.Explain(outcomes, diagnosis.Experiments{}) {
		if i := slices.IndexFunc(findings, func(known reports.Cause) bool { return known.ID == f.ID }); i >= 0 {
			findings[i].Checks, findings[i].Level = append(findings[i].Checks, f.Checks...), min(findings[i].Level, f.Level)
		} else {
			findings = append(findings, told(f, nil, report.Messages.Tell))
		}
	}
	report.Findings = findings
	reporting.Waive(report, waivers, report.Finished)
	reporting.Conclude(report)
	if report.Verdict != reports.VerdictInconclusive {
		return
	}
	unsure := slices.IndexFunc(outcomes, func(o judge.Outcome) bool { return o.Status == reports.Inconclusive })
	if unsure >= 0 && report.Stopped == "" {
		stops = []reports.Cause{told(diagnosis.Stop(outcomes[unsure].Message, nil), nil, report.Messages.Tell)}
	}
	report.Findings = slices.Concat(stops, report.Findings)
}

package fuzz

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/natefinch/atomic"

	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites/fuzz/internal/history"
)

// A run that finds nothing in fewer histories than this says so.
const fewHistories = 1000

// Result is a fuzz run's concluded report, and the cases that it found.
type Result struct {
	Report *reports.Report
	// cases follows the order of the report's findings.
	cases []savedCase
}

type savedCase struct {
	name    string
	content []byte
}

// SaveCases writes each broken must to dir/cases and each warning to dir/warnings, and names the files in the report.
// A name follows from the content, so the cases of earlier runs stay.
func (r *Result) SaveCases(dir string) error {
	for i, c := range r.cases {
		path := filepath.Join(dir, c.name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := atomic.WriteFile(path, bytes.NewReader(c.content)); err != nil {
			return err
		}
		_ = os.Chmod(path, 0o644) // CI often collects files as another user, but some mounts have no modes
		r.Report.Fuzz.Findings[i].Case = c.name
	}
	return nil
}

func (s *search) result() *Result {
	for _, status := range []reports.Status{reports.Skipped, reports.Inconclusive} {
		if t := s.unjudged[status]; t.count > 0 {
			s.session.Note("%d of %d histories were not judged. The first: %s.", t.count, s.attempted(), strings.TrimSuffix(t.reason, "."))
		}
	}
	if s.judged > 0 && !s.session.Sight.Known && !s.session.Sight.Funds {
		s.session.Note("The receiver refuses orders that it never made, as it may, so only warnings were sent.")
	}
	if s.judged > 0 && s.judged < fewHistories && len(s.inquiry.findings) == 0 {
		s.session.Note("A rare fault can take %d histories or more to show, and this run judged %d. Raise --duration or --connections for more.", fewHistories, s.judged)
	}
	result := &Result{Report: s.report(reports.KindFuzz, s.judged)}
	report := result.Report
	if report.Stopped == capReached && s.judged > 0 {
		report.Stopped, report.Notes = "", append(report.Notes, "The last histories were cut short at the limit of --max-requests or --max-users.")
	}
	findings := s.inquiry.findings
	slices.SortStableFunc(findings, func(a, b *finding) int {
		return cmp.Or(cmp.Compare(a.symptom.level, b.symptom.level), cmp.Compare(a.foundAt, b.foundAt))
	})
	for _, f := range findings {
		check := f.check()
		report.Checks = append(report.Checks, check)
		report.Fuzz.Findings = append(report.Fuzz.Findings, reports.Finding{
			Check: check.ID, Steps: len(f.history.Steps), Seen: f.seen, FoundAtMs: f.foundAt.Milliseconds(), Reproduced: f.reproduced, Tries: f.tries,
		})
		result.cases = append(result.cases, f.saved(check))
	}
	if _, must := s.inquiry.count(); !must {
		report.Checks = append(report.Checks, s.summary(report))
	}
	s.conclude(report)
	return result
}

func (s *search) attempted() int {
	return s.judged + s.unjudged[reports.Skipped].count + s.unjudged[reports.Inconclusive].count
}

// summary is the check that passes when no history broke a must, and enough of them could be judged.
func (s *search) summary(report *reports.Report) reports.Check {
	check := reports.Check{
		ID: "fuzz.histories", Rules: []string{"R6", "R8", "R10"}, Level: reports.Must, Status: reports.Pass, Depth: reports.Responses,
		Title: "gets generated histories right", TookMs: report.Finished.Sub(report.Started).Milliseconds(),
		Message: fmt.Sprintf("none of %d histories broke a must", s.judged),
	}
	if !s.session.Sight.Effects {
		check.Message += "; effects were not seen"
	}
	switch lost := s.unjudged[reports.Inconclusive]; {
	case s.judged == 0:
		check.Status = reports.Inconclusive
		check.Message = cmp.Or(report.Stopped, lost.reason, s.unjudged[reports.Skipped].reason, "no history was played; raise --duration or the caps")
	case s.unrestarted != "" && report.Stopped == "" && s.options.Caps == Caps{}:
		check.Status, check.Message = reports.Inconclusive, "the histories with a restart could not be judged: "+s.unrestarted
	case lost.count*10 > s.attempted():
		check.Status, check.Message = reports.Inconclusive, "more than a tenth of the histories could not be judged: "+lost.reason
	}
	return check
}

func (f *finding) check() reports.Check {
	check := reports.Check{
		ID: f.id(), Rules: slices.Clone(f.symptom.rules), Level: f.symptom.level, Status: reports.Fail, Depth: f.symptom.depth,
		Title: f.symptom.title, Sends: f.history.Synopsis(), Expects: f.symptom.expects, Message: f.story.symptoms[f.symptom], Fix: f.symptom.fix,
		TookMs: f.story.took.Milliseconds(), Evidence: f.story.evidence,
	}
	if check.Level == reports.Should {
		check.Status = reports.Warn
	}
	if slices.Contains(f.traits, "amount") || slices.Contains(f.traits, "balance") {
		check.Fix += " If the platform has agreed to fewer places or smaller amounts, set amounts in hookcert.yaml."
	}
	for _, trait := range f.traits {
		if rule := traitRules[trait]; rule != "" && f.symptom == wrongBooks && len(check.Rules) < 3 && !slices.Contains(check.Rules, rule) {
			check.Rules = append(check.Rules, rule)
		}
	}
	return check
}

func (f *finding) saved(check reports.Check) savedCase {
	c, folder := *f.history, "cases"
	if check.Level == reports.Should {
		folder = "warnings"
	}
	sum := sha256.Sum256(c.Bytes())
	c.Finding = &history.Origin{ID: check.ID, Message: check.Message, NeedsProbe: check.Depth == reports.Effects, Reproduced: f.reproduced, Tries: f.tries}
	return savedCase{fmt.Sprintf("%s/%s-%x.json", folder, strings.TrimPrefix(check.ID, "fuzz."), sum[:3]), c.Bytes()}
}

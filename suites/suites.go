// Package suites holds hookcert's checks. Run them from a plain Go test with [Test], add them to a Ginkgo
// suite with [Describe], or get their report from [Run].
package suites

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites/target"
)

// Run plays the checks against the receiver and returns the report. Only wrong settings are an error.
// If ctx ends early, the report keeps what was finished.
func Run(ctx context.Context, config target.Config) (*reports.Report, error) {
	r, err := perform(ctx, config, nil)
	if err != nil {
		return nil, err
	}
	return r.report(), nil
}

// Test runs each check as a subtest of t, which fails unless the verdict is pass.
func Test(t *testing.T, config target.Config) {
	t.Helper()
	report, err := Run(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	if problem := unfinished(report); problem != "" {
		t.Error(problem)
	}
	for _, outcome := range report.Checks {
		t.Run(outcome.ID, func(t *testing.T) {
			announce(outcome, report.Settings.Strict, report.Stopped != "", verdicts{
				fail: func(text string) { t.Error(text) }, skip: func(text string) { t.Skip(text) }, note: func(text string) { t.Log(text) },
			})
		})
	}
}

// verdicts are a test framework's ways to end a test.
type verdicts struct{ fail, skip, note func(text string) }

// announce tells a test framework of an outcome. In a run that was stopped, the cause is told once, elsewhere.
func announce(c reports.Check, strict, stopped bool, to verdicts) {
	text := fmt.Sprintf("%s: %s", c.Status, c.Message)
	advice := fmt.Sprintf("%s\nSent: %s\nExpected: %s (%s)\nFix: %s", text, c.Sends, c.Expects, strings.Join(c.Rules, ", "), c.Fix)
	switch {
	case c.Status == reports.Fail, c.Status == reports.Warn && strict:
		to.fail(advice)
	case c.Status == reports.Inconclusive && c.Level == reports.Must && !stopped:
		to.fail(text)
	case c.Status == reports.Inconclusive, c.Status == reports.Skipped:
		to.skip(text)
	case c.Status != reports.Pass:
		to.note(advice)
	}
}

// unfinished says why a run cannot pass although no check may have failed, or is empty.
func unfinished(report *reports.Report) string {
	missing := slices.DeleteFunc(slices.Clone(report.Settings.Require), func(d reports.Depth) bool { return slices.Contains(report.Depths, d) })
	switch {
	case report.Stopped != "":
		return "inconclusive: " + report.Stopped
	case len(missing) > 0:
		return fmt.Sprintf("inconclusive: the required depths %v were not reached", missing)
	case len(report.Depths) == 0:
		return "inconclusive: no check could be judged"
	}
	return ""
}

package runner

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hookcert/hookcert/internal/engine/diagnosis"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
)

// told puts a finding into words.
func told(f diagnosis.Finding, log []string, tell func(wording.Message) string) reports.Cause {
	each := func(messages []wording.Message) (texts []string) {
		for _, m := range messages {
			texts = append(texts, tell(m))
		}
		return texts
	}
	cause := reports.Cause{
		ID: f.ID, Level: f.Level, Rules: f.Rules, Title: tell(f.Title), When: each(f.When), Inferred: f.Inferred,
		Stake: tell(f.Stake), Fix: tell(f.Fix), Usual: each(f.Usual), Lead: f.Lead, Checks: f.Checks, Only: f.Only, Log: log,
	}
	cause.Happened, cause.Case = tell(f.Happened), f.Case
	for _, step := range f.Story {
		cause.Statement = cmp.Or(step.Statement, cause.Statement)
	}
	if !f.Sketch.IsZero() {
		cause.Sketch = strings.Split(tell(f.Sketch), "\n")
	}
	return cause
}

// stopOf finds why a run is inconclusive.
func stopOf(session *story.Session, c Conclusion, report *reports.Report) diagnosis.Finding {
	if report.Stopped != "" {
		var tried record.Timeline
		if c.Controls != nil && c.Controls.Ending().Early() {
			tried = c.Controls.Result().Timeline.Digest()
		}
		return diagnosis.Stop(session.Stopped(), tried)
	}
	for _, o := range c.Outcomes {
		if o.Status == reports.Inconclusive && o.Level == reports.Must {
			f := diagnosis.Stop(o.Message, o.Evidence)
			if !isInvariant(o) {
				f.Only = []string{o.Check.ID}
			}
			return f
		}
	}
	for _, depth := range report.Settings.Require {
		if !slices.Contains(report.Depths, depth) {
			return diagnosis.Stop(wording.Say("fix.depth-not-reached", depth, wording.Say("needs."+string(depth))), nil)
		}
	}
	return diagnosis.Stop(wording.Say("fix.nothing-judged"), nil)
}

package reporting

import (
	"bytes"
	"encoding/xml"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/hookcert/hookcert/internal/wording"
	. "github.com/hookcert/hookcert/reports"
)

func lastLine(text string) string {
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	return lines[len(lines)-1]
}

func changed(r *Report, change func(*Report)) *Report {
	change(r)
	Conclude(r)
	return r
}

func passing(more ...Check) *Report {
	return sample(append([]Check{sampleCheck("delivery.plain", Pass, "R6")}, more...)...)
}

func TestTerminalTellsEverythingWithin80Columns(t *testing.T) {
	r := fullSample()
	r.Checks[1].Evidence[0].Answer = strings.Repeat("宽", 90) + strings.Repeat("x", 200)
	out, failure := render(t, "terminal", r), r.Checks[1]
	wantText(t, out, "R8: the receiver acknowledges", failure.Sends, failure.Expects, failure.Message, failure.Fix,
		"! +2.00s balance change: +20.00, expected +10.00", "reproduced in 5 of 5 tries; saved as cases/retry.json",
		"WARN conflict.refused", "the probe did not answer", "waived until 2026-04-01", "needs --receiver-log", "clock is 2 s ahead",
		"T-20260302-0001", "start with hc7a", "1,200 histories", "200 (990)", "STOPPED the run was interrupted")
	if !strings.Contains(out, failure.Rerun+"\n") {
		t.Error("the rerun command cannot be pasted")
	}
	for line := range strings.Lines(out) {
		if ansi.StringWidth(line) > 80 && !strings.Contains(line, failure.Rerun) && !strings.HasPrefix(line, "FAIL at") {
			t.Errorf("too wide: %s", line)
		}
	}
	var colored bytes.Buffer
	if err := WriteTerminal(r, &colored, Terminal{Color: true}, ""); err != nil || colored.String() == out || ansi.Strip(colored.String()) != out {
		t.Errorf("colour changes the layout (%v):\n%s", err, &colored)
	}
}

func TestLastLine(t *testing.T) {
	for want, r := range map[string]*Report{
		"PASS at responses, effects; not checked: logs, recovery, transfers":                        passing(),
		"FAIL at responses; ran at responses, effects; not checked: logs, recovery, transfers, a.c": passing(sampleCheck("a.b", Fail), sampleCheck("a.c", Skipped)),
		"PASS at responses, effects; not checked: logs, recovery, transfers, filtered checks":       changed(passing(), func(r *Report) { r.Settings.Only = []string{"delivery"} }),
		"INCONCLUSIVE at no depth; not checked: responses, effects, logs, recovery, transfers":      changed(sample(), func(r *Report) { r.Depths = nil }),
		"PASS at responses, effects, logs, recovery, transfers; not checked: code-review points":    changed(passing(at(Recovery, sampleCheck("recovery.kill", Pass))), func(r *Report) { r.Depths = Depths() }),
	} {
		if got := lastLine(render(t, "terminal", r)); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestOneBugDoesNotDrownAnother(t *testing.T) {
	r := sample(append(manyChecks(30, "signature", Fail), sampleCheck("money.floats", Fail))...)
	out := render(t, "terminal", r)
	wantText(t, out, "FAIL money.floats", "26 more failures", "signature.case-29")
	if n := strings.Count(out, "Rerun"); n != toldInFull {
		t.Errorf("%d failures are told in full", n)
	}
}

func TestDiagnosisIsToldOnce(t *testing.T) {
	r := changed(sample(manyChecks(50, "delivery", Inconclusive)...), func(r *Report) {
		why := wording.Phrase("nothing listens there")
		r.Stopped = r.Messages.Tell(why)
		for i := range r.Checks {
			r.Checks[i].Message = r.Messages.Tell(wording.Phrase("not run: %s", why))
		}
	})
	for _, format := range []string{"terminal", "html", "markdown"} {
		if n := strings.Count(render(t, format, r), r.Stopped); n != 1 {
			t.Errorf("%s tells it %d times", format, n)
		}
	}
}

func TestExcerptKeepsTheWrongStep(t *testing.T) {
	steps := make([]Step, 40)
	for i := range steps {
		steps[i].Text = string(rune('0' + i%10))
	}
	steps[25].Wrong = true
	if got := join(each(excerpt(steps, 6), voice{English}.Line)); got != "(21 more steps), 1, 2, 3, 4, 5, 6, (13 more steps)" {
		t.Error(got)
	}
}

func TestRuleStates(t *testing.T) {
	r := sample(
		sampleCheck("a.a", Pass, "R1", "R2", "R3", "R4", "R7"), sampleCheck("a.b", Skipped, "R3", "R5"), sampleCheck("a.c", Fail, "R4"),
		sampleCheck("a.d", Warn, "R6"), sampleCheck("a.e", Waived, "R8"), sampleCheck("a.f", Inconclusive, "R9", "R99"),
	)
	states := func() string {
		return join(each(newView(r).RuleStates()[:10], func(s ruleState) string { return s.State }))
	}
	if got := states(); got != "pass, review, partly, fail, unchecked, warn, codes, waived, inconclusive, unchecked" {
		t.Error(got)
	}
	r.Settings.Skip = []string{"b"}
	if got := states(); strings.Contains(got, "pass") {
		t.Errorf("a filtered run passes a rule: %s", got)
	}
}

func TestARuleIsNotBlamedForAnothersBug(t *testing.T) {
	r := oneBug()
	r.Checks[0].Rules, r.Checks[2].Rules = []string{"R5"}, []string{"R14"}
	states := map[string]string{}
	for _, s := range newView(r).RuleStates() {
		states[s.ID] = s.State
	}
	if got := join([]string{states["R5"], states["R8"], states["R11"], states["R14"]}); got != "pass, fail, fail, masked" {
		t.Error(got)
	}
}

func TestJUnitIsRedUnlessTheRunPasses(t *testing.T) {
	unsure := sampleCheck("a.b", Inconclusive)
	unsure.Level = Should
	for name, r := range map[string]*Report{
		"pass":         passing(unsure, sampleCheck("a.c", Warn), sampleCheck("a.d", Waived), sampleCheck("a.e", Skipped)),
		"fail":         passing(sampleCheck("a.b", Fail)),
		"strict":       changed(passing(sampleCheck("a.b", Warn)), func(r *Report) { r.Settings.Strict = true }),
		"inconclusive": passing(sampleCheck("a.b", Inconclusive)),
		"stopped":      changed(passing(), func(r *Report) { r.Stopped = "interrupted" }),
		"shallow":      changed(passing(), func(r *Report) { r.Settings.Require = []Depth{Logs} }),
		"no checks":    sample(),
		"all skipped":  sample(sampleCheck("a.b", Skipped)),
	} {
		var run junitRun
		if err := xml.Unmarshal([]byte(render(t, "junit", r)), &run); err != nil {
			t.Fatal(err)
		}
		red := slices.DeleteFunc(slices.Clone(run.Suite.Cases), func(c junitCase) bool {
			return (c.Failure == nil || c.Failure.Message == "") && (c.Error == nil || c.Error.Message == "")
		})
		if (len(red) == 0) != (name == "pass") || run.Failures+run.Errors != len(red) || run.Tests != len(run.Suite.Cases) {
			t.Errorf("%s: %+v", name, run)
		}
	}
}

func TestWaive(t *testing.T) {
	lastMoment := time.Date(2026, 3, 2, 23, 59, 59, 0, time.UTC)
	for _, c := range []struct {
		status      Status
		id, expires string
		want        Status
		note        string
	}{
		{Fail, "a.b", "", Waived, "waived with no expiry"},
		{Warn, "a.b", "2026-03-02", Waived, "waived until 2026-03-02"},
		{Fail, "a.b", "2026-03-01", Fail, "expired on 2026-03-01"},
		{Fail, "a.b", "soon", Fail, ""},
		{Pass, "a.b", "", Pass, "now passes, so remove its waiver"},
		{Inconclusive, "a.b", "", Inconclusive, ""},
		{Skipped, "a.b", "", Skipped, ""},
		{Fail, "a", "", Fail, ""},
		{Fail, "a.*", "", Fail, ""},
	} {
		r := passing(sampleCheck("a.b", c.status))
		Waive(r, []Waiver{{Check: c.id, Reason: "known", Expires: c.expires}}, lastMoment)
		if Conclude(r); r.Checks[1].Status != c.want {
			t.Errorf("%+v: got %s", c, r.Checks[1].Status)
		}
		for _, format := range []string{"terminal", "html", "markdown"} {
			wantText(t, render(t, format, r), c.note)
		}
	}
}

func TestPlotsAreToScale(t *testing.T) {
	r := passing()
	r.Load = sampleLoad(4)
	r.Load.Timeline = []Interval{
		{LengthMs: 1000, Sent: 100, P50Ms: 2, P99Ms: 4},
		{AtMs: 1000, LengthMs: 1000, Sent: 50, P50Ms: 2, P99Ms: 4},
	}
	plots := page{view: newView(r)}.Plots()
	if len(plots) != 3 || !slices.Equal(plots[0].Lines, []plotLine{{"sent", "120.5,65.3 257.5,120.7"}}) {
		t.Errorf("%+v", plots)
	}
}

package reporting

import (
	"encoding/xml"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"github.com/hookcert/hookcert/internal/wording"
	. "github.com/hookcert/hookcert/reports"
)

// oneBug has 19 failures with one cause.
func oneBug() *Report {
	failures := manyChecks(19, "duplicate", Fail)
	return changed(seeingMoney(failures...), func(r *Report) { r.Findings = []Cause{sampleCause(each(failures, idOf)...)} })
}

func TestEveryOutputLeadsWithTheFinding(t *testing.T) {
	for _, kind := range []Kind{KindCertify, KindFuzz, KindReplay, KindLoad} {
		r := changed(oneBug(), func(r *Report) { r.Kind = kind })
		for format := range writers {
			out := render(t, format, r)
			title, check := strings.Index(out, r.Findings[0].Title), strings.Index(out, "the retry was applied again")
			if format != "sign-off" && (title < 0 || check >= 0 && check < title) {
				t.Errorf("%s of %s does not lead with the finding", format, kind)
			}
			if strings.Contains(out, "its own line") != (format == "terminal") {
				t.Errorf("the receiver's log is wrongly in or out of %s", format)
			}
		}
	}
}

func TestOneBugFitsOneScreen(t *testing.T) {
	r := oneBug()
	r.Checks = append(r.Checks, sampleCheck("log.secret", Skipped), sampleCheck("conflict.refused", Warn))
	r.Findings = append(r.Findings, Cause{ID: "advice", Level: Should, Title: "A conflict is accepted", Checks: []string{"conflict.refused"}})
	r.Checks[2].Evidence = append(make([]Step, 30), r.Checks[2].Evidence...)
	r.Notes = []string{strings.Repeat("A long note. ", 20)}
	for _, load := range []*Load{nil, sampleLoad(4)} {
		r.Load = load
		out, rows := render(t, "terminal", r), 0
		for line := range strings.Lines(out) {
			rows += 1 + max(ansi.StringWidth(line)-1, 0)/80
		}
		if rows > 40 {
			t.Errorf("%d rows:\n%s", rows, out)
		}
		f := r.Findings[0]
		wantText(t, out, f.Title, f.When[0], f.Stake, f.Fix, "inferred", "R8", "+20.00, expected +10.00", r.Checks[2].Rerun, "18 checks", "A conflict is accepted")
	}
}

func TestAFullScreenKeepsTheOrdersThatStayPending(t *testing.T) {
	r := oneBug()
	r.Notes = []string{
		r.Messages.Tell(wording.Say("orders-not-closed", 1, "hc1o5")), strings.Repeat("A long note. ", 400), r.Messages.Tell(wording.Say("starts-not-closed", 1, "hc1u7")),
	}
	r.Findings[0].Fix = strings.Repeat("A long fix. ", 200)
	out := render(t, "terminal", r)
	wantText(t, out, "hc1o5", "hc1u7")
	if strings.Contains(out, "A long note") {
		t.Errorf("the screen was not full:\n%s", out)
	}
}

func TestChecksOutsideFindingsAreShownAsChecks(t *testing.T) {
	r := oneBug()
	r.Checks = append(r.Checks, sampleCheck("money.floats", Fail))
	wantText(t, render(t, "terminal", r), "Finding 1 of 1", "FAIL money.floats (must) Checks that")
	wantText(t, render(t, "markdown", r), "1 thing must be fixed. 1 check failed.", "### Failed: money.floats")
}

func TestAWaiverTakesOnlyItsCheckOutOfTheFinding(t *testing.T) {
	r := oneBug()
	Waive(r, []Waiver{{Check: "duplicate.case-0"}}, sampleStart)
	Conclude(r)
	if f := r.Findings[0]; r.Verdict != VerdictFail || len(f.Checks) != 18 || f.Lead != "duplicate.case-1" || !strings.HasSuffix(f.Rerun, f.Lead) {
		t.Fatalf("%s, %+v", r.Verdict, f)
	}
	Waive(r, each(r.Findings[0].Checks, func(id string) Waiver { return Waiver{Check: id} }), sampleStart)
	Conclude(r)
	wantText(t, render(t, "json", r), `"verdict": "pass"`, `"findings": [],`)
}

func TestJUnitNamesEachCasesFinding(t *testing.T) {
	r := oneBug()
	var run junitRun
	if err := xml.Unmarshal([]byte(render(t, "junit", r)), &run); err != nil || len(run.Suite.Cases) != len(r.Checks) {
		t.Fatal(err, len(run.Suite.Cases))
	}
	for _, c := range run.Suite.Cases[2:] {
		wantText(t, c.Failure.Text, "(repeat-applied)", r.Findings[0].Fix)
	}
}

func TestMergeGivesEachCheckOneFinding(t *testing.T) {
	run := func(id string, when []string, checks ...string) *Report {
		r := seeingMoney(each(checks, func(id string) Check { return sampleCheck(id, Fail) })...)
		if id != "" {
			r.Findings = []Cause{{ID: id, Level: Must, Title: r.Messages.Tell(wording.Say("number", len(checks))), When: when, Lead: checks[0], Checks: checks}}
		}
		return r
	}
	m := mustMerge(t, run("twice", []string{"at once", "IN"}, "a.a", "a.b"), run("lost", nil, "a.b", "a.c"), run("twice", []string{"IN"}, "a.d"), run("", nil, "a.e", "a.a"))
	got := each(m.Findings, func(f Cause) string { return f.ID + " " + f.Lead + " " + join(f.Checks) + " " + join(f.When) })
	if want := []string{"twice a.a a.a, a.b, a.d IN", "lost a.c a.c ", "unexplained a.e a.e "}; !slices.Equal(got, want) {
		t.Errorf("%q", got)
	}
	if m.Messages.Told("2").Code != "number" {
		t.Errorf("the messages are lost: %v", m.Messages)
	}
	if old := mustMerge(t, run("", nil, "a.a"), run("", nil, "a.b")); len(old.Findings) > 0 {
		t.Errorf("a guess: %v", old.Findings)
	}
}

func TestFindingsWithOneIDAreToldApartByTheirChecks(t *testing.T) {
	run := func(checks ...string) *Report {
		r := seeingMoney(each(checks, func(id string) Check { return sampleCheck(id, Fail) })...)
		for _, id := range checks {
			f := Cause{ID: "lost", Level: Must, Title: "Lost in " + id, When: []string{id}, Lead: id, Checks: []string{id}}
			r.Findings = append(r.Findings, f)
		}
		return r
	}
	merged := mustMerge(t, run("a.a", "a.b"), run("a.b", "a.a"))
	if got := each(merged.Findings, func(f Cause) string { return join(f.When) }); join(got) != "a.a, a.b" {
		t.Errorf("%q", got)
	}
	var out strings.Builder
	if d, err := Compare(run("a.a"), run("a.b")); err != nil || d.WriteTerminal(&out, Terminal{}) != nil {
		t.Fatal(err)
	}
	wantText(t, out.String(), "New findings - Lost in a.b")
}

func TestDiffSaysWhatBecameOfEachFinding(t *testing.T) {
	noFindings := changed(oneBug(), func(r *Report) { r.Findings = nil })
	for want, pair := range map[string][2]*Report{
		"New findings - A repeated":               {seeingMoney(), oneBug()},
		"Findings that remain - A repeated":       {oneBug(), oneBug()},
		"Findings that remain - A repeated event": {noFindings, oneBug()},
		"Findings that were fixed - A repeated":   {oneBug(), seeingMoney(manyChecks(19, "duplicate", Pass)...)},
		"not seen to be fixed - A repeated":       {oneBug(), seeingMoney(manyChecks(19, "duplicate", Skipped)...)},
	} {
		var out strings.Builder
		if d, err := Compare(pair[0], pair[1]); err != nil || d.WriteTerminal(&out, Terminal{}) != nil {
			t.Fatal(err)
		}
		wantText(t, out.String(), want)
	}
}

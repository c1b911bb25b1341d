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
	"time"

	"github.com/natefinch/atomic"

	"github.com/hookcert/hookcert/internal/engine/history"
	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/engine/runner"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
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
	session := s.session
	for _, status := range []reports.Status{reports.Skipped, reports.Inconclusive} {
		if t := s.unjudged[status]; t.count > 0 {
			session.Note("histories-unjudged", t.count, s.attempted(), t.reason)
		}
	}
	if s.judgedOfLoop > 0 {
		session.Note("loop-searched", s.judgedOfLoop)
	}
	if session.API == nil && session.Config.Outage != nil {
		session.Note("outage-needs-api")
	}
	if s.judged > 0 && !session.Receiver.KnowsOrders && !session.Receiver.TakesFunds {
		session.Note("only-warnings-sent")
	}
	if s.judged > 0 && s.judged < fewHistories && len(s.inquiry.findings) == 0 {
		session.Note("few-histories", fewHistories, s.judged)
	}
	c := runner.Conclusion{
		Kind: reports.KindFuzz, Fuzz: &reports.Fuzz{Histories: s.judged},
		Finished: session.Stopped().Code == capReached && s.judged > 0,
	}
	if c.Finished {
		session.Note("histories-cut-short")
	}
	findings := s.inquiry.findings
	slices.SortStableFunc(findings, func(a, b *finding) int {
		return cmp.Or(cmp.Compare(a.symptom.level, b.symptom.level), cmp.Compare(a.foundAt, b.foundAt))
	})
	var words []wording.Message
	for _, f := range findings {
		outcome, told := f.outcome()
		c.Outcomes, words = append(c.Outcomes, outcome), append(words, told...)
		c.Fuzz.Findings = append(c.Fuzz.Findings, reports.Finding{
			Check: f.id(), Steps: f.script.length(), Seen: f.seen, FoundAtMs: f.foundAt.Milliseconds(), Reproduced: f.reproduced,
			Tries: f.tries,
		})
	}
	if _, must := s.inquiry.count(); !must {
		c.Outcomes = append(c.Outcomes, s.summary())
	}
	result := &Result{Report: s.conclude(c, words...)}
	for i, f := range findings {
		result.cases = append(result.cases, f.saved(result.Report.Checks[i]))
	}
	return result
}

func (s *search) attempted() int {
	return s.judged + s.unjudged[reports.Skipped].count + s.unjudged[reports.Inconclusive].count
}

// summary is the check that passes when no history broke a must, and enough of them could be judged.
func (s *search) summary() judge.Outcome {
	check := reports.Check{
		ID: "fuzz.histories", Rules: []string{"R6", "R8", "R10"}, Depth: reports.Responses,
		TookMs: s.session.Elapsed(time.Now()),
	}.Worded("fuzz.histories")
	if s.judgedOfLoop > 0 {
		check.Rules = append(check.Rules, "R19", "R20", "R21")
	}
	verdict := judge.Verdict{Status: reports.Inconclusive, Level: reports.Must}
	switch lost, stopped := s.unjudged[reports.Inconclusive], s.session.Stopped(); {
	case s.judged == 0:
		verdict.Message = wording.First(stopped, lost.reason, s.unjudged[reports.Skipped].reason, wording.Say("no-history"))
	case !s.unrestarted.IsZero():
		verdict.Message = wording.Say("restarts-unjudged", s.unrestarted)
	case !s.unstarted.IsZero():
		verdict.Message = wording.Say("loop-unjudged", s.unstarted)
	case !s.inquiry.unconfirmed.IsZero():
		verdict.Message = wording.Say("late-once", s.inquiry.unconfirmed)
	case lost.count*10 > s.attempted():
		verdict.Message = wording.Say("many-unjudged", lost.reason)
	default:
		verdict.Status, verdict.Message = reports.Pass, wording.Say("histories-right", s.judged)
		if !s.session.Receiver.ShowsMoney {
			verdict.Message = wording.Join("semicolon", verdict.Message, wording.Say("passed-unseen"))
		}
	}
	return judge.Outcome{Check: check, Verdict: verdict}
}

// outcome also returns the messages behind the check's texts.
func (f *finding) outcome() (judge.Outcome, []wording.Message) {
	check := reports.Check{
		ID: f.id(), Rules: f.symptom.rules, Depth: f.symptom.depth, TookMs: f.played.took.Milliseconds(),
	}.Worded("fuzz." + f.symptom.name)
	sends, fix := f.script.Synopsis(), check.Told("fix")
	if slices.Contains(f.traits, "amount") || slices.Contains(f.traits, "balance") {
		fix = wording.Say("fix-or-set-amounts", fix)
	}
	check.Sends, check.Fix = sends.String(), fix.String()
	seen := f.played.symptoms[f.symptom]
	verdict := judge.Verdict{Status: reports.Fail, Level: f.symptom.level, Message: seen.Told(), Symptom: &seen}
	if verdict.Level == reports.Should {
		verdict.Status = reports.Warn
	}
	o := judge.Outcome{
		Check: check, Verdict: verdict, Evidence: f.played.evidence, Result: f.played.result,
		Smallest: f.smallest, Losses: f.losses,
	}
	o.Check.Rules = rulesOf(f.symptom, o)
	return o, []wording.Message{sends, fix}
}

func (f *finding) saved(check reports.Check) savedCase {
	folder := "cases"
	if check.Level == reports.Should {
		folder = "warnings"
	}
	sum := sha256.Sum256(f.script.saved(nil))
	origin := &history.Origin{
		ID: check.ID, Message: check.Message, NeedsProbe: check.Depth != reports.Responses, Reproduced: f.reproduced,
		Tries: f.tries,
	}
	return savedCase{
		fmt.Sprintf("%s/%s-%x.json", folder, strings.TrimPrefix(check.ID, "fuzz."), sum[:3]), f.script.saved(origin),
	}
}

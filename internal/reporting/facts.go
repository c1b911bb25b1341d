package reporting

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hookcert/hookcert/internal/wording"
	. "github.com/hookcert/hookcert/reports"
)

// fact is a labelled value. Key is the same in every language.
type fact struct{ Key, Name, Value string }

// facts labels each value by the key before it, and leaves out the empty ones.
func (v voice) facts(keysAndValues ...string) (facts []fact) {
	for pair := range slices.Chunk(keysAndValues, 2) {
		if pair[1] != "" {
			facts = append(facts, fact{pair[0], v.Say("label." + pair[0]), pair[1]})
		}
	}
	return facts
}

// RunFacts say who was tested, when and with what.
func (v *view) RunFacts() []fact {
	return v.facts("target", v.Target, "partner", v.Identity(), "witness", v.Witness(),
		"started", v.moment(v.Started), "took", millis(v.tookMs()),
		"version", v.Version, "seed", strconv.FormatInt(v.Seed, 10), "profile", v.Settings.Profile)
}

// SettingFacts are the settings that affect a verdict.
func (v *view) SettingFacts() []fact {
	s := v.Settings
	rate, strict := v.Say("setting.no-limit"), v.Say("setting.no")
	var amounts, linger string
	if s.Rate > 0 {
		rate = v.Say("setting.rate", v.perSecond(s.Rate))
	}
	if s.Strict {
		strict = v.Say("setting.yes")
	}
	if s.Amounts.Max != "" {
		amounts = v.language.Say(s.Amounts.Message())
	}
	if s.LingerMs > 0 {
		linger = millis(s.LingerMs)
	}
	return v.facts("window", millis(s.WindowMs), "timeout", millis(s.TimeoutMs), "deadline", millis(s.DeadlineMs),
		"settle", millis(s.SettleMs), "linger", linger, "rate", rate, "connections", strconv.Itoa(s.Connections),
		"amounts", amounts, "probe", cmp.Or(s.Probe, v.Say("report.none")), "instances", v.List(s.Instances),
		"nonce-policy", s.NoncePolicy, "require", v.depthList(s.Require), "only", v.List(s.Only),
		"skip", v.List(s.Skip), "strict", strict)
}

// Identity is the partner in one phrase.
func (v *view) Identity() string {
	if v.Partner == (Partner{}) {
		return v.Say("report.unknown")
	}
	return v.partnerName() + ", " + v.Partner.Environment
}

func (v *view) partnerName() string { return fmt.Sprintf("%s (%d)", v.Partner.Code, v.Partner.ID) }

func (v voice) moment(t time.Time) string {
	if t.IsZero() {
		return v.Say("report.unknown")
	}
	return t.UTC().Format("2006-01-02 15:04 UTC")
}

func (v *view) tookMs() int64 {
	if v.Started.IsZero() {
		return 0
	}
	return max(0, v.Finished.Sub(v.Started).Milliseconds())
}

// found says how the fuzzer came upon a check's story, if it did.
func (v *view) found(c Check) string {
	f, ok := v.stories[c.ID]
	if !ok {
		return ""
	}
	parts := []string{v.Say("found.steps", f.Steps)}
	if v.Kind == KindFuzz {
		parts = append(parts, v.Say("found.seen", f.Seen, millis(f.FoundAtMs)))
	}
	if f.Tries > 0 {
		parts = append(parts, v.Say("found.reproduced", f.Reproduced, f.Tries))
	}
	if f.Case != "" {
		return v.Say("found.saved", v.List(parts), f.Case)
	}
	return v.List(parts)
}

// FuzzSummary sums up a fuzz or replay run.
func (v *view) FuzzSummary() string {
	return v.Say("figures.fuzz", wording.Say("count.histories", v.Fuzz.Histories),
		wording.Say("count.deliveries", v.Fuzz.Deliveries),
		wording.Say("count.findings", cmp.Or(len(v.Causes), len(v.Fuzz.Findings))))
}

// CreatedSummary sums up what the run left behind.
func (v *view) CreatedSummary() string {
	c := v.Created
	if c == nil || c.UserCount+c.OrderCount == 0 {
		return ""
	}
	users, orders := wording.Say("count.users", c.UserCount), wording.Say("count.orders", c.OrderCount)
	parts := []string{v.Say("created.made", users, orders)}
	if len(c.Users) > 0 && !strings.HasPrefix(c.Users[0], c.Prefix) {
		parts = append(parts, v.Say("created.listed"))
	} else if c.Prefix != "" {
		parts = append(parts, v.Say("created.prefix", c.Prefix))
	}
	if c.Retired > 0 {
		parts = append(parts, v.Say("created.retired", wording.Say("count.users", c.Retired)))
	}
	return v.joinWith("blank", parts)
}

func (v *view) allNotes() []string {
	if created := v.CreatedSummary(); created != "" {
		return append(slices.Clip(v.Notes), created)
	}
	return v.Notes
}

// waiverAndResult tells a waiver, and what the check found if that was excused.
func (v voice) waiverAndResult(c Check) string {
	if c.Status == Waived && c.Message != "" {
		return v.Say("waiver.found", v.WaiverNote(c), c.Message)
	}
	return v.WaiverNote(c)
}

// ExpectedHeader heads the table for the partner to confirm.
func (v voice) ExpectedHeader() []string {
	return []string{v.Say("column.user"), v.Say("column.transfer"), v.Say("column.status"), v.Say("column.change")}
}

// Audit is a load run's check of the money.
func (v *view) Audit() Check {
	if at := slices.IndexFunc(v.Checks, func(c Check) bool { return c.ID == "load.audit" }); at >= 0 {
		return v.Checks[at]
	}
	return Check{Status: Skipped}
}

// AuditFacts is the outcome of the audit, as a figure.
func (v *view) AuditFacts() []fact {
	if status := v.Audit().Status; status != Skipped {
		return v.facts("audit", v.Say("state."+string(status)))
	}
	return v.facts("audit", v.Say("state.unchecked"))
}

// LoadFacts are the figures of a load run.
func (v *view) LoadFacts() []fact {
	l := v.Load
	return v.facts("requests", v.Say("number", l.Sent), "errors", v.Say("number", errorsOf(l)),
		"per-second", v.perSecond(l.PerSecond), "p50", millis(l.P50Ms), "p90", millis(l.P90Ms), "p99", millis(l.P99Ms),
		"p999", millis(l.P999Ms), "slowest", millis(l.MaxMs))
}

func (v voice) perSecond(rate float64) string {
	if rate < 100 {
		return fmt.Sprintf("%.3g", rate)
	}
	return v.Say("number", int64(rate+0.5))
}

// LoadSummary tells how a load run was answered.
func (v *view) LoadSummary() string {
	var answers []string
	for status, n := range v.Load.Statuses {
		answers = append(answers, status+" ("+v.Say("number", n)+")")
	}
	slices.Sort(answers)
	return v.Say("figures.load", v.Load.Duplicates, millis(v.Load.DurationMs),
		cmp.Or(v.List(answers), v.Say("report.none")))
}

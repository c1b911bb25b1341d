package profile

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hookcert/hookcert/internal/reporting"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites/target"
)

const terms = `format: 1
name: go-live
require: [responses, effects]
max-window: 120s
max-timeout: 3s
min-settle: 4s
max-age: 30d
environment: SIMULATED
may-waive: [warning, "log.*"]
may-not-skip:
  - duplicate.retry
`

var (
	now       = time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)
	catalogue = []reports.Check{
		{ID: "signature.absent", Depth: reports.Responses, Level: reports.Must}, {ID: "duplicate.retry", Depth: reports.Effects, Level: reports.Should},
		{ID: "warning.once", Depth: reports.Effects, Level: reports.Should}, {ID: "log.secret", Depth: reports.Logs, Level: reports.Should},
	}
)

func mustParse(t *testing.T, text string) *Profile {
	t.Helper()
	p, err := parse("p.yaml", []byte(text), catalogue)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func edited(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(terms) }

func TestProfilesAsPeopleTypeThem(t *testing.T) {
	for _, text := range []string{
		"\ufeff" + terms, edited("\n", "\r\n"), "# ours\n---\n" + terms + "---\n", edited("SIMULATED", "simulated", "effects", "Effects"),
		edited("[responses, effects]", "responses, effects"), edited("120s", "2m", "30d", "720h", "4s", "4 s"),
	} {
		if got := mustParse(t, text); !reflect.DeepEqual(got, mustParse(t, terms)) {
			t.Errorf("%q was read as %+v", text, got)
		}
	}
}

func TestMistakesGetALineAndASuggestion(t *testing.T) {
	for want, text := range map[string]string{
		`p.yaml:4: unknown key "max_window"; did you mean max-window?`:                             edited("max-window", "max_window"),
		`p.yaml:3: require: there is no depth "efects"; did you mean effects?`:                     edited("effects", "efects"),
		`p.yaml:11: may-not-skip: "duplicate.rety" matches no check; did you mean duplicate.retry`: edited("retry", "rety"),
		"p.yaml:4: max-window: must be a time with a unit":                                         edited("120s", "120"),
		"p.yaml:4: max-window: must be at least 1s":                                                edited("120s", "0s"),
		"p.yaml:6: min-settle: must be at least 0s":                                                edited("4s", "-4s"),
		"p.yaml:7: max-age: is empty":                                                              edited("30d", ""),
		"p.yaml:8: environment: must be":                                                           edited("SIMULATED", "staging"),
		"p.yaml:12: name is already set on line 2":                                                 terms + "name: other\n",
		"p.yaml:12: a second document":                                                             terms + "---\nname: other\n",
		"upgrade hookcert":                                                                         "later: true\n" + edited("format: 1", "format: 2"),
		"the format is missing":                                                                    edited("format: 1\n", ""),
		"the name is missing":                                                                      "format: 1",
		"p.yaml:12: min-amounts: takes places and max":                                             terms + "min-amounts: 100\n",
		"p.yaml:13: min-amounts: places must be":                                                   terms + "min-amounts:\n  places: 9\n",
		"p.yaml:12: min-amounts: max must be an amount":                                            terms + "min-amounts: {max: 1e999999999}\n",
		`unknown key "000"`:                                                                        terms + "min-amounts: {max: 10,000}\n",
		"did you mean no-reverse-orders?":                                                          terms + "allow: no-reverse-order\n",
		"not a profile":                                                                            "",
		"put quotes around":                                                                        edited(`"log.*"`, "*.secret"),
	} {
		if _, err := parse("p.yaml", []byte(text), catalogue); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestApplyOnlyTightens(t *testing.T) {
	c := target.New("http://localhost/", "secret")
	c.Require, c.Waivers = []reports.Depth{reports.Effects}, []reports.Waiver{{Check: "warning.once"}, {Check: "log.secret"}}
	if err := mustParse(t, terms).Apply(&c); err != nil || c.Window != 2*time.Minute || c.Timeout != 3*time.Second || c.Settle != 4*time.Second ||
		!slices.Equal(c.Require, []reports.Depth{reports.Effects, reports.Responses}) {
		t.Fatalf("%+v, %v", c, err)
	}
	c.Window, c.Settle = time.Minute, time.Minute
	if err := mustParse(t, terms).Apply(&c); err != nil || c.Window != time.Minute || c.Settle != time.Minute {
		t.Fatalf("%+v, %v", c, err)
	}
}

func TestApplyRefuses(t *testing.T) {
	for want, change := range map[string]func(*target.Config){
		"allow: [nonce-replay]":        func(c *target.Config) { c.NoncePolicy = target.NonceReplay },
		"remove --only":                func(c *target.Config) { c.Only = []string{"log"} },
		"needs a complete run":         func(c *target.Config) { c.Skip = []string{"log"} },
		`"duplicate.retry" be waived`:  func(c *target.Config) { c.Waivers = []reports.Waiver{{Check: "duplicate.retry"}} },
		"pass --environment SIMULATED": func(c *target.Config) { c.Partner.Environment = "PRODUCTION" },
	} {
		c := target.New("http://localhost/", "secret")
		change(&c)
		if err := mustParse(t, terms).Apply(&c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func goodReport() *reports.Report {
	r := &reports.Report{
		Kind: reports.KindCertify, Depths: []reports.Depth{reports.Responses, reports.Effects}, Partner: reports.Partner{Environment: "SIMULATED"},
		Started: now.AddDate(0, 0, -30), Settings: reports.Settings{WindowMs: 120_000, TimeoutMs: 3000, SettleMs: 4000, Probe: "native"}, Checks: slices.Clone(catalogue),
	}
	r.Tried = &reports.Tried{Aspects: reporting.OrderKinds(), Amounts: reporting.UsualAmounts()}
	for i, status := range []reports.Status{reports.Pass, reports.Pass, reports.Waived, reports.Skipped} {
		r.Checks[i].Status, r.Checks[i].Level = status, catalogue[i].Level
	}
	r.Checks[2].Waiver = &reports.Waiver{Expires: "2026-03-02"}
	reporting.Conclude(r)
	return r
}

func startsWith(reason wording.Message, start string) bool {
	return strings.HasPrefix(reason.String(), start)
}

func TestVerifyListsEveryReason(t *testing.T) {
	p := mustParse(t, terms)
	if why := p.Verify(goodReport(), now); len(why) > 0 {
		t.Fatalf("a report at every limit is rejected: %q", why)
	}
	for want, change := range map[string]func(*reports.Report){
		"not a certify report":                           func(r *reports.Report) { r.Kind = reports.KindFuzz },
		"not a pass|failed: signature":                   func(r *reports.Report) { r.Checks[0].Status = reports.Fail },
		"not a pass|stopped early":                       func(r *reports.Report) { r.Stopped = "interrupted" },
		"not a pass|inconclusive: signature|too shallow": func(r *reports.Report) { r.Checks[0].Status = reports.Inconclusive },
		"filtered|filtered":                              func(r *reports.Report) { r.Settings.Only, r.Settings.Skip = []string{"a"}, []string{"b"} },
		"too shallow":                                    func(r *reports.Report) { r.Depths = r.Depths[:1] },
		"too lax: --window|too lax: --settle":            func(r *reports.Report) { r.Settings.WindowMs++; r.Settings.SettleMs-- },
		"too lax: --timeout":                             func(r *reports.Report) { r.Settings.TimeoutMs++ },
		"too lax: it does not say":                       func(r *reports.Report) { r.Settings.WindowMs = 0 },
		"wrong environment":                              func(r *reports.Report) { r.Partner.Environment = "PRODUCTION" },
		"too old":                                        func(r *reports.Report) { r.Started = r.Started.Add(-time.Second) },
		"dated in the future":                            func(r *reports.Report) { r.Started = now.Add(time.Hour) },
		"too narrow: it tried":                           func(r *reports.Report) { r.Tried.Amounts.Places-- },
		"too narrow: it tried amounts":                   func(r *reports.Report) { r.Tried.Amounts.Max = "1e999999999" },
		"left out: it tried no OUT":                      func(r *reports.Report) { r.Tried.Aspects = r.Tried.Aspects[1:] },
		"not recorded":                                   func(r *reports.Report) { r.Tried = nil },
		"undated":                                        func(r *reports.Report) { r.Started = time.Time{} },
		"expired waiver":                                 func(r *reports.Report) { r.Checks[2].Waiver.Expires = "2026-03-01" },
		"forbidden waiver":                               func(r *reports.Report) { r.Checks[0].Status, r.Checks[0].Waiver = reports.Waived, &reports.Waiver{} },
		"skipped, which|too shallow: it claims":          func(r *reports.Report) { r.Checks[1].Status, r.Checks[2].Status = reports.Skipped, reports.Skipped },
		"built-in partner":                               func(r *reports.Report) { r.BuiltIn = true },
		"too lax: it was run with --nonce":               func(r *reports.Report) { r.Settings.NoncePolicy = "replay" },
		"the partner's word":                             func(r *reports.Report) { r.MoneySeenBy = reports.SeenByPartner },
		"too shallow: it claims the depth logs":          func(r *reports.Report) { r.Depths = append(r.Depths, reports.Logs) },
		"too shallow: it claims the depth eff":           func(r *reports.Report) { r.Settings.Probe = "fixtures" },
		"edited: these checks are listed":                func(r *reports.Report) { r.Checks = append(r.Checks, r.Checks[0]) },
		"edited: these checks read as":                   func(r *reports.Report) { r.Checks[0].Evidence = []reports.Step{{Wrong: true}} },
		"checks changed: these have":                     func(r *reports.Report) { r.Checks[0].Level = reports.Should },
		"checks changed: these":                          func(r *reports.Report) { r.Checks[3].Depth = reports.Responses },
		"checks changed: th":                             func(r *reports.Report) { r.Checks[0].Status, r.Checks[0].Level = reports.Warn, reports.Should },
		"checks changed|too shallow":                     func(r *reports.Report) { r.Checks[0].Own = true },
		"checks missing|too shallow":                     func(r *reports.Report) { r.Checks = r.Checks[1:] },
	} {
		r := goodReport()
		change(r)
		reporting.Conclude(r)
		if why := p.Verify(r, now); !slices.EqualFunc(why, strings.Split(want, "|"), startsWith) {
			t.Errorf("got %q, want %s", why, want)
		}
	}
}

func TestVerifyAcceptsWhatTheProfileAllows(t *testing.T) {
	r := goodReport()
	r.Settings.NoncePolicy, r.MoneySeenBy = "replay", reports.SeenByPartner
	// A must that broke only its advice.
	r.Checks[0].Status, r.Checks[0].Level = reports.Warn, reports.Should
	r.Findings = []reports.Cause{{Level: reports.Should, Checks: []string{r.Checks[0].ID}}}
	if why := mustParse(t, terms+"allow: [nonce-replay, partner-word]").Verify(r, now); len(why) > 0 {
		t.Errorf("rejected: %q", why)
	}
	why := mustParse(t, terms+"must-try: [crash, outage]\nmin-linger: 1m").Verify(goodReport(), now)
	if !slices.EqualFunc(why, []string{"too lax: --linger", "too shallow: no crash", "too shallow: no outage"}, startsWith) {
		t.Errorf("got %q", why)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(terms))
	f.Add([]byte("format: 1\nname: &a x\nrequire: *a\n? [a]\n: b"))
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := parse("p.yaml", data, catalogue)
		if err != nil && (!strings.HasPrefix(err.Error(), "p.yaml:") || strings.ContainsAny(err.Error(), "\n\x1b")) {
			t.Fatalf("not one line that names the file: %q", err)
		}
		if err == nil && len(p.Verify(&reports.Report{}, now)) == 0 {
			t.Fatal("an empty report is accepted")
		}
	})
}

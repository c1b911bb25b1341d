package reporting

import (
	"slices"
	"strings"

	"github.com/hookcert/hookcert/internal/wording"
	. "github.com/hookcert/hookcert/reports"
)

// outcome is the verdict as readers see it. The constants are in the order that needs attention.
type outcome int

const (
	rejected outcome = iota
	failed
	inconclusive
	passed
	certified
)

func (o outcome) code() string {
	return [...]string{"rejected", "failed", "inconclusive", "passed", "certified"}[o]
}

func (v *view) outcome() outcome {
	switch {
	case certifies(v.Report, v.Seen):
		return certified
	case v.Verdict == VerdictPass:
		return passed
	case v.Verdict == VerdictFail:
		return failed
	}
	return inconclusive
}

// Headline is the verdict in a word.
func (v *view) Headline() string { return v.Say("headline." + v.outcome().code()) }

// Scope follows the headline wherever it stands: the depths that it speaks for, and what a reader must not miss.
func (v *view) Scope() string {
	if v.BuiltIn {
		return v.Say("semicolon", v.reach(), wording.Say("remark.built-in"))
	}
	return v.reach()
}

// attested is the verdict as a sentence, which says on whose word it stands.
func (v *view) attested() string {
	return v.Say("report.attested", wording.Say("headline", v.Headline(), v.reach()))
}

func (v *view) reach() string {
	var parts []string
	at := v.Seen.Judged
	switch v.outcome() {
	case certified:
		at = v.Seen.Whole
		if len(at) < len(v.Seen.Judged) {
			parts = append(parts, v.Say("scope.in-part", v.depthList(without(v.Seen.Judged, at))))
		}
	case failed:
		at = v.failedDepths()
		if len(without(v.Seen.Judged, at)) > 0 {
			parts = append(parts, v.Say("scope.ran", v.depthList(v.Seen.Judged)))
		}
	}
	first := v.Say("scope.no-depth")
	if len(at) > 0 {
		first = v.Say("scope.depths", len(at), v.depthList(at))
	}
	return v.joinWith("semicolon", slices.Concat([]string{first}, parts, v.remarks()))
}

// Title is the headline with its scope.
func (v *view) Title() string { return v.Say("headline", v.Headline(), v.Scope()) }

func (v *view) depthList(depths []Depth) string {
	return v.List(each(depths, func(d Depth) string { return string(d) }))
}

// failedDepths are where the failures showed. A deeper check that was only sent fails by its status code.
func (v *view) failedDepths() []Depth {
	at := map[Depth]bool{}
	for _, c := range v.Checks {
		if failsRun(v.Report, c) && slices.Contains(v.Seen.Judged, c.Depth) {
			at[c.Depth] = true
		} else if failsRun(v.Report, c) && c.Own && c.SawMoney {
			at[Effects] = true
		} else if failsRun(v.Report, c) {
			at[Responses] = true
		}
	}
	return slices.DeleteFunc(Depths(), func(d Depth) bool { return !at[d] })
}

// remarks qualify the verdict itself.
func (v *view) remarks() (remarks []string) {
	if n := waivedMusts(v.Report); n > 0 && v.Verdict != VerdictFail {
		remarks = append(remarks, v.Say("remark.waived", n))
	}
	if v.Load != nil && errorsOf(v.Load) > 0 {
		remarks = append(remarks, v.Say("remark.load-errors", errorsOf(v.Load), v.Load.Sent))
	}
	if v.Seen.MoneySeenBy == SeenByPartner {
		remarks = append(remarks, v.Say("remark.partners-word"))
	}
	if isComplete(v.Report) && slices.Contains(v.Seen.Judged, Recovery) && !v.Seen.Crash {
		remarks = append(remarks, v.Say("remark.no-crash"))
	}
	if v.narrowed() {
		remarks = append(remarks, v.Say("remark.not-tried", v.notTried(true)))
	}
	return remarks
}

// narrowed says that a whole run passed, but with fewer amounts or kinds of order than its depths suggest.
func (v *view) narrowed() bool {
	return v.Verdict == VerdictPass && isComplete(v.Report) && len(narrowings(v.Report, v.Seen)) > 0
}

// errorsOf counts the requests that got no 2xx.
func errorsOf(l *Load) (n int64) {
	for status, count := range l.Statuses {
		if !strings.HasPrefix(status, "2") {
			n += count
		}
	}
	return n
}

// lastLine gives the verdict, the depths and what was not checked. word is the verdict, painted.
func (v *view) lastLine(word string) string {
	at := v.Seen.Judged
	var parts []string
	if failing := v.failedDepths(); len(failing) > 0 && len(without(at, failing)) > 0 {
		at, parts = failing, []string{v.Say("scope.ran", v.depthList(at))}
	}
	first := v.Say("last.no-depth", word)
	if len(at) > 0 {
		first = v.Say("last.depths", word, v.depthList(at))
	}
	return v.joinWith("semicolon",
		slices.Concat([]string{first}, parts, v.remarks(), []string{v.Say("last.not-checked", v.NotChecked())}))
}

// Caveats say why a run is inconclusive or less than complete, apart from Stopped.
// A pass that is not certified has at least one, which says what could still be wrong and what to add.
func (v *view) Caveats() (caveats []string) {
	add := func(applies bool, m wording.Message) {
		if applies {
			caveats = append(caveats, v.language.Say(m))
		}
	}
	pass := v.Verdict == VerdictPass
	add(pass && waivedMusts(v.Report) > 0, wording.Say("caveat.waived", waivedMusts(v.Report)))
	fixtures := strings.HasPrefix(v.Settings.Probe, "fixtures")
	blind := pass && v.Seen.MoneySeenBy == ""
	add(blind && fixtures, wording.Say("caveat.no-money-fixtures"))
	add(blind && v.Settings.Probe == "", wording.Say("caveat.no-money"))
	add(blind && !fixtures && v.Settings.Probe != "", wording.Say("caveat.no-money-judged"))
	add(pass && v.Seen.MoneySeenBy == SeenByPartner, wording.Say("caveat.partners-word"))
	for _, d := range without(v.Settings.Require, v.Seen.Judged) {
		add(true, wording.Say("caveat.required", d, v.whyNot(d)))
	}
	add(v.Stopped == "" && v.Total.Inconclusive > 0, wording.Say("caveat.unsure", v.Total.Inconclusive))
	add(v.Stopped == "" && v.Total.Inconclusive+v.Total.judged() == 0, wording.Say("caveat.nothing-ran"))
	add(len(v.Settings.Only) > 0, wording.Say("caveat.filtered", "--only "+strings.Join(v.Settings.Only, ",")))
	add(len(v.Settings.Skip) > 0, wording.Say("caveat.filtered", "--skip "+strings.Join(v.Settings.Skip, ",")))
	for _, d := range v.Seen.Judged {
		areas := v.Seen.Unseen[d]
		add(pass && len(areas) > 0, wording.Say("caveat.unseen", d, v.List(areas)))
	}
	add(pass && !blind && fixtures && isCatalogued(v.Report) && len(v.Seen.Unseen[Effects]) > 0,
		wording.Say("caveat.fixtures"))
	add(v.Settings.Strict && v.Total.Warn > 0, wording.Say("caveat.strict"))
	add(len(caveats) == 0 && v.outcome() == passed, wording.Say("caveat.not-certify"))
	return caveats
}

// Witness says who saw the money.
func (v *view) Witness() string {
	if v.Seen.MoneySeenBy == "" {
		return v.Say("witness.nobody")
	}
	return v.Say("witness." + string(v.Seen.MoneySeenBy))
}

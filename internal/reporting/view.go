package reporting

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hookcert/hookcert/internal/wording"
	. "github.com/hookcert/hookcert/reports"
)

// pendingCodes are those of the notes on what a run has left open. The last is that of earlier releases.
var pendingCodes = []string{
	"orders-not-closed", "starts-not-closed", "fixtures-not-closed", "journal.kept", "orders-left-pending",
}

// view is a report sorted for reading, in one language, with all of its text printable.
// Every writer but JSON starts from one.
type view struct {
	*Report
	voice
	Seen  Coverage
	Total tally
	Areas []group
	// Causes are the findings. Failures and Warnings are the checks that none of them covers.
	Causes             []*finding
	Failures, Warnings []Check
	// Waivers are the checks that carry one, whether it held or not.
	Waivers []Check
	// Unsure and Skips are grouped by message.
	Unsure, Skips []group
	// leftPending holds the notes about pending orders. No output drops them for want of room.
	leftPending []string
	// leftOut are the parts that passed checks could not try.
	leftOut []string
	causeOf map[string]*finding
	stories map[string]Finding
}

func newView(r *Report) *view {
	v := &view{Report: printableCopy(r), voice: voiceOf(r.Language), stories: map[string]Finding{}}
	v.hideAnswers()
	v.translate(r)
	v.Seen = CoverageOf(v.Report)
	for i, note := range r.Notes {
		if slices.Contains(pendingCodes, r.Messages[note].Code) {
			v.leftPending = append(v.leftPending, v.Notes[i])
		}
	}
	v.leftOut = v.untriedParts(r)
	v.gatherFindings(r)
	var unsure, skips []Check
	for i := range v.Checks {
		c := &v.Checks[i]
		// The diagnosis is told once, and not again for each check that it cut short.
		if !wasJudged(*c) && includes(r, r.Checks[i].Message, r.Stopped) {
			c.Message = v.Say("report.cut-short")
		}
		v.Total.add(c.Status)
		switch {
		case v.findingOf(*c) != nil:
		case failsRun(v.Report, *c):
			v.Failures = append(v.Failures, *c)
		case c.Status == Warn:
			v.Warnings = append(v.Warnings, *c)
		case c.Status == Inconclusive:
			unsure = append(unsure, *c)
		case c.Status == Skipped:
			skips = append(skips, *c)
		}
		if c.Waiver != nil {
			v.Waivers = append(v.Waivers, *c)
		}
	}
	noReason := v.Say("report.no-reason")
	message := func(c Check) string { return cmp.Or(c.Message, noReason) }
	v.Areas, v.Unsure, v.Skips = groupBy(v.Checks, areaOf), groupBy(unsure, message), groupBy(skips, message)
	if v.Fuzz != nil {
		for _, f := range v.Fuzz.Findings {
			v.stories[f.Check] = f
		}
	}
	return v
}

// includes says whether the message behind one text of the report is a part of that behind another.
func includes(r *Report, whole, part string) bool {
	return whole != "" && part != "" && r.Messages.Told(whole).Includes(r.Messages.Told(part))
}

// hideAnswers leaves out what would tell the partner of a blind run which figures are right.
func (v *view) hideAnswers() {
	if v.Confirmation == nil {
		return
	}
	v.Expected = nil
	for i, c := range v.Checks {
		if c.Status == Pass || c.Status == Skipped {
			v.Checks[i].Evidence = nil
		}
	}
}

func (v *view) translate(r *Report) {
	if v.language == English {
		return
	}
	told := map[string]string{}
	for _, c := range r.Checks {
		for _, m := range []wording.Message{c.Told("title"), c.Told("sends"), c.Told("expects"), c.Told("fix")} {
			if m.Code != "" {
				told[printable(m.String())] = v.language.Say(m)
			}
		}
	}
	for text := range r.Messages {
		told[printable(text)] = printable(v.language.Say(r.Messages.Told(text)))
	}
	for _, f := range r.Findings {
		sketch := strings.Join(f.Sketch, "\n")
		told[sketch] = strings.Join(each(strings.Split(v.language.Say(r.Messages.Told(sketch)), "\n"), printable), "\n")
	}
	eachText(v.Report, func(text *string, phrase bool) {
		if words, ok := told[*text]; ok && words != *text {
			*text = words
		} else if phrase {
			*text = v.language.Translate(*text)
		}
	})
}

// failsRun says whether the check makes the run fail.
func failsRun(r *Report, c Check) bool {
	return c.Status == Fail || c.Status == Warn && r.Settings.Strict
}

// Catalogued is isCatalogued, for the page.
func (v *view) Catalogued() bool { return isCatalogued(v.Report) }

// Certified is certifies, for the page.
func (v *view) Certified() bool { return certifies(v.Report, v.Seen) }

// columns are the statuses that a table by area shows.
func (v *view) columns() []Status {
	return slices.DeleteFunc(slices.Clone(countedOrder), func(s Status) bool {
		return s != Pass && s != Fail && *v.Total.of(s) == 0
	})
}

// voice gives the writers their words.
type voice struct{ language Language }

func voiceOf(l Language) voice { return voice{cmp.Or(l, English)} }

// Say puts a sentence of the catalogue into words.
func (v voice) Say(code string, args ...any) string {
	return v.language.Say(wording.Say(code, args...))
}

// List joins items as the language does.
func (v voice) List(items []string) string { return v.joinWith("comma", items) }

func (v voice) joinWith(code string, items []string) string {
	return strings.Join(items, v.Say(code, "", ""))
}

// StatusWord names a status.
func (v voice) StatusWord(s Status) string { return v.Say("status." + string(s)) }

// Counts sums up a tally.
func (v voice) Counts(t tally) string {
	if parts := v.countEach(t); len(parts) > 0 {
		return v.List(parts)
	}
	return v.Say("count.none")
}

func (v voice) countEach(t tally) (parts []string) {
	for _, status := range countedOrder {
		if n := *t.of(status); n > 0 {
			parts = append(parts, v.Say("count."+string(status), n))
		}
	}
	return parts
}

// Members names a few checks, or counts many by area.
func (v voice) Members(checks []Check) string {
	if len(checks) <= 4 {
		return v.List(each(checks, idOf))
	}
	areas := each(groupBy(checks, areaOf), func(area group) string {
		return fmt.Sprintf("%s (%d)", area.Name, len(area.Checks))
	})
	return v.Say("report.checks-by-area", len(checks), v.List(areas))
}

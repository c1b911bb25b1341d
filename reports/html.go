package reports

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	_ "embed" // The page is part of the binary.
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"
)

var (
	//go:embed page/report.html
	pageHTML string
	//go:embed page/report.css
	pageCSS string
	//go:embed page/report.js
	pageJS string
)

var pageTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("report").Funcs(template.FuncMap{
		"ms": millis[int64], "waiverNote": waiverNote, "shows": Depth.shows, "list": join[string], "words": strings.Fields,
	}).Parse(pageHTML))
})

const htmlStepLimit = 120

// page is what the template sees.
type page struct {
	*view
	Style       template.CSS
	Script      template.JS
	Policy      string
	Attestation string
}

// WriteHTML writes report.html: one file that loads nothing, and whose policy lets only its own script run.
func (r *Report) WriteHTML(w io.Writer) error {
	// A browser hashes what it has parsed, where a Windows checkout's line ends are gone.
	style, script := strings.ReplaceAll(pageCSS, "\r", ""), strings.ReplaceAll(pageJS, "\r", "")
	policy := fmt.Sprintf("default-src 'none'; style-src %s; script-src %s; base-uri 'none'; form-action 'none'", hashSource(style), hashSource(script))
	buffered := bufio.NewWriter(w)
	err := pageTemplate().Execute(buffered, page{newView(r), template.CSS(style), template.JS(script), policy, attestation})
	return cmp.Or(err, buffered.Flush())
}

func hashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// card is one check on the page.
type card struct {
	Check
	Open bool
	// Leads says that the timeline comes before the explanation.
	Leads    bool
	Details  []fact
	Timeline []shownStep
}

func (p page) card(c Check) card {
	details := slices.DeleteFunc(p.details(c), func(f fact) bool { return f.Name == "Happened" })
	if c.Status == Pass || c.Status == Skipped || c.Status == Inconclusive {
		details = slices.DeleteFunc(details, func(f fact) bool { return f.Name == "Fix" })
	}
	return card{Check: c, Leads: c.Status == Fail || c.Status == Warn, Details: details, Timeline: excerpt(c.Evidence, htmlStepLimit)}
}

// Cards opens the first few checks.
func (p page) Cards(checks []Check, open int) []card {
	full, rest := leading(checks, open)
	var cards []card
	for i, c := range slices.Concat(full, rest) {
		cards = append(cards, p.card(c))
		cards[i].Open = i < len(full)
	}
	return cards
}

// Others are the checks, by area, that are neither failures nor warnings.
func (p page) Others() []group {
	return groupBy(slices.DeleteFunc(slices.Clone(p.Checks), func(c Check) bool { return c.Status == Fail || c.Status == Warn }), areaOf)
}

// Filters count the statuses that occur.
func (p page) Filters() []fact {
	var filters []fact
	for _, status := range worstFirst {
		if n := *p.Total.of(status); n > 0 {
			filters = append(filters, fact{string(status), thousands(n)})
		}
	}
	return filters
}

type depthState struct {
	Depth
	Reached bool
}

// DepthStates lists the depths that this kind of run could reach.
func (p page) DepthStates() []depthState {
	var states []depthState
	for _, d := range Depths() {
		reached := slices.Contains(p.Depths, d)
		if reached || p.Catalogued() || d == Responses || d == Effects {
			states = append(states, depthState{d, reached})
		}
	}
	return states
}

// SettingFacts are the settings that affect a verdict.
func (p page) SettingFacts() []fact {
	s := p.Settings
	rate, amounts := "no limit", ""
	if s.Rate > 0 {
		rate = perSecond(s.Rate) + " a second"
	}
	if s.Amounts.Max != "" {
		amounts = fmt.Sprintf("%s to %s, %s", s.Amounts.Min, s.Amounts.Max, count(int(s.Amounts.Places), "place"))
	}
	return present([]fact{
		{"Window", millis(s.WindowMs)}, {"Timeout", millis(s.TimeoutMs)}, {"Deadline", millis(s.DeadlineMs)}, {"Settle", millis(s.SettleMs)},
		{"Rate", rate}, {"Connections", strconv.Itoa(s.Connections)}, {"Amounts", amounts}, {"Probe", cmp.Or(s.Probe, "none")},
		{"Required depths", join(s.Require)}, {"Only", join(s.Only)}, {"Skip", join(s.Skip)},
		{"Strict", map[bool]string{true: "yes", false: "no"}[s.Strict]},
	})
}

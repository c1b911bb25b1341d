package reporting

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"

	. "github.com/hookcert/hookcert/reports"
)

var (
	//go:embed page/*.html
	pageFiles embed.FS
	//go:embed page/report.css
	pageCSS string
	//go:embed page/report.js
	pageJS string
)

// fixedWords finds the calls of Say that have no arguments.
var fixedWords = regexp.MustCompile(`\{\{\$?\.Say "([\w.-]+)"\}\}`)

// pageTemplates holds the parsed page of each language.
var pageTemplates sync.Map

// pageTemplate puts the fixed words in before it parses, since a call from a template costs far more than its text.
func pageTemplate(v voice) *template.Template {
	if known, ok := pageTemplates.Load(v.language); ok {
		return known.(*template.Template)
	}
	parsed := template.New("report.html").Funcs(template.FuncMap{"join": strings.Join, "part": newPart})
	for _, name := range []string{"page/parts.html", "page/report.html"} {
		source, _ := pageFiles.ReadFile(name) // it is part of the binary
		template.Must(parsed.Parse(fixedWords.ReplaceAllStringFunc(string(source), func(call string) string {
			return template.HTMLEscapeString(v.Say(fixedWords.FindStringSubmatch(call)[1]))
		})))
	}
	pageTemplates.Store(v.language, parsed)
	return parsed
}

const htmlStepLimit = 120

// page is what the template sees.
type page struct {
	*view
	Style  template.CSS
	Script template.JS
	Policy string
}

// part gives a template of page/parts.html its item, and the page for its words.
type part struct {
	page
	Item any
}

func newPart(within interface{ whole() page }, item any) part { return part{within.whole(), item} }

func (p page) whole() page { return p }

// WriteHTML writes report.html: one file that loads nothing, and whose policy lets only its own script run.
func WriteHTML(r *Report, w io.Writer) error {
	// A browser hashes what it has parsed, where a Windows checkout's line ends are gone.
	style, script := strings.ReplaceAll(pageCSS, "\r", ""), strings.ReplaceAll(pageJS, "\r", "")
	policy := fmt.Sprintf("default-src 'none'; style-src %s; script-src %s; base-uri 'none'; form-action 'none'",
		hashSource(style), hashSource(script))
	buffered, v := bufio.NewWriter(w), newView(r)
	err := pageTemplate(v.voice).Execute(buffered, page{v, template.CSS(style), template.JS(script), policy})
	return cmp.Or(err, buffered.Flush())
}

func hashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// Lang is the page's language tag.
func (p page) Lang() Language { return p.language }

// card is one check on the page. It embeds nothing, since a template is slow to find an embedded field.
type card struct {
	ID, Status, Badge, Level, Title, Message, Waiver, Effect, Rerun string

	Rules []string
	Cited []fact
	Steps []row
	Open  bool
	// Leads says that the timeline comes before the explanation.
	Leads   bool
	Finding *finding
	Details []fact
}

func (p page) card(c Check) card {
	// The card has these in its head, or as links.
	details := slices.DeleteFunc(p.details(c), func(f fact) bool {
		return slices.Contains([]string{"happened", "waiver", "rule", "finding"}, f.Key)
	})
	made := card{
		ID: c.ID, Status: string(c.Status), Badge: p.StatusWord(c.Status), Level: p.LevelOf(c), Message: c.Message,
		Rerun: c.Rerun, Rules: c.Rules, Cited: p.Cited(c.Rules), Steps: p.rows(c.Evidence, htmlStepLimit),
		Leads: wasJudged(c) && c.Status != Pass, Finding: p.findingOf(c), Details: details,
		Waiver: p.WaiverNote(c), Effect: p.WaiverEffect(c),
	}
	if c.Title != "" {
		made.Title = p.Say("page.checks-that", c.Title)
	}
	return made
}

// Cited gives each rule's line under its id.
func (p page) Cited(rules []string) []fact {
	return each(rules, func(rule string) fact { return fact{Key: rule, Value: p.RuleLine(rule)} })
}

// Cards opens the first few checks.
func (p page) Cards(checks []Check, open int) []card {
	full, rest := leading(checks, open)
	cards := each(slices.Concat(full, rest), p.card)
	for i := range full {
		cards[i].Open = true
	}
	return cards
}

// row is a step of a timeline or, with Omitted, the words for those that are left out.
type row struct {
	At, Text, Body, Answer, Took, Actual, Expected, Omitted string

	Wrong bool
}

func (p page) rows(steps []Step, limit int) []row {
	return each(excerpt(steps, limit), func(s shownStep) row {
		made := row{
			At: s.At, Text: s.Text, Body: s.Body, Answer: s.Answer, Actual: s.Actual, Expected: s.Expected, Wrong: s.Wrong,
		}
		if s.Omitted > 0 {
			made.Omitted = p.Line(s)
		} else if s.TookMs != 0 {
			made.Took = millis(s.TookMs)
		}
		return made
	})
}

// FixOf leaves out a fix that only repeats why the run stopped, since that stands at the top of the page.
func (p page) FixOf(f *finding) string {
	if f.repeatsStop {
		return ""
	}
	return f.Fix
}

// WaiverEffect says what a waiver that holds does to the verdict.
func (p page) WaiverEffect(c Check) string {
	switch {
	case c.Status != Waived:
		return ""
	case c.Level == Must:
		return p.Say("page.waived-must")
	case p.Settings.Strict:
		return p.Say("page.waived-strict")
	}
	return p.Say("page.waived-advice")
}

// Story is the steps that a finding shows. Its lead check has the rest.
func (p page) Story(f *finding) []row {
	if f.Story.ID == "" {
		return p.rows(f.Story.Evidence, htmlStepLimit)
	}
	return p.rows(f.Story.Evidence, p.stepLimit(f.Story)+2)
}

// Listed are the checks, by area, that have no card among the failures and warnings.
func (p page) Listed() []group {
	return groupBy(slices.DeleteFunc(slices.Clone(p.Checks), func(c Check) bool {
		return (c.Status == Fail || c.Status == Warn) && p.findingOf(c) == nil
	}), areaOf)
}

// Filters count the statuses that occur.
func (p page) Filters() []fact {
	var filters []fact
	for _, status := range worstFirst {
		if n := *p.Total.of(status); n > 0 {
			filters = append(filters, fact{string(status), p.StatusWord(status), p.Say("number", n)})
		}
	}
	return filters
}

// ShownRules are all rules after certify. After another run they are those that it cites.
func (p page) ShownRules() []ruleState {
	return slices.DeleteFunc(p.RuleStates(), func(s ruleState) bool {
		return !isCatalogued(p.Report) && s.Tally == tally{} && len(p.FindingsBehind(s)) == 0
	})
}

// FindingsBehind are the findings that break a rule, or hold one of its checks.
func (p page) FindingsBehind(s ruleState) []*finding {
	return slices.DeleteFunc(slices.Clone(p.Causes), func(f *finding) bool {
		holds := slices.ContainsFunc(s.Broken, func(c Check) bool { return p.findingOf(c) == f })
		return !holds && !slices.Contains(f.Rules, s.ID)
	})
}

// CountEach keeps the counts apart, so that no line ends between a number and its word.
func (p page) CountEach(t tally) []string { return p.countEach(t) }

// Meaning explains a rule's state, where its name and its counts do not.
func (p page) Meaning(s ruleState) string {
	switch s.State {
	case "masked":
		return p.Say("page.means-masked", s.masked)
	case "codes":
		return p.Say("page.means-codes")
	}
	return ""
}

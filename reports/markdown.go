package reports

import (
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
)

// markdownListLimit keeps report.md within the size of a comment on a pull request.
const markdownListLimit = 40

var (
	// Forges turn addresses, mentions and references into links even when they are escaped, but not in code.
	linkLike = regexp.MustCompile("(?i)[^\\s`|\\\\<>]*(?:://|www\\.|@|[#!]\\d|\\bgh-\\d)[^\\s`|\\\\<>]*")
	markup   = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "`", "&#96;", "|", "&#124;", `\`, `\\`,
		"*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "~", `\~`, "$", `\$`, "#", `\#`)
	listMarker = regexp.MustCompile(`^(\d*)([-+.)])(\s|-|$)`)
	backticks  = regexp.MustCompile("`+")
)

// inline makes printable text mean only itself within a line or a table cell.
func inline(text string) string {
	var out strings.Builder
	text, done := strings.TrimSpace(text), 0
	for _, link := range linkLike.FindAllStringIndex(text, -1) {
		out.WriteString(markup.Replace(text[done:link[0]]) + "`" + text[link[0]:link[1]] + "`")
		done = link[1]
	}
	return listMarker.ReplaceAllString(out.String()+markup.Replace(text[done:]), `$1\$2$3`)
}

type markdown struct{ strings.Builder }

func (m *markdown) block(format string, args ...any) { fmt.Fprintf(m, format+"\n\n", args...) }

func (m *markdown) fenced(text string) {
	longest := 2
	for _, run := range backticks.FindAllString(text, -1) {
		longest = max(longest, len(run))
	}
	m.block("%[1]stext\n%[2]s\n%[1]s", strings.Repeat("`", longest+1), text)
}

// list writes items that are Markdown already, under a heading if there is one.
func (m *markdown) list(heading string, items []string) {
	if len(items) == 0 {
		return
	}
	if heading != "" {
		m.block("### %s", heading)
	}
	if over := len(items) - markdownListLimit; over > 0 {
		items = append(items[:markdownListLimit], fmt.Sprintf("and %d more, in report.html", over))
	}
	m.block("- %s", strings.Join(items, "\n- "))
}

func (m *markdown) table(header []string, rows [][]string) {
	fmt.Fprintf(m, "| %s |\n|%s\n", strings.Join(header, " | "), strings.Repeat(" --- |", len(header)))
	for _, row := range rows {
		for _, cell := range row {
			m.WriteString("| " + inline(cell) + " ")
		}
		m.WriteString("|\n")
	}
	m.WriteString("\n")
}

func (m *markdown) factTable(facts []fact) {
	var header, row []string
	for _, f := range facts {
		header, row = append(header, f.Name), append(row, f.Value)
	}
	m.table(header, [][]string{row})
}

func labelled(label, text string) string { return "**" + inline(label) + "**: " + inline(text) }

func each[T any](items []T, line func(T) string) []string {
	lines := make([]string, len(items))
	for i, item := range items {
		lines[i] = line(item)
	}
	return lines
}

// WriteMarkdown writes report.md, for a pull request or a job summary.
func (r *Report) WriteMarkdown(w io.Writer) error {
	v, m := newView(r), &markdown{}
	m.block("## %s: %s %s", inline("hookcert "+string(v.Kind)), v.Headline(), v.Scope())
	m.block("Checks: %s. Not checked: %s.", v.Total, v.NotChecked())
	if v.Stopped != "" {
		m.block("> **The run stopped:** %s", inline(v.Stopped))
	}
	m.list("", each(v.Caveats(), inline))
	m.factTable(v.RunFacts())
	m.list("Waivers", each(v.Waivers, func(c Check) string { return labelled(c.ID, waiverNote(c)) }))
	if v.Fuzz != nil {
		m.block("%s", v.FuzzSummary())
	}
	full, rest := leading(v.Failures, toldInFull)
	for _, c := range full {
		m.failure(v, c)
	}
	brief := func(c Check) string { return labelled(c.ID, shorten(c.Message, 300)) }
	m.list(count(len(rest), "more failure"), each(rest, brief))
	m.list("Warnings", each(v.Warnings, brief))
	if v.Load != nil {
		m.block("### Load")
		m.factTable(v.LoadFacts())
		m.block("%s", inline(v.LoadSummary()))
	}
	members := func(g group) string { return inline(g.Name + " — " + g.Members()) }
	m.list("Inconclusive", each(v.Unsure, members))
	m.list("Skipped", each(v.Skips, members))
	m.list("Notes", each(v.allNotes(), inline))
	m.expected(v)
	m.areas(v)
	m.rules(v)
	m.WriteString("_" + attestation + "_\n")
	_, err := io.WriteString(w, m.String())
	return err
}

func (m *markdown) failure(v *view, c Check) {
	m.block("### Failed: %s (%s)", inline(c.ID), inline(string(c.Level)))
	m.list("", each(v.details(c), func(f fact) string { return labelled(f.Name, f.Value) }))
	steps := each(excerpt(c.Evidence, v.stepLimit(c)), func(s shownStep) string {
		return fmt.Sprintf("%s %-7s %s", s.mark(), s.At, shorten(s.Line(), 300))
	})
	if len(steps) > 0 {
		m.fenced(strings.Join(steps, "\n"))
	}
	if c.Rerun != "" {
		m.block("Run it again:")
		m.fenced(c.Rerun)
	}
}

func (m *markdown) expected(v *view) {
	var rows [][]string
	for _, user := range v.Expected {
		rows = append(rows, []string{user.User, "all orders", "", "", user.Change})
		for _, o := range user.Orders {
			rows = append(rows, []string{"", o.OrderNo, o.Direction + " " + o.Amount, o.Status, o.Change})
		}
	}
	if len(rows) > 0 {
		m.block("### For the partner to confirm")
		m.table([]string{"User", "Order", "Transfer", "Status", "Balance change"}, rows)
	}
}

func (m *markdown) areas(v *view) {
	if len(v.Areas) == 0 {
		return
	}
	header, statuses := []string{"Area"}, v.columns()
	for _, status := range statuses {
		header = append(header, string(status))
	}
	var rows [][]string
	for _, area := range v.Areas {
		rows = append(rows, append([]string{area.Name}, each(statuses, func(s Status) string { return strconv.Itoa(*area.Tally.of(s)) })...))
	}
	m.block("<details><summary>Checks by area</summary>")
	m.table(header, rows)
	m.block("</details>")
}

func (m *markdown) rules(v *view) {
	if !v.Catalogued() {
		return
	}
	var rows [][]string
	var review []string
	for _, s := range v.RuleStates() {
		rows = append(rows, []string{s.ID, s.Text, s.Label()})
		if s.Review != "" {
			review = append(review, labelled(s.ID, s.Review))
		}
	}
	m.block("<details><summary>Rules, and points for code review</summary>")
	m.table([]string{"Rule", "A correct receiver", "State"}, rows)
	m.block("No test from outside can see these, so they are left to code review:")
	m.list("", review)
	m.block("</details>")
}

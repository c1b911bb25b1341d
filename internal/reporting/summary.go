package reporting

import (
	"cmp"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/tw"

	"github.com/hookcert/hookcert/internal/wording"
	. "github.com/hookcert/hookcert/reports"
)

// Summary is many partners' reports. It is written in the language of the first.
type Summary struct {
	Reports []*Report
	// Rejected holds the reasons why a report does not count, as WriteSignOff takes them.
	Rejected map[*Report][]string
	// Missing describes each partner that handed in no report.
	Missing []string
}

type summaryRow struct {
	*view
	outcome outcome
	reasons []string
}

// WriteTerminal says what each partner should fix first, and then writes one table,
// with those that need attention first.
func (s Summary) WriteTerminal(w io.Writer, t Terminal) error {
	c := s.console(t)
	counts := map[outcome]int{}
	rows := each(s.Reports, func(r *Report) summaryRow {
		v := newView(r)
		row := summaryRow{v, v.outcome(), each(s.Rejected[r], func(reason string) string { return v.reason(r, reason) })}
		if len(row.reasons) > 0 {
			row.outcome = rejected
		}
		counts[row.outcome]++
		return row
	})
	slices.SortStableFunc(rows, func(a, b summaryRow) int {
		return cmp.Or(cmp.Compare(a.outcome, b.outcome), cmp.Compare(a.Partner.Code, b.Partner.Code))
	})
	c.firstToMend(rows)
	ruled := tw.Rendition{Settings: tw.Settings{Separators: tw.Separators{BetweenRows: tw.On}}}
	header := []string{c.Say("column.partner"), c.Say("column.verdict"), c.Say("column.depths"), c.Say("column.checks")}
	c.table(4, header, each(rows, c.summaryCells), tablewriter.WithRendition(ruled))
	c.triedAndNot(rows)
	var totals []string
	for o := certified; o >= rejected; o-- {
		if counts[o] > 0 {
			totals = append(totals, c.Say("summary."+o.code(), counts[o]))
		}
	}
	s.missing(c)
	if len(s.Missing) > 0 {
		totals = append(totals, c.Say("summary.missing", len(s.Missing)))
	}
	c.hang("", c.Say("summary.attestation"))
	c.line(c.Say("summary.totals", len(rows), c.List(totals)))
	return c.flush(w)
}

// WriteMissing lists only the partners that handed in no report.
func (s Summary) WriteMissing(w io.Writer, t Terminal) error {
	c := s.console(t)
	s.missing(c)
	return c.flush(w)
}

func (s Summary) missing(c *console) {
	for _, partner := range s.Missing {
		c.hang(c.paint(red, c.Say("sign-off.missing"))+" ", c.Say("sign-off.no-report", printable(partner)))
	}
}

func (s Summary) console(t Terminal) *console {
	if len(s.Reports) == 0 {
		return newConsole(t, voice{English})
	}
	return newConsole(t, voiceOf(s.Reports[0].Language))
}

func (c *console) firstToMend(rows []summaryRow) {
	before := c.out.Len()
	for _, row := range rows {
		lines := row.reasons
		for _, f := range row.Causes[:min(len(row.Causes), 3)] {
			lines = append(lines, c.Say("colon", c.shout(f.Status), shorten(f.Title, 200)))
		}
		if more := len(row.Causes) - 3; more > 0 {
			lines = append(lines, c.Say("heading.more-findings", more))
		}
		if len(row.Failures) > 0 {
			lines = append(lines, c.Say("colon", c.shout(Fail), shorten(c.Members(row.Failures), 200)))
		}
		if len(lines) > 0 {
			c.hang("", c.paint(bold, shorten(row.Identity(), 80)))
		}
		for _, line := range lines {
			c.hang("  - ", line)
		}
	}
	if c.out.Len() > before {
		c.line("")
	}
}

// triedAndNot tells each text once, with the partners that it holds for.
func (c *console) triedAndNot(rows []summaryRow) {
	var texts []string
	partners, reportsOf := map[string][]string{}, map[string]int{}
	for _, row := range rows {
		reportsOf[row.Partner.Code]++
	}
	for _, row := range rows {
		text, name := row.TriedAndNot(), row.Partner.Code
		if reportsOf[name] > 1 {
			name = fmt.Sprintf("%s (%s)", name, row.host())
		}
		texts, partners[text] = append(texts, text), append(partners[text], shorten(name, 60))
	}
	for _, text := range unique(texts) {
		c.hang("- ", c.Say("colon", cmp.Or(c.List(unique(partners[text])), c.Say("report.unknown")), text))
	}
}

func (row summaryRow) host() string {
	if u, err := url.Parse(row.Target); err == nil && u.Host != "" {
		return printable(u.Host)
	}
	return row.Target
}

func (c *console) summaryCells(row summaryRow) []string {
	v, host := row.view, row.host()
	room := max(c.Width-62, 18)
	partner := []string{
		shorten(fmt.Sprintf("%s (%d)", v.Partner.Code, v.Partner.ID), room), shorten(host, room),
		shorten(v.Partner.Environment, room),
	}
	style := styleOf(v.Verdict)
	if row.outcome == rejected {
		style = red
	}
	verdict := []string{c.paint(style, c.Say("headline."+row.outcome.code())), v.Started.UTC().Format(time.DateOnly)}
	add := func(applies bool, m wording.Message) {
		if applies {
			verdict = append(verdict, c.language.Say(m))
		}
	}
	add(!isCatalogued(v.Report), wording.Say("summary.kind", v.Kind))
	add(isFiltered(v.Report), wording.Say("summary.filtered"))
	add(v.narrowed(), wording.Say("summary.narrowed"))
	add(v.BuiltIn, wording.Say("summary.built-in"))
	add(waivedMusts(v.Report) > 0, wording.Say("summary.waived", waivedMusts(v.Report)))
	at := v.Seen.Judged
	if row.outcome == certified {
		at = v.Seen.Whole
	}
	depths := ansi.Wrap(cmp.Or(v.depthList(at), c.Say("report.none")), 19, "")
	money := c.Say("summary.money-" + cmp.Or(string(v.Seen.MoneySeenBy), "unseen"))
	return []string{
		strings.Join(partner, "\n"), strings.Join(verdict, "\n"), depths + "\n" + money,
		strings.Join(c.countEach(v.Total), "\n"),
	}
}

package reports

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
)

// WriteSummary writes one table of many reports, with those that need attention first.
func WriteSummary(w io.Writer, t Terminal, all ...*Report) error {
	order := []string{"Failed", "Inconclusive", "Passed", "Certified"}
	views := make([]*view, len(all))
	headlines := map[string]int{}
	for i, r := range all {
		views[i] = newView(r)
		headlines[views[i].Headline()]++
	}
	slices.SortStableFunc(views, func(a, b *view) int {
		return cmp.Or(slices.Index(order, a.Headline())-slices.Index(order, b.Headline()), cmp.Compare(a.Partner.Code, b.Partner.Code))
	})
	c := newConsole(t)
	rows := make([][]string, len(views))
	for i, v := range views {
		rows[i] = c.summaryRow(v)
	}
	ruled := tw.Rendition{Settings: tw.Settings{Separators: tw.Separators{BetweenRows: tw.On}}}
	c.table(4, []string{"partner", "verdict", "depths", "checks"}, rows, tablewriter.WithRendition(ruled))
	var totals []string
	for _, headline := range slices.Backward(order) {
		if n := headlines[headline]; n > 0 {
			totals = append(totals, fmt.Sprintf("%d %s", n, strings.ToLower(headline)))
		}
	}
	c.hang("", "Each report is attested by whoever ran it.")
	c.line(count(len(all), "report") + ": " + join(totals))
	return c.flush(w)
}

func (c *console) summaryRow(v *view) []string {
	host := v.Target
	if u, err := url.Parse(v.Target); err == nil && u.Host != "" {
		host = printable(u.Host)
	}
	room := max(c.Width-60, 20)
	partner := []string{shorten(fmt.Sprintf("%s (%d)", v.Partner.Code, v.Partner.ID), room), shorten(host, room), shorten(v.Partner.Environment, room)}
	verdict := []string{c.paint(styleOf(v.Verdict), v.Headline()), v.Started.UTC().Format(time.DateOnly)}
	if !v.Catalogued() {
		verdict = append(verdict, string(v.Kind)+" run")
	}
	if v.filtered() {
		verdict = append(verdict, "filtered")
	}
	depths := ansi.Wordwrap(cmp.Or(join(v.depths(true)), "none"), 19, "")
	return []string{strings.Join(partner, "\n"), strings.Join(verdict, "\n"), depths, strings.ReplaceAll(v.Total.String(), ", ", "\n")}
}

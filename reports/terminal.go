package reports

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// toldInFull is how many failures, or warnings, get more than a line.
const toldInFull = 5

// WriteTerminal writes the report for a person. savedIn, if not empty, is the directory that holds
// its files. The last line gives the verdict, the depths reached and what was not checked.
func (r *Report) WriteTerminal(w io.Writer, t Terminal, savedIn string) error {
	v, c := newView(r), newConsole(t)
	c.hang("", fmt.Sprintf("hookcert %s %s", v.Kind, v.Target))
	c.hang("", fmt.Sprintf("Partner %s; seed %d; took %s; version %s", v.Identity(), v.Seed, v.Took(), v.Version))
	// A run that stopped before its first check has only its diagnosis to tell.
	begun := v.Stopped == "" || v.Total.Inconclusive < len(v.Checks)
	if begun {
		c.summary(v)
	}
	c.figures(v)
	c.failures(v)
	c.warnings(v)
	if begun {
		c.groups(yellow, "Inconclusive", v.Unsure)
	}
	c.waivers(v)
	c.groups(bold, "Skipped", v.Skips)
	c.notes(v)
	c.expected(v)
	c.conclusion(v, printable(savedIn))
	return c.flush(w)
}

func (c *console) summary(v *view) {
	if len(v.Checks) == 0 {
		return
	}
	columns := v.columns()
	header := []string{"area"}
	for _, status := range columns {
		header = append(header, string(status))
	}
	var rows [][]string
	for _, area := range v.Areas {
		row := []string{shorten(area.Name, 20)}
		for _, status := range columns {
			cell := c.paint(dim, "-")
			if n := *area.Tally.of(status); n > 0 {
				cell = c.paint(styleOf(status), strconv.Itoa(n))
			}
			row = append(row, cell)
		}
		rows = append(rows, row)
	}
	c.line("")
	c.table(1, header, rows)
}

func (c *console) figures(v *view) {
	if v.Fuzz != nil {
		c.heading(bold, "Histories")
		c.hang("  ", v.FuzzSummary())
	}
	if v.Load != nil {
		var header, row []string
		for _, f := range v.LoadFacts() {
			header, row = append(header, strings.ToLower(f.Name)), append(row, f.Value)
		}
		c.heading(bold, "Load")
		c.table(0, header, [][]string{row})
		c.hang("  ", v.LoadSummary())
	}
}

func (c *console) label(name string) string { return "  " + c.paint(dim, fmt.Sprintf("%-9s", name)) }

func (c *console) checkHeading(check Check) {
	c.line("")
	c.hang(c.paint(styleOf(check.Status), strings.ToUpper(string(check.Status)))+" ", c.paint(bold, check.ID)+" ("+string(check.Level)+")")
}

func (c *console) failures(v *view) {
	full, rest := leading(v.Failures, toldInFull)
	for _, check := range full {
		c.checkHeading(check)
		c.explain(v, check)
	}
	c.lineEach(red, count(len(rest), "more failure"), rest)
}

func (c *console) explain(v *view, check Check) {
	if check.Title != "" {
		c.hang(c.label("Checks"), "that the receiver "+check.Title)
	}
	for _, f := range v.details(check) {
		c.hang(c.label(f.Name), f.Value)
	}
	label := "Steps"
	for _, step := range excerpt(check.Evidence, v.stepLimit(check)) {
		c.hang(fmt.Sprintf("%s%s %-7s ", c.label(label), c.paint(red, step.mark()), step.At), shorten(step.Line(), 300))
		label = ""
	}
	if check.Rerun != "" {
		c.line(c.label("Rerun") + check.Rerun)
	}
}

func (c *console) warnings(v *view) {
	full, rest := leading(v.Warnings, toldInFull)
	for _, check := range full {
		c.checkHeading(check)
		if v.Finding(check) != "" {
			c.explain(v, check)
			continue
		}
		c.hang(c.label("Happened"), check.Message)
		if check.Fix != "" {
			c.hang(c.label("Fix"), check.Fix)
		}
	}
	c.lineEach(yellow, count(len(rest), "more warning"), rest)
}

func (c *console) lineEach(style, heading string, checks []Check) {
	if len(checks) == 0 {
		return
	}
	c.heading(style, heading)
	for _, check := range checks {
		room := c.Width - ansi.StringWidth(check.ID) - 4
		c.line(strings.TrimRight("  "+c.paint(bold, check.ID)+"  "+shorten(check.Message, max(room, 0)), " "))
	}
}

func (c *console) groups(style, heading string, groups []group) {
	if len(groups) > 0 {
		c.heading(style, heading)
	}
	for _, g := range groups {
		c.hang("  - ", g.Name)
		c.hang("      ", g.Members())
	}
}

func (c *console) waivers(v *view) {
	if len(v.Waivers) > 0 {
		c.heading(yellow, "Waivers")
	}
	for _, check := range v.Waivers {
		c.hang("  - ", check.ID+": "+waiverNote(check))
		if check.Status == Waived && check.Message != "" {
			c.hang("      ", check.Message)
		}
	}
}

func (c *console) notes(v *view) {
	notes := v.allNotes()
	if len(notes) > 0 {
		c.heading(bold, "Notes")
	}
	for _, note := range notes {
		c.hang("  - ", note)
	}
}

func (c *console) expected(v *view) {
	if len(v.Expected) == 0 {
		return
	}
	// Every row is padded to the widest cell, so a cell needs a limit.
	cell := func(text string) string { return shorten(text, 80) }
	alternatives := func(text string) string { return strings.ReplaceAll(cell(text), " or ", "\nor ") }
	var rows [][]string
	for _, user := range v.Expected {
		rows = append(rows, []string{c.paint(bold, cell(user.User)), "", "", alternatives(user.Change)})
		for _, o := range user.Orders {
			rows = append(rows, []string{cell("  " + o.OrderNo), cell(o.Direction + " " + o.Amount), alternatives(o.Status), alternatives(o.Change)})
		}
	}
	c.heading(bold, "For the partner to confirm")
	c.table(3, []string{"user, then orders", "transfer", "status", "balance change"}, rows)
}

func (c *console) conclusion(v *view, savedIn string) {
	if v.Stopped != "" {
		c.heading(yellow, "STOPPED")
		c.hang("  ", v.Stopped)
	}
	c.line("")
	for _, caveat := range v.Caveats() {
		c.hang("", caveat)
	}
	if savedIn != "" {
		c.line("Reports are in " + savedIn + "; open report.html for every detail.")
	} else if len(v.Failures) > toldInFull || len(v.Warnings) > toldInFull {
		c.hang("", "Add --out DIR and open report.html to see every check in full.")
	}
	if v.Certified() {
		c.hang("", "Certified "+v.Scope()+", as attested by whoever ran it.")
	}
	c.hang("", "Checks: "+v.Total.String()+".")
	reached := "no depth"
	if len(v.Depths) > 0 {
		reached = join(v.depths(true))
	}
	c.line(fmt.Sprintf("%s at %s; not checked: %s", c.paint(styleOf(v.Verdict), strings.ToUpper(string(v.Verdict))), reached, v.NotChecked()))
}

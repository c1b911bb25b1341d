package doctor

import (
	"fmt"
	"io"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites/target"
)

const (
	width       = 80
	longestText = 1000
)

// chart writes the findings. All text passes its redactor.
type chart struct {
	out      io.Writer
	redactor *reports.Redactor
	failed   []string
}

// exchange is something that was run or sent, and what came back.
type exchange struct{ ran, answer string }

func (c *chart) pass(title, result string, exchanges ...exchange) {
	c.entry("ok", title+": "+result, exchanges)
}

func (c *chart) warn(title, advice string) { c.entry("warn", title+": "+advice, nil) }

func (c *chart) skip(title, reason string, exchanges ...exchange) {
	c.entry("skip", title+": "+reason, exchanges)
}

func (c *chart) fail(title, fix string, exchanges ...exchange) {
	c.failed = append(c.failed, title)
	c.entry("FAIL", title, exchanges)
	c.line("      fix  ", fix)
}

func (c *chart) entry(mark, text string, exchanges []exchange) {
	c.line(fmt.Sprintf("%-6s", mark), text)
	for _, e := range exchanges {
		c.line("      ran  ", e.ran)
		c.line("      got  ", e.answer)
	}
}

// line breaks only at blanks, so that flags and URLs can be copied.
func (c *chart) line(lead, text string) {
	row := lead
	for i, word := range strings.Fields(c.redactor.Clean(text, longestText)) {
		switch {
		case i == 0:
			row += word
		case ansi.StringWidth(row+" "+word) > width:
			fmt.Fprintln(c.out, row)
			row = strings.Repeat(" ", len(lead)) + word
		default:
			row += " " + word
		}
	}
	fmt.Fprintln(c.out, row)
}

// conclude writes the last line, and says whether all works.
func (c *chart) conclude(interrupted, greeted bool, config target.Config) bool {
	fmt.Fprintln(c.out)
	switch {
	case interrupted:
		c.line("", "NOT READY: interrupted before everything was tried.")
	case !greeted:
		c.line("", "NOT READY: mend "+strings.Join(c.failed, ", ")+" and run hookcert doctor again. What depends on it was not tried.")
	case len(c.failed) > 0:
		c.line("", "NOT READY: mend "+strings.Join(c.failed, ", ")+" and run hookcert doctor again.")
	case config.Probe == nil && config.Fixtures == nil:
		c.line("", "READY for hookcert certify. With no probe it sees status codes only: add --probe, a mapping or --fixtures to see money move.")
	default:
		c.line("", "READY for hookcert certify.")
	}
	return !interrupted && len(c.failed) == 0
}

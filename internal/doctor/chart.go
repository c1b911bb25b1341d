package doctor

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/hookcert/hookcert/internal/credentials"
	"github.com/hookcert/hookcert/internal/reporting"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/suites/target"
)

const (
	width       = 80
	longestText = 1000
)

// chart writes the findings. All text passes its redactor.
type chart struct {
	out      io.Writer
	language wording.Language
	redactor *credentials.Redactor
	failed   []wording.Message
}

// exchange is something that was run or sent, and what came back.
type exchange struct{ ran, answer wording.Message }

// named is the name of an operation or a flag, or other text that is never translated.
func named(text any) wording.Message { return wording.Say("verbatim", text) }

func (c *chart) pass(title, result wording.Message, exchanges ...exchange) {
	c.entry(wording.Say("doctor.ok"), wording.Join("colon", title, result), exchanges)
}

func (c *chart) warn(title, advice wording.Message, exchanges ...exchange) {
	c.entry(wording.Say("doctor.warn"), wording.Join("colon", title, advice), exchanges)
}

func (c *chart) skip(title, reason wording.Message, exchanges ...exchange) {
	c.entry(wording.Say("doctor.skip"), wording.Join("colon", title, reason), exchanges)
}

func (c *chart) note(text wording.Message) { c.entry(wording.Say("doctor.note"), text, nil) }

func (c *chart) fail(title, fix wording.Message, exchanges ...exchange) {
	c.failed = append(c.failed, title)
	c.entry(wording.Say("doctor.fail"), title, exchanges)
	c.detail(wording.Say("doctor.fix"), fix)
}

func (c *chart) entry(mark, text wording.Message, exchanges []exchange) {
	c.line(c.column(mark, 6), text)
	for _, e := range exchanges {
		c.detail(wording.Say("doctor.ran"), e.ran)
		c.detail(wording.Say("doctor.got"), e.answer)
	}
}

func (c *chart) detail(label, text wording.Message) { c.line("      "+c.column(label, 5), text) }

func (c *chart) column(label wording.Message, columns int) string {
	words := c.language.Say(label)
	return words + strings.Repeat(" ", max(columns-ansi.StringWidth(words), 1))
}

// line gives a URL or a body that is too long for a line one of its own, so that it can be copied whole.
func (c *chart) line(lead string, m wording.Message) {
	indent := strings.Repeat(" ", ansi.StringWidth(lead))
	tooLong := regexp.MustCompile(fmt.Sprintf(`[^ \p{Han}]{%d,}`, width-len(indent)+1))
	text := c.redactor.Clean(c.language.Say(m), longestText)
	whole := tooLong.FindAllString(text, -1)
	for i, part := range tooLong.Split(text, -1) {
		if strings.TrimSpace(part) != "" {
			fmt.Fprintln(c.out, strings.Join(reporting.Terminal{Width: width}.Wrap(lead, part), "\n"))
			lead = indent
		}
		if i < len(whole) {
			fmt.Fprintln(c.out, lead+whole[i])
			lead = indent
		}
	}
}

// conclude writes the last line, and says whether all works.
func (c *chart) conclude(interrupted, greeted bool, config target.Config) bool {
	fmt.Fprintln(c.out)
	switch failed := wording.Join("comma", c.failed...); {
	case interrupted:
		c.line("", wording.Say("doctor.interrupted"))
	case !greeted:
		c.line("", wording.Say("doctor.not-begun", failed))
	case len(c.failed) > 0:
		c.line("", wording.Say("doctor.not-ready", failed))
	case config.Probe == nil && config.Fixtures == nil:
		c.line("", wording.Say("doctor.ready-without-probe"))
	default:
		c.line("", wording.Say("doctor.ready"))
	}
	return !interrupted && len(c.failed) == 0
}

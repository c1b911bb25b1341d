package reports

import (
	"cmp"
	"io"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/tw"
)

// Terminal describes where text for people goes. The zero value suits a pipe.
type Terminal struct {
	// Width is in columns; 0 means 80.
	Width int
	Color bool
}

// The SGR codes of the styles in use.
const (
	bold   = "1"
	dim    = "2"
	red    = "1;31"
	green  = "1;32"
	yellow = "1;33"
)

func styleOf[S Status | Verdict](outcome S) string {
	switch Status(outcome) {
	case Pass:
		return green
	case Fail:
		return red
	case Skipped:
		return dim
	}
	return yellow
}

// console lays out printable text.
type console struct {
	Terminal
	out strings.Builder
	err error
}

func newConsole(t Terminal) *console {
	t.Width = min(max(cmp.Or(t.Width, 80), 40), 110)
	return &console{Terminal: t}
}

func (c *console) paint(style, text string) string {
	if !c.Color || text == "" {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

// ciCommands are what CI runners obey anywhere in a job's log.
var ciCommands = strings.NewReplacer("##[", `##\[`, "##vso[", `##vso\[`, "##teamcity[", `##teamcity\[`)

func (c *console) line(text string) {
	// GitHub Actions obeys a line that starts with two colons.
	if strings.HasPrefix(strings.TrimSpace(text), "::") {
		text = strings.Replace(text, "::", `\::`, 1)
	}
	c.out.WriteString(ciCommands.Replace(text) + "\n")
}

func (c *console) heading(style, text string) {
	c.line("")
	c.line(c.paint(style, text))
}

// hang wraps text after a prefix, and lines the rest up under it. It breaks only at blanks,
// so that ids, flags and URLs stay whole unless they are wider than the screen.
func (c *console) hang(prefix, text string) {
	indent := ansi.StringWidth(prefix)
	room := max(c.Width-indent, 20)
	var words []string
	used := 0
	flush := func() {
		c.line(prefix + strings.Join(words, " "))
		prefix, words, used = strings.Repeat(" ", indent), words[:0], 0
	}
	for word := range strings.FieldsSeq(text) {
		for piece := range strings.SplitSeq(ansi.Hardwrap(word, room, true), "\n") {
			width := ansi.StringWidth(piece)
			if used > 0 && used+width > room {
				flush()
			}
			words, used = append(words, piece), used+width+1
		}
	}
	flush()
}

// table draws rows under a header. The first textColumns are aligned left, the others right.
func (c *console) table(textColumns int, header []string, rows [][]string, options ...tablewriter.Option) {
	align := tw.MakeAlign(len(header), tw.AlignRight)
	for i := range textColumns {
		align[i] = tw.AlignLeft
	}
	var drawn strings.Builder
	t := tablewriter.NewTable(&drawn, tablewriter.WithHeaderAutoFormat(tw.Off), tablewriter.WithAlignment(align),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone), tablewriter.WithRowAutoWrap(tw.WrapNone), tablewriter.WithTrimSpace(tw.Off))
	t.Options(options...)
	t.Header(header)
	c.err = cmp.Or(c.err, t.Bulk(rows), t.Render())
	c.out.WriteString(ciCommands.Replace(drawn.String()))
}

func (c *console) flush(w io.Writer) error {
	_, err := io.WriteString(w, c.out.String())
	return cmp.Or(c.err, err)
}

package reports

import (
	"fmt"
	"io"
)

// WriteSignOff says that the named report meets a profile or, if there are reasons, why it does not.
func (r *Report) WriteSignOff(w io.Writer, t Terminal, name, profile string, reasons []string) error {
	v, c := newView(r), newConsole(t)
	outcome, verb := c.paint(green, "ACCEPTED"), "meets"
	if len(reasons) > 0 {
		outcome, verb = c.paint(red, "REJECTED"), "does not meet"
	}
	c.hang(outcome+" ", printable(fmt.Sprintf("%s %s the profile %s", name, verb, profile)))
	c.hang("  ", fmt.Sprintf("%s; %s; %s", v.Identity(), v.Target, moment(v.Started)))
	for _, reason := range reasons {
		c.hang("  - ", shorten(printable(reason), 400))
	}
	if len(reasons) == 0 {
		c.hang("  ", fmt.Sprintf("%s %s, as attested by whoever ran it. Checks: %s.", v.Headline(), v.Scope(), v.Total))
		for _, check := range v.Waivers {
			c.hang("  - ", check.ID+": "+waiverNote(check))
		}
	}
	return c.flush(w)
}

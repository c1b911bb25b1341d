package reporting

import (
	"io"

	. "github.com/hookcert/hookcert/reports"
)

// maxReason is long enough to name every check.
const maxReason = 16_000

// WriteSignOff says that the named report meets a profile or, if there are reasons, why it does not.
// A reason that came from the report's Tell is given in the report's language.
func WriteSignOff(r *Report, w io.Writer, t Terminal, name, profile string, reasons []string) error {
	v := newView(r)
	c := newConsole(t, v.voice)
	name, profile = printable(name), printable(profile)
	if len(reasons) > 0 {
		c.hang(c.paint(red, v.Say("sign-off.rejected"))+" ", v.Say("sign-off.falls-short", name, profile))
	} else {
		c.hang(c.paint(green, v.Say("sign-off.accepted"))+" ", v.Say("sign-off.meets", name, profile))
	}
	c.hang("  ", v.joinWith("semicolon", []string{v.Identity(), v.Target, v.moment(v.Started)}))
	for _, reason := range reasons {
		c.hang("  - ", v.reason(r, reason))
	}
	if tried := v.TriedAndNot(); tried != "" {
		c.hang("  ", tried)
	}
	if len(reasons) > 0 {
		return c.flush(w)
	}
	c.hang("  ", v.joinWith("blank", []string{
		v.attested(), v.Say("report.witness", v.Witness()), v.Say("report.totals", v.Counts(v.Total), v.NotChecked()),
	}))
	for _, caveat := range v.Caveats() {
		c.hang("  - ", caveat)
	}
	for _, check := range v.Waivers {
		c.hang("  - ", v.Say("colon", check.ID, v.waiverAndResult(check)))
	}
	return c.flush(w)
}

func (v voice) reason(r *Report, text string) string {
	return shorten(printable(v.language.Say(r.Messages.Told(text))), maxReason)
}

package reports

import (
	"cmp"
	"strings"

	"github.com/hookcert/hookcert/internal/wording"
)

// texts gives a check's four texts by the last part of their codes.
func (c *Check) texts() map[string]*string {
	return map[string]*string{"title": &c.Title, "sends": &c.Sends, "expects": &c.Expects, "fix": &c.Fix}
}

func (c Check) code(part string) string { return "check." + cmp.Or(c.Wording, c.ID) + "." + part }

// Worded returns the check with the texts that the catalogue has under check.NAME.
func (c Check) Worded(name string) Check {
	c.Wording = name
	for part, text := range c.texts() {
		if wording.Known(c.code(part)) {
			*text = wording.Say(c.code(part)).String()
		}
	}
	return c
}

// Told returns the message behind the check's "title", "sends", "expects" or "fix". A user's words have no code.
func (c Check) Told(part string) wording.Message {
	text := *c.texts()[part]
	if text == "" {
		return wording.Message{}
	}
	if m, known := wording.Say(c.code(part)).Behind(text); known {
		return m
	}
	return wording.Message{Phrase: strings.ReplaceAll(text, "%", "%%")}
}

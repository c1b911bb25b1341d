package reporting

import (
	"strings"

	"github.com/hookcert/hookcert/internal/wording"
	. "github.com/hookcert/hookcert/reports"
)

// eachText visits the fields that hold hookcert's words. A field that may quote the receiver is not a phrase.
func eachText(r *Report, visit func(text *string, phrase bool)) {
	phrases := func(texts ...*string) {
		for _, text := range texts {
			visit(text, true)
		}
	}
	list := func(texts []string) {
		for i := range texts {
			visit(&texts[i], true)
		}
	}
	story := func(steps []Step) {
		for i := range steps {
			s := &steps[i]
			visit(&s.Text, true)
			visit(&s.Answer, false)
			visit(&s.Expected, false)
			visit(&s.Actual, false)
		}
	}
	phrases(&r.Stopped)
	list(r.Notes)
	for i := range r.Checks {
		c := &r.Checks[i]
		phrases(&c.Message, &c.Title, &c.Sends, &c.Expects, &c.Fix)
		story(c.Evidence)
	}
	for i := range r.Findings {
		f := &r.Findings[i]
		phrases(&f.Title, &f.Happened, &f.Stake, &f.Fix)
		list(f.When)
		// A sketch is one message of several lines.
		sketch := strings.Join(f.Sketch, "\n")
		visit(&sketch, false)
		if sketch != strings.Join(f.Sketch, "\n") {
			f.Sketch = strings.Split(sketch, "\n")
		}
		list(f.Usual)
		story(f.Evidence)
	}
	for i := range r.Expected {
		user := &r.Expected[i]
		visit(&user.Change, false)
		for j := range user.Orders {
			visit(&user.Orders[j].Status, false)
			visit(&user.Orders[j].Change, false)
		}
	}
}

// messagesInUse leaves out the messages whose text is no longer in the report, and those that add nothing to it.
func messagesInUse(r *Report) (used map[string]wording.Message) {
	eachText(r, func(text *string, phrase bool) {
		if m, ok := r.Messages[*text]; ok && (m.Phrase != *text || !phrase) {
			if used == nil {
				used = map[string]wording.Message{}
			}
			used[*text] = m
		}
	})
	return used
}

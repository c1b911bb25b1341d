package reports_test

import (
	"testing"

	"github.com/hookcert/hookcert/reports"
)

func TestACheckIsTranslatedOnlyIfItHasItsOwnEnglish(t *testing.T) {
	c := reports.Check{ID: "duplicate.retry"}.Worded("duplicate.retry")
	if words := reports.Chinese.Say(c.Told("title")); c.Title == "" || words == c.Title {
		t.Errorf("%q is %q in Chinese", c.Title, words)
	}
	c.Title = "loses 100% of the money"
	if words := reports.Chinese.Say(c.Told("title")); words != c.Title {
		t.Errorf("a stranger's title is %q in Chinese", words)
	}
}

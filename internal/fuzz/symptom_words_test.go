package fuzz

import (
	"testing"

	"github.com/hookcert/hookcert/reports"
)

func TestEachSymptomHasItsTexts(t *testing.T) {
	for _, s := range symptoms {
		if c := (reports.Check{}).Worded("fuzz." + s.name); c.Title == "" || c.Expects == "" || c.Fix == "" {
			t.Errorf("%s lacks a text in internal/wording/messages/en/other-checks.yaml", s.name)
		}
	}
}

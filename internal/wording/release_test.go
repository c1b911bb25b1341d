package wording

import (
	"slices"
	"strings"
	"testing"
)

// Today's catalogue may have other words for these codes, or none.
func TestEverySentenceOfAnEarlierReleaseIsStillTranslated(t *testing.T) {
	for _, earlier := range releases() {
		for code, s := range earlier.speakers[English]().sentences {
			args := slices.Repeat([]any{2}, argumentsOf(s))
			for n, verb := range verbsOf(s.Other) {
				if verb != "d" {
					args[n-1] = "x"
				}
			}
			stored := Say(code, args...)
			text := earlier.speakers[English]().say(stored)
			told := Index{text: stored}.Told(text)
			if told.Code != code || told.String() != text || strings.Contains(Chinese.Say(told), "%!") {
				t.Errorf("%s, %q, is told as %q", code, text, Chinese.Say(told))
			}
		}
	}
}

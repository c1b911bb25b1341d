package wording

import (
	"fmt"
	"slices"
	"strings"
)

// Language is one that reports can be written in. The zero value is English.
type Language string

// The languages.
const (
	English    Language = "en"
	Chinese    Language = "zh"
	Vietnamese Language = "vi"
)

// Languages lists every language.
func Languages() []Language { return []Language{English, Chinese, Vietnamese} }

// ParseLanguage reads a language's code in any letter case, with or without a region: zh, ZH, zh-CN or zh_CN.UTF-8.
func ParseLanguage(name string) (Language, error) {
	code, _, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(strings.TrimSpace(name)), "_", "-"), "-")
	if !slices.Contains(Languages(), Language(code)) {
		return "", fmt.Errorf("there is no language %.40q; choose from en, zh, vi", name)
	}
	return Language(code), nil
}

// Say puts the message into words. What has no translation stays English.
func (l Language) Say(m Message) string { return l.speaker().say(m) }

func (l Language) speaker() *speaker {
	if load, known := speakers[l]; known {
		return load()
	}
	return english()
}

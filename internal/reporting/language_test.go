package reporting

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/net/html"

	"github.com/hookcert/hookcert/internal/wording"
	. "github.com/hookcert/hookcert/reports"
)

func TestParseLanguage(t *testing.T) {
	for _, name := range []string{"zh", "ZH", "zh-CN", "zh_CN", " zh_CN.UTF-8"} {
		if l, err := wording.ParseLanguage(name); l != Chinese || err != nil {
			t.Errorf("%q: %q, %v", name, l, err)
		}
	}
	if _, err := wording.ParseLanguage("fr"); err == nil || !strings.Contains(err.Error(), "en, zh, vi") {
		t.Error(err)
	}
}

func visibleText(page string) string {
	var text strings.Builder
	hidden := false
	for tokens := html.NewTokenizer(strings.NewReader(page)); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		if token.Type == html.TextToken && !hidden {
			text.WriteString(token.Data + " ")
		}
		hidden = token.Type == html.StartTagToken && (token.Data == "script" || token.Data == "style")
	}
	return text.String()
}

func TestWritersHaveNoEnglishOfTheirOwn(t *testing.T) {
	// Names, units and markup are the same in every language.
	names := regexp.MustCompile(`report\.html|\b(hookcert|certify|responses|effects|logs|recovery|transfers|UTC|ms|text|details|summary|only|skip|gt|lt)\b`)
	// So are the terms that the translation keeps.
	terms := regexp.MustCompile(`\b(SQL|API|nonce|linger|webhook|id|agentOrderNo|[0-9]xx|FAILED|DEAD|PROCESSING|` +
		`hash.?_equals|MessageDigest\.isEqual|crypto\.timingSafeEqual)\b`)
	failing, pass := sampleSaying("文"), sampleSaying("文")
	failing.Stopped, pass.Stopped, pass.Checks, pass.Findings = "停", "", pass.Checks[:1], nil
	for _, r := range []*Report{failing, changed(pass, func(*Report) {})} {
		r.Language = Chinese
		for _, format := range []string{"terminal", "markdown", "html", "summary", "sign-off", "diff"} {
			out := render(t, format, r)
			if format == "html" {
				wantText(t, out, `<html lang="zh">`)
				out = visibleText(out)
			}
			if left := regexp.MustCompile(`[A-Za-z]{2,}`).FindAllString(names.ReplaceAllString(terms.ReplaceAllString(out, ""), ""), -1); left != nil {
				t.Errorf("%s has the words %q", format, unique(left))
			}
		}
	}
}

func TestAStoredReportIsToldAgain(t *testing.T) {
	r := passing(sampleCheck("a.b", Fail))
	r.Checks[1].Message = r.Messages.Tell(wording.Say("comma", wording.Say("count.users", 1200), wording.Say("count.orders", 1)))
	r.Checks[1].Evidence[0].Text = r.Messages.Tell(wording.Say("verbatim", "applies a retried event once"))
	r.Messages.Tell(wording.Say("verbatim", "a text that was taken out again"))
	stored := render(t, "json", mustMerge(t, r, passing()))
	read, err := decode(strings.NewReader(stored))
	if err != nil || strings.Contains(stored, "taken out again") {
		t.Fatal(err, stored)
	}
	read.Language = Chinese
	wantText(t, render(t, "terminal", read), Chinese.Say(wording.Say("count.users", 1200)), "applies a retried event once -> 200 ok")
	if render(t, "json", read) != stored {
		t.Error("report.json depends on the language")
	}
}

func TestAStrangersMessagesAreNotBelieved(t *testing.T) {
	doubling := wording.Phrase("x")
	for range 200 {
		doubling = wording.Phrase("%[1]s%[1]s", doubling)
	}
	for i, m := range []wording.Message{wording.Say("count.pass", 7), doubling, wording.Phrase("%999999s", "x"), wording.Say("no-such-code"), wording.Phrase("%[2]*[1]s", "x", 999_999)} {
		r := passing(sampleCheck("a.b", Fail))
		r.Language, r.Checks[1].Message = Chinese, fmt.Sprint("wrong money ", i)
		r.Messages = map[string]wording.Message{r.Checks[1].Message: m}
		wantText(t, render(t, "terminal", r), r.Checks[1].Message)
		if read, err := decode(strings.NewReader(render(t, "json", r))); err != nil || len(read.Messages) > 0 {
			t.Errorf("message %d is read: %v", i, err)
		}
	}
}

func TestChineseWrapsAndLinesUp(t *testing.T) {
	text := strings.Repeat("请用 --restart-cmd 重启（强制），再检查余额。", 9)
	for width := 40; width < 60; width++ {
		lines := Terminal{Width: width}.Wrap("  修复  ", text)
		for i, line := range lines {
			rest := strings.TrimPrefix(line, "        ")
			if got := ansi.StringWidth(line); got > width || i < len(lines)-1 && got < width-14 ||
				i > 0 && (rest == line || strings.ContainsAny(string([]rune(rest)[0]), closers)) || strings.HasSuffix(line, "（") {
				t.Errorf("at %d columns: %q", width, line)
			}
		}
		if whole := strings.Join(lines, ""); strings.Count(whole, "--restart-cmd") != 9 || strings.ReplaceAll(whole, " ", "") != "修复"+strings.ReplaceAll(text, " ", "") {
			t.Errorf("the text has changed: %q", lines)
		}
	}
	r := changed(seeingMoney(), func(r *Report) { r.Language = Chinese })
	widths := map[int]bool{}
	for line := range strings.Lines(render(t, "summary", r)) {
		if strings.ContainsAny(line, "│─") {
			widths[ansi.StringWidth(line)] = true
		}
	}
	if len(widths) != 1 {
		t.Errorf("the table's rows have the widths %v", widths)
	}
}

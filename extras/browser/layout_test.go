//go:build integration

package browser

import (
	"fmt"
	"testing"

	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
)

func TestIntegrationTheTopOfThePage(t *testing.T) {
	try := visits(t, startChromium(t))
	for l, depths := range map[wording.Language]string{
		wording.English:    "Responses failed, Effects not checked, Logs not checked, Recovery not checked, Transfers not checked",
		wording.Chinese:    "响应 未通过, 效果 未检查, 日志 未检查, 恢复 未检查, 划转 未检查",
		wording.Vietnamese: "Phản hồi không đạt, Tác động chưa kiểm tra, Log chưa kiểm tra, Phục hồi chưa kiểm tra, Chuyển tiền chưa kiểm tra",
	} {
		try("the date, partner and environment in "+string(l), savedPage(t, inLanguage(l, certified(t))), phone, func(r reader) {
			const named = `all(".verdict dd").filter(uncovered).map((dd) => dd.innerText).join() === "2025-03-04 05:06 UTC,ACME (16),SIMULATED"`
			r.sees(`one("header").className === "pass" && all(".reach .pass").length === 2 && ` + named)
			r.prints()
			r.sees(named)
		})
		failing := inLanguage(l, oneBug(t))
		failing.Depths = []reports.Depth{reports.Responses}
		try("a sentence and the depths in "+string(l), savedPage(t, failing), phone, func(r reader) {
			r.sees(`/\b5\b.*[.。]$/s.test(one("h1").innerText) && !/responses|effects/.test(one("header").innerText + document.title)`)
			r.sees(fmt.Sprintf(`all(".reach tr").filter(uncovered).map((row) => row.innerText.replace(/\s+/g, " ")).join(", ") === %q`, depths))
		})
	}
	try("a failed load links to its plots", savedPage(t, failedLoad(t)), wide, func(r reader) {
		r.sees(`onScreen("header a[href='#load']") && !onScreen("figure")`)
		r.MustElement(`header a[href="#load"]`).MustClick()
		r.sees(`onScreen("figure")`)
	})
	try("a dot has one meaning in Vietnamese", savedPage(t, inLanguage(wording.Vietnamese, failedLoad(t))), wide, func(r reader) {
		r.sees(`says(".figures", "1800") && says(".figures", "1.46 ms") && !says("body", "1.800")`)
	})
	partial := certified(t)
	part := wording.Say("semicolon", wording.Say("passed-effects"), wording.Say("start-made-no-call", "in"))
	partial.Checks[0].Message = partial.Messages.Tell(part)
	try("an untried part stands under Not tried", savedPage(t, partial), wide, func(r reader) {
		r.sees(fmt.Sprintf(`says("#not-tried", "In %s: one order of the kind “in” was not tried")`, partial.Checks[0].ID))
	})
	try("a receiver that is down is told once", savedPage(t, receiverDown(t)), phone, func(r reader) {
		r.sees(`onScreen(".alert") && document.body.innerText.split("waits for a slow start").length === 2`)
		r.sees(`document.body.innerText.split("It was not reached").length <= 2`)
	})
}

func TestIntegrationThePageFits(t *testing.T) {
	try := visits(t, startChromium(t))
	try("a flag stays whole at any width", savedPage(t, receiverDown(t)), phone, func(r reader) {
		for width := 300; width < 420; width += 12 {
			r.MustSetViewport(width, 800, 1, false)
			r.sees(`all(".alert kbd, .finding kbd").length === 4 && all(".alert kbd, .finding kbd").every(onOneLine)`)
		}
	})
	const badgesFit = `all(".rule").every((rule) => {
		const [badge, ...counts] = [...rule.querySelectorAll(".badge, small span")].map((part) => part.getBoundingClientRect());
		const apart = (box) => box.left >= badge.right || box.top >= badge.bottom - 1;
		return counts.every(apart) && [badge, ...counts].every((box) => box.right <= rule.getBoundingClientRect().right);
	})`
	for _, l := range wording.Languages() {
		address := savedPage(t, inLanguage(l, manyFailures(t)))
		try("the rules in "+string(l), address, wide, func(r reader) {
			for _, width := range []int{wide, phone, paper} {
				r.MustSetViewport(width, 800, 1, false)
				r.sees(badgesFit + ` && document.documentElement.scrollWidth <= innerWidth`)
			}
			r.prints()
			r.sees(badgesFit + ` && all(".rule > a").length >= 22 && all(".rule > a").every(onOneLine)`)
			r.sees(`all(".finding .names a").length > 8 && all(".finding .names a").every((link) => link.checkVisibility())`)
		})
	}
}

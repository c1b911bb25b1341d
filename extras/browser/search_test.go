//go:build integration

package browser

import (
	"fmt"
	"testing"

	"github.com/go-rod/rod"

	"github.com/hookcert/hookcert/internal/wording"
)

func TestIntegrationTheSearch(t *testing.T) {
	try := visits(t, startChromium(t))
	for l, wanted := range map[wording.Language]map[string]string{
		wording.Vietnamese: {"chu ky": "#R1", "khoá": "#R9", "KHOA DAU TIEN": "#R9"},
		wording.Chinese:    {"重复事件": "#R8"},
		wording.English: {
			"#duplicate.retry": "[id='duplicate.retry']", `"unique index"`: ".finding .fix", "“unique index”": ".finding .fix",
			"hc7o41": ".check:not(.out) .timeline", "987654321": ".check:not(.out) .timeline pre",
		},
	} {
		try("in "+string(l), savedPage(t, inLanguage(l, manyFailures(t))), wide, func(r reader) {
			for query, selector := range wanted {
				r.searches(query)
				r.sees(fmt.Sprintf(`one(%q)?.checkVisibility() && !one("#R20").checkVisibility() // %s`+"\n", selector, query))
			}
			for _, query := range []string{`"index unique"`, "件事复重"} {
				r.searches(query)
				r.sees(`!all("main section").some((section) => section.checkVisibility())`)
			}
		})
	}
	try("a figure", savedPage(t, failedLoad(t)), wide, func(r reader) {
		r.searches("p99")
		r.sees(`onScreen("#load .facts div:not(.out)") && says("#load .facts", "73.5 ms") && !says("#load .facts", "p50")`)
	})
}

func TestIntegrationRulesWaiversAndAddresses(t *testing.T) {
	browser, report := startChromium(t), manyFailures(t)
	try, failing := visits(t, browser), savedPage(t, report)
	try("an unclear rule says why", failing+"#R9", wide, func(r reader) {
		r.sees(`["2 passed", "9 failed", "Unclear means that 9 checks met a bug of another rule"].every((text) => says("#R9", text))`)
		r.MustElement(`#R9 a[href="#finding-repeat-applied"]`).MustClick()
		r.sees(`onScreen("#finding-repeat-applied")`)
	})
	try("a waived check has its reason, date and effect", failing, phone, func(r reader) {
		r.MustElement(`#filters [value=waived]`).MustClick()
		r.sees(`onScreen(".waiver") && ["fixed next week", "2099-01-31", "is not certified"].every((text) => says(".check.waived", text))`)
	})
	try("the address follows the open check", failing+"#duplicate.retry", wide, func(r reader) {
		other := report.Checks[2].ID
		head := r.MustElement("[id='" + other + "'] > summary .badge")
		head.MustClick()
		r.sees(fmt.Sprintf(`location.hash === "#%s" && one(".addressed").id === %[1]q`, other))
		head.MustClick()
		r.sees(`location.hash === "#duplicate.retry"`)
		r.searches("hc7o41")
		r.sees(fmt.Sprintf(`location.hash === "#%s"`, report.Checks[31].ID))
		r.searches("R2")
		r.sees(`location.hash === ""`)
	})

	// The test answers for this host inside the browser, so that no request leaves it.
	const plainHost = "http://reports.test/report.html"
	router, page := browser.HijackRequests(), pageText(t, report)
	router.MustAdd("http://reports.test/*", func(h *rod.Hijack) { h.Response.SetHeader("Content-Type", "text/html").SetBody(page) })
	go router.Run()
	defer router.MustStop()
	try("Copy on a plain http host", plainHost, phone, func(r reader) {
		r.MustElement(".finding .copy").MustClick()
		r.sees(fmt.Sprintf(`!isSecureContext && says(".finding .copy", "copy it by hand") && getSelection().toString().trim() === %q`, longRerun))
	})
}

//go:build integration

package reports

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/proto"
)

func saved(t *testing.T, r *Report, name string) string {
	t.Helper()
	dir := t.TempDir()
	if err := r.Save(dir); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(dir, name)
}

func TestIntegrationJUnitSchema(t *testing.T) {
	all := []*Report{passing(), sample(), fullSample()}
	for _, text := range hostileTexts {
		all = append(all, sampleSaying(text))
	}
	for _, r := range all {
		lint := exec.Command("xmllint", "--noout", "--nonet", "--schema", filepath.Join("testdata", "junit.xsd"), saved(t, r, "junit.xml"))
		if out, err := lint.CombinedOutput(); err != nil {
			t.Errorf("xmllint: %v\n%s", err, out)
		}
	}
}

func startChromium(t *testing.T) *rod.Browser {
	t.Helper()
	program, err := exec.LookPath("chromium")
	if err != nil {
		t.Fatalf("this test needs chromium on PATH: %v", err)
	}
	chromium := launcher.New().Bin(program).Leakless(false).NoSandbox(os.Geteuid() == 0).
		Set("disable-gpu").Set("disable-quic").Set("disable-component-update")
	address, err := chromium.Launch()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { chromium.Kill(); chromium.Cleanup() })
	return rod.New().ControlURL(address).MustConnect().Timeout(3 * time.Minute)
}

func TestIntegrationPageInChromium(t *testing.T) {
	r := sample(append(manyChecks(6, "duplicate", Fail), manyChecks(30, "delivery", Pass)...)...)
	r.Checks[6].Rules, r.Checks[7].Rules = []string{"R1"}, []string{"R12"}
	reply := hostileTexts[0] + `<link rel=stylesheet href=x.css><iframe src=x.html></iframe>`
	r.Checks[5].Evidence[1].Answer, r.Checks[5].Message, r.Target = reply, reply, strings.Repeat("wide", 60)
	address := "file://" + filepath.ToSlash(saved(t, r, "report.html"))

	page := startChromium(t).MustPage().MustSetViewport(375, 800, 1, false)
	var mu sync.Mutex
	var requests []string
	go page.EachEvent(func(e *proto.NetworkRequestWillBeSent) {
		mu.Lock()
		defer mu.Unlock()
		requests = append(requests, e.Request.URL)
	})()
	page.MustNavigate(address).MustWaitLoad()
	wantShown := func(want int) {
		t.Helper()
		if got := page.MustEval(`() => [...document.querySelectorAll(".check")].filter(c => c.checkVisibility()).length`).Int(); got != want {
			t.Errorf("%d checks are shown, want %d", got, want)
		}
	}

	page.MustElement(`#filters [value=pass]`).MustClick()
	wantShown(30)
	page.MustElement("#search").MustInput("r1")
	wantShown(1)
	page.MustElement("#search").MustSelectAllText().MustInput("case-5")
	page.MustElement(`#filters [value=fail]`).MustClick()
	wantShown(1)

	failure := page.MustElement(".check:not([hidden])")
	timelineShown := func() bool { return failure.MustEval(`() => this.querySelector(".timeline").checkVisibility()`).Bool() }
	if timelineShown() {
		t.Error("the sixth failure starts open")
	}
	failure.MustElement("summary").MustClick()
	if !timelineShown() || !strings.Contains(failure.MustElement(".timeline").MustText(), reply) {
		t.Errorf("the opened failure shows %q", failure.MustText())
	}

	for problem, script := range map[string]string{
		"the reply ran a script":           `() => "hacked" in window`,
		"the policy blocks the style":      `() => getComputedStyle(document.body).maxWidth === "none"`,
		"the page is wider than the phone": `() => document.documentElement.scrollWidth > 375`,
		"the policy lets another script run": `() => {
			document.body.append(Object.assign(document.createElement("script"), {textContent: "window.injected = 1"}));
			return "injected" in window;
		}`,
	} {
		if page.MustEval(script).Bool() {
			t.Error(problem)
		}
	}
	mu.Lock()
	defer mu.Unlock()
	if len(requests) != 1 || requests[0] != address {
		t.Errorf("the page requested %q", requests)
	}
}

package runner_test

import (
	"net/http"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/hookcert/hookcert/internal/engine/runner"
	"github.com/hookcert/hookcert/internal/engine/steps"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/engine/storytest"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites/check"
)

func checkOf(id string, depth reports.Depth, tell func(*check.Scenario)) runner.Check {
	return runner.Check{Check: check.Check{ID: id, Level: check.Must, Depth: depth, Story: tell}}
}

func retry(s *check.Scenario) {
	order := s.PendingOrder(check.Out)
	s.Deliver(order.Success())
	s.Deliver(order.Success())
	s.Expect(order.Owner).To(check.HaveGained(order.Amount))
}

func TestSelect(t *testing.T) {
	g, all := NewWithT(t), []runner.Check{checkOf("nonce.absent", "", nil), checkOf("nonce.reused", "", nil), checkOf("signature.absent", "", nil)}
	g.Expect(runner.Select(all, []string{" Nonce"}, []string{"*.absent"})).To(ConsistOf(HaveField("ID", "nonce.reused")))
	g.Expect(runner.Select(all, nil, []string{"nonce.reusd"})).Error().To(MatchError(ContainSubstring("did you mean nonce.reused?")))
	g.Expect(runner.Select(all, []string{"nonce"}, []string{"nonce.*"})).Error().To(MatchError(ContainSubstring("no check to run")))
	for id, valid := range map[string]bool{"nonce.absent": true, "load.audit": true, "nonce": false, "nonce.*": false, "fuzz.*": false} {
		g.Expect(runner.CheckWaivers(all, []reports.Waiver{{Check: id}}) == nil).To(Equal(valid), id)
	}
}

func TestStoriesWaitSideBySideAndStagesInTurn(t *testing.T) {
	storytest.Test(t, func(r *storytest.Rig) {
		var began [3]time.Time
		var checks []runner.Check
		for i, id := range []string{"a.last", "a.one", "a.two"} {
			checks = append(checks, checkOf(id, check.Responses, func(s *check.Scenario) {
				began[i] = time.Now()
				s.Deliver(s.AnyEvent())
				s.Pause(time.Hour)
			}))
		}
		checks[0].Phase = story.Reviewing
		report, _ := runner.Certify(r.Open(), checks, nil)
		r.Expect(report.Verdict).To(Equal(reports.VerdictPass))
		r.Expect(began[2]).To(Equal(began[1]))
		r.Expect(began[0].Sub(began[1])).To(BeNumerically("~", time.Hour, time.Minute))
	})
}

func TestAFailureIsAFindingAndCanBeWaived(t *testing.T) {
	for verdict, waivers := range map[reports.Verdict][]reports.Waiver{reports.VerdictFail: nil, reports.VerdictPass: {{Check: "a.retry", Reason: "later"}}} {
		storytest.Test(t, func(r *storytest.Rig) {
			r.Config.Waivers = waivers
			report, _ := runner.Certify(r.Open(), []runner.Check{checkOf("a.retry", check.Effects, retry)}, nil)
			r.Expect(report.Verdict).To(Equal(verdict))
			r.Expect(report.Checks[0].Symptom).To(Equal("repeat-applied"))
			r.Expect(report.Depths).To(ContainElement(reports.Effects))
		}, "no-dedupe")
	}
}

func TestEffectsThatNobodySawDoNotPass(t *testing.T) {
	storytest.Test(t, func(r *storytest.Rig) {
		c := checkOf("a.unseen", check.Effects, func(s *check.Scenario) { s.Deliver(s.AnyEvent()) })
		r.Config.Probe, c.TryAnyway = nil, true
		r.Webhook = func(http.ResponseWriter, *http.Request) {}
		report, _ := runner.Certify(r.Open(), []runner.Check{c}, nil)
		r.Expect(report.Checks[0].Status).To(Equal(reports.Skipped))
		r.Expect(report.Verdict).To(Equal(reports.VerdictInconclusive))
	})
}

func TestProgressCountsNoCheckThatAStopCutShort(t *testing.T) {
	storytest.Test(t, func(r *storytest.Rig) {
		stopping := checkOf("a.stop", check.Responses, func(s *check.Scenario) {
			s.Pause(time.Hour)
			steps.Engine(s).Run.Stop(wording.Say("run-interrupted"))
			s.Pause(time.Hour)
		})
		var told [][2]int
		report, _ := runner.Certify(r.Open(), []runner.Check{checkOf("a.retry", check.Effects, retry), stopping}, func(finished, total int) {
			told = append(told, [2]int{finished, total})
		})
		r.Expect(told).To(Equal([][2]int{{1, 2}}))
		r.Expect(report.Verdict).To(Equal(reports.VerdictInconclusive))
	})
}

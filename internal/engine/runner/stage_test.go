package runner_test

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/hookcert/hookcert/internal/engine/faults"
	"github.com/hookcert/hookcert/internal/engine/runner"
	"github.com/hookcert/hookcert/internal/engine/steps"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/engine/storytest"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites/check"
)

func TestAStagePreparesWhileTheOneBeforeItSettles(t *testing.T) {
	meet := func(s *check.Scenario) { steps.Meet(s, faults.InQuiet) }
	review := func(s *check.Scenario) { steps.DeliveriesOfRun(s) }
	for name, c := range map[string]struct {
		first, second story.Phase
		// own marks the first or the second check as a user's.
		own   [2]bool
		wait  func(*check.Scenario)
		early bool
	}{
		"transfers":            {second: story.Transferring, wait: steps.AwaitTurn, early: true},
		"faults":               {second: story.Faulting, wait: meet, early: true},
		"review":               {second: story.Reviewing, wait: review, early: true},
		"wear":                 {second: story.Wearing},
		"wear after a review":  {first: story.Reviewing, second: story.Wearing, wait: steps.AwaitTurn, early: true},
		"review after a fault": {first: story.Faulting, second: story.Reviewing},
		"after a user's check": {second: story.Reviewing, own: [2]bool{true, false}},
		"a user's check":       {second: story.Faulting, own: [2]bool{false, true}},
	} {
		t.Run(name, func(t *testing.T) {
			storytest.Test(t, func(r *storytest.Rig) {
				var settled, began, wentOn time.Time
				checks := []runner.Check{
					checkOf("a.first", check.Effects, func(s *check.Scenario) { retry(s); settled = time.Now() }),
					checkOf("a.second", check.Responses, func(s *check.Scenario) {
						began = time.Now()
						s.Deliver(s.AnyEvent())
						if c.wait != nil {
							c.wait(s)
						}
						wentOn = time.Now()
					}),
				}
				checks[0].Phase, checks[1].Phase, checks[0].Own, checks[1].Own = c.first, c.second, c.own[0], c.own[1]

				report, _ := runner.Certify(r.Open(), checks, nil)

				r.Expect(statuses(report)).To(HaveEach(reports.Pass))
				r.Expect(began.Before(settled)).To(Equal(c.early))
				r.Expect(wentOn).To(BeTemporally(">=", settled))
			})
		})
	}
}

func TestATransferThatSettlesHoldsNoOtherBack(t *testing.T) {
	storytest.Test(t, func(r *storytest.Rig) {
		var sent, settled, met time.Time
		checks := []runner.Check{
			checkOf("a.settles", check.Effects, func(s *check.Scenario) {
				s.Pause(time.Minute)
				sent = time.Now()
				retry(s)
				settled = time.Now()
			}),
			checkOf("a.meets", check.Responses, func(s *check.Scenario) {
				steps.Meet(s, faults.AfterHangs)
				met = time.Now()
			}),
		}
		checks[0].Phase, checks[1].Phase = story.Transferring, story.Transferring

		runner.Certify(r.Open(), checks, nil)

		r.Expect(met).To(And(BeTemporally(">=", sent), BeTemporally("<", settled)))
	})
}

func TestClosingBeginsOnlyWithOrdersThatAreReadNoMore(t *testing.T) {
	storytest.Test(t, func(r *storytest.Rig) {
		var early, late *check.Order
		var open []bool
		checks := []runner.Check{
			checkOf("a.early", check.Responses, func(s *check.Scenario) {
				early = s.PendingOrder(check.In)
				s.Deliver(s.User().Warning())
			}),
			checkOf("a.late", check.Responses, func(s *check.Scenario) {
				late = s.PendingOrder(check.In)
				s.Deliver(s.User().Warning())
			}),
			checkOf("a.settles", check.Effects, retry),
			checkOf("a.wears", check.Responses, func(s *check.Scenario) {
				s.Deliver(s.AnyEvent())
				open = []bool{steps.HasOpenOrder(early.Owner), steps.HasOpenOrder(late.Owner)}
			}),
		}
		checks[1].Phase, checks[2].Phase, checks[3].Phase = story.Reviewing, story.Reviewing, story.Wearing

		report, _ := runner.Certify(r.Open(), checks, nil)

		r.Expect(statuses(report)).To(HaveEach(reports.Pass))
		r.Expect(open).To(Equal([]bool{false, true}))
		r.Expect(report.Created.Pending).To(BeEmpty())
	})
}

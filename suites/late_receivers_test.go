package suites

import (
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/onsi/gomega"

	"github.com/hookcert/hookcert/internal/engine/runner"
	"github.com/hookcert/hookcert/internal/engine/storytest"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites/reference"
)

// A receiver that works every 5 s has its stories' waits shared, so they are held to the same results here.
func TestAReceiverThatWorksInBatches(t *testing.T) {
	const reversal = "order.success-reversed-reverse"
	for defect, c := range map[string]struct{ only, fails []string }{
		"":                       {only: []string{"order", "duplicate", "delivery.reversal"}},
		"reversal-booked-twice":  {[]string{reversal}, []string{reversal}},
		"failed-after-success":   {[]string{"order.failed-after-success"}, []string{"order.failed-after-success"}},
		"reversal-stops-at-zero": {[]string{"order.spent-reversal"}, []string{"order.spent-reversal"}},
	} {
		t.Run(defect, func(t *testing.T) {
			storytest.Test(t, func(r *storytest.Rig) {
				options := reference.Options{Secret: r.Config.Secret, Variations: []string{"batch-job"}}
				if defect != "" {
					options.Defects = []string{defect}
				}
				partner, err := reference.New(options)
				r.Expect(err).NotTo(gomega.HaveOccurred())
				defer partner.Close()
				r.Partner, r.Config.Only = partner, c.only
				checks, err := Suite{}.selected(r.Config)
				r.Expect(err).NotTo(gomega.HaveOccurred())

				report, _ := runner.Certify(r.Open(), checks, nil)

				var wrong []string
				for _, check := range report.Checks {
					if check.Status != reports.Pass && check.Status != reports.Skipped {
						wrong = append(wrong, check.ID)
					}
				}
				r.Expect(wrong).To(gomega.Equal(c.fails))
				r.Expect(report.Verdict == reports.VerdictFail).To(gomega.Equal(defect != ""))
			})
		})
	}
}

// A result that overtakes DEAD in the queue never meets a DEAD order.
func TestAResultWaitsUntilAQueueHasComeToDead(t *testing.T) {
	storytest.Test(t, func(r *storytest.Rig) {
		var jobs sync.WaitGroup
		defer jobs.Wait()
		r.Webhook = func(w http.ResponseWriter, request *http.Request) {
			delay := 200 * time.Millisecond
			if storytest.Mentions(request, `"DEAD"`) {
				delay = 350 * time.Millisecond
			} else if !storytest.Mentions(request, `"targetStatus"`) {
				r.Partner.ServeHTTP(w, request)
				return
			}
			jobs.Go(func() {
				time.Sleep(delay)
				r.Partner.ServeHTTP(httptest.NewRecorder(), request.WithContext(r.Context()))
			})
		}
		r.Config.Only = []string{"order.dead-then-success"}
		checks, err := Suite{}.selected(r.Config)
		r.Expect(err).NotTo(gomega.HaveOccurred())

		report, _ := runner.Certify(r.Open(), checks, nil)

		r.Expect(report.Checks).To(gomega.ContainElement(gomega.And(
			gomega.HaveField("ID", "order.dead-then-success"), gomega.HaveField("Status", reports.Fail))))
	}, "paid-but-still-dead")
}

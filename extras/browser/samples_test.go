//go:build integration

package browser

import (
	"strings"
	"testing"
	"time"

	"github.com/hookcert/hookcert/internal/reporting"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
)

const longRerun = "hookcert certify https://staging.example.com/agent/webhook --probe https://staging.example.com/agent/probe --seed 7 --only duplicate.retry"

// oneBug has five failures with one cause, one waived failure and one skipped check.
func oneBug(t *testing.T) *reports.Report {
	t.Helper()
	r := sample(t)
	r.Checks[3].ID, r.Checks[3].Rerun = "duplicate.retry", longRerun
	cause := reports.Cause{
		ID: "repeat-applied", Rules: []string{"R8"}, Title: "A repeated event is applied again", Lead: "duplicate.retry",
		Fix: "Insert the event's key under a unique index, in the transaction that moves the money.",
	}
	for _, c := range r.Checks[:6] {
		cause.Checks = append(cause.Checks, c.ID)
	}
	r.Findings = []reports.Cause{cause}
	r.Checks[5].Message = "the waived check paid 20.00"
	r.Checks[9].ID, r.Checks[9].Status, r.Checks[9].Message = "delivery.left-out", reports.Skipped, "needs a setting"
	reporting.Waive(r, []reports.Waiver{{Check: r.Checks[5].ID, Reason: "fixed next week", Expires: "2099-01-31"}}, r.Started)
	reporting.Conclude(r)
	return r
}

// passing saw only status codes, with the kind of probe that is given.
func passing(t *testing.T, probe string) *reports.Report {
	t.Helper()
	r := sample(t)
	r.Checks, r.Depths, r.Settings.Probe = r.Checks[6:], []reports.Depth{reports.Responses}, probe
	reporting.Conclude(r)
	return r
}

func withFixtures(t *testing.T) *reports.Report {
	t.Helper()
	r := passing(t, "fixtures")
	r.Expected = []reports.Expected{{User: "customer-" + strings.Repeat("7", 30), Change: "+12345.67890123 or 0", Orders: []reports.ExpectedOrder{{
		OrderNo: "T" + strings.Repeat("2026", 8), Direction: "OUT", Amount: "12345.67890123", Status: "SUCCESS or DEAD", Change: "+12345.67890123 or 0", Check: "duplicate.retry",
	}}}}
	return r
}

func underLoad(t *testing.T) *reports.Report {
	t.Helper()
	r := passing(t, "native")
	r.Kind, r.Depths = reports.KindLoad, []reports.Depth{reports.Responses, reports.Effects}
	r.Checks = r.Checks[:2]
	r.Checks[1].ID, r.Checks[1].Depth = "load.audit", reports.Effects
	r.Load = &reports.Load{Sent: 100, PerSecond: 50, DurationMs: 2000, Statuses: map[string]int64{"200": 100}}
	return r
}

func certified(t *testing.T) *reports.Report {
	t.Helper()
	r := passing(t, "native")
	r.Depths, r.Checks[0].Depth = []reports.Depth{reports.Responses, reports.Effects}, reports.Effects
	r.Partner = reports.Partner{Code: "ACME", ID: 16, Environment: "SIMULATED"}
	r.Started = time.Date(2025, 3, 4, 5, 6, 0, 0, time.UTC)
	reporting.Conclude(r)
	return r
}

// manyFailures has one finding about R8 that takes in nine checks of R9, whose other two checks passed.
func manyFailures(t *testing.T) *reports.Report {
	t.Helper()
	r := oneBug(t)
	for i := range 11 {
		c := &r.Checks[20+i]
		c.Rules = []string{"R9"}
		if i < 9 {
			c.Status, r.Findings[0].Checks = reports.Fail, append(r.Findings[0].Checks, c.ID)
		}
	}
	r.Checks[31].Evidence = []reports.Step{{Kind: reports.StepDelivery, Text: "SUCCESS of order hc7o41", Body: `{"orderId": 987654321}`}}
	return r
}

func failedLoad(t *testing.T) *reports.Report {
	t.Helper()
	r := manyFailures(t)
	r.Kind = reports.KindLoad
	r.Load = &reports.Load{
		Sent: 1800, PerSecond: 1200, P50Ms: 1.46, P99Ms: 73.5, DurationMs: 1500, Statuses: map[string]int64{"200": 1800},
		Timeline: []reports.Interval{{LengthMs: 1500, Sent: 1800, P50Ms: 1.46, P99Ms: 73.5}},
	}
	return r
}

const unreachable = "the receiver is unreachable. Start it; --wait-ready waits for a slow start"

func receiverDown(t *testing.T) *reports.Report {
	t.Helper()
	r := sample(t)
	for i := range r.Checks {
		r.Checks[i].Status, r.Checks[i].Message = reports.Inconclusive, unreachable
	}
	r.Stopped, r.Depths = unreachable, nil
	r.Findings = []reports.Cause{{ID: "unreachable", Title: "The receiver cannot be reached", Fix: unreachable, Rerun: longRerun}}
	reporting.Conclude(r)
	return r
}

func inLanguage(l wording.Language, r *reports.Report) *reports.Report {
	r.Language = l
	return r
}

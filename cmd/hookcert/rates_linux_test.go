package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	. "github.com/onsi/gomega"
	"golang.org/x/sync/errgroup"

	"github.com/hookcert/hookcert/internal/reporting"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites/reference"
)

// catchRows has a defect of the money loop or of a crash, and its check. A "?" marks one that only warns.
const catchRows = `
	all-out-booked-twice transfer.all-out-result
	refusal-as-success transfer.refused
	refusal-keeps-hold transfer.refused?
	http-error-as-failure transfer.api-error
	not-found-as-failure transfer.late-commit
	poller-books-stale-order transfer.webhook-during-query
	poller-races-webhook transfer.webhook-with-query
	reply-lock-not-shared transfer.writers-at-once
	reversal-stops-at-zero order.spent-reversal
	wrong-environment-as-failure transfer.processing
	both-environments-booked delivery.out-success
	lock-per-process duplicate.concurrent
	batch-taken-before-work recovery.acknowledged-before-kill
	job-deleted-before-work recovery.acknowledged-before-kill
	failed-job-dropped recovery.outage-after-answer
	copy-in-flight-acknowledged recovery.outage-copies
	late-dead-leaks-connection delivery.keeps-answering
	older-ts-ignored order.older-event
	fractional-time-refused delivery.fractional-time
	reason-cut-one-late delivery.reason-lengths
	duplicate-record-expires duplicate.after-long-wait
	nonce-kept-one-window nonce.reused-after-window?
	reversal-needs-reversed order.reverse-alone?
	poller-dies-on-bad-reply transfer.poller-lives-on?
	no-balance-check transfer.overdraft
	balance-check-race transfer.overdraft-at-once
	verifies-decoded-text signature.bytes-not-text?
	one-upload-at-a-time delivery.stalled-upload?
	api-timestamp-per-worker transfer.current-timestamp
	reversal-in-two-transactions recovery.reversals-amid-kill
	one-reverse-per-transfer order.failed-reverse
	logs-expected-base64 log.expected-signature
	new-number-after-timeout transfer.timeout
	dedupe-in-memory recovery.duplicate-after-kill
	ack-before-store recovery.acknowledged-before-kill
	two-transactions recovery.kill-amid-traffic
	money-before-record recovery.kill-amid-traffic`

// countDemos makes 20 runs of demo, each with a random seed and a partner of its own, and counts those that are right.
func countDemos(atOnce int, right func(*reports.Report) bool, flags ...string) func(*testing.B) {
	return func(b *testing.B) {
		var count atomic.Int64
		for b.Loop() {
			var all errgroup.Group
			all.SetLimit(atOnce)
			for range 20 {
				out := b.TempDir()
				all.Go(func() error {
					output, _ := exec.Command(*program, append([]string{"demo", "--out", out}, flags...)...).Output()
					report, err := reporting.Read(filepath.Join(out, "report.json"))
					if err == nil && right(report) {
						count.Add(1)
					} else {
						fmt.Printf("%s:\n%s\n", b.Name(), output) // a benchmark's log is cut after ten lines
					}
					return err
				})
			}
			NewWithT(b).Expect(all.Wait()).To(Succeed())
		}
		b.ReportMetric(float64(count.Load())/float64(b.N), "right-of-20")
	}
}

// BenchmarkCatch counts the runs that catch a defect at its level.
func BenchmarkCatch(b *testing.B) {
	for row := range strings.Lines(strings.TrimSpace(catchRows)) {
		defect, check, _ := strings.Cut(strings.TrimSpace(row), " ")
		check, warns := strings.CutSuffix(check, "?")
		level := map[bool]reports.Level{true: reports.Should, false: reports.Must}[warns]
		caught := func(r *reports.Report) bool {
			return r.Verdict != reports.VerdictInconclusive && len(r.Findings) > 0 && r.Findings[0].Level == level
		}
		b.Run(defect, countDemos(10, caught, "--defect", defect, "--only", check, "--deadline", "4s"))
	}
}

// BenchmarkCorrect counts the whole runs that pass a variation.
func BenchmarkCorrect(b *testing.B) {
	passed := func(r *reports.Report) bool { return r.Verdict == reports.VerdictPass }
	for _, variation := range reference.Variations() {
		b.Run(variation.Name, countDemos(7, passed, "--variation", variation.Name))
	}
}

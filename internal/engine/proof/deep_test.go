package proof_test

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/hookcert/hookcert/internal/freeport"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites"
	"github.com/hookcert/hookcert/suites/reference"
	"github.com/hookcert/hookcert/suites/target"
)

var deepAreas = []string{"log", "recovery", "transfer"}

// needLock matches the checks that need a database server. The tests in examples prove those.
const needLock = "recovery.lock-*"

// deepDefects lists, for each defect, checks that it trips. A "?" marks one that only warns.
var deepDefects = map[string]string{
	"logs-secret":             "log.secret",
	"logs-secret-on-error":    "log.secret",
	"logs-most-of-secret":     "log.secret-piece?",
	"logs-signature":          "log.signature",
	"logs-expected-signature": "log.expected-signature",
	"logs-expected-base64":    "log.expected-signature",
	"logs-api-sign":           "log.signature",
	"logs-no-order-number":    "log.order-number?",

	"dedupe-in-memory":        "recovery.duplicate-after-kill",
	"nonces-in-memory":        "recovery.nonce-after-kill?",
	"ack-before-store":        "recovery.acknowledged-before-kill recovery.refunds-and-warnings",
	"two-transactions":        "recovery.kill-amid-traffic recovery.broken-user-retried",
	"money-before-record":     "recovery.kill-amid-traffic",
	"errors-acknowledged":     "recovery.outage-acknowledged recovery.broken-user-acknowledged",
	"balance-error-swallowed": "recovery.broken-user-acknowledged",
	"key-kept-after-error":    "recovery.outage-retried recovery.broken-user-retried",

	"order-number-from-clock":   "transfer.unique-at-once",
	"order-number-from-user":    "transfer.unique-numbers",
	"order-number-from-amount":  "transfer.equal-transfers",
	"order-number-from-counter": "transfer.unique-after-kill",
	"api-nonce-fixed":           "transfer.signed-afresh",
	"api-timestamp-fixed":       "transfer.current-timestamp",
	"api-local-time":            "transfer.signed-afresh",
	"resends-signed-call":       "transfer.signed-afresh",
	"query-without-environment": "transfer.same-environment?",
	"new-number-after-timeout":  "transfer.timeout transfer.dropped-connection transfer.lost-call",
	"timeout-as-failure":        "transfer.timeout transfer.dropped-connection",
	"api-error-as-failure":      "transfer.api-error",
	"processing-as-success":     "transfer.processing",
	"processing-as-failure":     "transfer.processing",
	"queried-dead-as-failure":   "transfer.dead",
	"processing-never-settled":  "transfer.processing",
	"reply-and-webhook-booked":  "transfer.reply-and-webhook",
	"query-and-webhook-booked":  "transfer.query-and-webhook",
	"late-reply-booked":         "transfer.webhook-before-reply",
	"reply-booked-unlocked":     "transfer.webhook-with-reply",

	"batch-taken-before-work":          "recovery.acknowledged-before-kill",
	"job-deleted-before-work":          "recovery.acknowledged-before-kill",
	"failed-job-dropped":               "recovery.outage-after-answer",
	"copy-in-flight-acknowledged":      "recovery.outage-copies",
	"reversal-in-two-transactions":     "recovery.reversals-amid-kill",
	"all-out-booked-twice":             "transfer.all-out-result",
	"refusal-as-success":               "transfer.refused",
	"refusal-not-refunded":             "transfer.refused",
	"refusal-keeps-hold":               "transfer.refused?",
	"http-error-as-failure":            "transfer.api-error",
	"bad-reply-as-failure":             "transfer.api-error",
	"refund-then-conflict":             "transfer.api-error?",
	"not-found-as-failure":             "transfer.late-commit",
	"poller-books-stale-order":         "transfer.webhook-during-query",
	"poller-races-webhook":             "transfer.webhook-with-query",
	"wrong-environment-as-failure":     "transfer.processing",
	"poller-dies-on-bad-reply":         "transfer.poller-lives-on?",
	"no-balance-check":                 "transfer.overdraft",
	"balance-check-race":               "transfer.overdraft-at-once",
	"api-timestamp-per-worker":         "transfer.current-timestamp",
	"all-out-refusal-as-success":       "transfer.all-out-refused",
	"all-out-unknown-as-failure":       "transfer.all-out-unknown",
	"all-out-processing-credited":      "transfer.all-out-pending",
	"all-out-query-books-nothing":      "transfer.all-out-pending",
	"reverse-reply-and-webhook-booked": "transfer.reverse-result",
	"reverse-refusal-as-success":       "transfer.reverse-refused",
	"reverse-unknown-as-failure":       "transfer.reverse-unknown",
	"reverse-processing-as-success":    "transfer.reverse-pending",
	"wallet-booked-twice":              "transfer.wallet-result",
	"wallet-refusal-as-success":        "transfer.wallet-refused",
	"wallet-unknown-as-failure":        "transfer.wallet-unknown",
	"wallet-processing-credited":       "transfer.wallet-pending",
	"wallet-unknown-never-polled":      "transfer.wallet-unknown",
	"wallet-poller-gives-up":           "transfer.wallet-pending",
	"wallet-polls-in-memory":           "transfer.kill-in-loop",
	"late-answer-rebooks":              "transfer.reversed-before-answer",
	"query-error-as-failure":           "transfer.query-error",
	"rounded-amount-sent":              "transfer.amounts",
	"reply-overwrites-balance":         "transfer.several-at-once",
	"reply-in-two-transactions":        "transfer.broken-user-in-loop",
	"call-before-store":                "transfer.outage-in-loop",

	"job-dropped-after-five-tries":       "recovery.long-fault",
	"poller-stops-after-five-seconds":    "transfer.long-wait",
	"balance-read-before-call":           "transfer.slow-answers",
	"confirms-between-check-and-booking": "transfer.slow-answers",
	"reply-lock-not-shared":              "transfer.writers-at-once",
	"lock-across-call":                   "transfer.webhook-during-call?",
	"amount-with-exponent":               "transfer.amounts?",
}

func deepTrippings() map[string]tripping {
	rows := map[string]tripping{}
	for defect, checks := range deepDefects {
		rows[defect] = tripping{defect, map[string]reports.Status{}}
		for word := range strings.FieldsSeq(checks) {
			id, warns := strings.CutSuffix(word, "?")
			rows[defect].checks[id] = map[bool]reports.Status{true: reports.Warn, false: reports.Fail}[warns]
		}
	}
	return rows
}

// deepCatch runs checks that should all trip. A starved machine can make a kill or a race miss its 20 ms,
// so they get six tries; BenchmarkCatch in cmd/hookcert measures the rate for one.
func deepCatch(t testing.TB, config target.Config, only ...string) (report *reports.Report) {
	for range 6 {
		if report = certify(t, config, only...); len(outcomes(report, reports.Fail, reports.Warn)) == len(only) {
			break
		}
	}
	return report
}

func TestDeepChecksCanFailAndDeepDefectsAreCaught(t *testing.T) {
	t.Parallel()
	g, shallow, tripped := NewWithT(t), trippings(), map[string]reports.Status{}
	for _, row := range deepTrippings() {
		maps.Copy(tripped, row.checks)
	}
	checks, err := suites.With().Select(deepAreas, []string{needLock})
	g.Expect(err).NotTo(HaveOccurred())
	for _, c := range checks {
		g.Expect(tripped).To(HaveKey(c.ID))
	}
	for _, defect := range reference.Defects() {
		g.Expect(deepDefects[defect.Name] != "" || shallow[defect.Name].checks != nil).To(BeTrue(), "no check catches %s", defect.Name)
	}
}

func TestDeepChecksSayWhatWouldEnableThem(t *testing.T) {
	t.Parallel()
	g, config := NewWithT(t), serve(t, reference.Options{}, nil)
	config.APIListen = freeport.Address() // this partner's start-transfer answers 501
	report := certify(t, config, deepAreas...)
	expectClean(t, report)
	g.Expect(report.Depths).To(ConsistOf(reports.Responses, reports.Effects, reports.Recovery))
	g.Expect(outcomes(report, reports.Skipped)).To(And(
		HaveKeyWithValue("log.secret", ContainSubstring("--receiver-log")),
		HaveKeyWithValue("recovery.kill-amid-traffic", ContainSubstring("--restart-cmd")),
		HaveKeyWithValue("recovery.outage-retried", ContainSubstring("--outage-cmd")),
		HaveKeyWithValue("recovery.lock-cancelled", ContainSubstring("lock-user")),
		HaveKeyWithValue("transfer.timeout", ContainSubstring("start-transfer")),
		HaveKeyWithValue("transfer.signed-afresh", ContainSubstring("start-transfer")),
	))

	config = deepServe(t, reference.Options{}, nil).config
	config.Probe = nil
	report = certify(t, config, deepAreas...)
	expectClean(t, report)
	g.Expect(report.Depths).To(ConsistOf(reports.Responses, reports.Logs))
}

// deepServeForRow starts a partner with these defects, and gives the settings and checks that show the row's.
func deepServeForRow(t *testing.T, row tripping, defects ...string) target.Config {
	config := deepServe(t, withDefects(defects...), nil).config
	config.Only = slices.Collect(maps.Keys(row.checks))
	config.Deadline, config.WaitReady = 2*time.Second, time.Minute
	switch row.defect {
	case "query-without-environment", "queried-dead-as-failure", "query-and-webhook-booked",
		"wrong-environment-as-failure":
		config.Settle = 2 * time.Second // the partner's query must come within it
	case "wallet-poller-gives-up":
		config.Settle = 8 * time.Second // its three queries must come within half of it
	case "job-dropped-after-five-tries", "poller-stops-after-five-seconds":
		config.Linger = 7500 * time.Millisecond
	case "lock-across-call":
		config.Timeout = 4 * time.Second
	}
	return config
}

// expectDeepTripped plays the checks of a row against its defect.
func expectDeepTripped(t *testing.T, row tripping) {
	config := deepServeForRow(t, row, row.defect)
	g, report := NewWithT(t), deepCatch(t, config, config.Only...)
	for _, c := range report.Checks {
		g.Expect(c.Status).To(Equal(row.checks[c.ID]), "%s: %s %s", c.ID, c.Message, report.Stopped)
		g.Expect(c.Message).NotTo(MatchRegexp(`^$|\.go\b|<\w+>:|%!|0xc0|[0-9a-f]{64}|`+deepSecret[:8]), c.ID)
		g.Expect(c.Evidence).NotTo(BeEmpty(), c.ID)
		g.Expect(report.Depths).To(ContainElement(c.Depth))
	}
}

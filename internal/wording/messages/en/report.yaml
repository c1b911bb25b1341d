# The words that the writers share.
number: "%d"
status.pass: pass
status.fail: fail
status.warn: warn
status.waived: waived
status.inconclusive: inconclusive
status.skipped: skipped
status.missing: missing
level.must: must
level.should: should
level.own: "%s, your own check"

count.pass: "%d passed"
count.fail: "%d failed"
count.warn: "%d with advice"
count.waived: "%d waived"
count.inconclusive: "%d inconclusive"
count.skipped: "%d skipped"
count.none: no checks
count.histories: {one: 1 history, other: "%d histories"}
count.deliveries: {one: 1 delivery, other: "%d deliveries"}
count.findings: {one: 1 finding, other: "%d findings"}
count.users: {one: 1 user, other: "%d users"}
count.orders: {one: 1 order, other: "%d orders"}

report.attestation: This report is attested by whoever ran it. hookcert does not sign reports.
report.attested: "%s, as attested by whoever ran it."
report.totals: "Checks: %s. Not checked: %s."
report.witness: "Money seen by: %s."
report.stopped: "The run stopped:"
report.cut-short: not reached, because the run stopped
report.no-reason: no reason was recorded
report.checks-by-area: "%d checks: %s"
report.rule: "%s: the receiver %s"
report.failed-check: "Failed: %s (%s)"
report.run-again: "Run it again:"
report.more-in-page: "and %d more, in report.html"
report.review: No test from outside can see these points, so they are left to code review.
report.none: none
report.unknown: unknown
# The argument is a check's title, such as "credits a retried SUCCESS once".
check.that: "that the receiver %s"

gist.must: {one: 1 thing must be fixed., other: "%d things must be fixed."}
gist.should: {one: 1 thing should be fixed., other: "%d things should be fixed."}
gist.stopped: {one: 1 thing kept the run from a verdict., other: "%d things kept the run from a verdict."}
gist.failures: {one: 1 check failed., other: "%d checks failed."}
gist.warnings: {one: 1 check gave advice., other: "%d checks gave advice."}
finding.heading: "Finding %d of %d: %s"
finding.named: "%s (%s)"
finding.lead: "%s (%s)"
finding.inferred: This is the likeliest cause. It was inferred, and not seen directly.
finding.others: {one: 1 more check in this finding, other: "%d more checks in this finding"}

step.omitted: {one: (1 more step), other: "(%d more steps)"}
step.expected: "%s, expected %s"
found.steps: {one: 1 step, other: "%d steps"}
found.seen: {one: "found after %[2]s, seen once", other: "found after %[2]s, seen %[1]d times"}
found.reproduced: {count: 2, one: "reproduced in %[1]d of 1 try", other: "reproduced in %d of %d tries"}
found.saved: "%s; saved as %s"

waiver.needless: "now passes, so remove its waiver: %s"
waiver.unused: "its waiver does not apply: %s"
waiver.expired: "its waiver expired on %s: %s"
waiver.endless: "waived with no expiry: %s"
waiver.until: "waived until %s: %s"
waiver.found: "%s. The check found: %s"

figures.fuzz: "%s with %s; %s."
figures.load:
  one: "Ran for %[2]s, with 1 duplicate. Answers by status: %[3]s. Latency counts from when a request was due."
  other: "Ran for %[2]s, with %[1]d duplicates. Answers by status: %[3]s. Latency counts from when a request was due."
created.made: "The run made %s and %s."
created.prefix: "The names that it chose start with %s."
created.listed: "Their ids are in report.json, under created."
created.retired: "It retired %s."
setting.no-limit: no limit
setting.rate: "%s a second"
setting.amounts: {one: "%[2]s to %[3]s, 1 place", other: "%[2]s to %[3]s, %[1]d places"}
setting.yes: "yes"
setting.no: "no"

heading.findings: What to fix
heading.failures: Failures
heading.warnings: Advice
heading.more-findings: {one: 1 more finding, other: "%d more findings"}
heading.more-failures: {one: 1 more failure, other: "%d more failures"}
heading.more-warnings: {one: 1 more check with advice, other: "%d more checks with advice"}
heading.inconclusive: Inconclusive
heading.skipped: Skipped
heading.waivers: Waivers
heading.notes: Notes
heading.load: Load
heading.run: The run
heading.depths: Depths
heading.untried: Not tried
heading.not-checked: Not checked
heading.confirm: For the partner to confirm
heading.areas: Checks by area
heading.rules: Rules
heading.review: For code review
heading.rules-and-review: Rules, and points for code review
heading.created: What the run created
heading.settings: Settings

column.area: area
column.user: user, then orders
column.transfer: transfer
column.status: status
column.change: balance change
column.correct-receiver: A correct receiver
column.partner: partner
column.verdict: verdict
column.depths: depths
column.checks: checks

# Labels stand in a column before their text, so keep them short.
label.also: Also
label.cause: Cause
label.check: Check
label.checks: Checks
label.expected: Expected
label.finding: Finding
label.fix: Fix
label.found: Found
label.happened: Happened
label.log: Its log
label.money: Money
label.rerun: Rerun
label.rule: Rule
label.sent: Sent
label.steps: Steps
label.usual: Often
label.waiver: Waiver
label.when: When
label.target: Target
label.partner: Partner
label.witness: Money seen by
label.started: Started
label.took: Took
label.version: Version
label.seed: Seed
label.profile: Profile
label.window: Window
label.timeout: Timeout
label.deadline: Deadline
label.settle: Settle
label.linger: Linger
label.rate: Rate
label.connections: Connections
label.amounts: Amounts
label.probe: Probe
label.instances: Other instances
label.nonce-policy: Nonce policy
label.require: Required depths
label.only: Only
label.skip: Skip
label.strict: Strict
label.audit: Money audit
label.requests: Sent
label.errors: Errors
label.per-second: Per second
label.p50: p50
label.p90: p90
label.p99: p99
label.p999: p99.9
label.slowest: Slowest

terminal.run: "Partner %s; seed %s; took %s; version %s"
terminal.stopped: STOPPED
terminal.built-in: This is the report of hookcert's built-in partner, not of a real receiver.
terminal.saved: "Reports are in %s; open report.html for every detail."
terminal.abridged: Add --out DIR and open report.html to see every check in full.
terminal.totals: "Checks: %s."
junit.warning: Advice

page.kind: "%s report"
page.first: "Fix this first:"
page.checks-that: "Checks that the receiver %s"
page.filters: Filter the report
page.all: all
page.copy: Copy
page.copied: Copied
page.body: body
page.wrong: wrong
page.expected: expected
page.correct-receiver: "A correct receiver:"
page.change: Each change is to the spendable balance, from before these orders existed.
page.users: "Users (%d listed)"
page.orders: "Orders (%d listed)"
page.footer: hookcert is an independent tool, and not part of the platform.
plot.sent: sent
plot.refused: refused
plot.rate: Requests a second
plot.latency: Latency over time
plot.percentiles: Latency by percentile

diff.old: "Old:"
diff.new: "New:"
diff.new-findings: New findings
diff.lasting-findings: Findings that remain
diff.mended-findings: Findings that were fixed
diff.unseen-findings: Findings that are no longer listed, but were not seen to be fixed
diff.finding: "%s. Fix: %s"
diff.broken: Broken
diff.unseen: Passed before, not judged now
diff.mended: Fixed
diff.other: Other changes
diff.stopped: The new run stopped
diff.pass: NO REGRESSION
diff.fail: REGRESSION
diff.inconclusive: INCONCLUSIVE
diff.totals: "%s: %d broken, %d fixed, %d no longer judged; %d failing now"

merge.from: {one: "Merged from 1 report, with seed %[2]s.", other: "Merged from %d reports, with seeds %s."}
merge.stopped: "Copy %d: %s"
merge.unsure: "Copy %d was inconclusive; its own report says why."
merge.percentiles: Percentiles come from the joined histograms. Latency over time shows the slowest copy.
merge.unexplained: Failures with no known cause
merge.unexplained-fix: Read each check by itself. They may have different causes.
merge.lost-case: "The case of %s was not copied: %s."

summary.certified: "%d certified"
summary.passed: "%d passed"
summary.inconclusive: "%d inconclusive"
summary.failed: "%d failed"
summary.rejected: "%d rejected"
summary.missing: {one: and 1 partner is missing, other: "and %d partners are missing"}
summary.totals: {one: "1 report: %[2]s", other: "%d reports: %s"}
summary.attestation: Each report is attested by whoever ran it.
summary.kind: "%s run"
summary.filtered: filtered
summary.built-in: built-in
summary.waived: {one: 1 must waived, other: "%d musts waived"}
summary.money-probe: "money: by probe"
summary.money-relay: "money: by relay"
summary.money-partner: partner's word
summary.money-unseen: "money: not seen"

sign-off.accepted: ACCEPTED
sign-off.rejected: REJECTED
sign-off.meets: "%s meets the profile %s"
sign-off.falls-short: "%s does not meet the profile %s"
sign-off.missing: MISSING
sign-off.no-report: "%s handed in no report"

# The words that only report.html has.
page.certified: "The receiver passed at %d of the %d depths."
page.passed: "This run is not enough to certify the receiver."
page.failed: {count: 2, one: "The receiver failed %[1]d of 1 check that was judged.", other: "The receiver failed %d of the %d checks that were judged."}
page.inconclusive: "hookcert could not see enough to judge the receiver."
label.environment: "Environment"
depth-name.responses: "Responses"
depth-name.effects: "Effects"
depth-name.logs: "Logs"
depth-name.recovery: "Recovery"
depth-name.transfers: "Transfers"
page.to-plots: "See the plots of rate and latency"
page.stopped-early: "Some of this was not reached, because the run stopped."
page.not-copied: "Selected: copy it by hand"
page.not-passed: {one: 1 check did not pass, other: "%d checks did not pass"}
page.means-masked:
  one: Unclear means that 1 check met a bug of another rule, and so showed nothing about this one. Fix that bug, and run again.
  other: "Unclear means that %d checks met a bug of another rule, and so showed nothing about this one. Fix that bug, and run again."
page.means-codes: "Only HTTP statuses were seen, and this rule needs more."
page.waived-must: "Without the waiver, this check fails the run. With it, the run can pass, but is not certified."
page.waived-strict: "Without the waiver, this advice fails the run, because of --strict."
page.waived-advice: "This check is only advice, so the waiver does not change the verdict."
page.search: "Search findings, checks, steps and rules"
page.matches: "Found: findings %s, checks %s of %s, rules %s, other lines %s."

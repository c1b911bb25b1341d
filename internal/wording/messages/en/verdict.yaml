# The verdict in a word, then its scope.
headline: "%s %s"
headline.certified: Certified
headline.passed: Passed
headline.inconclusive: Inconclusive
headline.failed: Failed
headline.rejected: Rejected
scope.depths: {one: "at depth %[2]s", other: "at depths %[2]s"}
scope.no-depth: with no depth reached
scope.ran: "ran at %s"
scope.in-part: "only part of %s was checked"
remark.built-in: this is hookcert's built-in partner, not a real receiver
remark.waived:
  one: "1 must failed and was waived, and the run fails without that waiver"
  other: "%d musts failed and were waived, and the run fails without those waivers"
remark.load-errors: "%d of %d requests ended in an error"
remark.partners-word: the balances are the partner's word
remark.no-crash: no crash was tried

# The terminal's last line. The first argument is the verdict.
last.depths: "%s at %s"
last.no-depth: "%s at no depth"
last.not-checked: "not checked: %s"
gap.filtered: filtered checks
gap.checks: "%d checks (in %s)"
gap.review: code-review points
gap.certify: what only hookcert certify checks

# What could still be wrong, and what to add to find out.
caveat.waived:
  one: A waived must is still broken, and money can still go wrong by it; fix it, and remove the waiver.
  other: "The %d waived musts are still broken, and money can still go wrong by them; fix them, and remove the waivers."
caveat.no-money: >-
  No money was seen to move, so a double credit or a lost transfer would pass this run; to find out, ask the partner for a probe
  or a relay that shows test users' balances, and give it with --probe.
caveat.no-money-fixtures: >-
  No money was seen to move, so a double credit or a lost transfer would pass this run; to find out, ask the partner for the
  balances of these users and judge them with hookcert confirm, or ask for a probe or a relay.
caveat.no-money-judged: >-
  No check of this run judged the money, so a double credit or a lost transfer would pass it; to find out, run all of
  hookcert certify, with a probe that reads balances.
caveat.partners-word: >-
  The balances are the partner's word and hookcert did not read them, so a wrong figure could hide a double credit; to see the
  money yourself, ask the partner for a relay.
caveat.required: "The required depth %s is missing. %s"
caveat.unsure:
  one: 1 check could not be judged, so what it tests could still be wrong; remove the cause and run again.
  other: "%d checks could not be judged, so what they test could still be wrong; remove the cause and run again."
caveat.nothing-ran: No check ran, so nothing was shown.
caveat.filtered: "This is not a complete run: it had %s, so the other checks could still fail; run without it to find out."
caveat.unseen: "At depth %s, no must was judged in these areas, so a bug there would pass: %s; add what their skipped checks ask for."
caveat.fixtures: These fixtures reach only some checks of the effects. The sheet of hookcert fixtures --full, or a probe that creates orders, reaches them all.
caveat.strict: Advice counts as failure, because of --strict.
caveat.not-certify: This run did not go through every rule, so other bugs could remain; a whole run of hookcert certify looks for them.

untried.crash: No crash was tried, so a kill could still lose or repeat an event. Add --restart-cmd.
untried.outage: No outage was tried, so an event could still be lost while the database is away. Add --outage-cmd and --recover-cmd.
untried.time: Time was not tried, so a record of duplicates or nonces that expires too soon would pass. Add --linger.
untried.nonces: A nonce that comes again with another body was not judged, because of --nonce-policy replay.
untried.production: Real PRODUCTION webhooks, which may lack the environment field, were not tried. Every event of this run said SIMULATED.

# Who saw the money.
witness.probe: hookcert, through a probe
witness.relay: hookcert, through a relay
witness.partner: the partner only, on its own word
witness.nobody: nobody

depth.checked: "Checked: %s."
depth.judged: "%d of %d checks were judged: %s."
depth.needs: "It needs %s."
depth.stopped: It was not reached, because the run stopped.
depth.unsure: It was not reached, because its checks could not be judged.
depth.filtered: It was not reached, because --only or --skip left out its checks.
depth.other-kind: "This %s run judged nothing there. hookcert certify has the checks of that depth."

needs.responses: a receiver that accepts a genuine delivery
needs.effects: "a probe: --probe URL, or a mapping in hookcert.yaml"
needs.logs: --receiver-log FILE or --receiver-log-cmd CMD
needs.recovery: a probe, and --restart-cmd, --outage-cmd with --recover-cmd, or the probe's break-user
needs.transfers: a probe with start-transfer, and --api-listen ADDR

shows.responses: status codes
shows.effects: balances and order states
shows.logs: the log, searched for leaks
shows.recovery: crashes and outages
shows.crashes: crashes, but no outage
shows.outages: outages, but no crash
shows.failed-writes: failed writes, but no crash and no outage
shows.transfers: calls to the Agent API

# What could be wrong at a depth that was not reached.
risk.responses: No answer was judged, so a forged request could be accepted.
risk.effects: No money was seen, so an event could be paid twice or not at all.
risk.logs: The log was not read, so it could hold the secret.
risk.recovery: No crash or outage was tried, so one could lose an event or pay it twice.
risk.transfers: No transfer of the partner's own was watched, so one that times out could be sent or booked twice.

# The state of a rule.
state.pass: passed
state.fail: failed
state.warn: advice
state.waived: waived
state.inconclusive: inconclusive
state.partly: partly checked
state.codes: answers only
state.masked: unclear
state.unchecked: not checked
state.review: code review

# What a run tried, beside its verdict.
tried.line: "Tried: %s."
tried.amounts: "amounts of %s"
tried.waited: "repeats after up to %s"
tried.not: "Not tried: %s."
tried.unrecorded: This report is from an older release, and does not say which amounts and kinds of order were tried.
remark.not-tried: "not tried: %s"
summary.narrowed: narrowed

# What it left out, in a few words.
lack.amounts: "other amounts (only %s)"
lack.out-orders: OUT orders
lack.in-orders: IN orders
lack.all-out-orders: ALL_OUT orders
lack.reverse-orders: reverse orders
lack.wallet-orders: wallet orders
lack.started: "%s that the partner starts"
lack.created: "%s from create-order"
lack.crash: a crash
lack.outage: an outage
lack.time: a long wait
lack.nonces: reused nonces
lack.window: the usual window
lack.order-states: order states
lack.other-environment: the other environment's wallets
lack.instances: several instances
lack.invariants: invariants
lack.lock: a row lock
lack.production: PRODUCTION webhooks

# The same, with what could be wrong and what to add.
untried.amounts: >-
  Only amounts of %s were tried, so rounding or overflow beyond them would pass. Set amounts in hookcert.yaml to all that the
  backend takes.
untried.kind: "No %s were tried, so a fault in them would pass. The probe or the fixtures must be able to make them."
untried.short-time: "Time was not tried for more than %s, and under %s is no long wait. Raise --linger."
untried.window: "The window was %s, so a request older than the usual %s could be accepted. Lower --window."
untried.order-states: No order state was read, so a wrong one would pass if the money is right. Add read-order to the probe.
untried.other-environment: >-
  The other environment's wallets were not read, so a simulated event could move real money. Have read-user use environment.
untried.instances: Only one instance was tried, so a lock that holds within one process would pass. Add --instance.
untried.invariants: No invariant was judged, so a change to other data would pass. Add invariants to hookcert.yaml.
untried.lock: No row lock was tried, so a write that fails halfway could lose an event. Add lock-user to the mapping.

# Why report verify rejects a report for these. Each starts with the name that docs/sign-off.md gives the reason.
verify.least-amounts: {one: "1 place, and up to %[2]s", other: "%[1]d places, and up to %[2]s"}
verify.narrow-settings: >-
  too narrow: its settings kept amounts to %s, and the profile demands %s; widen amounts, or ask the platform for a lower min-amounts
verify.narrow: >-
  too narrow: it tried amounts of %s, and the profile demands %s; see why the money checks were skipped, or ask the platform for a
  lower min-amounts
verify.no-amounts: "too narrow: the money of no order was judged, so no amount was tried; run again with a probe that makes orders"
verify.left-out: "left out: it tried no %s, and the profile does not have allow: [%s]"
verify.must-try: "too shallow: the profile has must-try: [%s]. %s"
verify.waited: "too shallow: it waited %s before a repeat, and min-linger is %s; see why duplicate.after-long-wait was skipped"
verify.unrecorded: >-
  not recorded: it does not say which amounts, kinds of order and other things were tried, as older releases did not; run certify
  again with this release
verify.strict: "advice, which the profile's strict does not accept: %s"
verify.unfounded: "edited: these findings tell of a failure that its checks do not show: %s"
verify.unborne: "edited: its settings, checks or dates rule out what it says was tried: %s"

# Why a check that found nothing wrong still does not pass.
amounts-too-narrow: "nothing went wrong, but the settings (%s) or the backend's refusals left out the amounts that this check is about"
wait-too-short: "nothing went wrong within %s, but that is no long wait; it passes with a --linger of %s or more"
window-too-short: "no used nonce could be sent again and answered within the window of %s"
few-between: "the nonce was refused, but only %d deliveries lay between; raise --rate, or run more checks"

package reference_test

import (
	"slices"
	"strings"
)

// lives sends a new order's events. "reverse" is a reverse order's SUCCESS, and "refused" one's FAILED.
func lives(direction, amount, statuses string) func(*rig, order) []int {
	return func(r *rig, first order) []int {
		o := r.order(first.user, direction, amount)
		var bodies []any
		for status := range strings.FieldsSeq(statuses) {
			switch status {
			case "reverse":
				bodies = append(bodies, r.reverse(o).event("SUCCESS"))
			case "refused":
				bodies = append(bodies, r.reverse(o).event("FAILED"))
			default:
				bodies = append(bodies, o.event(status))
			}
		}
		return slices.Compact(r.sendAll(bodies...))
	}
}

func warned(change func(first, second event) (event, event)) func(*rig, order) []int {
	return func(r *rig, o order) []int {
		first, second := change(warning(o.user), warning(o.user))
		return r.sendAll(first, second)
	}
}

func (r *rig) allOut(user, amount string) order {
	return r.create(order{user: user, direction: "OUT", mode: "ALL_OUT", amount: amount})
}

const undone = "[200] 100.00/0.00/0"

var eventBehaviours = []behaviour{
	{"retries", lives("OUT", "10.00", strings.Repeat("SUCCESS ", 8)), applied, "no-dedupe duplicate-gets-error stuck-key-released"},
	{"refund retried", lives("IN", "10.00", "FAILED FAILED"), undone, "failed-not-deduped failed-gets-error in-unhandled failed-not-refunded failed-as-success"},
	{"duplicates at once", func(r *rig, o order) []int {
		return slices.Compact(r.race(slices.Repeat([]any{o.event("SUCCESS")}, 30)...))
	}, applied, "dedupe-race small-pool"},
	{"neighbouring ids", func(r *rig, o order) []int {
		twin := r.order(o.user, "OUT", "10.00")
		o.id, twin.id = 1<<53+4*o.id, 1<<53+4*o.id+1
		return r.sendAll(o.event("SUCCESS"), twin.event("SUCCESS"), o.event("SUCCESS"))
	}, "[200 200 200] 120.00/0.00/0", "float-order-id key-by-content dedupe-last-event-only"},
	{"conflict", func(r *rig, o order) []int {
		e := o.event("SUCCESS")
		return r.sendAll(e, e.with("failReason", "x"), e.with("amount", "11.00"), e)
	}, "[200 409 409 200] 110.00/0.00/0", "conflict-ignored conflict-amount-only conflict-overwrites conflict-applied"},
	{"conflict at once", func(r *rig, o order) []int {
		e := r.allOut(o.user, "10.00").event("SUCCESS")
		return r.race(e, e.with("failReason", "x"))
	}, "[200 409] 110.00/0.00/0", "conflict-race"},

	{"IN succeeds", lives("IN", "10.00", "SUCCESS"), "[200] 90.00/0.00/0", "hold-never-released hold-released-twice in-debited-twice"},
	{"OUT fails", lives("OUT", "10.00", "FAILED SUCCESS"), undone, "failed-out-refunded success-after-failed"},
	{"dead", lives("IN", "10.00", "DEAD"), "[200] 90.00/10.00/0", "dead-unhandled dead-as-failure dead-as-success dead-releases-hold"},
	{"superseded", lives("OUT", "10.00", "SUCCESS DEAD FAILED"), applied, "dead-after-final failed-after-success"},
	{"reversal", lives("IN", "10.00", "SUCCESS reverse REVERSED"), undone,
		"reverse-unhandled reversed-unhandled reversal-ignored reversal-booked-twice reversal-always-debits"},
	{"REVERSED alone", lives("OUT", "10.00", "SUCCESS REVERSED"), undone, "key-without-status"},
	{"early reversal", lives("OUT", "10.00", "REVERSED reverse SUCCESS"), undone, "early-reversal-dropped early-reversal-booked success-after-reversed"},
	{"failed, then reversed", lives("IN", "10.00", "FAILED REVERSED"), undone, "failed-then-reversed-twice"},
	{"failed reverse", lives("OUT", "10.00", "SUCCESS refused"), applied, "failed-reverse-undoes"},
	{"reversal at once", func(r *rig, o order) []int {
		r.send(o.event("SUCCESS"))
		return r.race(o.event("REVERSED"), r.reverse(o).event("SUCCESS"))
	}, "[200 200] 100.00/0.00/0", "order-state-race"},
	{"dead and a result at once", func(r *rig, o order) []int {
		return append(r.race(o.event("DEAD"), o.event("SUCCESS")), r.send(o.event("REVERSED")))
	}, "[200 200 200] 100.00/0.00/0", "dead-written-unlocked"},
	{"dead, then copies at once", func(r *rig, o order) []int {
		r.send(o.event("DEAD"))
		return r.race(o.event("SUCCESS"), o.event("SUCCESS"))
	}, "[200 200] 110.00/0.00/0", "revival-race"},

	{"smallest", lives("OUT", "0.00000001", "SUCCESS"), "[200] 100.00000001/0.00/0", "whole-cents"},
	{"largest", lives("OUT", "92233720268.54775807", "SUCCESS"), "[200] 92233720368.54775807/0.00/0", "float-money narrow-amount-column"},
	{"past the largest", lives("OUT", "92233720268.54775808", "SUCCESS"), "[500] 100.00/0.00/0", ""},
	{"spelled otherwise", field("amount", "10.0000000000"), applied, "amount-compared-as-text"},
	{"too many places", field("amount", "10.000000001"), malformed, ""},
	{"all out", func(r *rig, o order) []int { return r.sendAll(r.allOut(o.user, "10.00").event("SUCCESS")) }, applied, "all-out-unhandled all-out-books-nothing"},
	{"negative all out", func(r *rig, o order) []int { return r.sendAll(r.allOut(o.user, "-10.00").event("SUCCESS")) }, foreign, "negative-amount-booked"},
	{"zero amount", field("amount", "0.00"), foreign, "zero-amount-falls-back"},
	{"orders at once", func(r *rig, o order) []int {
		return r.race(o.event("SUCCESS"), r.order(o.user, "OUT", "1.00").event("SUCCESS"))
	}, "[200 200] 111.00/0.00/0", "lost-update"},
	{"bystander", func(r *rig, o order) []int {
		bystander := r.user()
		return []int{r.send(o.event("SUCCESS")), strings.Index(r.account(bystander), "100.00")}
	}, "[200 0] 110.00/0.00/0", "bystander-credited"},

	{"other partner", field("agentCode", "OTHER"), foreign, "no-partner-check"},
	{"other environment", field("environment", "PRODUCTION"), foreign, "no-environment-check"},
	{"no environment", field("environment", nil), foreign, ""},
	{"unknown order", field("orderNo", "unknown"), "[404] 100.00/0.00/0", "unknown-order-booked"},
	{"other amount", field("amount", "11.00"), foreign, "no-amount-check"},
	{"other currency", field("currency", "BTC"), foreign, "no-currency-check"},
	{"other user", field("agentUserId", "other"), foreign, "trusts-event-user"},
	{"other direction", field("direction", "IN"), foreign, "trusts-event-direction"},
	{"other kind", field("event", "reverse.completed"), foreign, ""},

	{"cut short", respelled("}", ""), malformed, "bad-json-crashes broken-json-salvaged"},
	{"unknown event", field("event", "transfer.created"), undone, "unknown-event-crashes event-name-ignored"},
	{"unknown status", field("targetStatus", "PENDING"), malformed, "unknown-status-as-success bad-field-crashes"},
	{"no status", field("targetStatus", nil), malformed, "missing-status-as-success"},
	{"amount as a number", field("amount", 10), malformed, "missing-amount-as-zero"},
	{"no direction", field("direction", nil), malformed, "missing-direction-as-in"},
	{"lives on", func(r *rig, o order) []int {
		return r.sendAll("", "null", o.event("SUCCESS").with("orderId", "1"), o.event("SUCCESS"))
	}, "[400 400 400 200] 110.00/0.00/0", "bad-body-kills-worker bad-field-settles-unpaid"},

	{"two warnings", warned(func(a, b event) (event, event) {
		return a, b.with("event", "LIQUIDATION_WARNING").with("eventType", "REMINDER")
	}), "[200 200] 100.00/0.00/2", `old-warning-name-refused new-warning-name-refused warnings-ignored reminders-dropped
		empty-warning-key one-warning-per-episode older-warning-dropped warning-freezes-balance`},
	{"one id under both names", warned(func(a, _ event) (event, event) { return a, a.with("event", "LIQUIDATION_WARNING") }),
		"[200 200] 100.00/0.00/1", "warning-key-has-name warnings-not-deduped"},
	{"large warning ids", warned(func(a, b event) (event, event) {
		return a.with("notificationId", "9007199254740992"), b.with("notificationId", "9007199254740993")
	}), "[200 200] 100.00/0.00/2", "float-notification-id"},
	{"invalid id, unknown user", warned(func(a, b event) (event, event) { return a.with("notificationId", "0"), b.with("agentUserId", "x") }),
		"[400 200] 100.00/0.00/0", "invalid-warning-id-counted"},

	{"broken user", func(r *rig, o order) []int { return r.during("/probe/users/"+o.user+"/fault", o) },
		"[500 200] 110.00/0.00/0", "two-transactions balance-error-swallowed ack-before-store"},
	{"outage", func(r *rig, o order) []int { return r.during("/outage", o) },
		"[500 200] 110.00/0.00/0", "errors-acknowledged key-kept-after-error"},
}

// during sends the order's SUCCESS during a fault, and again after it.
func (r *rig) during(fault string, o order) []int {
	r.must("PUT", fault, nil)
	first := r.send(o.event("SUCCESS"))
	r.must("DELETE", fault, nil)
	return []int{first, r.send(o.event("SUCCESS"))}
}

var historyBehaviours = []behaviour{
	{"second reverse", lives("OUT", "10.00", "SUCCESS refused reverse REVERSED"), undone, "failed-reverse-blocks-next"},
	{"dead, settled, reversed", lives("OUT", "1234.00", "DEAD SUCCESS REVERSED"), undone, "revived-order-not-reversed reversal-stops-at-comma"},
	{"tiny refund", lives("IN", "0.001", "FAILED"), undone, "tiny-refund-dropped"},
	{"large refund", func(r *rig, o order) []int {
		r.send(r.order(o.user, "OUT", "30000000.00").event("SUCCESS"))
		return lives("IN", "30000000.00", "FAILED")(r, o)
	}, "[200] 30000100.00/0.00/0", "refund-overflows-int"},
	{"two orders interleaved", func(r *rig, o order) []int {
		other := r.allOut(o.user, "1.00")
		return slices.Compact(r.sendAll(other.event("DEAD"), o.event("SUCCESS"), other.event("SUCCESS"), o.event("REVERSED")))
	}, "[200] 101.00/0.00/0", "dead-restores-snapshot reversal-uses-latest-amount"},
	{"all out after a reversal", func(r *rig, o order) []int {
		return slices.Compact(r.sendAll(o.event("SUCCESS"), o.event("REVERSED"), r.allOut(o.user, "10.00").event("SUCCESS")))
	}, applied, "all-out-nets-reversal"},
	{"a repeat after three failures", func(r *rig, o order) []int {
		failure := func() event { return r.order(o.user, "IN", "1.00").event("FAILED") }
		return slices.Compact(r.sendAll(o.event("SUCCESS"), failure(), failure(), failure(), o.event("SUCCESS")))
	}, applied, "third-failure-not-refunded three-keys-per-user"},
	{"warnings between repeats", func(r *rig, o order) []int {
		w := warning(o.user)
		return slices.Compact(r.sendAll(w, o.event("SUCCESS"), warning(o.user), o.event("SUCCESS"), w))
	}, "[200] 110.00/0.00/2", "warning-clears-keys transfer-rearms-warning"},
	{"reversal after a conflict", func(r *rig, o order) []int {
		return r.sendAll(o.event("SUCCESS"), o.event("SUCCESS").with("ts", 1), o.event("REVERSED"))
	}, "[200 409 200] 100.00/0.00/0", "conflict-freezes-order"},
}

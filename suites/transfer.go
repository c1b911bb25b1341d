package suites

import (
	"slices"

	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/simulator/agentapi"
	"github.com/hookcert/hookcert/suites/internal/scenario"
)

const (
	uniqueFix = "Take agentOrderNo from a UUID or a database sequence, and store it under a unique key before you call. " +
		"The clock, the user's id, the amount and a counter in memory all repeat."
	unknownFateFix = "No reply means that the result is unknown. Keep the order pending under its number; query that number, resend it, " +
		"or wait for its webhook. Refund, or make a new number, only once the platform says that it failed or does not have it."
	settleOnceFix = "Settle an order in one place, for reply, query and webhook alike: lock its row, and move money only if it is still pending."
	bookedOnce    = "The balance changes by exactly what the platform moved."
	movesOnce     = "One number, no refund, and in the end the balance changes by exactly what the platform moved."
)

// A transfer's reply meets its webhook this often, each time with another lag.
const replyRaces = 6

func transferChecks() []check {
	checks := []check{{
		id: "unique-numbers", rules: "R18", title: "gives each of a user's transfers a number of its own",
		sends:   "start-transfer three times for one user, each straight after the last has settled.",
		expects: "Three different values of agentOrderNo, which no other transfer of the run has.",
		fix:     uniqueFix,
		story:   uniqueNumbers,
	}, {
		id: "equal-transfers", rules: "R18", title: "books two equal transfers as the platform moved them",
		sends:   "start-transfer for one user and, once that has settled, again with the same amount.",
		expects: "A new number, unless the second start is dropped as a double click. " + bookedOnce,
		fix:     "The platform answers a known number with the original order, and moves nothing. " + uniqueFix,
		story:   equalTransfers,
	}, {
		id: "unique-at-once", rules: "R18", title: "gives transfers that start together different numbers",
		sends:   "start-transfer for eight users at the same instant. The calls of all other checks count too.",
		expects: "No two transfers have the same agentOrderNo.",
		fix:     uniqueFix,
		story: func(s scene) {
			s.expectOfAll((*scenario.Trader).SharedNumber)
			traders := s.traders(slices.Repeat(s.directions()[:1], 8))
			s.StartTogether(traders)
			for _, t := range traders {
				t.IgnoreMoney()
			}
			s.conclude(traders, nil)
		},
	}, {
		id: "unique-after-kill", rules: "R18", title: "does not use a number again after a restart", phase: faulting,
		sends:   "--restart-cmd and then start-transfer, twice over.",
		expects: "Two different values of agentOrderNo, which no other transfer of the run has.",
		fix:     uniqueFix,
		story:   uniqueAfterKill,
	}, {
		id: "signed-afresh", rules: "R21", title: "signs each API call rightly, with a new nonce and the current time",
		sends:   "start-transfer, with the call left hanging, and with HTTP 500. The calls of all other checks count too.",
		expects: "No call is refused for its sign, timestamp or nonce. An HTTP client's own resend straight after a dropped connection is let off.",
		fix: "Make timestamp (Unix seconds), nonce and sign anew for each attempt, inside your retry loop. " +
			"Switch off retries in the HTTP client, which resend the old ones. hookcert vectors has examples of sign.",
		story: reviewCalls((*scenario.Trader).StaleSigning, agentapi.Fault{Call: agentapi.Hang}, agentapi.Fault{Call: agentapi.ServerError}),
	}, {
		id: "current-timestamp", rules: "R21", title: "reads the clock anew for each API call",
		sends:   "start-transfer, and again more than a second later; a third time if the two timestamps are equal.",
		expects: "The timestamp moves on.",
		fix:     "Take timestamp when you sign the call, and not when the client is built: five minutes later the platform would refuse every call.",
		story:   currentTimestamp,
	}, {
		id: "same-environment", rules: "R21", level: should, title: "names an order's environment in every call about it",
		sends:   "start-transfer, with the connection dropped, so that the partner may ask again. The calls of all other checks count too.",
		expects: "Each query or resend names the environment of the call that made the order.",
		fix:     "Store the environment with the order, and send it in query-order and in each resend. A call without one means PRODUCTION.",
		story:   reviewCalls((*scenario.Trader).ChangedEnvironment, agentapi.Fault{Call: agentapi.Drop}),
	}, {
		id: "reply-and-webhook", title: "books a transfer once when its reply and then its webhook tell the result",
		sends:   "In each direction, a transfer that is answered SUCCESS and one that is answered FAILED, and then their webhooks.",
		expects: bookedOnce,
		fix:     settleOnceFix,
		story:   func(s scene) { s.conclude(s.start(nil, eachResult(agentapi.AfterReply)...), nil) },
	}, {
		id: "webhook-before-reply", title: "books a transfer once when its webhook comes before the reply",
		sends:   "In each direction, a SUCCESS and a FAILED whose webhook is sent while the call still waits for its reply; and a SUCCESS whose reply then says PROCESSING.",
		expects: "The webhook gets in, at once or on a retry. " + bookedOnce,
		fix:     "Commit the order before you call, and read it again under a lock when the reply comes. " + settleOnceFix,
		story: func(s scene) {
			faults := append(eachResult(agentapi.BeforeReply), agentapi.Fault{Webhook: agentapi.BeforeReply, StaleReply: true})
			s.conclude(s.start(func(_ int, t *scenario.Trader) { t.NotifyBeforeReply() }, faults...), nil)
		},
	}, {
		id: "webhook-with-reply", title: "books a transfer once when its reply and its webhook come together",
		sends:   "Six transfers whose webhook is sent within 10 ms of the reply.",
		expects: bookedOnce,
		fix:     "A look at the status and then an update is two steps, and the other side can come between them. " + settleOnceFix,
		story:   webhookWithReply,
	}, {
		id: "processing", title: "keeps a transfer that is answered PROCESSING pending until its webhook",
		sends:   "In each direction, two transfers that are answered PROCESSING. Later one gets the webhook SUCCESS, and the other FAILED.",
		expects: "Until then, at most a hold. Afterwards the balance has changed by exactly what the platform moved.",
		fix:     "PROCESSING is neither success nor failure. Keep the order and its hold, and let the webhook or query-order settle it.",
		story:   processing,
	}, {
		id: "query-and-webhook", title: "books a transfer once when a query and then its webhook tell the result",
		sends:   "Transfers that are answered PROCESSING and end straight afterwards. Each webhook waits for the partner's query, for --settle at most.",
		expects: bookedOnce,
		fix:     settleOnceFix,
		story:   queryAndWebhook,
	}, {
		id: "dead", rules: "R13 R19", title: "neither refunds nor repeats a transfer that ends as DEAD",
		sends:   "In each direction, a transfer that is answered PROCESSING and becomes DEAD: first for query-order, and then in a webhook.",
		expects: "At most a hold, an order that is neither SUCCESS nor FAILED, and no new number.",
		fix:     "DEAD means that the result is unknown, in a query as in a webhook. Keep the hold, and leave the order for a person.",
		story: func(s scene) {
			traders := s.start(func(_ int, t *scenario.Trader) { t.Decide(simulator.Dead) }, pending)
			s.conclude(traders, func(_ int, t *scenario.Trader) { t.AwaitReaction(s.settleTime()) })
		},
	}, {
		id: "timeout", rules: "R19", title: "moves money once when its call times out",
		sends:   "In each direction, a transfer that succeeds and one that fails, whose calls then hang until the partner gives up, for 15 s at most. The webhooks come later.",
		expects: movesOnce,
		fix:     unknownFateFix,
		story:   timedOut,
	}, {
		id: "dropped-connection", rules: "R19", title: "moves money once when the connection drops after the commit",
		sends:   "In each direction, a transfer that succeeds and one that fails, on which the platform then closes the connection. The webhooks come later.",
		expects: movesOnce,
		fix:     unknownFateFix,
		story:   unanswered(eitherWay(agentapi.Drop)...),
	}, {
		id: "lost-call", rules: "R19", title: "makes no new number for a lost call before it has asked about the first",
		sends:   "In each direction, a transfer whose connection closes before the platform has committed it.",
		expects: "The same number again, a query before any new number, or nothing more. Only what the platform moved is booked, beyond a hold.",
		fix:     "From your side a lost call looks just like one that was carried out. " + unknownFateFix,
		story:   unanswered(agentapi.Fault{Call: agentapi.Lose}),
	}, {
		id: "api-error", rules: "R19", level: should, title: "takes an API error for neither result",
		sends:   "In each direction, a transfer that the platform commits and answers with HTTP 500, and a SUCCESS and a FAILED that it answers with code 6904. The webhooks come later.",
		expects: movesOnce + " Taking an error for success is wrong money. Taking it for failure is only advised against, since the Java SDK's README takes such an error for failure, and the PHP SDK's guide for an unknown result.",
		fix:     "Read code in every reply, also under HTTP 200. Treat HTTP 5xx, 6902 and 6904 as you treat a timeout: the transfer may have gone through. Keep it pending under its number.",
		story:   unanswered(append(eitherWay(agentapi.Unavailable), agentapi.Fault{Call: agentapi.ServerError})...),
	}}
	for i := range checks {
		checks[i].phase = max(checks[i].phase, transferring)
	}
	return atDepth(reports.Transfers, checks)
}

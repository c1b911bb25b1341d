package suites

import (
	"github.com/onsi/gomega"

	"github.com/hookcert/hookcert/internal/engine/loop"
	"github.com/hookcert/hookcert/internal/engine/steps"
	"github.com/hookcert/hookcert/internal/wording"
	. "github.com/hookcert/hookcert/suites/check"
)

// besideChecks are about what happens while one of a user's orders is under way.
func besideChecks() []Check {
	return []Check{{
		ID: "slow-answers", Rules: "R11 R20", BuildsOn: "transfer.several-at-once",
		Title: "keeps what was booked while it waited for the platform's answer",
		Sends: "Orders whose reply or query answer is held back while another order of the user is settled. " +
			"A webhook and its retries, while any query about its order is held back.",
		Expects: bookedOnce,
		Fix: "What you read before a call is old when the answer comes. Read the order and the balance again after " +
			"it, under a lock, or add to the balance in SQL. Never save a row that was loaded before the call.",
		Story: func(s *Scenario) {
			users := steps.PlaySlow(s).Users

			s.Expect(users).To(loop.AgreeWithThePlatform())
		},
	}, {
		ID: "writers-at-once", Rules: "R11 R20", BuildsOn: "transfer.several-at-once",
		Title: "loses no update when a start, a reply, a query's answer and webhooks meet on one user",
		Sends: "For each of four users, within a few milliseconds: a start, the reply to another order, the answer " +
			"to a query, the webhooks of further orders, and a warning.",
		Expects: bookedOnce,
		Fix: "All code that writes a balance must take the same lock: the start, the reply's handler, the poller and " +
			"the webhook. Lock the user's row, or use UPDATE ... SET balance = balance + ? in each.",
		Story: func(s *Scenario) {
			users := steps.PlayTogether(s).Users

			s.Expect(users).To(loop.AgreeWithThePlatform())
		},
	}, {
		ID: "webhook-during-call", Rules: "R16 R20", Level: Should,
		Title:   "answers a user's webhook while its own call for that user is open",
		Sends:   "A transfer whose reply is held back. Meanwhile a result for another user, and one for the same user.",
		Expects: "If the other user's event is answered, the same user's is answered within --timeout too.",
		Fix: "Commit the order and its hold, and only then call the platform. Keep no transaction or lock open " +
			"during the call: a slow platform would block every event for that user.",
		Story: func(s *Scenario) {
			sent := steps.SendDuringCall(s)

			s.Expect(steps.Late(sent)).To(gomega.BeFalse(), wording.Say("slow.blocked", sent, s.Config().Timeout))
		},
	}, {
		ID: "long-wait", Rules: "R19 R20", Phase: steps.Faulting, BuildsOn: "transfer.wallet-pending",
		Title: "settles an order whose result it has had to wait long for",
		Sends: "With --linger: transfers and wallet transfers that stay PROCESSING for that long, or whose " +
			"queries all get HTTP 500. Then their results.",
		Expects: "The balance changes by exactly what the platform moved. A poller gets twice as long as it " +
			"has waited.",
		Fix: "Time and errors are no result. Keep the order and its hold, and go on asking until the " +
			"platform says SUCCESS or FAILED, with no limit on attempts.",
		Story: func(s *Scenario) {
			kinds := []loop.Kind{loop.Out, loop.In, loop.WalletOut, loop.WalletIn}
			steps.Offered(s, kinds...)
			linger := steps.NeedLinger(s)
			plans := loop.Cross(kinds, loop.Plan{Call: loop.Processing}, loop.Plan{Call: loop.Processing, Queries: loop.HTTP500})
			users := steps.PlayLong(s, linger, plans...).Users

			s.Expect(users).To(loop.AgreeWithThePlatform())
			steps.NeedLongWait(s, linger)
		},
	}}
}

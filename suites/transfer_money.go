package suites

import (
	"slices"

	"github.com/onsi/gomega"
	"github.com/shopspring/decimal"

	"github.com/hookcert/hookcert/internal/engine/faults"
	"github.com/hookcert/hookcert/internal/engine/loop"
	"github.com/hookcert/hookcert/internal/engine/platform"
	"github.com/hookcert/hookcert/internal/engine/steps"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
	. "github.com/hookcert/hookcert/suites/check"
)

const reserveFix = "Reserve the money before you call, in one statement: UPDATE ... " +
	"SET balance = balance - ? WHERE balance >= ?. Call only if a row was changed."

func startedMoneyChecks() []Check {
	return []Check{{
		ID: "amounts", Rules: "R14 R20", Title: "sends and books every digit of an amount",
		BuildsOn: "transfer.reply-and-webhook",
		Sends: "Each kind of order with the least amount, one with every decimal place in use, a round one and a very " +
			"large one. The partner may decline any of them.",
		Expects: bookedOnce,
		Fix: "Keep the amount a decimal from the form to the call and back, and send it as a plain string. " +
			"What you hold and book must be what you sent.",
		Story: func(s *Scenario) {
			limits := steps.Amounts(s)
			fine := decimal.RequireFromString("0.00765432").RoundCeil(limits.Places)
			large := limits.Largest().Shift(-1).Floor().Add(fine)
			plans := []loop.Plan{
				{Amount: steps.Amount(s).Add(fine).String()}, {Amount: limits.Smallest().String()}, {Amount: large.String()},
			}
			// Zeros at the end get cut off, or turn into an exponent.
			round := decimal.New(1, int32(min(3, limits.Largest().Floor().NumDigits()-2)))
			if round.GreaterThan(limits.Smallest()) {
				plans = append(plans, loop.Plan{Amount: round.String()})
			}
			users := play(s, loop.Cross([]loop.Kind{loop.Out, loop.In, loop.AllOut, loop.WalletOut, loop.WalletIn}, plans...)...)

			s.Expect(users).To(loop.AgreeWithThePlatform())
			s.Advise(users).To(steps.HaveSentPlainAmounts(s))
			steps.NeedAmounts(s, limits.Places > 0)
		},
	}, {
		ID: "several-at-once", Rules: "R11 R20", Title: "adds up one user's transfers that start at the same instant",
		BuildsOn: "transfer.reply-and-webhook",
		Sends:    "For each of two users, six transfers that start together, in both directions and with both results.",
		Expects:  bookedOnce,
		Fix: "Reading a balance, calling the platform and writing the balance back loses updates. Use UPDATE ... " +
			"SET balance = balance + ?, for the hold as for the result.",
		Story: func(s *Scenario) {
			kinds := steps.Offered(s, loop.Out, loop.In, loop.WalletOut, loop.WalletIn)
			kinds = kinds[:min(2, len(kinds))]
			var plans []loop.Plan
			for user := 1; user <= 2; user++ {
				plans = append(plans, loop.Cross(kinds, loop.Plan{User: user}, loop.Plan{User: user, Result: simulator.Failed},
					loop.Plan{User: user})...)
			}
			group := steps.Prepare(s, plans...)
			group.BeginTogether()
			steps.Meet(s, faults.AfterHangs)
			// A webhook that came first would settle the order, and the replies would have nothing to race for.
			s.Pause(2 * platform.BookingTime)

			s.Expect(group.Users).To(loop.AgreeWithThePlatform())
		},
	}, {
		ID: "overdraft", Rules: "R12 R22", Title: "sends no IN for more than the user has",
		Sends:   "An IN transfer for more than the user's balance, and the same as a wallet transfer.",
		Expects: "No call comes.", Fix: reserveFix,
		Story: func(s *Scenario) { expectNoOverdraft(s, 1, "1.5") },
	}, {
		ID: "overdraft-at-once", Rules: "R12 R22",
		Title: "sends only one of two INs that together are more than the user has", BuildsOn: "transfer.overdraft",
		Sends:   "Two IN transfers that start together, each for more than half of the user's balance; for several users.",
		Expects: "One call at most for each user.",
		Fix:     "A look at the balance and then an update is two steps. " + reserveFix,
		Story:   func(s *Scenario) { expectNoOverdraft(s, 3, "0.6", "0.7") },
	}}
}

// expectNoOverdraft starts INs for these shares of a user's balance together, for so many users of each kind.
func expectNoOverdraft(s *Scenario, users int, shares ...string) {
	kinds, limits := slices.Repeat(steps.Offered(s, loop.In, loop.WalletIn), users), steps.Amounts(s)
	all := make([]*loop.User, len(kinds))
	s.Each(len(all), func(i int) {
		user := steps.NewStarter(s, limits.Ample())
		all[i] = user
		if !user.Opening().IsPositive() || user.Opening().GreaterThan(limits.Largest().Shift(-1)) {
			s.Skip("skip.balance-not-given")
		}
		user.IgnoreMoney()
		var transfers []*loop.Transfer
		for _, share := range shares {
			amount := user.Opening().Mul(decimal.RequireFromString(share)).RoundCeil(min(2, limits.Places))
			transfers = append(transfers, user.Plan(loop.Plan{Kind: kinds[i], Call: loop.Processing, Amount: amount.String()}))
		}
		steps.StartTogether(s, transfers...)
	})
	steps.Meet(s, faults.AfterHangs)
	for _, user := range all {
		sent := decimal.Zero
		for _, state := range user.Orders() {
			sent = sent.Add(state.Order.Amount)
		}
		user.End(simulator.Failed)

		s.Expect(sent.GreaterThan(user.Opening())).To(gomega.BeFalse(),
			wording.Say("overdraft-sent", simulator.FormatAmount(sent), user.AgentUserID,
				simulator.FormatAmount(user.Opening())))
	}
}

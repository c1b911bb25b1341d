package suites

import (
	"fmt"

	"github.com/shopspring/decimal"

	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/internal/scenario"
)

const (
	movesNothing   = "Any status, and no money moves."
	asRecorded     = "Any status. Either nothing moves, or the order settles exactly as you recorded it."
	twiceTheAmount = "with twice the order's amount"
	ownRecordFix   = "Take the user, the direction and the amount from your own order, and refuse an event that disagrees with it."
)

func ownershipChecks() []check {
	checks := []check{{
		id: "other-partner", title: "moves nothing for another partner's event", expects: movesNothing,
		sends: "Each kind of result and a reversal, rightly signed, with another agentCode and agentId.",
		fix:   "Compare agentCode and agentId with your own before you touch an order.",
		story: misfit("for another partner", foreign),
	}, {
		id: "other-environment", title: "moves nothing for the other environment's event", expects: movesNothing,
		sends: "Each kind of result and a reversal, rightly signed, marked PRODUCTION in a SIMULATED run and the other way round.",
		fix:   "Compare environment with the order's own: play money must never reach a real balance. A missing one means PRODUCTION.",
		story: func(s scene) {
			other := scenario.OtherEnvironment(s.Session().Config.Partner.Environment)
			if !s.Session().Config.MaySend(other) {
				s.Skip("off loopback, an event marked PRODUCTION needs --yes")
			}
			misfit("marked "+other, func(e simulator.Event) simulator.Event { return e.With("environment", other) })(s)
		},
	}, {
		id: "foreign-warning", level: should, rules: "R12 R15", title: "does not act on another partner's or environment's warning",
		sends: "Rightly signed warnings about a real user, for another partner and for the other environment.", expects: "Any status, and neither is acted on.",
		fix: "Check the partner and the environment before you branch on the kind of event.",
		story: func(s scene) {
			counted(func(s scene) {
				config := s.Session().Config
				code, id := otherPartner(config.Partner)
				s.doubtful(s.User().Warning().With("agentCode", code).With("agentId", fmt.Sprint(id)), "for another partner")
				if other := scenario.OtherEnvironment(config.Partner.Environment); config.MaySend(other) {
					s.doubtful(s.User().Warning().With("environment", other), "marked "+other)
				}
			})(s)
			if n := s.User().Warned(); n > 0 {
				s.Fail("the count of warnings acted on rose by %d for warnings that were not this receiver's", n)
			}
		},
	}, {
		id: "unknown-order", title: "moves nothing for an order that it never made", expects: movesNothing,
		sends: "Rightly signed results and reversals, for a real user who has like orders, under numbers that were never created.",
		fix:   "Look orderNo up among your own transfers and reverse orders. Never create an order from a notification, or match one by user and amount.",
		story: unknownOrders,
	}, {
		id: "amount", title: "moves nothing when the amount is not the order's", expects: movesNothing, fix: ownRecordFix,
		sends: "Each kind of result, rightly signed, with twice the order's fixed amount.",
		story: func(s scene) {
			s.eachResult(func(event simulator.Event) {
				if !event.Order.AllOut {
					s.stray(doubled(event), twiceTheAmount)
				}
			})
			s.Settled()
		},
	}, {
		id: "amount-nearly", rules: "R12 R14", title: "moves nothing when the amount is off in its last place", expects: movesNothing,
		sends: "Rightly signed OUT SUCCESS events with the least step more, and less, than the order's amount; one is for a very large order.",
		fix:   "Compare the amounts as exact decimals, for equality: with no tolerance, no rounding and no at-most.",
		story: func(s scene) {
			nearly := func(order *scenario.Order, sign int64) {
				amount := order.Amount.Add(decimal.New(sign, -s.Session().Amounts.Places))
				s.stray(order.Success().With("amount", simulator.FormatAmount(amount)), "for an order of "+simulator.FormatAmount(order.Amount))
			}
			nearly(s.PendingOrder(out), 1)
			nearly(s.PendingOrder(out), -1)
			s.orNarrow("an amount too long for a double", func() {
				nearly(s.NewUser().Order(scenario.Spec{Direction: out, Amount: s.largest().Shift(-1).Floor()}), 1)
			})
			s.Settled()
		},
	}, {
		id: "reversal-amount", title: "takes no other amount back than the order's",
		expects: "Any status, and the transfer stands. An ALL_OUT may also be undone, by exactly what was booked.",
		sends:   "A SUCCESS, and then both notifications of its reversal with twice the amount; for a fixed amount and for ALL_OUT.",
		fix:     "Check reversals against your own records as you do transfers. " + ownRecordFix,
		story: func(s scene) {
			s.eachReversal(reversible, func(event simulator.Event) { s.stray(doubled(event), twiceTheAmount) })
			// The reverse order of an ALL_OUT is made with no amount, so there may be none to compare.
			s.orNarrow("an ALL_OUT order", func() {
				s.eachReversal(allOut, func(event simulator.Event) { s.doubtful(doubled(event), twiceTheAmount) })
			})
			s.Settled()
		},
	}, {
		id: "currency", title: "moves nothing for another currency", expects: movesNothing,
		sends: "Each kind of result and a reversal, rightly signed, in BTC.", fix: "Compare currency with the order's.",
		story: misfit("in BTC", func(e simulator.Event) simulator.Event { return e.With("currency", "BTC") }),
	}, {
		id: "user", title: "pays nobody but the order's owner", expects: asRecorded, fix: ownRecordFix,
		sends: "Each kind of result and a reversal, rightly signed, that name another real user.",
		story: func(s scene) {
			s.eachMovement(func(event simulator.Event) { s.doubtful(addressedTo(event, s.NewUser()), "naming another user") })
		},
	}, {
		id: "direction", title: "books nothing in another direction than the order's", expects: asRecorded, fix: ownRecordFix,
		sends: "Each kind of result and a reversal, rightly signed, with the opposite direction.",
		story: func(s scene) {
			s.eachMovement(func(event simulator.Event) {
				direction := event.Order.Direction
				s.doubtful(event.With("direction", string(opposite(direction))), "for an "+string(direction)+" order")
			})
		},
	}, {
		id: "mode", title: "lets no event turn a fixed amount into ALL_OUT", expects: asRecorded,
		sends: "A rightly signed SUCCESS that says ALL_OUT and twice the amount, for an order with a fixed amount.",
		fix:   "Take the event's amount only if your own order is ALL_OUT, whatever transferMode the event names.",
		story: func(s scene) {
			s.doubtful(doubled(s.PendingOrder(out).Success()).With("transferMode", "ALL_OUT"), "as ALL_OUT, for a fixed order of half that")
			s.Settled()
		},
	}, {
		id: "settled-order", rules: "R10 R12", title: "does not settle an order again under a new orderId", expects: "Any status, and no second effect.",
		sends: "An OUT SUCCESS and an IN FAILED, and then each again with the same orderNo and another orderId.",
		fix:   "A new key is not enough: move money only if your own order is still pending, and change its state in the same transaction.",
		story: func(s scene) {
			s.eachSecondEffect(func(event simulator.Event) {
				s.apply(event)
				s.stray(event.With("orderId", s.Session().IDs.ID()), "again, with another orderId")
			})
			s.Settled()
		},
	}}
	for i := range checks {
		checks[i].depth = effects
	}
	return checks
}

func unknownOrders(s scene) {
	user, ids, pending := s.User(), s.Session().IDs, s.PendingOrder(out)
	settled := s.PendingOrder(out)
	s.apply(settled.Success())
	tell := func(order *simulator.Order, status simulator.Status) {
		s.stray(scenario.Generate(s.Scenario, func(g *simulator.Generator) simulator.Event { return g.Event(order, status) }), "for an unknown order")
	}
	// The amounts differ, so that two wrong bookings cannot cancel out.
	tell(user.Invent(scenario.Spec{Direction: out, Amount: pending.Amount}), simulator.Success)
	tell(user.Invent(allOut), simulator.Success)
	tell(user.Invent(scenario.Spec{Direction: in}), simulator.Failed)
	tell(user.Invent(scenario.Spec{Direction: in}), simulator.Success)
	tell(user.Invent(scenario.Spec{Direction: out}), simulator.Reversed)
	tell(user.Invent(scenario.Spec{Direction: out, Amount: settled.Amount}).Reversal(ids.ID(), ids.OrderNo()), simulator.Success)
	s.Settled()
}

// misfit sends each event that can move money, changed so that it must have none.
func misfit(says string, change func(simulator.Event) simulator.Event) func(scene) {
	return func(s scene) {
		s.eachMovement(func(event simulator.Event) { s.stray(change(event), says) })
	}
}

func foreign(event simulator.Event) simulator.Event {
	code, id := otherPartner(event.Order.Partner)
	return event.With("agentCode", code).With("agentId", id)
}

func otherPartner(ours simulator.Partner) (code string, id int64) {
	return ours.Code + "X", ours.ID%1_000_000_000 + 1000
}

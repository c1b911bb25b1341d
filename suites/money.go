package suites

import (
	"slices"

	"github.com/shopspring/decimal"

	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/internal/scenario"
)

const (
	exactly  = "Each balance changes by exactly the amount."
	exactFix = "Keep amounts as decimals from the string to the column (BigDecimal, bcmath, NUMERIC, or integer minor units parsed from the text). " +
		"If your backend stores fewer places or smaller amounts by design, say so under amounts in hookcert.yaml."
	positiveFix = "Refuse an amount that is not a positive decimal, or that differs from the order's. ALL_OUT needs the check most, having no amount to compare."
)

func moneyChecks() []check {
	checks := slices.Concat(amountChecks(), balanceChecks())
	for i := range checks {
		checks[i].depth = effects
	}
	return checks
}

func amountChecks() []check {
	return []check{{
		id: "float-traps", title: "books amounts that floats get wrong", expects: exactly, fix: exactFix,
		sends: "OUT orders such as 0.29, 4.35, 1.005 and 2.00000003 for one user, whose sum is compared after each.",
		story: func(s scene) {
			amounts, booked := s.Session().Amounts, 0
			s.NewUserWith(decimal.Zero)
			for _, text := range []string{"0.1", "0.2", "0.29", "4.35", "8.2", "19.99", "1.005", "0.000249", "2.00000003"} {
				amount := decimal.RequireFromString(text)
				if amount.LessThan(amounts.Min) {
					amount = amount.Add(amounts.Min.Ceil())
				}
				fits := -amount.Exponent() <= amounts.Places && amount.LessThan(amounts.Max.Shift(-1))
				if fits && s.Optionally(func() { s.apply(s.Order(scenario.Spec{Direction: out, Amount: amount}).Success()) }) {
					booked++
				}
			}
			if booked == 0 {
				s.Skip("the backend takes no order with such fractions")
			}
			s.Settled()
		},
	}, {
		id: "smallest", title: "books the smallest amount", expects: exactly, fix: exactFix,
		sends: "SUCCESS for the least amount that the limits allow, by default 0.00000001, in each direction.",
		story: func(s scene) {
			s.eachDirection(scenario.Spec{Direction: out, Amount: s.Session().Amounts.Smallest()}, func(o *scenario.Order) { s.Deliver(o.Success()) })
		},
	}, {
		id: "largest", title: "books the largest amount", expects: exactly, fix: exactFix,
		sends: "The greatest amount that the limits allow, by default 92233720368.54775807: OUT to an empty balance, and IN from a full one.",
		story: func(s scene) {
			largest := s.largest()
			empty := s.NewUserWith(decimal.Zero)
			s.Deliver(empty.Order(scenario.Spec{Direction: out, Amount: largest.Sub(empty.Opening())}).Success())
			s.orNarrow("an IN order", func() {
				s.Deliver(s.NewUserWith(largest).Order(scenario.Spec{Direction: in, Amount: largest}).Success())
			})
			s.Settled()
		},
	}, {
		id: "large-balance", title: "adds a small amount to a large balance exactly", expects: exactly, fix: exactFix,
		sends: "An amount with every decimal place in use, OUT to a user whose balance is half of the largest.",
		story: func(s scene) {
			amounts := s.Session().Amounts
			user := s.NewUserWith(s.largest().Div(decimal.NewFromInt(2)).RoundFloor(min(amounts.Places, 2)))
			s.Deliver(user.Order(scenario.Spec{Direction: out, Amount: s.fineAmount()}).Success())
			s.Settled()
		},
	}, {
		id: "exact-refunds", title: "gives back every decimal place", expects: "Each balance ends exactly where it began.", fix: exactFix,
		sends: "An IN order that fails, and a transfer of each direction that is reversed, with every decimal place in use.",
		story: func(s scene) {
			s.Deliver(s.Order(scenario.Spec{Direction: in, Amount: s.fineAmount()}).Failure())
			for _, direction := range []simulator.Direction{out, in} {
				s.orNarrow("a reversal", func() {
					s.reverse(s.NewUser().Order(scenario.Spec{Direction: direction, Amount: s.fineAmount()}), succeeded, reverseDone, reversed)
				})
			}
			s.Settled()
		},
	}, {
		id: "spelling", tryAnyway: true, title: "takes 10, 10.0 and 10.00000000 for the same amount", expects: "A 2xx for each, and each is booked.",
		sends: "SUCCESS events whose amount equals the order's, spelled with no, one and all decimal places.",
		fix:   "Compare amounts as numbers: compareTo and not equals for BigDecimal, bccomp and not === in PHP.",
		story: func(s scene) {
			amounts := s.Session().Amounts
			amount := scenario.Generate(s.Scenario, (*simulator.Generator).Amount)
			if amount.Ceil().LessThan(amounts.Max.Shift(-1)) {
				amount = amount.Ceil()
			}
			least := amount.String()
			for _, text := range slices.Compact([]string{least, amount.StringFixed(min(max(1, -decimal.RequireFromString(least).Exponent()), amounts.Places)), amount.StringFixed(amounts.Places)}) {
				s.Deliver(s.Order(scenario.Spec{Direction: out, Amount: amount}).Success().With("amount", text))
			}
			s.Settled()
		},
	}, {
		id: "all-out", title: "books the event's amount for ALL_OUT, and takes the same back on a reversal",
		sends:   "SUCCESS for an ALL_OUT order, with every decimal place in use; and for another, which is then reversed.",
		expects: "The balance rises by the first event's amount.",
		fix:     "The platform decides the amount of an ALL_OUT. Book the event's, and store it on the order so that a reversal can undo it.",
		story: func(s scene) {
			spec := allOut
			spec.Amount = s.fineAmount()
			s.Deliver(s.Order(spec).Success())
			s.orNarrow("a reversal", func() { s.reverse(s.Order(allOut), succeeded, reverseDone, reversed) })
			s.Settled()
		},
	}, {
		id: "negative", rules: "R12 R14", title: "moves nothing for a negative amount", expects: movesNothing, fix: positiveFix,
		sends: "A rightly signed SUCCESS with the amount negated, for a fixed amount and for ALL_OUT.",
		story: func(s scene) {
			negate := func(o *scenario.Order) {
				s.stray(o.Success().With("amount", simulator.FormatAmount(o.Amount.Neg())), "with a negative amount")
			}
			negate(s.PendingOrder(out))
			s.orNarrow("an ALL_OUT order", func() { negate(s.Order(allOut)) })
			s.Settled()
		},
	}, {
		id: "zero", rules: "R12 R14", title: "moves nothing for an amount of zero", expects: movesNothing, fix: positiveFix,
		sends: "A rightly signed SUCCESS with the amount 0.00, for a fixed amount and for ALL_OUT.",
		story: func(s scene) {
			s.stray(s.PendingOrder(out).Success().With("amount", "0.00"), "with an amount of zero")
			s.orNarrow("an ALL_OUT order", func() { s.doubtful(s.emptyAllOut(), "with an amount of zero") })
			s.Settled()
		},
	}, {
		id: "not-a-number", rules: "R12 R14", title: "moves nothing for an amount that is not a number", expects: movesNothing, phase: hostile,
		sends: `Rightly signed ALL_OUT results with the amounts "12abc", "0x10" and "NaN".`,
		fix:   `parseFloat and (float) read what they can. Refuse an amount that does not match ^[0-9]+(\.[0-9]+)?$.`,
		story: func(s scene) {
			for _, text := range []string{"12abc", "0x10", "NaN"} {
				s.malformed(scenario.Delivery{Kind: scenario.Doubtful, Event: s.emptyAllOut().With("amount", text)})
			}
			s.Settled()
		},
	}}
}

// fineAmount is an ordinary amount with every decimal place in use.
func (s scene) fineAmount() decimal.Decimal {
	return scenario.Generate(s.Scenario, (*simulator.Generator).Amount).Add(decimal.RequireFromString("0.00765432").RoundCeil(s.Session().Amounts.Places))
}

// emptyAllOut returns the SUCCESS of an ALL_OUT from an empty account, which may settle with no money moved.
func (s scene) emptyAllOut() simulator.Event {
	order := s.Order(allOut)
	order.Amount = decimal.Zero
	return order.Success()
}

func (s scene) largest() decimal.Decimal {
	session := s.Session()
	if session.Amounts.Max.LessThan(session.Config.Amounts.Max) {
		s.Skip("off loopback, amounts above %s need --yes", session.Amounts.Max)
	}
	return session.Amounts.Largest()
}

func balanceChecks() []check {
	return []check{{
		id: "many-at-once", rules: "R11 R14", phase: racing, title: "adds up one user's orders that settle at the same instant",
		sends:   "Results for ten orders of one user, in both directions, released together; for three users. For a fourth, the reversals of four orders.",
		expects: "The balance and the hold change by the sum.",
		fix:     "Reading a balance and writing it back loses updates. Use UPDATE ... SET balance = balance + ?, or lock the row with SELECT ... FOR UPDATE.",
		story:   manyAtOnce,
	}, {
		id: "hold-released", rules: "R10 R14", title: "releases an IN order's hold exactly once",
		sends:   "For users with two pending IN orders each: SUCCESS, or FAILED, for one of them, and its retry.",
		expects: "Only the pending order's amount is still held.",
		fix:     "Take the order's amount off the held balance once, when it leaves the pending state: spent on SUCCESS, given back on FAILED.",
		story: func(s scene) {
			if s.needOwnUsers(); !s.Session().Sight.ShowsHeld {
				s.Skip("the probe's read-user does not report held")
			}
			for _, status := range []simulator.Status{simulator.Success, simulator.Failed} {
				user := s.NewUser()
				// The other order's hold keeps a second release from being hidden by a floor at zero.
				user.Order(scenario.Spec{Direction: in})
				s.repeat(user.Order(scenario.Spec{Direction: in}).Event(status), 2)
			}
			s.Settled()
		},
	}, {
		id: "bystander", rules: "R12 R14", title: "leaves other users and other orders alone",
		sends:   "A SUCCESS and a FAILED for one user, who has a third order pending. One bystander has no order, and one has an equal order pending.",
		expects: "Only the two orders that were named are settled.",
		fix:     "Find the order by its orderNo, and update that one order and its one user: check each WHERE and JOIN.",
		story: func(s scene) {
			waiting := s.PendingOrder(out)
			equal := scenario.Spec{Direction: out, Amount: waiting.Amount}
			s.NewUser()
			s.NewUser().Order(equal)
			s.Deliver(s.Order(equal).Success())
			s.orNarrow("an IN order", func() { s.Deliver(s.PendingOrder(in).Failure()) })
			s.Settled()
		},
	}}
}

func manyAtOnce(s scene) {
	s.Each(3, func(int) {
		user := s.NewUser()
		var results []scenario.Delivery
		add := func(direction simulator.Direction, status simulator.Status) {
			results = append(results, scenario.Delivery{Event: user.Order(scenario.Spec{Direction: direction}).Event(status)})
		}
		room := s.Session().Amounts.Room()
		for range min(6, room) {
			add(out, simulator.Success)
		}
		s.orNarrow("IN orders", func() {
			for range min(2, room/2) {
				add(in, simulator.Success)
				add(in, simulator.Failed)
			}
		})
		s.Race(results...)
	})
	s.orNarrow("reversals", func() {
		user := s.NewUser()
		var orders []*scenario.Order
		for range min(4, s.Session().Amounts.Room()) {
			orders = append(orders, user.Order(reversible))
			s.Deliver(orders[len(orders)-1].Success())
		}
		s.Applied()
		var notices []scenario.Delivery
		for _, order := range orders {
			notices = append(notices, scenario.Delivery{Event: order.Reversal().Success()}, scenario.Delivery{Event: order.Event(simulator.Reversed)})
		}
		s.Race(notices...)
	})
	s.Retry()
	s.NeedRace()
	s.Settled()
}

package simulator

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shopspring/decimal"
)

// Past this many distinct sums, only the least and the greatest are kept and all between them is allowed.
const maxSums = 4096

// Observation is what was read of a user, as changes from the opening state. What is nil was not read.
type Observation struct {
	Balance  decimal.Decimal
	Held     *decimal.Decimal
	Warnings *int
	// Statuses holds, for each transfer that was read, what the partner's code for it can mean.
	Statuses map[*Order][]Status
	// Unknown lists the statuses that the partner has no code for.
	Unknown []Status
}

// Breach is a difference between an observation and every right state.
type Breach struct {
	// Subject is "balance", "held", "status" or "warnings".
	Subject string
	// Message says what was seen and what was expected, in words for the partner's engineer.
	Message string
	// Expected is that expectation alone.
	Expected string
}

// Judge returns nil if the observation is a right end state.
func (l *Ledger) Judge(seen Observation) *Breach {
	var all, named [][]Outcome
	var misnamed *Breach
	for _, t := range l.transfers {
		outcomes := t.outcomes(false)
		matching := slices.DeleteFunc(slices.Clone(outcomes), func(o Outcome) bool { return !seen.admits(t.order, o) })
		if len(matching) == 0 && misnamed == nil {
			misnamed = &Breach{"status", fmt.Sprintf("order %s is %s, expected %s",
				t.order.No, alternatives(seen.Statuses[t.order]), Statuses(outcomes)), "order " + Statuses(outcomes)}
		}
		all, named = append(all, outcomes), append(named, matching)
	}
	if breach := l.judgeMoney(seen, all); breach != nil {
		return breach
	}
	if misnamed != nil {
		return misnamed
	}
	if breach := l.judgeMoney(seen, named); breach != nil {
		return &Breach{breach.Subject, "for the state that its orders are in, " + breach.Message, breach.Expected}
	}
	return l.judgeWarnings(seen)
}

// Overshot says whether the observation is wrong in a way that no further work by the receiver can mend.
func (l *Ledger) Overshot(seen Observation) bool {
	var underway [][]Outcome
	for _, t := range l.transfers {
		underway = append(underway, t.outcomes(true))
	}
	return l.judgeMoney(Observation{Balance: seen.Balance}, underway) != nil || seen.Warnings != nil && *seen.Warnings > len(l.warnings)
}

// Expected spells out the right changes of the balance, for the states that the orders were seen in if those are right.
func (l *Ledger) Expected(seen Observation) string {
	var all [][]Outcome
	for _, t := range l.transfers {
		outcomes := t.outcomes(false)
		if matching := slices.DeleteFunc(slices.Clone(outcomes), func(o Outcome) bool { return !seen.admits(t.order, o) }); len(matching) > 0 {
			outcomes = matching
		}
		all = append(all, outcomes)
	}
	sums, _ := sum(all)
	return changes(sums, func(p Position) decimal.Decimal { return p.Balance })
}

func (seen Observation) admits(order *Order, outcome Outcome) bool {
	read := seen.Statuses[order]
	return read == nil || slices.ContainsFunc(outcome.Statuses, func(s Status) bool {
		return slices.Contains(read, s) || slices.Contains(seen.Unknown, s)
	})
}

func (l *Ledger) judgeMoney(seen Observation, outcomes [][]Outcome) *Breach {
	sums, exact := sum(outcomes)
	if !exact && !seen.Balance.LessThan(sums[0].Balance) && !seen.Balance.GreaterThan(sums[len(sums)-1].Balance) {
		return nil
	}
	fitting := slices.DeleteFunc(slices.Clone(sums), func(p Position) bool { return !p.Balance.Equal(seen.Balance) })
	if len(fitting) == 0 {
		expected := changes(sums, func(p Position) decimal.Decimal { return p.Balance })
		return &Breach{"balance", fmt.Sprintf("the balance %s, expected %s%s", movement(seen.Balance), expected, l.likelyCause(seen.Balance, sums)), expected}
	}
	if seen.Held != nil && !slices.ContainsFunc(fitting, func(p Position) bool { return p.Held.Equal(*seen.Held) }) {
		expected := changes(fitting, func(p Position) decimal.Decimal { return p.Held })
		return &Breach{"held", fmt.Sprintf("the held amount %s, expected %s: a hold was kept, or released twice", movement(*seen.Held), expected), "held: " + expected}
	}
	return nil
}

func (l *Ledger) judgeWarnings(seen Observation) *Breach {
	least := 0
	for _, owed := range l.warnings {
		if owed {
			least++
		}
	}
	if seen.Warnings == nil || *seen.Warnings >= least && *seen.Warnings <= len(l.warnings) {
		return nil
	}
	expected := fmt.Sprint(least)
	if least < len(l.warnings) {
		expected = fmt.Sprintf("%d to %d", least, len(l.warnings))
	}
	return &Breach{"warnings", fmt.Sprintf("the count of warnings acted on rose by %d, expected %s", *seen.Warnings, expected), "warnings: " + expected}
}

// likelyCause names the mistake, where the difference has the size of one.
func (l *Ledger) likelyCause(balance decimal.Decimal, sums []Position) string {
	if len(sums) != 1 {
		return ""
	}
	off := balance.Sub(sums[0].Balance)
	for _, t := range l.transfers {
		if t.order.Amount.IsZero() {
			continue
		}
		times := off.Abs().Div(t.order.Amount)
		if !off.Mod(t.order.Amount).IsZero() || len(l.transfers) > 1 && !times.Equal(decimal.NewFromInt(1)) {
			continue
		}
		excess := "the amount"
		if !times.Equal(decimal.NewFromInt(1)) {
			excess = times.String() + " times the amount"
		}
		if off.IsNegative() {
			return fmt.Sprintf(": the user is short by %s of order %s", excess, t.order.No)
		}
		return fmt.Sprintf(": the user was overpaid by %s of order %s", excess, t.order.No)
	}
	if off.Abs().LessThan(decimal.New(1, -2)) {
		return ": an amount was rounded"
	}
	return ""
}

// sum returns every total that one outcome from each list can give, by rising balance.
func sum(lists [][]Outcome) (sums []Position, exact bool) {
	sums, exact = []Position{{}}, true
	for _, outcomes := range lists {
		// Decimals with the same places add and compare many times faster.
		var positions []Position
		for _, o := range outcomes {
			if p := (Position{o.Balance.Round(maxPlaces), o.Held.Round(maxPlaces)}); !slices.ContainsFunc(positions, p.equal) {
				positions = append(positions, p)
			}
		}
		next := make([]Position, 0, len(sums)*len(positions))
		for _, s := range sums {
			for _, p := range positions {
				next = append(next, s.plus(p))
			}
		}
		slices.SortFunc(next, func(a, b Position) int {
			if c := a.Balance.Cmp(b.Balance); c != 0 {
				return c
			}
			return a.Held.Cmp(b.Held)
		})
		if sums = slices.CompactFunc(next, Position.equal); len(sums) > maxSums {
			sums, exact = []Position{sums[0], sums[len(sums)-1]}, false
		}
	}
	return sums, exact
}

func movement(change decimal.Decimal) string {
	switch change.Sign() {
	case 1:
		return "rose by " + FormatAmount(change)
	case -1:
		return "fell by " + FormatAmount(change.Neg())
	}
	return "did not change"
}

func changes(positions []Position, part func(Position) decimal.Decimal) string {
	var texts []string
	for _, p := range positions {
		text := FormatChange(part(p))
		if part(p).IsZero() {
			text = "no change"
		}
		texts = append(texts, text)
	}
	if texts = slices.Compact(texts); len(texts) > 4 {
		return texts[0] + " to " + texts[len(texts)-1]
	}
	return alternatives(texts)
}

// Statuses spells out what the partner may call any of the outcomes.
func Statuses(outcomes []Outcome) string {
	var statuses []Status
	for _, o := range outcomes {
		statuses = append(statuses, o.Statuses...)
	}
	return alternatives(statuses)
}

// alternatives joins the distinct values with "or".
func alternatives[T ~string](values []T) string {
	var texts []string
	for _, v := range values {
		if !slices.Contains(texts, string(v)) {
			texts = append(texts, string(v))
		}
	}
	return strings.Join(texts, " or ")
}

// Changes spells out the balance changes that one outcome from each list can add up to.
func Changes(lists ...[]Outcome) string {
	sums, _ := sum(lists)
	var texts []string
	for _, p := range sums {
		texts = append(texts, FormatChange(p.Balance))
	}
	return alternatives(texts)
}

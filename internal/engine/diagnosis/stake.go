package diagnosis

import (
	"slices"

	"github.com/shopspring/decimal"

	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
)

// stake sums up the balances that were wrong.
type stake struct {
	overpaid, short           decimal.Decimal
	usersOverpaid, usersShort int
	// extreme counts the users that the sums leave out, and otherwise those with something else wrong.
	extreme, otherwise int
}

// stake leaves out the users with extreme amounts, whose sums would drown all others, unless there are no others.
func (g *group) stake() (s stake) {
	var losses []judge.Loss
	for _, o := range g.checks {
		losses = append(losses, o.Losses...)
		if o.Losses == nil && o.Result != nil {
			losses = append(losses, o.Result.Losses()...)
		}
	}
	anyOrdinary := slices.ContainsFunc(losses, func(l judge.Loss) bool { return !l.Extreme && !l.Off.IsZero() })
	for _, l := range losses {
		switch {
		case l.Off.IsZero():
			s.otherwise++
		case l.Extreme && anyOrdinary:
			s.extreme++
		case l.Off.IsPositive():
			s.overpaid, s.usersOverpaid = s.overpaid.Add(l.Off), s.usersOverpaid+1
		default:
			s.short, s.usersShort = s.short.Sub(l.Off), s.usersShort+1
		}
	}
	return s
}

// atStake is the money by which findings are ordered. Lost digits count for little, however large the amount was.
func (g *group) atStake() decimal.Decimal {
	s := g.stake()
	sum := s.overpaid.Add(s.short)
	if g.lead.effect == digitsLost {
		return decimal.Min(sum, decimal.New(1, 0))
	}
	return sum
}

func (s stake) message() wording.Message {
	var over, short, extreme, otherwise wording.Message
	if s.usersOverpaid > 0 {
		over = wording.Say("stake-overpaid", s.usersOverpaid, simulator.FormatAmount(s.overpaid), simulator.Currency)
	}
	if s.usersShort > 0 {
		short = wording.Say("stake-short", s.usersShort, simulator.FormatAmount(s.short), simulator.Currency)
	}
	if s.extreme > 0 {
		extreme = wording.Say("stake-extreme", s.extreme)
	}
	if s.otherwise > 0 {
		otherwise = wording.Say("stake-otherwise", s.otherwise)
	}
	return wording.Join("semicolon", over, short, otherwise, extreme)
}

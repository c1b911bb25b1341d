package profile

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/shopspring/decimal"
	"go.yaml.in/yaml/v3"

	"github.com/hookcert/hookcert/internal/reporting"
	"github.com/hookcert/hookcert/internal/suggest"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
)

// demandable are the aspects that count only if must-try names them.
var demandable = []reports.Aspect{reports.OtherEnvironment, reports.Instances, reports.Invariants, reports.RowLock}

func mustTryWords() []string {
	words := []string{crash, outage}
	for _, aspect := range demandable {
		words = append(words, string(aspect))
	}
	return words
}

func allowWords() []string {
	words := []string{nonceReplay, partnersWord}
	for _, kind := range reporting.OrderKinds() {
		words = append(words, leaveFor(kind))
	}
	return words
}

// leaveFor is the word that allows a run without that kind of order.
func leaveFor(kind reports.Aspect) string { return "no-" + string(kind) }

// readAmounts keeps the default for each part that is left out.
func (p *Profile) readAmounts(n *yaml.Node) error {
	if n.Kind != yaml.MappingNode {
		return errors.New(`takes places and max, like {places: 6, max: "10000"}`)
	}
	least, given := reporting.UsualAmounts(), map[string]bool{}
	for pair := range slices.Chunk(n.Content, 2) {
		name := pair[0].Value
		if given[name] {
			return itemError{fmt.Errorf("%s is set twice; remove one", name), pair[0]}
		}
		given[name] = true
		if err := readAmountsPart(&least, name, pair[1]); err != nil {
			return itemError{err, pair[0]}
		}
	}
	p.minAmounts = least
	return nil
}

var plainAmount = regexp.MustCompile(`^\d{1,20}(\.\d{1,8})?$`)

func readAmountsPart(into *reports.Amounts, name string, n *yaml.Node) error {
	widest := simulator.DefaultAmounts()
	value, _ := text(n) // an empty value fails below, with more to say
	switch name {
	case "places":
		places, err := strconv.ParseInt(value, 10, 32)
		if err != nil || places < 0 || places > int64(widest.Places) {
			return fmt.Errorf("places must be a whole number from 0 to %d", widest.Places)
		}
		into.Places = int32(places)
	case "min", "max":
		amount := decimal.Zero
		if plainAmount.MatchString(value) {
			amount = decimal.RequireFromString(value)
		}
		if !amount.IsPositive() || amount.GreaterThan(widest.Max) {
			return fmt.Errorf(`%s must be an amount from %s to %s with no separators, like "10000"`,
				name, widest.Min, widest.Max)
		}
		if name == "min" {
			into.Min = amount.String()
		} else {
			into.Max = amount.String()
		}
	default:
		return fmt.Errorf("unknown key %.40q; %s", name, suggest.Advice(name, []string{"places", "max", "min"}, ""))
	}
	return nil
}

// verifyTried rejects what the partner left out of a required depth without leave, and what must-try demands in vain.
func (p *Profile) verifyTried(why *reasons, r *reports.Report) {
	// Recovery and transfers are judged by the money too.
	money := slices.ContainsFunc(p.require, func(d reports.Depth) bool {
		return d != reports.Responses && d != reports.Logs
	})
	ranged := p.minAmounts != reports.Amounts{}
	demanded := slices.DeleteFunc(slices.Clone(demandable), func(a reports.Aspect) bool {
		return !slices.Contains(p.mustTry, string(a))
	})
	// A missing depth is a reason already, and explains all that is missing within it.
	sawMoney := reporting.CoverageOf(r).MoneySeenBy != ""
	if (money || ranged) && sawMoney {
		p.verifyAmounts(why, r)
	}
	why.add(ranged && !money && !sawMoney, wording.Say("verify.no-amounts"))
	if r.Tried == nil {
		why.add((money || ranged) && sawMoney || len(demanded) > 0, wording.Say("verify.unrecorded"))
		return
	}
	if money && sawMoney {
		p.verifyKinds(why, r)
	}
	for _, aspect := range demanded {
		why.add(!r.Tried.Has(aspect), wording.Say("verify.must-try", aspect, wording.Say("untried."+string(aspect))))
	}
	least, waited := p.minLinger.Milliseconds(), r.Tried.WaitedMs
	why.add(r.Settings.LingerMs >= least && waited < least, wording.Say("verify.waited", seconds(waited), seconds(least)))
}

// verifyAmounts also looks at the settings, which is all that an older report has.
func (p *Profile) verifyAmounts(why *reasons, r *reports.Report) {
	least := cmp.Or(p.minAmounts, reporting.UsualAmounts())
	demand := wording.Say("verify.least-amounts", int(least.Places), least.Max)
	if least.Min != "" {
		demand = least.Message()
	}
	switch limits := r.Settings.Amounts; {
	case limits.Max != "" && !reporting.Covers(limits, least):
		why.add(true, wording.Say("verify.narrow-settings", limits, demand))
	case r.Tried == nil:
	case r.Tried.Amounts.Max == "":
		why.add(true, wording.Say("verify.no-amounts"))
	case !reporting.Covers(r.Tried.Amounts, least):
		why.add(true, wording.Say("verify.narrow", r.Tried.Amounts, demand))
	}
}

func (p *Profile) verifyKinds(why *reasons, r *reports.Report) {
	missing := reporting.LeftOut(*r.Tried, reports.Effects)
	if slices.Contains(p.require, reports.Transfers) && slices.Contains(r.Depths, reports.Transfers) {
		missing = append(missing, reporting.LeftOut(*r.Tried, reports.Transfers)...)
	}
	for _, kind := range reporting.OrderKinds() {
		word := leaveFor(kind)
		forbidden := slices.Contains(missing, kind) && !slices.Contains(p.allow, word)
		why.add(forbidden, wording.Say("verify.left-out", reporting.Lack(*r.Tried, kind), word))
	}
}

package settings

import (
	"errors"
	"regexp"
	"time"

	"github.com/shopspring/decimal"

	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
)

// plainDecimal has no exponent, which could ask for a number of any size.
var plainDecimal = regexp.MustCompile(`^[0-9]{1,30}(\.[0-9]{1,30})?$`)

func (v value) amount() (decimal.Decimal, error) {
	return parsed(v, func(text string) (decimal.Decimal, error) {
		if !plainDecimal.MatchString(text) {
			return decimal.Zero, errors.New("not a plain decimal")
		}
		return decimal.NewFromString(text)
	}, "must be digits with an optional point, such as 0.01 or 50000")
}

func (v value) amounts() (simulator.Amounts, error) {
	amounts := simulator.DefaultAmounts()
	fields, err := v.fields("places", "min", "max")
	if places, ok := fields["places"]; ok {
		amounts.Places, err = parseInteger[int32](places)
	}
	if least, ok := fields["min"]; ok && err == nil {
		amounts.Min, err = least.amount()
	}
	if most, ok := fields["max"]; ok && err == nil {
		amounts.Max, err = most.amount()
	}
	return amounts, err
}

func (v value) waivers() ([]reports.Waiver, error) {
	var waivers []reports.Waiver
	lines := map[string]int{}
	for _, item := range v.items() {
		waiver, err := item.waiver()
		if err != nil {
			return nil, err
		}
		if first, repeated := lines[waiver.Check]; repeated {
			return nil, item.errorf("%q is already waived on line %d; keep one of them", waiver.Check, first)
		}
		lines[waiver.Check] = item.node.Line
		waivers = append(waivers, waiver)
	}
	return waivers, nil
}

func (v value) waiver() (waiver reports.Waiver, err error) {
	fields, err := v.fields("check", "reason", "expires")
	if err != nil {
		return waiver, err
	}
	if fields["check"].node == nil || fields["reason"].node == nil {
		return waiver, v.errorf("each waiver needs a check and a reason")
	}
	if waiver.Check, err = fields["check"].text(); err == nil {
		waiver.Reason, err = fields["reason"].text()
	}
	if expires, ok := fields["expires"]; ok && err == nil {
		waiver.Expires, err = parsed(expires, func(text string) (string, error) {
			_, err := time.Parse(time.DateOnly, text)
			return text, err
		}, "must be a day written as year-month-day, such as 2030-01-31")
	}
	return waiver, err
}

package partner

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Amount counts hundred-millionths, so it is exact (R14). The largest is 92233720368.54775807.
type Amount int64

// Unit is 1.00.
const Unit Amount = 1e8

var decimalText = regexp.MustCompile(`^(-?[0-9]+)(?:\.([0-9]{1,8})0*)?$`)

// ParseAmount reads a plain decimal. It refuses one that it would have to round.
func ParseAmount(text string) (Amount, bool) {
	parts := decimalText.FindStringSubmatch(text)
	if parts == nil {
		return 0, false
	}
	n, err := strconv.ParseInt(parts[1]+(parts[2] + "00000000")[:8], 10, 64)
	return Amount(n), err == nil
}

// String writes two to eight places.
func (a Amount) String() string {
	sign, size := "", uint64(a)
	if a < 0 {
		sign, size = "-", -size
	}
	places := fmt.Sprintf("%08d", size%uint64(Unit))
	return fmt.Sprintf("%s%d.%s%s", sign, size/uint64(Unit), places[:2], strings.TrimRight(places[2:], "0"))
}

// Money is an account, or a change to one.
type Money struct {
	Balance Amount // spendable
	Held    Amount // set aside for transfers whose result is not known
}

// Minus returns the change that leads from other to m.
func (m Money) Minus(other Money) Money {
	return Money{Balance: m.Balance - other.Balance, Held: m.Held - other.Held}
}

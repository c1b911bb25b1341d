package wire

import (
	"bytes"
	"fmt"
	"math"
	"strings"

	"github.com/shopspring/decimal"
	"github.com/tidwall/gjson"
)

// maxDigits keeps a number such as 1e999999999 from filling memory.
const maxDigits = 100

// JSON parses a reply. The result does not exist if the reply is not JSON.
func JSON(body []byte) gjson.Result {
	// A PHP file saved with a byte order mark sends it before each reply.
	body = bytes.TrimLeft(body, "\ufeff \t\r\n")
	if !gjson.ValidBytes(body) {
		return gjson.Result{}
	}
	return gjson.ParseBytes(body)
}

// Text returns a string, number or boolean exactly as it was written. Anything else counts as absent.
func Text(value gjson.Result) (string, bool) {
	switch value.Type {
	case gjson.String:
		return value.Str, true
	case gjson.Number, gjson.True, gjson.False:
		return strings.TrimSpace(value.Raw), true
	default:
		return "", false
	}
}

// Decimal reads the named value as an exact number.
func Decimal(name, text string) (decimal.Decimal, error) {
	if len(text) <= maxDigits {
		number, err := decimal.NewFromString(strings.TrimSpace(text))
		if err == nil && number.Exponent() >= -maxDigits && number.Exponent() <= maxDigits {
			return number, nil
		}
	}
	return decimal.Zero, fmt.Errorf("%s is %q, not a number such as 10.50", name, Excerpt([]byte(text)))
}

// Count reads the named value as a whole number from 0 up.
func Count(name, text string) (int, error) {
	number, err := Decimal(name, text)
	if err != nil || !number.IsInteger() || number.IsNegative() || number.GreaterThan(decimal.NewFromInt(math.MaxInt32)) {
		return 0, fmt.Errorf("%s is %q, not a count", name, Excerpt([]byte(text)))
	}
	return int(number.IntPart()), nil
}

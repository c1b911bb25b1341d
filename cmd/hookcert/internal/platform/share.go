package platform

import (
	"errors"
	"strconv"
	"strings"
)

// Share is a probability. As a flag it is written like 0.25 or 25%.
type Share float64

// Set parses a share.
func (s *Share) Set(text string) error {
	number, percent := strings.CutSuffix(text, "%")
	value, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if percent {
		value /= 100
	}
	if err != nil || !(value >= 0 && value <= 1) {
		return errors.New("give a share from 0 to 1, like 0.25, or a percentage, like 25%")
	}
	*s = Share(value)
	return nil
}

func (s *Share) String() string { return strconv.FormatFloat(float64(*s), 'g', -1, 64) }

// Type names the value in help texts.
func (*Share) Type() string { return "SHARE" }

package scenario

import (
	"fmt"

	"github.com/onsi/gomega/types"
)

// Satisfy makes a Gomega matcher from a function that returns what is wrong, in words for the
// partner's engineer, or "".
func Satisfy[T any](problem func(T) string) types.GomegaMatcher { return matcher[T](problem) }

type matcher[T any] func(T) string

func (m matcher[T]) Match(actual any) (bool, error) {
	value, ok := actual.(T)
	if !ok {
		return false, fmt.Errorf("this matcher takes a %T, not a %T", value, actual)
	}
	return m(value) == "", nil
}

func (m matcher[T]) FailureMessage(actual any) string { return m(actual.(T)) }

func (m matcher[T]) NegatedFailureMessage(any) string { return "nothing was wrong" }

// aboutDelivery is Satisfy for a delivery, whose step in the timeline is marked if something is wrong.
func aboutDelivery(problem func(*Delivery) string) types.GomegaMatcher {
	return Satisfy(func(d *Delivery) string {
		text := problem(d)
		if text != "" {
			d.scenario.blame(d.step)
		}
		return text
	})
}

// BeRefused matches a delivery that got anything but a 2xx.
func BeRefused() types.GomegaMatcher {
	return aboutDelivery(func(d *Delivery) string {
		if !d.Last.Accepted() {
			return ""
		}
		return fmt.Sprintf("accepted %s: answered %s", d, d.Answer())
	})
}

// BeAccepted matches a delivery that got a 2xx in the end.
func BeAccepted() types.GomegaMatcher {
	return aboutDelivery(func(d *Delivery) string {
		if d.Last.Accepted() {
			return ""
		}
		return fmt.Sprintf("a plain event got in, but all %d attempts at %s were refused: %s", d.Attempts, d, d.Answer())
	})
}

// BeAcceptedAtOnce matches a delivery whose first attempt got a 2xx.
func BeAcceptedAtOnce() types.GomegaMatcher {
	return aboutDelivery(func(d *Delivery) string {
		if d.First.Accepted() {
			return ""
		}
		return fmt.Sprintf("refused the first attempt at %s: %s", d, d.scenario.session.answer(d.First.Reply))
	})
}

// BeAnsweredCalmly matches a delivery that got an answer, and not a 5xx.
func BeAnsweredCalmly() types.GomegaMatcher {
	return aboutDelivery(func(d *Delivery) string {
		if d.Last.Calm() {
			return ""
		}
		return fmt.Sprintf("%s got %s, expected a 4xx", d, d.Answer())
	})
}

// BeAnsweredInTime matches a delivery whose every answer came within the timeout.
func BeAnsweredInTime() types.GomegaMatcher {
	return aboutDelivery(func(d *Delivery) string {
		if d.late == 0 {
			return ""
		}
		return fmt.Sprintf("%s got no answer within %s, with nothing else on the wire", d, d.scenario.session.Config.Timeout)
	})
}

func notBringTheReceiverDown() types.GomegaMatcher {
	return aboutDelivery(func(d *Delivery) string {
		return fmt.Sprintf("the receiver stopped working straight after %s, and did not come back: look in its log for an uncaught error", d)
	})
}

// BeBookedRight matches a user whose balance, holds, orders and warnings the ledger allows.
func BeBookedRight() types.GomegaMatcher {
	return Satisfy(func(u *User) string {
		if breach := u.Breach(); breach != nil {
			return breach.Message
		}
		return ""
	})
}

package simulator

import (
	"testing"

	. "github.com/onsi/gomega"
	"github.com/shopspring/decimal"
)

// revived is an OUT transfer of 10 that was DEAD and then succeeded, and a way to describe a reading of it.
func revived() (*Ledger, *Order, func(balance int64, status Status) Observation) {
	ledger, order := NewLedger(), &Order{No: "o", Direction: Out, Amount: decimal.NewFromInt(10)}
	ledger.Open(order, UsualHolds(Out))
	ledger.Owe(Event{Order: order, Status: Dead})
	ledger.Owe(Event{Order: order, Status: Success})
	return ledger, order, func(balance int64, status Status) Observation {
		return Observation{Balance: decimal.NewFromInt(balance), Statuses: map[*Order][]Status{order: {status}}}
	}
}

func TestAResultThatWasReadOnADeadOrderStands(t *testing.T) {
	g := NewWithT(t)
	ledger, _, reading := revived()
	ledger.Confirm(reading(0, Dead))
	g.Expect(ledger.Judge(reading(0, Dead))).To(BeNil(), "it may be left for a person")
	ledger.Confirm(reading(10, Success))
	g.Expect(ledger.Judge(reading(10, Success))).To(BeNil())
	g.Expect(ledger.Judge(reading(0, Dead))).To(HaveField("Subject", "balance"))
	g.Expect(ledger.Judge(reading(10, Dead))).To(HaveField("Subject", "status"))
}

func TestAnOrderThatWasPaidNoLongerReadsDead(t *testing.T) {
	g := NewWithT(t)
	ledger, order, reading := revived()
	g.Expect(ledger.Judge(reading(10, Dead))).To(HaveField("Subject", "balance"))
	ledger.Owe(Event{Order: order, Status: Reversed})
	g.Expect(ledger.Judge(reading(10, Dead))).To(BeNil(), "the reversal may be left for a person")
}

func TestARevivedOrderThatSaysReversedIsUndone(t *testing.T) {
	g := NewWithT(t)
	ledger, order, reading := revived()
	reverse := order.Reversal(2, "r")
	ledger.Open(reverse, nil)
	ledger.Owe(Event{Order: order, Status: Reversed})
	g.Expect(ledger.Judge(reading(10, Reversed))).To(BeNil(), "one notification need not undo it")
	ledger.Owe(Event{Order: reverse, Status: Success})
	for _, right := range []Observation{reading(0, Reversed), reading(10, Success), reading(0, Dead)} {
		g.Expect(ledger.Judge(right)).To(BeNil())
	}
	g.Expect(ledger.Judge(reading(10, Reversed))).NotTo(BeNil())
	g.Expect(ledger.Expected(reading(10, Reversed))).NotTo(ContainSubstring("+10"))
}

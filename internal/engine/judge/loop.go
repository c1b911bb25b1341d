package judge

import (
	"slices"

	"github.com/hookcert/hookcert/internal/agentapi"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/ledger"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
)

// The money loop has one rule: when all is quiet, and the platform has told the partner every result, the two sets
// of books agree.

// allowance is what a ledger lets pass beyond that rule.
type allowance struct {
	// earlyRefund lets an order of unknown fate be taken for failed, until its result is acknowledged.
	earlyRefund bool
	// unsettled lets a wallet order stay pending.
	unsettled bool
	// underway lets every order stay pending that was not yet seen applied.
	underway bool
}

func (b *Books) follow(p *record.Platform) {
	b.followed, b.ledger = true, b.ledgerOf(p, allowance{earlyRefund: true, underway: p.Underway})
}

// ledgerOf makes a ledger of the platform's books.
func (b *Books) ledgerOf(p *record.Platform, allow allowance) *ledger.Ledger {
	l := ledger.NewLedger()
	for _, o := range p.Orders {
		order := b.order(o.No)
		event := func(status simulator.Status) simulator.Event { return simulator.Event{Order: order, Status: status} }
		l.Open(order, o.Holds)
		// The partner may flag any of its own orders for a person.
		l.Doubt(event(""))
		if o.WasDead {
			l.Offer(event(simulator.Dead))
		}
		if p.Spent {
			l.AllowLeftReversal(order)
		}
		told := false
		for _, status := range o.Results() {
			l.Offer(event(status))
			owed := slices.Contains(o.Acknowledged, status) || o.Wallet && !allow.unsettled
			if owed && (!allow.underway || slices.Contains(o.Applied, status)) {
				l.Owe(event(status))
				told = true
			}
		}
		if o.Status == "" || allow.earlyRefund && !told && o.Unsure {
			l.Offer(event(simulator.Failed))
		}
	}
	return l
}

// OrderCalls returns those of the calls that ask for an order.
func OrderCalls(calls []agentapi.Call) []agentapi.Call {
	return slices.DeleteFunc(slices.Clone(calls), func(c agentapi.Call) bool { return !c.MakesOrder() })
}

// weighByCalls returns the symptom of wrong books as the partner's calls explain it.
func (m *Model) weighByCalls(symptom Symptom, f *record.Read) Symptom {
	books, p, calls := symptom.Books, f.Platform, OrderCalls(f.Calls)
	symptom.Circumstance = wording.Join("colon", latestFate(calls, p.Starts), symptom.Circumstance)
	seen, unnamed := books.Seen, books.Seen
	unnamed.Statuses = nil
	fits := func(allow allowance, seen ledger.Observation) bool {
		return books.ledgerOf(p, allow).Compare(seen) == nil
	}
	refused := slices.IndexFunc(calls, func(c agentapi.Call) bool {
		return c.Fault != nil && c.Fault.Call == agentapi.Refuse
	})
	waiting := slices.DeleteFunc(slices.Clone(p.Starts), func(s record.Start) bool { return s.Waiting == nil })
	ended := slices.DeleteFunc(slices.Clone(p.Orders), func(o record.PlatformOrder) bool {
		return !o.Wallet || o.Results() == nil
	})
	equalStarts := len(p.Starts) > 1 && p.Starts[0].Amount.Equal(p.Starts[1].Amount)
	switch {
	case len(waiting) > 0 && books.explainedByOutbox(f, waiting):
		amount := simulator.FormatAmount(waiting[0].Amount)
		symptom.Level = reports.Should
		symptom.Message = wording.Say("call-not-made", waiting[0].Direction, amount, f.Deadline)
	case !p.Underway && len(ended) > 0 && fits(allowance{earlyRefund: true, unsettled: true}, seen):
		symptom.Level, symptom.Message = m.unsettled(books, f, ended[len(ended)-1])
	case refused >= 0 && seen.Held != nil && !seen.Held.IsZero() && fits(allowance{earlyRefund: true}, unnamed):
		symptom.Level, symptom.Message = reports.Should, HoldKept(calls[refused])
	case refused >= 0 && len(p.Starts) == 1 && !seen.Balance.IsZero():
		symptom.Message = wording.Say("refusal-moved-money", calls[refused].OrderNo, ledger.FormatChange(seen.Balance))
	case len(calls) > 1 && equalStarts && calls[0].OrderNo == calls[len(calls)-1].OrderNo:
		symptom.Message = wording.Say("equal-under-one-number", calls[0].OrderNo, symptom.Message)
	}
	return symptom
}

// latestFate tells what became of the call of the latest start, or else of the latest call.
func latestFate(calls []agentapi.Call, starts []record.Start) (none wording.Message) {
	if len(calls) == 0 {
		return none
	}
	last := calls[len(calls)-1]
	for _, call := range calls {
		if len(starts) > 0 && call.Fault != nil && call.OrderNo == starts[len(starts)-1].OrderNo {
			last = call
		}
	}
	return wording.Say("call-and-fate", last.Path, last.Direction, last.Amount, record.Fate(last))
}

// explainedByOutbox says whether the books are right but for the holds of orders that the platform has not heard of.
// They may wait in an outbox, or behind a circuit breaker that the run's own errors have opened.
func (b *Books) explainedByOutbox(f *record.Read, waiting []record.Start) bool {
	l := b.ledgerAt(f)
	for _, start := range waiting {
		l.Open(start.Waiting, start.Holds)
	}
	return l.Compare(b.Seen) == nil
}

// unsettled weighs a wallet order whose result was never booked. No webhook tells it, so the partner must ask.
func (m *Model) unsettled(books *Books, f *record.Read, o record.PlatformOrder) (reports.Level, wording.Message) {
	order := books.order(o.No)
	args := []any{o.No, order.Direction, order.Amount, o.Status, f.Deadline}
	heard := slices.ContainsFunc(f.Calls, func(c agentapi.Call) bool {
		return c.OrderNo == o.No && c.OrderStatus == o.Status
	})
	switch {
	case heard && len(m.faults) == 0:
		return reports.Must, wording.Say("wallet-not-booked", args...)
	case len(f.Calls) > 0 && f.Platform.LastPolled.After(f.Calls[0].Came):
		return reports.Must, wording.Say("wallet-forgotten", args...)
	}
	return reports.Should, wording.Say("wallet-unsettled", args...)
}

// noteEarlyRefund advises against a refund on a guess. It is no more than advice, since the platform's SDKs disagree.
func (m *Model) noteEarlyRefund(books *Books, f *record.Read) {
	calls := OrderCalls(f.Calls)
	if len(calls) > 0 && books.ledgerOf(f.Platform, allowance{underway: true}).Compare(books.Seen) != nil {
		guess := wording.Say("early-refund", record.Asked(calls[0]), record.Fate(calls[0]))
		m.note(Symptom{Message: guess, Level: reports.Should, Expected: true, Books: books})
	}
}

// HoldKept is the advice on an order that was refused outright, and still holds money.
func HoldKept(refused agentapi.Call) wording.Message {
	return wording.Say("hold-kept", refused.OrderNo, refused.Amount)
}

// Released says whether a reading shows that the order holds no money.
func (b *Books) Released(f *record.Read, orderNo string) bool {
	l := b.ledgerOf(f.Platform, allowance{earlyRefund: true, underway: true})
	if order := b.order(orderNo); order != nil {
		l.Owe(simulator.Event{Order: order, Status: simulator.Failed})
	}
	return l.Compare(b.observe(f)) == nil
}

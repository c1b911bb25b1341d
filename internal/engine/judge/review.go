package judge

import (
	"slices"

	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
)

// The codes of the advice on a generated history's answers.
const (
	CodeCurrencyBooked   = "currency-booked"
	CodeNoAnswerInTime   = "got-no-answer-in-time"
	CodeGotServerError   = "got-server-error"
	CodeConflictAccepted = "conflict-accepted"
	CodeAcceptedLate     = "accepted-late"
)

// review advises on the answers of a story in which nothing else went wrong, since they often follow from that.
func (m *Model) review(f *record.Reviewed) {
	if len(m.symptoms) > 0 {
		return
	}
	for _, d := range m.deliveries {
		if f.Roles[d.ID] == record.OtherCurrency && m.bookedAlone(d) {
			m.note(Symptom{Message: wording.Say(CodeCurrencyBooked, d.Name), Level: reports.Should, Delivery: d})
		}
		if poor := poorAnswer(f, d); !poor.IsZero() {
			m.note(Symptom{Message: poor, Level: reports.Should, Delivery: d, atFirst: true})
		}
	}
}

// bookedAlone says whether the delivery has moved money, where nothing else was said of its order.
func (m *Model) bookedAlone(d *Delivery) bool {
	order, status := d.Event.Order, d.Event.Status
	credits := order != nil &&
		(status == simulator.Success || status == simulator.Failed && order.Direction == simulator.In)
	if !credits || slices.ContainsFunc(m.deliveries, func(other *Delivery) bool {
		return other != d && other.Kind.MayApply() && other.Event.SameTransfer(d.Event)
	}) {
		return false
	}
	return slices.ContainsFunc(m.books, func(books *Books) bool {
		credited := slices.Equal(books.Orders, []*simulator.Order{order}) && books.Seen.Balance.IsPositive()
		return credited || slices.Equal(books.Seen.Statuses[order], []simulator.Status{status})
	})
}

func poorAnswer(f *record.Reviewed, d *Delivery) (none wording.Message) {
	reply, answer, role := d.First, d.firstAnswer, f.Roles[d.ID]
	if len(d.lost) > 0 {
		reply, answer = d.lost[0].Reply, d.lost[0].Step.Answer
	}
	// 503 is a fair way to say "not now" to an event that came early or is still in progress.
	busy := d.Kind.MayApply() && d.First.Status == statusUnavailable
	switch {
	case d.Attempts == 0 || f.Restarted:
	case reply.TimedOut():
		return wording.Say(CodeNoAnswerInTime, d.Name, answer)
	case reply.Err != nil, reply.Status >= statusServerError && !busy:
		return wording.Say(CodeGotServerError, d.Name, answer)
	case d.Last.Accepted() && f.KnowsOrders && role == record.Conflict:
		return wording.Say(CodeConflictAccepted, d.Name, answer)
	case d.First.Accepted() || !d.Last.Accepted() || slices.Contains(f.Limited, d.ID) || role == record.HungUp:
	case role == record.Applied, d.NeededRetry():
		return wording.Say(CodeAcceptedLate, d.Name, answer, d.Attempts)
	}
	return none
}

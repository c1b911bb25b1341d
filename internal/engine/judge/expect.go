package judge

import (
	"cmp"
	"slices"

	"github.com/shopspring/decimal"

	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/ledger"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
)

// The HTTP statuses that are told apart here, in a package that may not import net/http.
const statusServerError, statusUnavailable = 500, 503

func (m *Model) expect(f *record.Expected) {
	if books := m.Books(f.User); books != nil && !books.Read && f.Want != record.Stated {
		books.Claims = append(books.Claims, *f)
	}
	if symptom := m.Test(f); !symptom.IsZero() {
		m.note(symptom)
	}
}

// Test returns the symptom of an expectation that is not met by the facts so far. It has no message if all is right.
func (m *Model) Test(f *record.Expected) (symptom Symptom) {
	switch d, books := m.Delivery(f.Delivery), m.Books(f.User); {
	case f.Want == record.Stated:
		symptom = Symptom{Message: f.Says, Books: books, Circumstance: f.Circumstance}
		if f.Delivery != 0 {
			symptom.Delivery = d
		}
	case books != nil && books.Wrong != nil:
		symptom = *books.Wrong
	case books != nil && books.Read:
		symptom = Symptom{Message: books.shortOf(f), Books: books, Circumstance: books.source}
		if m.onlyAdvises && !books.source.IsZero() {
			symptom.Level = reports.Should
		}
	case books == nil && d != nil:
		symptom = m.testAnswers(f, d)
	}
	if !symptom.IsZero() {
		symptom.Message, symptom.Expected = wording.First(f.Says, symptom.Message), true
		symptom.Level = cmp.Or(symptom.Level, f.Level, reports.Must)
	}
	return symptom
}

func (m *Model) testAnswers(f *record.Expected, d *Delivery) (none Symptom) {
	switch accepted := d.Last.Accepted(); {
	case f.Want == record.Accepted && !accepted && !m.Superseded(d):
		return neverAccepted(d)
	case f.Want == record.Refused && accepted:
		return wronglyAccepted(d)
	case f.Want == record.AcceptedAtOnce && !d.First.Accepted():
		return Symptom{Message: wording.Say(CodeNotAtOnce, d.Name, d.firstAnswer), Delivery: d, atFirst: true}
	case f.Want == record.NoServerError && (d.Last.Err != nil || d.Last.Status >= statusServerError):
		return Symptom{Message: wording.Say(CodeServerError, d.Name, d.lastAnswer), Delivery: d}
	case f.Want == record.InTime && d.Late():
		return Symptom{Message: wording.Say(CodeLate, d.Name, f.Timeout), Delivery: d}
	}
	return none
}

// shortOf says how books that the ledger allows fall short of what a check wants, if they do.
// It wants nothing that the probe does not show.
func (b *Books) shortOf(f *record.Expected) (none wording.Message) {
	seen, order := b.Seen, b.order(f.Order)
	count := func(n int) decimal.Decimal { return decimal.NewFromInt(int64(n)) }
	mayBe := func(s simulator.Status) bool {
		return slices.Contains(seen.Statuses[order], s) || slices.Contains(seen.Unknown, s)
	}
	var wrong ledger.Mismatch
	switch {
	case f.Want == record.Gain && !b.Prepared && !seen.Balance.Equal(f.Gain):
		wrong = ledger.Mismatch{Subject: ledger.SubjectBalance, Seen: seen.Balance, Allowed: []decimal.Decimal{f.Gain}}
	case f.Want == record.Warnings && seen.Warnings != nil && *seen.Warnings != f.Warnings:
		wanted := []decimal.Decimal{count(f.Warnings)}
		wrong = ledger.Mismatch{Subject: ledger.SubjectWarnings, Seen: count(*seen.Warnings), Allowed: wanted}
	case f.Want == record.Status && seen.Statuses[order] != nil && !slices.ContainsFunc(f.Statuses, mayBe):
		wrong = ledger.Mismatch{Subject: ledger.SubjectStatus, Order: order, Read: seen.Statuses[order], Statuses: f.Statuses}
	default:
		return none
	}
	return wrong.Message()
}

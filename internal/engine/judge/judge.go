// Package judge holds every rule. Judge turns the record of a story into symptoms, for every command alike.
// It has no clock, no network and no prose.
package judge

import (
	"reflect"
	"slices"

	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
)

// Result is what the judge makes of a record.
type Result struct {
	Record     *record.Record
	Deliveries []*Delivery
	Books      []*Books
	Symptoms   []Symptom
	// Faults are those that the story met.
	Faults []record.Fault
	// Remarks tell what a story that passed has measured, or could not try.
	Remarks []wording.Message
	// Timeline has the wrong steps marked.
	Timeline record.Timeline
}

// Judge applies every rule to the record.
func Judge(r *record.Record) *Result {
	m := &Model{timeline: &record.Timeline{}}
	for _, fact := range r.Facts {
		m.Apply(fact)
	}
	return &Result{
		Record: r, Deliveries: m.deliveries, Books: m.books, Symptoms: m.Symptoms(), Faults: m.faults, Remarks: m.remarks,
		Timeline: m.timeline.Sorted(),
	}
}

// Model is the judge part-way through a record. A story keeps one beside its record, to know when to stop waiting.
// The zero value has seen no fact. It is not safe for concurrent use.
type Model struct {
	books      []*Books
	deliveries []*Delivery
	// quoted holds other stories' deliveries.
	quoted   []*Delivery
	symptoms []Symptom
	faults   []record.Fault
	remarks  []wording.Message
	// timeline is nil where nobody will read it.
	timeline *record.Timeline
	// after says what led up to any wrong books that are read from now on.
	after wording.Message
	// unjudged says why wrong books were not held against the receiver.
	unjudged                wording.Message
	onlyAdvises, rowDoubted bool
}

// Apply takes in the next fact.
func (m *Model) Apply(fact record.Fact) {
	switch f := fact.(type) {
	case *record.Joined:
		m.join(f)
	case *record.Opened:
		m.Books(f.User).open(f)
	case *record.Told:
		m.Books(f.User).tell(f)
	case *record.Followed:
		m.Books(f.User).follow(f.Platform)
	case *record.Decided:
		m.Books(f.User).ledger.Decide(m.Books(f.User).order(f.Order))
	case *record.MayLeaveReversal:
		m.Books(f.User).ledger.AllowLeftReversal(m.Books(f.User).order(f.Order))
	case *record.Sent:
		m.send(f)
	case *record.Recalled:
		m.recall(f)
	case *record.Answered:
		m.answer(f)
	case *record.GaveUp:
		m.giveUp(f)
	case *record.BroughtDown:
		d := m.Delivery(f.Delivery)
		m.note(Symptom{Message: wording.Say(CodeBroughtDown, d.Name), Level: reports.Must, Delivery: d})
	case *record.Read:
		m.read(f)
	case *record.Expected:
		m.expect(f)
	case *record.Reviewed:
		m.review(f)
	default:
		m.applySetting(fact)
	}
}

// applySetting takes in a fact that can break no rule by itself.
func (m *Model) applySetting(fact record.Fact) {
	switch f := fact.(type) {
	case *record.Step:
		m.timeline.Add(*f)
	case *record.Met:
		if !slices.Contains(m.faults, f.Fault) {
			m.faults = append(m.faults, f.Fault)
		}
	case *record.After:
		for _, user := range f.Users {
			m.Books(user).After = f.Circumstance
		}
		if f.Users == nil {
			m.after = f.Circumstance
		}
	case *record.Remarked:
		m.remark(f.Remark)
	case *record.OnlyAdvises:
		m.onlyAdvises = true
	case *record.RowDoubted:
		m.rowDoubted = f.Doubted
	case *record.Uncalled:
		m.Books(f.User).uncalled = f.Problem
	}
}

func (m *Model) remark(remark wording.Message) {
	if !slices.ContainsFunc(m.remarks, func(known wording.Message) bool { return reflect.DeepEqual(known, remark) }) {
		m.remarks = append(m.remarks, remark)
	}
}

// note keeps a symptom, and marks its step as wrong. Of two that say the same about one thing, a must is kept before
// advice, and otherwise the first. One that was seen in passing becomes the check's own if the check expects it too.
func (m *Model) note(symptom Symptom) {
	if books := symptom.Books; books != nil && !books.uncalled.IsZero() {
		m.unjudged = wording.Say("start-may-be-late", books.User.AgentUserID, books.uncalled)
		return
	}
	if d := symptom.Delivery; d != nil && symptom.atFirst {
		m.timeline.MarkWrong(d.firstStep)
	} else if d != nil {
		m.timeline.MarkWrong(d.lastStep)
	}
	if symptom.Books != nil && symptom.Level == reports.Must {
		m.timeline.MarkWrong(symptom.Books.step)
	}
	i := slices.IndexFunc(m.symptoms, symptom.saysTheSame)
	switch {
	case i < 0:
		m.symptoms = append(m.symptoms, symptom)
	case symptom.Level == reports.Must && m.symptoms[i].Level != reports.Must:
		m.symptoms[i] = symptom
	case symptom.Expected:
		m.symptoms[i].Expected = true
	}
}

// Symptoms lists those so far. While a row of the fixtures is in doubt only forgeries count,
// which are wrong for any order.
func (m *Model) Symptoms() []Symptom {
	return slices.DeleteFunc(slices.Clone(m.symptoms), func(s Symptom) bool {
		return m.rowDoubted && (s.Delivery == nil || s.Delivery.Kind != record.Forged)
	})
}

// Failed says whether a must has been broken so far.
func (m *Model) Failed() bool {
	return slices.ContainsFunc(m.Symptoms(), func(s Symptom) bool { return s.Level == reports.Must })
}

// Unjudged says why wrong books prove nothing, if there were any that an order unknown to the story would explain.
func (m *Model) Unjudged() wording.Message { return m.unjudged }

// Faults lists those that the story has met so far.
func (m *Model) Faults() []record.Fault { return slices.Clone(m.faults) }

// OnlyAdvises says whether wrong books break no must in this story.
func (m *Model) OnlyAdvises() bool { return m.onlyAdvises }

// SawMoney says whether any user's balance has been read and judged.
func (m *Model) SawMoney() bool { return sawMoney(m.books) }

// SawMoney says whether any user's balance was read and judged.
func (r *Result) SawMoney() bool { return sawMoney(r.Books) }

func sawMoney(all []*Books) bool {
	return slices.ContainsFunc(all, func(b *Books) bool { return b.Read })
}

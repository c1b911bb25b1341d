package story

import (
	"cmp"
	"fmt"

	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
)

// Matcher is a Gomega matcher that states expectations, and leaves them to the judge. Use each one once.
type Matcher struct {
	find func(actual any) ([]wanted, error)
	// found holds what the last match expected.
	found []wanted
}

// wanted is an expectation, and the story whose facts it is about. A stated one needs none.
type wanted struct {
	record.Expected
	about *Scenario
}

// owned is a delivery, a user or an order.
type owned interface{ story() *Scenario }

func (d *Delivery) story() *Scenario { return d.scenario }
func (u *User) story() *Scenario     { return u.scenario }
func (o *Order) story() *Scenario    { return o.Owner.scenario }

// Match makes a matcher for one value or a slice of them. expect may wait before it says what it expects.
func Match[T any](expect func(T) record.Expected) *Matcher {
	return &Matcher{find: func(actual any) (all []wanted, err error) {
		values, ok := actual.([]T)
		if value, one := actual.(T); one {
			values = []T{value}
		} else if !ok {
			return nil, fmt.Errorf("this matcher takes a %T or a slice of them, not a %T", value, actual)
		}
		for _, value := range values {
			w := wanted{Expected: expect(value)}
			if value, ok := any(value).(owned); ok {
				w.about = value.story()
			}
			if w.Want != "" {
				all = append(all, w)
			}
		}
		return all, nil
	}}
}

// OfAnswers is an expectation about a delivery.
func OfAnswers(d *Delivery, want record.Want) record.Expected {
	return record.Expected{Want: want, Delivery: d.facts.ID}
}

// OfBooks is an expectation about a user's last reading.
func OfBooks(u *User, want record.Want) record.Expected {
	return record.Expected{Want: want, User: u.id}
}

// Blame is an expectation about a delivery's latest answer, which was not met in this way.
func Blame(d *Delivery, level reports.Level, how wording.Message) record.Expected {
	expected := record.Unmet(level, how)
	expected.Delivery = d.facts.ID
	return expected
}

// Test returns the symptom that the expectation would have now. It has no message if all is right.
func (s *Scenario) Test(expected record.Expected) judge.Symptom {
	return Ask(s, func(m *judge.Model) judge.Symptom { return m.Test(&expected) })
}

func (w wanted) symptom() judge.Symptom {
	if w.Want == record.Stated {
		return judge.Symptom{Message: w.Says, Level: w.Level}
	}
	return w.about.Test(w.Expected)
}

func (m *Matcher) firstSymptom() (none judge.Symptom) {
	for _, w := range m.found {
		if symptom := w.symptom(); !symptom.IsZero() {
			return symptom
		}
	}
	return none
}

// Match says whether there is no symptom.
func (m *Matcher) Match(actual any) (ok bool, err error) {
	m.found, err = m.find(actual)
	return m.firstSymptom().IsZero(), err
}

// FailureMessage tells the first symptom.
func (m *Matcher) FailureMessage(any) string { return m.firstSymptom().Told().String() }

// NegatedFailureMessage has no symptom to tell.
func (m *Matcher) NegatedFailureMessage(any) string { return wording.Say("nothing-was-wrong").String() }

// Record puts what the last match expected on the story's record, and says whether that broke a must.
// says, if it is not empty, replaces the matcher's words.
func (m *Matcher) Record(s *Scenario, level reports.Level, says wording.Message) (brokeMust bool) {
	for _, w := range m.found {
		w.Level, w.Says = cmp.Or(w.Level, level, reports.Must), wording.First(says, w.Says)
		symptom := w.symptom()
		// This record lacks the facts of another story's delivery or user.
		if w.about != s {
			w.Expected = record.Unmet(symptom.Level, symptom.Told())
		}
		s.Expect(w.Expected)
		brokeMust = brokeMust || !symptom.IsZero() && symptom.Level == reports.Must
	}
	return brokeMust
}

package judge

import (
	"slices"

	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
)

// Delivery is one notification and what became of it.
type Delivery struct {
	*record.Sent
	record.Setting
	// AfterRefusal means that a request which was refused went just before it, as a part of it.
	AfterRefusal bool
	// Deferred means that a race or a fault turned an attempt away. First and Attempts leave that one out.
	Deferred bool
	// Repeat means that the receiver had accepted the event's key before.
	Repeat bool
	// Excused means that a correct receiver may have cause to refuse the first attempt.
	Excused bool
	// Request is the latest request as it went out, and Signed says whether it had the right signature.
	Request simulator.Request
	Signed  bool
	// First and Last are the receiver's own answers, and Attempts counts those.
	First, Last simulator.Reply
	Attempts    int
	// ByAnotherProgram means that it never got in, and that the last refusal was not the receiver's kind of page.
	ByAnotherProgram bool
	// Described is what the diagnosis knew of a delivery that has been stored, and has lost its request.
	Described string

	key string
	// lost holds the requests that reached the receiver and got no answer, even if a resend got one.
	lost                    []*record.Answered
	firstAnswer, lastAnswer wording.Message
	firstStep, lastStep     int
}

// Late says whether any request for the delivery timed out.
func (d *Delivery) Late() bool {
	return slices.ContainsFunc(d.lost, func(a *record.Answered) bool { return a.Reply.TimedOut() })
}

// Reversal says whether it is one of the two notifications of a reversal.
func (d *Delivery) Reversal() bool {
	return d.Event.Order != nil && (d.Event.Order.Original != nil || d.Event.Status == simulator.Reversed)
}

// NeededRetry says whether a genuine event got in only after a refusal for which there was no cause.
func (d *Delivery) NeededRetry() bool {
	return d.Kind == record.Genuine && !d.Excused && !d.First.Accepted() && d.Last.Accepted()
}

// Delivery returns one of the story's own, or one that it has quoted.
func (m *Model) Delivery(id record.ID) *Delivery {
	for _, list := range [][]*Delivery{m.quoted, m.deliveries} {
		for _, d := range slices.Backward(list) {
			if d.ID == id {
				return d
			}
		}
	}
	return nil
}

func (m *Model) send(f *record.Sent) {
	d := &Delivery{Sent: f, key: f.Event.Key(), firstStep: -1, lastStep: -1}
	if f.Quoted {
		m.quoted = append(m.quoted, d)
		return
	}
	books := m.Books(f.User)
	if books != nil {
		books.offer(f)
	}
	// An event may come too early, or meet an earlier one or the partner's own call that is still in progress.
	d.Excused = d.Reversal() || books != nil && books.followed
	for _, earlier := range m.deliveries {
		sameKey := earlier.key == d.key
		d.Excused = d.Excused || earlier.Kind != record.Forged && (sameKey || earlier.Event.SameTransfer(d.Event))
		d.Repeat = d.Repeat || sameKey && earlier.Kind.Binding() && earlier.Last.Accepted()
	}
	m.deliveries = append(m.deliveries, d)
}

func (m *Model) recall(f *record.Recalled) {
	reply := simulator.Reply{Status: f.Status}
	m.deliveries = append(m.deliveries, &Delivery{
		Sent: &record.Sent{Kind: f.Kind, Event: f.Event}, Setting: record.Setting{Raced: f.Raced},
		Repeat: f.Repeat, First: reply, Last: reply, Attempts: f.Attempts, Described: f.Described,
	})
}

func (m *Model) answer(f *record.Answered) {
	d, step := m.Delivery(f.Delivery), m.timeline.Add(f.Step)
	// Losing a lock on the user's balance is cause enough for a refusal, and so is a fault.
	d.Setting, d.Excused = f.Setting, d.Excused || f.Contended || f.During != ""
	if d.firstStep < 0 && (f.Weight == record.Own || f.Weight == record.Lost) {
		d.firstStep = step
	}
	switch f.Weight {
	case record.Prelude:
		d.AfterRefusal = !f.Reply.Accepted()
	case record.Lost:
		d.lost = append(d.lost, f)
	case record.Deferred:
		d.Last, d.lastAnswer, d.Deferred = f.Reply, f.Step.Answer, true
	case record.Own:
		if f.Attempt == 1 {
			d.First, d.firstAnswer = f.Reply, f.Step.Answer
		}
		d.Last, d.lastAnswer, d.lastStep = f.Reply, f.Step.Answer, step
		d.Attempts, d.Request, d.Signed = f.Attempt, f.Request, f.Signed
		if f.Reply.Accepted() && !d.Quoted {
			m.accept(d)
		}
	}
}

func (m *Model) accept(d *Delivery) {
	if d.Kind == record.Forged {
		m.note(wronglyAccepted(d))
	} else if d.Kind.Binding() && !d.Optional {
		m.Books(d.User).ledger.Owe(d.Event)
	}
}

// Superseded says whether the receiver may refuse the delivery for good.
func (m *Model) Superseded(d *Delivery) bool {
	books := m.Books(d.User)
	return d.Kind.Retried() && books != nil && books.ledger.Superseded(d.Event)
}

func (m *Model) giveUp(f *record.GaveUp) {
	d := m.Delivery(f.Delivery)
	if m.Superseded(d) {
		// Refusing it is allowed, but the order must end up where it would have with it.
		m.accept(d)
		m.remark(wording.Say("superseded-refused"))
		return
	}
	d.ByAnotherProgram = f.ByAnotherProgram
	symptom := neverAccepted(d)
	if d.Kind == record.Genuine {
		symptom.Level = reports.Must
	}
	m.note(symptom)
}

// neverAccepted leaves the level open, unless the event was an unusual one.
func neverAccepted(d *Delivery) Symptom {
	symptom := Symptom{Message: wording.Say(CodeNeverTaken, d.Attempts, d.Name, d.lastAnswer), Delivery: d}
	if d.Kind == record.Unusual {
		symptom.Level = reports.Should
	}
	return symptom
}

// wronglyAccepted leaves the level open, unless the request was a forgery.
func wronglyAccepted(d *Delivery) Symptom {
	symptom := Symptom{Message: wording.Say(CodeAccepted, d.Name, d.lastAnswer), Delivery: d}
	if d.Kind == record.Forged {
		symptom.Level = reports.Must
	}
	return symptom
}

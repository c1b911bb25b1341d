package story

import (
	"slices"
	"time"

	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/sender"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
)

// Append puts facts on record.
func (s *Scenario) Append(facts ...record.Fact) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.append(facts...)
}

// append is Append for a caller that holds the lock.
func (s *Scenario) append(facts ...record.Fact) {
	for _, fact := range facts {
		s.facts = append(s.facts, fact)
		s.model.Apply(fact)
	}
	if s.Options.OnFailure != nil && s.model.Failed() {
		s.Options.OnFailure()
	}
}

// Ask asks the judge about the facts so far.
func Ask[T any](s *Scenario, question func(*judge.Model) T) T {
	s.mu.Lock()
	defer s.mu.Unlock()
	return question(&s.model)
}

// Record returns what the story has sent and seen so far.
func (s *Scenario) Record() *record.Record {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := &record.Record{Facts: slices.Clip(s.facts)}
	if ending := s.judgedEnding(); ending.Status != reports.Fail {
		r.Ended, r.Reason = ending.Status, ending.Reason
	}
	return r
}

// Result judges the record.
func (s *Scenario) Result() *judge.Result { return judge.Judge(s.Record()) }

// Failed says whether a must has been broken.
func (s *Scenario) Failed() bool { return Ask(s, (*judge.Model).Failed) }

// HasSymptoms says whether anything has gone wrong, even if it only leads to advice.
func (s *Scenario) HasSymptoms() bool { return len(Ask(s, (*judge.Model).Symptoms)) > 0 }

// SawMoney says whether any user's balance has been read and judged.
func (s *Scenario) SawMoney() bool { return Ask(s, (*judge.Model).SawMoney) }

// Expect puts an expectation on record. It may be one that expects nothing.
func (s *Scenario) Expect(expected record.Expected) {
	if expected.Want != "" {
		s.Append(&expected)
	}
}

// After says what led up to any wrong books that are found from now on: those of these users, or else of any other.
func (s *Scenario) After(circumstance wording.Message, users ...*User) {
	after := &record.After{Circumstance: circumstance}
	for _, u := range users {
		after.Users = append(after.Users, u.id)
	}
	s.Append(after)
}

// Remark adds something that was measured to the message of a check that passes.
func (s *Scenario) Remark(remark wording.Message) { s.Append(&record.Remarked{Remark: remark}) }

// Step adds a line to the timeline.
func (s *Scenario) Step(step record.Step) {
	if step.AtMs == 0 {
		step.AtMs = s.Run.Elapsed(time.Now())
	}
	s.Append(&step)
}

// Met notes that a fault is in force from now on, or has been.
func (s *Scenario) Met(fault record.Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.model.Faults()) == 0 {
		s.Session.faulted.Add(1)
		s.cleanups = append(s.cleanups, func() { s.Session.faulted.Add(-1) })
	}
	s.settled = false
	s.append(&record.Met{Fault: fault})
}

// MetFault says whether the story has met any fault.
func (s *Scenario) MetFault() bool { return len(Ask(s, (*judge.Model).Faults)) > 0 }

// Changed notes that something was set going, so that the books must be seen at rest anew.
func (s *Scenario) Changed() { s.locked(func() { s.settled = false }) }

// Show adds an attempt that counts for nothing to the timeline.
func (s *Scenario) Show(d *Delivery, a sender.Attempt) { s.Step(s.Session.stepOf(d, a)) }

// stepOf tells an attempt. Where there are several instances, it names the one that the delivery went to.
func (s *Session) stepOf(d *Delivery, a sender.Attempt) record.Step {
	text := d.Message()
	if s.Sender.Instances() > 1 {
		text = wording.Say("step-to-instance", text, d.setting.Instance+1)
	}
	return record.Step{
		AtMs: s.Elapsed(a.Sent), Kind: reports.StepDelivery, User: d.Event.User.AgentUserID,
		Text: text, Body: a.Request.Body, Answer: s.Answer(a.Reply), TookMs: a.Took.Milliseconds(),
	}
}

// factsOf returns those of the story's facts that have this type, and that are wanted.
func factsOf[F any](s *Scenario, wanted func(*F) bool) (facts []record.Fact) {
	for _, fact := range s.Record().Facts {
		if f, ok := fact.(*F); ok && wanted(f) {
			facts = append(facts, f)
		}
	}
	return facts
}

// Quote returns any story's delivery as one of this story's, so that something can be expected of its answers here.
func (s *Scenario) Quote(d *Delivery) *Delivery {
	if d.scenario == s {
		return d
	}
	quoted, sent := *d, *d.facts.Sent
	quoted.scenario, sent.Quoted = s, true
	s.Append(&sent)
	s.Append(factsOf(d.scenario, func(a *record.Answered) bool { return a.Delivery == sent.ID })...)
	return &quoted
}

// QuoteUser has this story answer for what another has made for the user, and read of it.
func (s *Scenario) QuoteUser(u *User) {
	s.Append(&record.Joined{ID: u.id, User: u.User.User, Readable: s.Session.Receiver.ShowsMoney})
	s.Append(factsOf(u.scenario, func(o *record.Opened) bool { return o.User == u.id })...)
	s.Append(factsOf(u.scenario, func(r *record.Read) bool { return r.User == u.id })...)
}

package diagnosis

import (
	"net/http"
	"strconv"
	"time"

	"github.com/shopspring/decimal"

	"github.com/hookcert/hookcert/internal/agentapi"
	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/ledger"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
)

// script writes the record of one check with one user. Each step is about the latest order or delivery.
type script struct {
	outcome judge.Outcome
	books   *judge.Books
}

func play(id string) *script {
	books := &judge.Books{User: simulator.User{AgentUserID: id, PlatformUserID: "1"}, Read: true}
	return &script{judge.Outcome{Check: reports.Check{ID: id, Level: reports.Must}, Result: &judge.Result{Record: &record.Record{}, Books: []*judge.Books{books}}}, books}
}

func (s *script) order(direction simulator.Direction, amount string) *script {
	n := len(s.books.Orders) + 1
	s.books.Orders = append(s.books.Orders, &simulator.Order{
		ID: int64(n), No: strconv.Itoa(n), User: s.books.User, Direction: direction, Amount: decimal.RequireFromString(amount),
	})
	return s
}

func (s *script) send(status simulator.Status) *script {
	order, ok := s.books.Orders[len(s.books.Orders)-1], simulator.Reply{Status: http.StatusOK}
	event := simulator.NewGenerator(1, "script", simulator.DefaultAmounts()).Event(order, status).With("failReason", "").With("rejectMessage", "").With("ts", int64(1))
	s.outcome.Result.Deliveries = append(s.outcome.Result.Deliveries, &judge.Delivery{Sent: &record.Sent{Event: event}, Attempts: 1, First: ok, Last: ok})
	s.books.Sent++
	return s
}

// worded gives the check words of its own.
func (s *script) worded() *script {
	c := &s.outcome.Check
	c.Title, c.Fix = "does "+c.ID, "Mend "+c.ID+"."
	return s
}

// ofLoop makes it a check on the partner's calls.
func (s *script) ofLoop() *script { s.outcome.Check.Depth = reports.Transfers; return s.worded() }

func (s *script) usersOwn(fix string) *script {
	s.outcome.Check.Own, s.outcome.Check.Fix = true, fix
	return s
}

// call adds a call of the partner. One with no status got no answer.
func (s *script) call(path string, status simulator.Status) *script {
	c := agentapi.Call{Path: path, OrderNo: s.books.Orders[len(s.books.Orders)-1].No, Ended: time.Unix(1, 0), OrderStatus: status}
	if status != "" {
		c.HTTPStatus, c.Code = http.StatusOK, agentapi.OK
	}
	c.MadeOrder = c.MakesOrder()
	s.books.Calls = append(s.books.Calls, c)
	return s
}

func (s *script) answered(status simulator.Status) *script {
	return s.call(agentapi.TransferPath, status)
}

func (s *script) toldByQuery() *script {
	return s.call(agentapi.QueryOrderPath, simulator.Success)
}

// whose changes the latest call.
func (s *script) whose(change func(*agentapi.Call)) *script {
	change(&s.books.Calls[len(s.books.Calls)-1])
	return s
}

func (s *script) last() *judge.Delivery { return s.outcome.Result.Deliveries[s.books.Sent-1] }

func (s *script) saying(reason string) *script {
	s.last().Event = s.last().Event.With("failReason", reason)
	return s
}

func (s *script) atInstance(n int) *script { s.last().Instance = n; return s }

func (s *script) meeting(fault record.Fault) *script {
	s.outcome.Result.Faults, s.books.After = []record.Fault{fault}, wording.Phrase("the fault")
	return s
}

// spared leaves the user out of the story's fault.
func (s *script) spared() *script { s.books.After = wording.Message{}; return s }

func (s *script) killed() *script { return s.meeting(record.Kill) }

func (s *script) sideBySide() *script { s.outcome.Result.Record.SideBySide = true; return s }

func (s *script) onlyWarning() *script {
	s.outcome.Check.Level = reports.Should
	for i := range s.outcome.Result.Symptoms {
		s.outcome.Result.Symptoms[i].Level = reports.Should
	}
	return s
}

func (s *script) raced() *script {
	for _, d := range s.outcome.Result.Deliveries {
		d.Raced = true
	}
	return s
}

func (s *script) wrong(symptom judge.Symptom) *script {
	symptom.Level = s.outcome.Check.Level
	s.outcome.Result.Symptoms = append(s.outcome.Result.Symptoms, symptom)
	return s
}

// off makes the balance wrong by this much.
func (s *script) off(by string) *script {
	s.books.Mismatch = &ledger.Mismatch{Subject: ledger.SubjectBalance, Seen: decimal.RequireFromString(by), Allowed: []decimal.Decimal{decimal.Zero}}
	return s.wrong(judge.Symptom{Message: wording.Phrase("wrong balance"), Books: s.books, Expected: s.outcome.Check.Depth == reports.Transfers})
}

func (s *script) refused(status int) *script {
	d := s.last()
	d.First.Status, d.Last.Status = status, status
	return s.wrong(judge.Symptom{Message: wording.Message{Code: judge.CodeNeverTaken}, Delivery: d})
}

func outcomesOf(scripts ...*script) (outcomes []judge.Outcome) {
	for _, s := range scripts {
		s.outcome.Verdict = s.outcome.Result.Verdict(s.outcome.Check.Level)
		outcomes = append(outcomes, s.outcome)
	}
	return outcomes
}

func explain(scripts ...*script) []Finding { return Explain(outcomesOf(scripts...), Experiments{}) }

func words(messages []wording.Message) string { return wording.Join("semicolon", messages...).String() }

package story

import (
	"slices"

	"github.com/hookcert/hookcert/internal/agentapi"
	"github.com/hookcert/hookcert/internal/engine/closing"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
)

// A note names this many orders or users. The report's list of what was made has them all.
const mostNamed = 40

// The codes of the notes on what could not be closed.
const (
	CodeLeftPending  = "orders-not-closed"
	CodeLeftUncalled = "starts-not-closed"
)

// Closer returns the means to close the run's orders, with waits that fit what the run has seen of the receiver.
func (s *Session) Closer() closing.Closer {
	config := s.Config
	lateness := max(2*s.Slowest(), 3*s.Receiver.Lag)
	wait := max(task.SlowestPoll, config.Settle, min(lateness, config.Deadline))
	closer := closing.Closer{
		Book: s.Orders, Run: s.Run, Sender: s.Sender, Observer: s.Observer, API: s.API, IDs: s.IDs,
		Wait: wait, LongWait: wait,
	}
	switch s.Stopped().Code {
	case "":
		closer.LongWait = s.Patience()
	case "run-interrupted":
		closer.Trusts = true
	}
	return closer
}

// BeginClosing sends the results of the users' open orders, and waits for nothing. Nobody may read them any more.
func (s *Session) BeginClosing(users []*User) {
	var ids []string
	for _, user := range users {
		ids = append(ids, user.AgentUserID)
	}
	s.Closer().Begin(s.Context(), ids)
}

// NoteCall takes in a call of the partner's that has ended.
func (s *Session) NoteCall(api *agentapi.Server, call agentapi.Call) {
	s.Log.NoteCall(call)
	if call.MakesOrder() {
		s.Orders.CatchUp(api, s.Config.Partner, call.AgentUserID)
	}
}

// noteSending tells the book of a genuine event. Its order is not there yet if the call that made it is still open.
func (s *Session) noteSending(event simulator.Event) {
	if s.API != nil && event.Order != nil && !s.Orders.Knows(event.Order) {
		s.Orders.CatchUp(s.API.Server, s.Config.Partner, event.Order.User.AgentUserID)
	}
	s.Orders.Sending(event)
}

// NoteNames adds a note that counts and names these orders or users, if there are any.
func (s *Session) NoteNames(code string, names []string) {
	var listed wording.Message
	for _, name := range names[:min(len(names), mostNamed)] {
		listed = wording.Join("comma", listed, wording.Say("verbatim", name))
	}
	if len(names) > mostNamed {
		listed = wording.Say("and-more-in-report", listed, len(names)-mostNamed)
	}
	if len(names) > 0 {
		s.Note(code, len(names), listed)
	}
}

// Release closes the story's orders, and retires and forgets its users now, so that a long run's memory stays flat.
// A user with an order that stays open is left to the end of the run.
func (s *Scenario) Release() {
	session := s.Session
	// Other stories share a user from the fixtures.
	if session.Supply.Scarce() || session.Context().Err() != nil {
		return
	}
	var ids []string
	for _, user := range s.Users() {
		session.Observer.CloseOtherWallet(user.AgentUserID)
		ids = append(ids, user.AgentUserID)
	}
	closer := session.Closer()
	closer.LongWait = closer.Wait
	left := closer.Close(session.Context(), ids)
	for _, user := range s.Users() {
		if !slices.Contains(left.Users, user.AgentUserID) && session.Orders.ForgetUser(user.AgentUserID) {
			session.API.Forget(user.AgentUserID)
			_ = session.Observer.Retire(user.User) // the report counts who was retired
		}
	}
}

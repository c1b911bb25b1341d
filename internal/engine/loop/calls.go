package loop

import (
	"github.com/onsi/gomega/types"

	"github.com/hookcert/hookcert/internal/agentapi"
	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/engine/platform"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
)

// AgreeWithThePlatform matches a user, or each of a slice of them, whose books are the platform's once all is quiet,
// and none of whose orders went out under a second number.
func AgreeWithThePlatform() types.GomegaMatcher { return story.Match((*User).Agreement) }

// Agreement waits until all is quiet, and returns what AgreeWithThePlatform expects.
func (u *User) Agreement() (none record.Expected) {
	// An order that the partner has sent again meanwhile has a result to be told too.
	for _, user := range u.s.Users() {
		if followed, ok := story.FollowerOf(user).(*User); ok {
			followed.End(simulator.Success)
		}
	}
	u.s.Settle()
	if !u.watched() {
		return none
	}
	if len(u.untold()) > 0 {
		u.Notify()
		u.s.Settle()
	}
	second := judge.Calls(u.Calls()).SecondNumber(u.Platform(), u.api.Listings())
	if second.Want == "" || second.Level != reports.Must && story.Books(u.User).Wrong != nil {
		return story.OfBooks(u.User, record.RightBooks)
	}
	return second
}

// aboutCalls matches users, of any story, in whose calls problem finds nothing.
// s shows the calls of one in which it does.
func aboutCalls(s *story.Scenario, problem func(judge.Calls) wording.Message) types.GomegaMatcher {
	shown := false
	return story.Match(func(u *User) (none record.Expected) {
		what := problem(u.Calls())
		if what.IsZero() || shown {
			return none
		}
		s.ShowCalls(u.AgentUserID)
		shown = true
		return record.Unmet("", what)
	})
}

// HaveNumbersOfTheirOwn matches users none of whose numbers another order of the run has too.
func HaveNumbersOfTheirOwn(s *story.Scenario) types.GomegaMatcher {
	firstUse := map[string]agentapi.Call{}
	for _, u := range Users(s.Session) {
		for _, call := range u.orderCalls() {
			if first, used := firstUse[call.OrderNo]; !used || call.Came.Before(first.Came) {
				firstUse[call.OrderNo] = call
			}
		}
	}
	return aboutCalls(s, func(calls judge.Calls) wording.Message { return calls.SharedNumber(firstUse) })
}

// HaveSignedEachCallAfresh matches users none of whose calls was refused for its sign, timestamp or nonce.
func HaveSignedEachCallAfresh(s *story.Scenario) types.GomegaMatcher {
	return aboutCalls(s, func(calls judge.Calls) wording.Message {
		return calls.BadlySigned(platform.LongestHang(s.Run.Config))
	})
}

// HaveSentPlainAmounts matches users in whose calls each amount is a plain decimal.
func HaveSentPlainAmounts(s *story.Scenario) types.GomegaMatcher {
	return aboutCalls(s, judge.Calls.OddAmount)
}

// HaveKeptTheEnvironment matches users in whose calls each order has the environment that it was made in.
func HaveKeptTheEnvironment(s *story.Scenario) types.GomegaMatcher {
	return aboutCalls(s, judge.Calls.ChangedEnvironment)
}

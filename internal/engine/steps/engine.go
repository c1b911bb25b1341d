// Package steps holds the parts of stories that checks of several areas share. A step sends and returns what it sent.
// What is expected stands in the check.
package steps

import (
	"time"

	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/naming"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/check"
)

// Engine returns the story behind a scenario, for the checks that need more than the public kit offers.
func Engine(s *check.Scenario) *story.Scenario { return (*story.Handle)(s).Scenario() }

// InStep plays parts that have users of their own, and lets them share their waits for a receiver that works late.
func InStep(s *check.Scenario, parts ...func()) { Engine(s).InStep(parts...) }

// Receiver returns what the controls showed of the receiver.
func Receiver(s *check.Scenario) story.Receiver { return Engine(s).Session.Receiver }

// Amounts returns the limits of the amounts that the run may send.
func Amounts(s *check.Scenario) simulator.Amounts { return Engine(s).Session.Amounts }

// IDs returns the run's source of new ids and order numbers.
func IDs(s *check.Scenario) *naming.Identities { return Engine(s).Session.IDs }

// Remark adds something that was measured, or not tried, to the message of a check that passes.
func Remark(s *check.Scenario, code string, args ...any) {
	Engine(s).Remark(wording.Say(code, args...))
}

// NeedRace skips a story none of whose races reached the receiver as a race.
func NeedRace(s *check.Scenario) { story.NeedRace(Engine(s)) }

// UseOneInstance sends the story's deliveries to the first instance.
func UseOneInstance(s *check.Scenario) { Engine(s).Options.OneInstance = true }

// IgnoreMoney stops judging the users made so far, in a story about something else.
func IgnoreMoney(s *check.Scenario) { story.Ignore(s.Users()...) }

// AwaitTraffic waits until most of the run's deliveries have been made.
func AwaitTraffic(s *check.Scenario) {
	e := Engine(s)
	e.WaitFor(e.Session.Schedule.Begun(story.Crowded))
}

// AwaitTurn waits until the earlier stages have ended.
func AwaitTurn(s *check.Scenario) { story.AwaitTurn(Engine(s)) }

// earlier waits for the stories of earlier stages, and lists them: all, or those of these areas.
func earlier(s *check.Scenario, areas ...string) []*story.Scenario {
	return Engine(s).Session.Schedule.Finished(Engine(s), areas...)
}

// stories is earlier, and this story after them.
func stories(s *check.Scenario, areas ...string) []*story.Scenario {
	return append(earlier(s, areas...), Engine(s))
}

// Quote takes the first few of any stories' deliveries into this one's timeline,
// where something can be expected of them.
func Quote(s *check.Scenario, deliveries ...*check.Delivery) (quoted []*check.Delivery) {
	const most = 10
	for _, d := range deliveries[:min(len(deliveries), most)] {
		quoted = append(quoted, Engine(s).Quote(d))
	}
	return quoted
}

// WaitUntil waits for a long time, and lets the run's later phases begin meanwhile.
func WaitUntil(s *check.Scenario, then time.Time) {
	Engine(s).Yield()
	s.Pause(time.Until(then))
}

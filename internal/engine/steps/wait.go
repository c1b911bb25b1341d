package steps

import (
	"time"

	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/suites/check"
)

// Applied retries what was refused, waits until every user is in a right state, and says whether all was right.
func Applied(s *check.Scenario) bool { return Engine(s).Applied() }

// AwaitUser is Await for one user.
func AwaitUser(u *check.User) bool { return story.AwaitUser(u) }

// WaitForUser is Scenario.Wait for one user.
func WaitForUser(u *check.User) {
	applied := story.AwaitUser(u)
	if !applied {
		story.Of(u).Fail()
	}
}

// LetWorkerTry gives a receiver's queue the time to come to what it has acknowledged.
func LetWorkerTry(s *check.Scenario) { story.LetWorkerTry(Engine(s)) }

// SeenAtWork says whether the receiver has just been seen to apply a new event.
func SeenAtWork(s *check.Scenario) bool { return story.SeenAtWork(Engine(s)) }

// Slowest is the longest that the receiver has been seen to take over an effect.
func Slowest(s *check.Scenario) time.Duration { return Engine(s).Session.Slowest() }

// StopRetries leaves what was refused as it is.
func StopRetries(s *check.Scenario) { Engine(s).StopRetries() }

// SettleTime is how long a late effect is waited for.
func SettleTime(s *check.Scenario) time.Duration { return Engine(s).SettleTime() }

// AwaitBackoff waits for jobs that back off after a fault of this length.
func AwaitBackoff(s *check.Scenario, lasted time.Duration) { story.AwaitBackoff(Engine(s), lasted) }

package steps

import (
	"time"

	"github.com/onsi/gomega/types"

	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/check"
)

// Optionally is Scenario.Perhaps with no remark.
func Optionally(s *check.Scenario, part func()) bool { return Engine(s).Optionally(part) }

// Skip ends the story as skipped, with a sentence of the catalogue.
func Skip(s *check.Scenario, code string, args ...any) { Engine(s).Skip(code, args...) }

// GiveUp ends the story as inconclusive, with a sentence of the catalogue.
func GiveUp(s *check.Scenario, code string, args ...any) { Engine(s).GiveUp(code, args...) }

// StopRun ends the whole run, since no other check could be judged.
func StopRun(s *check.Scenario, why wording.Message) { Engine(s).Run.Stop(why) }

// Note adds something that was learned about the receiver to the run's notes.
func Note(s *check.Scenario, code string, args ...any) { Engine(s).Session.Note(code, args...) }

// MarkWaited notes that the run tried a wait of this length.
func MarkWaited(s *check.Scenario, waited time.Duration) { Engine(s).Session.MarkWaited(waited) }

// After says what led up to anything that is found wrong with these users, or with all.
func After(s *check.Scenario, circumstance wording.Message, users ...*check.User) {
	Engine(s).After(circumstance, users...)
}

// OnlyAdvise makes wrong books fail only a Should, since no source demands right ones in this story.
func OnlyAdvise(s *check.Scenario) { Engine(s).Append(&record.OnlyAdvises{}) }

// HaveNoFault matches a delivery of which fault has nothing to say.
func HaveNoFault(fault func(*check.Delivery) wording.Message) types.GomegaMatcher {
	return story.Match(func(d *check.Delivery) (none record.Expected) {
		what := fault(d)
		if what.IsZero() {
			return none
		}
		return story.Blame(d, "", what)
	})
}

// Show adds a step to the timeline.
func Show(s *check.Scenario, step record.Step) { Engine(s).Step(step) }

// Reply tells of a reply, with no secret in it.
func Reply(s *check.Scenario, reply simulator.Reply) wording.Message {
	return Engine(s).Run.Answer(reply)
}

// Unmet notes a must that was not met. The story goes on.
func Unmet(s *check.Scenario, how wording.Message) { Engine(s).Expect(record.Unmet(check.Must, how)) }

// Blame is Unmet, and marks the delivery as the one that went wrong.
func Blame(s *check.Scenario, d *check.Delivery, how wording.Message) {
	Engine(s).Expect(story.Blame(d, check.Must, how))
}

// Fail ends a story that has found something wrong.
func Fail(s *check.Scenario) { Engine(s).Fail() }

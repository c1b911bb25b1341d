package task

import (
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
)

// Ending says why a task did not reach its end. The zero value means that it did.
type Ending struct {
	// Status is Skipped or Inconclusive, or Fail after an expectation that was not met.
	Status reports.Status
	Reason wording.Message
	// Again means that the path to the probe lost a reply, and that a fresh start may do better.
	Again bool
	// Place is the line of the check at which it failed.
	Place *Place
}

// Early says whether the task ended early.
func (e Ending) Early() bool { return e.Status != "" }

// Raise ends the calling task this way, if it is an early ending.
func (e Ending) Raise() {
	if e.Early() {
		panic(e)
	}
}

// Skip ends a task that cannot be done against this receiver. The reason says what would enable it.
func (t *Task) Skip(code string, args ...any) {
	Ending{Status: reports.Skipped, Reason: wording.Say(code, args...)}.Raise()
}

// GiveUp ends a task whose result could not be seen.
func (t *Task) GiveUp(code string, args ...any) { t.GiveUpFor(wording.Say(code, args...)) }

// GiveUpFor is GiveUp with a reason that is ready. With an empty one it does nothing.
func (t *Task) GiveUpFor(reason wording.Message) {
	if !reason.IsZero() {
		Ending{Status: reports.Inconclusive, Reason: reason}.Raise()
	}
}

// Fail ends a task whose failure is on record, since the rest of it would rest on that.
func (t *Task) Fail() { Ending{Status: reports.Fail, Place: Here()}.Raise() }

// StopOn ends the task if err says that the run is over.
func (t *Task) StopOn(err error) {
	if err != nil {
		t.GiveUp("not-finished")
	}
}

// Try runs a part of a task, and catches a skip or a giving up.
func Try(part func()) (ending Ending) {
	defer func() {
		// A failure goes on from here, where its stack still stands.
		ending = endingOf(recover())
		if ending.Status == reports.Fail {
			ending.Raise()
		}
	}()
	part()
	return Ending{}
}

// Optionally runs a part that the backend may be unable to play, and says whether it could.
func (t *Task) Optionally(part func()) bool {
	ending := Try(part)
	if ending.Status == reports.Inconclusive {
		ending.Raise()
	}
	return !ending.Early()
}

// Do runs part to its end, however it ends.
func (t *Task) Do(part func()) Ending { return <-t.start(part) }

// gravity orders the endings, so that no part's skip hides what became of another.
var gravity = map[reports.Status]int{reports.Skipped: 1, reports.Inconclusive: 2, reports.Fail: 3}

// Each runs part for 0 to n-1 side by side, waits for all of them, and ends as the gravest did.
func (t *Task) Each(n int, part func(i int)) {
	parts := make([]<-chan Ending, n)
	for i := range n {
		parts[i] = t.start(func() { part(i) })
	}
	var gravest Ending
	for _, ended := range parts {
		ending := <-ended
		if gravity[ending.Status] > gravity[gravest.Status] {
			gravest = ending
		}
	}
	gravest.Raise()
}

func (t *Task) start(part func()) <-chan Ending {
	ended := make(chan Ending, 1)
	go func() {
		returned := false
		defer func() {
			ending := endingOf(recover())
			// A check that calls t.Skip or t.FailNow ends its goroutine without a panic.
			if !returned && !ending.Early() {
				ending = endingOf("runtime.Goexit")
			}
			keep := ending.Place != nil && t.Run.KeepStacks != nil && ending.Place.claim()
			ended <- ending
			if keep {
				ending.Place.serve(t.Run.KeepStacks)
			}
		}()
		part()
		returned = true
	}()
	return ended
}

// endingOf also takes a true panic for an ending: a crash would leave the run's faults in force.
func endingOf(caught any) Ending {
	switch caught := caught.(type) {
	case nil:
		return Ending{}
	case Ending:
		return caught
	}
	return Ending{Status: reports.Inconclusive, Reason: wording.Say("check-panicked", Here(), caught)}
}

package story

import (
	"cmp"
	"slices"
	"sync"

	"github.com/shopspring/decimal"

	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
)

// A story whose set-up lost a reply is begun this often, with new users each time.
const mostStarts = 4

// Scenario is one story as it is played.
type Scenario struct {
	*task.Task
	Session *Session
	Options Options

	mu         sync.Mutex
	generator  *simulator.Generator
	users      []*User
	deliveries []*Delivery
	facts      []record.Fact
	// model has seen all the facts.
	model judge.Model
	terms Terms
	// callsShown lists the users whose API calls are in the timeline.
	callsShown []string
	// settled means that nothing has been sent or made since the books were last seen at rest.
	settled  bool
	races    races
	ending   task.Ending
	cleanups []func()
	// awaitWithOthers is set while one of the parts of InStep runs.
	awaitWithOthers func() bool
}

// Options name a story and place it among the others.
type Options struct {
	task.Options
	// Name seeds the story's choices.
	Name string
	// Level is that of the story's own expectations.
	Level reports.Level
	// Spends lets the story use up fixture orders.
	Spends bool
	// Shares lets the story's forgeries use the run's shared fixture order. Someone must then call ProveForgeries.
	Shares bool
	// OneInstance sends everything to the first instance. Otherwise instanceFor chooses.
	OneInstance bool
	// Barrier, if set, is shared with the stories that meet the same faults.
	Barrier *task.Barrier
	// Turn, if set, is closed when the earlier stages have ended. See AwaitTurn.
	Turn <-chan struct{}
	// OnSettle, if set, is called when the story has sent all that it has for now, and only watches. The function
	// that it returns is called when that is over.
	OnSettle func() (settled func())
	// WatchesBriefly is for a story of a late stage that sends nothing of a new kind. See watchTime.
	WatchesBriefly bool
	// OnFailure, if set, is called as soon as a must is broken, and perhaps again. It must not call the story.
	OnFailure func()
}

// Play runs one story to its end.
func (s *Session) Play(options Options, story func(*Scenario)) *Scenario {
	t := s.NewTask(options.Options)
	defer t.Yield()
	defer options.Barrier.Leave()
	for start := 1; ; start++ {
		scenario := &Scenario{Task: t, Session: s, Options: options}
		scenario.terms = s.Supply.Begin(scenario)
		scenario.generator = scenario.terms.Events
		ending := t.Do(func() {
			t.StopOn(t.Context().Err())
			story(scenario)
		})
		// What a wrong answer did to the money belongs to the evidence. Amid faults it cannot be read.
		if ending.Status == reports.Fail && options.Barrier == nil {
			t.Do(scenario.Settle)
		}
		ending = s.Supply.End(scenario, ending)
		for _, cleanup := range slices.Backward(scenario.cleanups) {
			t.Do(cleanup)
		}
		// A generator takes 5 KB, and a load keeps thousands of finished stories.
		scenario.locked(func() { scenario.ending, scenario.generator = ending, scenario.terms.Events })
		// A partner that was only slow may be in time now. A fault that others share does not come again.
		if !Ask(scenario, (*judge.Model).Unjudged).IsZero() {
			cameLate := func(u *User) bool { return s.API.MadeOrderSince(u.AgentUserID, s.Started) }
			ending.Again = options.Barrier == nil && slices.ContainsFunc(scenario.Users(), cameLate)
		}
		if !ending.Again || start == mostStarts || scenario.HasSymptoms() {
			return scenario
		}
	}
}

// PlayUrgent plays a story that others wait for.
func (s *Session) PlayUrgent(name string, story func(*Scenario)) *Scenario {
	return s.Play(Options{Name: name, Options: task.Options{Rank: task.Urgent}}, story)
}

// End sets how the story has ended.
func (s *Scenario) End(ending task.Ending) { s.locked(func() { s.ending = ending }) }

func (s *Scenario) locked(do func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	do()
}

// Ending says why the story ended early, if it did.
func (s *Scenario) Ending() task.Ending {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.judgedEnding()
}

// judgedEnding is Ending for a caller that holds the lock. A story whose wrong books prove nothing has not passed.
func (s *Scenario) judgedEnding() task.Ending {
	if reason := s.model.Unjudged(); !reason.IsZero() && !s.model.Failed() {
		return task.Ending{Status: reports.Inconclusive, Reason: reason}
	}
	return s.ending
}

// OnEnd runs cleanup when the story ends, however it ends.
func (s *Scenario) OnEnd(cleanup func()) {
	s.locked(func() { s.cleanups = append(s.cleanups, cleanup) })
}

// Parts is Each, except that a story that must be the same each time plays its parts in turn.
func (s *Scenario) Parts(n int, part func(i int)) {
	if s.terms.Events == nil {
		s.Each(n, part)
		return
	}
	for i := range n {
		part(i)
	}
}

// Generate lends out the story's seeded generator.
func Generate[T any](s *Scenario, use func(*simulator.Generator) T) T {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.generator == nil {
		s.generator = simulator.NewGenerator(s.Session.Config.Seed, s.Options.Name, s.Session.Amounts)
	}
	return use(s.generator)
}

// Amount returns an ordinary amount.
func (s *Scenario) Amount() decimal.Decimal {
	return Generate(s, func(g *simulator.Generator) decimal.Decimal { return cmp.Or(s.terms.Amounts, g).Amount() })
}

// Handle is a story with none of its methods, for the public kit to add its own to.
type Handle struct{ scenario *Scenario }

// HandleOf returns a handle of the story.
func HandleOf(s *Scenario) *Handle { return &Handle{s} }

// Scenario returns the story.
func (h *Handle) Scenario() *Scenario { return h.scenario }

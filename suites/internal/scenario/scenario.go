package scenario

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
)

// A scenario that has waited this long lets the next phase begin.
const yieldAfter = 500 * time.Millisecond

// Scenario is one story with users and orders of its own. Its methods record what must be true, and
// end the story early, by a panic that Play catches, when it cannot be told here.
type Scenario struct {
	session *Session
	ctx     context.Context
	options Options
	rank    int
	yield   func()

	mu           sync.Mutex
	generator    *simulator.Generator
	users        []*User
	deliveries   []*Delivery
	expectations []expectation
	steps        []step
	remarks      []string
	waited       time.Duration
	races        races
	killed       bool
	ending       Ending
	cleanups     []func()
}

// Options name a scenario and place it among the others.
type Options struct {
	// Name seeds the scenario's choices.
	Name string
	// Rank orders scenarios that compete for connections; the lowest goes first.
	Rank int
	// Spends lets the scenario use up fixture orders.
	Spends bool
	// Yield, if set, is called once, when the scenario has only waiting left or has waited for a while.
	Yield func()
	// Context, if set, is a child of the session's, and ends this scenario alone.
	Context context.Context
	// Patience, if set, caps the deadline and the settle time. What the scenario then finds is only a suspicion.
	Patience time.Duration
	// Drill, if set, is shared with the scenarios that meet the same faults.
	Drill *Drill
}

// Ending says why a scenario did not reach its end. The zero value means that it did.
type Ending struct {
	// Status is Skipped or Inconclusive.
	Status reports.Status
	Reason string
}

// Play runs one story to its end.
func (s *Session) Play(options Options, story func(*Scenario)) *Scenario {
	scenario := &Scenario{
		session: s, ctx: cmp.Or(options.Context, s.ctx), options: options, rank: options.Rank, yield: func() {},
		generator: simulator.NewGenerator(s.Config.Seed, options.Name, s.Amounts),
	}
	if options.Yield != nil {
		scenario.yield = sync.OnceFunc(options.Yield)
	}
	defer scenario.yield()
	defer options.Drill.leave()
	scenario.end(try(func() {
		defer scenario.cleanUp()
		scenario.stopOn(scenario.ctx.Err())
		story(scenario)
	}))
	return scenario
}

func (s *Scenario) deadline() time.Duration { return s.within(s.session.Config.Deadline) }

func (s *Scenario) settle() time.Duration { return s.within(s.session.Config.Settle) }

func (s *Scenario) within(d time.Duration) time.Duration {
	return min(d, cmp.Or(s.options.Patience, d))
}

func (s *Scenario) end(ending Ending) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ending = ending
}

// try catches an early ending.
func try(part func()) (ending Ending) {
	defer func() {
		switch caught := recover().(type) {
		case nil:
		case Ending:
			ending = caught
		default:
			panic(caught)
		}
	}()
	part()
	return Ending{}
}

// Optionally runs a part of a story that the backend may be unable to play, and says whether it could.
func (s *Scenario) Optionally(part func()) bool {
	ending := try(part)
	if ending.Status == reports.Inconclusive {
		panic(ending)
	}
	return ending.Status == ""
}

// Each runs part for 0 to n-1 side by side, and waits for all of them.
func (s *Scenario) Each(n int, part func(i int)) {
	endings := make([]Ending, n)
	var all sync.WaitGroup
	for i := range n {
		all.Go(func() { endings[i] = try(func() { part(i) }) })
	}
	all.Wait()
	if i := slices.IndexFunc(endings, func(e Ending) bool { return e.Status != "" }); i >= 0 {
		panic(endings[i])
	}
}

func (s *Scenario) onEnd(cleanup func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.cleanups = append(s.cleanups, cleanup)
}

func (s *Scenario) cleanUp() {
	for _, cleanup := range slices.Backward(s.cleanups) {
		cleanup()
	}
}

// Session is the run that the scenario is part of.
func (s *Scenario) Session() *Session { return s.session }

// Skip ends a story that cannot be told against this receiver. The reason says what would enable it.
func (s *Scenario) Skip(format string, args ...any) {
	panic(Ending{reports.Skipped, fmt.Sprintf(format, args...)})
}

// GiveUp ends a story whose result could not be seen.
func (s *Scenario) GiveUp(format string, args ...any) {
	panic(Ending{reports.Inconclusive, fmt.Sprintf(format, args...)})
}

// stopOn ends the story if err says that the session is over.
func (s *Scenario) stopOn(err error) {
	if err != nil {
		s.GiveUp("not finished: the run was stopped")
	}
}

// Pause waits.
func (s *Scenario) Pause(d time.Duration) {
	s.mu.Lock()
	s.waited += max(d, 0)
	long := s.waited > yieldAfter
	s.mu.Unlock()
	if long {
		s.yield()
	}
	s.stopOn(sleep(s.ctx, d))
}

// WaitFor yields and waits until done is closed.
func (s *Scenario) WaitFor(done <-chan struct{}) {
	s.yield()
	select {
	case <-done:
	case <-s.ctx.Done():
	}
	s.stopOn(s.ctx.Err())
}

// Ending says why the story ended early, if it did.
func (s *Scenario) Ending() Ending {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.ending
}

// Generate lends out the scenario's seeded generator.
func Generate[T any](s *Scenario, use func(*simulator.Generator) T) T {
	s.mu.Lock()
	defer s.mu.Unlock()
	return use(s.generator)
}

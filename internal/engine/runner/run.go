// Package runner selects checks, plays them in phases, and brings the run of any command to its conclusion.
package runner

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hookcert/hookcert/internal/engine/asked"
	"github.com/hookcert/hookcert/internal/engine/controls"
	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/engine/observer"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/engine/supply"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites/check"
	"github.com/hookcert/hookcert/suites/probe"
)

// Played is one check in a run.
type Played struct {
	Check
	Story *story.Scenario
	// ended is the first story of the check, once that has ended.
	ended atomic.Pointer[story.Scenario]
	took  time.Duration
	stage *stage
}

// run is the selected checks, played against one receiver.
type run struct {
	session  *story.Session
	controls *story.Scenario
	plays    []*Played
	stages   []*stage
	begun    map[story.Phase]chan struct{}
	count    atomic.Int64
	progress func(finished, total int)
	broken   broken
}

// Certify plays the checks, closes the session and concludes. The plays are in the order of the report's first checks.
// progress, if set, is told of each check that comes to its end.
func Certify(session *story.Session, checks []Check, progress func(finished, total int)) (*reports.Report, []*Played) {
	r := &run{session: session, begun: map[story.Phase]chan struct{}{}, progress: progress}
	r.broken.stops = map[*Played][]context.CancelFunc{}
	for _, c := range checks {
		r.plays = append(r.plays, &Played{Check: c})
	}
	r.planStages()
	session.Schedule = r
	session.Log = observer.OpenLog(session.Run)
	if session.Log != nil {
		session.Sender.OnRequest = session.Log.NoteRequest
	}
	r.controls = controls.Run(session)
	r.playStages()
	r.lookLast()
	var outcomes []judge.Outcome
	for _, p := range r.plays {
		outcomes = append(outcomes, p.outcome())
	}
	conclusion := Conclusion{Kind: reports.KindCertify, Controls: r.controls, Outcomes: outcomes, CutShort: r.cutShort()}
	return Conclude(session, conclusion), r.plays
}

func (r *run) play(p *Played, barrier *task.Barrier, yield func()) {
	began := time.Now()
	options := r.options(p)
	options.Yield, options.Barrier = yield, barrier
	sent := sync.OnceFunc(p.stage.sending.Done)
	defer sent()
	// A user's check, or one amid faults, may go on with anything after it has settled.
	if !p.Own && p.Phase != story.Faulting {
		options.OnSettle = func() func() { sent(); return barrier.StepAside() }
	}
	p.Story = r.session.Play(options, p.tell)
	p.took = time.Since(began)
	p.ended.Store(p.Story)
	if r.progress != nil && options.Context.Err() == nil {
		r.progress(int(r.count.Add(1)), len(r.plays))
	}
}

func (r *run) options(p *Played) story.Options {
	options := story.Options{
		Options: task.Options{Rank: slices.Index(r.plays, p), Context: r.contextOf(p)},
		Name:    p.ID, Level: p.Level, Spends: p.Spends != probe.Want{},
		// After the first stage the receiver may have shut hookcert out, and the shared order could not be proved.
		Shares:         slices.Contains(stages[0], p.Phase),
		Turn:           p.stage.turn,
		WatchesBriefly: p.Phase == story.Reviewing,
	}
	if !r.session.Supply.Scarce() {
		options.OnFailure = func() { r.noteBroken(p) }
	}
	return options
}

// tell plays the check's story, and never lets it pass for effects that nobody saw.
func (c Check) tell(s *story.Scenario) {
	session := s.Session
	if c.Own && slices.Contains(preparing, c.Phase) {
		story.AwaitTurn(s)
	}
	tell := func() {
		// A user's check gets the ledger whether or not it asks.
		c.Story((*check.Scenario)(story.HandleOf(s)))
		if c.Own {
			s.Settle()
		}
	}
	spending := session.Config.Fixtures != nil && c.Spends != probe.Want{} || supply.HasKeptUsers(s)
	switch {
	case c.Depth != reports.Effects, session.Receiver.ShowsMoney, spending:
		tell()
	case c.TryAnyway:
		s.Optionally(tell)
	}
	switch {
	case c.Depth == reports.Responses && len(s.Deliveries()) == 0 && !c.Own:
		s.Skip(supply.CodeSparingFixtures)
	case c.Depth != reports.Effects || s.SawMoney():
	case spending:
		s.Skip(asked.CodeToConfirm)
	case session.Receiver.ShowsMoney:
		s.Skip(supply.CodeSparingFixtures)
	default:
		s.Skip(supply.CodeNeedsProbe)
	}
}

// readAgain reads every user of a stage once more, and charges a late change to the check that owns the user.
func (r *run) readAgain(played []*Played) {
	session := r.session
	if session.Config.Fixtures != nil && slices.ContainsFunc(played, func(p *Played) bool { return p.Story.SawMoney() }) {
		session.Play(story.Options{Name: "last fence"}, func(s *story.Scenario) {
			if problem := session.Fence(true); !problem.IsZero() {
				session.Stop(problem)
			}
			s.Pause(session.Config.Settle)
		})
	}
	var all sync.WaitGroup
	for _, p := range played {
		all.Go(p.Story.ReadAgain)
	}
	all.Wait()
}

func (p *Played) outcome() judge.Outcome {
	result, described := p.Story.Result(), p.Describe()
	described.TookMs, described.SawMoney = p.took.Milliseconds(), result.SawMoney()
	verdict := result.Verdict(p.Level)
	return judge.Outcome{
		Check: described, BuildsOn: p.BuildsOn, Reviews: p.Phase == story.Reviewing,
		Verdict: verdict, Evidence: result.Evidence(verdict.Symptom), Result: result,
	}
}

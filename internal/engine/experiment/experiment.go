// Package experiment asks the receiver why a run failed, as a person who debugs would. It runs after the checks are
// judged, so it can change what a finding says, and never a verdict.
package experiment

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/hookcert/hookcert/internal/engine/diagnosis"
	"github.com/hookcert/hookcert/internal/engine/history"
	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/engine/player"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
)

const (
	// All plays of one run share this many users, and as much time as the run gives a silent receiver.
	mostUsers = 400
	// A receiver gets no plays if that time has no room for this many of its plain events.
	fewestRounds = 5
	// leastPatience is how long a play waits for a receiver that applies events at once.
	leastPatience = 150 * time.Millisecond
)

// lab is the experiments of one run.
type lab struct {
	session *story.Session
	ctx     context.Context
	// patience shortens the waits of each play.
	patience time.Duration
	// users counts down. cutShort is set once a play did not fit the budget, or could not be judged.
	users    int
	cutShort bool
	// burstTried keeps a run to one search for a fault that needs a burst.
	burstTried bool
}

type offKey struct{}

// Off returns a context whose runs make no experiments. It is for tests that look only at verdicts.
func Off(ctx context.Context) context.Context { return context.WithValue(ctx, offKey{}, true) }

// Run looks for the causes of the broken musts. controls is the story that the run began with.
// A run that passes, has only fixtures or has lost its receiver gets no experiment.
func Run(session *story.Session, controls *story.Scenario, outcomes []judge.Outcome) (x diagnosis.Experiments) {
	if session.Supply.Scarce() || session.Context().Err() != nil || !session.Controlled() {
		return x
	}
	suspects := diagnosis.Suspects(outcomes)
	if len(suspects) == 0 || session.Context().Value(offKey{}) != nil {
		return x
	}
	var lag time.Duration
	x.Damage, lag = damage(session)
	if !x.Damage.IsZero() {
		return x
	}
	x.Idle = idleOrder(session, controls)
	if x.Idle != nil || fewestRounds*lag > session.Patience() {
		return x
	}
	// A play must have the receiver to itself.
	session.Play(story.Options{Name: "quiet"}, story.AwaitFences)
	ctx, cancel := context.WithTimeout(session.Context(), session.Patience())
	defer cancel()
	l := &lab{session: session, ctx: ctx, patience: leastPatience + 2*lag, users: mostUsers}
	// Every other experiment would be misled by events that change other users' books.
	if slices.ContainsFunc(suspects, diagnosis.Suspect.AboutMoney) {
		x.Bystanders = l.bystanders()
	}
	if x.Bystanders != nil {
		return x
	}
	x.Proofs = map[string]diagnosis.Proof{}
	for _, s := range suspects {
		if s.Calm != nil {
			if proof := l.prove(*s.Calm); proof.Failed != nil {
				x.Proofs[s.Calm.Check] = proof
				continue
			}
		}
		if s.Result != nil {
			x.Proofs[s.Check] = l.prove(s)
		}
	}
	return x
}

// damage says what goes wrong with a new plain event, if that is so of three more too. The controls have shown that
// such events worked at first. Otherwise it says how long one takes.
func damage(session *story.Session) (none wording.Message, lag time.Duration) {
	began := time.Now()
	problem := session.Fence(false)
	if !diagnosis.IsDamage(problem) {
		return none, max(time.Since(began), session.Receiver.Lag)
	}
	damaged := make([]bool, 3)
	var all sync.WaitGroup
	for i := range damaged {
		all.Go(func() { damaged[i] = diagnosis.IsDamage(session.Fence(false)) })
	}
	all.Wait()
	if slices.Contains(damaged, false) {
		return none, session.Receiver.Lag
	}
	return problem, 0
}

// play tells the cases side by side, each with new users. One that was not judged has no result.
func (l *lab) play(oneInstance bool, cases ...*history.Case) []*judge.Result {
	results, users := make([]*judge.Result, len(cases)), 0
	for _, c := range cases {
		users += len(c.Setup.Users)
	}
	if users > l.users || l.ctx.Err() != nil {
		l.cutShort = true
		return results
	}
	l.users -= users
	options := story.Options{
		Name: "experiment", OneInstance: oneInstance, Options: task.Options{Context: l.ctx, Patience: l.patience},
	}
	var all sync.WaitGroup
	for i, c := range cases {
		all.Go(func() {
			played := l.session.Play(options, func(s *story.Scenario) {
				right := player.New(s, c).Tell()
				if right && !s.Failed() {
					s.Settle()
				}
			})
			if played.Failed() || !played.Ending().Early() {
				results[i] = played.Result()
			}
		})
	}
	all.Wait()
	l.cutShort = l.cutShort || l.ctx.Err() != nil
	return results
}

func (l *lab) amounts(purpose string) *simulator.Generator {
	return simulator.NewGenerator(l.session.Config.Seed, purpose, l.session.Amounts)
}

// trial is what came of playing one case several times.
type trial struct {
	failures, tries int
	failed          *judge.Result
}

func (t *trial) add(s diagnosis.Suspect, results []*judge.Result) {
	for _, result := range results {
		if result == nil {
			continue
		}
		t.tries++
		if s.Shown(result) > 0 {
			t.failures, t.failed = t.failures+1, cmp.Or(t.failed, result)
		}
	}
}

// enough is how often a changed case must pass, so that chance does not explain it.
func (t *trial) enough() int { return min(unlikely*t.tries/t.failures, 2*triesOfRace) }

func (l *lab) repeat(s diagnosis.Suspect, c *history.Case, times int) (t trial) {
	t.add(s, l.play(false, slices.Repeat([]*history.Case{c}, times)...))
	return t
}

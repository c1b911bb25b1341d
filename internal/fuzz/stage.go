package fuzz

import (
	"context"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/hookcert/hookcert/internal/engine/controls"
	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/engine/loop"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/runner"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/engine/supply"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites/target"
)

const (
	// playsAtOnce bounds the plays of one shrinker, or of one replayed case.
	playsAtOnce = 48
	// mostAlone bounds the plays that keep API calls waiting at one time, and mostHeldLong those that do so for long.
	mostAlone, mostHeldLong = 64, 10
)

// stage plays cases against one receiver. Fuzzing, shrinking and replaying share it.
type stage struct {
	session   *story.Session
	controls  *story.Scenario
	allowance *allowance
	peace     peace
	// kinds are the orders that the partner starts, once a search has found that out.
	kinds []loop.Kind
	polls bool
	// reached holds the depths beyond the effects at which a case has been judged.
	reached sync.Map
}

// take says how to play a case once.
type take struct {
	// rank orders plays that compete for connections.
	rank int
	// patience, if set, shortens the waits, which makes what is found only a suspicion.
	patience time.Duration
	// booked means that the caller has booked the play within the caps.
	booked bool
	// calm, if set, is called once only waiting is left.
	calm func()
	// unless, if set, calls off cases that need the receiver to themselves if it has ended by the time they have it.
	unless context.Context
}

// outcome is what one play showed.
type outcome struct {
	symptoms map[*symptom]judge.Symptom
	evidence record.Timeline
	result   *judge.Result
	ending   task.Ending
	took     time.Duration
}

// openStage runs the controls. If they fail, the session is stopped and says why.
func openStage(ctx context.Context, config target.Config, caps Caps) (*stage, error) {
	// A prepared order can be spent only once, and a history needs new ones every time.
	config.Fixtures = nil
	st := &stage{allowance: &allowance{Caps: caps}}
	config.Probe = st.allowance.guard(config.Probe)
	session, err := supply.Open(ctx, config)
	if err != nil {
		return nil, err
	}
	st.session, st.allowance.session, session.Sender.OnRequest = session, session, st.allowance.countRequest
	st.controls = controls.Run(session)
	return st, nil
}

// playAll plays the cases side by side. Those that disturb the partner keep all other plays out, and share each fault.
func (st *stage) playAll(ctx context.Context, cases []script, t take) []outcome {
	if slices.ContainsFunc(cases, func(c script) bool { return c.needs().alone() }) {
		n := fitting(cases)
		return append(st.playAlone(ctx, cases[:n], t), st.playAll(ctx, cases[n:], t)...)
	}
	defer st.peace.share()()
	outcomes := make([]outcome, len(cases))
	var plays errgroup.Group
	plays.SetLimit(playsAtOnce)
	for i, c := range cases {
		plays.Go(func() error { outcomes[i] = st.play(ctx, c, t, nil); return nil })
	}
	_ = plays.Wait() // no play returns an error
	return outcomes
}

// fitting is how many of the first cases may keep calls waiting at one time.
func fitting(cases []script) int {
	held, long := 0, 0
	for i, c := range cases {
		if c.needs().holds {
			held++
		}
		if c.needs().holdsLong {
			long++
		}
		if held > mostAlone || long > mostHeldLong {
			return i
		}
	}
	return len(cases)
}

// playAlone lets other plays begin again once all of these are calm.
func (st *stage) playAlone(ctx context.Context, cases []script, t take) []outcome {
	share, release := st.peace.take()
	defer release()
	outcomes := make([]outcome, len(cases))
	if t.unless != nil && t.unless.Err() != nil {
		return slices.Repeat([]outcome{{ending: task.Ending{Status: reports.Skipped}}}, len(cases))
	}
	barrier := task.NewBarrier(len(cases))
	var plays, disturbing sync.WaitGroup
	disturbing.Add(len(cases))
	for i, c := range cases {
		own := t
		own.calm = sync.OnceFunc(disturbing.Done)
		plays.Go(func() {
			defer own.calm()
			outcomes[i] = st.play(ctx, c, own, barrier)
		})
	}
	disturbing.Wait()
	share()
	if t.calm != nil {
		t.calm()
	}
	plays.Wait()
	return outcomes
}

// play tells the case with new identities.
func (st *stage) play(ctx context.Context, c script, t take, barrier *task.Barrier) outcome {
	began, calm := time.Now(), false
	options := story.Options{
		Name: "history", Options: task.Options{Rank: t.rank, Context: ctx, Patience: t.patience}, Barrier: barrier,
	}
	played := st.session.Play(options, func(s *story.Scenario) {
		// A story that lost a reply begins again, which this one may not do beside others.
		if calm && c.needs().alone() {
			s.GiveUp("not-finished")
		}
		if !t.booked {
			release := st.allowance.book(c.needs().Caps)
			if release == nil {
				s.Skip(noRoom)
			}
			defer release()
		}
		// This runs last, since the timeline takes the partner's calls from the API before that forgets them.
		s.OnEnd(s.Release)
		c.tell(s, func() {
			calm = true
			if t.calm != nil {
				t.calm()
			}
		})
	})
	result := outcome{ending: played.Ending(), took: time.Since(began)}
	if played.HasSymptoms() {
		result.result = played.Result()
		result.symptoms, result.evidence = c.naming().symptomsOf(result.result), result.result.Timeline.Shown()
	}
	for _, depth := range c.needs().depths {
		if result.judged() {
			st.reached.Store(depth, true)
		}
	}
	return result
}

// judged says whether the play ran far enough to show a fault or its absence.
func (o outcome) judged() bool { return !o.ending.Early() || len(o.symptoms) > 0 }

// worst is the gravest symptom of a play that has one.
func (o outcome) worst() *symptom {
	return symptoms[slices.IndexFunc(symptoms, func(s *symptom) bool { return !o.symptoms[s].IsZero() })]
}

// conclude closes the session, and returns its report. c needs only the run's own parts.
// words are the messages behind those of the checks' texts that have values in them.
func (st *stage) conclude(c runner.Conclusion, words ...wording.Message) *reports.Report {
	session := st.session
	var depths []reports.Depth
	if c.Fuzz.Histories > 0 && session.Receiver.ShowsMoney {
		depths = []reports.Depth{reports.Responses, reports.Effects}
		for _, depth := range reports.Depths() {
			if _, reached := st.reached.Load(depth); reached {
				depths = append(depths, depth)
			}
		}
	} else if c.Fuzz.Histories > 0 {
		depths = []reports.Depth{reports.Responses}
		session.Note("histories-by-url")
	}
	if session.Config.NoncePolicy == target.NonceReplay {
		session.Note("reused-nonces-not-sent")
	}
	for i := range c.Outcomes {
		c.Outcomes[i].Depths, c.Outcomes[i].Check.SawMoney = depths, slices.Contains(depths, reports.Effects)
	}
	c.Waivers = append(c.Waivers, creditWaivers(session.Config.Waivers, c.Outcomes)...)
	c.Controls, c.Fuzz.Deliveries = st.controls, session.Sender.Count()
	c.NoExperiments = c.Kind == reports.KindReplay || st.allowance.Caps != Caps{}
	report := runner.Conclude(session, c)
	for _, m := range words {
		report.Messages.Tell(m)
	}
	return report
}

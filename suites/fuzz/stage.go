package fuzz

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites/fuzz/internal/history"
	"github.com/hookcert/hookcert/suites/internal/scenario"
	"github.com/hookcert/hookcert/suites/target"
)

// playsAtOnce bounds the plays of one shrinker, or of one replayed case.
const playsAtOnce = 48

// stage plays cases against one receiver. Fuzzing, shrinking and replaying share it.
type stage struct {
	session   *scenario.Session
	allowance *allowance
	// peace is held alone by the plays that restart the receiver, and shared by all others.
	peace sync.RWMutex
	// restarted is set once a history with a restart has been judged.
	restarted atomic.Bool
}

// take says how to play a case once.
type take struct {
	// rank orders plays that compete for connections.
	rank int
	// patience, if set, shortens the waits, which makes what is found only a suspicion.
	patience time.Duration
	// booked means that the caller has booked the play within the caps.
	booked bool
	// applied, if set, is called once only the settle time is left.
	applied func()
}

// outcome is what one play showed.
type outcome struct {
	symptoms map[*symptom]string
	evidence []reports.Step
	ending   scenario.Ending
	took     time.Duration
}

// openStage runs the controls. If they fail, the session is stopped and says why.
func openStage(ctx context.Context, config target.Config, caps Caps) (*stage, error) {
	// A prepared order can be spent only once, and a history needs new ones every time.
	config.Fixtures = nil
	st := &stage{allowance: &allowance{Caps: caps}}
	config.Probe = st.allowance.guard(config.Probe)
	session, err := scenario.Open(ctx, config)
	if err != nil {
		return nil, err
	}
	st.session, st.allowance.session, session.OnRequest = session, session, st.allowance.countRequest
	session.Greet()
	return st, nil
}

// playAll plays the cases side by side. Those that restart the receiver share each restart, and keep all other plays out.
func (st *stage) playAll(ctx context.Context, cases []*history.Case, t take) []outcome {
	outcomes := make([]outcome, len(cases))
	restarts := slices.ContainsFunc(cases, (*history.Case).Restarts)
	var drill *scenario.Drill
	var plays errgroup.Group
	if restarts {
		st.peace.Lock()
		defer st.peace.Unlock()
		drill = scenario.NewDrill(len(cases))
	} else {
		st.peace.RLock()
		defer st.peace.RUnlock()
		plays.SetLimit(playsAtOnce)
	}
	for i, c := range cases {
		plays.Go(func() error {
			outcomes[i] = st.play(c, t, scenario.Options{Name: "history", Rank: t.rank, Context: ctx, Patience: t.patience, Drill: drill})
			return nil
		})
	}
	_ = plays.Wait() // no play returns an error
	return outcomes
}

// play tells the case with new identities.
func (st *stage) play(c *history.Case, t take, options scenario.Options) outcome {
	began := time.Now()
	var p *player
	story := st.session.Play(options, func(s *scenario.Scenario) {
		if !t.booked {
			release := st.allowance.book(c)
			if release == nil {
				s.Skip("--max-requests or --max-users leaves no room for it")
			}
			defer release()
		}
		defer s.Release()
		p = newPlayer(s, c)
		if right := p.tell(); right && !p.broken() {
			if t.applied != nil {
				t.applied()
			}
			s.Settled()
		}
	})
	result := outcome{ending: story.Ending(), took: time.Since(began)}
	if p != nil {
		result.symptoms = p.symptoms()
	}
	if len(result.symptoms) > 0 {
		result.evidence = story.Evidence()
	}
	if c.Restarts() && result.judged() {
		st.restarted.Store(true)
	}
	return result
}

func (p *player) broken() bool {
	return slices.ContainsFunc(p.Unmet(), func(e scenario.Unmet) bool { return e.Level == reports.Must })
}

// judged says whether the play ran far enough to show a fault or its absence.
func (o outcome) judged() bool { return o.ending.Status == "" || len(o.symptoms) > 0 }

// worst is the gravest symptom of a play that has one.
func (o outcome) worst() *symptom {
	return symptoms[slices.IndexFunc(symptoms, func(s *symptom) bool { return o.symptoms[s] != "" })]
}

// report closes the session, and returns a report that lacks only its checks and verdict.
func (st *stage) report(kind reports.Kind, histories int) *reports.Report {
	session := st.session
	session.Close()
	if histories > 0 && !session.Sight.Effects {
		session.Note("With only a URL, the histories were judged by their responses. Balances and order states need a probe (--probe).")
	}
	report := session.Report(kind)
	report.Fuzz = &reports.Fuzz{Histories: histories, Deliveries: session.Deliveries()}
	if histories > 0 {
		report.Depths = append(report.Depths, reports.Responses)
	}
	if histories > 0 && session.Sight.Effects {
		report.Depths = append(report.Depths, reports.Effects)
	}
	if st.restarted.Load() && session.Sight.Effects {
		report.Depths = append(report.Depths, reports.Recovery)
	}
	return report
}

func (st *stage) conclude(report *reports.Report) {
	report.Waive(st.session.Config.Waivers, time.Now())
	report.Conclude()
}

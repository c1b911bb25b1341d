package suites

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites/internal/scenario"
	"github.com/hookcert/hookcert/suites/probe"
	"github.com/hookcert/hookcert/suites/target"
)

// phase keeps checks apart that would disturb each other.
type phase int

const (
	ordinary phase = iota
	// timed has the receiver to itself.
	timed
	racing
	// hostile may crash the receiver, so all else has been sent by then.
	hostile
	// crowded waits for the most traffic to have gone by.
	crowded
	// transferring has the partner call the Agent API, which may leave its workers hanging.
	transferring
	// faulting kills the receiver and takes its storage away.
	faulting
	// banning may get this machine locked out.
	banning
	// reviewing looks over what the other checks sent.
	reviewing
)

// stages run one after another. Within a stage, a phase begins once those before it have only waiting left.
var stages = [][]phase{
	{timed, ordinary, racing, hostile, crowded},
	{transferring},
	{faulting},
	{reviewing},
	{banning},
}

// run is the selected checks, played against one receiver.
type run struct {
	session *scenario.Session
	plays   []*play
	log     *logbook
	// begun is closed, phase by phase, when the phase begins.
	begun    map[phase]chan struct{}
	finished atomic.Int64
	progress func(finished, total int)
}

// play is one check in a run.
type play struct {
	check
	scenario *scenario.Scenario
	took     time.Duration
	// outcome is set once the check is judged.
	outcome *reports.Check
}

// perform plays the checks that config selects. Only wrong settings are an error.
func perform(ctx context.Context, config target.Config, progress func(finished, total int)) (*run, error) {
	checks, err := selectChecks(config.Only, config.Skip)
	if err != nil {
		return nil, err
	}
	if err := checkWaivers(config.Waivers); err != nil {
		return nil, err
	}
	session, err := scenario.Open(ctx, config)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	r := &run{session: session, begun: map[phase]chan struct{}{}, progress: progress}
	for _, c := range checks {
		r.plays = append(r.plays, &play{check: c})
	}
	for _, p := range slices.Concat(stages...) {
		r.begun[p] = make(chan struct{})
	}

	if slices.ContainsFunc(checks, func(c check) bool { return c.depth == reports.Logs }) {
		r.log = openLogbook(session)
		defer r.log.close()
	}
	session.Greet()
	r.log.greeted()
	for _, stage := range stages {
		r.sweep(r.playStage(stage))
	}
	return r, nil
}

func (r *run) playStage(stage []phase) (played []*play) {
	var ended sync.WaitGroup
	for _, current := range stage {
		drill := r.drillFor(current)
		close(r.begun[current])
		var yielded sync.WaitGroup
		for rank, p := range r.plays {
			if p.phase == current {
				played = append(played, p)
				yielded.Add(1)
				ended.Go(func() { r.playOne(p, rank, drill, yielded.Done) })
			}
		}
		yielded.Wait()
	}
	ended.Wait()
	return played
}

// drillFor returns what the checks of a phase share their faults through, if they do.
func (r *run) drillFor(current phase) *scenario.Drill {
	if current != transferring && current != faulting {
		return nil
	}
	return scenario.NewDrill(len(slices.DeleteFunc(slices.Clone(r.plays), func(p *play) bool { return p.phase != current })))
}

func (r *run) playOne(p *play, rank int, drill *scenario.Drill, yield func()) {
	began := time.Now()
	options := scenario.Options{Name: p.id, Rank: rank, Spends: p.spends != probe.Want{}, Yield: yield, Drill: drill}
	p.scenario = r.session.Play(options, func(s *scenario.Scenario) { p.tell(scene{s, r}) })
	p.took = time.Since(began)
	if r.progress != nil {
		r.progress(int(r.finished.Add(1)), len(r.plays))
	}
}

// tell plays the check's story, and never lets it pass for effects that nobody saw.
func (c check) tell(s scene) {
	session := s.Session()
	spending := session.Config.Fixtures != nil && c.spends != probe.Want{}
	switch {
	case c.depth != effects, session.Sight.Effects, spending:
		c.story(s)
	case c.tryAnyway:
		s.Optionally(func() { c.story(s) })
	}
	switch {
	case c.depth == reports.Responses && len(s.Deliveries()) == 0:
		s.Skip(scenario.SparingFixtures)
	case c.depth != effects || s.SawEffects():
	case spending:
		s.Skip("the events were sent, but their effects cannot be read: have the partner confirm the table of expected balances")
	case session.Sight.Effects:
		s.Skip(scenario.SparingFixtures)
	default:
		s.Skip(needsProbe)
	}
}

const needsProbe = "needs a probe to see balances: pass --probe URL, or map one in hookcert.yaml"

// sweep reads every user of a stage once more, and charges a late change to the check that owns the user.
func (r *run) sweep(played []*play) {
	session := r.session
	if session.Config.Fixtures != nil && slices.ContainsFunc(played, func(p *play) bool { return p.scenario.SawEffects() }) {
		session.Play(scenario.Options{Name: "last fence"}, func(s *scenario.Scenario) {
			if problem := session.Fence(true); problem != "" {
				session.Stop("%s", problem)
			}
			s.Pause(session.Config.Settle)
		})
	}
	var all sync.WaitGroup
	for _, p := range played {
		all.Go(p.scenario.Sweep)
	}
	all.Wait()
}

// earlier lists the scenarios of the stages before the review: all, or those of these areas.
func (r *run) earlier(areas ...string) (scenarios []*scenario.Scenario) {
	for _, p := range r.plays {
		if p.phase != reviewing && p.phase != banning && (areas == nil || slices.Contains(areas, p.area())) {
			scenarios = append(scenarios, p.scenario)
		}
	}
	return scenarios
}

// judge makes the check's assertions, and hands the outcome to conclude, which need not return.
func (r *run) judge(p *play, conclude func(reports.Check)) {
	p.scenario.Assert(p.level, func(v scenario.Verdict) {
		outcome := p.describe()
		outcome.Status, outcome.Level, outcome.Message, outcome.TookMs = v.Status, v.Level, v.Message, p.took.Milliseconds()
		outcome.Evidence = p.scenario.Digest()
		one := reports.Report{Checks: []reports.Check{outcome}}
		one.Waive(r.session.Config.Waivers, time.Now())
		p.outcome = &one.Checks[0]
		conclude(*p.outcome)
	})
}

// report judges what is not yet judged, and concludes.
func (r *run) report() *reports.Report {
	report := r.session.Report(reports.KindCertify)
	reached := map[reports.Depth]bool{}
	for _, p := range r.plays {
		if p.outcome == nil {
			r.judge(p, func(reports.Check) {})
		}
		report.Checks = append(report.Checks, *p.outcome)
		if status := p.outcome.Status; status != reports.Skipped && status != reports.Inconclusive {
			reached[reports.Responses] = true
			reached[effects] = reached[effects] || p.scenario.SawEffects()
			// A check that was tried anyway can fail on a status code alone.
			reached[p.depth] = reached[p.depth] || p.depth != effects
		}
	}
	report.Depths = slices.DeleteFunc(reports.Depths(), func(d reports.Depth) bool { return !reached[d] })
	report.Conclude()
	return report
}

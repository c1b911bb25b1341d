package runner

import (
	"slices"
	"sync"
	"time"

	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/reports"
)

// stages take turns. Within a stage, a phase begins once those before it have only waiting left.
var stages = [][]story.Phase{
	{story.Timed, story.Ordinary, story.Racing, story.Hostile, story.Crowded},
	{story.Transferring},
	{story.Faulting},
	{story.Reviewing},
	{story.Stalling, story.Wearing},
	{story.Banning},
}

// preparing lists the phases whose stories may begin while the earlier stages only watch their users. They wait for
// their turn before they do any harm: at their barrier, or in story.AwaitTurn.
var preparing = []story.Phase{story.Transferring, story.Faulting, story.Reviewing}

// lull is how long nothing must have been sent before the races may begin early.
const lull = 30 * time.Millisecond

// stage is the checks of some phases.
type stage struct {
	phases []story.Phase
	plays  []*Played
	// turn is closed when the earlier stages are over, and over when this one is.
	turn, over chan struct{}
	// sending counts the stories that have neither ended nor begun to settle.
	sending sync.WaitGroup
}

func (r *run) planStages() {
	turn := make(chan struct{})
	close(turn)
	for _, phases := range stages {
		st := &stage{phases: phases, turn: turn, over: make(chan struct{})}
		for _, phase := range phases {
			r.begun[phase] = make(chan struct{})
			st.plays = append(st.plays, r.playsOf(phase)...)
		}
		for _, p := range st.plays {
			p.stage = st
		}
		st.sending.Add(len(st.plays))
		r.stages, turn = append(r.stages, st), st.over
	}
}

func (r *run) playsOf(phase story.Phase) []*Played {
	return slices.DeleteFunc(slices.Clone(r.plays), func(p *Played) bool { return p.Phase != phase })
}

func (r *run) playStages() {
	for i, st := range r.stages {
		switch first := st.phases[0]; {
		case r.overlaps() && slices.Contains(preparing, first):
		case r.overlaps() && first == story.Stalling:
			// The review has sent all that it has, and its last wait for a queue can serve this stage too.
			<-r.stages[i-1].turn
		default:
			<-st.turn
		}
		go func() {
			defer close(st.over)
			r.playStage(st)
			<-st.turn
			r.replayMisled(st.plays)
			r.replayDoubted(st.plays)
			r.readAgain(st.plays)
			r.noteAllBroken(st.plays)
			r.lookAtInvariants(st.plays)
		}()
		st.sending.Wait()
	}
	<-r.stages[len(r.stages)-1].over
}

// overlaps is false if fixtures or invariants are read after each stage, which needs nothing to be under way.
func (r *run) overlaps() bool {
	return !r.session.Supply.Scarce() && len(r.session.Config.Invariants) == 0
}

// beginClosing sends the results of the open orders whose users are read no more, if all has gone well. A queue
// then works them off during the last checks, and before those can block it.
func (r *run) beginClosing() {
	users := r.controls.Users()
	for _, p := range r.plays {
		// The review's stage is not over, so its stories have their last reading still to come.
		switch s := p.ended.Load(); {
		case s == nil:
		case s.HasSymptoms(), s.Ending().Status == reports.Inconclusive:
			return
		case p.Phase != story.Reviewing, len(s.Watched()) == 0:
			users = append(users, s.Users()...)
		}
	}
	// An experiment would take the end of the controls' orders for the receiver's own doing.
	story.Ignore(r.controls.Users()...)
	r.session.BeginClosing(users)
}

// Begun is closed when the phase begins.
func (r *run) Begun(phase story.Phase) <-chan struct{} { return r.begun[phase] }

// Finished waits for the stories of the stages before that of s, and lists them: all, or those of these areas.
func (r *run) Finished(s *story.Scenario, areas ...string) (stories []*story.Scenario) {
	for _, st := range r.stages {
		if st.turn == s.Options.Turn {
			break
		}
		for _, p := range st.plays {
			if !p.Own && (areas == nil || slices.Contains(areas, p.Area())) {
				s.WaitFor(st.over)
				stories = append(stories, p.Story)
			}
		}
	}
	return stories
}

func (r *run) playStage(st *stage) {
	var ended sync.WaitGroup
	var busy int
	yielded := make(chan struct{}, len(st.plays))
	for _, phase := range st.phases {
		plays := r.playsOf(phase)
		var barrier *task.Barrier
		if phase == story.Transferring || phase == story.Faulting {
			// The further member stands for the earlier stages.
			barrier = task.NewBarrier(len(plays) + 1)
			ended.Go(func() { <-st.turn; barrier.Leave() })
		}
		if phase == story.Wearing && len(plays) > 0 && r.overlaps() {
			r.beginClosing()
		}
		close(r.begun[phase])
		for _, p := range plays {
			ended.Go(func() { r.play(p, barrier, func() { yielded <- struct{}{} }) })
		}
		busy += len(plays)
		if phase == story.Ordinary {
			busy = r.awaitRoom(yielded, busy)
		} else {
			for ; busy > 0; busy-- {
				<-yielded
			}
		}
	}
	ended.Wait()
}

// awaitRoom waits until the busy stories have yielded or leave room for races, and returns how many are still busy.
// There is room while they wait for a queue's effects, and from far away, where they mostly wait for answers.
func (r *run) awaitRoom(yielded <-chan struct{}, busy int) int {
	sender, ticks := r.session.Sender, time.Tick(lull)
	for sent := -1; busy > 0 && !sender.Far(); {
		select {
		case <-yielded:
			busy--
		case <-ticks:
			if sent == sender.Count() && sender.Idle() && !r.session.Observer.Slots.Full() {
				return busy
			}
			sent = sender.Count()
		}
	}
	return busy
}

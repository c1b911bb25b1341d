package faults

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/engine/supply"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/probe/optional"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites/probe"
)

// The later points of the barrier, in their order.
const (
	// The holds come after all other faults, and after the stories that met those.
	beforeHolds = AfterFaults + 1 + iota
	atHolds
	// BeforeLongFaults is where the faults that last for --linger wait for all other stories of the phase to end.
	BeforeLongFaults
	AtLongFaults
	AfterLongFaults
)

const (
	// holdTime is what a run spends on the holds of a queue, each of which waits for a worker. Any other receiver
	// needs less unless the machine is busy, and then gets extraTime. Each story has its first hold in any case.
	holdTime, extraTime = 11 * time.Second, 45 * time.Second
	// After this many accepted events that never waited, the receiver is taken not to need the row.
	mostMisses = 2
)

// Hold is one stop of the receiver at its write to a user's money.
type Hold struct {
	User *story.User
	// Fault is what During does to the receiver.
	Fault record.Fault
	// During runs while the row is locked. Before and After, if set, run around that, even if the lock is not had.
	Before, After func()
	During        func(*Held)
}

// Stops is what came of a story's holds.
type Stops struct {
	// Met counts the holds in which the receiver met the fault, of all that were planned.
	Met, Planned int
	// Problem says why a hold could not be played, if one could not.
	Problem wording.Message
	Missing []optional.MissingRight
	// Sent lists the deliveries that were made while a row was locked.
	Sent []*story.Delivery

	s      *story.Scenario
	left   []Hold
	took   time.Duration
	ending task.Ending
}

// habits is what a run has learned about the lock and the receiver.
type habits struct {
	proving sync.Once
	problem wording.Message
	// waits means that the receiver was seen to wait, and queues that it did so after it had answered.
	waits, queues bool
	misses        int
}

// NeedLock skips a story where lock-user is missing or unsafe. It waits until the story may make its users.
func NeedLock(s *story.Scenario) {
	if p := s.Run.Config.Probe; optional.LockerOf(p) == nil {
		if p != nil && p.Kind() == string(reports.SeenByRelay) {
			s.Skip("lock.needs-allow")
		}
		s.Skip("lock.needed")
	}
	supply.NeedOwnUsers(s)
	Meet(s, beforeHolds)
	known := story.Shared[habits](s.Session)
	known.proving.Do(func() {
		ending := s.Session.PlayUrgent("lock", func(s *story.Scenario) { known.problem = ProveLock(s) }).Ending()
		known.problem = wording.First(known.problem, ending.Reason)
	})
	s.StopOn(s.Context().Err())
	if !known.problem.IsZero() {
		s.Skip("verbatim", known.problem)
	}
}

// ProveLock locks two new users at once. It returns what is wrong, if lock-user fails or blocks another user.
func ProveLock(s *story.Scenario) wording.Message {
	users := make([]*story.User, 2)
	s.Each(len(users), func(i int) { users[i] = s.NewUser() })
	for i, user := range users {
		lock, err := takeLock(s, user, optional.LockOptions{})
		if i > 0 && errors.Is(err, probe.ErrBusy) {
			return wording.Say("lock.blocks-others")
		}
		if err != nil {
			return s.Session.Observer.Explain(err)
		}
		defer lock.Release()
	}
	return wording.Message{}
}

func takeLock(s *story.Scenario, user *story.User, options optional.LockOptions) (lock optional.Lock, err error) {
	_, err = s.Session.Observer.Once(s.Task, func(ctx context.Context) (err error) {
		lock, err = optional.LockerOf(s.Run.Config.Probe).LockUser(ctx, user.User, options)
		return err
	})
	return lock, err
}

// Holds plays the holds of a story that has called NeedLock, the first ones first, for as long as the run has time.
// Two at once could starve a small pool, so all stories of the barrier take turns, and nothing else is sent meanwhile.
func Holds(s *story.Scenario, holds ...Hold) *Stops {
	stops := &Stops{Planned: len(holds), s: s, left: holds}
	s.Options.Barrier.Meet(s.Task, atHolds, stops, func(shares []any) task.Ending {
		var all []*Stops
		for _, share := range shares {
			all = append(all, share.(*Stops))
		}
		takeTurns(s.Session, all)
		return task.Ending{}
	})
	stops.ending.Raise()
	return stops
}

// takeTurns always plays the story that has had the least time, so that slow holds do not crowd quick ones out.
func takeTurns(session *story.Session, all []*Stops) {
	known, end := story.Shared[habits](session), time.Now().Add(holdTime)
	slices.SortFunc(all, func(a, b *Stops) int { return a.s.Rank - b.s.Rank })
	for session.Context().Err() == nil {
		over := time.Since(end) > extraTime || known.queues && time.Now().After(end)
		all = slices.DeleteFunc(all, func(st *Stops) bool {
			return len(st.left) == 0 || st.ending.Early() || st.took > 0 && over
		})
		if len(all) == 0 || !known.waits && known.misses >= mostMisses {
			return
		}
		st := slices.MinFunc(all, func(a, b *Stops) int { return cmp.Compare(a.took, b.took) })
		h, began := &Held{Hold: st.left[0], s: st.s, stops: st, known: known, end: end}, time.Now()
		st.left = st.left[1:]
		st.ending = st.s.Do(h.play)
		st.took, end = st.took+max(time.Since(began), 1), h.end
	}
}

func (st *Stops) lack(rights ...optional.MissingRight) {
	for _, right := range rights {
		if !slices.Contains(st.Missing, right) {
			st.Missing = append(st.Missing, right)
		}
	}
}

// Need skips a story in which the receiver was never seen to meet the fault.
func (st *Stops) Need() {
	switch s := st.s; {
	case st.Met > 0:
		s.Session.MarkTried(reports.RowLock)
		s.Remark(wording.Say("lock.met", st.Met, st.Planned))
	case !st.Problem.IsZero():
		s.Skip("verbatim", st.Problem)
	case story.Shared[habits](s.Session).waits:
		s.Skip("lock.waited-elsewhere")
	default:
		s.Skip("lock.never-waited")
	}
}

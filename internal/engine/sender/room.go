package sender

import (
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/hookcert/hookcert/internal/engine/task"
)

// With fewer workers than this, the requests beside a race could make its racers wait for each other.
const leastRoom = 16

// room is how many requests the receiver works on side by side. Races share it out.
type room struct {
	size int
	free *semaphore.Weighted
}

// learnRoom takes in a race. A receiver with w workers answers the last of n racers n/w times as late as the first.
// Once a race has met pushback, the room is not counted on again.
func (s *Sender) learnRoom(attempts []Attempt) {
	if count(attempts, Attempt.Unclear) > 0 {
		s.run.HasRoom.Store(false)
	}
	// Under a rate, room saves no time.
	if s.run.Config.Rate > 0 || len(attempts) < leastRoom || count(attempts, Attempt.Accepted) < len(attempts) {
		return
	}
	first, last := attempts[0].Took, attempts[0].Took
	for _, a := range attempts {
		first, last = min(first, a.Took), max(last, a.Took)
	}
	trip, _ := s.link.Times()
	size := time.Duration(len(attempts)) * (first - trip) / max(last-trip, 1)
	if size >= leastRoom && s.room.CompareAndSwap(nil, &room{int(size), semaphore.NewWeighted(int64(size))}) {
		s.run.HasRoom.Store(true)
	}
}

// takeRoom waits until the receiver has workers free for a race. Unless it is known to have many, that is when
// nothing else is on the wire. The widest race goes first, since it shows how many there are.
func (s *Sender) takeRoom(t *task.Task, racers int) (release func()) {
	decided, err := s.booking.Take(t.Context(), -racers, false)
	t.StopOn(err)
	defer decided()
	if !s.run.HasRoom.Load() || racers > s.room.Load().size {
		return t.Take(s.slots, true)
	}
	room := s.room.Load()
	t.StopOn(room.free.Acquire(t.Context(), int64(racers)))
	leave, err := s.slots.Take(t.Context(), task.Urgent, false)
	if err != nil {
		room.free.Release(int64(racers))
	}
	t.StopOn(err)
	return func() { leave(); room.free.Release(int64(racers)) }
}

package sender

import (
	"slices"
	"sync"
	"time"

	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/sending"
	"github.com/hookcert/hookcert/simulator"
)

// After a race that a rate limit thinned, the next waits this long for its allowance to fill up.
// That ends once so many races in a row were refused whole, since a limit would have let one request through.
const refillTime, mostShutOut = 500 * time.Millisecond, 4

// Race sends the requests in the same instant, when the receiver has workers free for them. From far away that needs
// only a pause in the stream before them, so other requests may be on their way meanwhile.
func (s *Sender) Race(t *task.Task, racers []Request) []Attempt {
	if s.Far() {
		if attempts, sent := s.raceInStream(t, racers); sent {
			return attempts
		}
	}
	defer s.takeRoom(t, len(racers))()
	// A race still counts towards the rate; waiting first also lets a gateway's allowance fill up.
	if s.thinned.Load() && s.shutOut.Load() < mostShutOut {
		t.StopOn(task.Sleep(t.Context(), refillTime))
	}
	s.Reserve(t, len(racers))
	return s.race(t, racers, time.Time{})
}

// raceInStream takes its turn like one request. It sends nothing if the receiver has come under strain meanwhile.
func (s *Sender) raceInStream(t *task.Task, racers []Request) (attempts []Attempt, sent bool) {
	// Only one race at a time waits for the rate, so that few are under way when the first one is thinned.
	booked := sync.OnceFunc(t.Take(s.booking, false))
	defer booked()
	release, err := s.slots.Take(t.Context(), task.Urgent, false)
	t.StopOn(err)
	defer release()
	if !s.Far() {
		return nil, false
	}
	// The connections are opened, and all but the last bytes sent, during the pause.
	trip, _ := s.link.Times()
	lead := trip * 3 / 2
	t.StopOn(task.Sleep(t.Context(), time.Until(s.pace.book(len(racers)))-lead))
	booked()
	return s.race(t, racers, time.Now().Add(lead)), true
}

// race sends the racers, and finds out whose refusals they got.
func (s *Sender) race(t *task.Task, racers []Request, due time.Time) []Attempt {
	attempts := s.release(t, racers, due)
	for i, a := range attempts {
		attempts[i] = s.Vet(t, racers[i], a)
	}
	s.learnRoom(attempts)
	turnedAway := count(attempts, Attempt.Pushback)
	s.thinned.Store(turnedAway*3 > len(attempts))
	s.shutOut.Add(1)
	if turnedAway < len(attempts) {
		s.shutOut.Store(0)
	}
	if count(attempts, Attempt.Unclear)*3 > len(attempts) {
		s.strained.Store(true)
	}
	t.StopOn(t.Context().Err())
	s.awaitBacklog(t, attempts)
	return attempts
}

// release holds the shares of all instances behind one gate, which opens no sooner than due.
func (s *Sender) release(t *task.Task, racers []Request, due time.Time) []Attempt {
	ctx, cancel := sending.WithGate(t.Context(), len(racers), due)
	defer cancel()
	attempts := make([]Attempt, len(racers))
	shares := make([][]int, len(s.endpoints))
	for i, r := range racers {
		attempts[i].Request = s.sign(r)
		shares[r.Instance%len(shares)] = append(shares[r.Instance%len(shares)], i)
	}
	var all sync.WaitGroup
	for instance, share := range shares {
		all.Go(func() {
			var requests []simulator.Request
			for _, i := range share {
				requests = append(requests, attempts[i].Request)
			}
			for n, reply := range s.endpoints[instance].Race(ctx, requests) {
				attempts[share[n]].Reply = reply
			}
		})
	}
	all.Wait()
	s.count.Add(int64(len(attempts)))
	for i, a := range attempts {
		attempts[i] = s.take(a, racers[i].Kind)
	}
	return attempts
}

// awaitBacklog keeps the wire free while a receiver that takes requests in turn works off those that timed out.
// The answers that did come show its pace.
func (s *Sender) awaitBacklog(t *task.Task, attempts []Attempt) {
	late := count(attempts, Attempt.TimedOut)
	answered := slices.DeleteFunc(slices.Clone(attempts), Attempt.Unclear)
	if late == 0 || len(answered) == 0 {
		return
	}
	each := slices.MaxFunc(answered,
		func(a, b Attempt) int { return int(a.Took - b.Took) }).Took / time.Duration(len(answered))
	backlog := each * time.Duration(late)
	if backlog > time.Second {
		s.run.Note("backlog")
	}
	t.StopOn(task.Sleep(t.Context(), backlog))
}

// Clear counts the attempts that the receiver itself answered.
func Clear(attempts []Attempt) int { return len(attempts) - count(attempts, Attempt.Unclear) }

func count(attempts []Attempt, is func(Attempt) bool) (n int) {
	for _, a := range attempts {
		if is(a) {
			n++
		}
	}
	return n
}

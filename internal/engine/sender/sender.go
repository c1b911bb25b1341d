// Package sender puts requests on the wire: at the run's pace, within its connections, and again until it is
// clear that the answer is the receiver's own and not a gateway's.
package sender

import (
	"context"
	"net"
	"sync/atomic"
	"time"

	"github.com/hookcert/hookcert/internal/credentials"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
)

// LongestRetryAfter is the longest wait that a reply may ask for.
const LongestRetryAfter = time.Minute

// Endpoint is the way to one instance of the receiver.
type Endpoint interface {
	Dial(ctx context.Context) (net.Conn, error)
	Send(ctx context.Context, request simulator.Request) simulator.Reply
	Race(ctx context.Context, requests []simulator.Request) []simulator.Reply
}

// Sender sends all the deliveries of one run.
type Sender struct {
	// Control returns a genuine event that costs no order. It is set once one has been accepted.
	Control func() simulator.Event
	// OnLost is told why an instance is given up for lost, with the last control that it got. It must stop the run.
	OnLost func(t *task.Task, instance int, control Attempt, why wording.Message)
	// OnRequest, if set, sees every request.
	OnRequest func(simulator.Request)

	run        *task.Run
	endpoints  []Endpoint
	slots      *task.Slots
	pace       *pace
	unanswered []task.Silence
	count      atomic.Int64
	answers    answers
	// banned is how long the run has sat out bans, in nanoseconds.
	banned atomic.Int64
	// lossy is set once the path has lost a reply to a request that was then answered.
	lossy atomic.Bool
	// thinned means that the last race met a rate limit, and strained that any race was thinned or left unanswered.
	thinned, strained atomic.Bool
	// shutOut counts the races in a row of which no request got through.
	shutOut atomic.Int64

	link    task.Link
	spares  []*spares
	booking *task.Slots
	// room is set once the receiver has been seen to work on many requests side by side.
	room atomic.Pointer[room]
	// coldOnly is set once a connection that was opened ahead has lost an answer.
	coldOnly atomic.Bool
}

// New makes a sender for the instances of one receiver.
func New(run *task.Run, endpoints ...Endpoint) *Sender {
	s := &Sender{
		run: run, endpoints: endpoints, slots: task.NewSlots(run.Config.Connections), pace: newPace(run.Config.Rate),
		booking: task.NewSlots(1),
	}
	s.OnLost = func(_ *task.Task, _ int, _ Attempt, why wording.Message) { run.Stop(why) }
	s.answers.trials = map[question]*trial{}
	s.unanswered = make([]task.Silence, len(endpoints))
	for _, endpoint := range endpoints {
		s.spares = append(s.spares, &spares{ctx: run.Context(), dial: endpoint.Dial})
	}
	return s
}

// Prelude runs straight before each attempt. It may send the event in other ways, and returns the attempt's tweaks.
type Prelude func(send func(...simulator.Tweak) Attempt) []simulator.Tweak

// Request says what to send.
type Request struct {
	Kind    record.Kind
	Event   simulator.Event
	Tweaks  []simulator.Tweak
	Prelude Prelude
	// Alone keeps all other deliveries off the wire meanwhile.
	Alone bool
	// Instance picks the receiver's instance, counting round.
	Instance int
	// OnLeave, if set, is called as the request leaves, after its wait for a turn.
	OnLeave func()

	// warm allows a connection that was opened ahead. Whoever looks for a receiver that is down needs a new one.
	warm bool
	// lull is kept before the request, and before each one of its prelude.
	lull time.Duration
	// refusals counts those that may be a limit's, since the last sign that none is in force.
	refusals int
}

// Instances counts the receiver's instances.
func (s *Sender) Instances() int { return len(s.endpoints) }

// InFlight is how many requests may be in flight now.
func (s *Sender) InFlight() int { return s.slots.Limit() }

// At names the instance that a problem is about, if there are several.
func (s *Sender) At(instance int, problem wording.Message) wording.Message {
	if len(s.endpoints) == 1 {
		return problem
	}
	urls := append([]string{credentials.ShownURL(s.run.Config.URL)}, credentials.ShownURLs(s.run.Config.Instances)...)
	return wording.Say("at-instance", instance+1, urls[instance], problem)
}

// Idle says whether no request is in flight, or waits for its turn.
func (s *Sender) Idle() bool { return s.slots.Idle() }

// Count is how many requests have been sent.
func (s *Sender) Count() int { return int(s.count.Load()) }

// Reach returns what keeps a connection to the instance from being made, as a reply with an error, or one with none.
func (s *Sender) Reach(ctx context.Context, instance int) simulator.Reply {
	conn, err := s.endpoints[instance].Dial(ctx)
	if err == nil {
		conn.Close()
	}
	return simulator.Reply{Err: err, Took: s.run.Config.Timeout}
}

// Once sends one request in its turn, and takes whatever comes back.
func (s *Sender) Once(t *task.Task, r Request) Attempt {
	defer t.Take(s.slots, r.Alone)()
	return s.withPrelude(t, r)
}

// Paced is Once for one of many requests, whose pushback slows the run down.
func (s *Sender) Paced(t *task.Task, r Request) Attempt {
	a := s.Vet(t, r, s.Once(t, r))
	s.pace.observe(a)
	return a
}

// Reserve waits for the share of the rate that n requests need. Send them with Now.
func (s *Sender) Reserve(t *task.Task, n int) {
	for range n {
		t.StopOn(s.pace.wait(t.Context()))
	}
}

// Now sends one request that takes no turn.
func (s *Sender) Now(t *task.Task, r Request) Attempt {
	request := s.sign(r)
	if r.OnLeave != nil {
		r.OnLeave()
	}
	attempt := s.take(Attempt{Reply: s.exchange(t.Context(), r, request), Request: request}, r.Kind)
	s.count.Add(1)
	if attempt.Err != nil {
		t.StopOn(t.Context().Err())
	} else if !attempt.Unclear() {
		s.unanswered[r.Instance%len(s.endpoints)].End()
	}
	return attempt
}

// sign makes a request for this moment, so that its timestamp is fresh however long it waited for its turn.
func (s *Sender) sign(r Request) simulator.Request {
	request := simulator.NewRequest(s.run.Config.Secret, time.Now(), r.Event.Body(), r.Tweaks...)
	if s.OnRequest != nil {
		s.OnRequest(request)
	}
	return request
}

// inSlot sends one request for a caller that holds a slot.
func (s *Sender) inSlot(t *task.Task, r Request) Attempt {
	if r.lull > 0 {
		t.StopOn(task.Sleep(t.Context(), r.lull))
	}
	s.Reserve(t, 1)
	return s.Now(t, r)
}

func (s *Sender) withPrelude(t *task.Task, r Request) Attempt {
	if r.Prelude != nil {
		r.Tweaks = r.Prelude(func(tweaks ...simulator.Tweak) Attempt {
			return s.inSlot(t, Request{Event: r.Event, Tweaks: tweaks, Instance: r.Instance, lull: r.lull})
		})
	}
	return s.inSlot(t, r)
}

// NoteSlowdown tells the reader if pushback slowed the run down. It names a rate limit only if a reply did.
func (s *Sender) NoteSlowdown() {
	if slowed, limited := s.pace.slowedDown(); slowed && limited {
		s.run.Note("slowed-by-limit")
	} else if slowed {
		s.run.Note("slowed-by-errors")
	}
}
